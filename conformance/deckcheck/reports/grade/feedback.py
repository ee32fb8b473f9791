"""What one student is told. It is made from that student's row alone."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from deckcheck.results.grade import GradedSubmission, GradeResults, Mark
from deckcheck.support.text import one_line, printable, wrapped

_HEADING = "deckcheck feedback for "
_WIDTH = 96
_LONGEST_FILE_NAME = 60


def feedback_lines(results: GradeResults, row: GradedSubmission) -> Iterator[str]:
    passed = sum(mark.status == "pass" for mark in row.marks)
    claimed = sum(mark.status != "not claimed" for mark in row.marks)
    yield f"{_HEADING}{one_line(row.submission)}"
    yield f"Result: {row.result}. {passed} of {claimed} checks passed."
    asks = {check.name: check.text for check in results.checks}
    for mark in row.failed:
        yield ""
        yield from wrapped(f"FAIL  {mark.check}: {asks[mark.check]}", _WIDTH, rest="      ")
        yield from _problem_lines(mark)
    yield ""
    checks: dict[tuple[str, str], list[str]] = {}
    for mark in row.marks:
        if mark.status != "fail":
            checks.setdefault((mark.status, mark.note or asks[mark.check]), []).append(mark.check)
    for (status, said), names in checks.items():
        yield from wrapped(f"{', '.join(names)}: {said}", _WIDTH, f"{status:<12}", " " * 12)
    for note in row.notes:
        yield from wrapped(one_line(note), _WIDTH, f"{'note':<12}", " " * 12)


def _problem_lines(mark: Mark) -> Iterator[str]:
    assert mark.problem is not None
    problem = mark.problem

    def paragraph(label: str, text: str | None) -> list[str]:
        return wrapped(one_line(text), _WIDTH, f"  {label:<15}", " " * 17) if text else []

    def verbatim(label: str, text: str | None) -> list[str]:
        lines = text.expandtabs(4).split("\n") if text else []
        return [f"  {'' if at else label:<15}{printable(line)}" for at, line in enumerate(lines)]

    yield from paragraph("What is wrong", problem.text)
    yield from paragraph("Smallest case", problem.case)
    yield from verbatim("Expected", problem.expected)
    yield from verbatim("Got", problem.actual)
    yield from paragraph("Evidence", problem.evidence)
    yield from verbatim("Message", problem.message)
    yield from paragraph("Likely cause", problem.cause)
    yield from paragraph("Fix", problem.fix)


def feedback_text(results: GradeResults, row: GradedSubmission) -> str:
    again = [
        "",
        "To check your work yourself, run this in its folder:",
        f"  {results.student_command}",
    ]
    return "".join(printable(line) + "\n" for line in (*feedback_lines(results, row), *again))


def is_feedback(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_HEADING)) == _HEADING.encode()
    except OSError:
        return False


def feedback_file_names(submissions: Sequence[str]) -> list[str]:
    """Safe on every file system, and different even where case is ignored."""
    names: dict[str, str] = {}
    for submission in submissions:
        stem = re.sub(r"[^\w.-]+", "_", submission).lstrip(".-")[:_LONGEST_FILE_NAME] or "_"
        name, copy = f"{stem}.txt", 1
        while name.casefold() in names:
            copy += 1
            name = f"{stem}-{copy}.txt"
        names[name.casefold()] = name
    return list(names.values())
