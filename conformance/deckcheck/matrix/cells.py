"""Running a cell's checks, and deciding its status."""

from dataclasses import dataclass

from deckcheck.matrix.checks.by_requirement import checks_for
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import Inconclusive, PortFailed, Stopped
from deckcheck.matrix.rows import Row
from deckcheck.results.fairness import Fairness
from deckcheck.results.run import Cell, Failure, Proof, Settings, Status

_EXCUSABLE = ("mismatch", "unsupported", "bias")


@dataclass
class _Evidence:
    failed: PortFailed | None = None
    unfinished: str | None = None
    fairness: Fairness | None = None
    proof: Proof | None = None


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
    evidence = _gather(target, row, settings, excused=excuse is not None)
    failure = evidence.failed.failure if evidence.failed else None
    status: Status
    reason = None
    if failure and not (excuse and failure.kind in _EXCUSABLE):
        status = "fail"
    elif evidence.unfinished or not (target.comparisons or failure):
        status, reason = "not run", evidence.unfinished or "no scenario applies to this port"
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
        fairness=evidence.fairness,
        proof=evidence.proof,
    )
    return cell, evidence.failed


def _gather(target: Target, row: Row, settings: Settings, *, excused: bool) -> _Evidence:
    evidence = _Evidence()
    for check in checks_for(row, target.profile):
        try:
            found = check(target, settings)
            if isinstance(found, Fairness):
                evidence.fairness = found
                _raise_on_bias(found)
            elif isinstance(found, Proof):
                evidence.proof = found
                _raise_on_unfair(found)
        except (Inconclusive, Stopped) as reason:
            evidence.unfinished = str(reason)
            break
        except PortFailed as failed:
            # An excused failure must not hide a worse one in the checks after it.
            if not excused or failed.failure.kind not in _EXCUSABLE:
                evidence.failed = failed
                break
            evidence.failed = evidence.failed or failed
    return evidence


def _raise_on_bias(fairness: Fairness) -> None:
    if fairness.verdict == "not judged":
        raise Inconclusive(fairness.reason)
    if fairness.verdict == "bias":
        message = f"bias in {fairness.decks:,} decks: {fairness.findings[0].text}"
        cause = (
            f"Likely, {fairness.cause.text} Fix: {fairness.cause.fix}" if fairness.cause else None
        )
        if fairness.seeding:
            # The usual advice, to seed from the system, is for programs and not for ports.
            cause = (
                "The fault is in the seeding. Only `seed` may seed the generator, with all of "
                "the seed's bits, and it must run on through `new` and `shuffle`."
            )
        raise PortFailed(Failure(kind="bias", message=message, diagnosis=cause))


def _raise_on_unfair(proof: Proof) -> None:
    if not proof.unfair:
        return
    message = proof.full_deck.summary if proof.full_deck else ""
    for found in (found for found in proof.distributions if not found.fair):
        message = (
            f"on {found.cards} cards it reaches {found.reached} of {found.orders} orders, with "
            f"chances from {found.least_likely.chance} to {found.likeliest.chance}; "
            f"each should have 1/{found.orders}"
        )
    raise PortFailed(Failure(kind="bias", message=message))
