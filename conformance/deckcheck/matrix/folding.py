"""Folding the failures that follow from an earlier one beneath it."""

from collections.abc import Sequence
from functools import cache

from deckcheck import spec
from deckcheck.matrix.protocol import kind_of, parse_request
from deckcheck.results.run import Cell


@cache
def _foundations(requirement: str) -> frozenset[str]:
    direct = spec.requirements()[requirement].rests_on
    return frozenset(direct).union(*map(_foundations, direct))


def explained_by(cell: Cell, earlier: Sequence[Cell]) -> str | None:
    """The name of the first earlier failure, itself unexplained, that makes this cell fail too."""
    for other in earlier:
        if other.status == "fail" and (_same_breakdown(other, cell) or _rests_on(cell, other)):
            return other.follows_from or other.name
    return None


def _same_breakdown(one: Cell, other: Cell) -> bool:
    """Both met a request of one kind that the driver lacks, or dies of."""
    signs = {
        (failure.kind, kind_of(parse_request(failure.request)))
        if failure and failure.request
        else None
        for failure in (one.failure, other.failure)
    }
    sign = signs.pop()
    return not signs and sign is not None and sign[0] in ("unsupported", "crash", "flood")


def _rests_on(cell: Cell, root: Cell) -> bool:
    if any(each.failure and each.failure.kind == "stale" for each in (cell, root)):
        return False
    root_shuffle = "standard" if root.requirement.startswith("generator.") else root.shuffle
    same_shuffle = None in (root_shuffle, cell.shuffle) or root_shuffle == cell.shuffle
    return same_shuffle and root.requirement in _foundations(cell.requirement)
