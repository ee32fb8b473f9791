"""Scanning sentences for the cards of a pack that is known beforehand."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from deckcheck.audit.deals import UNREADABLE
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.labels import LabelCodes
from deckcheck.audit.notations.scanning import (
    NO_WORD_AFTER,
    NO_WORD_BEFORE,
    WORD,
    Split,
    shape_of,
    single_spaced,
)

_START, _END = "\x02", "\x03"
"""Stand for the ends of a line."""
_MOST_FRAMES = 20
_TIMES_FOR_A_FRAME = 3
_LONGEST_NAME = 60
_NEARLY_ALL = 0.9


class KnownLabels(LabelCodes):
    """A scanner that knows its pack before it scans, and so can leave all other text alone."""

    named = False
    description = "labels, as they are"

    def __init__(self) -> None:
        super().__init__()
        self.pack: list[str] = []

    def scan(self, line: str) -> Split:
        raise NotImplementedError

    def ends_within_a_card(self, line: str) -> bool:
        return False


class PhraseScanner(KnownLabels):
    def __init__(self, pack: Sequence[str], sample: Sequence[str] = ()) -> None:
        """Other text that stands where the cards of the `sample` do is unreadable."""
        super().__init__()
        self.pack = list(pack)
        self._names = {single_spaced(name).casefold(): name for name in pack}
        card = vocabulary.any_of(map(single_spaced, pack)).replace("\\ ", r"\s+")
        self._pattern = re.compile(f"{NO_WORD_BEFORE}({card}){NO_WORD_AFTER}", re.IGNORECASE)
        gaps = [_with_ends(self._pattern.split(line)[::2]) for line in sample]
        frames = Counter(frame for each in gaps for frame in pairwise(map(shape_of, each)))
        self._frames = [
            re.compile(f"{_pattern_of(before)}(.{{1,{_LONGEST_NAME}}}){_pattern_of(after)}")
            for (before, after), count in frames.most_common(_MOST_FRAMES)
            # Any line at all would fit around a card that stands alone.
            if count >= _TIMES_FOR_A_FRAME and (before + after).strip(f" {_START}{_END}")
        ]
        # A word that is in nearly every line of its kind, such as "and", is no card.
        kinds = Counter(shape_of(each[0]) for each in gaps if len(each) > 1)
        lines_with = Counter(
            (shape_of(each[0]), gap) for each in gaps for gap in set(map(shape_of, each[1:]))
        )
        self._usual = {
            gap for (kind, gap), n in lines_with.items() if n > _NEARLY_ALL * kinds[kind] > 2
        }

    def scan(self, line: str) -> Split:
        parts = self._pattern.split(line)
        names = (self._names.get(single_spaced(text).casefold(), text) for text in parts[1::2])
        split = Split(parts[::2], parts[1::2], list(map(self.code_of, names)))
        for index, gap in reversed(list(enumerate(_with_ends(split.gaps) if self._frames else ()))):
            framed = next(filter(None, (frame.fullmatch(gap) for frame in self._frames)), None)
            if framed and WORD.search(framed[1]) and shape_of(gap) not in self._usual:
                start, end = (at - gap.startswith(_START) for at in framed.span(1))
                split.promote(index, start, end, UNREADABLE)
        return split


def _with_ends(gaps: list[str]) -> list[str]:
    ended = [_START + gaps[0], *gaps[1:]]
    ended[-1] += _END
    return ended


def _pattern_of(shape: str) -> str:
    return re.escape(shape).replace("\\#", r"(?:#|\d{1,20})")
