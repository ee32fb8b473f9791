"""Counts of ranks, suits and points: in each hand, and in each two positions."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from deckcheck.stats import kernels, words
from deckcheck.stats.bounds import Counts
from deckcheck.stats.kernels import Rows
from deckcheck.stats.shape import Shape, is_canonical
from deckcheck.stats.straights import POKER_SIZES, can_make_straights, count_straights

HIGH_CARD_POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}
# Beyond these, the exact laws take too long.
_LARGEST_HOLDING = 26
_MOST_KINDS = {"suit": 5, "rank": 14}
_MOST_POSITIONS_PAIRED = 104

Pattern = tuple[int, ...]
"""How many cards of each suit, or of each rank, the most first."""


class Holding(NamedTuple):
    """Cards of a row that are tested together: a hand, a partnership, or the top few."""

    title: str
    """Its name in the titles of tests."""
    name: str
    """Its name in sentences."""
    indices: tuple[int, ...]
    is_hand: bool = True
    """False where it is made of other holdings."""


@dataclass(frozen=True)
class HeldCounts:
    patterns: Counter[tuple[Holding, str, Pattern]] = field(default_factory=Counter)
    """By holding, "suit" or "rank", and pattern."""
    points: Counter[tuple[Holding, int]] = field(default_factory=Counter)
    extremes: Counter[tuple[int, int]] = field(default_factory=Counter)
    """For four hands of 13: by the points of the weakest hand and of the strongest."""
    straights: Counter[tuple[Holding, str]] = field(default_factory=Counter)

    def __add__(self, later: "HeldCounts") -> "HeldCounts":
        return HeldCounts(
            self.patterns + later.patterns,
            self.points + later.points,
            self.extremes + later.extremes,
            self.straights + later.straights,
        )

    def patterns_of(self, holding: Holding, attribute: str) -> Counter[Pattern]:
        own = (holding, attribute)
        return Counter({key[2]: count for key, count in self.patterns.items() if key[:2] == own})

    def points_of(self, holding: Holding) -> dict[int, int]:
        return {key[1]: count for key, count in self.points.items() if key[0] == holding}


@dataclass(frozen=True)
class AlikeCounts:
    decks: int
    pairs: dict[str, Counts]
    """For "suit" and "rank", and each a < b of `paired_positions`: decks in which they match."""

    def __add__(self, later: "AlikeCounts") -> "AlikeCounts":
        pairs = {name: table + later.pairs[name] for name, table in self.pairs.items()}
        return AlikeCounts(self.decks + later.decks, pairs)


def holdings(shape: Shape) -> list[Holding]:
    spans = pairwise(accumulate(shape.lists, initial=0))
    found = [
        Holding(f"hand {number + 1}", words.hand(shape, number), tuple(range(top, end)))
        for number, (top, end) in enumerate(spans)
    ]
    if shape.four_hands_of_thirteen:
        found += _partnerships(shape, found)
    if not shape.hands and shape.lists != (shape.width,):
        top = f"the top {shape.width}"
        name = f"the {shape.width} cards shown" if found else f"{top} cards"
        found.append(Holding(top, name, tuple(range(shape.width)), not found))
    largest = min(_LARGEST_HOLDING, shape.size - 2)
    return [each for each in found if 2 <= len(each.indices) <= largest]


def _partnerships(shape: Shape, hands: list[Holding]) -> list[Holding]:
    initials = "".join(seat[:1].upper() for seat in shape.seats)
    if sorted(initials) == sorted("NESW"):
        sides = [[initials.index(seat) for seat in side] for side in ("NS", "EW")]
    else:
        sides = [[0, 2], [1, 3]]
    found = []
    for one, other in sides:
        name = title = f"hands {one + 1} and {other + 1}"
        if shape.game == "bridge" and shape.seats:
            name = f"the {shape.seats[one]}-{shape.seats[other]} hands"
        found.append(Holding(title, name, hands[one].indices + hands[other].indices, False))
    return found


def is_a_poker_hand(shape: Shape, holding: Holding) -> bool:
    return len(holding.indices) in POKER_SIZES and can_make_straights(shape)


def attributes(shape: Shape) -> dict[str, Counts]:
    """Each card's suit and rank, numbered from 0, where they are known and tell cards apart."""
    known = {"suit": shape.suit_numbers, "rank": shape.rank_numbers}
    return {
        name: numbers
        for name, numbers in known.items()
        if numbers is not None and 1 <= numbers.max() < _MOST_KINDS[name]
    }


def sizes_of(shape: Shape, numbers: Counts) -> tuple[int, ...]:
    """How many cards of the pack have each number."""
    return tuple(np.bincount(numbers, shape.counts).astype(np.int64).tolist())


def card_values(shape: Shape, by_rank: dict[str, int]) -> Counts:
    return np.array([by_rank.get(each[0], 0) if is_canonical(each) else 0 for each in shape.labels])


def paired_positions(shape: Shape) -> list[int]:
    """The indices of a row that are in no sorted hand."""
    tops = accumulate(shape.places, initial=0)
    alone = [top for top, size in zip(tops, shape.places, strict=False) if size == 1]
    return alone[:_MOST_POSITIONS_PAIRED]


def count_alike(shape: Shape, rows: Rows) -> AlikeCounts | None:
    positions = paired_positions(shape)
    if len(positions) < 2:
        return None
    pairs = {
        name: kernels.pair_table(numbers.astype(np.uint8).take(rows[positions]), np.equal)
        for name, numbers in attributes(shape).items()
    }
    return AlikeCounts(rows.shape[1], pairs)


def count_held(shape: Shape, rows: Rows) -> HeldCounts:
    held, points = HeldCounts(), card_values(shape, HIGH_CARD_POINTS).astype(np.uint8)
    for holding in holdings(shape):
        cards = rows[list(holding.indices)]
        for name, numbers in attributes(shape).items():
            for pattern, count in _count_patterns(cards, numbers.astype(np.uint8)).items():
                held.patterns[holding, name, pattern] = count
        if is_a_poker_hand(shape, holding):
            held.straights.update(
                {(holding, x): n for x, n in count_straights(shape, cards).items()}
            )
        if points.any():
            totals = np.bincount(points.take(cards).sum(axis=0, dtype=np.uint8))
            held.points.update({(holding, at): n for at, n in enumerate(totals.tolist()) if n})
    if shape.four_hands_of_thirteen:
        by_hand = points.take(rows).reshape(len(shape.lists), -1, rows.shape[1]).sum(axis=1)
        held.extremes.update(
            zip(by_hand.min(axis=0).tolist(), by_hand.max(axis=0).tolist(), strict=True)
        )
    return held


def _count_patterns(cards: Rows, numbers: Rows) -> dict[Pattern, int]:
    size, kinds = len(cards), numbers.take(cards)
    lengths = np.array(
        [(kinds == kind).sum(axis=0, dtype=np.uint8) for kind in range(int(numbers.max()) + 1)]
    )
    # A digit for each length says how many suits have it, so equal patterns get equal keys.
    digits = np.cumprod([1, *(size // length + 1 for length in range(1, size))], dtype=np.int64)
    keys = np.append(0, digits).take(lengths).sum(axis=0)
    _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
    patterns = np.sort(lengths[:, firsts], axis=0)[::-1].T.tolist()
    return dict(zip(map(tuple, patterns), counts.tolist(), strict=True))
