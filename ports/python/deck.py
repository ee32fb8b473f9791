"""The deck that this port checks: the reference library, with a way to print and to tally it."""

from collections.abc import Iterable
from itertools import permutations

from refdeck import STANDARD_ORDER, Card, Deck, Draws, NotFullDeck, OutOfCards, Xoshiro256

__all__ = ["Card", "Deck", "NotFullDeck", "OutOfCards", "Xoshiro256", "new_deck", "spell", "tally"]

ORDERS = {"standard": STANDARD_ORDER, "fresh": STANDARD_ORDER}


def new_deck(order: str = "fresh", size: int = 52) -> Deck:
    return Deck(ORDERS[order][:size])


def spell(cards: Iterable[Card]) -> str:
    return " ".join([card.rank + card.suit for card in cards])


def tally(size: int, count: int, draws: Draws) -> list[int]:
    """How often each order comes up when the first cards are shuffled from the same start."""
    start = STANDARD_ORDER[:size]
    counts = dict.fromkeys(permutations(start), 0)
    for _ in range(count):
        hand = Deck(start)
        hand.shuffle(draws)
        counts[hand.cards] += 1
    return list(counts.values())
