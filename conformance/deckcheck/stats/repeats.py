"""Tests of whole decks: how many come up again, and for small packs, how evenly."""

from collections.abc import Iterator
from math import exp, expm1, factorial, lgamma, log, log1p, perm, prod

import numpy as np
from numpy.typing import NDArray

from deckcheck.stats.even_counts import chi_square, log_extreme_cell, log_spread_tails
from deckcheck.stats.kinds import Kind
from deckcheck.stats.outcome import Outcome
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import Tables
from deckcheck.stats.words import about

_MOST_ORDERS_TO_COUNT = 150_000
# Far more than the chance that two different decks get one 128-bit fingerprint.
_LOG_SAME_PRINT = -90 * log(2)


def possible_rows(shape: Shape) -> int | None:
    """How many different rows there are, if all are equally likely."""
    if shape.distinct:
        return perm(shape.size, shape.width) // prod(map(factorial, shape.hands))
    if shape.ordered == shape.size:
        return factorial(shape.size) // prod(map(factorial, shape.counts))
    return 1 if len(shape.labels) == 1 or shape.places == (shape.size,) else None


def log_likeliest_row(shape: Shape) -> float:
    """The log chance, at most, of any one row."""
    if rows := possible_rows(shape):
        return -log(rows)
    left = sorted((copy for count in shape.counts for copy in range(1, count + 1)), reverse=True)
    ways = prod(left[: shape.width]) * prod(map(factorial, shape.hands))
    return min(log(ways) - log(perm(shape.size, shape.width)), 0.0)


def repeat_tests(shape: Shape, tables: Tables, noun: str) -> Iterator[Outcome]:
    if not tables.prints:
        return
    decks = sum(block.shape[1] for block in tables.prints)
    repeated = _repeated_counts(tables.prints)
    repeats, rows = sum(repeated) - len(repeated), possible_rows(shape)
    expected, log_p = _chance_of_repeats(shape, decks, repeats)
    if repeats == decks - 1:
        seen = f"All {decks:,} {noun}s were the same"
    else:
        seen = f"{repeats:,} of {decks:,} {noun}s repeated an earlier one, card for card"
    text = f"{seen}; a fair shuffle gives {about(expected)} that repeat."
    yield Outcome(Kind.REPEATS, repeats, expected, log_p, 4, text)
    if rows and rows <= _MOST_ORDERS_TO_COUNT:
        once = decks - sum(repeated)
        yield _order_table(repeated + [1] * once + [0] * (rows - once - len(repeated)), noun)


def _repeated_counts(prints: tuple[NDArray[np.uint64], ...]) -> list[int]:
    """How often each deck came up, of those that came up more than once."""
    firsts = np.concatenate([block[0] for block in prints])
    firsts.sort()
    suspects = np.unique(firsts[1:][firsts[1:] == firsts[:-1]])
    if not len(suspects):
        return []
    del firsts
    # A suspect counts only where the other half of its fingerprint agrees as well.
    seconds, counts = np.zeros(len(suspects), np.uint64), np.zeros(len(suspects), np.int64)
    for first, second in prints:
        at = np.minimum(np.searchsorted(suspects, first), len(suspects) - 1)
        found = suspects[at] == first
        at, second = at[found], second[found]
        new = counts[at] == 0
        seconds[at[new]] = second[new]
        np.add.at(counts, at[seconds[at] == second], 1)
    repeated: list[int] = counts[counts > 1].tolist()
    return repeated


def _chance_of_repeats(shape: Shape, decks: int, repeats: int) -> tuple[float, float]:
    """The expected repeats, and a two-sided log p-value.

    Among equally likely rows the repeats, and likewise the rows never seen, are distributed as
    a sum of independent trials, which a Poisson bound covers. Among others, each deck repeats
    with a chance of at most the likeliest row's times the decks before it.
    """
    rows = possible_rows(shape)
    log_chance = float(np.logaddexp(log_likeliest_row(shape), _LOG_SAME_PRINT))
    expected = decks * (decks - 1) / 2 * exp(log_chance)
    if rows is None or rows > 1e5 * decks:
        too_few = rows is not None and repeats < 0.999 * expected
        if repeats <= expected and not too_few:
            return expected, 0.0
        log_tail = _log_poisson_bound(repeats, expected * (0.999 if too_few else 1))
    else:
        log_unseen = decks * log1p(-1 / rows)
        expected = decks + rows * expm1(log_unseen)
        log_tail = min(
            _log_poisson_bound(repeats, expected),
            _log_poisson_bound(rows - decks + repeats, rows * exp(log_unseen)),
        )
    return expected, min(log_tail + log(2), 0.0)


def _log_poisson_bound(count: int, mean: float) -> float:
    mean = max(mean, 1e-300)
    if not count:
        return -mean
    chernoff = count - mean - count * log(count / mean)
    return min(chernoff, count * log(mean) - lgamma(count + 1)) if count > mean else chernoff


def _order_table(counts: list[int], noun: str) -> Outcome:
    too_even, too_uneven = log_spread_tails(counts)
    too_uneven = min(too_uneven, log_extreme_cell(counts))
    text = (
        f"The {len(counts):,} possible {noun}s came up {min(counts):,} to {max(counts):,} times "
        f"each, which is too {'even' if too_even < too_uneven else 'uneven'} for chance."
    )
    log_p = min(min(too_even, too_uneven) + log(3), 0.0)
    return Outcome(Kind.ORDER_TABLE, chi_square(counts), len(counts) - 1, log_p, 4, text)
