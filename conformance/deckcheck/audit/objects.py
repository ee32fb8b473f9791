"""Deals from Python objects. Cards are told apart by `str`, and never joined into text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from deckcheck.audit.deals import CARD_NAMES, NOT_A_CARD, Deal, Group, Role
from deckcheck.audit.notations.choice import choose_names
from deckcheck.audit.notations.labels import LabelCodes
from deckcheck.audit.notations.names import NameScanner
from deckcheck.audit.notations.scanning import Memo, clean
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.reading.packs.deep_shoes import shoe_dealt_from
from deckcheck.audit.reading.packs.pack import Pack, likely_packs
from deckcheck.audit.reading.packs.stated import StatedPack
from deckcheck.audit.reading.reading import Reading, start_among
from deckcheck.results.reading import Excerpt
from deckcheck.stats.shape import MAX_CARDS
from deckcheck.support.errors import CannotCheck

_DECKS_SAMPLED = 500
_NOTHING = "None"
_DECK = "deck"
Hands = dict[str, list[str]]


def text_of(card: object) -> str:
    text = str(card)
    # The default text of an object is its address, which says nothing of the card.
    return str(vars(card)) if " object at 0x" in text and hasattr(card, "__dict__") else text


def _hands_of(deck: Any) -> Hands:
    if isinstance(deck, np.ndarray):
        deck = deck.tolist()
    if not isinstance(deck, Iterable) or isinstance(deck, str | bytes):
        raise CannotCheck(f"expected each deck to be a sequence of cards, got {deck!r}")
    if isinstance(deck, Mapping):
        return {str(seat): _hands_of(hand)[_DECK] for seat, hand in deck.items()}
    cards = list(deck)
    # A list of two is a card, such as ["A", "Spades"], once JSON has made a list of a tuple.
    if cards and all(isinstance(hand, list) for hand in cards) and max(map(len, cards)) > 2:
        return {f"hand {at}": list(map(text_of, hand)) for at, hand in enumerate(cards, 1)}
    return {_DECK: list(map(text_of, cards))}


class ObjectDeals:
    """A deck is a sequence of cards, a list of hands, or a mapping from seats to hands."""

    def __init__(self, decks: Iterable[Any], options: ReadOptions, subject: str) -> None:
        self._rest = map(_hands_of, decks)
        first = list(islice(self._rest, _DECKS_SAMPLED))
        texts = list(dict.fromkeys(card for deck in first for card in chain(*deck.values())))
        self._labels = LabelCodes()
        self._scanner = _scanner_for(texts[: 2 * MAX_CARDS], options, subject)
        self._codes = Memo(self._code)
        self._first = list(map(self._deal, first))
        pack = self._pack(options, texts, subject)
        self.reading = Reading(
            format="Python objects",
            notation=self._scanner.description if self._scanner else "Python objects",
            layout="a list for each deck",
            pack=pack,
            deals=self._first,
            start=start_among(self._first, pack),
        ).with_samplings(options, subject)

    def __iter__(self) -> Iterator[Deal]:
        return chain(self._first, map(self._deal, self._rest))

    def _code(self, text: str) -> int:
        if self._scanner:
            return _playing_card(self._scanner, text)
        return NOT_A_CARD if text == _NOTHING else self._labels.code_of(text)

    def _deal(self, hands: Hands) -> Deal:
        groups = [Group([self._codes[card] for card in hand], seat) for seat, hand in hands.items()]
        foreign = [card for card in chain(*hands.values()) if self._codes[card] < 0]
        return Deal(groups, excerpts=[Excerpt(line=0, text=text) for text in foreign])

    def _pack(self, options: ReadOptions, texts: list[str], subject: str) -> Pack:
        lists = [deal.cards_in(Role.COUNTED) for deal in self._first]
        if options.pack is not None:
            stated, seen = StatedPack(options.pack), chain(*lists)
            if self._scanner:
                return stated.of_playing_cards(self._scanner, seen)
            return stated.of_labels(self._labels, stated.labels(texts.__contains__), seen)
        packs = list(likely_packs(None if self._scanner else self._labels, [lists], subject))
        if not packs:
            raise CannotCheck(
                f"{subject}: expected 2 to {MAX_CARDS:,} different cards, got {len(texts):,}"
            )
        best = max(packs, key=lambda pack: sum(map(pack.is_whole, lists)))
        return best if any(map(best.is_whole, lists)) else shoe_dealt_from(best, [lists])


def _playing_card(scanner: NameScanner, text: str) -> int:
    cards = scanner.scan(clean(text)).cards
    return cards[0] if len(cards) == 1 and cards[0] >= 0 else NOT_A_CARD


def _scanner_for(texts: Sequence[str], options: ReadOptions, subject: str) -> NameScanner | None:
    """None unless the texts are playing cards, each of which has only one of them."""
    scanner = choose_names(list(map(clean, texts)), options.notation, subject) if texts else None
    cards = [_playing_card(scanner, text) for text in texts] if scanner else []
    plain = [card for card in cards if 0 <= card < len(CARD_NAMES) - 1]
    are_told_apart = len(set(plain)) > 0.9 * len(plain)
    are_named = sum(card >= 0 for card in cards) >= max(len(texts) - 4, 0.8 * len(texts))
    return scanner if options.notation or (are_named and are_told_apart) else None
