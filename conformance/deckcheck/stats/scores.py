"""Weights by (position, start position) that are matched to one kind of fault."""

from enum import Enum
from functools import lru_cache

import numpy as np

from deckcheck.stats import laws
from deckcheck.stats.bounds import Counts
from deckcheck.stats.kinds import Kind
from deckcheck.stats.laws import Floats, Law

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


@lru_cache(maxsize=24)
def whole_weights(score: Score, cards: int, shown: int) -> tuple[Counts, Law]:
    """The top rows of `weights` rounded to small whole numbers, and their sum's exact law."""
    top = weights(score, cards)[:shown]
    top = top - top.min(axis=1)[:, None]
    rounded = np.rint(top * 2 * _STEPS / max(top.max(), 1e-9)).astype(np.int64)
    rounded.flags.writeable = False
    return rounded, laws.top_score(rounded)
