"""Tests of the draws recovered under one guess."""

from collections.abc import Iterator
from functools import lru_cache
from math import log

import numpy as np

from deckcheck.stats import laws
from deckcheck.stats.bounds import Counts, extreme_cell, log_uneven_ratio
from deckcheck.stats.draw_models import models
from deckcheck.stats.draws import DrawCounts, Method, draw_bounds, step_bounds
from deckcheck.stats.kinds import Kind
from deckcheck.stats.outcome import Outcome
from deckcheck.stats.shape import Shape
from deckcheck.stats.start_tests import log_even_sum
from deckcheck.stats.tails import log_binomial_tail
from deckcheck.stats.words import averages, fair, times


def draw_tests(shape: Shape, method: Method, counts: DrawCounts) -> Iterator[Outcome]:
    bounds, values = draw_bounds(shape), counts.values
    decks = int(values[0].sum())
    highest = int(values[np.arange(len(bounds)), np.array(bounds) - 1].sum())
    outcomes = [
        _one_value(bounds, values, decks),
        _known_mistakes(bounds, values),
        _table(bounds, values, decks),
        _size(bounds, values, decks),
        _steps(step_bounds(shape), counts.steps),
    ]
    # Swaps of a card with itself count the cycles, which are the same for every swap method.
    if method is not Method.UP or not shape.permutation:
        outcomes.append(_end(Kind.LOWEST_DRAWS, bounds, int(values[:, 0].sum()), decks))
    if method is Method.DOWN and shape.permutation:
        yield _cycles(bounds, highest, decks)
    elif method is not Method.INSIDE_OUT:
        outcomes.append(_end(Kind.HIGHEST_DRAWS, bounds, highest, decks))
    for each in outcomes:
        yield each._replace(
            method=method, text=f"If the shuffle is {method.value}, then {each.text}"
        )


def parity(even: int, decks: int) -> Outcome:
    """Which kind counts as even depends on the start order, but the test does not."""
    most = max(even, decks - even)
    how_many = f"All {decks:,}" if most == decks else f"{most:,} of {decks:,}"
    text = (
        f"{how_many} decks had the same parity (an even number of swaps turns one into "
        "another); a fair shuffle gives half of each kind."
    )
    log_p = min(log_binomial_tail(most, decks, 0.5) + log(2), 0.0)
    return Outcome(Kind.PARITY, most, decks / 2, log_p, 1, text)


def _cycles(bounds: range, highest: int, decks: int) -> Outcome:
    law = laws.draws_at_one_end(bounds)
    seen, expected = averages(highest / decks + 1, law.mean + 1)
    if highest:
        text = f"The cards' moves formed {seen} cycles a deck; a fair shuffle gives {expected}."
    else:
        text = (
            "In every deck the cards' moves formed one single cycle, so no card ever stayed in "
            f"its place; a fair shuffle gives {expected} cycles a deck."
        )
    # Too many cycles show as cards left in place, so nearly all of the share is for too few.
    side = 0.9 if highest < law.mean * decks else 0.1
    log_p = min(law.log_tail(highest, decks) - log(side), 0.0)
    return Outcome(Kind.CYCLES, highest + decks, (law.mean + 1) * decks, log_p, 7, text)


def _end(kind: Kind, bounds: range, total: int, decks: int) -> Outcome:
    law = laws.draws_at_one_end(bounds)
    expected = law.mean * decks
    which = "lowest" if kind is Kind.LOWEST_DRAWS else "highest"
    text = f"a draw took its {which} value {times(total)}; {fair(expected)}"
    return Outcome(kind, total, expected, law.log_p(total, decks), 1, text)


@lru_cache(maxsize=8)
def _cells(bounds: range) -> tuple[Counts, Counts, Counts]:
    """The row, value and bound of each cell that a draw can reach."""
    rows, values = np.nonzero(np.arange(bounds[-1]) < np.array(bounds)[:, None])
    return rows, values, rows + bounds[0]


def _one_value(bounds: range, counts: Counts, decks: int) -> Outcome:
    rows, values, sizes = _cells(bounds)
    cell = extreme_cell(counts[rows, values], decks, 1 / sizes)
    text = (
        f"the draw from 0 to {sizes[cell.at] - 1} was {values[cell.at]} "
        f"in {cell.seen:,} of {decks:,} decks; {fair(cell.expected)}"
    )
    return Outcome(Kind.ONE_VALUE, cell.seen, cell.expected, cell.log_p, 1.5, text)


def _known_mistakes(bounds: range, counts: Counts) -> Outcome:
    known = models(bounds)
    ratios = np.einsum("mc,c->m", known.log_ratios, counts.ravel().astype(np.float64))
    best = int(ratios.argmax())
    mixed = float(np.logaddexp.reduce(ratios)) - log(len(ratios))
    favoured = known.log_ratios[best].reshape(counts.shape) > 1e-9
    expected = int(counts[0].sum()) * float((favoured.sum(axis=1) / np.array(bounds)).sum())
    text = (
        f"the draws took the values favoured by {known.names[best]} "
        f"{times(int(counts[favoured].sum()))}; {fair(expected)}"
    )
    return Outcome(Kind.KNOWN_MISTAKES, mixed, 0.0, min(-mixed, 0.0), 2.5, text)


def _table(bounds: range, counts: Counts, decks: int) -> Outcome:
    ratio = log_uneven_ratio(counts, bounds, decks)
    text = f"the draws favour some values: {_alike(bounds, counts, decks, 'the same value')}"
    return Outcome(Kind.DRAW_TABLE, ratio, 0.0, min(-ratio, 0.0), 1, text)


def _steps(bounds: range, counts: Counts) -> Outcome:
    steps = int(counts[0].sum())
    ratio = log_uneven_ratio(counts, bounds, steps)
    alike = _alike(bounds, counts, steps, "the same step from the deck before")
    text = f"each deck's draws follow from the last deck's: {alike}"
    return Outcome(Kind.STEPS, ratio, 0.0, min(-ratio, 0.0), 1, text)


def _alike(bounds: range, counts: Counts, trials: int, what: str) -> str:
    alike = float((counts * (counts - 1.0)).sum()) / max(trials * (trials - 1), 1)
    by_chance = sum(1 / bound for bound in bounds)
    seen, expected = averages(100 * alike / len(bounds), 100 * by_chance / len(bounds))
    return f"in two decks, a draw had {what} {seen}% of the time; a fair shuffle gives {expected}%."


def _size(bounds: range, counts: Counts, decks: int) -> Outcome:
    total, most = int(counts.sum(axis=0) @ np.arange(bounds[-1])), sum(bounds) - len(bounds)
    seen, expected = averages(100 * total / (most * decks), 50)
    text = f"the draws reached {seen}% of their range on average; a fair shuffle gives {expected}%."
    log_p = log_even_sum(bounds, total, decks)
    return Outcome(Kind.DRAW_SIZE, total, most * decks / 2, log_p, 0.5, text)
