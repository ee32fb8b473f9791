from itertools import product

import pytest

from deckcheck.reports.run import diff_text
from deckcheck.reports.run.changes import status_changes
from deckcheck.reports.run.diff import diff_from_baseline, diff_runs
from deckcheck.results.run import Failure, SampleDeal, Settings
from reports.made import DECK, STATUSES, cell, column, deckcheck, run, saved


def diff_lines(before, after):
    return diff_text.diff_lines(diff_runs(before, after))


def run_where_it_is(status):
    return run(column("left", cell("steady"), *([cell("moving", status)] if status else [])))


@pytest.mark.parametrize(("old", "new"), list(product((*STATUSES, None), repeat=2)))
def test_a_regression_is_a_pass_that_became_anything_else(old, new):
    before, after = run_where_it_is(old), run_where_it_is(new)

    assert diff_runs(before, after).regressions == (old == "pass" and new != "pass")
    assert ("moving" in "\n".join(diff_lines(before, after))) == (old != new)


@pytest.mark.parametrize(
    ("old", "new", "heading"),
    [
        ("pass", "fail", "Regressions"),
        ("pass", None, "Regressions"),
        ("not run", "fail", "Began to fail"),
        ("fail", "pass", "Began to pass"),
        (None, "pass", "New"),
        ("fail", None, "Gone"),
        ("fail", "known failure", "Other changes"),
    ],
)
def test_each_change_has_its_heading(old, new, heading):
    assert diff_lines(run_where_it_is(old), run_where_it_is(new))[:2] == [
        f"{heading} (1)",
        f"  left: {old or 'new'} -> {new or 'gone'}: moving",
    ]


@pytest.mark.parametrize(
    "other",
    [
        column("right", cell("deal.order", shuffle="standard")),
        column("left", cell("deal.order", shuffle="standard"), variant="other"),
        column("left", cell("deal.hands", shuffle="standard")),
        column("left", cell("deal.order", shuffle="classic")),
    ],
    ids=["port", "variant", "requirement", "shuffle"],
)
def test_a_pass_elsewhere_does_not_stand_in_for_one_that_is_gone(other):
    before = run(column("left", cell("deal.order", shuffle="standard")))

    assert diff_runs(before, run(other)).regressions == 1


def test_order_and_counts_of_comparisons_are_no_change():
    before = run(column("left", cell("a"), cell("b")), column("right"))
    after = run(column("right"), column("left", cell("b", comparisons=9), cell("a")))

    assert status_changes(before, after) == []


@pytest.mark.parametrize("statuses", [("pass", "fail"), ("fail", "pass")])
def test_a_second_copy_of_a_column_does_not_hide_a_failure(statuses):
    after = run(*(column("left", cell(status=status)) for status in statuses))

    assert diff_runs(run(column()), after).regressions == 1


def test_a_column_that_was_not_run_is_one_entry_with_the_reason():
    before = run(column("left", *(cell(f"r{number}") for number in range(30))))

    assert diff_lines(before, run(column("left", not_run="no compiler")))[:4] == [
        "Regressions (30)",
        "  left: pass -> gone: 30 results",
        "      Not run: no compiler",
        "",
    ]


def test_what_follows_from_a_failure_is_one_entry():
    before = run(column("left", cell("a"), cell("b"), cell("c")))
    followers = cell("b", "fail", follows_from="a"), cell("c", "fail", follows_from="b")

    assert diff_lines(before, run(column("left", cell("a", "fail"), *followers)))[1:5] == [
        "  left: pass -> fail: a",
        "      a went wrong",
        "  left: pass -> fail: b, c",
        "      Following from a.",
    ]


def test_notes_say_what_else_changed():
    later = column("left", cell(status="fail"), sources="new", toolchain={"compiler": "2.0"})
    after = run(later, settings=Settings(seeds=5), complete=False, problems=("A job is missing.",))
    text = "\n".join(diff_lines(run(column(), settings=Settings(seeds=9)), after))

    for note in ("incomplete", "A job is missing", "9 -> 5", "sources changed", "1.0 -> 2.0"):
        assert note in text


