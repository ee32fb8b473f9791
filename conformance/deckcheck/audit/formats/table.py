"""CSV and other tables with a card a row. The header says which columns hold the card."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from deckcheck.audit.deals import UNREADABLE
from deckcheck.audit.formats.grid import (
    SPACES,
    cell_at,
    cells_of,
    columns_of_deal_numbers,
    named_cells,
)
from deckcheck.audit.formats.rows import Boundary, Break, CardRow
from deckcheck.audit.formats.text import TextFormat
from deckcheck.audit.notations import damage, vocabulary
from deckcheck.audit.notations.scanning import Scanner, Split, clean

_LINES_BEFORE_A_HEADER = 20
_ROWS_STUDIED = 40
_MOST_COLUMNS = 20


@dataclass(frozen=True)
class Header:
    separator: str
    names: tuple[str, ...]
    card_columns: tuple[int, ...]
    """The rank's and the suit's, or the one that holds the whole card."""

    @cached_property
    def card_names(self) -> list[str]:
        return [self.names[column] for column in self.card_columns]

    def select(self, line: str) -> tuple[str, list[str]] | None:
        """A row's card, and all its cells. None for a line that is no row of the table."""
        cells = cells_of(line, self.separator)
        if len(cells) <= max(self.card_columns) or any(cells[len(self.names) + 1 :]):
            return None
        if self.separator == SPACES and len(cells) > len(self.names):
            del cells[0]  # A printed data frame has no name for its index.
        card = [cells[column] for column in self.card_columns]
        if not any(card) or [_key(cell) for cell in card] == self.card_names:
            return None
        return (card[0] if len(card) == 1 else f"({card[0]}, {card[1]})"), cells

    def cards_in(self, lines: Sequence[str]) -> list[str]:
        return [selected[0] for selected in map(self.select, lines) if selected]


class TableFormat(TextFormat):
    name = "csv"

    def __init__(self, scanner: Scanner, header: Header, subject: str) -> None:
        super().__init__(scanner, (), subject)
        self._header = header
        self._cells: list[str] = []
        self.description = f"a table with a card a row, under {' and '.join(header.card_names)}"
        self._deal_columns = columns_of_deal_numbers(header.names)
        self._seat_columns = [
            column
            for column, name in enumerate(header.names)
            if vocabulary.mentions(name, "player_words") or vocabulary.is_one_of(name, "hand_names")
        ]

    def read_line(self, text: str, line: int, column: int) -> list[CardRow]:
        if (selected := self._header.select(clean(text))) is None:
            return super().read_line(text, line, column)
        card, cells = selected
        text = clean(text)
        others = [
            (at, cell) for at, cell in enumerate(cells) if at not in self._header.card_columns
        ]
        for at, cell in others:
            if cell.isdecimal():
                self.around.mark(*self.around.counting(f"column {at + 1}", (int(cell[:18]),)))
            elif not damage.is_null(cell) and cell != cell_at(self._cells, at):
                self.around.mark(Boundary(Break.NUMBER, f"column {at + 1}"))
            if at in self._seat_columns:
                self.around.set_name(f"{self._header.names[at]} {cell}")
        self._cells = cells
        self.around.mark_deal_numbers(named_cells(self._deal_columns, cells))
        gaps, texts, cards = self.splits[card]
        if not cards or (min(cards) < 0 and len(self._header.card_columns) > 1):
            gaps, texts, cards = ["", ""], [_as_written(text, card)], [UNREADABLE]
        rows = self.rows_of(Split(["", *gaps[1:-1], ""], texts, cards), text, line, column)
        for at, cell in others:
            # A second column of cards is a list of its own, unless it names the same card.
            if (
                self.scanner.named
                and (split := self.splits[cell]).cards != cards
                and min(split.cards, default=-1) >= 0
            ):
                self.around.set_name(cell_at(self._header.names, at))
                rows += self.rows_of(split, text, line, column)
        return rows


def _as_written(line: str, card: str) -> str:
    """The stretch of a row that holds the card which `Header.select` gave."""
    spans = [(at, at + len(c)) for c in card.strip("()").split(", ") if (at := line.rfind(c)) >= 0]
    return line[min(spans)[0] : max(end for _, end in spans)] if spans else line


def find_header(lines: Sequence[str]) -> Header | None:
    for number, line in enumerate(lines[:_LINES_BEFORE_A_HEADER]):
        if len(line) > 1000 or re.search(r"[:={]", line):
            continue
        for separator in ",;\t|" + SPACES:
            names = tuple(map(_key, cells_of(line, separator)))
            if 2 <= len(names) <= _MOST_COLUMNS and (columns := _card_columns(names)):
                rows = [row for row in lines[number + 1 :][:_ROWS_STUDIED] if re.search(r"\w", row)]
                widths = [len(cells_of(row, separator)) - len(names) for row in rows]
                fitting = sum(0 <= extra <= (separator == SPACES) for extra in widths)
                if fitting > 0.7 * len(rows) and (separator != SPACES or len(columns) == 2):
                    return Header(separator, names, columns)
    return None


def _card_columns(names: tuple[str, ...]) -> tuple[int, ...]:
    rank, suit, card = (
        next((names.index(name) for name in vocabulary.words(key) if name in names), None)
        for key in ("rank_fields", "suit_fields", "card_fields")
    )
    columns = (rank, suit) if rank is not None and suit is not None else (card, suit)
    if columns[0] is None or names.count(names[columns[0]]) > 1:
        return ()
    return tuple(column for column in columns if column is not None)


def _key(cell: str) -> str:
    return re.sub(r"^card[ _-]?(?=[^\W\d]{2})", "", cell.lower())
