"""Columns beside labelled cards that hold an index, a seed or a score."""

from collections import Counter
from collections.abc import Collection
from itertools import pairwise

_MOST_EXTRA_COLUMNS = 4
_CARDS_TO_A_CLASS = 4


def extra_columns(rows: list[list[str]], stated: Collection[str]) -> tuple[int, int]:
    """How many columns at each end hold an index, a seed or a time, and not cards."""
    extra = [0, 0]
    names = set() if any(map(is_whole_number, stated)) else set(stated)
    for side, end in enumerate((0, -1)):
        while len(rows) > 1 and len(rows[0]) > 1 and extra[side] < _MOST_EXTRA_COLUMNS:
            column, rest = [row[end] for row in rows], [r[:-1] if side else r[1:] for r in rows]
            are_decks = len(set(map(frozenset, rows))) < len(rows) / 2 + 0.5 and len(rows[0]) > 2
            is_extra = counts_up(column) or (len(rows[0]) > 2 and _is_foreign(column, rest))
            is_beside_names = bool(names) and all(map(is_whole_number, column))
            is_an_index = not side and (is_beside_names or _numbers_a_few_decks(column, rest))
            is_extra &= not (are_decks or names.issuperset(column))
            if not (_is_a_class(column, rest) or is_an_index or is_extra):
                break
            rows = rest
            extra[side] += 1
    return extra[0], extra[1]


def is_whole_number(label: str) -> bool:
    return label.removeprefix("-").isdecimal() and len(label) <= 20


def counts_up(column: list[str]) -> bool:
    if not all(map(is_whole_number, column[1:])):
        return False
    steps = [int(after) - int(before) for before, after in pairwise(column[1:])]
    return steps.count(1) >= max(0.8 * len(steps), 3)


def _numbers_a_few_decks(column: list[str], rest: list[list[str]]) -> bool:
    """Whether it counts from 0 or 1, and the rest of each row has that number as a card."""
    counts = any(column == [str(low + at) for at in range(len(column))] for low in (0, 1))
    return counts and all(label in row for label, row in zip(column, rest, strict=True))


def _is_a_class(column: list[str], rest: list[list[str]]) -> bool:
    """Whether it has a few small numbers that the rest of a row may hold too, as a score has."""
    kinds, cards = set(column[1:]), {label for row in rest[1:] for label in row}
    is_small = all(label.isdecimal() and len(label) < 3 for label in kinds)
    if not (is_small and 1 < len(kinds) <= min(len(cards), len(column)) / _CARDS_TO_A_CLASS):
        return False
    clashes = sum(label in row for label, row in zip(column, rest, strict=True))
    by_chance = len(column) * len(rest[0]) / len(cards)
    return clashes > by_chance / 3 and all(len(set(row)) == len(row) for row in rest)


def _is_foreign(column: list[str], rest: list[list[str]]) -> bool:
    """Whether the other columns are a pack without this one, or share nothing with it."""
    sets = Counter(frozenset(row) for row in rest)
    if 2 * max(sets.values()) > len(rest):
        return True
    inside = {label for row in rest for label in row}
    outside = {label for label in column if label not in inside}
    return len(outside) > max(len(column) / 2, 60) or (
        len(set(column)) == 1 and column[0].isalpha() and any(map(is_whole_number, inside))
    )
