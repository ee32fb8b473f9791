"""Unbiased decks of every shape and number must pass."""

from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement, permutations
from math import factorial, prod

import msgspec
import numpy as np
import pytest

from deckcheck.results.fairness import Fairness
from deckcheck.stats.shape import Shape, usual_starts
from stats.packs import BRIDGE, DRIVEN, FILE, LABELS, dealt, judged, numbered, seeded

WITH_JOKERS = [*LABELS, "Jr", "Jb"]
SHAPES = {
    "driven": DRIVEN,
    "file": FILE,
    "2 cards": numbered(2),
    "3 cards": numbered(3, suits=[0, 1, 2]),
    "5 cards": numbered(5),
    "8 cards": numbered(8, suits=[0] * 8),
    "12 cards": numbered(12, suits=[0, 1, 2] * 4),
    "260 cards": numbered(260, same_start=True),
    "jokers": Shape(labels=WITH_JOKERS, suits=[*FILE.suits, -1, -1]),
    "top card": replace(DRIVEN, shown=1, same_start=False),
    "top two": replace(DRIVEN, shown=2),
    "top four": replace(FILE, shown=4),
    "all but one": numbered(9, shown=8),
    "bridge": BRIDGE,
    "unsorted hands": replace(FILE, groups=[13] * 4),
    "uneven hands": replace(DRIVEN, groups=[18, 17, 17], same_start=False),
    "unsorted hands and stock": replace(DRIVEN, groups=[5, 5, 5, 37]),
    "hole cards and board": replace(FILE, shown=9, groups=[2, 2, 3, 1, 1], game="poker"),
    "groups cut from a sorted list": replace(DRIVEN, shown=10, hands=[10], groups=[5, 5]),
    "two small unsorted hands": numbered(8, suits=[0, 1] * 4, groups=[3, 3], shown=6),
    "hands and stock": replace(DRIVEN, hands=[5, 5], same_start=False),
    "hold'em": replace(DRIVEN, hands=[2, 2, 3], shown=9, same_start=False),
    "one sorted hand": replace(DRIVEN, hands=[5], shown=5),
    "two small hands": numbered(6, hands=[3, 3]),
    "shoe": replace(FILE, copies=[6] * 52, starts=usual_starts(LABELS, [6] * 52)),
    "tiny shoe": numbered(2, copies=[1, 3]),
    "top of a shoe": numbered(3, copies=[2, 3, 9], shown=3),
    "hands from a shoe": replace(DRIVEN, copies=[2] * 52, hands=[13, 13], shown=30),
}


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_unbiased_decks_pass(shape):
    for decks in (0, 1, 2, 1500):
        found = judged(shape, dealt(shape, decks, seeded(decks)), rate=1e-3)
        assert found.decks == decks
        assert found.verdict != "bias"
        if decks != 2:
            assert found.verdict == ("no bias found" if decks > 1 else "not judged")
        assert sum(test.share for test in found.tests) <= 1e-3
        assert msgspec.json.decode(msgspec.json.encode(found), type=Fairness) == found


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "5 cards",
        "12 cards",
        "all but one",
        "two small hands",
        "two small unsorted hands",
        "top of a shoe",
    ],
)
def test_each_p_value_is_small_no_more_often_than_it_says(name):
    shape, trials, small = SHAPES[name], 100, Counter()
    for trial in range(trials):
        found = judged(shape, dealt(shape, (30, 200)[trial % 2], seeded(trial)))
        small.update((test.test, test.view) for test in found.tests if test.p_value <= 0.05)
    # A true rate of 5% passes 15 in 100 about once in 27,000.
    assert 0 < max(small.values()) <= 15


@pytest.mark.slow
@pytest.mark.parametrize(("cards", "decks"), [(2, 40), (3, 6)])
def test_rate_holds_over_every_possible_tally_of_a_tiny_pack(cards, decks):
    shape, orders, alarms = numbered(cards, same_start=True), list(permutations(range(cards))), 0.0
    for run in combinations_with_replacement(orders, decks):
        ways = factorial(decks) / prod(map(factorial, Counter(run).values()))
        mixed = seeded(0).permutation(np.array(run))
        alarms += ways / len(orders) ** decks * (judged(shape, mixed, 0.2).verdict == "bias")
    assert 0 < alarms <= 0.2


@pytest.mark.slow
@pytest.mark.parametrize("name", ["file", "5 cards", "top two"])
def test_a_long_run_passes(name):
    shape = SHAPES[name]
    assert judged(shape, dealt(shape, 100_000, seeded(7)), 1e-3).verdict == "no bias found"
