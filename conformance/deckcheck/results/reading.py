"""What an audit read, and the decks in which it found something wrong."""

from msgspec import Struct


class Excerpt(Struct, frozen=True, kw_only=True):
    """A piece of the input, and where it stands. Lines, columns and runs count from 1."""

    line: int
    text: str
    column: int = 1
    run: int | None = None
    """Which run of a command printed it."""


def place(line: int, run: int | None) -> str:
    return f"line {line}" if run is None else f"run {run}, line {line}"


class MarkedCards(Struct, frozen=True, kw_only=True):
    label: str
    """Of the list that they are in; empty if it has none, or if they go on from the last."""
    cards: tuple[str, ...]
    mark: str
    """What the audit did with them: counted, checked, repeated, start order or left out."""


class ExplainedDeal(Struct, frozen=True, kw_only=True):
    line: int
    run: int | None = None
    lists: tuple[MarkedCards, ...]


class WhatWasRead(Struct, frozen=True, kw_only=True):
    decks: int
    """Broken and unreadable ones included; a start order is not."""
    cards: int
    """How many cards of each deck are shown, or tested if their number varies."""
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
    """Lines that hold text and no cards."""
    first_passed_over: Excerpt | None = None
    notes: tuple[str, ...] = ()
    """Sentences on each choice that the reader made, with the option that changes it."""
    format: str | None = None
    """As `--format` names it."""
    noun: str = "deck"
    """What one of the `decks` is called: a deck, a deal, a board or a hand."""
    explained: tuple[ExplainedDeal, ...] = ()
    """The first deals, if `--explain` was given."""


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
    size_is_fixed: bool = True
    """Whether it should have as many cards as the reading says, and no other number."""
