"""What the statistics found, as plain records that reports and JSON files carry.

Every float is finite. Fractions ("47/3125") and integers that may pass 2^53 are strings.
"""

from typing import Literal

from msgspec import Struct

Verdict = Literal["bias", "no bias found", "not judged"]
Grade = Literal["great", "good enough", "passed", "failed", "not judged"]
Game = Literal["bridge", "poker"]
DEAL_NOUNS: dict[Game | None, str] = {"bridge": "board", "poker": "deal", None: "deck"}

# Two of the views. The others each name a start order.
AS_DEALT = "the decks as dealt"
PREVIOUS = "the previous deck"
# The test for common mistakes in picking a random position, such as a range that is one short.
# Released JSON has this title, so it must stay. HTML reports show a plainer one.
KNOWN_MISTAKES_TITLE = "known slips in draws"


class Measurement(Struct, frozen=True, kw_only=True):
    """One test on one view of the decks. It fails when `p_value` is at most `share`."""

    test: str
    view: str
    statistic: float
    expected: float
    p_value: float
    """Never below the true chance, and never 0: smaller values are given as 1e-300."""
    share: float
    """This test's part of the false-alarm rate. The shares sum to at most the rate."""

    @property
    def failed(self) -> bool:
        return self.p_value <= self.share


class Finding(Struct, frozen=True, kw_only=True):
    """A failed test in plain words."""

    test: str
    view: str
    text: str
    """What was seen, against what chance gives."""
    p_value: float


class Cause(Struct, frozen=True, kw_only=True):
    """A known mistake that fits the evidence."""

    name: str
    text: str
    fix: str


class KnownFault(Struct, frozen=True, kw_only=True):
    """Whether the decks in hand were enough to show one fault of the power study."""

    name: str
    decks_needed: int | None
    """Decks that show it 9 times in 10; None when no number that was tried does."""
    would_show: bool


class PositionTable(Struct, frozen=True, kw_only=True):
    """`counts[c][p]` decks had the card `cards[c]` in the place (or sorted hand) `places[p]`."""

    cards: tuple[str, ...]
    places: tuple[str, ...]
    counts: tuple[tuple[int, ...], ...]
    copies: tuple[int, ...]
    """How many of each card a deck holds."""
    sizes: tuple[int, ...]
    """How many cards each place holds: 1, or the size of a sorted hand."""
    view: str = AS_DEALT
    """What the decks were compared with. The cards are listed in that order."""
    card_axis: str = "card"
    """A title for the axis of `cards`."""
    place_axis: str = "position in the deck"
    """A title for the axis of `places`."""

    def expected(self, card: int, place: int) -> float:
        """The count that chance gives for one cell."""
        in_place = sum(row[place] for row in self.counts)
        return in_place * self.copies[card] / sum(self.copies)


class Figure(Struct, frozen=True, kw_only=True):
    label: str
    seen: float
    expected: float
    """What a fair shuffle gives on average."""


class Comparison(Struct, frozen=True, kw_only=True):
    """A small table in a player's terms, such as points by seat. It describes and tests nothing."""

    title: str
    figures: tuple[Figure, ...]
    decimals: int = 0
    """How many decimals suit `seen`: 0 for counts, more for averages."""


class Fairness(Struct, frozen=True, kw_only=True):
    """The battery's answer about a run of decks."""

    verdict: Verdict
    decks: int
    rate: float
    """The chance, at most, that an unbiased shuffle gets the verdict "bias"."""
    reason: str | None = None
    """Why the verdict is "not judged"."""
    seeding: bool = False
    """The bias comes from how the generator is seeded, so the algorithm is not judged."""
    findings: tuple[Finding, ...] = ()
    """Strongest first."""
    cause: Cause | None = None
    views: tuple[str, ...] = ()
    """What the decks were compared with: each start order tried, and the previous deck."""
    tests: tuple[Measurement, ...] = ()
    known_faults: tuple[KnownFault, ...] = ()
    """Empty when the power study does not cover this shape of input."""
    limits: tuple[str, ...] = ()
    """Sentences on what else these decks could not show."""
    positions: PositionTable | None = None
    """Of the decks as dealt."""
    bias_positions: PositionTable | None = None
    """Of the view in which the bias was found, where that is not the decks as dealt."""
    plainest: Finding | None = None
    """The finding that is easiest to follow."""
    decks_needed: int | None = None
    """Decks of this shape that show the commonest mistake, swapping each card with any card,
    9 times in 10. None when no number would."""
    too_few: bool = False
    """No bias was found, but there were fewer decks than `decks_needed`."""
    game: Game | None = None
    comparisons: tuple[Comparison, ...] = ()
    """For a game: what the hands held, against chance."""
    treats_suits_alike: bool = False
    """The bias has no known cause, and goes by rank or by matching suits, as stacking does."""


class OrderCount(Struct, frozen=True, kw_only=True):
    order: tuple[int, ...]
    count: int
    frequency: float
    """A fraction of 1, not a percentage."""


class Band(Struct, frozen=True, kw_only=True):
    """The frequencies within which every order must lie to earn a grade."""

    grade: Grade
    low: float
    high: float


class Tally(Struct, frozen=True, kw_only=True):
    """How often each order of a small hand came up."""

    cards: int
    shuffles: int
    counts: tuple[int, ...]
    """In lexicographic order of the permutations."""
    most_common: OrderCount
    least_common: OrderCount
    p_value: float
    """Two-sided: counts that are too even fail as well."""
    rate: float
    grade: Grade
    """Where `bands` do not apply, "passed" stands in for "great" and "good enough"."""
    bands: tuple[Band, ...]
    summary: str


class OrderChance(Struct, frozen=True, kw_only=True):
    order: tuple[int, ...]
    chance: str
    sequences: str
    """How many sequences of draws give this order."""


class Distribution(Struct, frozen=True, kw_only=True):
    """The exact chance of every order, given ideal draws."""

    cards: int
    sequences: str
    orders: int
    reached: int
    never_reached: int
    never_reached_examples: tuple[tuple[int, ...], ...]
    likeliest: OrderChance
    least_likely: OrderChance
    """Among the orders that are reached."""
    distance: str
    """Total variation distance from equal chances."""
    fair: bool
    chances: tuple[str, ...]
    """In lexicographic order of the permutations."""
