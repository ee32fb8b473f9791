"""All that the tests need to know of a block of decks, as counts that add up over blocks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from deckcheck.stats import kernels
from deckcheck.stats.bounds import Counts
from deckcheck.stats.draws import DrawCounts, Guess, count_draws, renumbered
from deckcheck.stats.kernels import Rows
from deckcheck.stats.shape import Shape
from deckcheck.stats.views import PREVIOUS, View

# Bounds the memory of the search for repeats: 16 bytes a deck in each view.
REPEAT_WINDOW = 1 << 22
_MOST_SUITS = 5
_LARGEST_PATTERNED_HAND = 26


@dataclass(frozen=True)
class Tables:
    decks: int
    positions: Counts
    """By position and card."""
    successors: Counts
    """By card and next card, outside sorted hands."""
    pairs: Counts | None = None
    """For cards a < b: decks with a above b or, where hands are sorted, in one hand."""
    most_kept: int = 0
    """The most neighbours of the first start order that any one deck kept."""
    draws: Mapping[Guess, DrawCounts] = field(default_factory=dict)
    patterns: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """By the number of a hand followed by its suit lengths, longest first."""
    prints: tuple[NDArray[np.uint64], ...] = ()
    followers: int = 0
    stayed: int = 0
    """Cards in the same place as in the previous deck, over `followers` decks."""

    def __add__(self, later: "Tables") -> "Tables":
        return Tables(
            decks=self.decks + later.decks,
            positions=self.positions + later.positions,
            successors=self.successors + later.successors,
            pairs=None if self.pairs is None or later.pairs is None else self.pairs + later.pairs,
            most_kept=max(self.most_kept, later.most_kept),
            draws={key: self.draws[key] + counts for key, counts in later.draws.items()},
            patterns=self.patterns + later.patterns,
            prints=self.prints + later.prints if self.decks < REPEAT_WINDOW else self.prints,
            followers=self.followers + later.followers,
            stayed=self.stayed + later.stayed,
        )


@dataclass(frozen=True)
class DealtAndMoves:
    dealt: Tables
    moves: Tables | None
    """Each deck as an order of the previous one, where that can be told and is wanted."""

    def __add__(self, later: "DealtAndMoves") -> "DealtAndMoves":
        both = self.moves + later.moves if self.moves and later.moves else None
        return DealtAndMoves(self.dealt + later.dealt, both or self.moves or later.moves)


def count_block(
    shape: Shape,
    starts: Mapping[View, Sequence[int]],
    guesses: Sequence[Guess],
    block: Rows,
    follows: NDArray[np.bool_],
) -> DealtAndMoves:
    """Count `block[1:]`, a row a deck. `follows` marks those dealt straight after the row above."""
    rows = np.ascontiguousarray(block.T)
    if not shape.permutation:
        return DealtAndMoves(_count_partial(shape, starts, guesses, rows, follows), None)
    moves = None
    places, *moved = kernels.inverse_and_moves(block, not shape.same_start and bool(follows.any()))
    if moved:
        came_from, went_to = moved[0][:, 1:], moved[1][:, :-1]
        if not follows.all():
            came_from, went_to = (each.compress(follows, axis=1) for each in (came_from, went_to))
        moves = _count_whole(shape, {PREVIOUS: range(shape.size)}, guesses, came_from, went_to)
    return DealtAndMoves(_count_whole(shape, starts, guesses, rows[:, 1:], places[:, 1:]), moves)


def _count_whole(
    shape: Shape,
    starts: Mapping[View, Sequence[int]],
    guesses: Sequence[Guess],
    rows: Rows,
    places: Rows,
) -> Tables:
    positions, successors = kernels.position_and_successor_counts(rows, shape.size)
    order = renumbered(rows, next(iter(starts.values())))
    kept = ((order[1:] - order[:-1]) == 1).view(np.uint8).sum(axis=0, dtype=rows.dtype)
    own = [guess for guess in guesses if guess.view in starts]
    return Tables(
        decks=rows.shape[1],
        positions=positions,
        successors=successors,
        pairs=kernels.pair_table(places, np.less),
        most_kept=int(kept.max()),
        draws=count_draws(shape, rows, places, starts, own),
        prints=(kernels.fingerprints(rows, shape.size),) if shape.judge_repeats else (),
    )


def _count_partial(
    shape: Shape,
    starts: Mapping[View, Sequence[int]],
    guesses: Sequence[Guess],
    with_previous: Rows,
    follows: NDArray[np.bool_],
) -> Tables:
    cards, in_hands = len(shape.labels), sum(shape.hands)
    with_previous = with_previous.copy()
    for top, end in pairwise(accumulate(shape.hands, initial=0)):
        with_previous[top:end].sort(axis=0, kind="stable")
    rows = with_previous[:, 1:]
    positions, successors = kernels.position_and_successor_counts(rows[in_hands:], cards)
    stays, pairs = rows == with_previous[:, :-1], None
    if shape.hands and shape.distinct:
        holders = _holders(shape, with_previous)
        stays = (holders[:, 1:] == holders[:, :-1]) & (holders[:, 1:] < len(shape.places))
        pairs = kernels.pair_table(holders[:, 1:], np.equal)
    return Tables(
        decks=rows.shape[1],
        positions=np.vstack([kernels.row_counts(rows[:in_hands], cards), positions]),
        successors=successors,
        pairs=pairs,
        draws=count_draws(shape, rows, None, starts, guesses),
        patterns=_count_patterns(shape, rows),
        prints=(kernels.fingerprints(rows, cards),) if shape.judge_repeats else (),
        followers=int(follows.sum()),
        stayed=int(np.count_nonzero(stays & follows)),
    )


def _holders(shape: Shape, rows: Rows) -> Rows:
    """The place of each card. An unseen card gets a number of its own, past the real places."""
    unseen = len(shape.places) + np.arange(shape.size, dtype=np.uint16)
    holders = np.repeat(unseen[:, None], rows.shape[1], axis=1)
    place_of_row = np.repeat(np.arange(len(shape.places)), shape.places)
    np.put_along_axis(holders, rows, place_of_row[:, None], axis=0)
    return holders


def suit_numbers(shape: Shape) -> Counts:
    """Each card's suit, numbered from 0. Cards of no suit make one more."""
    return np.unique(np.maximum(shape.suits, -1), return_inverse=True)[1]


def patterned_hands(shape: Shape) -> dict[int, slice]:
    """The groups of positions whose suit lengths are tested, by number."""
    if not shape.suits or not 1 <= suit_numbers(shape).max() < _MOST_SUITS:
        return {}
    edges = pairwise(accumulate(shape.hands or [shape.width], initial=0))
    return {
        number: slice(top, end)
        for number, (top, end) in enumerate(edges)
        if 2 <= end - top <= min(_LARGEST_PATTERNED_HAND, shape.size - 2)
    }


def _count_patterns(shape: Shape, rows: Rows) -> Counter[tuple[int, ...]]:
    patterns: Counter[tuple[int, ...]] = Counter()
    for number, hand in patterned_hands(shape).items():
        suits = suit_numbers(shape)
        # Each suit counts in a byte of its own, so one sum gives all the lengths.
        keys, counts = np.unique((1 << 8 * suits).take(rows[hand]).sum(axis=0), return_counts=True)
        for key, count in zip(keys.tolist(), counts.tolist(), strict=True):
            lengths = key.to_bytes(int(suits.max()) + 1, "little")
            patterns[number, *sorted(lengths, reverse=True)] += count
    return patterns
