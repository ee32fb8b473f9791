"""Audits from Python. The package exports these functions."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar, get_args

import numpy as np

from deckcheck.audit.audit import Audit, shape_of_pack
from deckcheck.audit.deals import NOT_A_CARD, InvalidDeal, ValidDecks
from deckcheck.audit.notations.labels import LabelCodes
from deckcheck.audit.objects import ObjectDeals, text_of
from deckcheck.audit.of_input import ReadingAudit, audit_text
from deckcheck.audit.options import Ambiguous, DealEnds, Overlap, ReadOptions
from deckcheck.audit.reading.packs.pack import Pack
from deckcheck.audit.reading.reading import check_options
from deckcheck.audit.source import blocks_of
from deckcheck.reports.audit.text import audit_lines
from deckcheck.results.audit import AuditResults
from deckcheck.results.reading import WhatWasRead
from deckcheck.stats.shape import MAX_CARDS
from deckcheck.support.errors import CannotCheck, expected_one_of
from deckcheck.support.text import printable

T = TypeVar("T")
_LINES_AT_ONCE = 500
_SUBJECT = "the decks"


def audit_decks(
    decks: Iterable[Iterable[Any]],
    *,
    pack: int | str | Iterable[Any] | None = None,
    rate: float = 1e-6,
    format: str | None = None,
    notation: str | None = None,
    cards: int | None = None,
    deal_ends: DealEnds | None = None,
    hands: Sequence[int] | None = None,
    sorted: bool | None = None,
    overlap: Overlap | None = None,
    trust_reading: bool = False,
    explain: bool = False,
) -> AuditResults:
    """Audit decks that are already shuffled. The keywords are the options of `deckcheck audit`.

    A deck is a sequence of cards, a list of hands, a mapping from seats to hands, or text.
    """
    _check_rate(rate)
    if isinstance(decks, str | bytes):
        raise CannotCheck("expected several decks, got one string; split it into lines")
    for name, value, kind in ("deal_ends", deal_ends, DealEnds), ("overlap", overlap, Overlap):
        if value not in (None, *get_args(kind)):
            raise CannotCheck(f"{name}: {expected_one_of(str(value), get_args(kind))}")
    if min([*(hands or ()), 1 if cards is None else cards]) < 1:
        raise CannotCheck("cards and hands: expected numbers from 1")
    is_listed = isinstance(pack, Iterable) and not isinstance(pack, str)
    options = ReadOptions(
        pack=None if pack is None else list(map(text_of, pack)) if is_listed else str(pack),  # type: ignore[arg-type]
        format=format,
        notation=notation,
        cards=cards,
        deal_ends=deal_ends,
        hands=tuple(hands) if hands else None,
        sorted=sorted,
        overlap=overlap,
        trust_reading=trust_reading or None,
        explain=explain or None,
    )
    try:
        return _unless_interrupted(_audit_decks(iter(decks), options, rate))
    except Ambiguous as question:
        raise question.with_keywords() from None


def _audit_decks(rest: Iterator[Any], options: ReadOptions, rate: float) -> AuditResults:
    check_options(options)
    command, first = "deckcheck.audit_decks", list(islice(rest, 1))
    if not first:
        raise CannotCheck("there are no decks to audit")
    decks = chain(first, rest)
    if isinstance(first[0], str):
        blocks = blocks_of(_as_text(decks, options), _SUBJECT)
        return audit_text(blocks, _SUBJECT, options, rate, command)
    deals = ObjectDeals(decks, options, _SUBJECT)
    audit = ReadingAudit(deals.reading, [deals], _SUBJECT, options, rate)
    audit.read()
    return audit.results(command)


def _as_text(decks: Iterator[Any], options: ReadOptions) -> Iterator[bytes]:
    """Each string is one deck, unless the options say that they are the lines of a file."""
    numbered = enumerate(decks, 1)
    while batch := list(islice(numbered, _LINES_AT_ONCE)):
        for number, deck in batch:
            if not isinstance(deck, str):
                raise CannotCheck(
                    f"deck {number}: expected text, as the first deck is, got {deck!r}"
                )
        if options.format or options.deal_ends:
            lines = (deck.removesuffix("\n") + "\n" for _, deck in batch)
        else:
            lines = (f"Deck {number}: {' '.join(deck.splitlines())}\n" for number, deck in batch)
        yield "".join(lines).encode(errors="replace")


def audit_shuffle(
    shuffle: Callable[[list[T]], Iterable[T] | None],
    cards: Iterable[T] | None = None,
    *,
    decks: int = 10_000,
    rate: float = 1e-6,
) -> AuditResults:
    """Audit a function that shuffles a list in place, or returns the shuffled cards.

    Each call gets a new list of `cards`, which are the numbers 0 to 51 unless given.
    """
    _check_rate(rate)
    start: list[Any] = list(islice(range(52) if cards is None else cards, MAX_CARDS + 1))
    if not 2 <= len(start) <= MAX_CARDS or decks < 1:
        raise CannotCheck(f"expected 2 to {MAX_CARDS:,} cards, and at least 1 deck")
    labels = LabelCodes()
    by_identity = {id(card): labels.code_of(text_of(card)) for card in start}
    order = [by_identity[id(card)] for card in start]
    pack = Pack(Counter(order), labels.names, f"{len(start)} cards")

    def code_of(card: object) -> int:
        return by_identity[id(card)] if id(card) in by_identity else labels.code_of(text_of(card))

    def shuffled() -> Iterator[ValidDecks | InvalidDeal]:
        for _ in range(decks):
            given = list(start)
            returned = shuffle(given)
            deck = list(map(code_of, returned if isinstance(returned, Iterable) else given))
            if pack.is_whole(deck):
                yield ValidDecks(np.array([deck], np.uint16))
            else:
                yield InvalidDeal([max(card, NOT_A_CARD) for card in deck], size=pack.size)

    audit = Audit(shape_of_pack(pack, start=order, same_start=True), pack, rate)
    audit.take(shuffled(), lambda: None)
    read = WhatWasRead(
        decks=audit.decks,
        cards=pack.size,
        pack=pack.description,
        notation="Python objects",
        layout="a list from each call",
    )
    name = getattr(shuffle, "__qualname__", type(shuffle).__name__)
    return _unless_interrupted(audit.results(read, name, "deckcheck.audit_shuffle"))


def _check_rate(rate: float) -> None:
    if not 1e-12 <= rate <= 0.5:
        raise CannotCheck(f"rate: expected 1e-12 to 0.5, got {rate}")


def _unless_interrupted(results: AuditResults) -> AuditResults:
    if not results.complete:
        raise KeyboardInterrupt
    return results


def assert_fair(
    subject: AuditResults | Callable[[list[Any]], Iterable[Any] | None] | Iterable[Iterable[Any]],
    **options: Any,
) -> None:
    """Raise AssertionError with the report unless fairness was judged and nothing was found.

    Takes a shuffle function, decks, or the results of an audit. The keywords are those of
    `audit_shuffle` or of `audit_decks`.
    """
    __tracebackhide__ = True
    if isinstance(subject, AuditResults):
        if options:
            raise TypeError("the results of an audit take no options")
        results = subject
    elif callable(subject):
        results = audit_shuffle(subject, **options)
    else:
        results = audit_decks(subject, **options)
    if results.status or results.fairness.verdict != "no bias found":
        raise AssertionError(printable("\n".join(audit_lines(results))))
