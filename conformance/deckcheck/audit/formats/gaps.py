"""What the text around the cards says, and which brackets it opens and closes."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import WORD, shape_of
from deckcheck.audit.notations.seats import seat_in

MAX_NESTING = 100
_MORE_THAN_SEATS = 13
_OPENING_COUNT = re.compile(r"\W{0,20}([^\W\d]{1,20})\W{1,3}(\d{1,18})\b")
_END_OF_A_SENTENCE = re.compile(r"(?<=[a-z]{3})[.?!]")
_HAND_AS_A_KEY = re.compile(r"\b(hand)=(\d+) ")
_BRACKET = re.compile(r"""["'](\w{1,30})["'] ?: ?\[|[\[\]{}()]""")


class Gap(NamedTuple):
    """The text before, between or after cards."""

    closes: int
    """The most brackets that stand closed at any point."""
    net: int
    peak: int
    name: str
    label: str
    list_name: str
    """The name without the sentences before it, such as a prompt, if it still names a seat."""
    numbers: tuple[int, ...]
    style: str
    deal_numbers: tuple[tuple[str, str], ...]
    """Such as ("game", "7"), wherever that stands in it."""
    opened: tuple[str, ...]
    """For each bracket that it leaves open: the key before it if it opens a list, or else ""."""


@cache
def _deal_number() -> re.Pattern[str]:
    deal = vocabulary.any_of(vocabulary.words("deck_words"))
    counter = " ?(?:id|no|num|number)"
    return re.compile(rf"\b({deal}(?:{counter})?|hand{counter}|hand(?= \d{{6}})|^id) (\d+)\b")


def opening_count(text: str) -> tuple[str, str] | None:
    """The word and the number that open a text such as "Hand #7"."""
    found = _OPENING_COUNT.match(text)
    return (found[1].lower(), found[2]) if found else None


def words_that_count_hands(lines: Iterable[str]) -> set[str]:
    """Such as "hand" or "newhand", if their numbers rise one by one beyond any number of seats."""
    numbers = defaultdict(list)
    for word, number in filter(None, map(opening_count, lines)):
        if word.endswith(vocabulary.words("hand_names")):
            numbers[word].append(int(number))
    return {
        word
        for word, each in numbers.items()
        if len(set(each)) > _MORE_THAN_SEATS and {b - a for a, b in pairwise(each)} <= {0, 1}
    }


def gap_of(text: str) -> Gap:
    depth = low = peak = 0
    opened: list[str] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in ")]}":
            depth, opened = depth - 1, opened[:-1]
        else:
            depth, opened = depth + 1, [*opened, shape_of(bracket[1] or "").lower()]
        low, peak = min(low, depth), max(peak, depth)
        if peak > MAX_NESTING:
            break
    text = text[:200]
    name = " ".join(WORD.findall(text))
    numbers = tuple(int(number[:18]) for number in re.findall(r"\d+", text)[:6])
    style = "".join(shape_of(text).split()).replace('"', "'")  # Python uses both in one list.
    deal_numbers = tuple(_deal_number().findall(name.lower())) if numbers else ()
    deal_numbers += tuple(_HAND_AS_A_KEY.findall(text)) if numbers and not deal_numbers else ()
    label = shape_of(name).lower()
    last_sentence = " ".join(WORD.findall(_END_OF_A_SENTENCE.split(text)[-1]))
    list_name = last_sentence if seat_in(last_sentence) else name
    return Gap(
        -low, depth, peak, name, label, list_name, numbers, style, deal_numbers, tuple(opened)
    )
