"""Ending a check with a problem, and the wording that all kinds of submission share."""

import re
import signal
from itertools import dropwhile, takewhile
from pathlib import Path

from deckcheck.results.fairness import Fairness
from deckcheck.results.grade import CheckNote, Mark, Problem
from deckcheck.support.text import clip

BUILDS = CheckNote(name="builds", text="the code is there, and builds")

_MESSAGE_LINES = 4
_LONGEST_LINE = 200


class SubmissionFailed(Exception):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.text)
        self.problem = problem


def failed(check: str, problem: Problem) -> Mark:
    return Mark(check=check, status="fail", problem=problem)


def not_run(check: str, reason: str) -> Mark:
    return Mark(check=check, status="not run", note=reason)


def bias(fairness: Fairness, fix: str | None) -> Problem:
    """`fix` serves where no known mistake fits."""
    finding = fairness.plainest or next(iter(fairness.findings), None)
    cause = fairness.cause
    return Problem(
        kind="bias",
        text="The shuffle is biased.",
        evidence=f"In {fairness.decks:,} decks: {sentence(finding.text)}" if finding else None,
        cause=sentence(cause.text) if cause else None,
        fix=sentence(cause.fix) if cause else fix,
    )


def sentence(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def first_message(output: str, pattern: str, folder: Path) -> str | None:
    """A few lines from the first that matches, or else the last lines, without our own paths."""
    lines = output.replace(f"{folder}/", "").strip("\n").split("\n")
    start = next((at for at, line in enumerate(lines) if re.search(pattern, line)), None)
    chosen = lines[-_MESSAGE_LINES:] if start is None else lines[start : start + _MESSAGE_LINES]
    paragraph = takewhile(str.strip, dropwhile(lambda line: not line.strip(), chosen))
    return "\n".join(clip(line, _LONGEST_LINE) for line in paragraph) or None


def hang(seconds: float) -> Problem:
    return Problem(
        kind="hang",
        text=f"It does not finish: it was stopped after {seconds:g} s.",
        fix="Look for a loop whose condition never becomes false, or code that waits for input.",
    )


def flood() -> Problem:
    return Problem(
        kind="flood",
        text="It prints or writes far too much, and was stopped.",
        fix="Look for printing inside a loop that never ends.",
    )


def breakdown(what: str, message: str | None) -> Problem:
    """`what` tells how a process ended, such as "was killed by SIGSEGV"."""
    if hasattr(signal, "SIGXFSZ") and signal.SIGXFSZ.name in what:
        return flood()
    return Problem(kind="crash", text=f"It {what}.", message=message)
