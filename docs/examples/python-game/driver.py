"""Serves the core of the deckcheck protocol."""

import re
import sys

from deck import CARDS, Deck, OutOfCards, Shuffler, shuffler

VERBS = "hello new load seed shuffle deal hands count show name contains check"


class Refusal(Exception):
    """Its message is the protocol's code."""


def number(word: str, least: int = 0, most: int = 999_999_999) -> int:
    digits = r"-?\d+" if least < 0 else r"\d+"
    if not (re.fullmatch(digits, word) and least <= int(word) <= most):
        raise Refusal("bad-request")
    return int(word)


def card(code: str) -> str:
    return CARDS[number(code, most=51)]


class Driver:
    def __init__(self) -> None:
        self.deck = Deck([])
        self.permute: Shuffler | None = None

    def serve(self, words: list[str]) -> object:
        match words:
            case ["hello"]:
                return "protocol 1"
            case ["new", "standard" | "fresh", *size] if len(size) < 2:
                self.deck = Deck(CARDS[: number(size[0], most=52)] if size else CARDS)
            case ["load", *codes]:
                self.deck = Deck(map(card, codes))
            case ["seed" | "shuffle", name, *_] if name != "classic":
                raise Refusal("unsupported")
            case ["seed", _, seed]:
                self.permute = shuffler(number(seed, -(2**63), 2**63 - 1))
            case ["shuffle", _]:
                if self.permute is None:
                    raise Refusal("not-seeded")
                self.deck.shuffle(self.permute)
            case ["deal", count]:
                return " ".join(self.deck.deal(1, number(count))[0])
            case ["hands", players, count]:
                hands = self.deck.deal(number(players, 1, 52), number(count))
                return "\n".join(map(" ".join, hands))
            case ["count"]:
                return len(self.deck.remaining())
            case ["show"]:
                return " ".join(self.deck.cards)
            case ["name", code]:
                return card(code)
            case ["contains", code]:
                return "yes" if card(code) in self.deck.remaining() else "no"
            case ["check"]:
                if not self.deck.is_full():
                    raise Refusal("not-full-deck")
            case _:
                raise Refusal("bad-request" if words[0] in VERBS.split() else "unsupported")
        return ""


driver = Driver()
for request in sys.stdin:
    try:
        print(f"{driver.serve(request.split())}\n= ok", flush=True)
    except OutOfCards:
        print("= error out-of-cards", flush=True)
    except Refusal as refusal:
        print(f"= error {refusal}", flush=True)
