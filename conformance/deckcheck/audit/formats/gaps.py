"""What the text around the cards says, and which brackets it opens and closes."""

import re
from functools import cache
from typing import NamedTuple

from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import WORD, shape_of

MAX_NESTING = 100
_BRACKET = re.compile(r"""["'](\w{1,30})["'] ?: ?\[|[\[\]{}()]""")


class Gap(NamedTuple):
    """The text before, between or after cards."""

    closes: int
    """The most brackets that stand closed at any point."""
    net: int
    peak: int
    name: str
    label: str
    numbers: tuple[int, ...]
    style: str
    deal_numbers: tuple[tuple[str, str], ...]
    """Such as ("game", "7"), wherever that stands in it."""
    opened: tuple[str, ...]
    """For each bracket that it leaves open: the key before it if it opens a list, or else ""."""


@cache
def _deal_number() -> re.Pattern[str]:
    deal = vocabulary.any_of(vocabulary.words("deck_words"))
    return re.compile(rf"\b({deal}(?: id| number)?|hand id|^id) (\d+)\b")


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
    label = shape_of(name).lower()
    return Gap(-low, depth, peak, name, label, numbers, style, deal_numbers, tuple(opened))
