"""Running a cell's checks, and deciding its status."""

from dataclasses import dataclass

from deckcheck.matrix.checks.by_requirement import checks_for
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import Inconclusive, PortFailed, Stopped
from deckcheck.matrix.rows import Row
from deckcheck.results.run import Cell, Failure, Settings, Status

_EXCUSABLE = ("mismatch", "unsupported", "bias")


@dataclass
class _Ending:
    failed: PortFailed | None = None
    unfinished: str | None = None


def run_cell(target: Target, row: Row, settings: Settings) -> tuple[Cell, PortFailed | None]:
    """The cell, and what led to its failure if it has one."""
    excuse = next(
        (
            known.reason
            for known in target.profile.port.manifest.known_failures
            if (known.requirement, known.shuffle) == (row.requirement.id, row.shuffle)
        ),
        None,
    )
    ending = _run_checks(target, row, settings, excused=excuse is not None)
    failure = ending.failed.failure if ending.failed else None
    status: Status
    reason = None
    if failure and not (excuse and failure.kind in _EXCUSABLE):
        status = "fail"
    elif ending.unfinished or not (target.comparisons or failure):
        status, reason = "not run", ending.unfinished or "no scenario applies to this port"
    elif failure:
        status, reason = "known failure", excuse
    elif excuse:
        message = "it passes, yet port.toml lists it as a known failure; remove that entry"
        status, failure = "fail", Failure(kind="stale", message=message)
    else:
        status = "pass"
    cell = Cell(
        requirement=row.requirement.id,
        shuffle=row.shuffle,
        status=status,
        comparisons=target.comparisons,
        reason=reason,
        failure=None if status == "not run" else failure,
        fairness=target.fairness,
        proof=target.proof,
    )
    return cell, ending.failed


def _run_checks(target: Target, row: Row, settings: Settings, *, excused: bool) -> _Ending:
    ending = _Ending()
    for check in checks_for(row, target.profile):
        try:
            check(target, settings)
        except (Inconclusive, Stopped) as reason:
            ending.unfinished = str(reason)
            break
        except PortFailed as failed:
            # An excused failure must not hide a worse one in the checks after it.
            if not excused or failed.failure.kind not in _EXCUSABLE:
                ending.failed = failed
                break
            ending.failed = ending.failed or failed
    return ending
