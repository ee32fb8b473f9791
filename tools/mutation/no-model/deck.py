"""A deck whose shuffle nobody can predict from the manifest."""

import random

RANKS = "A23456789TJQK"
SUITS = "shdc"


class OutOfCardsError(Exception):
    pass


def name(card: int) -> str:
    return RANKS[card % 13] + SUITS[card // 13]


class Shuffler:
    def __init__(self, seed: int) -> None:
        self.generator = random.Random()
        self.generator.seed(seed)

    def below(self, bound: int) -> int:
        bits = (bound - 1).bit_length()
        draw = self.generator.getrandbits(bits)
        while draw >= bound:
            draw = self.generator.getrandbits(bits)
        return draw

    def shuffle(self, cards: list[int]) -> None:
        for i in range(0, len(cards) - 1):  # noqa: PIE808 (a bound to mutate)
            j = i + self.below(len(cards) - i)
            cards[i], cards[j] = cards[j], cards[i]


class Deck:
    def __init__(self, cards: list[int]) -> None:
        self.cards = cards
        self.mark = 0

    def count(self) -> int:
        return len(self.cards) - self.mark

    def shuffle(self, shuffler: Shuffler) -> None:
        shuffler.shuffle(self.cards)
        self.mark = 0

    def deal(self, count: int) -> list[int]:
        if count > self.count():
            raise OutOfCardsError
        self.mark += count
        return self.cards[self.mark - count : self.mark]

    def hands(self, players: int, each: int) -> list[list[int]]:
        dealt = self.deal(players * each)
        return [dealt[seat::players] for seat in range(players)]

    def contains(self, card: int) -> bool:
        return card in self.cards[self.mark :]

    def is_full(self) -> bool:
        return len(self.cards) == 52 and len(set(self.cards)) == 52
