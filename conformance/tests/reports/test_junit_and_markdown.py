from xml.etree import ElementTree

import pytest

from deckcheck.reports.run.badge import badge_svg
from deckcheck.reports.run.diff import diff_runs
from deckcheck.reports.run.junit import junit_report
from deckcheck.reports.run.markdown import markdown_report
from deckcheck.results.run import Failure, Settings
from reports.made import STATUSES, cell, column, run

ABSENT = {"not_run": "no compiler: apt install compiler"}
NOT_GREEN = {
    "a failure": run(column("left", cell(status="fail"))),
    "a failure with no details": run(column("left", cell(status="fail", failure=None))),
    "a required port not run": run(column(), column("right", required=True, **ABSENT)),
    "only the reference": run(column(reference=True), column("right", **ABSENT)),
    "incomplete": run(column(), complete=False),
    "a problem": run(column(), problems=("The job right is missing.",)),
    "no columns": run(),
    "nothing compared": run(column("left", cell(status="not claimed"))),
}


def junit(results):
    return ElementTree.fromstring(junit_report(results))


def test_junit_has_a_bare_test_case_only_for_a_pass():
    root = junit(run(column("left", *(cell(status, status) for status in STATUSES), variant="v")))

    assert {case.get("name"): [each.tag for each in case] for case in root.iter("testcase")} == {
        "pass": [],
        "fail": ["failure"],
        "known failure": ["skipped"],
        "not claimed": ["skipped"],
        "not run": ["skipped"],
    }
    assert {case.get("classname") for case in root.iter("testcase")} == {"left@v"}
    totals = {"tests": "5", "failures": "1", "errors": "0"}
    assert root.attrib == {"name": "deckcheck", **totals}
    assert root[0].attrib == {"name": "left@v", "skipped": "3", **totals}
    outcomes = [each for case in root.iter("testcase") for each in case]
    assert all(each.get("message") in each.text for each in outcomes)
    assert root.find(".//skipped").get("message").startswith("known failure: the reason")


@pytest.mark.parametrize("results", NOT_GREEN.values(), ids=NOT_GREEN)
def test_a_run_that_did_not_succeed_does_not_look_green(results):
    root = junit(results)

    assert int(root.get("failures")) + int(root.get("errors")) > 0
    assert "✅" not in markdown_report(results).splitlines()[0]
    assert "passed" not in badge_svg(results)


@pytest.mark.parametrize(
    ("statuses", "words"),
    [
        (("pass", "pass", "not claimed"), "2 passed"),
        (("pass", "known failure", "not run"), "1 passed, 1 known to fail, 1 not run"),
        (STATUSES, "1 failed"),
    ],
)
def test_the_badge_is_an_svg_with_the_counts(statuses, words):
    cells = (cell(f"r{number}", status) for number, status in enumerate(statuses))
    svg = ElementTree.fromstring(badge_svg(run(column("<left>", *cells))))

    assert [text.text for text in svg.findall(".//{*}text")] == ["deckcheck", words]


def test_a_port_that_was_not_asked_for_is_skipped_with_its_install_line():
    results = run(column(), column("right", **ABSENT))
    root = junit(results)

    assert (root.get("failures"), root.get("errors")) == ("0", "0")
    assert "apt install compiler" in root.find(".//skipped").get("message")
    assert "apt install compiler" in markdown_report(results)
    assert "| `deal.order` | ✅ | not run |" in markdown_report(results)


def test_a_failure_carries_its_evidence():
    failure = Failure(
        kind="mismatch",
        message="card 2 differs",
        expected_cards=("As", "2s"),
        actual_cards=("As", "3s"),
        first_difference=1,
        stderr="a warning",
        diagnosis="a signed shift",
        smallest="> new standard\n> deal 2",
        repeat="deckcheck replay case.scenario",
    )
    results = run(column("left", cell(status="fail", failure=failure)))

    for text in (junit(results).find(".//failure").text, markdown_report(results)):
        for piece in ("As 2s", "As 3s", "a warning", "a signed shift", "> deal 2", "replay case"):
            assert piece in text
        assert "What deal.order asks." in text


def test_markdown_ticks_only_a_pass():
    text = markdown_report(run(column("left", *(cell(status, status) for status in STATUSES))))

    assert [line for line in text.splitlines() if line.startswith("|") and "✅" in line] == [
        "| `pass` | ✅ |"
    ]


def test_markdown_folds_what_follows_from_a_failure():
    cells = cell("first", "fail"), cell("second", "fail", follows_from="first")
    text = markdown_report(run(column("left", *cells)))

    assert "first went wrong" in text
    assert "second went wrong" not in text
    assert "Following from it: `second`" in text


def test_markdown_starts_with_changes_and_failures_and_folds_rows_not_claimed():
    results = run(column("left", cell("good"), cell("bad", "fail"), cell("extra", "not claimed")))
    text = markdown_report(results, diff_runs(run(column("left", cell("bad"))), results))
    parts = ["Regressions (1)", "bad went wrong", "| `good` |", "<summary>1 row not claimed"]

    assert sorted(parts, key=text.index) == parts
    assert "| `extra` |" not in text


def test_markdown_says_when_a_run_was_narrowed():
    text = markdown_report(run(column(), settings=Settings(only=("deal",), shuffle="classic")))

    assert "limited to deal and to the classic shuffle" in text


def test_markdown_stays_under_the_limit_of_a_ci_summary():
    failure = Failure(kind="crash", message="🂡" * 5000, stderr="🂡" * 5000, output="🂡" * 5000)
    cells = [cell(f"r{number}", "fail", failure=failure) for number in range(40)]
    text = markdown_report(run(*(column(f"port{number}", *cells) for number in range(14))))

    assert len(text.encode()) < 500_000
    assert text.count("```") % 2 == 0
    assert "left out for its length" in text.splitlines()[-1]
