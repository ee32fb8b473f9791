"""Audits from Python. The package exports these functions."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np

from deckcheck.audit.audit import Audit, audit_text, shape_of_pack
from deckcheck.audit.reading.choice import LABELS, choose_names
from deckcheck.audit.reading.decks import Flawed, Sound
from deckcheck.audit.reading.packs import Pack
from deckcheck.audit.reading.scanning import CARD_NAMES, Memo, clean
from deckcheck.audit.reading.source import blocks_of
from deckcheck.audit.reading.survey import ReadOptions
from deckcheck.reports.audit.text import audit_lines
from deckcheck.results.audit import AuditResults
from deckcheck.results.reading import WhatWasRead
from deckcheck.stats.shape import MAX_CARDS
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import printable

T = TypeVar("T")
_DECKS_AT_ONCE = 500


def audit_decks(
    decks: Iterable[Iterable[Any]], *, pack: int | str | None = None, rate: float = 1e-6
) -> AuditResults:
    """Audit decks that are already shuffled. A deck is a sequence of cards, or a line of text."""
    _check_rate(rate)
    if isinstance(decks, str | bytes):
        raise CannotCheck("expected several decks, got one string; split it into lines")
    rest = map(_texts_of, decks)
    first = list(islice(rest, _DECKS_AT_ONCE))
    if not first:
        raise CannotCheck("there are no decks to audit")
    cards = list(dict.fromkeys(card for deck in first if isinstance(deck, list) for card in deck))
    named, spell = _speller(cards[: 2 * MAX_CARDS])

    def chunks() -> Iterator[bytes]:
        numbered = enumerate(chain(first, rest), 1)
        while batch := list(islice(numbered, _DECKS_AT_ONCE)):
            lines = (
                f"Deck {n}: {deck if isinstance(deck, str) else ' '.join(map(spell, deck))}\n"
                for n, deck in batch
            )
            yield "".join(lines).encode(errors="replace")

    options = ReadOptions(
        notation=LABELS if cards and not named else None, pack=None if pack is None else str(pack)
    )
    name = "the decks"
    results = audit_text(blocks_of(chunks(), name), name, options, rate, "deckcheck.audit_decks")
    return _unless_interrupted(results)


def _texts_of(deck: Iterable[Any]) -> str | list[str]:
    if isinstance(deck, str):
        return " ".join(deck.splitlines())
    if not isinstance(deck, Iterable):
        raise CannotCheck(f"expected each deck to be a sequence of cards, got {deck!r}")
    return list(map(_text_of, deck.tolist() if isinstance(deck, np.ndarray) else deck))


def _text_of(card: object) -> str:
    text = str(card)
    # The default text of an object is its address, which says nothing of the card.
    return str(vars(card)) if " object at 0x" in text and hasattr(card, "__dict__") else text


def _speller(cards: list[str]) -> tuple[bool, Callable[[str], str]]:
    """Whether the cards have names, and a function that writes one as a single word."""
    lines = [clean(card) for card in cards]
    scanner = choose_names(lines, None, "the decks") if cards else None

    def name(text: str) -> str | None:
        found = scanner.scan(clean(text)).cards if scanner else []
        return CARD_NAMES[found[0]] if len(found) == 1 and found[0] >= 0 else None

    def label(text: str) -> str:
        return "_".join(re.findall(r"""[^\s,;:=#|\[\](){}<>"']+""", text)) or "null"

    named = sum(name(card) is not None for card in cards) > 0.8 * len(cards)
    words: Memo[str, str] = Memo(lambda text: (named and name(text)) or label(text))
    return named, words.__getitem__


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
    start: list[Any] = list(range(52) if cards is None else cards)
    if not 2 <= len(start) <= MAX_CARDS or decks < 1:
        raise CannotCheck(f"expected 2 to {MAX_CARDS:,} cards, and at least 1 deck")
    names = list(dict.fromkeys(map(_text_of, start)))
    codes = {name: code for code, name in enumerate(names)}
    by_identity = {id(card): codes[_text_of(card)] for card in start}
    order = [by_identity[id(card)] for card in start]
    pack = Pack(Counter(order), names, f"{len(start)} cards")

    def code_of(card: object) -> int:
        if (text := _text_of(card)) not in codes:
            codes[text] = len(names)
            names.append(text)
        return codes[text]

    def shuffled() -> Iterator[Sound | Flawed]:
        for _ in range(decks):
            given = list(start)
            returned = shuffle(given)
            result = list(returned) if isinstance(returned, Iterable) else given
            deck = [by_identity[id(c)] if id(c) in by_identity else code_of(c) for c in result]
            whole = pack.is_whole(deck)
            yield Sound(np.array([deck], np.uint16), None) if whole else Flawed(deck, 0, None)

    audit = Audit(shape_of_pack(pack, named=False, start=order, same_start=True), pack, names, rate)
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
) -> None:
    """Raise AssertionError with the report unless fairness was judged and nothing was found.

    Takes a shuffle function, decks, or the results of an audit.
    """
    __tracebackhide__ = True
    if isinstance(subject, AuditResults):
        results = subject
    else:
        results = audit_shuffle(subject) if callable(subject) else audit_decks(subject)
    if results.status or results.fairness.verdict != "no bias found":
        raise AssertionError(printable("\n".join(audit_lines(results))))
