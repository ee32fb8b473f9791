"""The exact laws, against counting every order of a small pack."""

from collections import Counter
from itertools import combinations, pairwise, permutations, product
from math import comb, exp

import numpy as np
import pytest

from deckcheck.stats import hand_laws, laws, scores
from deckcheck.stats.start_tests import log_even_sum

ORDERS = list(permutations(range(6)))
GROUP = (0, 0, 0, 1, 1, 2)
WEIGHTS = np.array([[0, 3, 1, 4, 1, 5], [2, 0, 0, 1, 7, 2], [1, 1, 0, 0, 3, 0]])


def cycles(order):
    def orbit(card):
        seen = set()
        while card not in seen:
            seen.add(card)
            card = order[card]
        return frozenset(seen)

    return len({orbit(card) for card in order})


@pytest.mark.parametrize(
    ("law", "count"),
    [
        (laws.descents(6), lambda o: sum(a > b for a, b in pairwise(o))),
        (laws.descents(3), lambda o: sum(a > b for a, b in pairwise(o[:3]))),
        (laws.draws_at_one_end(range(2, 7)), lambda o: cycles(o) - 1),
        (laws.matches(6, ((1, 1),) * 6), lambda o: sum(at == c for at, c in enumerate(o))),
        (laws.matches(6, ((1, 1),) * 2), lambda o: (o[0] == 0) + (o[1] == 1)),
        (
            laws.matches(6, ((3, 3), (2, 2), (1, 1))),
            lambda o: sum(GROUP[at] == GROUP[c] for at, c in enumerate(o)),
        ),
        (laws.matches(6, ((2, 3),)), lambda o: (o[0] < 3) + (o[1] < 3)),
        (laws.neighbours_kept(6, 6), lambda o: sum(b == a + 1 for a, b in pairwise(o))),
        (laws.neighbours_kept(6, 4), lambda o: sum(b == a + 1 for a, b in pairwise(o[:4]))),
        (
            laws.like_neighbours((3, 2, 1)),
            lambda o: sum(GROUP[a] == GROUP[b] for a, b in pairwise(o)),
        ),
        (
            hand_laws.pattern_score((3, 2, 1), (3, 2), (0, 0, 1, 3)),
            lambda o: sum(
                GROUP[a] == GROUP[b] for hand in (o[:3], o[3:5]) for a, b in combinations(hand, 2)
            ),
        ),
        (
            hand_laws.pattern_score((3, 2, 1), (3, 3), (1, 0, 0, 0)),
            lambda o: sum(3 - len({GROUP[card] for card in hand}) for hand in (o[:3], o[3:])),
        ),
        (hand_laws.hand_total((3, 2, 1), 4), lambda o: sum(GROUP[card] for card in o[:4])),
        (
            hand_laws.squared_distance(hand_laws.hand_total((3, 2, 1), 3), 2),
            lambda o: (sum(GROUP[card] for card in o[:3]) - 2) ** 2,
        ),
        (
            hand_laws.spread_of_totals((3, 2, 1), 3, 1),
            lambda o: sum((GROUP[o[at]] + GROUP[o[at + 1]] - 1) ** 2 for at in (0, 2, 4)),
        ),
        (
            hand_laws.ranked_total((3, 2, 1), 2, -1),
            lambda o: max(sum(GROUP[card] for card in hand) for hand in (o[:3], o[3:])),
        ),
        (laws.top_score(WEIGHTS), lambda o: sum(WEIGHTS[at, o[at]] for at in range(3))),
    ],
)
def test_law_is_what_counting_gives(law, count):
    counted = np.bincount([count(order) for order in ORDERS], minlength=len(law.log_chances))
    assert np.exp(law.log_chances) == pytest.approx(counted / len(ORDERS))


def test_hand_patterns_are_what_counting_gives():
    hands = combinations(GROUP, 3)
    counted = Counter(tuple(sorted(map(hand.count, range(3)), reverse=True)) for hand in hands)
    assert hand_laws.hand_patterns((3, 2, 1), 3) == {key: n / 20 for key, n in counted.items()}


def test_commonest_bridge_pattern_has_its_published_chance():
    chances = hand_laws.hand_patterns((13,) * 4, 13)
    assert len(chances) == 39
    assert chances[4, 4, 3, 2] == pytest.approx(0.2155, abs=5e-5)


def test_bridge_points_have_their_known_law():
    law = hand_laws.hand_total((36, 4, 4, 4, 4), 13)
    assert exp(law.log_chances[0]) == pytest.approx(comb(36, 13) / comb(52, 13))
    assert exp(law.log_chances[10]) == pytest.approx(0.09405, abs=5e-6)
    spread = hand_laws.spread_of_totals((36, 4, 4, 4, 4), 4, 10)
    assert spread.mean == pytest.approx(4 * law.variance)


@pytest.mark.parametrize("decks", [1, 2, 5, 40])
@pytest.mark.parametrize(
    "law", [laws.matches(9, ((1, 1),) * 9), laws.descents(9), laws.draws_at_one_end(range(2, 10))]
)
def test_tail_of_a_sum_is_never_too_small_and_is_exact_where_it_matters(law, decks):
    sums = np.ones(1)
    for _ in range(decks):
        sums = np.convolve(sums, np.exp(law.log_chances))
    for total in np.flatnonzero(sums).tolist():
        true = sums[total:].sum() if total > law.mean * decks else sums[: total + 1].sum()
        bound = exp(law.log_tail(total, decks))
        assert bound >= true * (1 - 1e-9)
        if 1e-30 < true < 1e-4:
            assert bound <= true * 1.01


def test_bound_on_a_sum_of_draws_holds():
    totals = Counter(map(sum, product(*[range(2), range(3), range(4)] * 3)))
    for total in totals:
        as_far = sum(ways for other, ways in totals.items() if abs(other - 9) >= abs(total - 9))
        assert exp(log_even_sum(range(2, 5), total, 3)) >= as_far / totals.total()


def test_swap_with_any_weights_are_that_shuffles_chances():
    landed = np.zeros((5, 5))
    for draws in product(range(5), repeat=5):
        deck = list(range(5))
        for i, j in enumerate(draws):
            deck[i], deck[j] = deck[j], deck[i]
        landed[range(5), deck] += 1
    assert scores.weights(scores.Score.SWAP_ANY, 5) == pytest.approx(landed / 5**4 - 1)
