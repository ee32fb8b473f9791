import random
import sys

from pydealer import Card, Deck, Stack

RANKS = ["Ace", *map(str, range(2, 11)), "Jack", "Queen", "King"]
CARDS = [Card(rank, suit) for suit in ("Spades", "Hearts", "Diamonds", "Clubs") for rank in RANKS]
ORDERS = {"standard": CARDS, "fresh": list(Deck().cards)}
VERBS = "hello new load seed shuffle deal hands count show name contains check"
stack, mark, seeded = Stack(), 0, False


def number(word: str, most: int = 999_999_999, least: int = 0) -> int:
    if not (word.isdigit() and least <= int(word) <= most):
        raise ValueError("bad-request")
    return int(word)


def deal(players: int, each: int) -> str:
    global mark
    dealt = list(stack.cards)[mark : mark + players * each]
    if len(dealt) < players * each:
        raise ValueError("out-of-cards")
    mark += len(dealt)
    return "\n".join(", ".join(map(str, dealt[seat::players])) for seat in range(players))


def serve(words: list[str]) -> object:
    global stack, mark, seeded
    match words:
        case ["hello"]: return "protocol 1"
        case ["new", order, *size] if order in ORDERS and len(size) < 2:
            stack, mark = Stack(cards=ORDERS[order][: number(size[0], 52) if size else 52]), 0
        case ["load", *codes]: stack, mark = Stack(cards=[CARDS[number(c, 51)] for c in codes]), 0
        case ["seed" | "shuffle", name, *_] if name != "classic": raise ValueError("unsupported")
        case ["seed", _, seed]:
            random.seed(number(seed, 2**32 - 1))
            seeded = True
        case ["shuffle", _] if not seeded: raise ValueError("not-seeded")
        case ["shuffle", _]:
            stack.shuffle()
            mark = 0
        case ["deal", count]: return deal(1, number(count))
        case ["hands", players, count]: return deal(number(players, 52, 1), number(count))
        case ["count"]: return stack.size - mark
        case ["show"]: return ", ".join(map(str, stack.cards))
        case ["name", code]: return CARDS[number(code, 51)]
        case ["contains", code]:
            return "yes" if CARDS[number(code, 51)] in list(stack.cards)[mark:] else "no"
        case ["check"]:
            if sorted(map(str, stack.cards)) != sorted(map(str, CARDS)):
                raise ValueError("not-full-deck")
        case _: raise ValueError("bad-request" if words[0] in VERBS.split() else "unsupported")
    return ""


for request in sys.stdin:
    try:
        print(f"{serve(request.split())}\n= ok", flush=True)
    except ValueError as refusal:
        print(f"= error {refusal}", flush=True)
