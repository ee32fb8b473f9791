"""The reference deck: a small card library, and the worked example of deckcheck's spec.

>>> deck = Deck()
>>> deck.shuffle(Xoshiro256(42))
>>> print(*deck.deal(3))
Td 9h 3h
"""

from refdeck.cards import RANKS, STANDARD_ORDER, SUITS, Card
from refdeck.deck import Deck, NotFullDeck, OutOfCards, check_full_deck
from refdeck.standard import Draws, Xoshiro256, deal_for_seed, fisher_yates

__all__ = [
    "RANKS",
    "STANDARD_ORDER",
    "SUITS",
    "Card",
    "Deck",
    "Draws",
    "NotFullDeck",
    "OutOfCards",
    "Xoshiro256",
    "check_full_deck",
    "deal_for_seed",
    "fisher_yates",
]
