"""What a run of decks looks like, as far as the statistics need to know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise, permutations

import numpy as np

from deckcheck.results.fairness import Game
from deckcheck.stats.bounds import Counts
from deckcheck.stats.dealing import DealingOrder, dealings
from refdeck import RANKS, SUITS

MAX_CARDS = 1024
# Packs for which a row without groups is also tried as hands dealt round the table.
_GUESSED_DEALING_SIZES = range(20, 65)

_RANKS = {"ace low": RANKS, "ace high": RANKS[1:] + RANKS[0]}
# The commonest come first, since the first few get most of the false-alarm rate.
_BY_SUIT = (
    ("shdc", "ace low"),
    ("shdc", "ace high"),
    ("hdcs", "ace low"),
    ("dchs", "ace low"),
    ("chds", "ace high"),
    ("cdhs", "ace low"),
    ("cdhs", "ace high"),
    ("hdcs", "ace high"),
    ("dchs", "ace high"),
    ("chds", "ace low"),
    *((suits, aces) for suits in ("hdsc", "schd", "sdch") for aces in _RANKS),
)
_BY_RANK = tuple((suits, aces) for suits in ("cdhs", "shdc", "dchs") for aces in _RANKS)


@dataclass(frozen=True, kw_only=True)
class Shape:
    """The pack, the part of it that is seen, and what is known of how it was shuffled."""

    labels: Sequence[str]
    """The name of each distinct card. A card's code is its index here."""
    copies: Sequence[int] = ()
    """How many of each card the pack holds; empty for one each."""
    shown: int | None = None
    """Only this many cards, the first dealt, are seen; None for all."""
    hands: Sequence[int] = ()
    """Sizes of consecutive groups, from the top, that were sorted after the deal."""
    groups: Sequence[int] = ()
    """Sizes of the labelled lists within a row, from the top, sorted or not; empty if none."""
    seats: Sequence[str] = ()
    """The name of each group, such as "South" or "Player 2"; empty if they have none."""
    game: Game | None = None
    """The game in whose terms the results are told."""
    suits: Sequence[int] = ()
    """A suit number for each distinct card, negative for none; empty if unknown."""
    starts: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """Orders of the whole pack that a shuffle may start from, likeliest first.

    Each costs a part of the false-alarm rate. Empty means ascending codes.
    """
    start_is_unknown: bool = False
    """The cards have no evident order, so `starts` are unlikely to hold the true one."""
    same_start: bool = False
    """Every deck is known to be shuffled from the start, never from the previous deck."""
    judge_repeats: bool = True
    """False when the caller deals with repeated decks, and the test is to be left out."""

    def __post_init__(self) -> None:
        if not 1 <= self.size <= MAX_CARDS:
            raise ValueError(f"a pack must hold 1 to {MAX_CARDS:,} cards, not {self.size:,}")
        if len(self.counts) != len(self.labels) or min(self.counts) < 1:
            raise ValueError("copies must give a positive number for each label")
        if self.suits and len(self.suits) != len(self.labels):
            raise ValueError("suits must give a number for each label")
        if not 1 <= self.width <= self.size:
            raise ValueError(f"cannot show {self.width} cards of {self.size}")
        if sum(self.hands) > self.width or any(hand < 1 for hand in self.hands):
            raise ValueError(f"hands of {list(self.hands)} do not fit {self.width} cards")
        if sum(self.groups) > self.width or any(group < 1 for group in self.groups):
            raise ValueError(f"groups of {list(self.groups)} do not fit {self.width} cards")
        if self.seats and len(self.seats) != len(self.groups):
            raise ValueError("seats must give a name for each group")
        pack = self._ascending
        for name, order in self.starts.items():
            if tuple(sorted(order)) != pack:
                raise ValueError(f"the start order {name!r} is not the whole pack")

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """How many of each card the pack holds."""
        return tuple(self.copies) or (1,) * len(self.labels)

    @cached_property
    def size(self) -> int:
        """Cards in the whole pack."""
        return sum(self.counts)

    @cached_property
    def width(self) -> int:
        """Cards in each row given to the battery."""
        return self.size if self.shown is None else self.shown

    @cached_property
    def ordered(self) -> int:
        """Cards at the end of each row that are in no sorted hand."""
        return self.width - sum(self.hands)

    @cached_property
    def places(self) -> tuple[int, ...]:
        """The size of each place where a card is seen: a sorted hand, or one position."""
        return (*self.hands, *(1,) * self.ordered)

    @cached_property
    def distinct(self) -> bool:
        """No card is in the pack twice."""
        return self.size == len(self.labels)

    @cached_property
    def permutation(self) -> bool:
        """Each row tells where every single card went."""
        return self.distinct and self.ordered == self.size

    @cached_property
    def lists(self) -> tuple[int, ...]:
        """The sizes of a row's hands: its groups, or failing those, the sorted hands."""
        edges = set(accumulate(self.places))
        fewest = 2 if self.hands else 1
        real = len(self.groups) >= fewest and max(self.groups) > 1
        # A group that is part of a longer sorted list is no fair sample of the pack.
        if real and edges.issuperset(accumulate(self.groups)):
            return tuple(self.groups)
        return tuple(self.hands)

    @cached_property
    def four_hands_of_thirteen(self) -> bool:
        """The standard pack, dealt as in bridge."""
        return self.lists == (13,) * 4 and self.size == 52 == len(
            set(filter(is_canonical, self.labels))
        )

    @cached_property
    def suit_numbers(self) -> Counts | None:
        """Each card's suit, numbered from 0. Cards of no suit make one more."""
        return _numbered(np.maximum(self.suits, -1).tolist()) if self.suits else None

    @cached_property
    def rank_numbers(self) -> Counts | None:
        """Likewise, from a card's name or else from its place in its suit."""
        if _mostly_canonical(self.labels):
            return _numbered([RANKS.index(x[0]) if is_canonical(x) else -1 for x in self.labels])
        suits = list(self.suits)
        if len({suits.count(suit) for suit in suits}) != 1:
            return None
        return np.array([suits[:card].count(suit) for card, suit in enumerate(suits)])

    @cached_property
    def start_orders(self) -> dict[str, tuple[int, ...]]:
        """`starts`, or ascending codes if there are none."""
        starts = self.starts or {"ascending order": self._ascending}
        return {name: tuple(map(int, order)) for name, order in starts.items()}

    @cached_property
    def dealings(self) -> tuple[DealingOrder, ...]:
        """The ways in which a row may have been dealt, the printed order first."""
        # A caller that sets each start itself also sees the deck itself.
        driven = self.same_start and len(self.starts) <= 1
        guess = self.permutation and self.size in _GUESSED_DEALING_SIZES and not driven
        return dealings(self.lists, self.width, self.size, guess)

    @cached_property
    def unshuffled_rows(self) -> frozenset[bytes]:
        starts = np.array(list(self.start_orders.values()))
        rows = np.vstack([starts[:, each.positions(self.size)] for each in self.dealings])
        return frozenset(_row_keys(self, rows))

    @property
    def _ascending(self) -> tuple[int, ...]:
        return tuple(card for card, copies in enumerate(self.counts) for _ in range(copies))


