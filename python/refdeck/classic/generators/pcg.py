"""Melissa O'Neill's permuted congruential generators, as numpy and Go have them."""

from collections.abc import Callable

from refdeck.classic.generators.base import MASK_32, MASK_64, Generator, split_into_words

_MASK_128 = 2**128 - 1
_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645


class GoPcg(Generator):
    """`rand.NewPCG(seed, 0)` of Go's `math/rand/v2`."""

    outputs = range(2**64)

    def __init__(self, seed: int) -> None:
        self._state = (seed & MASK_64) << 64

    def next_int(self) -> int:
        self._state = self._state * _MULTIPLIER + 0x5851F42D4C957F2D14057B7EF767814F & _MASK_128
        high, low = divmod(self._state, 2**64)
        high = (high ^ high >> 32) * 0xDA942042E4DD58B5 & MASK_64
        return (high ^ high >> 48) * (low | 1) & MASK_64

    def next_double(self) -> float:
        return self.next_int() % 2**53 / 2**53


class NumpyPcg64(Generator):
    """numpy's `default_rng(seed)`, which hands out each 64-bit word in two halves."""

    outputs = range(2**32)

    def __init__(self, seed: int) -> None:
        # numpy refuses a negative seed. Here it wraps, so that every generator takes any number.
        words = _seed_sequence(seed & MASK_64 if seed < 0 else seed)
        a, b, c, d = (words[i] | words[i + 1] << 32 for i in (0, 2, 4, 6))
        self._increment = (c << 64 | d) << 1 | 1
        self._state = self._increment + (a << 64 | b)
        self._next_64()
        self._spare_half: int | None = None

    def _next_64(self) -> int:
        self._state = self._state * _MULTIPLIER + self._increment & _MASK_128
        word, turn = (self._state >> 64 ^ self._state) & MASK_64, self._state >> 122
        return (word >> turn | word << 64 - turn) & MASK_64

    def next_int(self) -> int:
        if self._spare_half is None:
            self._spare_half, low_half = divmod(self._next_64(), 2**32)
            return low_half
        high_half, self._spare_half = self._spare_half, None
        return high_half

    def next_double(self) -> float:
        return (self._next_64() >> 11) / 2**53


_POOL_WORDS = 4


def _seed_sequence(seed: int) -> list[int]:
    """The first eight words of numpy's `SeedSequence(seed)`."""
    words = split_into_words(seed)
    hashed = _running_hash(0x43B0D7E5, 0x931E8875)
    pool = [hashed(words[i] if i < len(words) else 0) for i in range(_POOL_WORDS)]

    def mix_in(target: int, word: int) -> None:
        mixed = 0xCA01F9DD * pool[target] - 0x4973F715 * hashed(word) & MASK_32
        pool[target] = mixed ^ mixed >> 16

    for source in range(_POOL_WORDS):
        for target in range(_POOL_WORDS):
            if target != source:
                mix_in(target, pool[source])
    for word in words[_POOL_WORDS:]:
        for target in range(_POOL_WORDS):
            mix_in(target, word)
    return list(map(_running_hash(0x8B51F9DD, 0x58F38DED), pool + pool))


def _running_hash(constant: int, multiplier: int) -> Callable[[int], int]:
    """A hash of 32-bit words, whose constant changes with every use."""

    def hashed(word: int) -> int:
        nonlocal constant
        word ^= constant
        constant = constant * multiplier & MASK_32
        word = word * constant & MASK_32
        return word ^ word >> 16

    return hashed
