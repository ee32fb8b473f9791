"""A run, arranged for its page: the matrix, and the evidence that each cell leads to."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from msgspec.structs import replace

from deckcheck.reports.run.facts import INCOMPLETE, headline, narrowing, roots, settings_of
from deckcheck.reports.run.summary import rows, verdict_line
from deckcheck.results.run import Cell, Column, RequirementNote, RunResults, Status, cell_name

Samples = dict[tuple[str, str, tuple[str, ...]], dict[str, list[str]]]
"""For each shuffle, seed and hand: the columns that gave each spelling."""


@dataclass
class Evidence:
    """A result, shown once for all the columns that have it."""

    anchor: str
    cell: Cell
    followers: tuple[Cell, ...] = ()
    columns: list[str] = field(default_factory=list)
    repeats: list[str] = field(default_factory=list)


class Square(NamedTuple):
    column: str
    status: Status
    anchor: str
    follows: bool


class TableRow(NamedTuple):
    anchor: str
    requirement: str
    shuffle: str | None
    note: RequirementNote | None
    squares: list[Square]
    outcomes: list[Evidence]
    """A line for each different result. One that has more to show has that part's anchor."""


@dataclass
class RunPage:
    headline: str
    verdict: str
    warnings: list[str]
    narrowing: str | None
    settings: dict[str, str]
    rows: list[TableRow]
    totals: dict[Status, int]
    failures: list[Evidence]
    known_failures: list[Evidence]
    fairness: list[Evidence]
    samples: Samples


def run_page(results: RunResults) -> RunPage:
    evidence: dict[object, Evidence] = {}
    anchors = [_gather(column, evidence) for column in results.columns]
    matrix = [
        _row(results, f"row{number}", requirement, shuffle, anchors)
        for number, (requirement, shuffle) in enumerate(rows(results))
    ]
    totals = Counter(square.status for row in matrix for square in row.squares)
    shown = list(evidence.values())
    return RunPage(
        headline=headline(results),
        verdict=verdict_line(results),
        warnings=[*(() if results.complete else (INCOMPLETE,)), *results.problems],
        narrowing=narrowing(results),
        settings=settings_of(results),
        rows=matrix,
        totals={status: totals[status] for status in get_args(Status)},
        failures=[each for each in shown if each.cell.status == "fail"],
        known_failures=[each for each in shown if each.cell.status == "known failure"],
        fairness=[each for each in shown if each.cell.status not in ("fail", "known failure")],
        samples=_samples(results),
    )


def _gather(column: Column, evidence: dict[object, Evidence]) -> dict[str, str]:
    """Add a column's evidence, and return the anchor of each cell that has some."""
    anchors: dict[str, str] = {}
    others = [
        (cell, ())
        for cell in column.cells
        if cell.status == "known failure" or cell.fairness or cell.proof
    ]
    for cell, followers in (*roots(column), *others):
        if cell.name in anchors:
            continue
        key = tuple(map(_without_repeat, (cell, *followers)))
        shared = evidence.setdefault(key, Evidence(f"evidence{len(evidence)}", cell, followers))
        shared.columns.append(column.name)
        if cell.failure and cell.failure.repeat and cell.failure.repeat not in shared.repeats:
            shared.repeats.append(cell.failure.repeat)
        anchors[cell.name] = shared.anchor
        for number, follower in enumerate(followers, 1):
            anchors[follower.name] = f"{shared.anchor}-{number}"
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
) -> TableRow:
    name = cell_name(requirement, shuffle)
    squares = []
    outcomes: dict[object, Evidence] = {}
    for column, evidence_of in zip(results.columns, anchors, strict=True):
        cell = next((cell for cell in column.cells if cell.name == name), None) or Cell(
            requirement=requirement,
            shuffle=None,
            status="not run",
            comparisons=0,
            reason=column.not_run or "the results hold nothing for it",
        )
        key = evidence_of.get(name) or (cell.status, cell.comparisons, cell.reason)
        target = evidence_of.get(name, f"{anchor}-{len(outcomes)}")
        outcome = outcomes.setdefault(key, Evidence(target, cell))
        outcome.columns.append(column.name)
        follows = any(each is cell for root in roots(column) for each in root.followers)
        squares.append(Square(column.name, cell.status, outcome.anchor, follows))
    note = results.requirements.get(requirement)
    return TableRow(anchor, requirement, shuffle, note, squares, list(outcomes.values()))


def _samples(results: RunResults) -> Samples:
    deals: Samples = {}
    for column in results.columns:
        if sample := column.sample:
            spellings = deals.setdefault((sample.shuffle, sample.seed, sample.cards), {})
            spellings.setdefault(sample.native.rstrip(), []).append(column.name)
    return deals
