"""Matsumoto and Nishimura's Mersenne Twister, MT19937, as three families of runtimes seed it."""

import hashlib
from functools import cache

from refdeck.classic.generators.base import MASK_32, Generator, split_into_words

_WORDS = 624
_MIDDLE = 397


class Twister(Generator):
    """The generator itself, from a state of 624 words."""

    outputs = range(2**32)

    def __init__(self, state: list[int]) -> None:
        self._state = state
        self._index = 0

    def next_int(self) -> int:
        # One word is renewed at a time, since a deck needs far fewer than all 624.
        state, i = self._state, self._index
        self._index = (i + 1) % _WORDS
        joined = state[i] & 0x80000000 | state[self._index] & 0x7FFFFFFF
        word = state[(i + _MIDDLE) % _WORDS] ^ joined >> 1
        if joined & 1:
            word ^= 0x9908B0DF
        state[i] = word
        word ^= word >> 11
        word ^= word << 7 & 0x9D2C5680
        word ^= word << 15 & 0xEFC60000
        return word ^ word >> 18

    def next_double(self) -> float:
        return ((self.next_int() >> 5 << 26) + (self.next_int() >> 6)) / 2**53


class Mt19937(Twister):
    """Seeded with one word, as by C++, PHP and numpy's `RandomState`."""

    def __init__(self, seed: int) -> None:
        super().__init__(_state_from_word(seed & MASK_32))


class PythonRandom(Twister):
    """`random.Random(seed)`, which makes a key of any seed, however small."""

    def __init__(self, seed: int | str | bytes) -> None:
        super().__init__(_state_from_key(split_into_words(abs(python_seed_as_number(seed)))))


class RubyRandom(Twister):
    """Ruby 3.1's `Random.new(seed)`, which makes a key only of a seed of several words."""

    def __init__(self, seed: int) -> None:
        key = split_into_words(abs(seed))
        if len(key) > 1 and key[-1] == 1:
            key.pop()  # Ruby takes a top word of 1 for padding, so 2**32 acts as 0.
        super().__init__(_state_from_word(key[0]) if len(key) == 1 else _state_from_key(key))


def python_seed_as_number(seed: int | str | bytes) -> int:
    """The whole number that seeds Python's generator as this seed does."""
    if isinstance(seed, int):
        return seed
    data = seed.encode() if isinstance(seed, str) else seed
    return int.from_bytes(data + hashlib.sha512(data).digest(), "big")


def _state_from_word(word: int) -> list[int]:
    state = [word]
    for i in range(1, _WORDS):
        word = 1812433253 * (word ^ word >> 30) + i & MASK_32
        state.append(word)
    return state


@cache
def _state_before_key() -> tuple[int, ...]:
    return tuple(_state_from_word(19650218))


def _state_from_key(key: list[int]) -> list[int]:
    state = list(_state_before_key())
    word, i = state[0], 0
    for step in range(max(_WORDS, len(key))):
        i, j = i % (_WORDS - 1) + 1, step % len(key)
        word = state[i] = (state[i] ^ (word ^ word >> 30) * 1664525) + key[j] + j & MASK_32
    for _ in range(_WORDS - 1):
        i = i % (_WORDS - 1) + 1
        word = state[i] = (state[i] ^ (word ^ word >> 30) * 1566083941) - i & MASK_32
    state[0] = 0x80000000
    return state
