import codecs
import copy
import json

import pytest

from deckcheck.reports.html import html_report
from deckcheck.reports.json_file import encode, read_run
from deckcheck.reports.run.diff import diff_runs
from deckcheck.reports.run.junit import junit_report
from deckcheck.reports.run.markdown import markdown_report
from deckcheck.reports.run.merge import MergePart, merge
from deckcheck.reports.run.terminal import run_report
from deckcheck.support.errors import CannotCheck
from reports import made
from reports.made import cell, column, run

RESULTS = made.run_saying("A♠ [\n1, 2\n] é")
SIMPLE = encode(run(column()))


def read(tmp_path, content):
    path = tmp_path / "r.json"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_run(path)


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: json.dumps(json.loads(text), sort_keys=True),
        lambda text: json.dumps(json.loads(text) | {"from a later release": 1}),
    ],
    ids=["as written", "BOM", "CRLF", "UTF-16 LE", "UTF-16 BE", "reformatted", "another key"],
)
def test_a_file_saved_again_reads_the_same(tmp_path, save):
    assert read(tmp_path, save(encode(RESULTS))) == RESULTS


def test_a_lone_surrogate_in_a_file_is_spelt_out(tmp_path):
    text = SIMPLE.replace("deckcheck run", "\\ud800 \\ud83c\\udca1")

    assert read(tmp_path, text).command == "\\ud800 🂡"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty; expected the results of `deckcheck run --json`"),
        (" \n", "empty"),
        (SIMPLE[:200], r"line \d+, column \d+: not valid JSON: it ends too soon"),
        (SIMPLE + SIMPLE, "not valid JSON: extra data"),
        ("<!doctype html>", 'line 1, column 1: not valid JSON: .* at "<!doctype html>"'),
        (b"\x1f\x8b\x08\0\0\0\x81", "not text"),
        ("[]", "not a JSON object"),
        ("{}", "not a results file"),
        ("[" * 100_000, "nested too deeply"),
        ('{"format": 1, "ports": [], "jobs": []}', "a list of ports"),
        ('{"format": 2, "kind": "other"}', "format 2 is newer .* upgrade deckcheck"),
        (SIMPLE.replace('"format": 1', '"format": true'), "format: True is not a version"),
        (encode(made.tally_results()), 'kind "tally"'),
        (encode(made.audit_results()), 'kind "audit"'),
        (SIMPLE.replace('"pass"', '"fine"'), r"columns\[0\].cells\[0\].status: unknown value"),
        (SIMPLE.replace('"comparisons": 1', '"comparisons": 0'), "cannot be a pass"),
        (SIMPLE.replace('"comparisons": 1', '"comparisons": NaN'), "NaN is not a number"),
        (SIMPLE.replace('"status"', '"status": "fail", "status"'), '"status" is given twice'),
        (SIMPLE.replace('"not_run": null', '"not_run": "no tool"'), "not run, yet has passes"),
        (encode(run(column("left", cell(), cell()))), "left has 2 results for deal.order"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_damaged_file_gets_a_message_that_names_it(tmp_path, content, message):
    with pytest.raises(CannotCheck, match=rf"r\.json: .*{message}"):
        read(tmp_path, content)


def places(value, path=()):
    """The path of every value inside a JSON document."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def edited(document, path, *replacement):
    """A copy with the value at `path` replaced, or with nothing there."""
    document = parent = copy.deepcopy(document)
    for key in path[:-1]:
        parent = parent[key]
    if replacement:
        parent[path[-1]] = replacement[0]
    else:
        del parent[path[-1]]
    return json.dumps(document)


def reads_as(tmp_path, text):
    try:
        return read(tmp_path, text)
    except CannotCheck:
        return None


@pytest.mark.parametrize(
    "results",
    [
        run(column("left", cell("a"), cell("b", "fail"))),
        run(column(), complete=False),
        run(column(), problems=("One.", "Two.")),
        run(column(), column("right", not_run="no compiler", required=True)),
    ],
    ids=["failure", "incomplete", "problems", "not run"],
)
def test_leaving_out_any_one_thing_does_not_make_a_pass(tmp_path, results):
    document = json.loads(encode(results))
    jobs = [each.name for each in results.columns]

    for path in places(document):
        if remains := reads_as(tmp_path, edited(document, path)):
            assert merge([MergePart("r.json", remains)], jobs).exit_status != 0, path


@pytest.mark.slow
def test_whatever_can_be_read_can_be_reported(tmp_path):
    document = json.loads(encode(made.run_saying("1/2")))
    paths = [path for path in places(document) if "cells" in path]
    edits = [(path, *odd) for path in paths for odd in ((), (-1,), (10**400,), ("1/0",), ([],))]

    readable = {}
    for edit in edits:
        if results := reads_as(tmp_path, edited(document, *edit)):
            readable[encode(results)] = results
    for results in readable.values():
        for report in (html_report, junit_report, markdown_report, run_report):
            assert "absent" in report(results)
        assert diff_runs(RESULTS, results)
    assert len(readable) > 100
