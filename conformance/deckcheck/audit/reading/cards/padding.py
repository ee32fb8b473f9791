"""Nulls that fill up the columns of a table, where a hand or a board has fewer cards.

They only ever end a list. A null in the deck would turn up anywhere, and stays a fault.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from deckcheck.audit.formats.grid import grid_of, raw_cells, with_cells_blank
from deckcheck.audit.majority import NEARLY_ALWAYS, nearly_all
from deckcheck.audit.notations import damage, vocabulary
from deckcheck.audit.notations.seats import names_the_board
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.reading.packs.pack import natural_order
from deckcheck.audit.reading.sample import Sample, line_by_line

_ROWS_STUDIED = 200
_SMALLEST_HAND, _LARGEST_HAND = 2, 13
_OFTEN = 0.2
_FEW_ROWS = 3
"""So few need not differ in length."""
_BOARD = "board"
_NOTE = "Nulls that only end a list of columns are taken for cards that were not dealt."


def without_padding(sample: Sample, options: ReadOptions) -> Sample:
    separator, _, header, rows = grid_of(sample.lines[:_ROWS_STUDIED])
    rows = [row for row in rows if len(row) == len(header) and row != header]
    may_be_padded = rows and not options.cards and options.format != "text"
    padded = _padded_lists(header, rows) if may_be_padded else []
    if not padded:
        return sample

    def blank(line: str) -> str:
        if len(cells := raw_cells(line, separator)) != len(header):
            return line
        nulls = {at for columns in padded for at in columns[_length(cells, columns) :]}
        return with_cells_blank(line, separator, nulls)

    return sample.rewritten(line_by_line(blank), _NOTE)


def _padded_lists(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[list[int]]:
    """One hand whose last card is always null is broken, and so is one that rarely has a null."""
    lists = list(_lists_of_columns(header))
    short = [(name, columns) for name, columns in lists if _is_often_short(name, columns, rows)]
    are_plausible = len(short) > 1 or len(rows) <= _FEW_ROWS
    return [
        columns
        for name, columns in short
        if name == _BOARD or are_plausible or len({_length(row, columns) for row in rows}) > 1
    ]


def _lists_of_columns(header: Sequence[str]) -> Iterator[tuple[str, list[int]]]:
    """Those with one name and a number, or with the names of streets, in the order of the deal."""
    streets = vocabulary.words("street_words")

    def place_of(column: int) -> tuple[int, list[tuple[int, str]]]:
        name = header[column].lower()
        return sum(at for at, street in enumerate(streets) if street in name), natural_order(name)

    lists = defaultdict(list)
    for column in sorted(range(len(header)), key=place_of):
        name = header[column].rstrip("0123456789")
        lists[_BOARD if names_the_board(name) else name].append(column)
    return ((n, each) for n, each in lists.items() if _SMALLEST_HAND < len(each) <= _LARGEST_HAND)


def _is_often_short(name: str, columns: list[int], rows: Sequence[Sequence[str]]) -> bool:
    lengths = [_length(row, columns) for row in rows]
    short = [length for length in lengths if length < len(columns)]
    nulls = sum(damage.is_a_null_cell(row[at]) for row in rows for at in columns)
    are_at_the_end = sum(len(columns) - length for length in short) >= NEARLY_ALWAYS * nulls
    fewest = 0 if name == _BOARD else _SMALLEST_HAND
    is_often = len(short) >= _OFTEN * len(rows)
    return is_often and are_at_the_end and nearly_all(length >= fewest for length in short)


def _length(cells: Sequence[str], columns: list[int]) -> int:
    """Of the list in these columns, without the nulls at its end."""
    return max(
        (n for n, at in enumerate(columns, 1) if not damage.is_a_null_cell(cells[at])), default=0
    )
