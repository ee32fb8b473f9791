"""Exact distributions of counts within one unbiased deck, and the tails of their sums."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import comb, factorial, log, perm, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Chernoff's bound is some ten times too large, which matters only for a small chance.
_WORTH_SHARPENING = log(0.02)
_LONGEST_TRANSFORM = 1 << 16


class Law:
    """The distribution of a count that takes the values 0, 1, 2 and so on."""

    def __init__(self, log_chances: Floats) -> None:
        self.log_chances = log_chances
        chances, values = np.exp(log_chances), np.arange(len(log_chances))
        self.mean = float(chances @ values)
        self.variance = float(chances @ (values - self.mean) ** 2)

    @classmethod
    def from_ways(cls, ways: Sequence[int]) -> "Law":
        total = log(sum(ways))
        return cls(np.array([log(each) - total if each else -np.inf for each in ways]))

    @classmethod
    def from_chances(cls, weights: NDArray[np.number[Any]]) -> "Law":
        with np.errstate(divide="ignore"):
            return cls(np.log(weights / weights.sum()))

    def log_tail(self, total: int, decks: int) -> float:
        """Bound the log chance of a sum over `decks` this far out on its side of the mean."""
        excess = total - decks * self.mean
        if excess**2 <= decks * self.variance + 1e-6:
            return 0.0
        log_chances = self.log_chances
        if excess < 0:
            log_chances, total = log_chances[::-1], decks * (len(log_chances) - 1) - total
        return _log_upper_tail(log_chances, total, decks, abs(excess) / (decks * self.variance))

    def log_p(self, total: int, decks: int) -> float:
        """The two-sided form of `log_tail`."""
        return min(self.log_tail(total, decks) + log(2), 0.0)

    def log_at_least(self, value: int) -> float:
        """The log chance of `value` or more in one deck."""
        return float(np.logaddexp.reduce(self.log_chances[value:]))


def _log_upper_tail(log_chances: Floats, total: int, decks: int, tilt: float) -> float:
    largest = int(np.flatnonzero(np.isfinite(log_chances))[-1])
    if total >= decks * largest:
        return decks * float(log_chances[largest])
    offsets = np.arange(len(log_chances)) - total / decks
    # Every tilt gives a true bound; Newton's method, kept in a bracket, finds the tightest.
    low, high, following = 0.0, 60.0, min(tilt, 2.0)
    for _ in range(40):
        tilt = following
        logs = log_chances + tilt * offsets
        top = float(logs.max())
        tilted = np.exp(logs - top)
        mass = float(tilted.sum())
        tilted /= mass
        drift = float(tilted @ offsets)
        variance = max(float(tilted @ offsets**2) - drift**2, 1e-12)
        if decks * drift**2 < 0.01 * variance:
            break
        low, high = (low, tilt) if drift > 0 else (tilt, high)
        following = tilt - drift / variance
        if not low < following < high:
            following = (low + high) / 2
    bound = decks * (top + log(mass))
    if not -100 < bound < _WORTH_SHARPENING:
        return min(bound, 0.0)
    return bound + _log_slack(tilted, tilt, total, decks, sqrt(decks * variance))


def _log_slack(tilted: Floats, tilt: float, total: int, decks: int, spread: float) -> float:
    """What Chernoff's bound gives away, by convolving the tilted law `decks` times.

    The transform wraps around, which only adds chance to each value, so this stays a bound.
    """
    length = min(1 << int(12 * spread + 64).bit_length(), _LONGEST_TRANSFORM)
    folded = np.bincount(np.arange(len(tilted)) % length, tilted, length)
    sums = np.fft.irfft(np.fft.rfft(folded) ** decks, length)
    beyond = np.roll(sums, -(total % length))
    return min(log(float(np.abs(beyond) @ np.exp(-tilt * np.arange(length))) + 1e-9), 0.0)


@lru_cache(maxsize=64)
def descents(cards: int) -> Law:
    """Neighbours out of order: the Eulerian numbers. Rising sequences are one more."""
    logs = np.zeros(1)
    for size in range(2, cards + 1):
        factors = np.log(np.arange(1, size) / size)
        logs = np.logaddexp(
            np.append(logs + factors, -np.inf), np.append(-np.inf, logs + factors[::-1])
        )
    return Law(logs)


@lru_cache(maxsize=64)
def draws_at_one_end(bounds: range) -> Law:
    """Draws that take their highest value. In a whole shuffle, the cycles are one more."""
    logs = np.zeros(1)
    for bound in bounds:
        logs = np.logaddexp(
            np.append(logs + log(1 - 1 / bound), -np.inf), np.append(-np.inf, logs - log(bound))
        )
    return Law(logs)


@lru_cache(maxsize=64)
def matches(cards: int, blocks: tuple[tuple[int, int], ...]) -> Law:
    """Cards that land in their own block, for disjoint blocks of (positions, cards)."""
    rooks = _product(
        [comb(positions, j) * perm(own, j) for j in range(min(positions, own) + 1)]
        for positions, own in blocks
    )
    return _from_marked(cards, rooks)


@lru_cache(maxsize=64)
def neighbours_kept(cards: int, shown: int) -> Law:
    """Cards among `shown` in a row that are followed by the card that followed at the start."""
    return _from_marked(cards, [comb(shown - 1, j) for j in range(shown)])


@lru_cache(maxsize=64)
def like_neighbours(groups: tuple[int, ...]) -> Law:
    """Neighbours from the same group, such as a suit, in a whole pack."""
    chains = _product(
        [comb(size - 1, j) * perm(size, j) for j in range(size)] for size in groups if size
    )
    return _from_marked(sum(groups), chains)


def top_score(weights: NDArray[np.int64]) -> Law:
    """The sum of `weights[position, card]`, none negative, over a few top positions."""
    shown, cards = weights.shape
    span = int(weights.max(axis=1).sum()) + 1
    # ways[filled, score]: `filled` is a bit set of the positions that hold a card so far.
    ways = np.zeros((1 << shown, span))
    ways[0, 0] = 1
    sets = np.arange(1 << shown)
    for card in range(cards):
        before = ways.copy()
        for position in range(shown):
            free, gain = sets[sets & (1 << position) == 0], weights[position, card]
            ways[free | (1 << position), gain:] += before[free, : span - gain]
    return Law.from_chances(ways[-1])


def _product(polynomials: Iterable[list[int]]) -> list[int]:
    result = [1]
    for factor in polynomials:
        grown = [0] * (len(result) + len(factor) - 1)
        for j, b in enumerate(factor):
            for i, a in enumerate(result):
                grown[i + j] += a * b
        result = grown
    return result


def _from_marked(cards: int, choices: Sequence[int]) -> Law:
    """Inclusion and exclusion, where any j events that can hold together leave (cards - j)!."""
    ways = [count * factorial(cards - j) for j, count in enumerate(choices)]
    for done in range(len(ways) - 1):
        for j in range(len(ways) - 2, done - 1, -1):
            ways[j] -= ways[j + 1]
    return Law.from_ways(ways)
