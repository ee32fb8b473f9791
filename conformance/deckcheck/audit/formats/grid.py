"""Dividing the lines of a table into cells."""

import csv
import re
from collections.abc import Container, Sequence
from itertools import takewhile
from typing import NamedTuple

from deckcheck.audit.formats.gaps import gap_of
from deckcheck.audit.notations.scanning import WORD

_MOST_TITLES = 3
SPACES = " "


class Grid(NamedTuple):
    """What may be a table: its first row, and the others."""

    separator: str
    first_line: str
    names: list[str]
    rows: list[list[str]]


def grid_of(lines: Sequence[str]) -> Grid:
    """Without the titles above it, its rules and the empty rows."""
    lines = [line for line in lines if WORD.search(line) and not line.startswith("sep=")] or [""]
    top = lines[: _MOST_TITLES + 1]
    # A cell may hold a list, whose commas the header lacks.
    separator = max(",;\t|", key=lambda each: (sum(each in t for t in top), top[-1].count(each)))
    rows = [cells_of(line, separator) for line in lines]
    titles = takewhile(lambda row: sum(map(bool, row)) < 2, rows[:_MOST_TITLES])
    first = min(len([*titles]), len(rows) - 1)
    return Grid(separator, lines[first], rows[first], rows[first + 1 :])


def cells_of(line: str, separator: str) -> list[str]:
    if separator == SPACES:
        return line.split()
    if '"' not in line:
        return [cell.strip() for cell in line.split(separator)]
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []
    return [cell.strip() for cell in cells]


def raw_cells(line: str, separator: str) -> list[str]:
    """With their quotes and spaces, so that joining them gives the line again."""
    if '"' not in line:
        return line.split(separator)
    cell = rf'[{separator}]((?: *"(?:[^"]|"")*")?[^{separator}]*)'
    return re.findall(cell, separator + line)


def with_cells_blank(line: str, separator: str, columns: Container[int]) -> str:
    """The other cells keep their places."""
    cells = enumerate(raw_cells(line, separator))
    return separator.join(" " * len(cell) if at in columns else cell for at, cell in cells)


def cell_at(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def columns_of_deal_numbers(names: Sequence[str]) -> dict[int, str]:
    """Those with a name such as "game" or "hand_id"."""
    found = (gap_of(f"{name} 1").deal_numbers for name in names)
    return {at: numbers[0][0] for at, numbers in enumerate(found) if numbers}


def named_cells(columns: dict[int, str], cells: Sequence[str]) -> list[tuple[str, str]]:
    return [(name, cells[at]) for at, name in columns.items() if cell_at(cells, at)]
