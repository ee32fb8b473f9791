"""Bounds on the chance of what a whole table shows, true at any number of decks."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import lgamma, log, sqrt, tau
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckcheck.stats.laws import Floats
from deckcheck.stats.tails import log_binomial_tail

Counts = NDArray[np.int64]

_TILTS_UP = tuple(0.85 / 1.25**step for step in range(26, -1, -1))
_TILTS_DOWN = tuple(-40 / 1.25**step for step in range(43, -1, -1))


def dependence(cards: int) -> float:
    """By how much to divide a log chance that was worked out as if positions were independent.

    For a random order of n cards and any functions f >= 0, E[f1(card 1) ... fn(card n)] is at
    most the product of their p-norms with p = n log n / log n! (Bristiel and Caputo's bound on
    permanents). It carries over to any number of independent decks.
    """
    return cards * log(cards) / lgamma(cards + 1)


class ExtremeCell(NamedTuple):
    at: int
    seen: int
    expected: float
    log_p: float


def extreme_cell(counts: Counts, trials: Counts | int, chances: Floats | float) -> ExtremeCell:
    """The least likely of some binomial counts, paying for having looked at them all.

    Where `trials` is an array the counts may be sums of hypergeometric ones, whose tails
    Chernoff's bound for the binomial covers too (Hoeffding).
    """
    expected = np.broadcast_to(trials * chances, counts.shape).astype(np.float64)
    surprise = deviance(counts, expected) + deviance(trials - counts, trials - expected)
    at = int(surprise.argmax())
    count, mean = int(counts[at]), float(expected[at])
    if isinstance(trials, int):
        log_tail = log_binomial_tail(count, trials, mean / trials)
    else:
        log_tail = -float(surprise[at])
    return ExtremeCell(at, count, mean, min(log_tail + log(2 * counts.size), 0.0))


def deviance(counts: Counts, expected: Floats) -> Floats:
    """The log likelihood ratio of each count against a Poisson law with that mean."""
    ratio = np.maximum(counts, 1e-300) / np.maximum(expected, 1e-300)
    return np.asarray(counts * np.log(ratio) - counts + expected)


class Spread:
    """The G statistic of a table whose rows are each multinomial over the same columns."""

    def __init__(self, table: Counts, weights: Sequence[int]) -> None:
        self._trials = int(table[0].sum())
        self._weights = tuple(sorted(Counter(weights).items()))
        expected = self._trials * np.array(weights) / sum(weights)
        self.rows: Floats = 2 * deviance(table, expected).sum(axis=1)
        self.expected_per_row = (self._cumulant(1e-3) - self._cumulant(-1e-3)) / 1e-3

    def log_tail(self, statistic: float, rows: int) -> float:
        """Chernoff's bound for the sum over independent rows, on its side of the mean."""
        tilts = _TILTS_UP if statistic > rows * self.expected_per_row else _TILTS_DOWN

        def bound(step: int) -> float:
            return rows * self._cumulant(tilts[step]) - tilts[step] * statistic / 2

        best = bisect_left(range(len(tilts) - 1), True, key=lambda s: bound(s) < bound(s + 1))
        return min(bound(best), 0.0)

    def _cumulant(self, tilt: float) -> float:
        return _log_moment(self._trials, self._weights, tilt)


@lru_cache(maxsize=1024)
def _log_moment(trials: int, weights: tuple[tuple[int, int], ...], tilt: float) -> float:
    """log E[exp(tilt * G / 2)] for one multinomial row, with (weight, columns) pairs.

    The row is independent Poisson counts given their sum, so this is one coefficient of a
    product of series. The transform's wrapping around can only raise it.
    """
    length = 1 << int(12 * sqrt(trials) + 64).bit_length()
    whole = sum(weight * columns for weight, columns in weights)
    transform = np.ones(length // 2 + 1, np.complex128)
    log_scale = trials - trials * log(trials) + lgamma(trials + 1)
    for weight, columns in weights:
        mean = trials * weight / whole
        reach = 24 * sqrt(mean) + 240
        counts = np.arange(max(0, int(mean - reach)), min(trials, int(mean + reach)) + 1)
        logs = np.cumsum(np.append(0.0, np.log(mean / counts[1:])))
        logs += counts[0] * log(mean) - mean - lgamma(counts[0] + 1)
        logs += tilt * deviance(counts, np.asarray(mean))
        series = np.exp(logs - logs.max())
        log_scale += columns * (logs.max() + log(series.sum()))
        folded = np.bincount(counts % length, series / series.sum(), length)
        transform *= np.fft.rfft(folded) ** columns
    return float(log_scale + log(abs(np.fft.irfft(transform, length)[trials % length]) + 1e-13))


def log_score_tail(weights: Floats, copies: Counts, total: float, decks: int) -> float:
    """Bound the chance that `weights[position, card]`, centred by row, sum to `total` or more."""
    chances = copies / copies.sum()
    variance = decks * float((weights**2 @ chances).sum())
    if total <= sqrt(variance) or variance < 1e-12:
        return 0.0
    tilt = min(total / variance, 30 / float(np.abs(weights).max()))
    bound = min(
        decks * float(np.log(np.exp(each * weights) @ chances).sum()) - each * total
        for each in (tilt, 0.7 * tilt, 0.3 * tilt)
    )
    return min(bound / dependence(int(copies.sum())), 0.0)


def log_uneven_ratio(counts: Counts, bounds: range, trials: int) -> float:
    """The log likelihood ratio of "some other chances" to equal ones, for independent draws.

    `counts` holds how often each draw took each value. The other chances are averaged over
    Dirichlet priors, from very uneven to barely so. A ratio of r or more has chance 1/r at most.
    """
    values, cells = np.unique(counts, return_counts=True)
    typical = trials / bounds[-1]
    priors = (0.05, 0.7, 2 + typical, 8 + 6 * typical)
    gains = _log_gamma(values + np.array(priors)[:, None]) @ cells
    ratios = gains + [
        _log_normaliser(bounds, trials, prior) - counts.size * lgamma(prior) for prior in priors
    ]
    return float(np.logaddexp.reduce(ratios)) - log(len(ratios))


def _log_gamma(x: Floats) -> Floats:
    """Stirling's series, six steps up where it is good to nine decimals."""
    z = x + 6
    series = (1 / 12 - (1 / 360 - 1 / (1260 * z * z)) / (z * z)) / z
    climbed = np.log(x * (x + 1) * (x + 2) * (x + 3) * (x + 4) * (x + 5))
    return np.asarray((z - 0.5) * np.log(z) - z + log(tau) / 2 + series - climbed)


@lru_cache(maxsize=256)
def _log_normaliser(bounds: range, trials: int, prior: float) -> float:
    return sum(
        lgamma(bound * prior) - lgamma(bound * prior + trials) + trials * log(bound)
        for bound in bounds
    )
