"""Generators whose state is one number, multiplied or added to at each step."""

from refdeck.classic.generators.base import MASK_32, MASK_64, Generator

_MASK_48 = 2**48 - 1
_MULTIPLIER_48 = 0x5DEECE66D
MINSTD_MODULUS = 2**31 - 1


class _Congruential48(Generator):
    outputs = range(2**31)

    def __init__(self, state: int) -> None:
        self._state = state & _MASK_48

    def _top_bits(self, bits: int) -> int:
        self._state = self._state * _MULTIPLIER_48 + 0xB & _MASK_48
        return self._state >> 48 - bits

    def next_int(self) -> int:
        return self._top_bits(31)


class JavaRandom(_Congruential48):
    """`new java.util.Random(seed)`, which keeps the low 48 bits of its seed."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed ^ _MULTIPLIER_48)

    def next_double(self) -> float:
        return ((self._top_bits(26) << 27) + self._top_bits(27)) / 2**53


class Drand48(_Congruential48):
    """C's `srand48(seed)`, and Perl's `rand` on every platform since Perl 5.20."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed << 16 | 0x330E)

    def next_double(self) -> float:
        return self._top_bits(48) / 2**48


class MinstdRand(Generator):
    """C++'s `std::minstd_rand`, seeded through an unsigned 64-bit integer."""

    outputs = range(1, MINSTD_MODULUS)
    _multiplier = 48271

    def __init__(self, seed: int) -> None:
        self._state = (seed & MASK_64) % MINSTD_MODULUS or 1

    def next_int(self) -> int:
        self._state = self._state * self._multiplier % MINSTD_MODULUS
        return self._state


class MinstdRand0(MinstdRand):
    """C++'s `std::minstd_rand0`: Park and Miller's first multiplier."""

    _multiplier = 16807


class MicrosoftRand(Generator):
    """`rand` of Microsoft's C runtime, after `srand(seed)`."""

    outputs = range(2**15)

    def __init__(self, seed: int) -> None:
        self._state = seed & MASK_32

    def next_int(self) -> int:
        self._state = self._state * 214013 + 2531011 & MASK_32
        return self._state >> 16 & 0x7FFF


class Mulberry32(Generator):
    """Tommy Ettinger's generator, the usual seeded stand-in for JavaScript's `Math.random`."""

    outputs = range(2**32)

    def __init__(self, seed: int) -> None:
        self._state = seed & MASK_32

    def next_int(self) -> int:
        z = self._state = self._state + 0x6D2B79F5 & MASK_32
        z = (z ^ z >> 15) * (z | 1) & MASK_32
        z ^= z + (z ^ z >> 7) * (z | 61) & MASK_32
        return z ^ z >> 14
