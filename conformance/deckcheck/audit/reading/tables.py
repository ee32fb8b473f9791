"""Tables with a card a row, whose header says which columns hold the card."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass

from deckcheck.audit.reading import vocabulary

_LINES_BEFORE_A_HEADER = 20
_MOST_COLUMNS = 20
_SPACES = " "


@dataclass(frozen=True)
class Table:
    separator: str
    header: tuple[str, ...]
    card_columns: tuple[int, ...]
    """The rank's and the suit's, or the one that holds the whole card."""

    def select(self, line: str) -> tuple[str, list[str]] | None:
        """A row's card, and its other cells. None for a line that is no row of the table."""
        cells = _cells(line, self.separator)
        if len(cells) <= max(self.card_columns) or len(cells) > len(self.header) + 1:
            return None
        if self.separator == _SPACES and len(cells) > len(self.header):
            del cells[0]  # A printed data frame has no name for its index.
        card = [cells[column] for column in self.card_columns]
        if not any(card) or [_key(cell) for cell in card] == self._names():
            return None
        others = [cell for column, cell in enumerate(cells) if column not in self.card_columns]
        return (card[0] if len(card) == 1 else f"({card[0]}, {card[1]})"), others

    def _names(self) -> list[str]:
        return [self.header[column] for column in self.card_columns]

    @property
    def description(self) -> str:
        return f"a table with a card a row, under {' and '.join(self._names())}"


def cells_as_written(line: str, card: str) -> str:
    """The stretch of a row that holds the card which `Table.select` gave."""
    spans = [(at, at + len(c)) for c in card.strip("()").split(", ") if (at := line.rfind(c)) >= 0]
    return line[min(spans)[0] : max(end for _, end in spans)] if spans else line


def find_table(lines: Sequence[str]) -> Table | None:
    for number, line in enumerate(lines[:_LINES_BEFORE_A_HEADER]):
        if len(line) > 1000 or re.search(r"[:={]", line):
            continue
        for separator in ",;\t|" + _SPACES:
            header = tuple(map(_key, _cells(line, separator)))
            if 2 <= len(header) <= _MOST_COLUMNS and (columns := _card_columns(header)):
                table = Table(separator, header, columns)
                rows = [row for row in lines[number + 1 : number + 40] if re.search(r"\w", row)]
                widths = [len(_cells(row, separator)) - len(header) for row in rows]
                fitting = sum(0 <= extra <= (separator == _SPACES) for extra in widths)
                if fitting > 0.7 * len(rows) and (separator != _SPACES or len(columns) == 2):
                    return table
    return None


def _card_columns(header: tuple[str, ...]) -> tuple[int, ...]:
    rank, suit, card = (
        next((header.index(name) for name in vocabulary.words(key) if name in header), None)
        for key in ("rank_fields", "suit_fields", "card_fields")
    )
    if rank is not None and suit is not None:
        return rank, suit
    if card is None or header.count(header[card]) > 1:
        return ()
    return (card,) if suit is None else (card, suit)


def _key(cell: str) -> str:
    return re.sub(r"^card[ _-]?(?=[^\W\d])", "", cell.lower())


def _cells(line: str, separator: str) -> list[str]:
    if separator == _SPACES:
        return line.split()
    if '"' not in line:
        return [cell.strip() for cell in line.split(separator)]
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []
    return [cell.strip() for cell in cells]
