from itertools import product

import pytest

from deckcheck.reports.run.diff import changes, diff_lines, regressions
from deckcheck.results.run import Failure, Settings
from reports.made import STATUSES, cell, column, deckcheck, run, saved


def run_where_it_is(status):
    return run(column("left", cell("steady"), *([cell("moving", status)] if status else [])))


@pytest.mark.parametrize(("old", "new"), list(product((*STATUSES, None), repeat=2)))
def test_a_regression_is_a_pass_that_became_anything_else(old, new):
    before, after = run_where_it_is(old), run_where_it_is(new)

    assert len(regressions(before, after)) == (old == "pass" and new != "pass")
    assert ("moving" in "\n".join(diff_lines(before, after))) == (old != new)


@pytest.mark.parametrize(
    ("old", "new", "heading"),
    [
        ("pass", "fail", "Regressions"),
        ("pass", None, "Regressions"),
        ("not run", "fail", "Began to fail"),
        ("fail", "pass", "Began to pass"),
        (None, "pass", "Came"),
        ("fail", None, "Went"),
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

    assert [change.statuses for change in regressions(before, run(other))] == [("pass", None)]


def test_order_and_counts_of_comparisons_are_no_change():
    before = run(column("left", cell("a"), cell("b")), column("right"))
    after = run(column("right"), column("left", cell("b", comparisons=9), cell("a")))

    assert changes(before, after) == []


@pytest.mark.parametrize("statuses", [("pass", "fail"), ("fail", "pass")])
def test_a_second_copy_of_a_column_does_not_hide_a_failure(statuses):
    after = run(*(column("left", cell(status=status)) for status in statuses))

    assert len(regressions(run(column()), after)) == 1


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

    assert diff_lines(failing, failing)[-1].endswith("The second run has 1 failure.")


def test_the_command_gives_each_status(tmp_path):
    failure = Failure(kind="mismatch", message="printed \x1b[2J\nNo regression")
    good = saved(tmp_path / "good.json", run(column()))
    bad = saved(tmp_path / "bad.json", run(column("left", cell(status="fail", failure=failure))))

    worse, better = deckcheck("diff", good, bad), deckcheck("diff", bad, good)
    unread = deckcheck("diff", good, tmp_path / "absent.json")

    assert (worse.returncode, better.returncode, unread.returncode) == (1, 0, 2)
    assert "printed \\x1b[2J\\nNo regression" in worse.stdout
    assert "Began to pass (1)" in better.stdout
    assert "absent.json: cannot be read" in unread.stderr
