"""Stacked decks, in which any one card is still about as likely as another in every position.

They are made of cards in the standard order, and dealt hand after hand.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from power.shuffles import CARDS, Decks, Indices, Shuffle, unbiased

_POINTS = np.tile(np.array([4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3]), 4)
_SOUTH = 2


def redealt(wanted: Callable[[Decks], NDArray[np.bool_] | np.bool_]) -> Shuffle:
    """Shuffle again until the deck is one that is wanted."""

    def shuffle(rng: Generator, count: int) -> Decks:
        kept: list[Decks] = []
        while sum(map(len, kept)) < count:
            decks = unbiased(rng, 4 * count + 1000)
            kept.append(decks[wanted(decks)])
        return np.vstack(kept)[:count]

    return shuffle


def sometimes(chance: float, shuffle: Shuffle) -> Shuffle:
    def mixed(rng: Generator, count: int) -> Decks:
        decks, chosen = unbiased(rng, count), rng.random(count) < chance
        if chosen.any():
            decks[chosen] = shuffle(rng, int(chosen.sum()))
        return decks

    return mixed


def pair_at(first: int, second: int) -> Shuffle:
    return redealt(lambda decks: decks[:, first] % 13 == decks[:, second] % 13)


def flush_at(positions: slice) -> Shuffle:
    return redealt(lambda decks: np.ptp(decks[:, positions] // 13, axis=1) == 0)


def four_of_a_kind(hand: int) -> Shuffle:
    """The first `hand` cards hold all four of some rank, in any of their positions."""

    def shuffle(rng: Generator, count: int) -> Decks:
        keys = rng.random((count, CARDS)) - (
            np.arange(CARDS) % 13 == rng.integers(13, size=(count, 1))
        )
        decks = np.argsort(keys).astype(np.uint8)
        decks[:, :hand] = rng.permuted(decks[:, :hand], axis=1)
        return decks

    return shuffle


def points(decks: Decks) -> Indices:
    """By deck and seat."""
    return np.asarray(_POINTS[decks].reshape(-1, 4, 13).sum(axis=2))


def south_is_strongest(rng: Generator, count: int) -> Decks:
    decks = unbiased(rng, count)
    hands, every, best = decks.reshape(-1, 4, 13), np.arange(count), points(decks).argmax(axis=1)
    hands[:, _SOUTH], hands[every, best] = hands[every, best], hands[:, _SOUTH].copy()
    return decks


def _suit_lengths(decks: Decks) -> Indices:
    return np.asarray((decks.reshape(-1, 4, 13, 1) // 13 == np.arange(4)).sum(axis=2))


even_points = redealt(lambda decks: (np.abs(points(decks) - 10) <= 1).all(axis=1))
no_voids = redealt(lambda decks: _suit_lengths(decks).all(axis=(1, 2)))
game_for_one_side = redealt(lambda decks: np.abs(points(decks)[:, ::2].sum(axis=1) - 20) >= 5)
