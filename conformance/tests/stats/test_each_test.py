"""For every test in the battery, a broken shuffle that fails it."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from power import shuffles as s
from power import stacked
from stats.packs import BRIDGE, DRIVEN, FILE, LABELS, dealt, failed, judged, numbered, seeded

SHOE = replace(DRIVEN, copies=[2] * 52, same_start=False)


def same(part):
    return lambda decks: (part(decks[:, 1:]) == part(decks[:, :-1])).sum(axis=1)


def alike(decks):
    return same(lambda cards: cards // 13)(decks)


def flat_first_hand(decks):
    return (decks[:, :13, None] // 13 == np.arange(4)).sum(axis=1).max(axis=1) < 5


def aces_apart(decks):
    return np.argmax(decks == 0, axis=1) // 13 != np.argmax(decks == 13, axis=1) // 13


def rotations(rng, count):
    return np.vstack(
        [[np.roll(deck, by) for by in range(52)] for deck in s.unbiased(rng, count // 52)]
    )


def reversed_neighbours(rng, count):
    return s.riffles(3)(rng, count)[:, ::-1]


BROKEN = {
    "one card in one place": s.fisher_yates(first=50),
    "position table": s.swap_with_any(),
    "one place": s.fisher_yates(s.rounded_draw),
    "one card": s.fisher_yates(s.rounded_draw),
    "one card after another": s.overhand(10),
    "successor table": s.overhand(20),
    "one card above another": s.riffles(3),
    "neighbours of one suit": stacked.redealt(lambda decks: alike(decks) < 13),
    "neighbours of one rank": stacked.redealt(
        lambda decks: same(lambda cards: cards % 13)(decks) < 4
    ),
    "two positions of one rank": stacked.pair_at(3, 40),
    "two positions of one suit": stacked.flush_at(slice(0, 8, 4)),
    "one rank in one place": stacked.redealt(lambda decks: decks[:, 0] % 13 > 0),
    "one suit in one place": stacked.redealt(lambda decks: decks[:, 9] < 39),
    "repeated decks": s.seeded_from(16),
    "parity": s.swap_with_other,
    "least shuffled deck": s.sometimes_skipped(0.003),
    "cards left in place": s.pair_swaps(100),
    "swap-with-any pattern": s.swap_with_any(),
    "swap-with-any pattern, from the bottom": s.swap_with_any(range(51, -1, -1)),
    "cards near their start": s.overhand(20),
    "neighbours kept": s.cut,
    "neighbours reversed": reversed_neighbours,
    "descents": s.sort_by_keys(100),
    "rising sequences": s.riffles(7),
    "inversions": s.from_pile(s.modulo_draw(8)),
    "one distance moved": lambda rng, count: np.roll(s.pair_swaps(90)(rng, count), 20, axis=1),
    "cycles": s.fisher_yates(s.short_draw),
    "one value of one draw": s.fisher_yates(last=2),
    "known slips in draws": s.fisher_yates(s.modulo_draw(8)),
    "table of draws": s.random_comparator,
    "size of draws": s.fisher_yates_upward(s.modulo_draw(7)),
    "lowest draws": s.inside_out(s.rounded_draw),
    "highest draws": s.from_pile(s.rounded_draw),
    "draws from deck to deck": s.java_consecutive_seeds,
}


def kinds(tests):
    return {test.partition(" (")[0] for test in tests}


@pytest.mark.slow
@pytest.mark.parametrize("test", BROKEN)
def test_broken_shuffle_fails(test):
    assert test in kinds(failed(judged(DRIVEN, BROKEN[test](seeded(1), 2000))))


def test_no_test_of_whole_decks_lacks_a_broken_shuffle():
    run = judged(DRIVEN, s.unbiased(seeded(1), 10)).tests
    assert kinds(test.test for test in run) == set(BROKEN)


def test_a_table_that_is_too_even_fails():
    found = judged(DRIVEN, seeded(2).permutation(rotations(seeded(1), 520)))
    assert "position table" in failed(found)
    assert any("too even" in finding.text for finding in found.findings)


def test_taking_the_orders_in_turn_fails():
    in_turn = np.vstack([seeded(at).permutation(list(permutations(range(5)))) for at in range(9)])
    assert "table of orders" in failed(judged(numbered(5), in_turn))


def test_never_repeating_fails_where_repeats_are_due():
    every = seeded(1).permutation(list(permutations(range(7))))
    assert "repeated decks" in failed(judged(numbered(7), every[:600]))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("test", "shuffle"),
    [
        ("one card in one place", s.fisher_yates(first=50)),
        ("position table", s.riffles(3)),
        ("cards left in place", s.pair_swaps(70)),
        ("swap-with-any pattern", s.swap_with_any()),
        ("two cards in one hand", stacked.redealt(aces_apart)),
        ("one shape of hand 1", stacked.redealt(flat_first_hand)),
        ("suit lengths of hand 1", stacked.redealt(flat_first_hand)),
        ("suit lengths of all hands", stacked.redealt(flat_first_hand)),
        ("longest suit of hand 1", stacked.redealt(flat_first_hand)),
        ("most of one rank in hand 1", stacked.four_of_a_kind(13)),
        ("pairs in hand 1", stacked.four_of_a_kind(13)),
        ("one rank in one place", stacked.south_is_strongest),
        ("points of hand 3", stacked.south_is_strongest),
        ("honours of hand 3", stacked.south_is_strongest),
        ("points of hands 1 and 3", stacked.south_is_strongest),
        ("spread of points of hands 1 and 3", stacked.game_for_one_side),
        ("spread of points of all hands", stacked.game_for_one_side),
        ("range of points of hand 4", stacked.redealt(lambda d: stacked.points(d)[:, 3] < 18)),
        (
            "range of points of the weakest hand",
            stacked.redealt(lambda d: stacked.points(d).min(axis=1) > 2),
        ),
        ("range of points of the strongest hand", stacked.game_for_one_side),
        ("voids", stacked.no_voids),
        ("singletons", stacked.redealt(flat_first_hand)),
        ("repeated decks", s.seeded_from(14)),
    ],
)
def test_sorted_hands(test, shuffle):
    hands = np.sort(shuffle(seeded(2), 1000).reshape(-1, 4, 13)).reshape(-1, 52)
    assert test in failed(judged(BRIDGE, hands))


def test_order_within_a_sorted_hand_means_nothing():
    decks = s.unbiased(seeded(3), 300)
    by_rank = decks.reshape(-1, 4, 13).copy()
    by_rank = np.take_along_axis(by_rank, np.argsort(by_rank % 13), axis=2).reshape(-1, 52)
    assert judged(BRIDGE, by_rank) == judged(BRIDGE, decks)
    assert judged(BRIDGE, by_rank).verdict == "no bias found"


def test_swap_with_any_shows_in_the_top_four():
    found = judged(replace(FILE, shown=4), s.swap_with_any()(seeded(4), 1000)[:, :4])
    assert found.cause.name == "swap with any card"
    assert any("Only 4 of 52" in limit for limit in found.limits)


@pytest.mark.parametrize("shape", [BRIDGE, replace(FILE, shown=5)], ids=["hands", "top five"])
def test_weak_reshuffling_shows_in_part_of_a_deck(shape):
    decks = s.reshuffled(s.pair_swaps(40)(seeded(5), 300))[:, : shape.width]
    assert "the previous deck" in {finding.view for finding in judged(shape, decks).findings}


def test_swap_with_any_shows_in_a_shoe():
    rng, shoes = seeded(6), np.tile(np.arange(104) % 52, (1000, 1))
    for i in range(104):
        j, every = rng.integers(104, size=1000), np.arange(1000)
        shoes[:, i], shoes[every, j] = shoes[every, j], shoes[:, i].copy()
    shape = replace(SHOE, starts={"one pack after another": [*range(52)] * 2})
    assert judged(shape, shoes).cause.name == "swap with any card"


def test_packs_of_a_shoe_that_are_shuffled_apart_fail():
    packs = dealt(numbered(len(LABELS)), 200, seeded(7))
    assert "neighbours of one name" in failed(judged(SHOE, packs.reshape(100, 104)))
