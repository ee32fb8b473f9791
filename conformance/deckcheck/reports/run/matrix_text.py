"""The matrix of a run as a table for the terminal."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.reports.run.summary import rows, unclaimed_rows
from deckcheck.results.run import RunResults, cell_name
from deckcheck.support.text import counted, one_line

_WORDS = {
    "pass": "pass",
    "fail": "FAIL",
    "known failure": "known",
    "not claimed": "-",
    "not run": "not run",
}
_LEGEND = {"known": "known: a known failure", "-": "-: not claimed"}
_COLOURS = {"pass": "32", "FAIL": "1;31", "known": "33", "not run": "36"}
_SHUFFLES = (None, "standard", "classic")
_WIDEST_TABLE = 100
_MOST_COLUMNS_WITH_ONE_LINE_HEADS = 4


class _TextRow(NamedTuple):
    label: str
    words: tuple[str, ...]


def matrix_tables(results: RunResults, *, verbose: bool, colour: bool) -> list[list[str]]:
    """The lines of one table, or of several if the columns do not fit side by side."""
    table = _rows(results, fold=not verbose)
    label_width = max((len(row.label) for row in table), default=0)
    heads = [_head(one_line(column.name), len(results.columns)) for column in results.columns]
    widths = [
        max(*map(len, head), *(len(row.words[index]) for row in table))
        for index, head in enumerate(heads)
    ]

    def line(label: str, words: Sequence[str], shown: list[int], *, paint: bool = False) -> str:
        padded = (_paint(words[i], paint) + " " * (widths[i] - len(words[i])) for i in shown)
        return " ".join([label.ljust(label_width + 1), *padded]).rstrip()

    tables = []
    for shown in _columns_that_fit(widths, _WIDEST_TABLE - label_width):
        head_lines = (line("", words, shown) for words in zip(*heads, strict=True))
        body = (line(row.label, row.words, shown, paint=colour) for row in table)
        tables.append([*filter(None, head_lines), *body])
    notes = [note for word, note in _LEGEND.items() if any(word in row.words for row in table)]
    if not verbose and len(results.columns) > 1 and (hidden := unclaimed_rows(results)):
        notes.append(f"{counted(len(hidden), 'row')} hidden")
    if any("*" in row.label for row in table):
        notes.append("-v lists every row")
    if notes:
        tables[-1].append(f"({'; '.join(notes)})")
    return tables


def _columns_that_fit(widths: list[int], room: int) -> list[list[int]]:
    parts: list[list[int]] = [[]]
    for index, width in enumerate(widths):
        if parts[-1] and width + sum(widths[i] + 1 for i in parts[-1]) > room:
            parts.append([])
        parts[-1].append(index)
    return parts


def _head(name: str, columns: int) -> tuple[str, str]:
    """A long name takes two lines, so that many columns fit."""
    for mark in "@-":
        first, found, rest = name.partition(mark)
        if found and columns > _MOST_COLUMNS_WITH_ONE_LINE_HEADS:
            return (first, mark + rest) if mark == "@" else (first + mark, rest)
    return "", name


def _paint(word: str, colour: bool) -> str:
    return f"\x1b[{_COLOURS[word]}m{word}\x1b[0m" if colour and word in _COLOURS else word


def _rows(results: RunResults, *, fold: bool) -> list[_TextRow]:
    """With `fold`, rows of one group and shuffle that have the same results become one row."""
    statuses = {
        (column.name, cell.requirement, cell.shuffle): _WORDS[cell.status]
        for column, cell in results.cells()
    }
    hidden = unclaimed_rows(results) if fold else set()
    alike: dict[tuple[str, str | None, tuple[str, ...], str], list[str]] = defaultdict(list)
    for requirement, shuffle in rows(results):
        if (requirement, shuffle) in hidden:
            continue
        words = tuple(statuses.get((c.name, requirement, shuffle), "") for c in results.columns)
        # A failing row keeps its own name.
        own_name = requirement if not fold or "FAIL" in words else ""
        alike[requirement.split(".")[0], shuffle, words, own_name].append(requirement)
    groups = [(group, shuffle) for group, shuffle, *_ in alike]
    order = list(dict.fromkeys(group for group, _ in groups))

    def label(group: str, shuffle: str | None, members: list[str]) -> str:
        if len(members) == 1:
            name = members[0]
        elif groups.count((group, shuffle)) > 1:
            name = f"other {group}.*"
        else:
            name = f"{group}.*"
        return one_line(cell_name(name, shuffle))

    return [
        _TextRow(label(group, shuffle, members), words)
        for (group, shuffle, words, _), members in sorted(
            alike.items(),
            key=lambda row: (order.index(row[0][0]), _SHUFFLES.index(row[0][1]), len(row[1]) > 1),
        )
    ]
