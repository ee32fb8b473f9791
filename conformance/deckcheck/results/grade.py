"""The results of grading a class, as reports and JSON files carry them."""

from typing import Literal

from msgspec import Struct

from deckcheck.results.fairness import Grade
from deckcheck.support.errors import ExitStatus

MarkStatus = Literal["pass", "fail", "not run", "not claimed"]
ProblemKind = Literal[
    "files", "build", "crash", "hang", "flood", "memory", "processes", "wrong", "bias", "unchecked"
]


class Problem(Struct, frozen=True, kw_only=True):
    """Why a check failed, in words for the student. Text from a submission is kept as it came."""

    kind: ProblemKind
    text: str
    case: str | None = None
    """The smallest case found that shows it."""
    expected: str | None = None
    actual: str | None = None
    evidence: str | None = None
    """What the statistics saw."""
    message: str | None = None
    """The first message of the compiler, the sanitizer or the program."""
    cause: str | None = None
    """A known mistake that fits the evidence."""
    fix: str | None = None

    @property
    def summary(self) -> str:
        if self.kind == "build" and self.message:
            return f"{self.text} {self.message.splitlines()[0]}"
        return self.cause or self.text


class Mark(Struct, frozen=True, kw_only=True):
    """One check of one submission."""

    check: str
    status: MarkStatus
    note: str | None = None
    """What a pass rests on, or why the check was not made."""
    problem: Problem | None = None
    grade: Grade | None = None
    """The band of the five-card count, if it had 50,000,000 shuffles."""


class GradedSubmission(Struct, frozen=True, kw_only=True):
    submission: str
    """Its path without the folders that all submissions share."""
    path: str
    result: Literal["pass", "fail"]
    marks: tuple[Mark, ...]
    notes: tuple[str, ...] = ()
    """Which of its files were used, where that is not obvious."""

    @property
    def failed(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.status == "fail"]

    @property
    def likely_causes(self) -> list[str]:
        """A sentence for each different problem, after the first check that showed it."""
        checks: dict[str, str] = {}
        for mark in self.marks:
            if mark.problem:
                checks.setdefault(mark.problem.summary, mark.check)
        return [
            text if text.startswith(check) else f"{check}: {text}" for text, check in checks.items()
        ]


class CheckNote(Struct, frozen=True, kw_only=True):
    name: str
    text: str


class GradeResults(Struct, frozen=True, kw_only=True):
    format: int = 1
    kind: Literal["grade"] = "grade"
    deckcheck: str
    command: str
    student_command: str
    """Grades the current folder in the same way. It names no submission."""
    complete: bool
    kit: str | None
    """None for whole programs."""
    sandbox: bool
    toolchain: dict[str, str]
    checks: tuple[CheckNote, ...]
    rows: tuple[GradedSubmission, ...]
    not_graded: tuple[str, ...] = ()
    """The submissions that an interrupted run did not finish."""

    @property
    def passed(self) -> int:
        return sum(row.result == "pass" for row in self.rows)

    @property
    def status(self) -> ExitStatus:
        if not self.complete:
            return ExitStatus.INTERRUPTED
        return ExitStatus.NOTHING_WRONG if self.passed == len(self.rows) else ExitStatus.AT_FAULT
