"""Turns the requests of deckcheck's protocol into calls of deck.py."""

import sys
from collections.abc import Iterable

from deck import Card, Deck, NotFullDeck, OutOfCards, Xoshiro256, new_deck, spell, tally

MAX_COUNT = 999_999_999
VERBS = {"hello", "new", "load", "deal", "hands", "count", "show", "name", "contains", "check"}
SHUFFLE_VERBS = {"seed", "shuffle", "script", "tally"}
LAYER_VERBS = {"state", "outputs", "draws"}


class Refusal(Exception):
    def __init__(self, code: str, text: str = "") -> None:
        self.code = code
        self.text = text


def number(word: str, least: int = 0, most: int = MAX_COUNT) -> int:
    if not (word.isascii() and word.isdigit() and len(word) <= 20 and least <= int(word) <= most):
        raise Refusal("bad-request")
    return int(word)


def card(word: str) -> Card:
    return Card.from_code(number(word, most=51))


def line(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


class Script:
    """Draws given beforehand, which note the bounds that are asked for."""

    def __init__(self, draws: list[int]) -> None:
        self.draws = draws
        self.bounds: list[int] = []

    def below(self, bound: int, /) -> int:
        self.bounds.append(bound)
        if len(self.bounds) > len(self.draws):
            raise Refusal("draws-missing", line(self.bounds))
        if (draw := self.draws[len(self.bounds) - 1]) >= bound:
            raise Refusal("draw-out-of-range", line(self.bounds))
        return draw


class Driver:
    def __init__(self) -> None:
        self.deck = Deck([])
        self.generator: Xoshiro256 | None = None

    def answer(self, request: str) -> str:
        try:
            text, status = self.serve(request.split()), "ok"
        except Refusal as refusal:
            text, status = refusal.text, f"error {refusal.code}"
        except OutOfCards as error:
            text, status = str(error), "error out-of-cards"
        except NotFullDeck as error:
            text, status = str(error), "error not-full-deck"
        return f"{text}\n= {status}\n" if text else f"= {status}\n"

    def seeded(self) -> Xoshiro256:
        if self.generator is None:
            raise Refusal("not-seeded")
        return self.generator

    def serve(self, words: list[str]) -> str:
        match words:
            case ["new", "standard" | "fresh" as order]:
                self.deck = new_deck(order)
            case ["seed", "standard", seed]:
                self.generator = Xoshiro256(number(seed, most=2**64 - 1))
            case ["shuffle", "standard"]:
                self.deck.shuffle(self.seeded())
            case ["deal", count]:
                return spell(self.deck.deal(number(count)))
            case ["new", "standard" | "fresh" as order, size]:
                self.deck = new_deck(order, number(size, most=52))
            case ["load", *codes]:
                self.deck = Deck(map(card, codes))
            case ["hands", players, count]:
                hands = self.deck.deal_hands(number(players, 1, 52), number(count))
                return "\n".join(map(spell, hands))
            case ["count"]:
                return str(len(self.deck))
            case ["show"]:
                return spell(self.deck.cards)
            case ["name", code]:
                return spell([card(code)])
            case ["contains", code]:
                return "yes" if card(code) in self.deck else "no"
            case ["check"]:
                self.deck.check_full()
            case ["hello"]:
                return "protocol 1"
            case _:
                return self.serve_capability(words)
        return ""

    def serve_capability(self, words: list[str]) -> str:
        match words:
            case ["state"]:
                return line(self.seeded().state)
            case ["outputs", count]:
                times, generator = number(count), self.seeded()
                return line(generator.next_output() for _ in range(times))
            case ["draws", bound, count]:
                below, times, generator = number(bound, 2), number(count), self.seeded()
                return line(generator.below(below) for _ in range(times))
            case ["tally", "standard", size, count]:
                return line(tally(number(size, 2, 7), number(count), self.seeded()))
            case ["script", "standard", *draws]:
                return self.follow(Script([number(draw) for draw in draws]))
            case [verb, shuffle, *_] if verb in SHUFFLE_VERBS and shuffle != "standard":
                raise Refusal("unsupported")
            case [verb, *_] if verb in VERBS | SHUFFLE_VERBS | LAYER_VERBS:
                raise Refusal("bad-request")
        raise Refusal("unsupported")

    def follow(self, script: Script) -> str:
        shuffled = Deck(self.deck.cards)
        shuffled.shuffle(script)
        if len(script.bounds) < len(script.draws):
            raise Refusal("draws-left-over", line(script.bounds))
        self.deck = shuffled
        return line(script.bounds)


def main() -> None:
    driver = Driver()
    unfinished = b""
    # Answering all that has arrived before each flush is much faster than flushing each answer.
    while arrived := sys.stdin.buffer.read1(16384):  # type: ignore[union-attr]
        *requests, unfinished = (unfinished + arrived).split(b"\n")
        answers = [driver.answer(request.decode(errors="replace")) for request in requests]
        sys.stdout.buffer.write("".join(answers).encode())
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
