"""The grade of a tally: how often each order of a small hand came up."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice, permutations
from math import factorial, log

from deckcheck.results.fairness import Band, Grade, OrderCount, Tally
from deckcheck.stats.even_counts import log_extreme_cell, log_spread_tails
from deckcheck.stats.tails import as_p_value

MAX_CARDS = 7
BANDED_CARDS = 5
BANDED_SHUFFLES = 50_000_000
BANDS = (
    Band(grade="great", low=0.00823, high=0.00843),
    Band(grade="good enough", low=0.00818, high=0.00848),
)
# Below this many shuffles an order, even a shuffle that misses half the orders can get by.
_FEWEST_PER_ORDER = 25


def judge_tally(counts: Sequence[int], cards: int, rate: float = 1e-6) -> Tally:
    """Grade counts given in lexicographic order of the permutations of `cards` cards."""
    if not 1 <= cards <= MAX_CARDS:
        raise ValueError(f"a tally takes 1 to {MAX_CARDS} cards, not {cards}")
    if len(counts) != factorial(cards) or min(counts) < 0:
        raise ValueError(f"{cards} cards need {factorial(cards)} counts, none negative")
    if not 0 < rate < 1:
        raise ValueError(f"the false-alarm rate must lie between 0 and 1, not {rate}")
    counts = tuple(map(int, counts))
    shuffles = sum(counts)
    most, fewest = (_order_count(counts, cards, pick(counts)) for pick in (max, min))
    bands = BANDS if (cards, shuffles) == (BANDED_CARDS, BANDED_SHUFFLES) else ()

    too_even = too_uneven = 0.0
    if cards > 1 and shuffles:
        too_even, too_uneven = log_spread_tails(counts)
        # One missing order among thousands hardly moves the spread.
        too_uneven = min(too_uneven, log_extreme_cell(counts))
    p_value = as_p_value(min(too_even, too_uneven) + log(3))

    seen = (
        f"frequencies run from {fewest.frequency:.4%} to {most.frequency:.4%}, "
        f"around the ideal {1 / len(counts):.4%}"
    )
    grade: Grade
    if p_value <= rate and too_even < too_uneven:
        grade = "failed"
        summary = f"The counts are too even for chance, as if the orders came in turn: {seen}."
    elif p_value <= rate:
        grade, summary = "failed", f"Some orders come up more often than others: {seen}."
    elif cards == 1:
        grade, summary = "not judged", "One card has only one order."
    elif shuffles < (needed := _FEWEST_PER_ORDER * len(counts)):
        grade = "not judged"
        summary = f"Too few shuffles to judge {len(counts):,} orders: it takes {needed:,} or more."
    elif not bands:
        grade, summary = "passed", f"No bias found: {seen}."
    elif band := next((band for band in bands if _within(band, counts)), None):
        grade = band.grade
        summary = f"No bias found: {seen}, all within {band.low:.3%} to {band.high:.3%}."
    else:
        grade, summary = "failed", f"An order lies outside the widest band: {seen}."
    return Tally(
        cards=cards,
        shuffles=shuffles,
        counts=counts,
        most_common=most,
        least_common=fewest,
        p_value=p_value,
        rate=rate,
        grade=grade,
        bands=bands,
        summary=summary,
    )


def _order_count(counts: Sequence[int], cards: int, count: int) -> OrderCount:
    order = next(islice(permutations(range(cards)), counts.index(count), None))
    return OrderCount(order=order, count=count, frequency=count / max(sum(counts), 1))


def _within(band: Band, counts: Sequence[int]) -> bool:
    low, high = (Fraction(str(edge)) * sum(counts) for edge in (band.low, band.high))
    return low <= min(counts) and max(counts) <= high
