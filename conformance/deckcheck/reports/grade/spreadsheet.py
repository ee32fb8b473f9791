"""The table as a CSV file that a spreadsheet opens as plain text."""

import csv
import io
import unicodedata

from deckcheck.results.grade import GradeResults
from deckcheck.support.text import clip, one_line

_FORMULA_SIGNS = ("=", "+", "-", "@")
# Spreadsheets of some countries split at semicolons, where a formula could then begin.
_OTHER_SEPARATOR = ";"
_LONGEST_CELL = 2000


def csv_report(results: GradeResults) -> str:
    banded = any(mark.grade for row in results.rows for mark in row.marks)
    checks = [check.name for check in results.checks]
    grade_column = ["grade"] if banded else []
    table = [["submission", "result", *checks, *grade_column, "likely cause", "message", "path"]]
    for row in results.rows:
        grade = next((mark.grade for mark in row.marks if mark.grade), "")
        messages = (mark.problem.message for mark in row.marks if mark.problem)
        table.append(
            [
                row.submission,
                row.result,
                *(mark.status for mark in row.marks),
                *(grade for _ in grade_column),
                " ".join(row.likely_causes),
                next(filter(None, messages), "").partition("\n")[0],
                row.path,
            ]
        )
    file = io.StringIO()
    csv.writer(file).writerows(map(_as_text, cells) for cells in table)
    return file.getvalue()


def _as_text(cell: str) -> str:
    pieces = clip(one_line(cell), _LONGEST_CELL).split(_OTHER_SEPARATOR)
    return _OTHER_SEPARATOR.join(f"'{piece}" if _is_formula(piece) else piece for piece in pieces)


def _is_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(_FORMULA_SIGNS)
