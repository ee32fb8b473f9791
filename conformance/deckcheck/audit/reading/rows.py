"""From lines to rows of cards, each marked with all that sets it apart from the row before.

Which of those marks divide decks is for the layout to find out.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from deckcheck.audit.reading import damage, vocabulary
from deckcheck.audit.reading.scanning import (
    DAMAGED,
    JOKER,
    JOKER_RANK,
    NO_SUIT,
    RANK_HALF,
    SUIT_HALF,
    WORD,
    Memo,
    Scanner,
    Split,
    clean,
    shape_of,
)
from deckcheck.audit.reading.source import Block
from deckcheck.audit.reading.tables import Table, cells_as_written
from deckcheck.results.reading import Excerpt
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import clip

MAX_NESTING = 100
RUN, LINE, BLANK, HEADING = "run", "line", "blank line", "heading"
_NO_GAPS = ["", ""]
_MOST_MARKS = 200
_TOKENS_LIKE_A_DECK = 20


@dataclass(slots=True)
class Row:
    """Cards that stand together: on one line, in one list, under one label."""

    cards: list[int]
    line: int
    run: int | None
    marks: set[str]
    title: str = ""
    """The label before it or the heading above it, with numbers blurred."""
    slips: list[Excerpt] = field(default_factory=list)
    """The text of each card that is DAMAGED or a HOLE."""


class _Gap(NamedTuple):
    """The text between two cards."""

    closes: int
    """The most brackets that stand closed at any point."""
    net: int
    peak: int
    title: str
    numbers: tuple[int, ...]
    style: str


def _gap(text: str) -> _Gap:
    depth = low = peak = 0
    for bracket in re.finditer(r"[\[\]{}()]", text):
        depth += 1 if bracket[0] in "[{(" else -1
        low, peak = min(low, depth), max(peak, depth)
        if peak > MAX_NESTING:
            break
    text = text[:200]
    title = " ".join(re.findall(r"[^\W_]+|#", shape_of(text))).lower()
    numbers = tuple(int(number[:18]) for number in re.findall(r"\d+", text)[:6])
    return _Gap(-low, depth, peak, title, numbers, "".join(shape_of(text).split()))


class PassedOver:
    """The lines that hold text and no cards."""

    def __init__(self) -> None:
        self.count = 0
        self.first: Excerpt | None = None

    def add(self, text: str, line: int, run: int | None) -> None:
        self.count += 1
        self.first = self.first or Excerpt(line=line, run=run, text=clip(text.strip(), 200))


class RowReader:
    def __init__(self, scanner: Scanner, table: Table | None, sample: Sequence[str], name: str):
        self._table, self._name = table, name
        self._splits: Memo[str, Split] = Memo(lambda line: scanner.scan(clean(line)))
        self._gaps = Memo(_gap)
        self._joins = Memo(self._keeps_the_row)
        splits = [self._splits[line] for line in sample[:300]] if table is None else []
        step = 2 if any(min(split.cards, default=0) <= RANK_HALF for split in splits) else 1
        self._in_fields = step == 2
        between = Counter(gap for split in splits for gap in split.gaps[step:-1:step])
        styles: Counter[_Gap] = Counter()
        for gap, count in between.items():
            styles[self._gaps[gap]._replace(numbers=())] += count
        self._usual = max(styles, key=styles.__getitem__, default=_gap(" "))
        self._empty_decks = _empty_decks(splits)
        self.restart()

    def restart(self) -> None:
        """Forget what was read, and keep what was learnt."""
        self.passed_over = PassedOver()
        self._preamble: set[str] = set()
        self._marks: set[str] = set()
        self._run: int | None = -1
        self._last_line = self._heading_line = 0

    def _begin_run(self, run: int | None) -> None:
        self._run = run
        self._numbers: dict[str, tuple[int, ...]] = {}
        self._cells: list[str] = []
        self._half: tuple[int, Excerpt] | None = None
        self.note_row(0)
        self._marks = {RUN}

    def note_row(self, line: int) -> None:
        """A row was taken from this line, so the marks so far are spent."""
        self._marks, self._title, self._last_line = set(), "", line
        self._depth = self._closed = 0

    def enter(self, block: Block) -> Iterator[Row]:
        if block.run != self._run:
            yield from self.finish()
            self._begin_run(block.run)

    def abandon(self) -> None:
        """The input was cut off, so half a card is nobody's fault."""
        self._half = None

    def finish(self) -> Iterator[Row]:
        """Half a card that is left over is a damaged one."""
        if self._run != -1 and self._half:
            slip, self._half = self._half[1], None
            yield Row([DAMAGED], slip.line, self._run, set(), slips=[slip])

    def rows(self, block: Block) -> Iterator[Row]:
        yield from self.enter(block)
        for offset, text in enumerate(block.lines()):
            yield from self.read_line(text, block.line + offset, 0 if offset else block.column)

    def read_line(self, text: str, line: int, column: int = 0) -> list[Row]:
        selected = self._table.select(clean(text)) if self._table else None
        split = self._splits[selected[0] if selected else text]
        if selected:
            self._mark_cells(selected[1])
            if len(split.cards) != 1:
                split = Split(["", ""], [cells_as_written(text, selected[0])], [DAMAGED])
        gaps, _, cards = split
        if not cards:
            return self._pass_over(text, gaps[0], line)
        if gaps == _NO_GAPS and cards[0] >= 0 and not self._half:
            # A card alone on its line, of which there may be fifty million.
            row = self._new_row(line)
            row.cards.append(cards[0])
            row.marks.add("width 1")
            return [row]
        self._cross(gaps[0], line)
        if min(cards) >= 0 and not self._half and all(map(self._joins.__getitem__, gaps[1:-1])):
            rows = [self._new_row(line)]
            rows[0].cards += cards
        else:
            rows = self._divide(split, text, line, column)
        if rows and self._gaps[gaps[-1]].numbers:
            rows[-1].marks |= self._counting(self._gaps[gaps[-1]], "after")
        self._track_brackets(self._gaps[gaps[-1]], line)
        for row in rows:
            row.marks.add(f"width {len(row.cards)}")
        return rows

    def _keeps_the_row(self, text: str) -> bool:
        gap = self._gaps[text]
        if not self._in_fields:
            return gap.style == self._usual.style
        titled = gap.style != self._usual.style and vocabulary.mentions(text, "player_words")
        return gap.closes <= self._usual.closes and not titled

    def _divide(self, split: Split, text: str, line: int, column: int) -> list[Row]:
        rows: list[Row] = []
        at = 0
        for index, (gap, spelling, card) in enumerate(zip(*split, strict=False)):
            at += len(gap)
            start, at = at, at + len(spelling)
            if index and self._half is None and not self._joins[gap]:
                self._cross(gap, line)
                self._marks.add("row")
            slip = None
            if card < 0:
                # Cleaning only ever shortens a line, so the text stands here or farther on.
                start = max(text.find(spelling, start, start + 20_000), start)
                slip = Excerpt(
                    line=line, column=column + start + 1, run=self._run, text=clip(spelling, 200)
                )
            for whole, whole_slip in self._paired(card, slip):
                if not rows or "row" in self._marks:
                    rows.append(self._new_row(line))
                rows[-1].cards.append(whole)
                if whole_slip:
                    rows[-1].slips.append(whole_slip)
        return rows

    def _paired(self, card: int, slip: Excerpt | None) -> list[tuple[int, Excerpt | None]]:
        """Join a rank and a suit that were found apart."""
        is_half = card <= RANK_HALF or (card == DAMAGED and self._in_fields)
        held, self._half = self._half, None
        if not is_half or slip is None:
            return [*([(DAMAGED, held[1])] if held else []), (card, slip)]
        if held is None or (held[0] <= SUIT_HALF) == (card <= SUIT_HALF):
            self._half = card, slip
            return [(DAMAGED, held[1])] if held else []
        (suit, suit_slip), (rank, rank_slip) = sorted([held, (card, slip)], key=lambda h: h[0])
        if rank == RANK_HALF - JOKER_RANK:
            return [(JOKER, None)]
        if rank == DAMAGED or suit == SUIT_HALF - NO_SUIT:
            return [(DAMAGED, rank_slip if rank == DAMAGED else suit_slip)]
        return [((SUIT_HALF - suit) * 13 + RANK_HALF - rank, None)]

    def _new_row(self, line: int) -> Row:
        marks = self._marks
        if line != self._last_line:
            marks.add(LINE)
        if self._closed:
            marks.update(f"list {depth}" for depth in range(1, min(self._closed, 6) + 1))
        row = Row([], line, self._run, marks, self._title)
        self.note_row(line)
        return row

    def _cross(self, text: str, line: int) -> None:
        """Take in the text before a card."""
        gap = self._gaps[text]
        self._track_brackets(gap, line)
        if gap.title and len(self._marks) < _MOST_MARKS:
            self._marks.add(f"title {gap.title}")
            self._marks |= self._counting(gap, "before")
            if not self._title or not self._in_fields:
                self._title = gap.title

    def _track_brackets(self, gap: _Gap, line: int) -> None:
        if self._depth + gap.peak > MAX_NESTING:
            raise CannotCheck(
                f"{self._name}, line {line}: brackets are nested deeper than the limit of "
                f"{MAX_NESTING}"
            )
        self._closed = max(self._closed, gap.closes - self._depth)
        self._depth += gap.net

    def _counting(self, gap: _Gap, side: str) -> set[str]:
        """Marks for each number of a title that moved on, or began again."""
        if not gap.numbers:
            return set()
        if len(self._numbers) > _MOST_MARKS:
            self._numbers.clear()
        key = f"{side} {gap.title}"
        last, self._numbers[key] = self._numbers.get(key, ()), gap.numbers
        marks = set()
        for index, number in enumerate(gap.numbers):
            if index >= len(last) or number < last[index]:
                marks.add(f"restart {index} {key}")
            if index >= len(last) or number != last[index]:
                marks.add(f"number {index} {key}")
        return marks

    def _mark_cells(self, cells: list[str]) -> None:
        for index, cell in enumerate(cells):
            last = self._cells[index] if index < len(self._cells) else None
            if cell != last:
                self._marks.add(f"number in column {index}")
                if last is None or (cell.isdecimal() and (len(cell), cell) < (len(last), last)):
                    self._marks.add(f"restart in column {index}")
        self._cells = cells

    def _pass_over(self, text: str, cleaned: str, line: int) -> list[Row]:
        gap = self._gaps[cleaned]
        if self._is_an_empty_deck(gap):
            self._cross(cleaned, line)
            return [self._new_row(line)]
        if not gap.title:
            self._track_brackets(gap, line)
            self._marks.add(BLANK if not gap.style.strip(",;") else f"rule {gap.style[:10]}")
            return []
        if not self._last_line and len(self._preamble) < _MOST_MARKS:
            self._preamble.add(text)
        elif text not in self._preamble and _is_like_a_deck(cleaned):
            row = self._new_row(line)
            row.cards.append(DAMAGED)
            row.slips.append(Excerpt(line=line, run=self._run, text=clip(text, 200)))
            return [row]
        rows = []
        # `Deck 7:` straight above `Deck 8:` had nothing under it.
        numbered = gap.numbers and vocabulary.mentions(gap.title, "deck_words")
        if numbered and self._title == gap.title:
            rows.append(self._new_row(self._heading_line))
        self.passed_over.add(text, line, self._run)
        self._marks.add(HEADING)
        self._heading_line = line
        depth = self._depth
        self._cross(cleaned, line)
        if not re.search(r"[\[{]", cleaned):
            self._depth = min(depth, self._depth)  # Prose may leave a bracket open.
        return rows

    def _is_an_empty_deck(self, gap: _Gap) -> bool:
        return bool(self._empty_decks) and _frame(gap.style) in self._empty_decks


def _frame(style: str) -> str:
    return re.sub(r"([,;])\1+", r"\1", re.sub("[\"']", "", style)).replace("],", "]")


def _empty_decks(splits: Sequence[Split]) -> set[str]:
    """What the usual line of many cards would look like with none."""
    long = [split.gaps for split in splits if len(split.cards) >= _TOKENS_LIKE_A_DECK]
    ends = Counter((_gap(gaps[0]).style, _gap(gaps[-1]).style) for gaps in long)
    frames = set()
    for (before, after), count in ends.items():
        if "[" in before and "]" in after and 2 * count >= len(long):
            frames.add(_frame(before[: before.index("[") + 1] + after[after.rindex("]") :]))
        elif 2 * count >= len(long) and WORD.search(before.replace("#", "0")):
            frames.add(_frame(before + after))
    return frames - {"#"}


def _is_like_a_deck(text: str) -> bool:
    if len(text) < 2 * _TOKENS_LIKE_A_DECK - 1:
        return False
    tokens = damage.TOKEN.findall(text[:2000])
    short = [token for token in tokens if len(token) <= 3 and WORD.search(token)]
    return len(short) >= max(_TOKENS_LIKE_A_DECK, 0.9 * len(tokens))
