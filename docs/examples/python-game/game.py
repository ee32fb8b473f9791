"""The old game. Its saved games are seeds."""

import random
import sys

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def shuffled_deck(seed: int) -> list[str]:
    deck = [rank + suit for suit in "CDHS" for rank in RANKS]
    random.Random(seed).shuffle(deck)
    return deck


if __name__ == "__main__":
    print(*shuffled_deck(int(sys.argv[1])))
