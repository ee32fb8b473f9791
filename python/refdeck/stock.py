"""The shuffles that languages ship with, card for card.

>>> cards = [0, 1, 2, 3, 4]
>>> shuffle("python", cards, 42)
>>> cards
[3, 1, 2, 4, 0]

To let the generator run on from one shuffle to the next, seed it once:

>>> python = SHUFFLES["python"]
>>> draws = python.seeded(42)
>>> python.shuffle(cards, draws)
>>> python.shuffle(cards, draws)
"""

from collections.abc import Callable, Mapping, MutableSequence
from dataclasses import dataclass, replace
from typing import Any

from refdeck.cards import RANKS, STANDARD_ORDER, Card
from refdeck.classic.generators.twister import python_seed_as_number
from refdeck.classic.model import Model
from refdeck.standard import Draws

__all__ = ["SHUFFLES", "Seeds", "StockShuffle", "shuffle"]


@dataclass(frozen=True)
class Seeds:
    """The seeds that a runtime takes. A limit of None is no limit."""

    lowest: int | None = None
    highest: int | None = None
    text: bool = False
    """Whether strings and bytes are seeds too."""

    def __contains__(self, seed: object) -> bool:
        if not isinstance(seed, int):
            return self.text and isinstance(seed, str | bytes)
        return (self.lowest is None or seed >= self.lowest) and (
            self.highest is None or seed <= self.highest
        )

    def __str__(self) -> str:
        if self.lowest is None:
            return "any whole number, or text" if self.text else "any whole number"
        if self.highest is None:
            return f"a whole number from {self.lowest} up"
        return f"a whole number from {self.lowest} to {self.highest}"

    def within(self, seeds: range) -> range:
        """The part of a run of consecutive seeds that the runtime takes."""
        return range(
            seeds.start if self.lowest is None else max(seeds.start, self.lowest),
            seeds.stop if self.highest is None else min(seeds.stop, self.highest + 1),
        )


@dataclass(frozen=True)
class StockShuffle:
    """A runtime's own shuffle. It is used as a `Model` is: `seeded`, then `shuffle`."""

    name: str
    call: str
    """What it stands for, in the runtime's own language."""
    model: Model
    seeds: Seeds
    start: tuple[Card, ...] = STANDARD_ORDER
    """The order from which its deal for a seed begins."""
    adjust_seed: Callable[[int], int] = int
    """What the runtime does to a seed before its generator sees it."""
    longest_paired: int | None = None
    """libstdc++ draws for two positions at once only while one word can hold both draws."""

    def seeded(self, seed: int | str | bytes) -> Draws:
        if seed not in self.seeds:
            raise ValueError(f"{self.name} cannot take the seed {seed!r}: expected {self.seeds}")
        return self.model.seeded(self.adjust_seed(python_seed_as_number(seed)))

    def shuffle(self, items: MutableSequence[Any], draws: Draws) -> None:
        """Shuffle in place."""
        model = self.model
        if self.longest_paired is not None and len(items) > self.longest_paired:
            model = replace(model, algorithm="fisher-yates-growing")
        model.shuffle(items, draws)


_INT64 = Seeds(-(2**63), 2**63 - 1)
_ANY_64_BITS = Seeds(-(2**63), 2**64 - 1)

_SHUFFLES = (
    StockShuffle(
        "python",
        "random.Random(seed).shuffle(cards)",
        Model("python-random", "randbelow", "fisher-yates"),
        Seeds(text=True),
    ),
    StockShuffle(
        "numpy",
        "numpy.random.default_rng(seed).shuffle(cards)",
        Model("numpy-pcg64", "masked", "fisher-yates"),
        Seeds(0),
    ),
    StockShuffle(
        "numpy-legacy",
        "numpy.random.RandomState(seed).shuffle(cards)",
        Model("mt19937", "masked", "fisher-yates"),
        Seeds(0, 2**32 - 1),
    ),
    StockShuffle(
        "java",
        "Collections.shuffle(cards, new Random(seed))",
        Model("java-random", "next-int", "fisher-yates"),
        _INT64,
    ),
    StockShuffle(
        "libstdc++-mt19937",
        "std::shuffle with std::mt19937(seed), in GCC's library",
        Model("mt19937", "lemire", "fisher-yates-two-at-once"),
        _ANY_64_BITS,
        longest_paired=65_535,
    ),
    StockShuffle(
        "libstdc++-default-engine",
        "std::shuffle with std::default_random_engine(seed), in GCC's library",
        Model("minstd-rand0", "divided", "fisher-yates-two-at-once"),
        _ANY_64_BITS,
        longest_paired=46_340,
    ),
    StockShuffle(
        "libstdc++-random-shuffle",
        "srand(seed) and std::random_shuffle, in GCC's library with glibc",
        Model("glibc-random", "modulo", "fisher-yates-growing"),
        _ANY_64_BITS,
    ),
    StockShuffle(
        "libc++-mt19937",
        "std::shuffle with std::mt19937(seed), in LLVM's library",
        Model("mt19937", "masked", "fisher-yates-up"),
        _ANY_64_BITS,
    ),
    StockShuffle(
        "libc++-default-engine",
        "std::shuffle with std::default_random_engine(seed), in LLVM's library",
        Model("minstd-rand", "masked", "fisher-yates-up"),
        _ANY_64_BITS,
    ),
    StockShuffle(
        "dotnet",
        "new Random(seed).Shuffle(cards)",
        Model("dotnet-random", "scaled", "fisher-yates-up"),
        Seeds(-(2**31), 2**31 - 1),
    ),
    StockShuffle(
        "go",
        "rand.New(rand.NewSource(seed)).Shuffle, of math/rand",
        Model("go-random", "lemire", "fisher-yates"),
        _INT64,
    ),
    StockShuffle(
        "go-pcg",
        "rand.New(rand.NewPCG(seed, 0)).Shuffle, of math/rand/v2",
        Model("go-pcg", "go-v2-intn", "fisher-yates"),
        Seeds(0, 2**64 - 1),
    ),
    StockShuffle(
        "ruby",
        "cards.shuffle(random: Random.new(seed))",
        Model("ruby-random", "masked", "fisher-yates"),
        Seeds(),
    ),
    StockShuffle(
        "php",
        "mt_srand($seed); shuffle($cards)",
        Model("mt19937", "unbiased-modulo", "fisher-yates"),
        _INT64,
    ),
    StockShuffle(
        "perl",
        "srand($seed); List::Util::shuffle(@cards)",
        Model("drand48", "scaled", "fisher-yates"),
        _ANY_64_BITS,
        adjust_seed=abs,
    ),
    StockShuffle(
        "freecell",
        "Microsoft FreeCell's numbered deal, read row by row",
        Model("microsoft-rand", "modulo", "pick-and-fill"),
        Seeds(0, 2**31 - 1),
        start=tuple(Card(rank, suit) for rank in RANKS for suit in "cdhs"),
    ),
)
SHUFFLES: Mapping[str, StockShuffle] = {stock.name: stock for stock in _SHUFFLES}


def shuffle(name: str, items: MutableSequence[Any], seed: int | str | bytes) -> None:
    """Shuffle in place, once, as the named runtime does with this seed."""
    if name not in SHUFFLES:
        raise ValueError(f"unknown stock shuffle {name!r}: expected one of {', '.join(SHUFFLES)}")
    SHUFFLES[name].shuffle(items, SHUFFLES[name].seeded(seed))
