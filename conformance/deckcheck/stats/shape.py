"""What a run of decks looks like, as far as the statistics need to know."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from deckcheck.results.fairness import Game
from refdeck import RANKS, SUITS

MAX_CARDS = 1024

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
    """Only this many cards from the top are seen; None for all."""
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
        for name, order in self.starts.items():
            if Counter(order) != dict(enumerate(self.counts)):
                raise ValueError(f"the start order {name!r} is not the whole pack")

    @property
    def counts(self) -> tuple[int, ...]:
        """How many of each card the pack holds."""
        return tuple(self.copies) or (1,) * len(self.labels)

    @property
    def size(self) -> int:
        """Cards in the whole pack."""
        return sum(self.counts)

    @property
    def width(self) -> int:
        """Cards in each row given to the battery."""
        return self.size if self.shown is None else self.shown

    @property
    def ordered(self) -> int:
        """Cards at the end of each row that are in no sorted hand."""
        return self.width - sum(self.hands)

    @property
    def places(self) -> tuple[int, ...]:
        """The size of each place where a card is seen: a sorted hand, or one position."""
        return (*self.hands, *(1,) * self.ordered)

    @property
    def distinct(self) -> bool:
        """No card is in the pack twice."""
        return self.size == len(self.labels)

    @property
    def permutation(self) -> bool:
        """Each row tells where every single card went."""
        return self.distinct and self.ordered == self.size


def usual_starts(labels: Sequence[str], copies: Sequence[int] = ()) -> dict[str, tuple[int, ...]]:
    """The sorted orders that programs commonly build, by name, likeliest first.

    Labels in canonical notation (`As`, `Th`) give orders by suit and by rank, with any other
    cards, such as jokers, at the bottom. Other labels give the order in which they are listed,
    and its reverse. A shoe is one such pack after another.
    """
    known = {
        label: code
        for code, label in enumerate(labels)
        if len(label) == 2 and label[0] in RANKS and label[1] in SUITS
    }
    if 2 * len(known) <= len(labels):
        rising = _shoe(range(len(labels)), copies)
        return {"ascending order": rising, "descending order": rising[::-1]}
    others = [code for code, label in enumerate(labels) if label not in known]
    by_suit = {
        f"suits {suits}, {aces}": [rank + suit for suit in suits for rank in _RANKS[aces]]
        for suits, aces in _BY_SUIT
    }
    by_rank = {
        f"rank by rank, {aces}, {suits}": [rank + suit for rank in _RANKS[aces] for suit in suits]
        for suits, aces in _BY_RANK
    }
    # A program that deals by popping from the end shows its order backwards.
    backwards = {f"{name}, backwards": by_suit[name][::-1] for name in list(by_suit)[:7:2]}
    names: dict[tuple[int, ...], str] = {}
    for name, cards in (by_suit | by_rank | backwards).items():
        pack = [known[card] for card in cards if card in known] + others
        names.setdefault(_shoe(pack, copies), name)
    return {name: order for order, name in names.items()}


def _shoe(pack: Sequence[int], copies: Sequence[int]) -> tuple[int, ...]:
    if not copies:
        return tuple(pack)
    return tuple(code for round_ in range(max(copies)) for code in pack if copies[code] > round_)


def is_start_order(shape: Shape, row: Sequence[int]) -> bool:
    """Whether a row is what an unshuffled deck would give."""
    return any(list(row) == list(start[: shape.width]) for start in shape.starts.values())
