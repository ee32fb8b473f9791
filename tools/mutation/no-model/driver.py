"""Serves the core of the protocol with deck.py."""

import sys

from deck import Deck, OutOfCardsError, Shuffler, name

VERBS = "hello new load seed shuffle deal hands count show name contains check"


class Refusal(Exception):
    pass


def number(word: str, most: int = 999_999_999, least: int = 0) -> int:
    if not (word.isdigit() and least <= int(word) <= most):
        raise Refusal("bad-request")
    return int(word)


def spell(cards: list[int]) -> str:
    return " ".join(map(name, cards))


class Driver:
    def __init__(self) -> None:
        self.deck = Deck([])
        self.shuffler: Shuffler | None = None

    def serve(self, words: list[str]) -> str:
        match words:
            case ["hello"]:
                return "protocol 1"
            case ["new", "standard" | "fresh", *size] if len(size) < 2:
                self.deck = Deck(list(range(number(size[0], 52) if size else 52)))
            case ["load", *codes]:
                self.deck = Deck([number(code, 51) for code in codes])
            case ["seed" | "shuffle", shuffle, *_] if shuffle != "classic":
                raise Refusal("unsupported")
            case ["seed", _, seed]:
                self.shuffler = Shuffler(number(seed, 2**32 - 1))
            case ["shuffle", _]:
                if self.shuffler is None:
                    raise Refusal("not-seeded")
                self.deck.shuffle(self.shuffler)
            case ["deal", count]:
                return spell(self.deck.deal(number(count)))
            case ["hands", players, each]:
                return "\n".join(map(spell, self.deck.hands(number(players, 52, 1), number(each))))
            case ["count"]:
                return str(self.deck.count())
            case ["show"]:
                return spell(self.deck.cards)
            case ["name", code]:
                return name(number(code, 51))
            case ["contains", code]:
                return "yes" if self.deck.contains(number(code, 51)) else "no"
            case ["check"]:
                if not self.deck.is_full():
                    raise Refusal("not-full-deck")
            case _:
                raise Refusal("bad-request" if words[0] in VERBS.split() else "unsupported")
        return ""


driver = Driver()
for request in sys.stdin:
    try:
        answer = f"{driver.serve(request.split())}\n= ok"
    except OutOfCardsError:
        answer = "= error out-of-cards"
    except Refusal as refusal:
        answer = f"= error {refusal}"
    print(answer, flush=True)
