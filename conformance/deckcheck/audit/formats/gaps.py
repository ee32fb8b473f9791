"""What the text around the cards says, and which brackets it opens and closes."""

import re
from functools import cache
from typing import NamedTuple

from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import WORD, shape_of

MAX_NESTING = 100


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


@cache
def _deal_number() -> re.Pattern[str]:
    deal = vocabulary.any_of(vocabulary.words("deck_words"))
    return re.compile(rf"\b({deal}(?: id| number)?|hand id|^id) (\d+)\b")


def gap_of(text: str) -> Gap:
    depth = low = peak = 0
    for bracket in re.finditer(r"[\[\]{}()]", text):
        depth += 1 if bracket[0] in "[{(" else -1
        low, peak = min(low, depth), max(peak, depth)
        if peak > MAX_NESTING:
            break
    text = text[:200]
    name = " ".join(WORD.findall(text))
    numbers = tuple(int(number[:18]) for number in re.findall(r"\d+", text)[:6])
    style = "".join(shape_of(text).split())
    deal_numbers = tuple(_deal_number().findall(name.lower())) if numbers else ()
    return Gap(-low, depth, peak, name, shape_of(name).lower(), numbers, style, deal_numbers)
