"""Quick scores for thousands of views at once, which pick the few that are tested in full.

A view's share of the false-alarm rate is fixed beforehand, whether or not it is picked. So
these scores need not be exact: a poor choice can lose power, but cannot raise the rate.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckcheck.stats import draw_models, laws, scores
from deckcheck.stats.bounds import Counts, deviance
from deckcheck.stats.dealing import DealingOrder
from deckcheck.stats.draws import Columns, Method, decode, draw_bounds, methods, steps_of
from deckcheck.stats.laws import Floats
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import Tables

# Gross faults in the draws show in this many decks, and slighter ones in the position table.
_DECKS_DECODED = 24
_LARGEST_MODELLED_PACK = 64
_SWAP_METHODS = (Method.DOWN, Method.UP, Method.INSIDE_OUT)


class Suspicion(NamedTuple):
    """For each start order under one dealing, rough log likelihood ratios for a fault."""

    positions: Floats
    order: Floats
    modelled: Floats
    """By start and method: the position table against each known mistake in the draws."""
    decoded: Floats
    """By start and method: the draws of the first decks."""


class Screen:
    """Scores some start orders, given a row each."""

    def __init__(self, shape: Shape, starts: Sequence[Sequence[int]]) -> None:
        self._shape = shape
        self._starts = np.array(starts)
        self._places = np.argsort(self._starts, axis=1)

    def suspicion(self, tables: Tables, first: Columns, dealing: DealingOrder) -> Suspicion:
        shape = self._shape
        centred = tables.positions - tables.decks * np.array(shape.counts) / shape.size
        modelled, decoded = np.zeros((2, len(self._starts), len(Method)))
        if methods(shape, dealing):
            decoded = self._decoded(first, dealing)
            if shape.size <= _LARGEST_MODELLED_PACK and not dealing.guessed:
                ratios = self._matched(_draw_patterns(shape.size), centred, tables.decks, dealing)
                modelled = ratios.reshape(len(ratios), len(Method), -1).max(axis=2)
        positions = self._matched(_patterns(shape.size), centred, tables.decks, dealing)
        return Suspicion(positions.max(axis=1), self._order(tables, dealing), modelled, decoded)

    def _matched(
        self, patterns: NDArray[np.float32], centred: Floats, decks: int, dealing: DealingOrder
    ) -> Floats:
        """By start and pattern. `patterns` is by start position, position and pattern."""
        shape = self._shape
        seen = scores.by_place(shape, patterns[:, dealing.positions(shape.size)], axis=1)
        by_card = centred.T.astype(np.float32) @ seen
        totals = by_card[np.arange(shape.size), self._starts].sum(axis=1)
        variances = decks * np.einsum("spm,spm->m", seen, seen) / shape.size
        return np.asarray(np.maximum(totals, 0) ** 2 / (2 * variances + 1e-30), np.float64)

    def _order(self, tables: Tables, dealing: DealingOrder) -> Floats:
        shape, decks, lay = self._shape, tables.decks, tables.in_deck(dealing)
        if lay is None or not shape.distinct or shape.ordered < 2:
            return np.zeros(len(self._starts))
        upper, lower = self._starts[:, :-1], self._starts[:, 1:]
        places = self._places.astype(np.uint16)
        later = places[:, :, None] > places[:, None, :]
        kept, descents = (
            laws.neighbours_kept(shape.size, shape.ordered),
            laws.descents(shape.ordered),
        )
        signs = [
            _standardised(lay.successors[upper, lower].sum(axis=1), kept, decks),
            -_standardised(np.einsum("vab,ab->v", later, lay.successors), descents, decks),
        ]
        if lay.above is not None:
            signs.append(-_standardised(lay.above[lower, upper].sum(axis=1), descents, decks))
        # Too little of the old order is rare, and mostly means that it survives the other way up.
        scored = np.array(signs)
        return np.asarray((np.where(scored > 0, scored, scored / 2) ** 2 / 2).max(axis=0))

    def _decoded(self, first: Columns, dealing: DealingOrder) -> Floats:
        shape, count = self._shape, len(self._starts)
        rows, places = first.first(_DECKS_DECODED).reordered(dealing.top_down)
        decks, bounds = rows.shape[1], np.array(draw_bounds(shape))
        ratios = np.zeros((count, len(Method)))
        # Dealt from the other end and from the reversed start, DOWN covers UP.
        tried = _SWAP_METHODS[:1] if dealing.guessed else _SWAP_METHODS
        forward = self._places.T.astype(rows.dtype).take(rows, axis=0)
        for method in set(tried) & set(methods(shape, dealing)):
            orders = forward
            if method is Method.INSIDE_OUT and places is not None:
                orders = places[self._starts.T].transpose(0, 2, 1)
            draws = decode(method, orders.reshape(len(orders), -1), shape)
            draws = draws.reshape(len(bounds), decks, count)
            highest = (bounds - 1).astype(draws.dtype)[:, None, None]
            at_an_end = np.asarray(decks * (1 / bounds).sum())
            ends = [deviance(_count(draws == end), at_an_end) for end in (0, highest)]
            stuck = (draws[0] == draws[0, 0]).all(axis=0) * (decks - 1) * np.log(bounds[0])
            steps = steps_of(draws, shape)
            alike = np.asarray(max(decks - 2, 0) * (1 / bounds[-len(steps) :]).sum())
            repeated = deviance(_count(steps[:, 1:] == steps[:, :-1]), alike)
            ratios[:, list(Method).index(method)] = np.max([*ends, stuck, repeated], axis=0)
        return ratios


def _standardised(totals: Counts, law: laws.Law, decks: int) -> Floats:
    return np.asarray((totals - decks * law.mean) / np.sqrt(decks * law.variance))


def _count(flags: NDArray[np.bool_]) -> Counts:
    return np.asarray(flags.sum(axis=0, dtype=np.uint16).sum(axis=0), np.int64)


@lru_cache(maxsize=2)
def _patterns(cards: int) -> NDArray[np.float32]:
    stays, slope = np.eye(cards) - 1 / cards, np.arange(cards) - (cards - 1) / 2
    matched = [scores.weights(score, cards) for score in scores.Score]
    return _laid_out(np.array([stays, -stays, np.outer(slope, slope), *matched], np.float32))


@lru_cache(maxsize=2)
def _draw_patterns(cards: int) -> NDArray[np.float32]:
    chances = draw_models.position_chances(cards)
    return _laid_out(np.concatenate([chances[method] for method in Method]) * cards - 1)


def _laid_out(tables: NDArray[np.floating]) -> NDArray[np.float32]:
    return np.ascontiguousarray(tables.T, np.float32)
