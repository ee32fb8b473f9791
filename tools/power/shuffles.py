"""Shuffles, right and wrong, that make many decks at once.

Each takes a generator and a count and gives a row for each deck: the start position of the card
that ends in each position. They share no code with the statistics that they test.
"""

import random
from collections.abc import Callable, Iterable
from functools import cmp_to_key
from math import gcd

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

CARDS = 52

Decks = NDArray[np.uint8]
Indices = NDArray[np.int64]
Shuffle = Callable[[Generator, int], Decks]
Draw = Callable[[Generator, int, int], Indices]
"""Given a generator, a bound and a count, that many values below the bound."""


def even_draw(rng: Generator, bound: int, count: int) -> Indices:
    return rng.integers(bound, size=count)


def short_draw(rng: Generator, bound: int, count: int) -> Indices:
    return rng.integers(max(bound - 1, 1), size=count)


def rounded_draw(rng: Generator, bound: int, count: int) -> Indices:
    return np.rint(rng.random(count) * (bound - 1)).astype(np.int64)


def modulo_draw(bits: int) -> Draw:
    return lambda rng, bound, count: rng.integers(1 << bits, size=count) % bound


def fresh(count: int) -> Decks:
    return np.tile(np.arange(CARDS, dtype=np.uint8), (count, 1))


def swapped(count: int, swaps: Iterable[tuple[Indices | int, Indices]]) -> Decks:
    decks = fresh(count)
    flat, tops = decks.reshape(-1), np.arange(count) * CARDS
    for first, second in swaps:
        here, there = tops + first, tops + second
        flat[here], flat[there] = flat[there], flat[here]
    return decks


def fisher_yates(draw: Draw = even_draw, first: int = CARDS - 1, last: int = 1) -> Shuffle:
    return lambda rng, count: swapped(
        count, ((i, draw(rng, i + 1, count)) for i in range(first, last - 1, -1))
    )


def fisher_yates_upward(draw: Draw = even_draw, stop: int = CARDS - 1) -> Shuffle:
    return lambda rng, count: swapped(
        count, ((i, i + draw(rng, CARDS - i, count)) for i in range(stop))
    )


def inside_out(draw: Draw = even_draw) -> Shuffle:
    return lambda rng, count: swapped(
        count, ((i, draw(rng, i + 1, count)) for i in range(1, CARDS))
    )


def from_pile(draw: Draw = even_draw) -> Shuffle:
    def shuffle(rng: Generator, count: int) -> Decks:
        pile, decks = fresh(count), fresh(count)
        for taken in range(CARDS):
            picks = draw(rng, CARDS - taken, count)
            decks[:, taken] = pile[np.arange(count), picks]
            before = np.arange(CARDS - taken - 1) < picks[:, None]
            pile = np.where(before, pile[:, :-1], pile[:, 1:])
        return decks

    return shuffle


def swap_with_any(positions: Iterable[int] = range(CARDS), among: int = CARDS) -> Shuffle:
    return lambda rng, count: swapped(count, ((i, even_draw(rng, among, count)) for i in positions))


def swap_with_other(rng: Generator, count: int) -> Decks:
    draws = ((i, even_draw(rng, CARDS - 1, count)) for i in range(CARDS))
    return swapped(count, ((i, j + (j >= i)) for i, j in draws))


def pair_swaps(swaps: int) -> Shuffle:
    return lambda rng, count: swapped(
        count, ((even_draw(rng, CARDS, count), even_draw(rng, CARDS, count)) for _ in range(swaps))
    )


def sort_by_keys(below: int) -> Shuffle:
    def shuffle(rng: Generator, count: int) -> Decks:
        keys = rng.integers(below, size=(count, CARDS), dtype=np.uint32) << 8 | fresh(1)
        return np.sort(keys).astype(np.uint8)

    return shuffle


def riffles(times: int) -> Shuffle:
    """Gilbert-Shannon-Reeds riffles: k of them are the inverse of a stable sort by k bits."""

    def shuffle(rng: Generator, count: int) -> Decks:
        decks = fresh(count)
        np.put_along_axis(decks, sort_by_keys(1 << times)(rng, count), fresh(1), axis=1)
        return decks

    return shuffle


def random_comparator(rng: Generator, count: int) -> Decks:
    coin = random.Random(int(rng.integers(1 << 62))).random
    key = cmp_to_key(lambda _a, _b: -1 if coin() < 0.5 else 1)
    return np.array([sorted(range(CARDS), key=key) for _ in range(count)], np.uint8)


def cut(rng: Generator, count: int) -> Decks:
    return ((fresh(1) + even_draw(rng, CARDS, count)[:, None]) % CARDS).astype(np.uint8)


