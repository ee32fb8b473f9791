"""A program may deal many hands, and print only those of one kind."""

from collections import Counter

from deckcheck.audit.deals import Role
from deckcheck.audit.doubts.layout import shuffled_deals
from deckcheck.audit.reading.reading import Reading
from refdeck import RANKS

_BY_EQUAL_RANKS = {(1, 2, 2): "two pair", (1, 1, 3): "three of a kind", (2, 3): "a full house"}
"""A pair may be rigged. Flushes and four of a kind come from a deck that is barely shuffled."""
_HAND = 5
_HIGHEST_STRAIGHT = [0, 9, 10, 11, 12]


def picked_kind_of_hand(reading: Reading) -> str | None:
    """The kind that all its hands of poker make, if they differ and no faulty shuffle gives it."""
    deals = shuffled_deals(reading) if reading.pack.named else []
    hands = {tuple(deal.cards_in(Role.COUNTED)) for deal in deals}
    kinds = set(map(_kind_of, hands))
    return kinds.pop() if len(kinds) == 1 and 2 * len(hands) > len(deals) else None


def _kind_of(hand: tuple[int, ...]) -> str | None:
    ranks = sorted(card % len(RANKS) for card in hand)
    if ranks in (_HIGHEST_STRAIGHT, [*range(ranks[0], ranks[0] + _HAND)]):
        return "a straight"
    return _BY_EQUAL_RANKS.get(tuple(sorted(Counter(ranks).values())))
