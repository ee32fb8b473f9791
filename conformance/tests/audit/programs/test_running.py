"""Programs that prompt, crash, hang, repeat themselves or never end."""

import os
import random
import shutil
import subprocess

import pytest

from deckcheck.audit.programs.answers import answers_from
from deckcheck.audit.programs.command import audit_program
from deckcheck.audit.programs.program import Limits, Program, ProgramFailed
from deckcheck.audit.programs.repeats import RunRepeats
from deckcheck.audit.programs.running import Runner, outputs
from deckcheck.reports.audit.text import audit_lines
from deckcheck.spec.notation import CANONICAL, canonical
from deckcheck.stats.shape import Shape
from deckcheck.support.errors import CannotCheck

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the subjects are shell scripts")


def deal(seed, cards=52):
    return canonical(random.Random(seed).sample(range(52), cards))


def script(text, **fields):
    """A shell script in which DEAL stands for a new deck in each run, and RUN for its number."""

    def arguments(run):
        return ["sh", "-c", text.replace("DEAL", deal(run)).replace("RUN", str(run))]

    return Program(arguments=["script"], arguments_of_run=arguments, **fields)


def audit(text, input=None, **limits):
    return audit_program(script(text, input=input), Limits(**limits))


def notes(results):
    return " ".join(results.read.notes)


@pytest.mark.slow
def test_a_command_that_never_ends_is_stopped(tmp_path):
    (tmp_path / "decks").write_text("".join(deal(seed) + "\n" for seed in range(5000)))
    results = audit(f"echo $$ > {tmp_path}/pid; while cat {tmp_path}/decks; do :; done", decks=100)
    assert results.read.decks >= 100
    assert results.broken_count == 0
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


@pytest.mark.parametrize(
    ("text", "timeout", "message"),
    [
        ("echo oh no >&2; exit 3", 20, "(?s)failed: it exited with status 3.*oh no"),
        ("echo DEAL; exit 3", 20, r"failed: it exited with status 3.*\|\| true"),
        ("sleep 60", 0.2, "hangs"),
        ("read count", 20, "waits for input.*--input"),
        ("read count; exit 0", 20, "waits for input.*--input"),
        (f"echo {canonical(range(52))}; read choice", 20, "before it shows a shuffled deck"),
        ("echo hello", 20, "no cards"),
    ],
)
def test_a_command_that_cannot_be_checked(text, timeout, message):
    with pytest.raises(CannotCheck, match=message):
        audit(text, timeout=timeout)


def test_a_flood_can_count_as_a_failure():
    with pytest.raises(ProgramFailed, match="printed over 1,000 bytes"):
        audit("echo DEAL; yes", flood_bytes=1000, timeout=1)


def test_every_run_gets_the_answers():
    text = 'read name; read sure; [ "$name $sure" = "Ann y" ] && echo DEAL'
    results = audit(text, b"Ann\ny\n", runs=5)
    assert (results.status, results.read.decks) == (0, 5)
    assert "input" not in notes(results)
    with pytest.raises(ProgramFailed, match="more answers than --input gave"):
        audit(text, b"Ann\n", runs=5)


def test_no_answer_is_made_up(tmp_path):
    audit(f"echo DEAL; read sure && touch {tmp_path}/answered", runs=2)
    assert not (tmp_path / "answered").exists()


@pytest.mark.parametrize(
    "saved", [b"4\ny\n", b"4\r\ny", b"\xef\xbb\xbf4\r\ny\r\n", "4\r\ny".encode("utf-16")]
)
def test_answers_are_text_or_a_file(saved, tmp_path):
    (tmp_path / "answers").write_bytes(saved)
    for values in ([str(tmp_path / "answers")], [r"4\ny"], ["4\ny\n"], ["4", "y"]):
        assert answers_from(values) == b"4\ny\n"
    assert (answers_from([""]), answers_from([])) == (b"\n", None)


