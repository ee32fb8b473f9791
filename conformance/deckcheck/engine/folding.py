"""Folding the failures that follow from an earlier one beneath it."""

from collections.abc import Sequence
from functools import cache

from deckcheck import spec
from deckcheck.results import Cell


@cache
def _foundations(requirement: str) -> frozenset[str]:
    direct = spec.requirements()[requirement].rests_on
    return frozenset(direct).union(*map(_foundations, direct))


def explained_by(cell: Cell, earlier: Sequence[Cell]) -> Cell | None:
    """The first earlier failure, itself unexplained, that would make this cell fail too."""
    roots = (other for other in earlier if other.status == "fail" and not other.follows_from)
    return next((root for root in roots if _explains(root, cell)), None)


def _explains(root: Cell, cell: Cell) -> bool:
    if root.failure is None or cell.failure is None:
        return False
    if "stale" in (root.failure.kind, cell.failure.kind):
        return False
    verbs = {(failure.request or "").split(" ")[0] for failure in (root.failure, cell.failure)}
    if root.failure.kind == cell.failure.kind != "mismatch" and len(verbs) == 1 and verbs != {""}:
        return True
    root_shuffle = "standard" if root.requirement.startswith("generator.") else root.shuffle
    same_shuffle = None in (root_shuffle, cell.shuffle) or root_shuffle == cell.shuffle
    return same_shuffle and root.requirement in _foundations(cell.requirement)
