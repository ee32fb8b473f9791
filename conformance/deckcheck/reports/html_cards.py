"""Cards and answers set side by side, ready to be drawn."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from deckcheck.results.run import Failure
from deckcheck.support.text import clip, printable
from refdeck import RANKS

_RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
SUIT_NAMES = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
_CARDS_IN_A_ROW = 13
_LONGEST_NAME = 20
_LONGEST_ANSWER = 4000
_SHOWN_AS = {" ": "·", "\n": "↵\n"}

CANONICAL = frozenset(rank + suit for rank in RANKS for suit in _SUITS)


class Face(NamedTuple):
    rank: str
    suit: str
    look: str
    name: str


class Pair(NamedTuple):
    position: int
    """Counted from 1."""
    expected: Face
    actual: Face
    differs: bool
    first: bool


class DrawnAnswer(NamedTuple):
    before: str
    marked: str
    after: str


def face(card: str | None) -> Face:
    if card is None:
        return Face("", "", "absent", "no card")
    if card not in CANONICAL:
        return Face(
            "?", "", "unknown", "unknown card" if card == "??" else clip(card, _LONGEST_NAME)
        )
    rank, suit = card[0], card[1]
    name = f"{_RANK_NAMES.get(rank, rank)} of {SUIT_NAMES[suit]}"
    return Face(rank.replace("T", "10"), _SUITS[suit], "red" if suit in "hd" else "black", name)


def of_order(order: Iterable[int]) -> list[str]:
    """An order of a small hand, whose cards are the first of the standard order."""
    return [f"{RANKS[code]}s" if code in range(len(RANKS)) else "??" for code in order]


def paired_rows(failure: Failure, most_rows: int = 6) -> list[list[Pair]]:
    """Rows of thirteen, around the first difference. Empty if no card is known to differ."""
    pairs = [
        Pair(
            index + 1,
            face(expected),
            face(actual),
            differs=expected != actual and (expected != "??" or actual is None),
            first=index == failure.first_difference,
        )
        for index, (expected, actual) in enumerate(
            zip_longest(failure.expected_cards, failure.actual_cards)
        )
    ]
    if not failure.expected_cards or not any(pair.differs for pair in pairs):
        return []
    rows = [pairs[at : at + _CARDS_IN_A_ROW] for at in range(0, len(pairs), _CARDS_IN_A_ROW)]
    first_row = (failure.first_difference or 0) // _CARDS_IN_A_ROW
    start = max(0, min(first_row - most_rows // 2, len(rows) - most_rows))
    return rows[start : start + most_rows]


def marked_answers(failure: Failure) -> tuple[DrawnAnswer, DrawnAnswer]:
    """The expected answer and the port's, each cut at the first character that differs."""
    expected = clip(failure.expected or "", _LONGEST_ANSWER)
    output = clip(failure.output or "", _LONGEST_ANSWER)
    # Where any card would do, the first character that differs need not be a wrong one.
    if not expected or not output or "??" in failure.expected_cards:
        return DrawnAnswer(expected, "", ""), DrawnAnswer(output, "", "")
    pairs = enumerate(zip_longest(expected, output))
    at = next((index for index, (wanted, got) in pairs if wanted != got), len(expected))
    return _cut(expected, at), _cut(output, at)


def _cut(text: str, at: int) -> DrawnAnswer:
    char = text[at : at + 1]
    return DrawnAnswer(text[:at], _SHOWN_AS.get(char, printable(char)), text[at + 1 :])