def overhand(times: int) -> Shuffle:
    """Each pass breaks the deck into packets of five cards on average and reverses their order."""

    def shuffle(rng: Generator, count: int) -> Decks:
        decks = fresh(count)
        for _ in range(times):
            packets = np.cumsum(rng.random((count, CARDS)) < 0.2, axis=1, dtype=np.int64)
            decks = np.take_along_axis(decks, np.argsort(-packets, kind="stable"), axis=1)
        return decks

    return shuffle


def then(first: Shuffle, second: Shuffle) -> Shuffle:
    return lambda rng, count: np.take_along_axis(first(rng, count), second(rng, count), axis=1)


def sometimes_skipped(chance: float) -> Shuffle:
    def shuffle(rng: Generator, count: int) -> Decks:
        decks = unbiased(rng, count)
        decks[rng.random(count) < chance] = fresh(1)
        return decks

    return shuffle


def seeded_from(bits: int) -> Shuffle:
    """A correct Fisher-Yates and a good generator, SplitMix64, given few seeds."""

    def shuffle(rng: Generator, count: int) -> Decks:
        state = rng.integers(1 << bits, size=count, dtype=np.uint64)

        def below(bound: int) -> Indices:
            state[:] += np.uint64(0x9E3779B97F4A7C15)
            z = (state ^ state >> 30) * np.uint64(0xBF58476D1CE4E5B9)
            z = (z ^ z >> 27) * np.uint64(0x94D049BB133111EB)
            return np.asarray((z >> 32) * bound >> 32, np.int64)

        return swapped(count, ((i, below(i + 1)) for i in range(CARDS - 1, 0, -1)))

    return shuffle


def java_shuffle(seeds: NDArray[np.uint64]) -> Decks:
    """`Collections.shuffle` with `new Random(seed)`, but for its one redraw in 40 million."""
    multiplier = np.uint64(0x5DEECE66D)
    state = seeds ^ multiplier

    def next_int(bound: int) -> Indices:
        state[:] = (state * multiplier + np.uint64(11)) & np.uint64((1 << 48) - 1)
        bits = (state >> 17).astype(np.int64)
        draws: Indices = bits % bound if bound & (bound - 1) else bits * bound >> 31
        return draws

    return swapped(len(seeds), ((i, next_int(i + 1)) for i in range(CARDS - 1, 0, -1)))


def java_consecutive_seeds(rng: Generator, count: int) -> Decks:
    return java_shuffle(np.arange(count, dtype=np.uint64) + np.uint64(rng.integers(1 << 31)))


def unbiased(rng: Generator, count: int) -> Decks:
    return rng.permuted(fresh(count), axis=1)


def reshuffled(shuffles: Decks) -> Decks:
    """The decks that result when each shuffle is applied to the result of the one before."""
    decks = shuffles.copy()
    for at in range(1, len(decks)):
        decks[at] = decks[at - 1].take(decks[at])
    return decks


def stride(step: int | None = None) -> Shuffle:
    """Every `step`th card from a random one. None draws any step that reaches all the cards."""
    steps = [step] if step else [each for each in range(1, CARDS) if gcd(each, CARDS) == 1]

    def shuffle(rng: Generator, count: int) -> Decks:
        taken = np.arange(CARDS) * rng.choice(steps, (count, 1))
        return np.asarray((taken + even_draw(rng, CARDS, count)[:, None]) % CARDS, np.uint8)

    return shuffle


def probed_cards(rng: Generator, count: int) -> Decks:
    """For each position, draw any card, and step on from it to the first that is still free."""
    decks, every = fresh(count), np.arange(count)
    taken = np.zeros((count, CARDS), np.bool_)
    for at in range(CARDS):
        cards = even_draw(rng, CARDS, count)
        while (clash := taken[every, cards]).any():
            cards = (cards + clash) % CARDS
        decks[:, at], taken[every, cards] = cards, True
    return decks


def probed_positions(rng: Generator, count: int) -> Decks:
    """For each card, draw any position, and step on from it to the first that is still free."""
    return np.argsort(probed_cards(rng, count)).astype(np.uint8)


def within_blocks(size: int) -> Shuffle:
    """Each block of `size` cards is shuffled by itself."""
    return lambda rng, count: np.argsort(
        rng.random((count, CARDS)) + np.arange(CARDS) // size
    ).astype(np.uint8)


def moved_to_the_top(moves: int) -> Shuffle:
    def shuffle(rng: Generator, count: int) -> Decks:
        keys = fresh(count).astype(np.int64)
        for move in range(moves):
            keys[np.arange(count), even_draw(rng, CARDS, count)] = -1 - move
        return np.argsort(keys).astype(np.uint8)

    return shuffle


def neighbour_swaps(swaps: int) -> Shuffle:
    def shuffle(rng: Generator, count: int) -> Decks:
        draws = (even_draw(rng, CARDS - 1, count) for _ in range(swaps))
        return swapped(count, ((each, each + 1) for each in draws))

    return shuffle
