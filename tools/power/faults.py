"""The faults that the study tries."""

from dataclasses import dataclass

from power import shuffles as s
from power import stacked


@dataclass(frozen=True)
class Fault:
    name: str
    shuffle: s.Shuffle
    target: int | None = None
    """The decks by which the project promises to catch it 9 times in 10."""
    cause: str | None = None
    """The name of the cause that a verdict may give. It must give no other."""
    seeding: bool = False
    most_decks: int = 1_000_000
    stacked: bool = False
    """It picks cards by rank and suit, so it does not depend on the start order."""


def _swaps(count: int, target: int | None, most_decks: int = 1_000_000) -> Fault:
    name = f"{count:,} swaps of random pairs"
    return Fault(name, s.pair_swaps(count), target, "too few swaps", most_decks=most_decks)


def _riffles(count: int, target: int) -> Fault:
    return Fault(f"{count} riffles", s.riffles(count), target, "too few riffles")


def _keys(below: int, target: int) -> Fault:
    name = f"sorting by random keys below {below:,}"
    return Fault(name, s.sort_by_keys(below), target, "tied sort keys")


def _seeds(bits: int, target: int) -> Fault:
    return Fault(f"a seed of {bits} bits", s.seeded_from(bits), target, "few seeds", seeding=True)


def _stacked(name: str, shuffle: s.Shuffle, target: int | None = None) -> Fault:
    return Fault(name, shuffle, target, stacked=True)


_FEW_BITS, _LEFT_OUT = "too few random bits", "card left out"

FAULTS = (
    Fault("swapping each card with any card", s.swap_with_any(), 200, "swap with any card"),
    Fault("swapping each card with any other card", s.swap_with_other, 50, "always a real swap"),
    Fault("Fisher-Yates that never draws j = i", s.fisher_yates(s.short_draw), 5, "Sattolo"),
    Fault("Fisher-Yates without its last swap", s.fisher_yates(last=2), 50, "one swap missing"),
    Fault("a last card that never moves", s.fisher_yates(first=50), 10, _LEFT_OUT),
    Fault("j = round(random * i)", s.fisher_yates(s.rounded_draw), 100, "rounded draws"),
    Fault("swap-with-any over half the deck", s.swap_with_any(range(26)), 5, "part of the deck"),
    _swaps(52, 5),
    _swaps(100, 100),
    _swaps(150, 5_000),
    _swaps(200, 200_000),
    _swaps(300, None),
    _swaps(1000, None, most_decks=100_000),
    _riffles(3, 5),
    _riffles(5, 10),
    _riffles(7, 100),
    _riffles(10, 10_000),
    _riffles(12, 100_000),
    Fault("sorting with a random comparator", s.random_comparator, 500, "random comparator"),
    _keys(100, 50),
    _keys(1000, 5_000),
    Fault("an 8-bit value modulo i + 1", s.fisher_yates(s.modulo_draw(8)), 1_000, _FEW_BITS),
    Fault("a 15-bit value modulo i + 1", s.fisher_yates(s.modulo_draw(15)), None, _FEW_BITS),
    _seeds(16, 1_000),
    _seeds(24, 20_000),
    _seeds(32, 200_000),
    Fault(
        "java.util.Random seeded anew with a counter",
        s.java_consecutive_seeds,
        50,
        "related seeds",
        seeding=True,
    ),
)

# No target was set for these, but most have a rule that names them.
OTHER_FAULTS = (
    Fault("only a cut", s.cut, cause="cuts only"),
    Fault("10 overhand shuffles", s.overhand(10), cause="packets"),
    Fault("7 riffles and a cut", s.then(s.riffles(7), s.cut), cause="too few riffles"),
    Fault("swap-with-any, twice over", s.then(s.swap_with_any(), s.swap_with_any())),
    Fault(
        "swap-with-any from the bottom",
        s.swap_with_any(range(51, -1, -1)),
        cause="swap with any card",
    ),
    Fault(
        "swap-with-any that never draws the last card",
        s.swap_with_any(among=51),
        cause="swap with any card",
    ),
    Fault("1 deck in 100 left unshuffled", s.sometimes_skipped(0.01), cause="shuffle skipped"),
    Fault(
        "upward Fisher-Yates, range one short", s.fisher_yates_upward(s.short_draw), cause=_LEFT_OUT
    ),
    Fault(
        "upward Fisher-Yates without its last swap",
        s.fisher_yates_upward(stop=50),
        cause="one swap missing",
    ),
    Fault(
        "upward Fisher-Yates, 8-bit modulo",
        s.fisher_yates_upward(s.modulo_draw(8)),
        cause=_FEW_BITS,
    ),
    Fault("inside-out shuffle, rounded draws", s.inside_out(s.rounded_draw), cause="rounded draws"),
    Fault("picking from a pile, range one short", s.from_pile(s.short_draw), cause=_LEFT_OUT),
    Fault("picking from a pile, 8-bit modulo", s.from_pile(s.modulo_draw(8)), cause=_FEW_BITS),
)

# No test or rule was written for these. Each must be caught, and given no name.
UNLISTED_FAULTS = (
    Fault("every seventh card, from a random one", s.stride(7)),
    Fault("a random stride, from a random card", s.stride()),
    Fault("linear probing for a free card", s.probed_cards),
    Fault("linear probing for a free position", s.probed_positions),
    Fault("each half shuffled by itself", s.within_blocks(26)),
    Fault("100 random cards moved to the top", s.moved_to_the_top(100)),
    Fault("1,000 swaps of neighbours", s.neighbour_swaps(1000)),
    Fault("52 random swaps and a cut", s.then(s.pair_swaps(52), s.cut)),
)

# By the setting in which each is tried.
STACKED_FAULTS = {
    "file": (
        _stacked("two positions that always pair", stacked.pair_at(0, 4), 30),
        _stacked(
            "two positions that pair 34% of the time",
            stacked.sometimes(0.3, stacked.pair_at(0, 2)),
            300,
        ),
        _stacked("five positions that are always a flush", stacked.flush_at(slice(0, 20, 4)), 20),
    ),
    "poker hands": (
        _stacked("a hand that always holds four of a kind", stacked.four_of_a_kind(5), 20),
        _stacked(
            "a flush added to one hand in ten", stacked.sometimes(0.1, stacked.flush_at(slice(5)))
        ),
    ),
    "hole cards": (
        _stacked(
            "a pair added to one hand in twenty", stacked.sometimes(0.05, stacked.pair_at(0, 1))
        ),
    ),
    "bridge hands": (
        _stacked("South always having the strongest hand", stacked.south_is_strongest, 60),
        _stacked("every hand having 9 to 11 points", stacked.even_points, 30),
        _stacked("dealing again after any void", stacked.no_voids, 200),
        _stacked("one side always having 25 points or more", stacked.game_for_one_side),
        _stacked("North always holding four of a kind", stacked.four_of_a_kind(13)),
    ),
}
