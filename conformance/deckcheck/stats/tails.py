"""Tail chances of single numbers, in the standard library alone.

Importing scipy would cost more time than a whole tally's statistics.
"""

from collections.abc import Callable
from math import exp, lgamma, log, log1p, sqrt

SMALLEST_P = 1e-300


def as_p_value(log_chance: float) -> float:
    """A chance given by its logarithm, held within what JSON and a reader can take."""
    return max(exp(min(log_chance, 0.0)), SMALLEST_P)


def log_gamma_tails(shape: float, x: float) -> tuple[float, float]:
    """log P(X <= x) and log P(X >= x) for a gamma variable of scale 1."""
    if x <= 0:
        return -1e9, 0.0
    front = shape * log(x) - x - lgamma(shape)
    if x < shape + 1:
        term = total = 1 / shape
        step = 0
        while term > total * 1e-15:
            step += 1
            term *= x / (shape + step)
            total += term
        lower = front + log(total)
        return lower, _log_complement(lower)
    # Legendre's continued fraction, by Lentz's method.
    b = x + 1 - shape
    c, d = 1e300, 1 / b
    fraction, change, step = d, 0.0, 0
    while abs(change - 1) > 1e-14:
        step += 1
        a = step * (shape - step)
        b += 2
        c, d = b + a / c, 1 / (b + a * d)
        change = c * d
        fraction *= change
    upper = front + log(fraction)
    return _log_complement(upper), upper


def log_binomial_tail(count: int, trials: int, chance: float) -> float:
    """The log chance of `count` or anything farther out on its side of the mean."""
    if not 0 < chance < 1:
        return 0.0
    if count < trials * chance:
        count, chance = trials - count, 1 - chance
    first = log_choose(trials, count) + count * log(chance) + (trials - count) * log1p(-chance)
    odds = chance / (1 - chance)
    term = total = 1.0
    while count < trials and term > total * 1e-13:
        term *= odds * (trials - count) / (count + 1)
        total += term
        count += 1
    return min(first + log(total), 0.0)


def log_choose(whole: int, part: int) -> float:
    return lgamma(whole + 1) - lgamma(part + 1) - lgamma(whole - part + 1)


def least(function: Callable[[float], float], low: float, high: float) -> float:
    """The smallest value of a function with one dip in an interval, by golden section."""
    ratio = (sqrt(5) - 1) / 2
    left, right = high - ratio * (high - low), low + ratio * (high - low)
    at_left, at_right = function(left), function(right)
    for _ in range(24):
        if at_left < at_right:
            high, right, at_right = right, left, at_left
            left = high - ratio * (high - low)
            at_left = function(left)
        else:
            low, left, at_left = left, right, at_right
            right = low + ratio * (high - low)
            at_right = function(right)
    return min(at_left, at_right)


def _log_complement(log_chance: float) -> float:
    return log(max(1 - exp(log_chance), SMALLEST_P))
