"""The changes between two runs in words, arranged once for the terminal, Markdown and HTML."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, get_args

from deckcheck.reports.run.changes import (
    DealComparison,
    Heading,
    StatusChange,
    column_pairs,
    deal_comparisons,
    placed_cells,
    status_changes,
    within_scope,
)
from deckcheck.reports.run.evidence_text import short_reason
from deckcheck.reports.run.failures import causes
from deckcheck.reports.run.settings import differences
from deckcheck.results.run import Failure, RunResults
from deckcheck.support.text import clip, counted, first_difference

_LONGEST_REASON = 400
_CARDS_SHOWN = 13


class DiffEntry(NamedTuple):
    """Changes of one column that are alike, so that one cause does not fill the screen."""

    column: str
    change: str
    """Such as `pass -> fail`."""
    what: str
    explanation: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    """Lines that must stay aligned with each other."""
    failure: Failure | None = None


class DiffSection(NamedTuple):
    heading: str
    changes: int
    entries: list[DiffEntry]


@dataclass(frozen=True)
class RunDiff:
    sections: list[DiffSection]
    notes: list[str]
    conclusion: str
    regressions: int

    def without_failure_details(self) -> "RunDiff":
        """For the report of a run, which explains each failure elsewhere."""

        def brief(entry: DiffEntry) -> DiffEntry:
            return entry._replace(explanation=(), failure=None) if entry.failure else entry

        sections = [each._replace(entries=list(map(brief, each.entries))) for each in self.sections]
        return replace(self, sections=sections)


def diff_runs(before: RunResults, after: RunResults) -> RunDiff:
    changes = status_changes(before, after)
    sections = [
        DiffSection(heading, len(found), list(_entries(found, before, after)))
        for heading in get_args(Heading)
        if (found := [change for change in changes if change.heading == heading])
    ]
    regressions = sum(change.heading == "Regressions" for change in changes)
    deals = list(deal_comparisons(before, after))
    if redealt := [_deals_entry(each) for each in deals if each.changed]:
        sections.insert(
            1 if regressions else 0, DiffSection("Deals changed", len(redealt), redealt)
        )
    changed_columns = {entry.column for section in sections for entry in section.entries}
    return RunDiff(
        sections,
        [
            *_run_notes(before, after),
            *_column_notes(before, after, changed_columns),
            *_deal_notes(deals),
        ],
        _conclusion(before, after, regressions, bool(changes), deals),
        regressions,
    )


def diff_from_baseline(baseline: RunResults, results: RunResults) -> RunDiff:
    """Ports and requirements that the run was not asked to check are not counted as gone."""
    diff = diff_runs(within_scope(baseline, results), results).without_failure_details()
    ran = {column.name for column in results.columns}
    if left_out := [column.name for column in baseline.columns if column.name not in ran]:
        note = f"In the baseline but not in this run, so not compared: {', '.join(left_out)}."
        return replace(diff, notes=[note, *diff.notes])
    return diff


def _entries(
    changes: list[StatusChange], before: RunResults, after: RunResults
) -> Iterator[DiffEntry]:
    alike = defaultdict(list)
    for change in changes:
        explanation, failure = _explain(change, after)
        repeat = failure.repeat if failure else None
        alike[change.latest.column.name, change.statuses, explanation, repeat].append(change)
    for (column, (old, new), explanation, _), group in alike.items():
        what = ", ".join(change.latest.cell.name for change in group)
        whole_column = _absent_or_not_run(column, before) or _absent_or_not_run(column, after)
        if whole_column and len(group) > 1 and new != "fail":
            what = counted(len(group), "result")
        _, failure = _explain(group[0], after)
        change_text = f"{old or 'new'} -> {new or 'gone'}"
        yield DiffEntry(column, change_text, what, explanation, failure=failure)


def _absent_or_not_run(name: str, results: RunResults) -> bool:
    return all(column.not_run for column in results.columns if column.name == name)


def _explain(change: StatusChange, after: RunResults) -> tuple[tuple[str, ...], Failure | None]:
    """Sentences on a change, and the failure that they describe if there is one."""
    column, cell = change.latest
    if change.after is None:
        reasons = [each.not_run for each in after.columns if each.name == column.name]
        if not reasons and cell.status == "pass":
            return ("The later run does not have this column.",), None
        return tuple(f"Not run: {reason}" for reason in reasons if reason), None
    if cell.status == "pass" or (cell.status == "not claimed" and change.before is None):
        return (), None
    if cause := causes(column).get(cell.name):
        return (f"Following from {cause}.",), None
    if cell.status == "fail" and cell.check_after:
        return (f"Check again after fixing {cell.check_after}, which may be the cause.",), None
    failure = cell.failure if cell.status == "fail" else None
    lines = (short_reason(cell), failure.diagnosis if failure else None)
    return tuple(
        clip(line, _LONGEST_REASON).replace("\n", "\\n") for line in lines if line
    ), failure


def _deals_entry(comparison: DealComparison) -> DiffEntry:
    # A difference in the first shuffle is the easiest to see again.
    seed, old_decks, new_decks = min(
        comparison.changed, key=lambda deals: first_difference(deals.before, deals.after)
    )
    shuffles = first_difference(old_decks, new_decks)
    before, after = old_decks[shuffles].split(), new_decks[shuffles].split()
    first = first_difference(before, after)
    again = f" after {shuffles + 1} shuffles" if shuffles else ""
    shown = slice(first, first + _CARDS_SHOWN)
    return DiffEntry(
        comparison.column,
        "deals changed",
        f"{comparison.shuffle} shuffle, for {len(comparison.changed)} of the "
        f"{counted(len(comparison.seeds), 'seed')} compared",
        (f"With seed {seed}{again}, from card {first + 1} on:",),
        (f"before  {' '.join(before[shown])}", f"after   {' '.join(after[shown])}"),
    )


def _run_notes(before: RunResults, after: RunResults) -> Iterator[str]:
    for which, results in (("earlier", before), ("later", after)):
        if not results.complete:
            yield f"The {which} run is incomplete."
        yield from (f"The {which} run has a problem: {problem}" for problem in results.problems)
    for what, old, new in differences(before, after):
        yield f"The {what} changed: {old} -> {new}"


def _column_notes(before: RunResults, after: RunResults, changed: set[str]) -> Iterator[str]:
    """What may explain the changes in a column."""
    for old, new in column_pairs(before, after):
        if new.name not in changed:
            continue
        if old.sources != new.sources:
            yield f"{new.name}: its sources changed."
        for tool, version in new.toolchain.items():
            if old.toolchain.get(tool, version) != version:
                yield f"{new.name}: {tool} changed: {old.toolchain[tool]} -> {version}"


def _not_compared(deals: list[DealComparison]) -> list[DealComparison]:
    return [each for each in deals if not each.whole_decks and not each.changed]


def _deal_notes(deals: list[DealComparison]) -> Iterator[str]:
    if names := [f"{each.column} ({each.shuffle})" for each in _not_compared(deals)]:
        yield (
            f"Deals could not be compared for {', '.join(names)}: one of the runs recorded none. "
            "It was made by an older deckcheck, or the port could not deal."
        )


def _conclusion(
    before: RunResults,
    after: RunResults,
    regressions: int,
    any_status_changed: bool,
    deals: list[DealComparison],
) -> str:
    passes = sum(placed.cell.status == "pass" for placed in placed_cells(before).values())
    among = f"among the {counted(passes, 'result')} that passed"
    if redealt := list(dict.fromkeys(each.column for each in deals if each.changed)):
        on_deals = f", but the deals changed in {', '.join(redealt)}"
    else:
        on_deals = ", but some deals could not be compared" if _not_compared(deals) else ""
    if regressions:
        also = f" The deals changed in {', '.join(redealt)}." if redealt else ""
        return f"{counted(regressions, 'regression')} {among}.{also}"
    sentences = [] if any_status_changed or redealt else ["No result changed."]
    sentences.append(f"No regression {among}{on_deals}.")
    if failing := sum(cell.status == "fail" for _, cell in after.cells()):
        sentences.append(f"The later run has {counted(failing, 'failure')}.")
    return " ".join(sentences)
