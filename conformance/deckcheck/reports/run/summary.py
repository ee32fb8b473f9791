"""What every report of a run says about the run as a whole."""

from deckcheck.results.run import RunResults, Shuffle
from deckcheck.support.errors import ExitStatus
from deckcheck.support.text import counted

INCOMPLETE = "The run is incomplete: it stopped before every check was made."

_HEADLINES = {
    ExitStatus.NOTHING_WRONG: "Nothing wrong was found",
    ExitStatus.AT_FAULT: "Failed",
    ExitStatus.NOT_CHECKED: "Not fully checked",
}

RowKey = tuple[str, Shuffle | None]
"""A requirement, and the shuffle that it is checked on."""


def rows(results: RunResults) -> list[RowKey]:
    """Each row that has a cell, in the order of the run."""
    return list(dict.fromkeys((cell.requirement, cell.shuffle) for _, cell in results.cells()))


def unclaimed_rows(results: RunResults) -> set[RowKey]:
    """The rows that no port claims, which reports fold away unless there are no others."""
    claimed = {
        (cell.requirement, cell.shuffle)
        for _, cell in results.cells()
        if cell.status != "not claimed"
    }
    return set(rows(results)) - claimed if claimed else set()


def unclaimed_by_reason(results: RunResults) -> list[tuple[str, list[str]]]:
    """The names of the rows that no port claims, under the first port's reason, commonest first."""
    unclaimed = unclaimed_rows(results)
    names: dict[str, list[str]] = {}
    for _, cell in results.cells():
        if (row := (cell.requirement, cell.shuffle)) in unclaimed:
            unclaimed.remove(row)
            names.setdefault(cell.reason or "no reason is given", []).append(cell.name)
    return sorted(names.items(), key=lambda entry: -len(entry[1]))


def headline(results: RunResults) -> str:
    has_known_failure = any(cell.status == "known failure" for _, cell in results.cells())
    if has_known_failure and results.exit_status == ExitStatus.NOTHING_WRONG:
        return "No failures but the known ones"
    return _HEADLINES[results.exit_status]


def verdict_line(results: RunResults) -> str:
    compared = [column for column in results.columns if column.compared]
    failed = [column.name for column in results.columns if column.with_status("fail")]
    statuses = [cell.status for _, cell in results.cells()]
    parts = [f"{', '.join(failed)} FAILED"] if failed else []
    if results.problems:
        parts.append("the joined results FAILED")
    if not results.complete:
        parts.append("INCOMPLETE, the run was interrupted")
    parts.append(f"{statuses.count('pass'):,} passed")
    if failed:
        parts.append(f"{statuses.count('fail'):,} failed")
    if known := statuses.count("known failure"):
        parts.append(counted(known, "known failure"))
    if not_run := statuses.count("not run"):
        parts.append(f"{not_run:,} not run")
    head = f"{len(compared)} of {counted(len(results.columns), 'port')} compared"
    if compared and len(results.columns) > len(compared) and all(c.reference for c in compared):
        head += " (only the reference, which proves nothing)"
    return f"{head}: {', '.join(parts)}."
