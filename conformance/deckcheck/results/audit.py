"""The results of an audit, as reports and JSON files carry them."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from deckcheck.results.fairness import Fairness
from deckcheck.results.reading import BrokenDeck, Excerpt, WhatWasRead
from deckcheck.support.errors import ExitStatus

SeedKind = Literal["clock", "fixed", "never seeded", "few values", "ignored"]


class Seeding(Struct, frozen=True, kw_only=True):
    """How a command seeds its generator. `fairness` is about its algorithm."""

    at_fault: bool
    runs: int
    repeats: int
    """Runs that began with the same cards as an earlier run."""
    p_value: float
    """For those repeats. A fine clock is blamed on other evidence, which `text` gives."""
    text: str
    fix: str | None = None
    kind: SeedKind | None = None
    """Where the seed comes from, if that is known. A fine clock need not be a fault."""
    varied: Literal["clock", "seed"] | None = None
    """What deckcheck set anew for each of the runs on which fairness was judged."""
    not_varied_because: str | None = None
    """Why the clock or seed could not be set, when that was needed."""


class AuditResults(Struct, frozen=True, kw_only=True):
    format: int = 1
    kind: Literal["audit"] = "audit"
    command: str
    """Repeats the audit."""
    complete: bool = True
    subject: str
    """The file, command, port or function that was audited."""
    shuffle: str | None = None
    seed: str | None = None
    read: WhatWasRead
    broken_count: int = 0
    broken: tuple[BrokenDeck, ...] = ()
    """The first of them, if there are very many."""
    unreadable_count: int = 0
    """Decks that hold text which is neither a card nor a heading."""
    unreadable: tuple[Excerpt, ...] = ()
    seeding: Seeding | None = None
    """None unless a command was run more than once."""
    fairness: Fairness
    failure: str | None = None
    """The crash or hang that ended a command's runs after a fault had been found."""

    @property
    def at_fault(self) -> bool:
        """Whether a broken deck, bad seeding or bias was found."""
        badly_seeded = self.seeding is not None and self.seeding.at_fault
        return self.broken_count > 0 or badly_seeded or self.fairness.verdict == "bias"

    @property
    def status(self) -> ExitStatus:
        if not self.complete:
            return ExitStatus.INTERRUPTED
        if self.at_fault:
            return ExitStatus.AT_FAULT
        return ExitStatus.NOT_CHECKED if self.unreadable_count else ExitStatus.NOTHING_WRONG


def with_note(results: AuditResults, note: str | None) -> AuditResults:
    if note is None:
        return results
    return replace(results, read=replace(results.read, notes=(*results.read.notes, note)))
