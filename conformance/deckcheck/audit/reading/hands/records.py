"""The brackets of JSON show which lists belong together, however many there are."""

from collections.abc import Sequence

from deckcheck.audit.formats.rows import Boundary, Break, CardRow, Stretch

_WITHIN_ALL = 1000


def _depth(row: CardRow) -> int:
    """How many brackets stay open all the way from the row before."""
    depths = (mark.number for mark in row.marks if mark.kind is Break.RECORD)
    return min(depths, default=_WITHIN_ALL)


def _depths(stretches: Sequence[Stretch]) -> list[tuple[int, int]]:
    """The depth before each stretch, and the least within it."""
    return [
        (_depth(first), min(map(_depth, rest), default=_WITHIN_ALL)) for first, *rest in stretches
    ]


def are_records(stretches: Sequence[Stretch]) -> bool:
    """Whether there are several, and each is all that one pair of brackets holds."""
    if len(stretches) < 2 or _depth(stretches[0][0]) == _WITHIN_ALL:
        return False
    depths = _depths(stretches)
    return max(before for before, _ in depths) < min(within for _, within in depths)


def ignore_the_records(stretches: Sequence[Stretch], mark: Boundary) -> bool:
    """Whether some begin in one record and end in another, or end only where it is nested deep."""
    if _depth(stretches[0][0]) == _WITHIN_ALL or are_records(stretches):
        return False
    is_a_bracket = mark.kind is Break.RULE and not set(mark.text).isdisjoint("[]{}")
    if is_a_bracket or mark.kind is Break.LIST:
        return True
    return any(within < before for before, within in _depths(stretches))
