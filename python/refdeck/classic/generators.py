"""Models of three platforms' generators."""

from collections import deque
from typing import Protocol

_MASK_48 = 2**48 - 1
_MULTIPLIER_48 = 0x5DEECE66D


class Generator(Protocol):
    def next_int(self) -> int:
        """A whole number from 0 to 2**31 - 1."""

    def next_double(self) -> float:
        """A fraction from 0 up to, and without, 1."""


class _Congruential48:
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
    """Perl's `rand` after `srand(seed)`, on every platform since Perl 5.20."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed << 16 | 0x330E)

    def next_double(self) -> float:
        return self._top_bits(48) / 2**48


class GlibcRandom:
    """glibc's `random` and `rand`: each word is the sum of those 3 and 31 before it."""

    def __init__(self, seed: int) -> None:
        first = seed % 2**32 or 1
        # glibc holds the seed in a signed word, so seeds from 2**31 up enter as negative.
        words = [first - 2**32 if first >= 2**31 else first]
        for _ in range(30):
            words.append(16807 * words[-1] % (2**31 - 1))
        self._words = deque(words[3:] + words[:3], maxlen=31)
        for _ in range(310):
            self.next_int()

    def next_int(self) -> int:
        word = (self._words[0] + self._words[-3]) % 2**32
        self._words.append(word)
        return word >> 1

    def next_double(self) -> float:
        return self.next_int() / 2**31
