"""Scanning lines for cards that have no names we know: numbers, or any other labels."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import median

from deckcheck.audit.reading import damage
from deckcheck.audit.reading.scanning import DAMAGED, HOLE, WORD, Memo, Split, shape_of

_MOST_LABELS = 5000
_MOST_COMPOUND_LABELS = 120
_BLANK = "\x01"
_WORDS = re.compile(r"""([^\s,;|\[\](){}<>"'\x01]+)""")
_CELLS = re.compile(r"""([^\s,;|\[\]{}"'\x01](?:[^\t,;|\[\]{}"\x01]{0,60}[^\s,;|\[\]{}"'\x01])?)""")
_OBJECTS = re.compile(r"([\[({<][^\[\](){}<>]{1,80}[\])}>])")
_NOT_CARDS = re.compile(
    r"""(?:\d{4}-\d\d-\d\d[T ])?(?<!\d)\d\d?:\d\d:\d\d(?:\.\d+)?Z?"""  # a time of day
    r"""|["']\w{1,30}["']: ?(?:[\w.+-]{1,40}|["'][^"']{0,40}["'])?"""  # a key with its value
    r"|(?<!\w)\w{1,30} ?= ?[\w.+-]{0,40}(?![\w.+-])"
    r"|(?<![\w.])[^\W\d][\w.]{0,30}(?=[(\[{])"  # the name of a type
    r"|\(\d+ [^\W\d]{1,20}\)|^\s{0,9}(?:\[\d+\] |\d+[.)]\s(?!\s*\d+\.)|#\d+|#.*|//.*)"
    r"|(?<![^\s,;])[^\W\d]{1,30}(?: #?\d+)? ?:"
)
_HEADING = re.compile(r"[^\[\]{}:]{0,80}:")
_NUMBER = re.compile(r"-?\d{1,20}(?:\.\d{0,20})?(?:e[+-]\d\d)?")


class LabelScanner:
    named = False

    def __init__(self, sample: Sequence[str]) -> None:
        self.names: list[str] = []
        self._numbered: dict[str, int] = {}
        self._codes = Memo(self._code)
        self._labels = Memo(self._label)
        self._pattern = next(
            (pattern for pattern in (_OBJECTS, _CELLS) if _are_compound(pattern, sample)), _WORDS
        )
        lines = [line for line in sample if not _is_a_frames_header(line)]
        splits = [split for line in lines if (split := self._tokens(line)).texts]
        rows = [[self._labels[text] for text in split.texts] for split in splits]
        seen = Counter(label for row in rows for label in row)
        numbers = sum(count for label, count in seen.items() if _is_whole_number(label))
        self.numeric = numbers > seen.total() / 2 or (numbers >= 10 and numbers > seen.total() / 4)
        widths = Counter(len(row) for row in rows for _ in row)
        self._width = max(widths, key=widths.__getitem__, default=0)
        typical = [row for row in rows if len(row) == self._width]
        self._leading, self._trailing = _extra_columns(typical)
        self._leading = max(self._leading, len(lines) < len(sample))
        counts = Counter(label for row in typical for label in self._trimmed(row))
        usual = median(counts.values()) / 4 if counts else 0
        self._known = {label for label in counts if seen[label] >= usual}
        if self.numeric:
            self._known |= {label for label in seen if _is_whole_number(label) and seen[label] > 1}
        leads = Counter(shape_of(split.gaps[0]).strip() for split in splits)
        self._leads = {lead for lead, count in leads.items() if count >= len(splits) / 8}

    @property
    def description(self) -> str:
        return "numbers" if self.numeric else "labels, as they are"

    def _label(self, text: str) -> str:
        if self._pattern is _OBJECTS:
            return " ".join(re.sub("[\"',]", " ", text[1:-1]).split())
        if _NUMBER.fullmatch(text) and float(text).is_integer():
            return str(int(text if text.isdigit() else float(text)))
        return text

    def _code(self, text: str) -> int:
        if damage.is_hole(text):
            return HOLE
        label = self._labels[text]
        if self.numeric and not _is_whole_number(label) and label not in self._known:
            return DAMAGED
        return self.code_of(label)

    def code_of(self, label: str) -> int:
        if label not in self._numbered:
            if len(self.names) >= _MOST_LABELS:
                return DAMAGED
            self._numbered[label] = len(self.names)
            self.names.append(label)
        return self._numbered[label]

    def _tokens(self, line: str) -> Split:
        masked = line if self._pattern is _OBJECTS else _masked(line)
        parts = self._pattern.split(masked)
        if masked != line:
            parts = [line[a:b] for a, b in pairwise(accumulate(map(len, parts), initial=0))]
        split = Split(parts[::2], parts[1::2], [0] * (len(parts) // 2))
        if any(map(_RULE.fullmatch, set(split.texts))):
            for index in reversed(range(len(split.texts))):
                if _RULE.fullmatch(split.texts[index]):
                    split.demote(index)
        return split

    def _trimmed(self, row: list[str]) -> list[str]:
        return row[self._leading : len(row) - self._trailing]

    def scan(self, line: str) -> Split:
        split = self._tokens(line)
        if not self._holds_cards(line, split):
            return Split([line], [], [])
        if 2 * len(split.texts) > self._width:
            for index in [0] * self._leading + [-1] * self._trailing:
                split.demote(index % len(split.texts))
        if self.numeric and len(split.texts) > 1:
            for end in (0, -1):
                while split.texts and self._is_a_word(split.texts[end]):
                    split.demote(end % len(split.texts))
        split.cards[:] = map(self._codes.__getitem__, split.texts)
        return split

    def _is_a_word(self, text: str) -> bool:
        return text.isalpha() and text not in self._known and not damage.is_hole(text)

    def _holds_cards(self, line: str, split: Split) -> bool:
        count = len(split.texts)
        if _is_a_frames_header(line):
            return False
        labels = list(map(self._labels.__getitem__, split.texts))
        fitting = sum(map(self._known.__contains__, labels))
        if fitting < count:
            fitting += sum(
                damage.is_hole(label) or (self.numeric and _is_whole_number(label))
                for label in labels
                if label not in self._known
            )
        usual_lead = shape_of(split.gaps[0]).strip() in self._leads
        if count == 1 and self._width == 1:
            near = self.numeric and any(map(str.isdigit, labels[0]))
            return bool(fitting or near) and (usual_lead or not WORD.search(split.gaps[0]))
        if count == 1:
            ends_a_list = self._pattern is _OBJECTS or "]" in split.gaps[1]
            return fitting == 1 and ends_a_list and not WORD.search(split.gaps[0])
        return count > 0 and (fitting == count or (fitting >= 3 and fitting >= 0.6 * count))


_RULE = re.compile(r"[-=*_#~+.:/\\─-╿]+")


def _is_a_frames_header(line: str) -> bool:
    """A data frame numbers its columns, and has no name over its index."""
    return line.startswith((",0,1,2,3", ";0;1;2;3", "\t0\t1\t2\t3"))


def _is_whole_number(label: str) -> bool:
    return label.removeprefix("-").isdecimal() and len(label) <= 20


def _masked(line: str) -> str:
    """The line with its headings, keys and numbering blanked out."""
    if heading := _HEADING.match(line):
        timed = re.search(r"\d\d:$", heading[0]) and line[heading.end() :][:1].isdigit()
        if not timed and '"' not in heading[0] and line.count(":") < 10:
            line = _BLANK * heading.end() + line[heading.end() :]
    if re.search(r"[:=(\[{#).]|//", line):
        line = _NOT_CARDS.sub(lambda found: _BLANK * len(found[0]), line)
    return line


def _are_compound(pattern: re.Pattern[str], sample: Sequence[str]) -> bool:
    """Whether labels have several words each, as `{12 3}` and `Asso di Coppe` do."""
    lines = sample if pattern is _OBJECTS else map(_masked, sample)
    counts = Counter(text for line in lines for text in pattern.findall(line))
    repeated = {text: count for text, count in counts.items() if count > 1} or counts
    words = [WORD.findall(text) for text in repeated]
    if (
        not 4 <= len(repeated) <= _MOST_COMPOUND_LABELS
        or sum(repeated.values()) < counts.total() / 2
    ):
        return False
    if pattern is _CELLS and all(word.isdigit() for label in words for word in label):
        return False
    # Short decks or hands in brackets look like objects, but do not share their parts so widely.
    parts = {word for label in words for word in label}
    several = sum(1 < len(label) <= 8 for label in words) > len(words) / 2
    return several and len(parts) < len(words) and len({frozenset(label) for label in words}) > 2


def _extra_columns(rows: list[list[str]]) -> tuple[int, int]:
    """How many columns at each end hold an index, a seed or a time, and not cards."""
    extra = [0, 0]
    for side, end in enumerate((0, -1)):
        while len(rows) > 1 and len(rows[0]) > 2 and extra[side] < 4:
            rest = [row[:-1] if side else row[1:] for row in rows]
            if len({frozenset(row) for row in rows}) < len(rows) / 2 + 0.5:
                break
            if not _is_not_cards([row[end] for row in rows], rest):
                break
            rows = rest
            extra[side] += 1
    return extra[0], extra[1]


def _is_not_cards(column: list[str], rest: list[list[str]]) -> bool:
    if all(map(_is_whole_number, column[1:])) and len(column) > 2:
        steps = [int(after) - int(before) for before, after in pairwise(column[1:])]
        if steps.count(1) >= max(0.8 * len(steps), 3):
            return True
    sets = Counter(frozenset(row) for row in rest)
    if 2 * max(sets.values()) > len(rest):
        return True
    inside = {label for row in rest for label in row}
    outside = {label for label in column if label not in inside}
    return len(outside) > max(len(column) / 2, 60) or (
        len(set(column)) == 1 and column[0].isalpha() and any(map(_is_whole_number, inside))
    )
