"""run, list, deal, demo, compare and replay, as a user types them."""

import json
import os
import pty
import subprocess

import pytest

from deckcheck.matrix.ports.port import bundled_ports
from harness import COMMAND, ROOT, VECTORS, copy_port, deckcheck, flat, require


def dealt(port, seed, *options):
    done = deckcheck("deal", "--port", port, "--seed", seed, *options)
    assert done.returncode == 0
    return done.stdout.splitlines()


def dealt_for_each(port, seeds, folder, *options):
    (folder / "seeds").write_text("\n".join(seeds))
    done = deckcheck("deal", "--port", port, "--seed-file", folder / "seeds", *options)
    return dict(zip(seeds, done.stdout.splitlines(), strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("port", [port.name for port in bundled_ports() if port.claims("standard")])
def test_known_standard_deals(port, tmp_path):
    require(port)
    decks = {seed: known["deck"] for seed, known in VECTORS["standard"].items()}
    assert dealt_for_each(port, decks, tmp_path) == decks


def test_consecutive_seeds():
    assert dealt("python", 0, "--count", 2) == [VECTORS["standard"][seed]["deck"] for seed in "01"]


@pytest.mark.slow
@pytest.mark.parametrize("port", VECTORS["classic"])
def test_known_classic_deals(port, tmp_path):
    require(port)
    decks = VECTORS["classic"][port]["decks"]
    assert dealt_for_each(port, decks, tmp_path, "--shuffle", "classic") == decks


def test_native_spelling():
    assert dealt("perl", 42, "--native")[0].startswith("10.D 9.H 3.H ")


def test_deal_never_prints_a_broken_deck(tmp_path):
    change = ("refdeck/standard.py", "= items[j], items[i]", "= items[j], items[j]")
    done = deckcheck("deal", "--port", copy_port("python", tmp_path, change), "--seed", 1)
    assert done.returncode == 1
    assert "is doubled" in flat(done.stdout)


def test_the_reference_has_a_demo():
    assert deckcheck("demo", "python", "--seed", 42).stdout.startswith("Player 1: Td Ts 7d 4s 8s\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run prel", "did you mean perl?"),
        ("run spec", "has no port.toml"),
        ("run c@gcc", "c has no variant 'gcc'"),
        ("run --only nothing", "matches no requirement"),
        ("run --only fair.seeds --shuffle classic", "match no requirement"),
        ("run python --only deck.assert", "0 of 1 port compared"),
        ("run --seeds 0", "expected 1 to"),
        ("run --json no/such/folder.json", "there is no folder no/such"),
        ("deal --port perl --shuffle classic --seed 4294967295 --count 2", "takes 0 to 4294967295"),
        ("deal --port perl --seed -1", "seed -1 is out of range"),
        ("deal --port python --shuffle classic --seed 1", "has no classic shuffle"),
        ("deal --port perl --seed 1 --swaps 3", "takes no such number"),
        ("demo docs/examples/pydealer-port", "has no demo"),
        ("tally --port docs/examples/pydealer-port", "does not claim the capability tally"),
        ("replay nowhere.scenario", "cannot be read"),
        ("replay spec/scenarios/deck/assert-short.scenario perl", "does not apply to perl"),
        ("shuffle", "No such command"),
    ],
)
def test_a_check_that_cannot_be_made_is_status_2(arguments, message):
    done = deckcheck(*arguments.split(), cwd=ROOT)
    assert done.returncode == 2
    assert message in flat(done.stderr + done.stdout)


def test_list_gives_a_job_for_each_column():
    jobs = {job["name"]: job for job in json.loads(deckcheck("list", "--json").stdout)["jobs"]}
    assert (jobs["c@musl"]["tox"], jobs["c@musl"]["packages"]["apt"]) == ("c-musl", ["musl-tools"])
    bundled = deckcheck("list").stdout.split("\n\n")[0]
    assert [line.split()[0] for line in bundled.splitlines()] == list(jobs)


