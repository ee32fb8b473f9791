"""deal, compare, identify and audit with stock shuffles, seeded programs and saved deals."""

import json
import random
import shlex
import sys
import tomllib

import jsonschema
import pytest

from deckcheck.cli import _status_of
from deckcheck.subjects import program
from harness import ROOT, flat, python_port

STANDARD = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
GAME = """
import os, random, sys, time
seed = int(sys.argv[1])
deck = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
{before}
random.Random(seed).shuffle(deck)
{after}
print(*deck)
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs deckcheck in this process, in an empty folder. Gives the status and all it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(program, "_SECONDS_FOR_THE_CLOCK_TO_MOVE", 0)

    def status_and_text(*arguments):
        status = _status_of(list(map(str, arguments)))
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return status_and_text


@pytest.fixture
def game(tmp_path):
    def command(before="", after="", name="game.py"):
        (tmp_path / name).write_text(GAME.format(before=before, after=after), "utf-8")
        return shlex.join([sys.executable, "-S", name]) + " {seed}"

    return command


def deck(seed, shuffles=1, start=STANDARD):
    cards, generator = list(start), random.Random(seed)
    for _ in range(shuffles):
        generator.shuffle(cards)
    return " ".join(cards)


@pytest.mark.parametrize(
    ("options", "printed"),
    [
        ("--seed -1 --count 2", f"{deck(-1)}\n{deck(0)}\n"),
        (f"--seed {10**40} --shuffles 2", f"{deck(10**40, 2)}\n"),
        ("""--seed '"table one"' --with-seeds""", f'"table one": {deck("table one")}\n'),
        ("--seed 3 --start 'Ah Kh Qh Jh'", deck(3, start=["Ah", "Kh", "Qh", "Jh"]) + "\n"),
    ],
)
def test_a_stock_shuffle_deals(run, options, printed):
    assert run("deal", "--port", "stock:python", *shlex.split(options)) == (0, printed)


def test_freecell_starts_from_its_own_order(run):
    assert run("deal", "--port", "stock:freecell", "--seed", 1)[1].startswith("Jd 2d 9h Jc 5d 7h ")


def test_a_program_deals_in_quotes_and_after_two_dashes(run, game):
    command = game(after="print('Seed', seed); deck = [c.replace('T', '10').upper() for c in deck]")
    assert run("deal", "--seed", 7, "--port", command) == (0, deck(7) + "\n")
    assert run("deal", "--seed", 7, "--", *shlex.split(command)) == (0, deck(7) + "\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "after", "status", "message"),
    [
        ("", "", 0, "deal the same cards for all 5 seeds"),
        ("deck = list(range(52))", "", 0, "stock:python started from 0 to 51"),
        ("deck = [r + s for s in 'shdc' for r in '789TJQKA']", "", 0, "ranks 789TJQKA"),
        ("", "del deck[5:]", 0, "the first 5 cards were compared"),
        ("", "deck.pop()", 1, "shows only 51 of the 52 cards"),
        ("", "deck = deck[:20] if seed == 3 else deck", 1, "differ at seed 3, card 21"),
        ("", "deck[9] = deck[8]", 1, "They hold different cards"),
        ("", "deck.reverse()", 1, "opposite ends of the list"),
    ],
)
def test_a_program_against_a_stock_shuffle(run, game, before, after, status, message):
    found, text = run("compare", "stock:python", game(before, after), "--seeds", 5)
    assert (found, message in flat(text)) == (status, True), text


def test_the_start_order_that_compare_offers_makes_it_pass(run, game):
    arguments = ("compare", game("deck.sort()"), "stock:python", "--seeds", 3)
    status, text = run(*arguments)
    assert (status, "only their start orders differ" in text) == (1, True)
    (offer,) = [line for line in text.splitlines() if line.startswith("  --start")]
    assert run(*arguments, *shlex.split(offer))[0] == 0


def test_two_programs_that_both_ignore_their_seeds_do_not_pass(run, game):
    command = game("seed = 42")
    status, text = run("compare", command, command, "--seeds", 2)
    assert (status, "ignores its seed" in text) == (1, True)


@pytest.mark.parametrize(
    "command",
    [
        "deal --seed 1 --port",
        pytest.param("compare stock:python --seeds 2", marks=pytest.mark.slow),
        pytest.param("identify", marks=pytest.mark.slow),
        pytest.param("audit --runs 20 --port", marks=pytest.mark.slow),
    ],
)
def test_a_program_that_is_not_repeatable_is_at_fault(run, game, command):
    status, text = run(*command.split(), game("seed = os.urandom(8)"))
    assert (status, "is not repeatable" in flat(text)) == (1, True), text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "status", "message"),
    [
        ("", 0, "The same seed gives the same deal"),
        # Consecutive seeds would make this program repeat its deals; scattered ones do not.
        ("seed //= 1000", 0, "No bias found"),
        ("seed = 7", 1, "ignored"),
        ("seed %= 8", 1, "few values"),
        ("seed += int(time.time())", 1, "is not repeatable"),
    ],
)
def test_the_audit_of_a_seeded_program(run, game, monkeypatch, before, status, message):
    monkeypatch.setattr(program, "_SECONDS_FOR_THE_CLOCK_TO_MOVE", 1.05)
    found, text = run("audit", "--runs", 24, "--", *shlex.split(game(before)))
    assert (found, message in flat(text)) == (status, True), text


@pytest.mark.slow
def test_the_audit_of_a_stock_shuffle(run):
    status, text = run("audit", "--port", "stock:dotnet", "--decks", 2000)
    assert (status, "Read 2,000 decks from stock:dotnet" in text) == (0, True)


@pytest.mark.parametrize(
    "text",
    [
        "1: {}\n-2: {}\n",
        "seed,cards\r\n1,{}\r\n\r\n-2,{}\r\n",
        '\ufeff"seed";"cards"\n"1";"{}"\n"-2";"{}"\n;\n',
        "# saved games\nSeed 1: {}  # the first\n−2\t{}",
    ],
)
def test_saved_deals_as_people_write_them(run, tmp_path, text):
    (tmp_path / "saved").write_bytes(text.format(deck(1), deck(-2)).encode())
    status, printed = run("compare", "saved", "stock:python")
    assert (status, "for all 2 seeds" in printed) == (0, True), printed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no deals"),
        (f"1: {deck(1)}\n{deck(2)}", "line 2: expected SEED: cards"),
        (f"{deck(1)}\n2: {deck(2)}", "line 1: expected SEED: cards"),
        (f"one: {deck(1)}", "line 1: expected SEED: cards"),
        (f"1,000: {deck(1)}", "line 1: expected SEED: cards"),
        (f'"1,000",{deck(1)}', "line 1: expected SEED: cards"),
        (f"1,000,{deck(1)}", "line 1: expected SEED: cards"),
        (f"1,{deck(1)}\n#N/A,{deck(2)}", "line 2: expected SEED: cards"),
        (f"1.2E+17,{deck(1)}", "line 1: expected SEED: cards"),
        (f"1: {deck(1)}\n2:\n", "line 2: found no cards"),
        (f"1: {deck(1)}\n1: {deck(2)}", "line 2: seed 1 has other cards on line 1"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_saved_deals_name_their_line(run, tmp_path, text, message):
    (tmp_path / "saved").write_text(text, "utf-8")
    status, printed = run("identify", "saved")
    assert (status, message in printed) == (2, True), printed


def test_a_changed_card_in_saved_deals_is_found(run, tmp_path):
    cards = deck("b").split()
    cards[50:] = cards[:49:-1]
    (tmp_path / "saved").write_text(f'"a": {deck("a")}\n"b": {" ".join(cards)}', "utf-8")
    status, text = run("compare", "stock:python", "saved", "--json", "out.json")
    assert (status, 'differ at seed "b", card 51, after 1 seed alike' in text) == (1, True)
    results = json.loads((tmp_path / "out.json").read_text("utf-8"))
    schema = json.loads((ROOT / "spec/schemas/compare.schema.json").read_text("utf-8"))
    jsonschema.validate(results, schema)
    assert results["verdict"] == "different"
    assert results["difference"]["deals"][1]["cards"] == cards


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("deal --port stock:pyhton --seed 1", "did you mean python?"),
        ("deal --port dotnet --seed 1", "write stock:dotnet"),
        ("deal --port stock:numpy --seed -1", "stock:numpy takes a whole number from 0 up"),
        ("""deal --port stock:java --seed '"a"'""", 'seed "a" is out of range'),
        ("deal --port stock:java --seed 1 --shuffle classic", "--shuffle goes with a port"),
        ("deal --port stock:java", "either --seed or --seed-file"),
        ("deal --seed 1 --shuffles 2 -- game {seed}", "gives only one deal for a seed"),
        ("deal --seed 1 -- no-such-program {seed}", "no-such-program: cannot be run"),
        ("identify -- game --fast", "write {seed} where the seed goes"),
        ("identify 'game {SEED}'", '"{SEED}" is not known'),
        ("identify 'game {seed} | head'", '"|" needs a shell'),
        ("identify 'SEED={seed} game'", '"SEED={seed}" needs a shell'),
        ("""identify 'game "{seed}'""", "no closing quotation"),
        ("identify deals.txt", "no such file or port"),
        ("compare stock:python node game.js {seed}", "put a command in quotes"),
    ],
)
def test_a_bad_subject_is_status_2(run, arguments, message):
    status, text = run(*shlex.split(arguments))
    assert (status, message in flat(text)) == (2, True), text


def test_a_crash_names_its_seed(run, game):
    status, text = run("compare", "stock:python", game("assert seed != 2, 'unlucky'"))
    assert (status, "seed 2: the program" in text, "unlucky" in text) == (2, True, True)


@pytest.mark.slow
def test_a_port_that_seeds_again_before_every_shuffle_is_caught(run, tmp_path):
    statement = (
        "if request.startswith('seed'): self.seeding = request\n"
        "if request.startswith('shuffle'): self.answer(self.seeding)"
    )
    arguments = ("compare", "python", python_port(tmp_path, statement), "--seeds", 5)
    status, text = run(*arguments)
    assert (status, "of shuffle 2" in text) == (1, True)
    assert "my python moves the same positions again" in flat(text)
    assert run(*arguments, "--shuffles", 1)[0] == 0


@pytest.mark.slow
def test_what_identify_offers_reproduces_the_deals(run, game, tmp_path):
    command = game("deck.sort()", "deck.reverse()")
    status, text = run("identify", command)
    assert (status, "dealt from the end" in flat(text)) == (0, True)
    _, manifest, python = (
        part.replace("\n  ", "\n")
        for part in text.replace("In Python:", "In port.toml:").split("In port.toml:")
    )
    names = {"seed": 99}
    exec(python, names)
    assert names["cards"] == deck(99, start=sorted(STANDARD)).split()[::-1]
    assert tomllib.loads(manifest)["classic"]["algorithm"] == "pick-and-fill"
    head = 'format = 1\nspec = 1\nlanguage = "python"\nnotation = "canonical"\nbudget = 1\n'
    deal = f"commands.deal = {json.dumps(shlex.split(command))}\n"
    (tmp_path / "port.toml").write_text(head + deal + manifest, "utf-8")
    assert run("run", ".", "--only", "shuffle.matches")[0] == 0


@pytest.mark.slow
def test_the_python_that_identify_offers_treats_the_seed_as_the_program_did(run, tmp_path):
    (tmp_path / "saved").write_text(f"7: {deck('7')}", "utf-8")
    status, text = run("identify", "saved")
    assert (status, "the seed is passed as text" in text) == (0, True)
    exec(text.partition("In Python:")[2].replace("\n  ", "\n"), names := {"seed": 8})
    assert " ".join(names["cards"]) == deck("8")


def test_identify_says_how_many_more_cards_it_needs(run, tmp_path):
    (tmp_path / "saved").write_text(f'"a": {deck("a")[:8]}', "utf-8")
    status, text = run("identify", "saved")
    assert (status, "too few cards to tell" in text, "more cards" in flat(text)) == (1, True, True)


@pytest.mark.slow
def test_hands_that_mostly_agree_are_not_blamed_on_the_pack(run, game):
    ours = game(after="del deck[20:]")
    theirs = game(after="deck[19] = deck[20]; del deck[20:]", name="other.py")
    status, output = run("compare", ours, theirs, "--seeds", 5)
    assert (status, "different cards" in output) == (1, False)
