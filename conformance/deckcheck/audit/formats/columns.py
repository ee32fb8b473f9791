"""Decks that stand side by side, one in each column."""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from math import prod
from statistics import mode

from deckcheck.audit.formats.rows import LINE, CardRow
from deckcheck.audit.formats.text import TextFormat
from deckcheck.audit.notations.scanning import Scanner

_BEYOND_CHANCE = 1e-9


class ColumnFormat(TextFormat):
    description = "a deck in each column"

    def __init__(self, scanner: Scanner, sample: Sequence[str], subject: str, height: int) -> None:
        super().__init__(scanner, sample, subject)
        self._height = height

    def restart(self) -> None:
        super().restart()
        self._lines: list[list[CardRow]] = []

    def read_line(self, text: str, line: int, column: int) -> list[CardRow]:
        if rows := [row for row in super().read_line(text, line, column) if row.cards]:
            self._lines.append(rows)
        return self._columns() if len(self._lines) == self._height else []

    def finish(self) -> list[CardRow]:
        return super().finish() + self._columns()

    def drop_unfinished(self) -> None:
        super().drop_unfinished()
        self._lines = []

    def _columns(self) -> list[CardRow]:
        lines, self._lines = self._lines, []
        columns: list[CardRow] = []
        for rows in lines:
            excerpts = (excerpt for row in rows for excerpt in row.excerpts)
            for at, card in enumerate(card for row in rows for card in row.cards):
                if at == len(columns):
                    marks = {LINE} if columns else rows[0].marks
                    columns.append(CardRow([], rows[0].line, rows[0].run, marks))
                columns[at].cards.append(card)
                if card < 0:
                    columns[at].excerpts.append(next(excerpts))
        return columns


def lines_of_columns(rows: Sequence[CardRow], size: int) -> int:
    """How many of a deck's lines are in these rows, if the decks are columns; otherwise 0."""
    first_run = (row for row in rows if row.run == rows[0].run and row.cards)
    by_line = groupby(first_run, lambda row: row.line)
    lines = [[card for row in on_line for card in row.cards] for _, on_line in by_line][:size]
    if not lines or not 1 < mode(map(len, lines)) == len(lines[0]):
        return 0
    if len(lines[0]) > size / 2 and all(len(set(cards)) == len(cards) for cards in lines):
        return 0
    columns = list(zip_longest(*lines))
    sound = sum(len(set(column)) == len(column) for column in columns)
    chance = prod(1 - seen / size for seen in range(len(lines)))
    if 2 * sound < len(columns):
        return 0
    # Any half of the columns might have been the sound ones.
    bound = chance if sound == len(columns) else min(4 * chance, 1)
    return len(lines) if bound**sound < _BEYOND_CHANCE else 0
