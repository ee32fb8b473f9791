"""Scanning lines for cards that have no names we know: numbers, or any other labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from statistics import median

from deckcheck.audit.deals import NOT_A_CARD, UNREADABLE
from deckcheck.audit.majority import nearly_all
from deckcheck.audit.notations import damage, vocabulary
from deckcheck.audit.notations.grids import unseen_in_a_grid
from deckcheck.audit.notations.headings import is_a_heading, numbered_headings, titles
from deckcheck.audit.notations.index_columns import counts_up, extra_columns, is_whole_number
from deckcheck.audit.notations.scanning import (
    WORD,
    Memo,
    Split,
    shape_of,
)
from deckcheck.stats.shape import MAX_CARDS
from deckcheck.support.text import counted

_MOST_LABELS = 5000
_MOST_SUITS = 6
_MOST_WORDS_IN_A_NAME = 7
_SHORTEST_DECK = 13
_SHORTEST_HALF = 16
_WORDS_FOR_ONE_CARD = "card_fields", "turned_words", "discard_words", "street_words"
_BLANK = "\x01"
_WORD = r"""[^\s,;|\[\](){}<>"'\x01]+"""
_WORDS = re.compile(f"({_WORD})")
_CELLS = re.compile(r"""([^\s,;|\[\]{}"'\x01](?:[^\t,;|\[\]{}"\x01]{0,60}[^\s,;|\[\]{}"'\x01])?)""")
_LINES = re.compile(r"(\S(?:.{0,80}\S)?)")
_OBJECTS = re.compile(r"([\[({<][^\[\](){}<>]{1,80}[\])}>])")
_NOT_CARDS = re.compile(
    r"""(?:\d{4}-\d\d-\d\d[T ])?(?<!\d)\d\d?:\d\d:\d\d(?:\.\d+)?Z?"""  # a time of day
    r"""|["']\w{1,30}["']: ?(?:[\w.+-]{1,40}|["'][^"']{0,40}["'])?"""  # a key with its value
    r"|(?<!\w)\w{1,30} ?= ?(?:(?=\w{1,20}, ?\w{1,20}\b(?! ?[=:]))|[\w.+-]{0,40}(?![\w.+-]))"
    r"|(?<![\w.])[^\W\d][\w.]{0,30}(?=[(\[{])"  # the name of a type
    r"|\(\d+ [^\W\d]{1,20}\)|^\s{0,9}(?:\[\[\d+\]\]$|\[\d+\] |\d+[.)]\s(?!\s*\d+\.)|#\d+|#.*|//.*)"
    r"|(?<![^\s,;])[^\W\d]{1,30}(?: #?\d+)? ?:| (?:->|→) "
)
_HEADING = re.compile(
    r"[^\[\]{}:]{0,80}:|\s*[\w ]{0,30}(?:\[ *\d+\]| \d+) *(?:=>?|->)|\s*[^\W\d][\w ]{0,40}(?=\[)"
)
_LETTER = re.compile(r"[^\W\d_]")
_NUMBER = re.compile(r"-?\d{1,20}(?:\.\d{0,20})?(?:e[+-]\d\d)?")
_RULE = re.compile(r"[-=*_#~+.:/\\()─-╿ ]+")


class LabelCodes:
    """Numbers the labels as they are met."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._numbered: dict[str, int] = {}
        self._reserved: list[int] = []

    def code_of(self, label: str) -> int:
        if label not in self._numbered:
            if len(self.names) >= _MOST_LABELS:
                return UNREADABLE
            if self._reserved:
                self._numbered[label] = self._reserved.pop()
            else:
                self._numbered[label] = len(self.names)
                self.names.append(label)
        return self._numbered[label]

    def reserve(self, name: str) -> str:
        """Keep a code, under this name, for a card of the pack that has not been seen yet."""
        if name not in self._numbered:
            self._numbered[name] = len(self.names)
            self._reserved.append(len(self.names))
            self.names.append(name)
        return name


class LabelScanner(LabelCodes):
    named = False

    def __init__(self, sample: Sequence[str], stated: Sequence[str] = ()) -> None:
        """`stated` are the names in the user's own pack."""
        super().__init__()
        self._codes = Memo(self._code)
        self._labels = Memo(self._label)
        self._stated = {name.casefold(): name for name in stated}
        self._pattern = _pattern_for(sample, stated)
        self._in_pairs = self._first_is_odd = False
        lines = [line for line in sample if not _is_a_frames_header(line)]
        rows = [split.texts for line in lines if (split := self._tokens(line)).texts]
        if self._pattern is _WORDS and not stated:
            typical = _typical(rows)
            rest = [row[len(row) % 2 :] for row in typical]
            self._first_is_odd = _are_pairs(rest) and _kinds_of_pairs(rest) < _kinds_of_pairs(
                typical
            )
            self._in_pairs = self._first_is_odd or _are_pairs(typical)
        splits = [split for line in lines if (split := self._tokens(line)).texts]
        rows = [[self._labels[text] for text in split.texts] for split in splits]
        has_a_header = bool(stated) and len(rows) > 1 and set(stated).isdisjoint(rows[0])
        rows = _without_prose(rows[has_a_header:])
        seen = Counter(label for row in rows for label in row)
        numbers = sum(count for label, count in seen.items() if is_whole_number(label))
        self.numeric = numbers > seen.total() / 2 or (numbers >= 10 and numbers > seen.total() / 4)
        typical = _typical(rows)
        self._width = len(typical[0]) if typical else 0
        self._leading, self._trailing = extra_columns(typical, stated)
        self._leading = max(self._leading, len(lines) < len(sample))
        self._known = self._usual_labels(typical, seen) | set(stated)
        leads = Counter(shape_of(split.gaps[0]).strip() for split in splits)
        self._leads_to_a_card = _leads_to_one_card(splits, self._known) if self.numeric else set()
        self._leads = {lead for lead, count in leads.items() if count >= len(splits) / 8}

    def _usual_labels(self, typical: list[list[str]], seen: Counter[str]) -> set[str]:
        counts = Counter(
            label for row in typical for label in row[self._leading : len(row) - self._trailing]
        )
        usual = median(counts.values()) / 4 if counts else 0
        # A card with one copy, among cards with four, may be missing from a deck that is cut off.
        least = max(usual - 1, min(usual, 2))
        known = {label for label in counts if seen[label] >= least}
        serials = {
            shape for shape in map(shape_of, known) if re.fullmatch(r"[^\W\d]#|#[^\W\d]", shape)
        }
        if all(shape_of(label) in serials for label in known):  # Such as C0 to S12.
            known |= {label for label in seen if shape_of(label) in serials and usual < 1}
        if self.numeric:
            known |= {label for label in seen if is_whole_number(label) and seen[label] > 1}
        if self.numeric and _are_numbered_cards(known):
            known = {x for x in known if is_whole_number(x) or vocabulary.mentions(x, "jokers")}
        if self._width == 1:  # A heading looks like one more card.
            known = {label for label in known if not is_a_heading(label)}
            known -= numbered_headings(seen)
            known -= titles([label for (label,) in typical if label in known])
        return known | set(unseen_in_a_grid(known))

    @property
    def description(self) -> str:
        kind = "numbers" if self.numeric else "labels, as they are"
        kind = "labels of two parts, as they are" if self._in_pairs else kind
        if self._trailing:
            return f"{kind}, but for the last {counted(self._trailing, 'column')}"
        return kind

    def ends_within_a_card(self, line: str) -> bool:
        return False

    def _label(self, text: str) -> str:
        if self._pattern is _OBJECTS or self._in_pairs:
            return " ".join(re.sub(r"""[\[\](){}<>"',;|]""", " ", text).split())
        if _NUMBER.fullmatch(text) and float(text).is_integer():
            return str(int(text if text.isdigit() else float(text)))
        return self._stated.get(text.casefold(), text)

    def _code(self, text: str) -> int:
        label = self._labels[text]
        if damage.is_null(text) and label not in self._stated.values():
            return NOT_A_CARD
        if self.numeric and not is_whole_number(label) and label not in self._known:
            return UNREADABLE
        return self.code_of(label)

    def _tokens(self, line: str) -> Split:
        masked = line if self._pattern in (_OBJECTS, _LINES) else _masked(line)
        parts = self._pattern.split(masked)
        if masked != line:
            parts = [line[a:b] for a, b in pairwise(accumulate(map(len, parts), initial=0))]
        if self._first_is_odd:
            parts[:3] = ["".join(parts[:3])]
        if self._in_pairs:
            parts = _paired(parts)
        split = Split(parts[::2], parts[1::2], [0] * (len(parts) // 2))
        if any(map(_RULE.fullmatch, set(split.texts))):
            for index in reversed(range(len(split.texts))):
                text = split.texts[index]
                if _RULE.fullmatch(text) and text not in self._stated:
                    split.demote(index)
        return split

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
        return text[:3].isalpha() and text not in self._known and not damage.is_null(text)

    def _holds_cards(self, line: str, split: Split) -> bool:
        count = len(split.texts)
        if _is_a_frames_header(line):
            return False
        labels = list(map(self._labels.__getitem__, split.texts))
        fitting = sum(map(self._known.__contains__, labels))
        if fitting < count:
            fitting += sum(
                damage.is_null(label) or (self.numeric and is_whole_number(label))
                for label in labels
                if label not in self._known
            )
        usual_lead = shape_of(split.gaps[0]).strip() in self._leads
        lead = split.gaps[0]
        if count == fitting == 1 and (lead in self._leads_to_a_card or _opens_a_list(lead)):
            return True
        if count == 1 and self._width == 1:
            near = self.numeric and any(map(str.isdigit, labels[0]))
            return bool(fitting or near) and (usual_lead or not WORD.search(split.gaps[0]))
        if count == 1:
            ends_a_list = self._pattern is _OBJECTS or "]" in split.gaps[1]
            is_wrapped = split.gaps[0].startswith(" ") and not WORD.search("".join(split.gaps))
            is_a_name = usual_lead and (not self.numeric or is_wrapped)
            return fitting == 1 and (is_a_name or (ends_a_list and not WORD.search(split.gaps[0])))
        return count > 0 and (fitting == count or (fitting >= 3 and fitting >= 0.6 * count))


def _leads_to_one_card(splits: Sequence[Split], known: set[str]) -> set[str]:
    """Such as "River: ", if its numbers range as cards do. A count of turns does not."""
    numbers = defaultdict(list)
    for gaps, texts, _ in splits:
        if len(texts) == 1 and vocabulary.mentions(gaps[0][-40:], *_WORDS_FOR_ONE_CARD):
            numbers[gaps[0]].append(texts[0])
    alone = {texts[0] for gaps, texts, _ in splits if gaps == ["", ""]}
    are_ranks = alone <= known and not all(map(str.isdecimal, alone))  # No count is a king.
    return ({""} if are_ranks else set()) | {
        lead
        for lead, each in numbers.items()
        if len(set(each)) > _SHORTEST_DECK
        if nearly_all(number in known for number in each) and not counts_up(each)
    }


def _opens_a_list(lead: str) -> bool:
    """As in `"upcard": [12]`."""
    return lead.endswith((":[", ": [")) and vocabulary.mentions(lead[-40:], *_WORDS_FOR_ONE_CARD)


def _are_numbered_cards(labels: set[str]) -> bool:
    """Whether the numbers among them are a whole pack, so that a few words are not cards."""
    words = sum(not is_whole_number(label) for label in labels)
    return labels >= set(map(str, range(1, 52))) and words < _SHORTEST_DECK


def _is_a_frames_header(line: str) -> bool:
    """A data frame numbers its columns, and has no name over its index."""
    return line.startswith((",0,1,2,3", ";0;1;2;3", "\t0\t1\t2\t3"))


def _typical(rows: list[list[str]]) -> list[list[str]]:
    """The rows of the width that holds most of the labels."""
    widths = Counter(len(row) for row in rows for _ in row)
    width = max(widths, key=widths.__getitem__, default=0)
    return [row for row in rows if len(row) == width]


def _without_prose(rows: list[list[str]]) -> list[list[str]]:
    """Where long rows hold the same labels in ever new orders, those are the cards."""
    orders = {tuple(row) for row in rows if len(row) >= _SHORTEST_DECK}
    for deck, count in Counter(tuple(sorted(row)) for row in orders).most_common(1):
        if count > max(len(orders) / 2, 2):
            return [
                row
                for row in rows
                if sum(map(set(deck).__contains__, row)) > 0.8 * len(row)
                or _SHORTEST_HALF <= len(row) == len(deck)  # The shuffle may miss that half.
            ]
    return rows


@cache
def _figures() -> re.Pattern[str]:
    """Such as `Scores: [14, 5]`, which would pass for numbered cards."""
    name = vocabulary.whole_word(vocabulary.words("figure_words"))
    numbers = r"-?\d{1,9}(?:(?:, ?| )-?\d{1,9}){0,12}"
    listed = rf"""{name}["']? ?[:=] ?(?:[\[(]{numbers}[\])]|{numbers} *$)"""
    return re.compile(rf"(?i){listed}|(?:{name}|\bseed):? \d{{1,20}}(?=\)| *$)")


def _masked(line: str) -> str:
    """The line with its headings, keys and numbering blanked out."""
    if _LETTER.search(line):
        line = _figures().sub(lambda found: _BLANK * len(found[0]), line)
    if heading := _HEADING.match(line):
        timed = re.search(r"\d\d:$", heading[0]) and line[heading.end() :][:1].isdigit()
        if not timed and '"' not in heading[0] and line.count(":") < 10:
            line = _BLANK * heading.end() + line[heading.end() :]
    if re.search(r"[:=(\[{#).>→]|//", line):
        line = _NOT_CARDS.sub(lambda found: _BLANK * len(found[0]), line)
    return line


def _pattern_for(sample: Sequence[str], stated: Sequence[str]) -> re.Pattern[str]:
    """Whether a card is a word, a cell such as `Asso di Coppe`, or an object such as `{12 3}`."""
    phrases = [name for name in stated if not _WORDS.fullmatch(name)]
    objects = Counter(text for line in sample for text in _OBJECTS.findall(line))
    words = [WORD.findall(text) for text in _recurring(objects)]
    # Short decks or hands in brackets look like objects, but have no part with few values.
    if (
        sum(1 < len(label) <= 8 for label in words) > len(words) / 2
        and any(len(set(part)) <= _MOST_SUITS for part in zip(*words, strict=False))
        and len({word for label in words for word in label}) < len(words)
        and len({frozenset(label) for label in words}) > 2
    ):
        return _OBJECTS
    if phrases:
        return re.compile(rf"((?<!\w){vocabulary.any_of(phrases)}(?!\w)|{_WORD})", re.IGNORECASE)
    cells = Counter(text for line in sample for text in _CELLS.findall(_masked(line)))
    cells = Counter({text: n for text, n in cells.items() if not is_a_heading(text)})
    words = [text.split() for text in _recurring(cells)]
    several = [label for label in words if len(label) > 1]
    several = several if max(map(len, several), default=0) <= _MOST_WORDS_IN_A_NAME else []
    parts = [word for label in several for word in label]
    if all(any(map(str.isdigit, word)) or vocabulary.mentions(word, "joiners") for word in parts):
        return _WORDS
    # The words of a name keep their places. The cards of a hand turn up anywhere.
    firsts, lasts = ({label[end] for label in several} for end in (0, -1))
    is_rare = sum(cells[" ".join(label)] for label in several) < cells.total() / 30
    if is_rare or len(firsts & lasts) > len(lasts) / 2:
        return _WORDS
    return _LINES if _has_a_name_a_line(sample) else _CELLS


def _has_a_name_a_line(sample: Sequence[str]) -> bool:
    """Whether whole lines recur in ever new orders, and only a few of them hold a comma."""
    lines = [text for line in sample if (text := line.strip())]
    names = _recurring(Counter(lines))
    in_parts = sum(not _CELLS.fullmatch(name) for name in names)
    return 0 < in_parts < len(names) / 2 and len(set(pairwise(lines))) > 2 * len(set(lines))


def _recurring(counts: Counter[str]) -> list[str]:
    """The texts that make up a pack, or nothing if most are seen only once."""
    repeated = {text: count for text, count in counts.items() if count > 1} or counts
    closed = 4 <= len(repeated) <= MAX_CARDS and sum(repeated.values()) >= counts.total() / 2
    return list(repeated) if closed else []


def _are_pairs(rows: list[list[str]]) -> bool:
    """Whether every other column holds one of a few suits, and those between hold ranks."""
    rows = rows[1:] if len(rows) > 2 else rows  # The first may be a header.
    paired = len(rows[0]) // 2 * 2 if rows else 0
    columns = [{label for row in rows for label in row[at:paired:2]} for at in (0, 1)]
    suits, ranks = sorted(map(len, columns))
    enough = len(rows) * paired >= 8 * _MOST_SUITS
    return enough and 2 <= suits <= _MOST_SUITS and 1.5 * suits <= ranks <= 20


def _kinds_of_pairs(rows: list[list[str]]) -> int:
    return len({pair for row in rows for pair in zip(row[::2], row[1::2], strict=False)})


def _paired(parts: list[str]) -> list[str]:
    """Gaps and texts in turn, with each two texts made one. An odd one joins the last gap."""
    paired = [parts[0]]
    for at in range(1, len(parts), 4):
        if at + 2 < len(parts):
            paired += ["".join(parts[at : at + 3]), parts[at + 3]]
        else:
            paired[-1] += "".join(parts[at:])
    return paired
