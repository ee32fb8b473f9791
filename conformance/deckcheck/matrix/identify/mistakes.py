"""Natural departures from a known shuffle: in the seed, the generator, the draw or the loop."""

from collections.abc import Callable, MutableSequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from refdeck import Draws, fisher_yates
from refdeck.classic.draws import scaled_word
from refdeck.classic.generators.base import MASK_32, Generator, as_int32, split_into_words
from refdeck.classic.generators.twister import Twister, python_seed_as_number

Loop = Callable[[MutableSequence[Any], Draws], None]


@dataclass(frozen=True)
class Mistake:
    """It replaces one part of a shuffle. `what` is a clause that can stand as a sentence."""

    what: str
    seed: Callable[[int], int] | None = None
    seed_in_python: str = ""
    """An expression for what `seed` does."""
    generator: Callable[[int], Generator] | None = None
    draw: Callable[[Generator, int], int] | None = None
    loop: Loop | None = None
    only_for: str | None = None
    """The one generator with which it can happen."""


def _state_through_doubles(word: int, operand: Callable[[int], int]) -> list[int]:
    state = [word]
    for i in range(1, 624):
        state.append(int(1812433253.0 * operand(state[-1] ^ state[-1] >> 30) + i) & MASK_32)
    return state


def _mt19937_through_doubles(operand: Callable[[int], int], seed: int) -> Generator:
    return Twister(_state_through_doubles(seed & MASK_32, operand))


def _python_through_doubles(operand: Callable[[int], int], seed: int) -> Generator:
    state, key = _state_through_doubles(19650218, operand), split_into_words(abs(seed))
    steps = [(1664525.0, j % len(key)) for j in range(max(624, len(key)))]
    word = state[0]
    for step, (factor, j) in enumerate([*steps, *[(1566083941.0, None)] * 623]):
        i = step % 623 + 1
        mixed = state[i] ^ int(factor * operand(word ^ word >> 30))
        word = state[i] = mixed + (-i if j is None else key[j] + j) & MASK_32
    return Twister([0x80000000, *state[1:]])


def _through_a_double(seed: int) -> int:
    return int(float(seed)) if seed.bit_length() < 1024 else seed


def _fewest_top_bits(generator: Generator, bound: int) -> int:
    while (draw := scaled_word(generator, 1 << (bound - 1).bit_length())) >= bound:
        pass
    return draw


def _rounded(generator: Generator, bound: int) -> int:
    return int(generator.next_double() * (bound - 1) + 0.5)


def _downwards(lowest: int, bound: Callable[[int, int], int]) -> Loop:
    """Swaps from the last position down to `lowest`. `bound` takes the position and the size."""

    def loop(items: MutableSequence[Any], draws: Draws) -> None:
        for i in range(len(items) - 1, lowest - 1, -1):
            j = draws.below(bound(i, len(items)))
            items[i], items[j] = items[j], items[i]

    return loop


def _without_the_last(items: MutableSequence[Any], draws: Draws) -> None:
    last = items.pop()
    fisher_yates(items, draws)
    items.append(last)


def _twice(items: MutableSequence[Any], draws: Draws) -> None:
    fisher_yates(items, draws)
    fisher_yates(items, draws)


def _after_one_draw(items: MutableSequence[Any], draws: Draws) -> None:
    draws.below(2)
    fisher_yates(items, draws)


def _sort_by_key(items: MutableSequence[Any], draws: Draws) -> None:
    items[:] = sorted(items, key=lambda _: draws.below(2**53))


_NO_IMUL = (
    "the generator is seeded with multiplications in floating point, which lose the low bits "
    "(in JavaScript, use Math.imul)"
)
SORT_BY_KEY = Mistake("the cards are sorted by a random key each, not swapped", loop=_sort_by_key)
MISTAKES = (
    Mistake(
        "the seed is passed as text, not as a number",
        seed=lambda seed: python_seed_as_number(str(seed)),
        seed_in_python="str(seed)",
        only_for="python-random",
    ),
    Mistake(
        "the seed is cut to its low 32 bits",
        seed=lambda seed: seed & MASK_32,
        seed_in_python="seed % 2**32",
    ),
    Mistake(
        "the seed is cut to a signed 32-bit integer",
        seed=as_int32,
        seed_in_python="(seed + 2**31) % 2**32 - 2**31",
    ),
    Mistake("the seed loses its sign", seed=abs, seed_in_python="abs(seed)"),
    Mistake(
        "the seed passes through a double, which keeps only 53 bits",
        seed=_through_a_double,
        seed_in_python="int(float(seed))",
    ),
    Mistake("the seed is one too large", seed=lambda seed: seed + 1, seed_in_python="seed + 1"),
    Mistake("the seed is one too small", seed=lambda seed: seed - 1, seed_in_python="seed - 1"),
    Mistake(
        "the seed is used as it is, without Java's exclusive or with 0x5DEECE66D",
        seed=lambda seed: seed ^ 0x5DEECE66D,
        seed_in_python="seed ^ 0x5DEECE66D",
        only_for="java-random",
    ),
    *(
        Mistake(_NO_IMUL, generator=partial(seeded, operand), only_for=name)
        for name, seeded in (
            ("mt19937", _mt19937_through_doubles),
            ("python-random", _python_through_doubles),
        )
        for operand in (as_int32, int)
    ),
    Mistake(
        "a draw below n takes as many top bits as n - 1 has, where Python takes as many as n has",
        draw=_fewest_top_bits,
    ),
    Mistake("a draw is rounded to the nearest number, not down", draw=_rounded),
    Mistake(
        "each draw's bound is one too small, so no card can stay where it is",
        loop=_downwards(1, lambda i, _: i),
    ),
    Mistake(
        "each card is swapped with any card, not with one at or before it",
        loop=_downwards(1, lambda _, size: size),
    ),
    Mistake(
        "each card, down to the first, is swapped with any card, not with one at or before it",
        loop=_downwards(0, lambda _, size: size),
    ),
    Mistake(
        "the loop stops one step early, so its last swap is left out",
        loop=_downwards(2, lambda i, _: i + 1),
    ),
    Mistake("the loop starts one step late, so the last card never moves", loop=_without_the_last),
    Mistake("the deck is shuffled twice", loop=_twice),
    Mistake("one number is drawn before the shuffle begins", loop=_after_one_draw),
    SORT_BY_KEY,
)
