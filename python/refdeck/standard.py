"""The standard shuffle: SplitMix64 seeds xoshiro256**, whose top bits drive Fisher-Yates.

It is for repeatable games and tests. It is predictable, so it is not for play with money.
"""

from collections.abc import MutableSequence
from typing import Any, Protocol

from refdeck.cards import STANDARD_ORDER, Card

_MASK = 2**64 - 1


class Draws(Protocol):
    """The one seam through which a shuffle gets its choices."""

    def below(self, bound: int, /) -> int:
        """A whole number from 0 to `bound` - 1."""


class Xoshiro256:
    """The standard generator, for a seed from 0 to 2**64 - 1."""

    def __init__(self, seed: int) -> None:
        if not 0 <= seed <= _MASK:
            raise ValueError(f"seed {seed} is out of range: expected 0 to 2**64 - 1")
        self.state = tuple(_splitmix64(seed, step) for step in (1, 2, 3, 4))

    def next_output(self) -> int:
        s0, s1, s2, s3 = self.state
        output = _rotate_left(s1 * 5 & _MASK, 7) * 9 & _MASK
        t = s1 << 17 & _MASK
        s2 ^= s0
        s3 ^= s1
        s1 ^= s2
        s0 ^= s3
        self.state = (s0, s1, s2 ^ t, _rotate_left(s3, 45))
        return output

    def below(self, bound: int, /) -> int:
        if not 1 <= bound <= 2**64:
            raise ValueError(f"bound {bound} is out of range: expected 1 to 2**64")
        # Drawing again, where a modulo would wrap, keeps every value equally likely.
        unused_bits = 64 - (bound - 1).bit_length()
        while (draw := self.next_output() >> unused_bits) >= bound:
            pass
        return draw


def fisher_yates(items: MutableSequence[Any], draws: Draws) -> None:
    """From the last position down to 1, swap each item with one at or before it."""
    for i in range(len(items) - 1, 0, -1):
        j = draws.below(i + 1)
        items[i], items[j] = items[j], items[i]


def deal_for_seed(seed: int) -> list[Card]:
    """The standard order after one standard shuffle."""
    cards = list(STANDARD_ORDER)
    fisher_yates(cards, Xoshiro256(seed))
    return cards


def _splitmix64(seed: int, step: int) -> int:
    x = seed + step * 0x9E3779B97F4A7C15 & _MASK
    z = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & _MASK
    return z ^ z >> 31


def _rotate_left(word: int, bits: int) -> int:
    return (word << bits | word >> 64 - bits) & _MASK
