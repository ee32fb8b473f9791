"""A run, arranged for its page: the matrix, and the evidence that each cell leads to."""

from collections import Counter
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple, get_args

from msgspec.structs import replace

from deckcheck.reports.run.diff import RunDiff
from deckcheck.reports.run.failures import all_groups, causes
from deckcheck.reports.run.repeating import portable_repeat, smallest_if_not_repeated
from deckcheck.reports.run.settings import NOT_SET, limits_of, settings_of
from deckcheck.reports.run.summary import INCOMPLETE, headline, rows, unclaimed_rows, verdict_line
from deckcheck.results.run import Cell, Column, RequirementNote, RunResults, Status, cell_name

# As many as fit a phone. A table that scrolled sideways could not keep its heads in view.
_MOST_COLUMNS_IN_A_TABLE = 14

Samples = dict[tuple[str, str, tuple[str, ...]], dict[str, list[str]]]
"""For each shuffle, seed and hand: the columns that gave each spelling."""


@dataclass
class Panel:
    """A result, shown once for all the columns that have it."""

    anchor: str
    cell: Cell
    followers: tuple[Cell, ...] = ()
    columns: list[str] = field(default_factory=list)
    repeats: list[str] = field(default_factory=list)
    way_back: str = "matrix"
    """The anchor of the first square that leads here."""

    @property
    def smallest(self) -> str | None:
        return smallest_if_not_repeated(self.cell.failure) if self.cell.failure else None


class MatrixSquare(NamedTuple):
    anchor: str
    column: str
    status: Status
    leads_to: str
    follows: bool


class PageRow(NamedTuple):
    anchor: str
    requirement: str
    shuffle: str | None
    note: RequirementNote | None
    claimed: bool
    squares: list[MatrixSquare]
    outcomes: list[Panel]
    """A line for each different result. One that has more to show has its panel's anchor."""


@dataclass
class RunPage:
    headline: str
    verdict: str
    warnings: list[str]
    limits: str | None
    diff: RunDiff | None
    settings: dict[str, str]
    rows: list[PageRow]
    tables: list[slice]
    """The columns of each table of the matrix."""
    totals: dict[Status, int]
    failures: list[Panel]
    known_failures: list[Panel]
    fairness: list[Panel]
    samples: Samples


def run_page(results: RunResults, diff: RunDiff | None = None) -> RunPage:
    panels: dict[object, Panel] = {}
    anchors = [_add_panels(column, panels) for column in results.columns]
    unclaimed = unclaimed_rows(results)
    matrix = [
        _row(results, f"row{number}", *row, anchors, claimed=row not in unclaimed)
        for number, row in enumerate(rows(results))
    ]
    squares = [square for row in matrix for square in row.squares]
    totals = Counter(square.status for square in squares)
    first_square = {square.leads_to: square.anchor for square in reversed(squares)}
    shown = list(panels.values())
    for panel in shown:
        panel.way_back = first_square.get(panel.anchor, panel.way_back)
    return RunPage(
        headline=headline(results),
        verdict=verdict_line(results),
        warnings=[*(() if results.complete else (INCOMPLETE,)), *results.problems],
        limits=limits_of(results),
        diff=diff,
        settings={name: value for name, value in settings_of(results).items() if value != NOT_SET},
        rows=matrix,
        tables=_tables(len(results.columns)),
        totals={status: totals[status] for status in get_args(Status)},
        failures=[each for each in shown if each.cell.status == "fail"],
        known_failures=[each for each in shown if each.cell.status == "known failure"],
        fairness=[each for each in shown if each.cell.status not in ("fail", "known failure")],
        samples=_samples(results),
    )


def _tables(columns: int) -> list[slice]:
    count = ceil(columns / _MOST_COLUMNS_IN_A_TABLE)
    return [slice(columns * n // count, columns * (n + 1) // count) for n in range(count)]


def _add_panels(column: Column, panels: dict[object, Panel]) -> dict[str, str]:
    """Add a column's evidence, and return the anchor of each cell that has some."""
    anchors: dict[str, str] = {}
    failures = [(group.cell, tuple(group.followers)) for group in all_groups(column)]
    others = [
        (cell, ())
        for cell in column.cells
        if cell.status == "known failure" or cell.fairness or cell.proof
    ]
    for cell, followers in (*failures, *others):
        if cell.name in anchors:
            continue
        key = tuple(map(_without_repeat, (cell, *followers)))
        panel = panels.setdefault(key, Panel(f"evidence{len(panels)}", cell, followers))
        panel.columns.append(column.name)
        repeat = portable_repeat(cell.failure) if cell.failure else None
        if repeat and repeat not in panel.repeats:
            panel.repeats.append(repeat)
        anchors[cell.name] = panel.anchor
        for number, follower in enumerate(followers, 1):
            anchors[follower.name] = f"{panel.anchor}-{number}"
    return anchors


def _without_repeat(cell: Cell) -> Cell:
    """The command names the port, so it differs where all else is the same."""
    return replace(cell, failure=replace(cell.failure, repeat=None)) if cell.failure else cell


def _row(
    results: RunResults,
    anchor: str,
    requirement: str,
    shuffle: str | None,
    anchors: list[dict[str, str]],
    *,
    claimed: bool,
) -> PageRow:
    name = cell_name(requirement, shuffle)
    squares: list[MatrixSquare] = []
    outcomes: dict[object, Panel] = {}
    for column, panel_of in zip(results.columns, anchors, strict=True):
        cell = next((cell for cell in column.cells if cell.name == name), None) or Cell(
            requirement=requirement,
            shuffle=None,
            status="not run",
            comparisons=0,
            reason=column.not_run or "the results hold nothing for it",
        )
        key = panel_of.get(name) or (cell.status, cell.comparisons, cell.reason)
        leads_to = panel_of.get(name, f"{anchor}-{len(outcomes)}")
        outcome = outcomes.setdefault(key, Panel(leads_to, cell))
        outcome.columns.append(column.name)
        place = f"{anchor}-column{len(squares)}"
        follows = name in causes(column)
        squares.append(MatrixSquare(place, column.name, cell.status, outcome.anchor, follows))
    note = results.requirements.get(requirement)
    return PageRow(anchor, requirement, shuffle, note, claimed, squares, list(outcomes.values()))


def _samples(results: RunResults) -> Samples:
    deals: Samples = {}
    for column in results.columns:
        if sample := column.sample:
            spellings = deals.setdefault((sample.shuffle, sample.seed, sample.cards), {})
            spellings.setdefault(sample.native.rstrip(), []).append(column.name)
    return deals
