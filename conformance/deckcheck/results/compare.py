"""The results of comparing two subjects, as `compare --json` writes them."""

from typing import Literal

from msgspec import Struct

from deckcheck.results.run import FORMAT, Failure
from deckcheck.support.errors import ExitStatus


class ComparedSubject(Struct, frozen=True, kw_only=True):
    name: str
    shuffle: str | None = None
    """For a port, which of its shuffles."""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.shuffle})" if self.shuffle else self.name


class DifferingDeal(Struct, frozen=True, kw_only=True):
    cards: tuple[str, ...]
    spelling: str | None = None
    """The subject's own name for the first card that differs, if that is not canonical."""
    command: str
    """Prints this deal."""


class DealDifference(Struct, frozen=True, kw_only=True):
    seed: str
    """In decimal, or text in double quotes."""
    shuffles: int
    """How many shuffles after seeding."""
    card: int
    """The first that differs, counted from 1."""
    deals: tuple[DifferingDeal, DifferingDeal]
    explanation: tuple[str, ...] = ()


class CompareResults(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    kind: Literal["compare"] = "compare"
    deckcheck: str
    verdict: Literal["same", "different", "fault", "interrupted"]
    """With "fault", one subject is broken by itself: see `seeding_fault` or `failure`."""
    subjects: tuple[ComparedSubject, ComparedSubject]
    seeds: int
    """How many were to be compared."""
    agreed: int
    """How many gave the same first deal, before any that did not."""
    shuffles: int = 1
    """How many shuffles after seeding were compared."""
    cards: int | None = None
    """The fewest cards compared for a seed, if some deal was not compared whole."""
    difference: DealDifference | None = None
    seeding_fault: tuple[str, ...] = ()
    """What is wrong with a program's use of its seed, and the fix."""
    failure: Failure | None = None
    """How a port broke."""
    notes: tuple[str, ...] = ()

    @property
    def status(self) -> ExitStatus:
        if self.verdict == "interrupted":
            return ExitStatus.INTERRUPTED
        return ExitStatus.NOTHING_WRONG if self.verdict == "same" else ExitStatus.AT_FAULT
