"""The results of an audit, as reports and JSON files carry them."""

from typing import Literal

from msgspec import Struct

from deckcheck.errors import ExitStatus
from deckcheck.findings import Fairness


class Excerpt(Struct, frozen=True, kw_only=True):
    """A piece of the input, and where it stands. Lines, columns and runs count from 1."""

    line: int
    text: str
    column: int = 1
    run: int | None = None
    """Which run of a command printed it."""


class WhatWasRead(Struct, frozen=True, kw_only=True):
    decks: int
    """Broken and unreadable ones included; a start order is not."""
    cards: int
    """How many cards of each deck are shown."""
    pack: str
    notation: str
    layout: str
    runs: int | None = None
    """How often a command was run."""
    start_order: tuple[str, ...] = ()
    """The order that shuffles start from, if the input showed it."""
    sorted_hands: tuple[int, ...] = ()
    """The sizes of the hands, if they were sorted after the deal."""
    lines_passed_over: int = 0
    first_passed_over: Excerpt | None = None
    notes: tuple[str, ...] = ()
    """Sentences on each choice that the reader made, with the option that changes it."""


class BrokenDeck(Struct, frozen=True, kw_only=True):
    number: int
    """Its place among the decks that were read, from 1."""
    line: int | None
    run: int | None = None
    cards: int
    missing: tuple[str, ...] = ()
    doubled: tuple[str, ...] = ()
    """A card stands here once for each copy too many."""
    foreign: tuple[str, ...] = ()
    """What stood in the deck and is no card of the pack."""
    remark: str | None = None


class Seeding(Struct, frozen=True, kw_only=True):
    """Whether separate runs of a command dealt the same cards more often than chance allows."""

    at_fault: bool
    runs: int
    repeats: int
    """Runs that began with the same cards as an earlier run."""
    p_value: float
    text: str
    fix: str | None = None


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
