"""What every report of a run says alike."""

from deckcheck.results.run import RunResults, Shuffle
from deckcheck.support.text import counted


def rows(results: RunResults) -> list[tuple[str, Shuffle | None]]:
    """Each requirement and shuffle that has a cell, in the order of the run."""
    return list(dict.fromkeys((cell.requirement, cell.shuffle) for _, cell in results.cells()))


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
