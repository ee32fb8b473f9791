"""The game's deck, moved from Java."""

from collections.abc import Callable, Iterable
from functools import partial

from refdeck.classic import Model

CARDS = tuple(rank + suit for suit in "shdc" for rank in "A23456789TJQK")
JAVA = Model("java-random", "next-int", "fisher-yates")

Shuffler = Callable[[list[str]], None]


def shuffler(seed: int) -> Shuffler:
    """`Collections.shuffle` with one `new Random(seed)`, which runs on from call to call."""
    return partial(JAVA.shuffle, draws=JAVA.seeded(seed))


class OutOfCards(Exception):
    """Too few cards are left. None were dealt."""


class Deck:
    """Cards, top first, with a mark for the next one to deal."""

    def __init__(self, cards: Iterable[str]) -> None:
        self.cards = list(cards)
        self._dealt = 0

    def shuffle(self, permute: Shuffler) -> None:
        permute(self.cards)
        self._dealt = 0

    def deal(self, players: int, each: int) -> list[list[str]]:
        """Deal round the table."""
        dealt = self.remaining()[: players * each]
        if len(dealt) < players * each:
            raise OutOfCards
        self._dealt += len(dealt)
        return [dealt[seat::players] for seat in range(players)]

    def remaining(self) -> list[str]:
        return self.cards[self._dealt :]

    def is_full(self) -> bool:
        return sorted(self.cards) == sorted(CARDS)
