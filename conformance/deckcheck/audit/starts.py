"""The order that a shuffle starts from: as the cards' names suggest, or as the input shows it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mode

import numpy as np

from deckcheck.audit.deals import Codes
from deckcheck.audit.notations.ranks import rank_named
from deckcheck.audit.notations.scanning import shape_of
from deckcheck.stats.shape import is_canonical, shoe_of
from refdeck import RANKS


def starts_by_rank(labels: Sequence[str], copies: Sequence[int]) -> dict[str, tuple[int, ...]]:
    """The sorted orders of labels such as `A`, `10` and `King`. Nothing for any others."""
    ranks = [rank for label in labels if (rank := rank_named(label)) is not None]
    if len(set(ranks)) < len(labels) or all(map(str.isdecimal, labels)):
        return {}
    ace_low = sorted(range(len(ranks)), key=lambda code: ranks[code])
    ace_high = sorted(ace_low, key=lambda code: ranks[code] or len(RANKS))
    starts = {"ace low": shoe_of(ace_low, copies), "ace high": shoe_of(ace_high, copies)}
    return starts | {f"{name}, backwards": order[::-1] for name, order in starts.items()}


def have_an_evident_order(labels: Sequence[str]) -> bool:
    """Whether they are playing cards, or differ only in a number."""
    return any(map(is_canonical, labels)) or len(set(map(shape_of, labels))) == 1


class ShownStarts:
    """The start order is left out where it opens a run, and where it recurs at a fixed interval.

    Anywhere else it is a deck like any other, and evidence.
    """

    def __init__(self, start: Sequence[int], seen_at: Sequence[int], among: int) -> None:
        self._start = np.array(start)
        steps = [after - before for before, after in pairwise(seen_at)]
        step = mode(steps) if steps else 0
        regular = step > 1 and steps.count(step) >= 0.7 * (among / step - 1)
        self._period = step if regular and (step == 2 or len(steps) > 1) else None
        self.begin_run()

    def begin_run(self) -> None:
        self._since: int | None = None

    def count_a_broken_deck(self) -> None:
        self._since = (self._since or 0) + 1

    def without(self, decks: Codes) -> Iterator[tuple[bool, Codes]]:
        """The stretches of other decks, each with whether the start order came just before."""
        begin = counted = 0
        if len(self._start) == decks.shape[1] and (self._since is None or self._period):
            for at in np.flatnonzero((decks == self._start).all(axis=1)).tolist():
                since = (self._since or 0) + at - counted
                opens_the_run = self._since is None and at == 0
                if opens_the_run or (self._period and since >= self._period - 1):
                    yield begin > 0, decks[begin:at]
                    self._since, begin, counted = 0, at + 1, at + 1
        self._since = (self._since or 0) + len(decks) - counted
        yield begin > 0, decks[begin:]
