"""Each bound, against the true tail where that can be counted."""

from collections import Counter
from itertools import permutations, product
from math import exp, factorial, log, prod

import numpy as np
import pytest

from deckcheck.stats import bounds
from stats.packs import seeded


def compositions(total, parts):
    for head in product(range(total + 1), repeat=parts - 1):
        if sum(head) <= total:
            yield (*head, total - sum(head))


def multinomial(counts, weights):
    ways = factorial(sum(counts)) / prod(map(factorial, counts))
    return ways * prod((w / sum(weights)) ** n for n, w in zip(counts, weights, strict=True))


def assert_valid(p_values_and_chances):
    """A p-value is valid if it is at most x with a chance of at most x."""
    so_far = 0.0
    for p_value, chance in sorted(p_values_and_chances):
        so_far += chance
        assert so_far <= p_value * (1 + 1e-9)
    assert so_far == pytest.approx(1)


@pytest.mark.parametrize(
    ("trials", "weights"), [(2, (1, 1, 1)), (30, (1, 1, 1)), (14, (1, 1, 2, 5))]
)
def test_row_tests_are_valid(trials, weights):
    spread, cell = [], []
    for counts in compositions(trials, len(weights)):
        row, chance = np.array(counts), multinomial(counts, weights)
        table = bounds.Spread(row[None], weights)
        spread.append((min(2 * exp(table.log_tail(table.rows[0], 1)), 1), chance))
        extreme = bounds.extreme_cell(row, trials, np.array(weights) / sum(weights))
        cell.append((exp(extreme.log_p), chance))
    assert_valid(spread)
    assert_valid(cell)
    assert trials < 10 or max(min(spread)[0], min(cell)[0]) < 1e-9


def test_spread_of_many_decks_is_near_the_chi_square():
    spread = bounds.Spread(np.full((1, 52), 20_000), [1] * 52)
    assert spread.expected_per_row == pytest.approx(51, abs=0.02)
    chernoff = 51 / 2 * (1 - 120 / 51 + log(120 / 51))
    assert spread.log_tail(120, 1) == pytest.approx(chernoff, rel=0.03)


@pytest.mark.parametrize("cards", [2, 3, 5])
def test_dependence_covers_any_product_over_positions(cards):
    rng, power = seeded(cards), bounds.dependence(cards)
    orders = np.array(list(permutations(range(cards))))
    for table in [np.eye(cards), *(rng.random((cards, cards)) ** 4 for _ in range(200))]:
        mean = table[range(cards), orders].prod(axis=1).mean()
        assert mean <= prod((table**power).mean(axis=1) ** (1 / power)) * (1 + 1e-9)


def test_score_tail_is_valid():
    weights, decks = np.eye(4) - 1 / 4, 6
    one = np.bincount([sum(at == c for at, c in enumerate(o)) for o in permutations(range(4))]) / 24
    sums = np.ones(1)
    for _ in range(decks):
        sums = np.convolve(sums, one)
    ones = np.ones(4, np.int64)
    p_values = [exp(bounds.log_score_tail(weights, ones, at - decks, decks)) for at in range(25)]
    assert_valid(zip(p_values, sums, strict=True))
    assert p_values[-1] < 1e-4


def test_uneven_ratio_averages_one_for_even_draws():
    mean = 0.0
    for coin, die in product(compositions(6, 2), compositions(6, 3)):
        ratio = exp(bounds.log_uneven_ratio(np.array([(*coin, 0), die]), range(2, 4), 6))
        mean += ratio * multinomial(coin, (1, 1)) * multinomial(die, (1, 1, 1))
    assert mean == pytest.approx(1, abs=1e-6)


def test_successors_in_a_shoe_are_hypergeometric():
    orders = list(permutations("aaabbc"))
    seen = Counter("".join(order).count("ab") for order in orders)
    drawn = Counter(order[:3].count("b") for order in orders)
    assert seen == drawn
    cell = bounds.extreme_cell(np.array([20]), np.array([30]), np.array([2 / 6]))
    assert (seen[2] / len(orders)) ** 10 <= exp(cell.log_p) < 0.01
