"""Bias that treats all suits alike, as stacking and the rules of a game do.

A faulty shuffle goes by where each card started, so it tells the ace of spades from that of hearts.
"""

from collections.abc import Sequence
from math import log, sqrt

import numpy as np

from deckcheck.stats.bounds import Counts, extreme_cell
from deckcheck.stats.general_tests import place_table
from deckcheck.stats.kinds import Kind
from deckcheck.stats.outcome import Outcome
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import Tables

_OF_RANKS_AND_SUITS = (
    Kind.LIKE_NEIGHBOURS,
    Kind.ONE_SHAPE,
    Kind.SUIT_LENGTHS,
    Kind.LONGEST_SUIT,
    Kind.RANK_PAIRS,
    Kind.MOST_OF_A_RANK,
    Kind.POKER_HANDS,
    Kind.POINTS,
    Kind.POINT_SPREAD,
    Kind.POINT_RANGE,
    Kind.ALIKE,
    Kind.ONE_KIND,
)
_LOG_UNLIKELY = log(1e-3)
_BY_CHANCE = 4
"""Standard deviations."""


def treats_suits_alike(shape: Shape, tables: Tables, failed: Sequence[Outcome]) -> bool:
    """Whether ranks or matching suits show bias, while no place favours a suit or one card."""
    if shape.rank_numbers is None or shape.suit_numbers is None or not failed:
        return False
    table, copies = place_table(shape, tables), np.array(shape.counts)
    ranks, suits = (
        np.equal.outer(numbers, np.unique(numbers)).astype(np.int64)
        for numbers in (shape.rank_numbers, shape.suit_numbers)
    )
    within_ranks = [(table[:, cards > 0], copies[cards > 0]) for cards in ranks.T]
    if _are_uneven(within_ranks) or _are_uneven([(table @ suits, copies @ suits)]):
        return False
    by_rank = _are_uneven([(table @ ranks, copies @ ranks)])
    return by_rank or any(each.kind in _OF_RANKS_AND_SUITS for each in failed)


def _are_uneven(tables: Sequence[tuple[Counts, Counts]]) -> bool:
    """As a whole, or in one cell. Each table comes with the weights of its columns."""
    pearson = freedom = 0.0
    least_log_p = 0.0
    for table, weights in tables:
        counts = table[table.any(axis=1)]
        if counts.size > len(counts):
            totals = counts.sum(axis=1, keepdims=True)
            trials, chances = np.broadcast_arrays(totals, weights / weights.sum())
            pearson += ((counts - trials * chances) ** 2 / (trials * chances)).sum()
            freedom += counts.size - len(counts)
            cell = extreme_cell(counts.ravel(), trials.ravel(), chances.ravel())
            least_log_p = min(least_log_p, cell.log_p + log(len(tables)))
    return least_log_p < _LOG_UNLIKELY or pearson > freedom + _BY_CHANCE * sqrt(2 * freedom)
