"""Recovered draws: the random numbers with which a usual algorithm would give each deck.

For each method below, decks and sequences of draws match one to one. So, whatever made the
decks, if they are unbiased then these draws are independent and even.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import numpy as np

from deckcheck.stats import kernels
from deckcheck.stats.bounds import Counts
from deckcheck.stats.dealing import DealingOrder
from deckcheck.stats.kernels import Rows
from deckcheck.stats.shape import Shape
from deckcheck.stats.views import View

# A fault in seeding shows in every draw, so a few of them are enough to follow.
_STEPPED_DRAWS = 12
_MOST_CELLS_AT_ONCE = 1 << 19


class Method(Enum):
    DOWN = "Fisher-Yates from the bottom"
    UP = "Fisher-Yates from the top"
    INSIDE_OUT = "inside-out Fisher-Yates"
    PILE = "picking from a pile"
    INSERT = "inserting card by card"


class Guess(NamedTuple):
    """One guess at how the decks were made."""

    view: View
    method: Method


@dataclass(frozen=True)
class DrawCounts:
    values: Counts
    """A row for each of `draw_bounds`: how often that draw took each value."""
    steps: Counts
    """A row for each of `step_bounds`: how often it moved by each step from the last deck's."""
    even: int
    """For `Method.DOWN`, the decks of one parity."""

    def __add__(self, other: "DrawCounts") -> "DrawCounts":
        return DrawCounts(
            self.values + other.values, self.steps + other.steps, self.even + other.even
        )


class Columns(NamedTuple):
    """Decks with a column each."""

    rows: Rows
    """The card in each position."""
    places: Rows | None
    """The position of each card, for whole decks of distinct cards."""

    def first(self, decks: int) -> "Columns":
        return Columns(
            self.rows[:, :decks], None if self.places is None else self.places[:, :decks]
        )

    def reordered(self, order: Sequence[int]) -> "Columns":
        """With the card from position `order[i]` in position i."""
        if list(order) == list(range(len(order))):
            return self
        places = None if self.places is None else renumbered(self.places, order)
        return Columns(self.rows[list(order)], places)


def methods(shape: Shape, dealing: DealingOrder) -> tuple[Method, ...]:
    """The methods whose draws can be recovered from what is seen."""
    if not shape.distinct or shape.hands:
        return ()
    if shape.permutation:
        return tuple(Method)
    return (Method.DOWN,) if dealing.from_end else (Method.UP, Method.PILE)


def draw_bounds(shape: Shape) -> range:
    """How many values each recovered draw can take."""
    return range(max(2, shape.size - shape.width + 1), shape.size + 1)


def step_bounds(shape: Shape) -> range:
    return draw_bounds(shape)[-_STEPPED_DRAWS:]


def count_draws(
    shape: Shape, columns: Columns, guesses: Sequence[Guess]
) -> dict[Guess, DrawCounts]:
    counted = {}
    decks = columns.rows.shape[1]
    # Small blocks are decoded for many views at once, as each call has a fixed cost.
    batch = max(1, _MOST_CELLS_AT_ONCE // columns.rows.size)
    for method in Method:
        views = [guess.view for guess in guesses if guess.method is method]
        for first in range(0, len(views), batch):
            some = views[first : first + batch]
            orders = [_for_method(method, columns, view) for view in some]
            draws = decode(method, np.hstack(orders) if some[1:] else orders[0], shape)
            for index, view in enumerate(some):
                own = draws[:, index * decks : (index + 1) * decks]
                counted[Guess(view, method)] = DrawCounts(
                    kernels.row_counts(own, shape.size),
                    kernels.row_counts(steps_of(own, shape), shape.size),
                    _even(own) if method is Method.DOWN else 0,
                )
    return counted


def renumbered(rows: Rows, start: Sequence[int]) -> Rows:
    """Decks with each card replaced by its position at the start."""
    if list(start) == list(range(len(start))):
        return rows
    return np.argsort(start).astype(rows.dtype).take(rows)


def shuffles_in(view: View, columns: Columns) -> Rows:
    """For each position in the deck, where its card started."""
    return renumbered(Columns(columns.rows, None).reordered(view.dealing.top_down).rows, view.start)


def _for_method(method: Method, columns: Columns, view: View) -> Rows:
    if method in (Method.INSIDE_OUT, Method.INSERT) and columns.places is not None:
        return renumbered(columns.places[list(view.start)], view.dealing.top_down)
    return shuffles_in(view, columns)


def decode(method: Method, rows: Rows, shape: Shape) -> Rows:
    cards, bounds = shape.size, draw_bounds(shape)
    draws: Rows
    match method:
        case Method.DOWN | Method.INSIDE_OUT:
            draws = kernels.swap_draws(rows, cards)
        case Method.UP:
            highest = np.arange(cards - len(rows), cards, dtype=rows.dtype)[:, None]
            draws = highest - kernels.swap_draws(cards - 1 - rows[::-1], cards)
        case Method.PILE:
            draws = (rows - kernels.smaller_above(rows))[::-1]
        case Method.INSERT:
            draws = kernels.smaller_above(rows)
    return draws[-len(bounds) :]


def _even(draws: Rows) -> int:
    highest = np.arange(1, len(draws) + 1, dtype=draws.dtype)[:, None]
    odd = np.bitwise_xor.reduce((draws == highest).view(np.uint8), axis=0)
    return len(odd) - int(np.count_nonzero(odd))


def steps_of(draws: Rows, shape: Shape) -> Rows:
    """How far each of the last draws moved, round its range, from one column to the next."""
    bounds = np.array(step_bounds(shape), draws.dtype).reshape(-1, *[1] * (draws.ndim - 1))
    now, before = draws[-len(bounds) :, 1:], draws[-len(bounds) :, :-1]
    return np.asarray(now - before + (now < before) * bounds)
