"""What changed between two runs. A regression is a pass that became anything else."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from deckcheck.results.run import Cell, Column, RunResults, Shuffle, Status

Heading = Literal["Regressions", "Began to fail", "Began to pass", "New", "Gone", "Other changes"]

_WORST_FIRST: tuple[Status, ...] = ("fail", "known failure", "not run", "not claimed", "pass")


class PlacedCell(NamedTuple):
    column: Column
    cell: Cell


class StatusChange(NamedTuple):
    before: PlacedCell | None
    after: PlacedCell | None

    @property
    def latest(self) -> PlacedCell:
        placed = self.after or self.before
        assert placed is not None
        return placed

    @property
    def statuses(self) -> tuple[Status | None, Status | None]:
        return _status(self.before), _status(self.after)

    @property
    def heading(self) -> Heading:
        match self.statuses:
            case "pass", _:
                return "Regressions"
            case None, _:
                return "New"
            case _, None:
                return "Gone"
            case _, "fail":
                return "Began to fail"
            case _, "pass":
                return "Began to pass"
        return "Other changes"


class SeedDeals(NamedTuple):
    """What two runs dealt for one seed: a deck for each shuffle in a row."""

    seed: str
    before: tuple[str, ...]
    after: tuple[str, ...]


class DealComparison(NamedTuple):
    column: str
    shuffle: Shuffle
    seeds: list[SeedDeals]
    """Those that both runs recorded."""
    whole_decks: bool
    """False if the runs share no more than the few cards of a sample."""

    @property
    def changed(self) -> list[SeedDeals]:
        return [deals for deals in self.seeds if deals.before != deals.after]


def status_changes(before: RunResults, after: RunResults) -> list[StatusChange]:
    old, new = placed_cells(before), placed_cells(after)
    pairs = (StatusChange(old.get(place), new.get(place)) for place in new | old)
    return [change for change in pairs if _status(change.before) != _status(change.after)]


def _status(placed: PlacedCell | None) -> Status | None:
    return placed.cell.status if placed else None


def placed_cells(results: RunResults) -> dict[object, PlacedCell]:
    """Where joined results hold a column twice, the worse result counts."""
    found: dict[object, PlacedCell] = {}
    for column, cell in results.cells():
        place = (column.port, column.variant, cell.requirement, cell.shuffle)
        placed = PlacedCell(column, cell)
        both = (found.get(place, placed), placed)
        found[place] = min(both, key=lambda each: _WORST_FIRST.index(each.cell.status))
    return found


def column_pairs(before: RunResults, after: RunResults) -> list[tuple[Column, Column]]:
    earlier = {column.name: column for column in before.columns}
    return [(earlier[column.name], column) for column in after.columns if column.name in earlier]


def deal_comparisons(before: RunResults, after: RunResults) -> Iterator[DealComparison]:
    """One for each shuffle of each column that both runs ran."""
    for old, new in column_pairs(before, after):
        if old.not_run or new.not_run:
            continue
        for shuffle in sorted(_shuffles(old) & _shuffles(new), reverse=True):
            if seeds := _shared(old.deals.get(shuffle, {}), new.deals.get(shuffle, {})):
                yield DealComparison(new.name, shuffle, seeds, whole_decks=True)
            else:
                seeds = _shared(_sampled(old, shuffle), _sampled(new, shuffle))
                yield DealComparison(new.name, shuffle, seeds, whole_decks=False)


_DealsBySeed = dict[str, tuple[str, ...]]


def _shuffles(column: Column) -> set[Shuffle]:
    checked = {cell.shuffle for cell in column.cells if cell.status != "not claimed"}
    sampled = {column.sample.shuffle} if column.sample else set()
    return {shuffle for shuffle in (*checked, *sampled, *column.deals) if shuffle}


def _sampled(column: Column, shuffle: Shuffle) -> _DealsBySeed:
    sample = column.sample
    if sample and sample.shuffle == shuffle and sample.cards:
        return {sample.seed: (" ".join(sample.cards),)}
    return {}


def _shared(old: _DealsBySeed, new: _DealsBySeed) -> list[SeedDeals]:
    """One run may have recorded fewer shuffles for a seed than the other."""
    return [
        SeedDeals(seed, old[seed][:count], decks[:count])
        for seed, decks in new.items()
        if (count := min(len(decks), len(old.get(seed, ()))))
    ]


def within_scope(baseline: RunResults, results: RunResults) -> RunResults:
    """The part of a baseline that the run was asked to check."""
    names = {column.name for column in results.columns}
    settings = results.settings

    def asked_for(cell: Cell) -> bool:
        if settings.only and cell.requirement not in results.requirements:
            return False
        return not (settings.shuffle and cell.shuffle) or cell.shuffle == settings.shuffle

    columns = (
        replace(column, cells=tuple(filter(asked_for, column.cells)))
        for column in baseline.columns
        if column.name in names
    )
    return replace(baseline, columns=tuple(columns))