@pytest.mark.parametrize("arguments", ["--help", "list"])
def test_the_quick_commands_import_nothing_heavy(arguments):
    imported = deckcheck(arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert " click" in imported
    assert not [name for name in ("numpy", "scipy", "jinja2", "rich") if f" {name}" in imported]


@pytest.mark.weekly
def test_a_run_of_eight_ports_fits_one_screen():
    ports = ["c", "cpp", "java-array", "java-object", "javascript", "perl", "python", "rust"]
    for port in ports:
        require(port)
    done = deckcheck("run", *ports)
    lines = done.stdout.splitlines()
    assert done.returncode == 0
    assert len(lines) <= 40
    assert max(map(len, lines)) <= 80
    assert "Td 9h 3h  10.D 9.H 3.H" in done.stdout
    assert lines[-1].startswith("8 of 8 ports compared")


@pytest.mark.slow
@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(no_colour, coloured):
    ours, theirs = pty.openpty()
    env = os.environ | {"NO_COLOR": no_colour, "TERM": "xterm"}
    subprocess.run(
        [*COMMAND, "run", "python", "--only", "deal"], stdout=theirs, env=env, check=True
    )
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        assert (b"\x1b[" in terminal.read(10000)) == coloured


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments", ["deal --port python --seed 0 --count 999999", "list", "--help"]
)
def test_a_closed_pipe_is_no_error(arguments):
    closed, pipe = os.pipe()
    os.close(closed)
    done = subprocess.run([*COMMAND, *arguments.split()], stdout=pipe, stderr=subprocess.PIPE)
    os.close(pipe)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.slow
def test_compare_sees_through_notation():
    done = deckcheck("compare", "perl", "python", "--seeds", 50)
    assert (done.returncode, "deal the same cards for all 50 seeds" in done.stdout) == (0, True)


@pytest.mark.slow
def test_compare_shows_the_first_seed_and_card(tmp_path):
    change = ("refdeck/standard.py", "(seed, step)", "(seed if seed != 42 else 1, step)")
    done = deckcheck("compare", "perl", copy_port("python", tmp_path, change))
    assert done.returncode == 1
    assert "differ at seed 42, card 1, after 42 seeds alike" in done.stdout
    assert "(Td is its 10.D)" in done.stdout


def test_a_bad_seed_file_names_its_line(tmp_path):
    (tmp_path / "seeds").write_text("1\n1.2E+17\n")
    done = deckcheck("compare", "perl", "python", "--seed-file", tmp_path / "seeds")
    assert (done.returncode, 'line 2: "1.2E+17" is not a seed' in done.stderr) == (2, True)


@pytest.mark.slow
def test_the_commands_that_replay_prints_really_run():
    require("c")
    scenario = ROOT / "spec" / "scenarios" / "deal" / "past-end.scenario"
    script = deckcheck("replay", scenario, "c", "--commands").stdout
    by_hand = subprocess.run(["sh", "-e"], input=script, capture_output=True, text=True)
    assert "\nQc Kc \n= ok\n" in by_hand.stdout


def test_a_scenario_cannot_put_commands_among_those_that_replay_prints(tmp_path):
    scenario = tmp_path / "sly.scenario"
    scenario.write_text("format: 1\n> END\n> END_\n> echo $(echo escaped)\n")
    script = deckcheck("replay", scenario, "python", "--commands").stdout
    by_hand = subprocess.run(["sh"], input=script, capture_output=True, text=True).stdout
    assert by_hand.endswith("= ok\n" + "= error unsupported\n" * 3)


@pytest.mark.slow
def test_compare_tells_when_only_the_fresh_orders_differ(tmp_path):
    folder = copy_port(
        "perl",
        tmp_path,
        ("lib/Deck.pm", "qw(C H D S)", "qw(H C S D)"),
        ("port.toml", "chds", "hcsd"),
    )
    done = deckcheck("compare", "perl", folder, "--shuffle", "classic")
    assert (done.returncode, "only their fresh orders differ" in done.stdout) == (1, True)
