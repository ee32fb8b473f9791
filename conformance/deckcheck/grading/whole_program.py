"""Grading a whole program, by the audit of what it prints."""

import os
import sys
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path

from msgspec import structs

from deckcheck.audit.options import ReadOptions
from deckcheck.audit.programs.command import audit_program
from deckcheck.audit.programs.program import DEFAULT_SECONDS, Limits, Program, ProgramFailed
from deckcheck.audit.reading.sample import NoCards
from deckcheck.grading import problems
from deckcheck.grading.problems import BUILDS, SubmissionFailed, failed, not_run, sentence
from deckcheck.grading.submissions import copy_program
from deckcheck.grading.workspace import Workspace
from deckcheck.reports.audit.broken_text import describe, unreadable_lines
from deckcheck.results.audit import AuditResults
from deckcheck.results.grade import CheckNote, Mark, Problem
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import command_line, counted

FILE = "{file}"
_RUNS = CheckNote(name="runs", text="it prints cards, and neither crashes nor hangs")
_WHOLE = CheckNote(name="whole decks", text="no card is missing, doubled or unreadable")
_SEEDING = CheckNote(name="seeding", text="separate runs deal different cards")
_FAIRNESS = CheckNote(name="fairness", text="the deals show no bias")
_NO_BUILD = Mark(check=BUILDS.name, status="not claimed", note="there is nothing to build")
_ERRORS = r"(?i)\berror\b|undefined reference|\*\*\*"
_RUNTIME_ERRORS = r"(?i)error\b|exception\b|panic|assert"
# The audit may need several series of runs to tell the seeding from the algorithm.
_BUDGETS_FOR_AN_AUDIT = 5
_SECONDS_WITHOUT_A_BUDGET = 3600
_LONG_BUDGET = 300
_SPARE_DECKS = 1.2
_MOST_OUTPUT = 100_000_000
_MOST_BYTES_A_DECK = 2000
_MOST_OTHER_LINES = 100_000
_OTHER_LINES_A_DECK = 200
# Two at once show a clock seed even in a slow program. More would crowd the other submissions.
_RUNS_AT_ONCE = 2
_FIND_THE_CRASH = "Run it in a debugger to see where it stops. It must end with status 0."
_PRINT_CARDS = "Print each shuffled deck with plain card names, such as As or Ace of Spades."
_FISHER_YATES = "Use the language's own shuffle, or Fisher-Yates."


@dataclass(frozen=True, kw_only=True)
class ProgramGrader:
    build: str | None
    arguments: tuple[str, ...]
    input: bytes | None
    limits: Limits
    reading: ReadOptions

    @property
    def checks(self) -> tuple[CheckNote, ...]:
        return BUILDS, _RUNS, _WHOLE, _SEEDING, _FAIRNESS

    def marks(self, submission: Path, workspace: Workspace, notes: list[str]) -> list[Mark]:
        marks = []
        try:
            arguments = self._build(submission, workspace)
            marks.append(Mark(check=BUILDS.name, status="pass") if self.build else _NO_BUILD)
            results = self._audit_enough(arguments, workspace)
        except SubmissionFailed as error:
            check, *later = self.checks[len(marks) :]
            others = (not_run(other.name, f'"{check.name}" must pass first') for other in later)
            return [*marks, failed(check.name, error.problem), *others]
        notes.extend(results.read.notes)
        return [*marks, _runs(results), _whole(results), _seeding(results), _fairness(results)]

    def _build(self, submission: Path, workspace: Workspace) -> list[str]:
        """Returns the command that runs the program."""
        commands = " ".join([self.build or "", *self.arguments])
        files = copy_program(submission, workspace.folder, commands)
        if len(files) > 1 and FILE in commands:
            text = f"It holds {len(files):,} files, and only one was expected."
            raise SubmissionFailed(Problem(kind="files", text=text, fix="Hand in a single file."))
        # With a folder before it, a name that begins with a dash is no option.
        file = f"{os.curdir}{os.sep}{files[0].relative_to(workspace.folder)}"
        if self.build:
            shell = ["cmd", "/c"] if sys.platform == "win32" else ["/bin/sh", "-c"]
            workspace.build([*shell, self.build.replace(FILE, command_line([file]))], {}, _ERRORS)
        return [word.replace(FILE, file) for word in self.arguments]

    def _audit_enough(self, arguments: list[str], workspace: Workspace) -> AuditResults:
        """A program that is slow to start gets more time, rather than fail for too few decks."""
        results = self._audit(arguments, workspace, self.limits)
        fairness = results.fairness
        stated = self.limits.runs or self.limits.decks or self.limits.seconds
        if stated or results.status or not fairness.too_few:
            return results
        if (fairness.decks_needed or 0) > fairness.decks * _LONG_BUDGET / DEFAULT_SECONDS:
            return results
        decks = ceil((fairness.decks_needed or fairness.decks) * _SPARE_DECKS)
        limits = replace(self.limits, decks=decks, seconds=_LONG_BUDGET * _SPARE_DECKS)
        return self._audit(arguments, workspace, limits)

    def _audit(self, arguments: list[str], workspace: Workspace, limits: Limits) -> AuditResults:
        program = Program(
            arguments=arguments,
            folder=workspace.folder,
            prefix=workspace.prefix({}),
            input=self.input,
        )
        most = max(_MOST_OUTPUT, (limits.decks or 0) * _MOST_BYTES_A_DECK)
        limits = replace(limits, flood_bytes=most, at_once=_RUNS_AT_ONCE)
        budget = limits.total_seconds or _SECONDS_WITHOUT_A_BUDGET
        try:
            with workspace.limited(_BUDGETS_FOR_AN_AUDIT * (budget + self.limits.timeout)):
                rate = workspace.terms.rate
                results = audit_program(program, limits, reading=self.reading, rate=rate)
        except ProgramFailed as error:
            raise SubmissionFailed(self._problem_of(error, workspace)) from None
        except CannotCheck as error:
            text, _, more = str(error).partition("\n")
            problem = Problem(
                kind="unchecked",
                text=sentence(f"it could not be checked: {text}"),
                message=more or None,
                fix=_PRINT_CARDS if isinstance(error, NoCards) else None,
            )
            raise SubmissionFailed(problem) from None
        # A flood of short lines can use up the time before it reaches the limit on bytes.
        read = results.read
        allowed = _MOST_OTHER_LINES * (read.runs or 1) + _OTHER_LINES_A_DECK * read.decks
        if read.lines_passed_over > allowed:
            raise SubmissionFailed(problems.flood())
        return results

    def _problem_of(self, error: ProgramFailed, workspace: Workspace) -> Problem:
        if error.kind == "flood":
            return problems.flood()
        if error.kind == "hang":
            return problems.hang(self.limits.timeout)
        message = problems.first_message(error.errors, _RUNTIME_ERRORS, workspace.folder)
        if error.kind == "crash":
            problem = problems.breakdown(error.what.removeprefix("failed: it "), message)
            return structs.replace(problem, fix=problem.fix or _FIND_THE_CRASH)
        return Problem(kind="hang", text=sentence(f"it {error.what}"), message=message)


