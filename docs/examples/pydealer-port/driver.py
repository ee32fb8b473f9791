import random
import sys

from pydealer import Card, Stack

RANKS = ["Ace", *map(str, range(2, 11)), "Jack", "Queen", "King"]
CARDS = [Card(rank, suit) for suit in ("Spades", "Hearts", "Diamonds", "Clubs") for rank in RANKS]

stack = Stack()
for request in sys.stdin:
    match request.split():
        case ["hello"]:
            print("protocol 1")
        case ["load", *codes]:
            stack = Stack(cards=[CARDS[int(code)] for code in codes])
        case ["seed", "classic", seed]:
            random.seed(int(seed))
        case ["shuffle", "classic"]:
            stack.shuffle()
        case ["show"]:
            print(*stack.cards, sep=", ")
        case _:
            print("= error unsupported", flush=True)
            continue
    print("= ok", flush=True)