def test_no_regression_does_not_hide_that_failures_remain():
    failing = run_where_it_is("fail")

    assert diff_lines(failing, failing)[-1].endswith("The later run has 1 failure.")


@pytest.mark.slow
def test_the_command_gives_each_status(tmp_path):
    failure = Failure(kind="mismatch", message="printed \x1b[2J\nNo regression")
    good = saved(tmp_path / "good.json", run(column()))
    bad = saved(tmp_path / "bad.json", run(column("left", cell(status="fail", failure=failure))))

    worse, better = (
        deckcheck("diff", good, bad, "--markdown", tmp_path / "d.md"),
        deckcheck("diff", bad, good),
    )
    unread = deckcheck("diff", good, tmp_path / "absent.json")

    assert (worse.returncode, better.returncode, unread.returncode) == (1, 0, 2)
    assert "printed \\x1b[2J\\nNo regression" in worse.stdout
    assert (tmp_path / "d.md").read_text("utf-8").startswith("## ❌ deckcheck diff: 1 regression")
    assert "Began to pass (1)" in better.stdout
    assert "absent.json: cannot be read" in unread.stderr


SORTED, SWAPPED = " ".join(DECK), " ".join((*DECK[:50], DECK[51], DECK[50]))


def dealing(*, sample=None, **decks_by_seed):
    deals = {"classic": {seed[1:]: decks for seed, decks in decks_by_seed.items()}}
    if sample:
        sample = SampleDeal(shuffle="classic", seed="42", native="", cards=sample)
    shuffled = cell("fair.sample", shuffle="classic")
    return run(column("left", shuffled, deals=deals if decks_by_seed else {}, sample=sample))


def test_changed_deals_are_shown_with_a_seed_and_are_no_regression():
    before, after = dealing(s0=(SORTED,), s7=(SORTED,)), dealing(s0=(SORTED,), s7=(SWAPPED,))

    assert diff_runs(before, after).regressions == 0
    assert diff_lines(before, after) == [
        "Deals changed (1)",
        "  left: deals changed: classic shuffle, for 1 of the 2 seeds compared",
        "      With seed 7, from card 51 on:",
        "      before  Qc Kc",
        "      after   Kc Qc",
        "",
        "No regression among the 1 result that passed, but the deals changed in left.",
    ]


def test_a_change_that_shows_only_in_the_second_shuffle():
    lines = diff_lines(dealing(s0=(SORTED, SORTED)), dealing(s0=(SORTED, SWAPPED)))

    assert "      With seed 0 after 2 shuffles, from card 51 on:" in lines


def test_equal_deals_are_no_change():
    assert diff_lines(dealing(s0=(SORTED, SWAPPED)), dealing(s0=(SORTED,), s1=(SORTED,))) == [
        "No result changed. No regression among the 1 result that passed."
    ]


@pytest.mark.parametrize("older", [dealing(), dealing(s1=(SORTED,)), dealing(sample=DECK[:3])])
def test_deals_that_were_not_recorded_are_not_called_equal(older):
    newer = dealing(s0=(SORTED,), sample=DECK[:3])

    for lines in (diff_lines(older, newer), diff_lines(newer, older)):
        assert "Deals could not be compared for left (classic)" in lines[1]
        assert lines[-1].endswith("but some deals could not be compared.")


def test_the_sample_in_older_results_can_show_that_deals_changed():
    lines = diff_lines(dealing(sample=DECK[:3]), dealing(s0=(SORTED,), sample=DECK[1:4]))

    assert lines[2] == "      With seed 42, from card 1 on:"


def test_a_baseline_is_compared_only_on_what_the_run_was_asked_to_check():
    both = [cell("a", shuffle=name) for name in ("standard", "classic")]
    baseline = run(column("left", *both, cell("b")), column("right"))
    narrowed = run(column("left", both[1]), settings=Settings(only=("a",), shuffle="classic"))

    diff = diff_from_baseline(baseline, narrowed)

    assert diff.sections == []
    assert "not compared: right" in diff.notes[0]
    assert diff_from_baseline(baseline, run(column("left", *both))).regressions == 1
