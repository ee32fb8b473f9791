"""All that the tests need to know of a block of decks, as counts that add up over blocks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckcheck.stats import kernels
from deckcheck.stats.bounds import Counts
from deckcheck.stats.dealing import DealingOrder, Order
from deckcheck.stats.draws import Columns, DrawCounts, Guess, count_draws, renumbered
from deckcheck.stats.holdings import AlikeCounts, HeldCounts, count_alike, count_held
from deckcheck.stats.kernels import Rows
from deckcheck.stats.shape import Shape
from deckcheck.stats.views import Basis

# Bounds the memory of the search for repeats: 16 bytes a deck in each view.
REPEAT_WINDOW = 1 << 22


class Neighbours(NamedTuple):
    """How the cards lay, with each row put in one order."""

    successors: Counts
    """By card and next card, outside sorted hands."""
    above: Counts | None
    """For whole decks of distinct cards: by card and any later card."""

    def plus(self, later: "Neighbours") -> "Neighbours":
        above = None if self.above is None or later.above is None else self.above + later.above
        return Neighbours(self.successors + later.successors, above)


@dataclass(frozen=True)
class Tables:
    decks: int
    positions: Counts
    """By index in the row, and card."""
    neighbours: Mapping[Order, Neighbours]
    """The printed order comes first."""
    together: Counts | None = None
    """For cards a < b: decks with both in one sorted hand."""
    most_kept: int = 0
    """The most neighbours of the first start order that any one deck kept."""
    draws: Mapping[Guess, DrawCounts] = field(default_factory=dict)
    held: HeldCounts = field(default_factory=HeldCounts)
    alike: AlikeCounts | None = None
    prints: tuple[NDArray[np.uint64], ...] = ()
    followers: int = 0
    stayed: int = 0
    """Cards in the same place as in the previous deck, over `followers` decks."""

    @property
    def as_printed(self) -> Neighbours:
        return next(iter(self.neighbours.values()))

    def in_deck(self, dealing: DealingOrder) -> Neighbours | None:
        """How the cards lay in the deck, where that is known."""
        found = self.neighbours.get(dealing.order)
        if found and dealing.from_end:
            return Neighbours(found.successors.T, None if found.above is None else found.above.T)
        return found

    def __add__(self, later: "Tables") -> "Tables":
        """Whatever the later block no longer counts is dropped."""
        together = self.together
        if together is not None and later.together is not None:
            together = together + later.together
        return Tables(
            decks=self.decks + later.decks,
            positions=self.positions + later.positions,
            neighbours={
                order: self.neighbours[order].plus(counts)
                for order, counts in later.neighbours.items()
            },
            together=together,
            most_kept=max(self.most_kept, later.most_kept),
            draws={key: self.draws[key] + counts for key, counts in later.draws.items()},
            held=self.held + later.held,
            alike=self.alike + later.alike if self.alike and later.alike else self.alike,
            prints=self.prints + later.prints if self.decks < REPEAT_WINDOW else self.prints,
            followers=self.followers + later.followers,
            stayed=self.stayed + later.stayed,
        )


@dataclass(frozen=True)
class DealtAndMoves:
    dealt: Tables
    moves: Tables | None
    """Each deck as an order of the previous one, where that can be told and is wanted."""

    def of(self, basis: Basis) -> Tables:
        return self.moves if basis is Basis.PREVIOUS and self.moves else self.dealt

    def __add__(self, later: "DealtAndMoves") -> "DealtAndMoves":
        both = self.moves + later.moves if self.moves and later.moves else None
        return DealtAndMoves(self.dealt + later.dealt, both or self.moves or later.moves)


class DeckBlock:
    """The decks `block[1:]`, a row each. `follows` marks those dealt right after the row above."""

    def __init__(self, shape: Shape, block: Rows, follows: NDArray[np.bool_]) -> None:
        self._shape, self.follows = shape, follows
        self._with_previous = rows = block.T.copy()
        for top, end in pairwise(accumulate(shape.hands, initial=0)):
            rows[top:end].sort(axis=0, kind="stable")
        self.dealt = Columns(rows[:, 1:], None)
        self.moves: Columns | None = None
        if shape.permutation:
            with_moves = not shape.same_start and bool(follows.any())
            places, *moved = kernels.inverse_and_moves(block, with_moves)
            self.dealt = Columns(rows[:, 1:], places[:, 1:])
            if moved:
                both = [moved[0][:, 1:], moved[1][:, :-1]]
                if not follows.all():
                    both = [each.compress(follows, axis=1) for each in both]
                self.moves = Columns(both[0], both[1])

    def of(self, basis: Basis) -> Columns:
        return self.moves if basis is Basis.PREVIOUS and self.moves else self.dealt

    def count(self, dealings: Sequence[DealingOrder], with_alike: bool) -> DealtAndMoves:
        """Everything but the draws."""
        shape, rows = self._shape, self.dealt.rows
        dealt = replace(
            _count(shape, self.dealt, dealings, next(iter(shape.start_orders.values()))),
            held=count_held(shape, rows),
            alike=count_alike(shape, rows) if with_alike else None,
        )
        if not shape.permutation:
            dealt = self._with_stays(dealt)
        if not self.moves:
            return DealtAndMoves(dealt, None)
        known = [each for each in dealings if not each.guessed]
        return DealtAndMoves(dealt, _count(shape, self.moves, known, range(shape.size)))

    def with_draws(self, counted: DealtAndMoves, guesses: Sequence[Guess]) -> DealtAndMoves:
        def add(tables: Tables, basis: Basis) -> Tables:
            own = [guess for guess in guesses if guess.view.basis is basis]
            return replace(tables, draws=count_draws(self._shape, self.of(basis), own))

        moves = add(counted.moves, Basis.PREVIOUS) if counted.moves else None
        return DealtAndMoves(add(counted.dealt, Basis.START), moves)

    def _with_stays(self, tables: Tables) -> Tables:
        shape, rows, together = self._shape, self._with_previous, None
        stays = rows[:, 1:] == rows[:, :-1]
        if shape.hands and shape.distinct:
            holders = _holders(shape, rows)
            stays = (holders[:, 1:] == holders[:, :-1]) & (holders[:, 1:] < len(shape.places))
            together = kernels.pair_table(holders[:, 1:], np.equal)
        stayed = int(np.count_nonzero(stays & self.follows))
        return replace(tables, together=together, followers=int(self.follows.sum()), stayed=stayed)


def _count(
    shape: Shape, columns: Columns, dealings: Sequence[DealingOrder], start: Sequence[int]
) -> Tables:
    rows, cards, in_hands = columns.rows, len(shape.labels), sum(shape.hands)
    positions, successors = kernels.position_and_successor_counts(rows[in_hands:], cards)
    if in_hands:
        positions = np.vstack([kernels.row_counts(rows[:in_hands], cards), positions])
    neighbours = {dealings[0].order: Neighbours(successors, _above(columns))}
    for dealing in dealings:
        if dealing.order not in neighbours and shape.distinct and not shape.hands:
            dealt = columns.reordered(dealing.order)
            successors = kernels.successor_counts(dealt.rows, cards)
            neighbours[dealing.order] = Neighbours(successors, _above(dealt))
    return Tables(
        decks=rows.shape[1],
        positions=positions,
        neighbours=neighbours,
        most_kept=_most_kept(renumbered(rows, start)) if shape.permutation else 0,
        prints=(kernels.fingerprints(rows, cards),) if shape.judge_repeats else (),
    )


def _above(columns: Columns) -> Counts | None:
    if columns.places is None:
        return None
    upper = kernels.pair_table(columns.places, np.less)
    return np.asarray(upper + np.tril(columns.places.shape[1] - upper.T, -1))


def _most_kept(rows: Rows) -> int:
    return int(((rows[1:] - rows[:-1]) == 1).view(np.uint8).sum(axis=0, dtype=rows.dtype).max())


def _holders(shape: Shape, rows: Rows) -> Rows:
    """The place of each card. An unseen card gets a number of its own, past the real places."""
    unseen = len(shape.places) + np.arange(shape.size, dtype=np.uint16)
    holders = np.repeat(unseen[:, None], rows.shape[1], axis=1)
    place_of_row = np.repeat(np.arange(len(shape.places)), shape.places)
    np.put_along_axis(holders, rows, place_of_row[:, None], axis=0)
    return holders
