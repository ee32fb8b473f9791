"""What the text around the cards says, and which brackets it opens and closes."""

import re
from typing import NamedTuple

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
    return Gap(-low, depth, peak, name, shape_of(name).lower(), numbers, style)
