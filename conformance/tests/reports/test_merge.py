import json

import pytest
from msgspec.structs import replace

from deckcheck.reports.json_file import read_run
from deckcheck.reports.run.merge import MergePart, merge, read_job_names
from deckcheck.results.run import Settings
from deckcheck.support.errors import CannotCheck
from reports.made import cell, column, deckcheck, run, saved

LEFT = run(column("left"), command="deckcheck run left")
RIGHT = run(column("right"), command="deckcheck run right")


def merged(*runs, expect=()):
    return merge([MergePart(f"{number}.json", each) for number, each in enumerate(runs, 1)], expect)


def test_parts_that_belong_together_join_in_one_order():
    variant = run(column("left", variant="other"))
    reference = run(column("zed", reference=True))
    results = merged(RIGHT, variant, reference, LEFT, expect=["left", "left@other", "right"])

    assert [each.name for each in results.columns] == ["zed", "left", "left@other", "right"]
    assert (results.problems, results.exit_status) == ((), 0)
    assert {"deckcheck run left", "deckcheck run right"} <= set(results.command.splitlines())


def test_one_part_merges_to_itself():
    assert merged(LEFT) == LEFT


def test_a_failure_in_any_part_fails_the_whole():
    assert merged(LEFT, run(column("right", cell(status="fail")))).exit_status == 1


@pytest.mark.parametrize(
    ("second", "problem"),
    [
        (replace(RIGHT, complete=False), "2.json is incomplete"),
        (replace(RIGHT, deckcheck="2.0"), "its deckcheck version is 2.0 against 1.0"),
        (replace(RIGHT, spec=2), "its spec version is 2 against 1"),
        (replace(RIGHT, suite="other"), "its suite digest is other against abc123"),
        (replace(RIGHT, settings=Settings(seeds=3)), 'its "seeds" setting is 3 against'),
        (replace(RIGHT, settings=Settings(only=("deal",))), '"only" setting is deal against'),
        (replace(RIGHT, problems=("An older problem.",)), "An older problem."),
        (LEFT, "The column left comes more than once: in 1.json and 2.json"),
        (run(column("left", variant="other", sources="edited")), "The sources of left differ"),
        (run(), "2.json holds no results"),
        (run(column("right", cells=())), "2.json lacks 1 result of right: deal.order"),
        (run(column("right", cell(status="not claimed"))), "compared nothing for right"),
    ],
)
def test_a_problem_fails_the_whole(second, problem):
    results = merged(LEFT, second)

    assert len(results.problems) == 1
    assert problem in results.problems[0]
    assert results.exit_status == 1


def test_the_order_of_patterns_is_no_difference():
    one, other = Settings(only=("deal", "deck")), Settings(only=("deck", "deal"))

    assert merged(replace(LEFT, settings=one), replace(RIGHT, settings=other)).problems == ()


def test_the_odd_part_is_named_even_when_it_comes_first():
    results = merged(run(column("odd"), suite="other"), LEFT, RIGHT)

    assert [problem.split(":")[0] for problem in results.problems] == [
        "1.json does not belong with 2.json"
    ]


def test_a_column_that_comes_twice_keeps_its_failure():
    results = merged(run(column("left", cell(status="fail"))), LEFT)

    assert [each.status for _, each in results.cells()] == ["fail", "pass"]


def test_cutting_a_failure_out_of_a_part_does_not_make_a_pass():
    cells = cell("a"), cell("b", shuffle="standard"), cell("b", shuffle="classic")
    whole = run(column("left", *cells))
    without_a_requirement = replace(whole, columns=(column("right", cells[0]),))
    without_a_shuffle = replace(whole, columns=(column("right", *cells[:2]),))

    assert merged(without_a_requirement).problems == ("1.json lacks 1 result of right: b.",)
    assert merged(whole, without_a_shuffle).problems == (
        "2.json lacks 1 result of right: b (classic).",
    )


def test_an_expected_job_must_be_there_and_must_have_run():
    absent = run(column("right", not_run="no compiler"))

    assert merged(LEFT, expect=["left", "left@other"]).problems == (
        "The job left@other is missing.",
    )
    assert merged(LEFT, absent).exit_status == 0
    assert merged(LEFT, absent, expect=["left", "right"]).exit_status == 2


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"format": 1, "jobs": []}, "names no jobs"),
        ({"format": 1, "columns": []}, "expected the output of `deckcheck list --json`"),
        ({"format": 2, "jobs": [{"name": "left"}]}, "format 2 is newer"),
        ({"format": 1, "jobs": [{"port": "left"}]}, r"jobs\[0\]: missing the key `name`"),
    ],
)
def test_a_list_that_could_expect_nothing_is_refused(tmp_path, document, message):
    (tmp_path / "list.json").write_text(json.dumps(document))

    with pytest.raises(CannotCheck, match=message):
        read_job_names(tmp_path / "list.json")


@pytest.mark.slow
def test_the_command_writes_every_report_though_a_job_is_missing(tmp_path):
    jobs = tmp_path / "jobs.json"
    jobs.write_text(json.dumps({"format": 1, "jobs": [{"name": "left"}, {"name": "right"}]}))
    left, right = saved(tmp_path / "left.json", LEFT), saved(tmp_path / "right.json", RIGHT)
    kinds = ("json", "html", "junit", "markdown")
    reports = [word for kind in kinds for word in (f"--{kind}", tmp_path / kind)]

    failed = deckcheck("merge", left, "--expect", jobs, *reports)

    assert failed.returncode == 1
    assert "The job right is missing." in failed.stdout
    for kind in kinds:
        assert "The job right is missing." in (tmp_path / kind).read_text(encoding="utf-8")
    assert read_run(tmp_path / "json").exit_status == 1
    assert deckcheck("merge", left, right, "--expect", jobs).returncode == 0


def test_the_command_fails_a_file_with_no_columns(tmp_path):
    emptied = deckcheck("merge", saved(tmp_path / "r.json", run()))

    assert (emptied.returncode, emptied.stderr) == (1, "")
    assert "holds no results" in " ".join(emptied.stdout.split())


def test_the_command_writes_nothing_if_a_part_is_damaged(tmp_path):
    (tmp_path / "cut.json").write_text('{"format": 1, "kind": "ru')
    left = saved(tmp_path / "left.json", LEFT)

    refused = deckcheck("merge", left, tmp_path / "cut.json", "--json", tmp_path / "all.json")

    assert refused.returncode == 2
    assert "cut.json: line 1, column 23: not valid JSON: it ends too soon" in refused.stderr
    assert not (tmp_path / "all.json").exists()
