"""The reader as the audit sees it: blocks of text in, sound and flawed decks out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from deckcheck.audit.reading.grouping import Grouper, SideHands, StartFilter
from deckcheck.audit.reading.hands import sorted_hands
from deckcheck.audit.reading.layout import Group, cards_of
from deckcheck.audit.reading.pbn import UNEVEN_HANDS, PbnReader
from deckcheck.audit.reading.rows import LINE, Row, RowReader
from deckcheck.audit.reading.sample import take_sample
from deckcheck.audit.reading.scanning import DAMAGED, clean
from deckcheck.audit.reading.source import Block, decode
from deckcheck.audit.reading.survey import ReadOptions, survey
from deckcheck.audit.reading.uniform import Codes, Template, learn_template
from deckcheck.results.reading import Excerpt
from deckcheck.support.text import counted


@dataclass(frozen=True, slots=True)
class Sound:
    """Decks in a row, each card by its place in the pack."""

    cards: Codes
    run: int | None


@dataclass(frozen=True, slots=True)
class Flawed:
    cards: list[int]
    """By the scanner's codes."""
    line: int
    run: int | None
    slips: Sequence[Excerpt] = ()
    remark: str | None = None

    @property
    def unreadable(self) -> Excerpt | None:
        codes = [card for card in self.cards if card < 0]
        slips = zip(codes, self.slips, strict=False)
        return next((slip for code, slip in slips if code == DAMAGED), None)


class DeckReader:
    def __init__(self, blocks: Iterator[Block], name: str, options: ReadOptions) -> None:
        sample = take_sample(blocks, name)
        self._blocks = sample.everything
        self.survey = found = survey(sample, name, options)
        self.layout = layout = found.layout
        self._rows = found.reader
        self._restart()
        groups = [group for row in found.rows for group in self._gather(row)]
        groups += self._finish() if sample.complete else []
        self._side_hands = SideHands(layout, groups, found.named)
        sound = [group for group in groups if self._is_sound(cards_of(group))]
        decks = (group for group in groups if not self._side_hands.includes(group, cards_of(group)))
        self.first_decks = [cards_of(group) for group in decks]
        self._side_hands.last_deck = []
        dealt = [group for group in sound if cards_of(group) != layout.start]
        is_bridge = isinstance(self._rows, PbnReader)
        self.hands = (13,) * 4 if is_bridge else sorted_hands(dealt, layout.pack, found.named)
        self.template = self._learn_template(sample.blocks, dealt)
        self._restart()

    def _restart(self) -> None:
        self._rows.restart()
        self._grouper = Grouper(self.layout)
        self._starts = StartFilter(self.layout.start if self.survey.start_apart else [])
        self._beside = 0
        self._first_beside = 0

    def _learn_template(self, blocks: list[Block], groups: list[Group]) -> Template | None:
        scanner = self.survey.scanner
        if scanner is None or LINE not in self.layout.cuts or self.survey.start_apart:
            return None
        if self.survey.table or self._side_hands.has_whole_decks(groups):
            return None
        texts = {
            (block.run, line): text
            for block in blocks
            for line, text in enumerate(block.lines(), block.line)
        }
        rows = [group[0] for group in groups[:200] if len(group) == 1]
        lines = [(texts.get((row.run, row.line), ""), row.cards) for row in rows]
        scanned = [
            (text, scanner.scan(clean(text)), cards) for text, cards in lines if len(text) < 20_000
        ]
        return learn_template(scanned, self.layout.pack, self.layout.size)

    def _gather(self, row: Row) -> list[Group]:
        if not self.survey.start_apart:
            return self._grouper.add(row)
        return [group for kept in self._starts.add(row) for group in self._grouper.add(kept)]

    def _finish(self) -> list[Group]:
        groups = [group for row in self._starts.flush() for group in self._grouper.add(row)]
        return groups + self._grouper.flush()

    def _is_sound(self, cards: list[int]) -> bool:
        return len(cards) == self.layout.size and not self.layout.pack.surplus(cards)

    def __iter__(self) -> Iterator[Sound | Flawed]:
        for block in self._blocks:
            if block.stopped:
                groups = self._finish()
                unfinished = groups and len(cards_of(groups[-1])) < self.layout.size
                yield from self._judged(groups[:-1] if unfinished else groups)
                self._rows.abandon()
            elif self.template and not block.column and block.data.endswith(b"\n"):
                yield from self._read_fast(block, self.template)
            else:
                yield from self._read_rows(self._rows.rows(block))
        yield from self._read_rows(self._rows.finish())
        yield from self._judged(self._finish())

    def _read_rows(self, rows: Iterator[Row] | list[Row]) -> Iterator[Sound | Flawed]:
        for row in rows:
            if groups := self._gather(row):
                yield from self._judged(groups)

    def _read_fast(self, block: Block, template: Template) -> Iterator[Sound | Flawed]:
        assert isinstance(self._rows, RowReader)
        yield from self._read_rows(self._rows.enter(block))
        sound, decks = template.read(block.data)
        lines = [] if sound.all() else block.data.split(b"\n")
        edges = [0, *(np.flatnonzero(sound[1:] != sound[:-1]) + 1).tolist(), len(sound)]
        codes = list(self.layout.pack.copies)
        for start, end in pairwise(edges):
            if sound[start]:
                yield from self._read_rows(self._rows.finish())
                yield from self._judged(self._finish())
                self._rows.note_row(block.line + end - 1)
                self._side_hands.last_deck = [codes[card] for card in decks[end - 1].tolist()]
                yield Sound(decks[start:end], block.run)
                continue
            for at in range(start, end):
                yield from self._read_rows(self._rows.read_line(decode(lines[at]), block.line + at))

    def _judged(self, groups: list[Group]) -> Iterator[Sound | Flawed]:
        index = self.layout.pack.index
        for group in groups:
            cards, first = cards_of(group), group[0]
            if self._side_hands.includes(group, cards):
                self._beside += bool(cards)
                self._first_beside = self._first_beside or first.line * bool(cards)
            elif first.title == UNEVEN_HANDS:
                yield Flawed(cards, first.line, first.run, first.slips, UNEVEN_HANDS)
            elif self._is_sound(cards):
                yield Sound(np.array([[index[card] for card in cards]], np.uint16), first.run)
            else:
                slips = [slip for row in group for slip in row.slips]
                yield Flawed(cards, first.line, first.run, slips)

    @property
    def notes(self) -> list[str]:
        notes = list(self.layout.notes)
        if self._beside:
            notes.append(
                f"Left out {counted(self._beside, 'hand')} printed beside the decks, the first "
                f"on line {self._first_beside}."
            )
        if isinstance(self._rows, PbnReader) and self._rows.replayed:
            again = counted(self._rows.replayed, "record")
            notes.append(f"Left out {again} with the same board and deal as an earlier one.")
        return notes
