"""Whether counts of equally likely outcomes are too uneven, or too even, for chance."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import exp, lgamma, log, sqrt

from deckcheck.stats.tails import least, log_binomial_tail, log_gamma_tails

# With fewer expected in each cell, the chi-square curve is too light in its far tails.
_ENOUGH_FOR_CHI_SQUARE = 1000


def chi_square(counts: Sequence[int]) -> float:
    total = sum(counts)
    return (len(counts) * sum(count * count for count in counts) - total * total) / total


def log_spread_tails(counts: Sequence[int]) -> tuple[float, float]:
    """Log chances of counts at least as even as these, and at least as uneven."""
    cells = len(counts)
    mean = sum(counts) / cells
    if mean >= _ENOUGH_FOR_CHI_SQUARE:
        # The statistic moves in steps; without one step's grace a tie would be "impossible".
        statistic, step, shape = chi_square(counts), 2 / mean, (cells - 1) / 2
        return (
            log_gamma_tails(shape, (statistic + step) / 2)[0],
            log_gamma_tails(shape, (statistic - step) / 2)[1],
        )

    def deviance(count: int) -> float:
        return (count * log(count / mean) if count else 0.0) - count + mean

    return (
        _log_bound(counts, lambda count: -((count - mean) ** 2) / mean, 4 * mean + 20),
        _log_bound(counts, deviance, 0.9),
    )


def log_extreme_cell(counts: Sequence[int]) -> float:
    """The log chance, at most, that any one count is as far out as the farthest here."""
    tails = (
        log_binomial_tail(count, sum(counts), 1 / len(counts))
        for count in (min(counts), max(counts))
    )
    return min(tails) + log(2 * len(counts))


def _log_bound(counts: Sequence[int], score: Callable[[int], float], steepest: float) -> float:
    """Chernoff's bound on the sum of the cells' scores, which holds at any sample size.

    The counts are independent Poisson variables given their total, so a bound for those,
    divided by the chance of that total, is a bound for these.
    """
    total, cells = sum(counts), len(counts)
    mean = total / cells
    seen = sum(score(count) * times for count, times in Counter(counts).items())
    reach = 40 * sqrt(mean) + 150
    terms = [
        (_log_poisson(count, mean), score(count))
        for count in range(max(0, int(mean - reach)), min(total, int(mean + reach)) + 1)
    ]

    def bound(tilt: float) -> float:
        logs = [log_chance + tilt * value for log_chance, value in terms]
        top = max(logs)
        return cells * (top + log(sum(exp(each - top) for each in logs))) - tilt * seen

    return min(least(bound, 0, steepest) - _log_poisson(total, total), 0.0)


def _log_poisson(count: int, mean: float) -> float:
    return count * log(mean) - mean - lgamma(count + 1)
