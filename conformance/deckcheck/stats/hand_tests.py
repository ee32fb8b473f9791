"""Tests of what hands hold, for sorted hands and for the top few cards."""

from collections.abc import Iterator
from math import comb

import numpy as np

from deckcheck.stats import laws
from deckcheck.stats.bounds import Counts, extreme_cell
from deckcheck.stats.outcome import Outcome, about, averages, times
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import Tables, patterned_hands, suit_numbers


def hand_tests(shape: Shape, tables: Tables) -> Iterator[Outcome]:
    if shape.permutation:
        return
    if tables.pairs is not None:
        yield _together(shape, tables.pairs, tables.decks)
    hands = patterned_hands(shape)
    for number, hand in hands.items():
        yield from _suit_lengths(shape, tables, number, hand.stop - hand.start, 2 / len(hands))


def _together(shape: Shape, together: Counts, decks: int) -> Outcome:
    first, second = np.triu_indices(shape.size, 1)
    chance = sum(comb(hand, 2) for hand in shape.hands) / comb(shape.size, 2)
    cell = extreme_cell(together[first, second], decks, chance)
    text = (
        f"Cards {shape.labels[first[cell.at]]} and {shape.labels[second[cell.at]]} were in one "
        f"hand {times(cell.seen)} in {decks:,} deals; chance gives {about(cell.expected)}."
    )
    return Outcome("two cards in one hand", cell.seen, cell.expected, cell.log_p, 2, text)


def _suit_lengths(
    shape: Shape, tables: Tables, number: int, size: int, weight: float
) -> Iterator[Outcome]:
    name, decks = f"hand {number + 1}" if shape.hands else f"the top {size}", tables.decks
    suits = np.bincount(suit_numbers(shape), shape.counts).astype(np.int64)
    patterns, ways = zip(*laws.hand_patterns(tuple(suits.tolist()), size), strict=True)
    counts = np.array([tables.patterns[number, *pattern] for pattern in patterns])
    cell = extreme_cell(counts, decks, np.array([each / sum(ways) for each in ways]))
    text = (
        f"The suits in {name} split {'-'.join(map(str, patterns[cell.at]))} {times(cell.seen)} "
        f"in {decks:,} deals; chance gives {about(cell.expected)}."
    )
    yield Outcome(f"one shape of {name}", cell.seen, cell.expected, cell.log_p, weight, text)

    suited_pairs = [sum(comb(length, 2) for length in pattern) for pattern in patterns]
    ways_by_pairs = [0] * (max(suited_pairs) + 1)
    for pairs, each in zip(suited_pairs, ways, strict=True):
        ways_by_pairs[pairs] += each
    law, total = laws.Law.from_ways(ways_by_pairs), int(counts @ suited_pairs)
    seen, expected = averages(total / decks, law.mean)
    how = "long" if total > law.mean * decks else "evenly split"
    text = (
        f"The suits in {name} are too {how}: it held {seen} pairs of cards of one suit on "
        f"average; chance gives {expected}."
    )
    log_p = law.log_p(total, decks)
    yield Outcome(f"suit lengths of {name}", total, law.mean * decks, log_p, weight, text)
