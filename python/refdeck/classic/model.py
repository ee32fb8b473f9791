"""A classic shuffle as a generator, a draw and an algorithm, each chosen by name."""

from collections.abc import Callable, Mapping, MutableSequence
from dataclasses import dataclass
from typing import Any

from refdeck.classic import algorithms, draws
from refdeck.classic.generators import congruential, lagged, pcg, twister
from refdeck.classic.generators.base import Generator
from refdeck.standard import Draws, fisher_yates

GENERATORS: Mapping[str, Callable[[int], Generator]] = {
    "java-random": congruential.JavaRandom,
    "glibc-random": lagged.GlibcRandom,
    "drand48": congruential.Drand48,
    "python-random": twister.PythonRandom,
    "mt19937": twister.Mt19937,
    "ruby-random": twister.RubyRandom,
    "numpy-pcg64": pcg.NumpyPcg64,
    "minstd-rand0": congruential.MinstdRand0,
    "minstd-rand": congruential.MinstdRand,
    "dotnet-random": lagged.DotnetRandom,
    "go-random": lagged.GoRandom,
    "go-pcg": pcg.GoPcg,
    "microsoft-rand": congruential.MicrosoftRand,
    "mulberry32": congruential.Mulberry32,
}
DRAWS: Mapping[str, Callable[[Generator, int], int]] = {
    "scaled": draws.scaled,
    "modulo": draws.modulo,
    "next-int": draws.next_int,
    "randbelow": draws.randbelow,
    "masked": draws.masked,
    "unbiased-modulo": draws.unbiased_modulo,
    "scaled-word": draws.scaled_word,
    "lemire": draws.lemire,
    "divided": draws.divided,
    "go-intn": draws.go_intn,
    "go-v2-intn": draws.go_v2_intn,
}
ALGORITHMS: Mapping[str, Callable[[MutableSequence[Any], Draws], None]] = {
    "fisher-yates": fisher_yates,
    "fisher-yates-up": algorithms.fisher_yates_up,
    "fisher-yates-growing": algorithms.fisher_yates_growing,
    "fisher-yates-two-at-once": algorithms.fisher_yates_two_at_once,
    "inside-out": algorithms.inside_out,
    "swap-with-any": algorithms.swap_with_any,
    "swap-with-other": algorithms.swap_with_other,
    "pair-swaps": algorithms.swap_one_pair,
    "pick-from-pile": algorithms.pick_from_pile,
    "pick-and-fill": algorithms.pick_and_fill,
}


@dataclass(frozen=True)
class _SeededDraws:
    generator: Generator
    draw: Callable[[Generator, int], int]

    def below(self, bound: int, /) -> int:
        return self.draw(self.generator, bound)


@dataclass(frozen=True)
class Model:
    """A classic shuffle. `swaps` counts for the algorithm `pair-swaps` alone."""

    generator: str
    draw: str
    algorithm: str
    swaps: int = 1000

    def __post_init__(self) -> None:
        for part, name, known in (
            ("generator", self.generator, GENERATORS),
            ("draw", self.draw, DRAWS),
            ("algorithm", self.algorithm, ALGORITHMS),
        ):
            if name not in known:
                raise ValueError(f"unknown {part} {name!r}: expected one of {', '.join(known)}")

    def seeded(self, seed: int) -> Draws:
        return _SeededDraws(GENERATORS[self.generator](seed), DRAWS[self.draw])

    def shuffle(self, items: MutableSequence[Any], draws: Draws) -> None:
        """Shuffle in place. Below two items it does nothing and draws nothing."""
        if len(items) >= 2:
            for _ in range(self.swaps if self.algorithm == "pair-swaps" else 1):
                ALGORITHMS[self.algorithm](items, draws)


def java_collections_shuffle(items: MutableSequence[Any], seed: int) -> None:
    """Shuffle in place as Java's `Collections.shuffle(items, new Random(seed))` does."""
    if not -(2**63) <= seed < 2**63:
        raise ValueError(f"seed {seed} is not a Java long: expected -2**63 to 2**63 - 1")
    model = Model("java-random", "next-int", "fisher-yates")
    model.shuffle(items, model.seeded(seed))