@pytest.mark.parametrize(
    ("prompt", "reaction"),
    [
        ("printf 'Again? '; read again || exit 1", "exited with status 1"),
        ("until read again; do echo 'Please answer yes or no.'; done", "kept asking"),
        ('until read again; do echo "Attempt $((n += 1)): try again"; done', "kept asking"),
        pytest.param("printf 'Again? '; read again; sleep 60", "waited", marks=pytest.mark.slow),
    ],
)
def test_a_program_that_prompts_after_dealing_gets_its_cards_status(prompt, reaction):
    results = audit(f"echo DEAL; {prompt}", runs=4, timeout=2)
    assert (results.status, results.read.decks) == (0, 4)
    assert reaction in notes(results)
    assert audit(f"echo DEAL As; {prompt}", runs=4, timeout=2).broken_count == 4


@pytest.mark.slow
@pytest.mark.skipif(not (shutil.which("cc") and shutil.which("stdbuf")), reason="needs cc, stdbuf")
def test_cards_that_a_waiting_c_program_has_not_flushed_are_seen(tmp_path):
    source = (
        "#include <stdio.h>\n"
        "int main(int n, char **deal) { puts(deal[1]); while (getchar() != '\\n'); }"
    )
    build = ["cc", "-xc", "-o", tmp_path / "waits", "-"]
    subprocess.run(build, input=source, text=True, check=True)
    assert audit(f"exec {tmp_path}/waits 'DEAL'", runs=3, timeout=1).read.decks == 3


def test_a_prompt_does_not_excuse_another_crash():
    text = "echo DEAL; [ RUN = 3 ] && echo overflow >&2 && exit 1; read again"
    with pytest.raises(ProgramFailed, match=r"(?s)run 3.*overflow"):
        audit(text, runs=5)


@pytest.mark.slow
def test_a_prompt_that_ends_well_does_not_excuse_a_hang(tmp_path):
    once = f"[ RUN = 2 ] && mkdir {tmp_path}/hung 2>/dev/null && sleep 60"
    with pytest.raises(ProgramFailed, match="run 2: the program hangs"):
        audit(f"echo DEAL; {once}; read key; exit 0", runs=2, timeout=2)


def test_runs_that_write_the_same_file_take_turns(tmp_path):
    program = script(": > deal; sleep 0.02; echo DEAL >> deal; cat deal", folder=tmp_path)
    results = audit_program(program, Limits(runs=8))
    assert (results.status, results.read.decks) == (0, 8)
    assert "took turns" in notes(results)


def test_faults_survive_a_later_crash():
    results = audit("[ RUN = 4 ] && echo oh no >&2 && exit 3; echo DEAL As", runs=9)
    assert (results.status, results.broken_count) == (1, 3)
    assert "run 4" in results.failure
    assert "oh no" in audit_lines(results)


def test_a_program_that_ignores_the_seed_it_is_given():
    assert audit(f"echo {deal(1)}").seeding.kind == "ignored"


@pytest.mark.slow
def test_a_program_that_only_breaks_decks_is_not_run_to_the_limit():
    results = audit("echo DEAL As", seconds=600)
    assert results.broken_count == results.read.runs < 300


@pytest.mark.slow
def test_runs_go_on_past_the_default_until_there_are_enough_deals(monkeypatch):
    monkeypatch.setattr("deckcheck.audit.programs.series.DEFAULT_RUNS", 250)
    fairness = audit("set -- DEAL; echo $1 $2 $3 $4", seconds=600).fairness
    assert fairness.decks > 250
    assert not fairness.too_few


def test_outputs_come_in_the_order_of_the_runs_and_within_their_limit(tmp_path):
    program = script(
        "[ RUN = 1 ] && sleep 0.1; echo RUN $WORD; pwd", folder=tmp_path, environment={"WORD": "a"}
    )
    assert list(outputs(program, 3, Limits(output_bytes=6))) == [b"1 a\n", b"2 a\n", b"3 a\n"]
    assert next(outputs(program, 1, Limits())) == f"1 a\n{tmp_path.resolve()}\n".encode()


