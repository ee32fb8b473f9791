"""The reference's shuffles for many seeds at once, each seed in a lane of numpy arrays.

`refdeck` is the definition, and property tests hold these forms to it. They are optional: a
shuffle with no form here is dealt by `refdeck` itself, a seed at a time.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from deckcheck.matrix.model.profile import ShuffleProfile

Words = NDArray[np.uint64]
Decks = NDArray[np.uint8]
Lanes = NDArray[np.intp]
Fractions = NDArray[np.floating[Any]]
Below = Callable[[int], Lanes]

_U = np.uint64
_MASK_48 = _U(2**48 - 1)


def has_numpy_form(shuffle: ShuffleProfile) -> bool:
    return shuffle.name == "standard" or (
        shuffle.generator in _GENERATORS
        and shuffle.draw in _DRAWS
        and shuffle.algorithm in _ALGORITHMS
    )


def deals(shuffle: ShuffleProfile, seeds: Sequence[int]) -> Decks:
    """The deal for each seed, with a row for each position and a column for each seed."""
    if not has_numpy_form(shuffle):
        return _one_by_one(shuffle, seeds)
    if isinstance(seeds, range) and seeds.step == 1:
        words = np.arange(len(seeds), dtype=_U) + _U(seeds.start % 2**64)
    else:
        words = np.array([seed % 2**64 for seed in seeds], dtype=_U)
    size = len(shuffle.start)
    decks = np.repeat(np.array(shuffle.start, np.uint8)[:, None], len(words), axis=1)
    if size < 2:
        return decks
    if shuffle.name == "standard":
        draws = _standard_draws(words, size)
        _swap_rows(decks, ((i, draws[i]) for i in range(size - 1, 0, -1)))
    else:
        assert shuffle.generator and shuffle.draw and shuffle.algorithm  # noqa: PT018
        generator, draw = _GENERATORS[shuffle.generator](words), _DRAWS[shuffle.draw]
        algorithm = _ALGORITHMS[shuffle.algorithm]
        for _ in range(1 if shuffle.swaps is None else shuffle.swaps):
            algorithm(decks, lambda bound: draw(generator, bound))
    return decks


def _one_by_one(shuffle: ShuffleProfile, seeds: Sequence[int]) -> Decks:
    decks = np.empty((len(shuffle.start), len(seeds)), np.uint8)
    for column, seed in enumerate(seeds):
        deck, draws = list(shuffle.start), shuffle.seeded(seed)
        assert draws is not None
        shuffle.permute(deck, draws)
        decks[:, column] = deck
    return decks


def _swap_rows(decks: Decks, swaps: Iterable[tuple[int, Lanes | Decks]]) -> None:
    flat, lanes = decks.reshape(-1), np.arange(decks.shape[1])
    for i, j in swaps:
        places = np.multiply(j, len(lanes), dtype=np.intp)
        places += lanes
        drawn = flat.take(places)
        flat[places] = decks[i]
        decks[i] = drawn


def _standard_draws(seeds: Words, size: int) -> Decks:
    """Row i holds the draw for position i.

    All lanes take one output a step, and each goes on to its next position only when its draw
    fits. A rejected draw is simply overwritten, so no lane waits for another.
    """
    lanes = len(seeds)
    draws = np.empty((size, lanes), np.uint8)
    flat, offsets = draws.reshape(-1), np.arange(lanes, dtype=np.int32)
    position = np.full(lanes, size - 1, np.uint8)
    # 2 ** bit_length(position): the draw is the output's top byte times this, over 256.
    span = np.full(lanes, 1 << (size - 1).bit_length(), np.uint16)
    for step, top_byte in enumerate(_xoshiro_top_bytes(seeds)):
        draw = (top_byte * span >> 8).astype(np.uint8)
        flat[(position * np.int32(lanes) + offsets).astype(np.intp)] = draw
        position -= (draw <= position) & (position > 0)
        span -= (span >> 1) * (position < span >> 1)
        if step >= size - 2 and not position.any():
            break
    return draws


def _xoshiro_top_bytes(seeds: Words) -> Iterator[NDArray[np.uint16]]:
    s0, s1, s2, s3 = (_splitmix64(seeds, step) for step in (1, 2, 3, 4))
    a, b = np.empty_like(seeds), np.empty_like(seeds)
    while True:
        np.multiply(s1, _U(5), out=a)
        np.right_shift(a, _U(57), out=b)
        a <<= _U(7)
        a |= b
        a *= _U(9)
        a >>= _U(56)
        yield a.astype(np.uint16)
        np.left_shift(s1, _U(17), out=a)
        s2 ^= s0
        s3 ^= s1
        s1 ^= s2
        s0 ^= s3
        s2 ^= a
        np.right_shift(s3, _U(19), out=b)
        s3 <<= _U(45)
        s3 |= b


def _splitmix64(seeds: Words, step: int) -> Words:
    x = seeds + _U(step * 0x9E3779B97F4A7C15 % 2**64)
    z = (x ^ x >> _U(30)) * _U(0xBF58476D1CE4E5B9)
    z = (z ^ z >> _U(27)) * _U(0x94D049BB133111EB)
    return np.asarray(z ^ z >> _U(31), _U)


class _Generator(Protocol):
    def next_int(self, lanes: Lanes | slice = ...) -> Lanes: ...
    def next_double(self) -> Fractions: ...


_ALL = slice(None)


class _CongruentialLanes:
    def __init__(self, state: Words) -> None:
        self._state = state & _MASK_48

    def _top_bits(self, bits: int, lanes: Lanes | slice = _ALL) -> Lanes:
        state = (self._state[lanes] * _U(0x5DEECE66D) + _U(0xB)) & _MASK_48
        self._state[lanes] = state
        return (state >> _U(48 - bits)).view(np.int64)

    def next_int(self, lanes: Lanes | slice = _ALL) -> Lanes:
        return self._top_bits(31, lanes)


class _JavaRandom(_CongruentialLanes):
    def __init__(self, seeds: Words) -> None:
        super().__init__(seeds ^ _U(0x5DEECE66D))

    def next_double(self) -> Fractions:
        return ((self._top_bits(26) << 27) + self._top_bits(27)) * 2.0**-53


class _Drand48(_CongruentialLanes):
    def __init__(self, seeds: Words) -> None:
        super().__init__(seeds << _U(16) | _U(0x330E))

    def next_double(self) -> Fractions:
        return self._top_bits(48) * 2.0**-48


class _GlibcRandom:
    """A ring of 31 words for each lane; `_oldest` is the row that the next word replaces."""

    def __init__(self, seeds: Words) -> None:
        word = seeds.astype(np.uint32).view(np.int32).astype(np.int64)
        word[word == 0] = 1
        self._ring = np.empty((31, len(seeds)), np.uint32)
        for row in self._ring:
            row[:] = word
            word = word * 16807 % (2**31 - 1)
        self._oldest = 3
        for _ in range(310):
            self._advance()

    def _advance(self) -> NDArray[np.uint32]:
        word: NDArray[np.uint32] = self._ring[self._oldest]
        word += self._ring[self._oldest - 3]
        self._oldest = (self._oldest + 1) % 31
        return word

    def next_int(self, lanes: Lanes | slice = _ALL) -> Lanes:
        if isinstance(lanes, slice):
            return (self._advance() >> 1).astype(np.intp)
        # Only these lanes move on, so their rings are turned back under the shared row.
        word = self._ring[self._oldest, lanes] + self._ring[self._oldest - 3, lanes]
        self._ring[self._oldest, lanes] = word
        self._ring[:, lanes] = np.roll(self._ring[:, lanes], -1, axis=0)
        return np.asarray(word >> 1, np.intp)

    def next_double(self) -> Fractions:
        return self.next_int() * 2.0**-31


def _scaled(generator: _Generator, bound: int) -> Lanes:
    return (generator.next_double() * bound).astype(np.intp)


def _modulo(generator: _Generator, bound: int) -> Lanes:
    return generator.next_int() % bound


def _next_int(generator: _Generator, bound: int) -> Lanes:
    output = generator.next_int()
    if bound.bit_count() == 1:
        return output * bound >> 31
    while len(again := np.flatnonzero(output >= 2**31 - 2**31 % bound)):
        output[again] = generator.next_int(again)
    return output % bound


def _fisher_yates(decks: Decks, below: Below) -> None:
    _swap_rows(decks, ((i, below(i + 1)) for i in range(len(decks) - 1, 0, -1)))


def _swap_with_any(decks: Decks, below: Below) -> None:
    _swap_rows(decks, ((i, below(len(decks))) for i in range(len(decks))))


def _swap_with_other(decks: Decks, below: Below) -> None:
    draws = ((i, below(len(decks) - 1)) for i in range(len(decks)))
    _swap_rows(decks, ((i, j + (j >= i)) for i, j in draws))


def _swap_one_pair(decks: Decks, below: Below) -> None:
    flat, lanes = decks.reshape(-1), np.arange(decks.shape[1])
    i, j = (below(len(decks)) * len(lanes) + lanes for _ in range(2))
    flat[i], flat[j] = flat.take(j), flat.take(i)


def _pick_from_pile(decks: Decks, below: Below) -> None:
    picks = np.array([below(left) for left in range(len(decks), 0, -1)], np.uint8)
    # Putting the cards back, last first, turns places in the pile into places in the deck.
    for i in range(len(decks) - 2, -1, -1):
        picks[i + 1 :] += picks[i + 1 :] >= picks[i]
    decks[:] = np.take_along_axis(decks, picks, axis=0)


_GENERATORS: dict[str, Callable[[Words], _Generator]] = {
    "java-random": _JavaRandom,
    "glibc-random": _GlibcRandom,
    "drand48": _Drand48,
}
_DRAWS = {"scaled": _scaled, "modulo": _modulo, "next-int": _next_int}
_ALGORITHMS = {
    "fisher-yates": _fisher_yates,
    "swap-with-any": _swap_with_any,
    "swap-with-other": _swap_with_other,
    "pair-swaps": _swap_one_pair,
    "pick-from-pile": _pick_from_pile,
}
