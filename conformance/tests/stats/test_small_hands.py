"""The tally's grades and the exact distribution."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import comb

import numpy as np
import pytest

from deckcheck.stats.exact import can_be_fair, exact_distribution
from deckcheck.stats.tally import judge_tally
from stats.packs import seeded


def leaves(cards, bound, partner):
    for draws in product(range(bound), repeat=cards):
        deck = bytearray(range(cards))
        for i, draw in enumerate(draws):
            j = partner(i, draw)
            deck[i], deck[j] = deck[j], deck[i]
        yield bytes(deck), bound**cards, 1


def swap_with_any(cards):
    return leaves(cards, cards, lambda _, draw: draw)


def unbiased(shuffles, orders=120, seed=1):
    return seeded(seed).multinomial(shuffles, [1 / orders] * orders).tolist()


def test_swap_with_any_on_five_cards():
    found = exact_distribution(5, swap_with_any(5))
    assert (found.sequences, found.reached, found.fair) == ("3125", 120, False)
    assert (found.least_likely.chance, found.likeliest.chance) == ("16/3125", "47/3125")
    assert sum(map(Fraction, found.chances)) == 1


def test_swap_with_another_on_three_cards():
    found = exact_distribution(3, leaves(3, 2, lambda i, draw: draw + (draw >= i)))
    assert (found.reached, found.never_reached, found.distance) == (3, 3, "1/2")
    assert found.never_reached_examples == ((0, 1, 2), (1, 2, 0), (2, 0, 1))
    assert (found.least_likely.sequences, found.likeliest.sequences) == ("2", "3")


def test_sequences_of_different_lengths_are_weighed():
    found = exact_distribution(2, [(b"\0\1", 2, 1), (b"\1\0", 6, 3)])
    assert (found.fair, found.distance, found.sequences) == (True, "0", "4")


@pytest.mark.parametrize("given", [[(b"\0\1", 2, 1)], [(b"\0\0", 1, 1)], []])
def test_an_incomplete_or_broken_proof_is_refused(given):
    with pytest.raises(ValueError, match="not"):
        exact_distribution(2, given)


def test_bounds_that_cannot_be_fair():
    assert can_be_fair(52, range(52, 1, -1))
    assert can_be_fair(2, [2, 2])
    assert not any(can_be_fair(52, [b] * n) for b, n in [(52, 52), (51, 52), (52, 2000)])
    assert not can_be_fair(52, range(52, 2, -1))


def test_unbiased_tally_is_great():
    found = judge_tally(unbiased(50_000_000), 5)
    assert found.grade == "great"
    assert 0.00823 < found.least_common.frequency < 1 / 120 < found.most_common.frequency < 0.00843


def test_bands_grade_what_the_test_lets_through():
    counts = unbiased(50_000_000)
    counts[0] += 6000
    counts[1] -= 6000
    assert judge_tally(counts, 5).grade == "failed"
    assert judge_tally(counts, 5, rate=1e-100).grade == "good enough"
    counts[0] += 3000
    counts[2] -= 3000
    assert judge_tally(counts, 5, rate=1e-200).grade == "failed"


def test_swap_with_any_fails():
    ways = Counter(order for order, _, _ in swap_with_any(5))
    found = judge_tally([16_000 * ways[bytes(order)] for order in permutations(range(5))], 5)
    assert found.grade == "failed"
    assert (found.least_common.frequency, found.most_common.frequency) == (0.00512, 0.01504)
    assert ways[bytes(found.most_common.order)] == 47


@pytest.mark.parametrize("shuffles", [1200, 50_000_000])
def test_taking_the_orders_in_turn_fails(shuffles):
    found = judge_tally([len(range(order, shuffles, 120)) for order in range(120)], 5)
    assert found.grade == "failed"
    assert "too even" in found.summary


def test_one_order_missing_among_thousands_fails():
    assert judge_tally([0, *unbiased(500_000, 5039)], 7).grade == "failed"


@pytest.mark.parametrize(
    ("counts", "cards", "grade"),
    [
        ([9], 1, "not judged"),
        ([0, 0], 2, "not judged"),
        (unbiased(100), 5, "not judged"),
        ([20, *[0] * 119], 5, "failed"),
        (unbiased(10_000), 5, "passed"),
        ([5_000_000, 5_000_000], 2, "passed"),
        ([1000] * 6, 3, "failed"),
    ],
)
def test_other_sizes(counts, cards, grade):
    found = judge_tally(counts, cards)
    assert (found.grade, found.bands) == (grade, ())


@pytest.mark.parametrize("shuffles", [30, 2000])
def test_rate_holds_exactly_for_two_cards(shuffles):
    middle = range(max(shuffles // 2 - 150, 0), min(shuffles // 2 + 150, shuffles) + 1)
    p_values = {heads: judge_tally([heads, shuffles - heads], 2).p_value for heads in middle}
    for rate in (0.05, 1e-3, 1e-6):
        passing = sum(comb(shuffles, heads) for heads, p in p_values.items() if p > rate)
        assert 0 < 1 - Fraction(passing, 2**shuffles) <= rate


@pytest.mark.parametrize(("shuffles", "trials"), [(60, 100), (200_000, 1000)])
def test_rate_holds_for_five_cards(shuffles, trials):
    p_values = [judge_tally(unbiased(shuffles, seed=seed), 5).p_value for seed in range(trials)]
    assert np.mean(np.array(p_values) <= 0.1) <= 0.12


def test_wrong_counts_are_refused():
    with pytest.raises(ValueError, match="need 6 counts"):
        judge_tally([1, 2], 3)


def test_small_hands_need_no_numpy():
    code = "import sys, deckcheck.stats.tally, deckcheck.stats.exact; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