def _runs(results: AuditResults) -> Mark:
    if results.failure:
        text, _, more = results.failure.partition("\n")
        return failed(_RUNS.name, Problem(kind="crash", text=text, message=more or None))
    return Mark(check=_RUNS.name, status="pass")


def _whole(results: AuditResults) -> Mark:
    decks = counted(results.read.decks, "deck")
    if results.broken_count:
        problem = Problem(
            kind="wrong",
            text=f"Cards are missing or doubled in {results.broken_count:,} of {decks}.",
            case=sentence(describe(results.broken[0], results.read.cards, "deck")),
            fix="Make each card once, and swap through a temporary with both indices in range.",
        )
    elif results.unreadable_count:
        _, first, *_ = unreadable_lines(results, "deck")
        problem = Problem(
            kind="unchecked",
            text=f"Something that is not a card stands in {results.unreadable_count:,} of {decks}.",
            case=sentence(first.removeprefix("- ")),
            fix="Check the names of the ranks and suits, and the indices into them.",
        )
    else:
        return Mark(check=_WHOLE.name, status="pass", note=f"{decks}.")
    return failed(_WHOLE.name, problem)


def _seeding(results: AuditResults) -> Mark:
    seeding, fairness = results.seeding, results.fairness
    if seeding and seeding.at_fault:
        return failed(
            _SEEDING.name,
            Problem(kind="wrong", text=seeding.text, fix=seeding.fix and sentence(seeding.fix)),
        )
    if fairness.verdict == "bias" and fairness.seeding:
        return failed(_SEEDING.name, problems.bias(fairness, None))
    if seeding:
        return Mark(check=_SEEDING.name, status="pass", note=seeding.text)
    return Mark(check=_SEEDING.name, status="not claimed", note="no two runs could be compared")


def _fairness(results: AuditResults) -> Mark:
    fairness = results.fairness
    decks = counted(fairness.decks, "deck")
    if fairness.verdict == "bias" and not fairness.seeding:
        return failed(_FAIRNESS.name, problems.bias(fairness, _FISHER_YATES))
    if fairness.verdict == "no bias found" and not fairness.too_few:
        return Mark(check=_FAIRNESS.name, status="pass", note=f"No bias in {decks}.")
    if results.at_fault:
        return not_run(_FAIRNESS.name, "the other problems must be fixed first")
    needed = f"about {fairness.decks_needed:,} are needed" if fairness.decks_needed else None
    problem = Problem(
        kind="unchecked",
        text=sentence(f"fairness cannot be judged on {decks}: {fairness.reason or needed}"),
        fix="Print more decks in each run, or allow more time with --budget.",
    )
    return failed(_FAIRNESS.name, problem)
