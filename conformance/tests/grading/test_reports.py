"""The table and the feedback, with text from students that tries to be more than text."""

import csv
import io
import json
import re

import jsonschema
import pytest

from deckcheck.reports.grade.feedback import feedback_file_names, feedback_text
from deckcheck.reports.grade.spreadsheet import csv_report
from deckcheck.reports.grade.terminal import grade_lines
from deckcheck.reports.html import html_report
from deckcheck.reports.json_file import encode
from deckcheck.results.grade import CheckNote, GradedSubmission, GradeResults, Mark, Problem
from harness import ROOT, flat

NAMES = ["=1+1", " @SUM(A1)", "a;-2", "\t+3", '"x",\n=y', "＝1", "<script>\x1b[2J", "\udcff"]


def failing(name, words):
    fields = dict.fromkeys(("text", "case", "expected", "actual", "message", "fix"), words)
    marks = (
        Mark(check="builds", status="fail", problem=Problem(kind="build", **fields)),
        Mark(check="fairness", status="not run", note="it does not build"),
    )
    return GradedSubmission(submission=name, path=name, result="fail", marks=marks)


def passing(name):
    marks = (
        Mark(check="builds", status="pass"),
        Mark(check="fairness", status="pass", grade="great"),
    )
    return GradedSubmission(submission=name, path=name, result="pass", marks=marks)


def results_of(*rows):
    return GradeResults(
        deckcheck="1",
        command=" ".join(["deckcheck grade", *(row.path for row in rows)]),
        student_command="deckcheck grade .",
        complete=True,
        kit="c-deck",
        sandbox=False,
        toolchain={"cc": "gcc 12"},
        checks=(CheckNote(name="builds", text="it builds"), CheckNote(name="fairness", text="ok")),
        rows=rows,
    )


PLAIN = results_of(passing("ann"), failing("bo", "Missing semicolon."), failing("cy", "Bad type."))
HOSTILE = results_of(*(failing(name, name) for name in NAMES))


def test_every_report_has_the_same_rows():
    table = list(csv.DictReader(io.StringIO(csv_report(PLAIN))))
    assert [(row["submission"], row["result"], row["fairness"], row["grade"]) for row in table] == [
        ("ann", "pass", "pass", "great"),
        ("bo", "fail", "not run", ""),
        ("cy", "fail", "not run", ""),
    ]
    terminal = flat(" ".join(grade_lines(PLAIN, 80)))
    assert "ann + + pass Graded great. bo X ? fail builds: Missing semicolon." in terminal
    assert "1 of 3 submissions passed" in terminal
    assert "<h1>1 of 3 submissions passed</h1>" in html_report(PLAIN)


@pytest.mark.parametrize("results", [PLAIN, HOSTILE])
def test_the_json_fits_its_schema(results):
    schema = json.loads((ROOT / "spec" / "schemas" / "grade.schema.json").read_text("utf-8"))
    jsonschema.validate(json.loads(encode(results)), schema)


def test_no_cell_is_a_formula_whichever_separator_a_spreadsheet_takes():
    text = csv_report(HOSTILE)
    assert len(text.splitlines()) == 1 + len(NAMES)
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if re.match(r"\s*[=+@＝-]", cell)]


def test_text_from_students_stays_text():
    page = html_report(HOSTILE)
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    texts = [page, *grade_lines(HOSTILE, 80), *(feedback_text(HOSTILE, r) for r in HOSTILE.rows)]
    assert not re.search("[\x1b\udcff]", "".join(texts))


def test_feedback_shows_nothing_of_other_students():
    text = feedback_text(PLAIN, PLAIN.rows[1])
    assert re.search(r"Fix +Missing semicolon", text)
    assert not re.search(r"\b(ann|cy|Bad type|great)\b", text)


def test_each_student_gets_a_file_of_their_own():
    names = feedback_file_names(["Ann", "ann", "a/b", "a b", "../up", "-"])
    assert names == ["Ann.txt", "ann-2.txt", "a_b.txt", "a_b-2.txt", "_up.txt", "_.txt"]
