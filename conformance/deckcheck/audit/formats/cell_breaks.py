"""Tables in which a quoted cell holds a line break, rewritten with each row on one line."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from deckcheck.audit.formats.grid import grid_of
from deckcheck.audit.source import Block

_LINES_STUDIED = 2000
_MOST_LINES_IN_A_ROW = 100
"""A quote that stays open for longer is a stray one."""


def has_breaks_in_cells(lines: Sequence[str]) -> bool:
    lines = lines[:_LINES_STUDIED]
    if not any(map(_opens_or_closes_a_cell, lines)):
        return False
    separator = grid_of(lines[:1]).separator
    try:
        rows = list(csv.reader(lines, delimiter=separator))
    except csv.Error:
        return False
    widths = {len(row) for row in rows[:-1] if row}  # The sample may cut the last one short.
    return 1 < len(rows) < len(lines) and len(widths) == 1 and min(widths) > 1


def with_a_row_a_line(blocks: Iterable[Block]) -> Iterator[Block]:
    """Empty lines follow such a row, so that every other line keeps its number."""
    held: list[str] = []
    last = Block(b"")
    for block in blocks:
        if held and block.run != last.run:
            yield _block_of(held, last, last.line + len(last.lines()) - len(held))
            held = []
        first_line, lines = block.line - len(held), list[str]()
        for line in block.lines():
            held.append(line)
            if not _opens_or_closes_a_cell("".join(held)):
                lines += [" ".join(held), *[""] * (len(held) - 1)]
                held = []
            elif len(held) > _MOST_LINES_IN_A_ROW:
                lines, held = lines + held, []
        yield _block_of(lines, block, first_line)
        last = block
    if held:
        yield _block_of(held, last, last.line + len(last.lines()) - len(held))


def _opens_or_closes_a_cell(line: str) -> bool:
    return line.count('"') % 2 == 1


def _block_of(lines: Sequence[str], source: Block, first_line: int) -> Block:
    return replace(source, data="".join(f"{line}\n" for line in lines).encode(), line=first_line)
