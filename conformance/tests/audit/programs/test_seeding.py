"""Real programs with bad seeds: the seeding is named, and the algorithm is judged apart from it.

The verdicts do not depend on the real time, since the varied times are the same in every audit.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from deckcheck.audit.options import Ambiguous, ReadOptions
from deckcheck.audit.programs.command import audit_program
from deckcheck.audit.programs.program import Limits, Program
from deckcheck.audit.programs.repeats import RunRepeats
from deckcheck.audit.programs.seed_source import apparent_kind
from deckcheck.reports.audit.text import audit_lines
from deckcheck.stats.shape import Shape
from harness import weekly_but

SUBJECTS = Path(__file__).with_name("subjects")
# More than swapping with any card needs, and more than neighbouring seeds need to look biased.
ENOUGH = Limits(decks=200)
UNHURRIED = Limits(seconds=600)

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("cc"), reason="needs Linux and a C compiler"
)


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder, built = tmp_path_factory.mktemp("subjects"), {}

    def compiled(compiler, source, *flags):
        if not shutil.which(compiler):
            pytest.skip(f"needs {compiler}")
        if (source, flags) not in built:
            target = built[source, flags] = str(folder / f"subject{len(built)}")
            option = "-d" if compiler == "javac" else "-o"
            done = subprocess.run([compiler, *flags, option, target, SUBJECTS / source])
            if done.returncode and flags:
                pytest.skip(f"{compiler} cannot build with {flags}")
            done.check_returncode()
        return built[source, flags]

    return compiled


@pytest.fixture
def c(build):
    return build("cc", "shuffle.c")


def audit(*arguments, limits=UNHURRIED, **options):
    return audit_program(Program(arguments=arguments), limits, **options)


def report(results):
    return " ".join(" ".join(audit_lines(results)).split())


def assert_told_apart(results, algorithm):
    assert (results.status, results.seeding.at_fault) == (1, True)
    if algorithm == "fair":
        assert results.fairness.verdict == "no bias found"
    else:
        assert results.fairness.verdict == "bias"
        assert results.fairness.cause.name == "swap with any card"
        assert not results.fairness.seeding


def test_a_biased_shuffle_seeded_from_the_clock_has_two_faults_and_stops_early(c):
    results = audit(c, "clock", "any")
    assert_told_apart(results, "any")
    assert (results.seeding.kind, results.seeding.varied) == ("clock", "clock")
    assert results.read.runs < 300
    assert "The clock was varied" in report(results)


def test_a_fair_shuffle_seeded_from_the_clock_has_only_one(c):
    assert_told_apart(audit(c, "clock", "fair", limits=ENOUGH), "fair")


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["fair", "any"])
@pytest.mark.parametrize(("seeding", "kind"), [("fixed", "fixed"), ("never", "never seeded")])
def test_a_fixed_seed_is_told_from_none(c, seeding, kind, algorithm):
    results = audit(c, seeding, algorithm, limits=ENOUGH)
    assert_told_apart(results, algorithm)
    assert (results.seeding.kind, results.seeding.varied) == (kind, "seed")


def test_a_fixed_seed_that_deals_an_ace_has_still_shuffled(c):
    results = audit(c, "ace", "fair", "1", "1", limits=ENOUGH)
    assert (results.seeding.kind, results.fairness.verdict) == ("fixed", "no bias found")


@pytest.mark.parametrize("shown", [(), ("1", "1")], ids=["deck", "top card"])
def test_no_seed_is_blamed_for_a_deck_that_is_never_shuffled(c, shown):
    results = audit(c, "clock", "none", *shown)
    assert (results.status, results.seeding) == (1, None)
    assert results.fairness.cause.name == "not shuffled"


@pytest.mark.slow
def test_a_program_that_gives_all_its_decks_in_one_run_has_its_seeding_checked(c):
    results = audit(c, "clock", "fair", "2000", limits=Limits(decks=2000))
    assert_told_apart(results, "fair")
    assert (results.read.decks, results.seeding.kind, results.seeding.varied) == (
        2000,
        "clock",
        None,
    )


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["fair", "any"])
def test_seeding_again_for_each_shuffle_is_told_from_bias(c, algorithm):
    results = audit(c, "each", algorithm, "3", limits=ENOUGH)
    assert_told_apart(results, algorithm)
    assert algorithm == "any" or "for each shuffle" in results.seeding.text


@pytest.mark.slow
def test_the_same_shuffle_of_the_last_deck_is_not_called_bias(c):
    assert_told_apart(audit(c, "each", "fair", "12", "26", limits=Limits(decks=400)), "fair")


@pytest.mark.slow
def test_a_seed_with_few_values_cannot_be_set_aside(c):
    results = audit(c, "few", "fair", limits=Limits(runs=40))
    assert (results.seeding.at_fault, results.fairness.verdict) == (True, "not judged")


@pytest.mark.slow
@pytest.mark.parametrize(("seeding", "kind"), [("clock", "clock"), ("fixed", "fixed")])
def test_the_clock_can_be_left_alone(c, seeding, kind):
    results = audit(c, seeding, "any", vary_clock=False)
    assert (results.status, results.fairness.verdict) == (1, "not judged")
    assert (results.seeding.kind, results.seeding.varied) == (kind, None)
    assert "would have shown" not in report(results)
    assert "could have missed" not in report(results)


@pytest.mark.slow
def test_a_static_program_is_beyond_reach(build):
    results = audit(build("cc", "shuffle.c", "-static"), "clock", "any")
    assert (results.seeding.kind, results.fairness.verdict) == ("clock", "not judged")
    assert "statically linked" in report(results)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("compiler", "reason"), [("no-such-cc", "needs a C compiler"), ("false", "could not build")]
)
def test_without_a_compiler_the_report_says_so(c, compiler, reason, tmp_path, monkeypatch):
    monkeypatch.setenv("DECKCHECK_CACHE", str(tmp_path))
    monkeypatch.setenv("CC", compiler)
    results = audit(c, "clock", "any")
    assert (results.status, results.fairness.verdict) == (1, "not judged")
    assert reason in report(results)


@pytest.mark.slow
def test_control_reaches_through_a_prefix_and_a_cache_with_a_space(c, tmp_path, monkeypatch):
    monkeypatch.setenv("DECKCHECK_CACHE", str(tmp_path / "my cache"))
    program = Program(arguments=[c, "clock", "fair"], prefix=["env", "-u", "LD_PRELOAD"])
    assert audit_program(program, Limits(runs=8)).seeding.varied == "clock"


@pytest.mark.slow
def test_printing_the_time_does_not_make_a_fixed_seed_a_clock_seed(c):
    results = audit("sh", "-c", f"date; {c} fixed fair", limits=Limits(runs=8))
    assert results.seeding.kind == "fixed"


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["fair", "any"])
@pytest.mark.parametrize("engine", weekly_but(["default"], ["rand", "default", "mt19937"]))
def test_cpp_seeded_with_time(build, engine, algorithm):
    program = build("c++", "shuffle.cpp")
    assert_told_apart(audit(program, engine, "time", algorithm, limits=ENOUGH), algorithm)


@pytest.mark.slow
@pytest.mark.parametrize("engine", weekly_but(["default"], ["default", "mt19937"]))
def test_a_fine_clock_is_not_blamed_for_a_biased_algorithm(build, engine):
    results = audit(build("c++", "shuffle.cpp"), engine, "chrono", "any")
    assert results.fairness.cause.name == "swap with any card"
    assert (results.seeding.at_fault, results.seeding.varied) == (False, "clock")


@pytest.mark.slow
@pytest.mark.parametrize("engine", weekly_but(["default"], ["default", "mt19937"]))
def test_a_fine_clock_alone_is_no_fault(build, engine):
    # These seeds are real times, so only the false-alarm rate and a repeat among 2^32 seeds can
    # fail this. Forty runs keep both rare.
    results = audit(build("c++", "shuffle.cpp"), engine, "chrono", "fair", limits=Limits(runs=40))
    assert (results.status, results.fairness.verdict) == (0, "no bias found")


@pytest.mark.slow
def test_a_fine_clock_is_blamed_when_the_bias_goes_away(build):
    # Each run takes over a millisecond, so runs share a seed only while they go side by side.
    script = f"sleep 0.002; exec {build('c++', 'shuffle.cpp')} default milliseconds fair"
    results = audit("sh", "-c", script, limits=Limits(runs=64))
    assert_told_apart(results, "fair")
    assert "dealt the same cards" not in results.seeding.text
    assert "the bias went away" in results.seeding.text


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["fair", "any"])
def test_java(build, algorithm):
    # Many decks a run, since Java is slow to start. A tick of a minute makes any two runs repeat.
    java = ["java", "-XX:TieredStopAtLevel=1", "-cp", build("javac", "Shuffle.java"), "Shuffle"]
    results = audit(*java, "60000", algorithm, "50", limits=Limits(runs=6))
    assert_told_apart(results, algorithm)


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["fair", "any"])
@pytest.mark.parametrize(
    ("interpreter", "script"),
    [(["perl"], "shuffle.pl"), ([sys.executable, "-IS"], "shuffle.py")],
    ids=["perl", "python"],
)
def test_scripts(interpreter, script, algorithm):
    if not shutil.which(interpreter[0]):
        pytest.skip(f"needs {interpreter[0]}")
    results = audit(*interpreter, str(SUBJECTS / script), algorithm, limits=ENOUGH)
    assert_told_apart(results, algorithm)


@pytest.mark.parametrize(
    ("runs", "kind"), [("aaaaab", "clock"), ("aaaaba", "clock"), ("abcabcacbabc", "few values")]
)
def test_runs_that_cross_a_tick_still_look_clock_seeded(runs, kind):
    repeats = RunRepeats(Shape(labels=list(map(str, range(52)))), 1e-6)
    for run in runs:
        repeats.add([ord(run) - ord("a")])
    assert apparent_kind(repeats) == kind


@pytest.mark.slow
def test_one_deck_shuffled_twice_with_one_seed_is_not_called_bias(c):
    assert_told_apart(audit(c, "each", "fair", "2", "52", limits=Limits(decks=600)), "fair")


HERTS = """
import random, time
random.seed(int(time.time()))
deck = [f"{rank} of {suit}" for suit in ("Spades", "Herts", "Diamonds", "Clubs")
        for rank in (*range(2, 11), "Jack", "Queen", "King", "Ace")]
hand = random.sample(deck, 5)
while not any("Herts" in card for card in hand):
    hand = random.sample(deck, 5)
print(", ".join(hand))
"""


@pytest.mark.slow
def test_a_spelling_that_one_deal_cannot_show_is_learnt_from_varied_runs():
    results = audit(sys.executable, "-S", "-c", HERTS, limits=Limits(decks=30))
    assert (results.seeding.kind, results.unreadable_count, results.broken_count) == ("clock", 0, 0)
    assert results.read.cards == 5


OLD_TOP = """
import random
deck = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
print("The card is", deck[-1])
print("Shuffling...")
random.shuffle(deck)
print("The card is now", deck[-1])
"""


@pytest.mark.slow
def test_a_card_from_before_the_shuffle_is_no_bad_seed_whatever_layout_is_stated():
    reading = ReadOptions(overlap="new-shuffle", deal_ends="line")
    with pytest.raises(Ambiguous, match="only in their first cards"):
        audit(sys.executable, "-S", "-c", OLD_TOP, limits=Limits(runs=100), reading=reading)
