"""The table for the terminal. A single submission gets its feedback instead."""

from collections.abc import Iterator

from rich.cells import cell_len

from deckcheck.reports.grade.feedback import feedback_lines
from deckcheck.results.grade import GradeResults
from deckcheck.support.text import clip, counted, one_line, wrapped

_SIGNS = {"pass": "+", "fail": "X", "not run": "?", "not claimed": "-"}
_LONGEST_NAME = 32
_SHORTEST_CAUSE = 40


def headline(results: GradeResults) -> str:
    total = counted(len(results.rows), "submission")
    unfinished = f", and {len(results.not_graded):,} not graded" if results.not_graded else ""
    return f"{results.passed:,} of {total} passed{unfinished}"


def grade_lines(results: GradeResults, width: int) -> Iterator[str]:
    if len(results.rows) == 1 and results.complete:
        yield from feedback_lines(results, results.rows[0])
        return
    names = [_short(one_line(row.submission)) for row in results.rows]
    indent = max(map(cell_len, ["submission", *names])) + 2
    for place, check in enumerate(results.checks):
        yield " " * indent + "| " * place + check.name
    columns = "| " * len(results.checks)
    yield f"{'submission':<{indent}}{columns} result  likely cause"
    before_cause = indent + len(columns) + len(" result  ")
    for name, row in zip(names, results.rows, strict=True):
        signs = " ".join(_SIGNS[mark.status] for mark in row.marks)
        start = f"{name}{' ' * (indent - cell_len(name))}{signs}  {row.result:<8}"
        grades = (f"Graded {mark.grade}." for mark in row.marks if mark.grade)
        room = max(width - before_cause, _SHORTEST_CAUSE)
        causes = (wrapped(one_line(text), room, rest="  ") for text in row.likely_causes or grades)
        first, *rest = [line for lines in causes for line in lines] or [""]
        yield (start + first).rstrip()
        yield from (" " * before_cause + line for line in rest)
    yield ""
    used = {mark.status for row in results.rows for mark in row.marks}
    yield "   ".join(f"{sign} {status}" for status, sign in _SIGNS.items() if status in used)
    yield f"{headline(results)}."


def _short(name: str) -> str:
    """Both ends stay, since either may be what tells two names apart."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else clip(name, half) + name[-half:]
