"""An element of a JSON list of cards that is no card, and would pass for text between them."""

import re
from collections.abc import Sequence

from deckcheck.audit.deals import UNREADABLE
from deckcheck.audit.notations.scanning import Split

_ELEMENT = r"""("[^"]{0,80}"|'[^']{0,80}'|-?\d{1,9})"""
_AFTER_A_CARD = re.compile(rf"""["']?, ?{_ELEMENT}(?=[,\]])""")
_OPENS_THE_LIST = re.compile(rf"""\[{_ELEMENT}, ?["']?$""")
_ON_ITS_OWN_LINE = re.compile(rf"(\s+){_ELEMENT},?\s*")
_CARDS_TO_A_STRAY = 50
"""Elements that are commoner than this are a part of the layout, such as a name or a score."""


class StrayElements:
    def __init__(self, sample: Sequence[Split]) -> None:
        alone = (split.gaps[0] for split in sample if len(split.cards) == 1)
        self._indents = {gap.rstrip("\"'") for gap in alone}
        strays = sum(len(self._in(split)) for split in sample)
        cards = sum(len(split.cards) for split in sample)
        self._are_rare = strays * _CARDS_TO_A_STRAY <= cards

    def make_unreadable(self, split: Split) -> None:
        for index, (start, end) in reversed(self._in(split) if self._are_rare else []):
            quotes = end - start > 2 and split.gaps[index][start] in "\"'"
            split.promote(index, start + quotes, end - quotes, UNREADABLE)

    def _in(self, split: Split) -> list[tuple[int, tuple[int, int]]]:
        """The index of each one's gap, and its place there."""
        if not split.cards:
            line = _ON_ITS_OWN_LINE.fullmatch(split.gaps[0])
            return [(0, line.span(2))] if line and line[1] in self._indents else []
        if not any(
            _AFTER_A_CARD.match(gap) or _OPENS_THE_LIST.search(gap) for gap in {*split.gaps}
        ):
            return []  # A long line has few different gaps.
        found = []
        for index, gap in enumerate(split.gaps):
            after = _AFTER_A_CARD.match(gap) if index else None
            opening = _OPENS_THE_LIST.search(gap) if index < len(split.cards) else None
            if element := after or opening:
                found.append((index, element.span(1)))
        return found
