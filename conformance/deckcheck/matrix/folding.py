"""Relating a failure to an earlier one that may explain it."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from deckcheck import spec
from deckcheck.matrix.protocol import kind_of, parse_request
from deckcheck.results.run import Cell, Failure

_BREAKDOWNS = ("unsupported", "crash", "flood")


def related_to_earlier(cell: Cell, earlier: Sequence[Cell]) -> Cell:
    """With `follows_from` where there is evidence, and `check_after` where it may only be so."""
    failed = [other for other in earlier if other.status == "fail"]
    for other in failed:
        if _same_breakdown(other, cell) or (_rests_on(cell, other) and _same_case(other, cell)):
            return replace(cell, follows_from=other.follows_from or other.name)
    for other in failed:
        if _rests_on(cell, other):
            return replace(cell, check_after=other.follows_from or other.check_after or other.name)
    return cell


def _same_breakdown(root: Cell, cell: Cell) -> bool:
    """Both met a request of one kind that the driver lacks, or dies of."""
    first, second = root.failure, cell.failure
    if not (first and second and first.request and second.request):
        return False
    same_request = kind_of(parse_request(first.request)) is kind_of(parse_request(second.request))
    return same_request and first.kind == second.kind and first.kind in _BREAKDOWNS


def _same_case(root: Cell, cell: Cell) -> bool:
    """Both met the same wrong answer, or the cell used a generator that is wrong for its seed."""
    first, second = root.failure, cell.failure
    if first is None or second is None:
        return False
    if root.requirement.startswith("generator."):
        return first.seed is not None and first.seed == second.seed and second.kind == "mismatch"
    return first.output is not None and _answer(first) == _answer(second)


def _answer(failure: Failure) -> tuple[str | None, ...]:
    # A wrong count or status is too common an answer to tell that two faults are one.
    about_cards = failure.actual_cards or failure.request is None
    return (
        failure.request,
        failure.expected,
        failure.output,
        None if about_cards else failure.scenario,
    )


@cache
def _foundations(requirement: str) -> frozenset[str]:
    direct = spec.requirements()[requirement].rests_on
    return frozenset(direct).union(*map(_foundations, direct))


def _rests_on(cell: Cell, root: Cell) -> bool:
    if any(each.failure and each.failure.kind == "stale" for each in (cell, root)):
        return False
    root_shuffle = "standard" if root.requirement.startswith("generator.") else root.shuffle
    same_shuffle = None in (root_shuffle, cell.shuffle) or root_shuffle == cell.shuffle
    return same_shuffle and root.requirement in _foundations(cell.requirement)