def test_two_runs_may_share_a_seed():
    results = audit(f"[ RUN = 20 ] && echo {deal(7)} || echo DEAL", runs=30)
    assert (results.status, results.seeding.repeats, results.fairness.decks) == (0, 1, 29)


@pytest.mark.parametrize(("planted", "too_many"), [(1, False), (2, False), (3, True)])
def test_seeds_of_31_bits_explain_only_a_repeat_or_two(planted, too_many):
    seeds = [*range(2000 - planted), *range(planted)]
    repeats = repeats_among([random.Random(seed).sample(range(52), 51) for seed in seeds])
    assert (repeats.count, repeats.too_many) == (planted, too_many)


def repeats_among(deals):
    repeats = RunRepeats(Shape(labels=CANONICAL[:52], shown=len(deals[0])), 1e-8)
    for cards in deals:
        repeats.add(cards)
    return repeats


@pytest.mark.parametrize("cards", [1, 4, 51])
@pytest.mark.parametrize("seeds", [1, 5])
def test_runs_in_the_same_second_repeat_too_often(cards, seeds):
    seconds = [run * seeds // 200 for run in range(200)]
    repeats = repeats_among([random.Random(second).sample(range(52), cards) for second in seconds])
    assert (repeats.too_many, repeats.clustered) == (True, True)


@pytest.mark.parametrize("cards", [1, 2, 3])
def test_a_few_cards_may_repeat_by_chance(cards):
    rng = random.Random(1)
    repeats = repeats_among([rng.sample(range(52), cards) for _ in range(2000)])
    assert (repeats.count > 0, repeats.too_many) == (True, False)


def test_runs_that_deal_alike_are_reported_although_the_reading_is_in_doubt():
    cards = [CANONICAL[card] for card in random.Random(1).choices(range(52), k=90)]
    program = Program(arguments=["printf", r"%s\n", *cards])
    results = audit_program(program, Limits(runs=8), vary_clock=False)
    assert (results.status, results.seeding.at_fault, results.broken_count) == (1, True, 0)
    assert "nothing shows where one deal ends" in results.fairness.reason


def test_cards_on_standard_error_are_read_if_there_are_no_others():
    results = audit("echo Dealing; echo DEAL >&2", runs=5)
    assert (results.status, results.read.decks) == (0, 5)
    assert "standard error" in notes(results)
    assert audit("echo DEAL As >&2", runs=5).broken_count == 5


def test_an_example_that_opens_each_run_is_no_bad_seed():
    with pytest.raises(CannotCheck, match="only in their first cards"):
        audit("echo Your hand: 5s 6s; echo; echo Your hand: DEAL | cut -c 1-25", runs=30)


def test_a_top_card_that_is_shown_before_a_random_one_is_no_bad_seed():
    script = "echo Card: 2s; echo Card: 2s 3s 4s; echo Card: DEAL | cut -c 1-8"
    with pytest.raises(CannotCheck, match="only in their first cards"):
        audit(script, runs=150)


def test_standard_error_is_left_alone_beside_cards():
    assert audit("echo DEAL; echo As As >&2", runs=5).status == 0


@pytest.mark.slow
@pytest.mark.parametrize(("overtime", "too_few"), [(0, True), (35, True), (120, False)])
def test_overtime_is_taken_only_where_it_gives_enough_decks(monkeypatch, overtime, too_few):
    monkeypatch.setattr(Runner, "seconds_spent", property(lambda runner: runner.runs / 4))
    results = audit("echo DEAL", overtime=overtime)
    assert results.fairness.too_few == too_few
    assert (results.read.runs == 120) == too_few


@pytest.mark.slow
def test_overtime_is_taken_for_the_decks_that_show_a_random_comparator(monkeypatch):
    monkeypatch.setattr(Runner, "seconds_spent", property(lambda runner: runner.runs / 8))
    assert 500 <= audit("echo DEAL", overtime=120).read.runs < 600