def is_canonical(label: str) -> bool:
    return len(label) == 2 and label[0] in RANKS and label[1] in SUITS


def _mostly_canonical(labels: Sequence[str]) -> bool:
    return 2 * sum(map(is_canonical, labels)) > len(labels)


def _numbered(values: Sequence[int]) -> Counts:
    return np.unique(values, return_inverse=True)[1]


def usual_starts(labels: Sequence[str], copies: Sequence[int] = ()) -> dict[str, tuple[int, ...]]:
    """The sorted orders that a program may build, by name, likeliest first.

    Labels in canonical notation (`As`, `Th`) give orders by suit and by rank, with any other
    cards, such as jokers, at the bottom. Other labels give the order in which they are listed,
    and its reverse. A shoe is one such pack after another, or has the copies of each card together.
    """
    if not _mostly_canonical(labels):
        rising = shoe_of(range(len(labels)), copies)
        return {"ascending order": rising, "descending order": rising[::-1]}
    known = {label: code for code, label in enumerate(labels) if is_canonical(label)}
    others = [code for code, label in enumerate(labels) if label not in known]
    packs = {
        name: [known[card] for card in cards if card in known] + others
        for name, cards in _sorted_packs().items()
    }
    names: dict[tuple[int, ...], str] = {}
    for name, pack in packs.items():
        names.setdefault(shoe_of(pack, copies), name)
    for name, pack in packs.items() if copies else ():
        together = tuple(code for code in pack for _ in range(copies[code]))
        names.setdefault(together, f"{name}, copies together")
    return {name: order for order, name in names.items()}


def _sorted_packs() -> dict[str, list[str]]:
    """Every order of the suits, aces high or low, by suit or by rank, in either direction."""

    def by_suit(orders: Sequence[tuple[str, str]]) -> dict[str, list[str]]:
        return {
            f"suits {suits}, {aces}": [rank + suit for suit in suits for rank in _RANKS[aces]]
            for suits, aces in orders
        }

    def by_rank(orders: Sequence[tuple[str, str]]) -> dict[str, list[str]]:
        return {
            f"rank by rank, {aces}, {suits}": [r + suit for r in _RANKS[aces] for suit in suits]
            for suits, aces in orders
        }

    every = [("".join(suits), aces) for suits in permutations(SUITS) for aces in _RANKS]
    forwards = by_suit(_BY_SUIT) | by_rank(_BY_RANK) | by_suit(every) | by_rank(every)
    return forwards | {f"{name}, backwards": cards[::-1] for name, cards in forwards.items()}


def shoe_of(pack: Sequence[int], copies: Sequence[int]) -> tuple[int, ...]:
    if not copies:
        return tuple(pack)
    return tuple(code for round_ in range(max(copies)) for code in pack if copies[code] > round_)


def is_start_order(shape: Shape, row: Sequence[int]) -> bool:
    """Whether a row is what some usual way of dealing gives from an unshuffled deck."""
    return _row_keys(shape, np.array([row]))[0] in shape.unshuffled_rows


def _row_keys(shape: Shape, rows: Counts) -> list[bytes]:
    codes = rows.astype(np.uint16)
    for top, end in pairwise(accumulate(shape.hands, initial=0)):
        codes[:, top:end].sort(axis=1)
    return [row.tobytes() for row in codes]
