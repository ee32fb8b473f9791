"""Straights and straight flushes in poker hands: counting them, and their exact chances."""

from functools import cache
from math import comb

import numpy as np
from numpy.polynomial.polynomial import polypow

from deckcheck.stats.bounds import Counts
from deckcheck.stats.kernels import Rows
from deckcheck.stats.shape import Shape, is_canonical

STRAIGHT, STRAIGHT_FLUSH = "a straight", "a straight flush"
POKER_SIZES = range(5, 8)
_RANKS, _SUITS = 13, 4
_ALL_RANKS = (1 << _RANKS) - 1
# A set of ranks is a bit for each, with the ace lowest. It also follows the king.
_RANK_SETS = np.arange(_ALL_RANKS + 1)
_RUNS = [sum(1 << (low + step) % _RANKS for step in range(5)) for low in range(10)]
_HAS_A_STRAIGHT = np.any([_RANK_SETS & run == run for run in _RUNS], axis=0)
_SET_SIZES = np.array([ranks.bit_count() for ranks in _RANK_SETS.tolist()])


def can_make_straights(shape: Shape) -> bool:
    """Whether the pack is 13 ranks in 4 suits, once each, and the order of the ranks is known."""
    are_ordered = all(is_canonical(name) or any(map(str.isdigit, name)) for name in shape.labels)
    is_whole = shape.distinct and sorted(_bit_numbers(shape)) == list(range(_RANKS * _SUITS))
    return is_whole and are_ordered


def _bit_numbers(shape: Shape) -> Counts:
    ranks, suits = shape.rank_numbers, shape.suit_numbers
    if ranks is None or suits is None or ranks.max() >= _RANKS:
        return np.zeros(0, np.int64)
    return (suits * _RANKS + ranks).astype(np.int64)


def count_straights(shape: Shape, cards: Rows) -> dict[str, int]:
    """`cards` has a hand in each column."""
    hands = (1 << _bit_numbers(shape)).take(cards).sum(axis=0)
    by_suit = np.array([hands >> suit * _RANKS & _ALL_RANKS for suit in range(_SUITS)])
    return {
        STRAIGHT: int(_HAS_A_STRAIGHT[np.bitwise_or.reduce(by_suit)].sum()),
        STRAIGHT_FLUSH: int(_HAS_A_STRAIGHT[by_suit].any(axis=0).sum()),
    }


@cache
def straight_chances(cards: int) -> dict[str, float]:
    # In each polynomial, the coefficient of x^n is a number of ways to take n cards.
    one_rank = [0, *(comb(_SUITS, taken) for taken in range(1, _SUITS + 1))]
    rank_sets = np.bincount(_SET_SIZES[_HAS_A_STRAIGHT])
    straights = sum(
        rank_sets[ranks] * polypow(one_rank, ranks)[cards] for ranks in range(5, cards + 1)
    )
    suit_without = np.bincount(_SET_SIZES[~_HAS_A_STRAIGHT])
    hands = comb(_RANKS * _SUITS, cards)
    flushes = hands - polypow(suit_without, _SUITS)[cards]
    return {STRAIGHT: float(straights / hands), STRAIGHT_FLUSH: float(flushes / hands)}
