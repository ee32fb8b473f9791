"""Weights by (position, start position) that are matched to one kind of fault."""

from enum import Enum
from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from deckcheck.stats import laws
from deckcheck.stats.bounds import Counts
from deckcheck.stats.kinds import Kind
from deckcheck.stats.laws import Floats, Law
from deckcheck.stats.shape import Shape
from deckcheck.stats.views import View

Number = TypeVar("Number", np.float32, np.float64)

# Up to here the exact law of a score takes a few milliseconds; each card more doubles it.
MOST_FOR_EXACT_LAW = 6
_STEPS = 16


class Score(Enum):
    SWAP_ANY = Kind.SWAP_ANY
    SWAP_ANY_DOWN = Kind.SWAP_ANY_DOWN
    NEAR = Kind.NEAR


@lru_cache(maxsize=12)
def weights(score: Score, cards: int) -> Floats:
    """Rows and columns sum to zero. For swap-with-any: each chance over 1/cards, less 1."""
    position, start = np.indices((cards, cards))

    if score is Score.NEAR:
        table = np.exp(-np.abs(position - start) * 12 / cards)
        table = table - table.mean(axis=0) - table.mean(axis=1)[:, None] + table.mean()
    else:
        # A card that waits for its turn lands anywhere. One that is drawn before its turn
        # ends at the last position that draws it.
        missed = 1 - 1 / cards
        waits = missed**start
        table = waits + missed ** (cards - 1 - position) * (1 - waits * (position >= start)) - 1
        if score is Score.SWAP_ANY_DOWN:
            table = table[::-1, ::-1]
    table.flags.writeable = False
    return np.asarray(table)


def by_place(shape: Shape, table: NDArray[Number], axis: int = 0) -> NDArray[Number]:
    """A table along a row's indices, averaged within each sorted hand."""
    if not shape.hands:
        return table
    sizes = np.array(shape.places)
    sums = np.add.reduceat(np.moveaxis(table, axis, -1), np.cumsum(sizes) - sizes, axis=-1)
    return np.moveaxis(np.repeat((sums / sizes).astype(table.dtype), sizes, axis=-1), -1, axis)


def weights_by_card(shape: Shape, view: View, score: Score) -> Floats:
    """By index in the row and card: `weights`, averaged over what cannot be told apart."""
    by_start = weights(score, shape.size)[view.dealing.positions(shape.size)]
    by_card: Floats = by_start[:, np.argsort(view.start, kind="stable")]
    if not shape.distinct:
        copies = np.array(shape.counts)
        by_card = np.add.reduceat(by_card, np.cumsum(copies) - copies, axis=1) / copies
    return by_place(shape, by_card)


def signal(shape: Shape, by_card: Floats) -> float:
    """The mean score of one deck under the very fault that the weights are matched to."""
    return float((by_card**2 @ np.array(shape.counts)).sum()) / shape.size


@lru_cache(maxsize=24)
def whole_weights(score: Score, cards: int, shown: int, from_end: bool) -> tuple[Counts, Law]:
    """`weights` for the first cards dealt, rounded to small whole numbers, and their sum's law."""
    top = weights(score, cards)[:: -1 if from_end else 1][:shown]
    top = top - top.min(axis=1)[:, None]
    rounded = np.rint(top * 2 * _STEPS / max(top.max(), 1e-9)).astype(np.int64)
    rounded.flags.writeable = False
    return rounded, laws.top_score(rounded)
