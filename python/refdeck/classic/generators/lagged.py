"""Generators in which each word is the sum or difference of two earlier words."""

from collections import deque
from functools import cache

from refdeck.classic.generators.base import MASK_32, MASK_64, Generator, as_int32
from refdeck.classic.generators.congruential import MINSTD_MODULUS, MinstdRand


class GlibcRandom(Generator):
    """glibc's `random` and `rand`: each word is the sum of those 3 and 31 before it."""

    outputs = range(2**31)

    def __init__(self, seed: int) -> None:
        # glibc holds the seed in a signed word, so seeds from 2**31 up enter as negative.
        words = [as_int32(seed) or 1]
        for _ in range(30):
            words.append(16807 * words[-1] % MINSTD_MODULUS)
        self._words = deque(words[3:] + words[:3], maxlen=31)
        for _ in range(310):
            self.next_int()

    def next_int(self) -> int:
        word = self._words[0] + self._words[-3] & MASK_32
        self._words.append(word)
        return word >> 1


_INT32_MAX = 2**31 - 1


class DotnetRandom(Generator):
    """.NET's `new Random(seed)`: each word is that 55 before it, less that 34 before it."""

    outputs = range(_INT32_MAX)

    def __init__(self, seed: int) -> None:
        words = [0] * 55
        words[-1] = 161803398 - min(abs(as_int32(seed)), _INT32_MAX)
        previous, word = words[-1], 1
        for i in range(1, 55):
            words[21 * i % 55 - 1] = word
            previous, word = word, _difference(previous, word)
        for _ in range(4):
            for i in range(55):
                words[i] = _difference(words[i], words[(i + 31) % 55])
        self._words = deque(words, maxlen=55)

    def next_int(self) -> int:
        word = as_int32(self._words[0] - self._words[-34])
        word = _difference(min(word, _INT32_MAX - 1), 0)
        self._words.append(word)
        return word

    def next_double(self) -> float:
        # .NET multiplies by the reciprocal, which can differ from a division in the last bit.
        return self.next_int() * (1 / _INT32_MAX)


def _difference(left: int, right: int) -> int:
    # Large seeds put a negative word in the state, and then the subtraction can overflow.
    difference = as_int32(left - right)
    return difference + _INT32_MAX if difference < 0 else difference


_GO_LONG_LAG = 607
_GO_SHORT_LAG = 273
_GO_TABLE_STEPS = 7_800_000_000_000


class GoRandom(Generator):
    """`rand.NewSource(seed)` of Go's `math/rand`: the sum of the words 273 and 607 before."""

    outputs = range(2**63)

    def __init__(self, seed: int) -> None:
        spread = _spread(seed % MINSTD_MODULUS or 89482311, shift=20)
        words = [word ^ fixed for word, fixed in zip(spread, go_table(), strict=True)]
        self._words = deque(_oldest_first(words), maxlen=_GO_LONG_LAG)

    def next_int(self) -> int:
        word = self._words[0] + self._words[-_GO_SHORT_LAG] & MASK_64
        self._words.append(word)
        return word % 2**63

    def next_double(self) -> float:
        while (fraction := super().next_double()) == 1:
            pass
        return fraction


def _spread(seed: int, shift: int) -> list[int]:
    """607 words, each from three overlapping outputs of a small generator."""
    small = MinstdRand(seed).next_int
    for _ in range(20):
        small()
    return [
        (small() << 2 * shift ^ small() << shift ^ small()) & MASK_64 for _ in range(_GO_LONG_LAG)
    ]


def _go_index(step: int) -> int:
    """The index in Go's array of the word that a step replaces."""
    return (_GO_LONG_LAG - _GO_SHORT_LAG - 1 - step) % _GO_LONG_LAG


def _oldest_first(words: list[int]) -> list[int]:
    return [words[_go_index(step)] for step in range(_GO_LONG_LAG)]


@cache
def go_table() -> tuple[int, ...]:
    """The 607 words that Go mixes into every seed: its own array after 7.8e12 steps.

    Word n of the sequence is a combination of the first 607, whose weights are the coefficients
    of x**n modulo the recurrence's polynomial. Repeated squaring finds them in 43 steps.
    """
    weights = [1]
    for bit in f"{_GO_TABLE_STEPS:b}":
        weights = _multiply(weights, weights)
        weights = _reduce([0, *weights] if bit == "1" else weights)
    words = _oldest_first(_spread(1, shift=10))
    for _ in range(_GO_LONG_LAG - 1):
        words.append(words[-_GO_LONG_LAG] + words[-_GO_SHORT_LAG] & MASK_64)
    sums = _multiply(weights[::-1], words)[len(weights) - 1 :]
    by_index = {_go_index(_GO_TABLE_STEPS + step): sums[step] for step in range(_GO_LONG_LAG)}
    return tuple(by_index[index] for index in range(_GO_LONG_LAG))


def _multiply(left: list[int], right: list[int]) -> list[int]:
    """The product of two polynomials modulo 2**64, by one multiplication of long integers."""
    width = 18  # Bytes enough for a sum of 607 products of 64-bit words.

    def packed(terms: list[int]) -> int:
        return int.from_bytes(b"".join(term.to_bytes(width, "little") for term in terms), "little")

    product = (packed(left) * packed(right)).to_bytes(
        width * (len(left) + len(right) - 1), "little"
    )
    return [int.from_bytes(product[at : at + 8], "little") for at in range(0, len(product), width)]


def _reduce(terms: list[int]) -> list[int]:
    """The polynomial with x**607 replaced by x**334 + 1 until it is shorter than 608 terms."""
    while len(terms) > _GO_LONG_LAG:
        highest = terms.pop()
        terms[-_GO_LONG_LAG] += highest
        terms[-_GO_SHORT_LAG] += highest
    return [term & MASK_64 for term in terms]
