"""A table whose columns are only lined up with spaces, as pandas, R and SQLite print them.

A bar is put in place of a space between each two columns, so every cell keeps its place.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial

from deckcheck.audit.formats.gaps import gap_of
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import WORD

_HEADER = re.compile(r"\s*(?:[^\W\d][\w.]*[ \xa0]+){3,}[^\W\d][\w.]*\s*")
_INDEX = re.compile(r"\d+\s")
_ROWS_STUDIED = 40


def bars_between_columns(lines: Sequence[str]) -> Callable[[str], str] | None:
    """A rewriter of lines. None unless they are such a table, with a column that numbers deals."""
    header, *rows = [line for line in lines[:_ROWS_STUDIED] if WORD.search(line)] or [""]
    if not (rows and len(header) < 1000 and _HEADER.fullmatch(header)):
        return None
    names = list(re.finditer(r"\S+", header))
    if not any(_numbers_deals(name[0]) for name in names):
        return None
    to_the_left = [name.start() - 1 for name in names[1:]]
    to_the_right = [name.end() for name in names[:-1]]
    for edges, step in (to_the_right, -1), (to_the_left, 1):
        cells_touch = all(any(row[edge + step :][:1].strip() for row in rows) for edge in edges)
        if cells_touch and all(_has_spaces_at(row, edges) for row in rows):
            has_an_index = header[:2].isspace() and all(map(_INDEX.match, rows))
            return partial(_with_bars, edges=edges, has_an_index=has_an_index)
    return None


def _numbers_deals(name: str) -> bool:
    is_a_deal = vocabulary.is_one_of(name, "hand_names") or name.lower() == "board"
    return is_a_deal or bool(gap_of(f"{name} 1").deal_numbers)


def _has_spaces_at(line: str, edges: Sequence[int]) -> bool:
    return not any(line[edge : edge + 1].strip() for edge in edges)


def _with_bars(line: str, edges: Sequence[int], has_an_index: bool) -> str:
    if not (WORD.search(line) and _has_spaces_at(line, edges)):
        return line
    characters = list(line.ljust(edges[-1] + 1))
    for edge in edges:
        characters[edge] = "|"
    return re.sub(r"^(\d*)\s", r"\1|", "".join(characters)) if has_an_index else "".join(characters)
