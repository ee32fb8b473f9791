"""Tests of what hands hold, for sorted hands and for the top few cards."""

from collections.abc import Iterator, Mapping
from math import comb

import numpy as np

from deckcheck.stats import laws
from deckcheck.stats.bounds import Counts, extreme_cell
from deckcheck.stats.kinds import Kind
from deckcheck.stats.outcome import Outcome, about, averages, how_often
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import Tables, patterned_hands, suit_numbers

# The law of all hands together takes a quarter of a second for bridge, and grows quickly.
_LARGEST_POOLED_PACK = 52


def hand_tests(shape: Shape, tables: Tables) -> Iterator[Outcome]:
    if shape.permutation:
        return
    if tables.pairs is not None:
        yield _together(shape, tables.pairs, tables.decks)
    sizes = {number: hand.stop - hand.start for number, hand in patterned_hands(shape).items()}
    if not sizes:
        return
    suits = tuple(np.bincount(suit_numbers(shape), shape.counts).astype(np.int64).tolist())
    names = {at: f"hand {at + 1}" if shape.hands else f"the top {sizes[at]}" for at in sizes}
    for number, size in sizes.items():
        yield _one_pattern(tables, suits, number, size, names[number], 1.5 / len(sizes))
        yield _suit_lengths(tables, suits, {number: size}, names[number], 1 / len(sizes))
    if len(sizes) > 1 and len(suits) <= 4 and shape.size <= _LARGEST_POOLED_PACK:
        yield _suit_lengths(tables, suits, sizes, "all hands", 2)


def _together(shape: Shape, together: Counts, decks: int) -> Outcome:
    first, second = np.triu_indices(shape.size, 1)
    chance = sum(comb(hand, 2) for hand in shape.hands) / comb(shape.size, 2)
    cell = extreme_cell(together[first, second], decks, chance)
    text = (
        f"Cards {shape.labels[first[cell.at]]} and {shape.labels[second[cell.at]]} were in one "
        f"hand {how_often(cell.seen, decks)}; chance gives {about(cell.expected)}."
    )
    return Outcome(Kind.TOGETHER, cell.seen, cell.expected, cell.log_p, 2, text)


def _one_pattern(
    tables: Tables, suits: tuple[int, ...], number: int, size: int, name: str, weight: float
) -> Outcome:
    patterns, ways = zip(*laws.hand_patterns(suits, size), strict=True)
    counts = np.array([tables.patterns[number, *pattern] for pattern in patterns])
    cell = extreme_cell(counts, tables.decks, np.array([each / sum(ways) for each in ways]))
    text = (
        f"The suits in {name} split {'-'.join(map(str, patterns[cell.at]))} "
        f"{how_often(cell.seen, tables.decks)}; chance gives {about(cell.expected)}."
    )
    return Outcome(Kind.ONE_SHAPE, cell.seen, cell.expected, cell.log_p, weight, text, name)


def _suit_lengths(
    tables: Tables, suits: tuple[int, ...], sizes: Mapping[int, int], name: str, weight: float
) -> Outcome:
    law, decks = laws.suited_pairs(suits, tuple(sizes.values())), tables.decks
    total = sum(
        count * comb(length, 2)
        for (number, *lengths), count in tables.patterns.items()
        if number in sizes
        for length in lengths
    )
    seen, expected = averages(total / decks, law.mean)
    how = "long" if total > law.mean * decks else "evenly split"
    text = (
        f"The suits in {name} are too {how}: {seen} pairs of cards a deal shared a hand and a "
        f"suit; chance gives {expected}."
    )
    log_p = law.log_p(total, decks)
    return Outcome(Kind.SUIT_LENGTHS, total, law.mean * decks, log_p, weight, text, name)
