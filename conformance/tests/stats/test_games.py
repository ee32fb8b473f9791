"""Stacked deals, and results in the terms of bridge and of poker."""

from dataclasses import replace
from math import comb

import numpy as np
import pytest

from deckcheck.reports.fairness_text import comparison_lines, fairness_lines, limits_lines
from deckcheck.stats.straights import count_straights, straight_chances
from power import shuffles as s
from power import stacked
from stats.packs import BRIDGE, FILE, LABELS, judged, seeded


def figures(found):
    return {each.label: each for table in found.comparisons for each in table.figures}


@pytest.mark.parametrize(
    ("shuffle", "boards", "evidence"),
    [
        (stacked.south_is_strongest, 60, "South's hand averaged 14.9 points over 60 boards"),
        (stacked.even_points, 30, "The points in a hand varied too little: they ran from 9 to 11"),
        (stacked.no_voids, 200, "The 200 boards had 0 voids; a fair shuffle gives about 41."),
        (stacked.four_of_a_kind(13), 20, "North's hand held four of a kind on 20 of 20 boards"),
    ],
)
def test_stacked_boards_are_told_in_a_players_terms(shuffle, boards, evidence):
    found = judged(BRIDGE, shuffle(seeded(1), boards))
    assert found.plainest.text.startswith(evidence)
    assert found.cause is None
    assert fairness_lines(found)[0] == f"Bias found in {boards} boards."
    assert found.positions.places == ("North", "East", "South", "West")


@pytest.mark.parametrize("hands", [(), (5, 5)], ids=["unsorted", "sorted"])
def test_a_player_who_always_gets_four_of_a_kind(hands):
    shape = replace(FILE, shown=10, hands=hands, groups=(5, 5), seats=("Ann", "Bo"), game="poker")
    found = judged(shape, stacked.four_of_a_kind(5)(seeded(2), 10)[:, 9::-1])
    assert found.plainest.text.startswith('"Bo" held four of a kind in 10 of 10 deals')


@pytest.mark.parametrize(
    ("hand", "name"),
    [
        ("9h Th Jh Qh Kh", "a straight flush"),
        ("As 2h 3d 4c 5s", "a straight"),
        ("Ts Jh Qd Kc As", "a straight"),
        ("4s 4h 4d 9c 9s", "a full house"),
    ],
)
def test_planted_poker_hands(hand, name):
    rng, count = seeded(7), {"a straight flush": 8, "a straight": 60, "a full house": 40}[name]
    hands, cards = s.unbiased(rng, 3000)[:, :5], np.array(list(map(LABELS.index, hand.split())))
    for at in range(count):
        hands[70 * at % 3000] = rng.permutation(rng.permutation(4)[cards // 13] * 13 + cards % 13)
    found = judged(replace(FILE, shown=5, judge_repeats=False), hands)
    assert any(each.text.startswith(f"The top 5 cards held {name} in") for each in found.findings)


def test_straights_are_counted_as_a_player_would():
    def has_a_straight(cards):
        held = "".join(r if any(card[0] == r for card in cards) else " " for r in "A23456789TJQKA")
        return max(map(len, held.split()), default=0) >= 5

    rows = s.unbiased(seeded(8), 20_000)[:, :7]
    hands = [[LABELS[card] for card in row] for row in rows]
    suited = [[[card for card in hand if card[1] == suit] for suit in "shdc"] for hand in hands]
    assert count_straights(FILE, rows.T) == {
        "a straight": sum(map(has_a_straight, hands)),
        "a straight flush": sum(any(map(has_a_straight, each)) for each in suited),
    }


def test_the_chances_of_straights_are_the_published_ones():
    hands = {size: comb(52, size) for size in (5, 6, 7)}
    flushes = [straight_chances(size)["a straight flush"] * hands[size] for size in hands]
    assert flushes == pytest.approx([40, 1844, 41_584])
    assert straight_chances(5)["a straight"] * hands[5] == pytest.approx(10_200 + 40)


def test_two_positions_that_always_pair():
    assert judged(FILE, stacked.pair_at(0, 4)(seeded(3), 30)).plainest.text == (
        "The top card and the card in position 5 had the same rank in 30 of 30 decks; "
        "a fair shuffle gives about 1.8."
    )


def test_bridge_figures_are_what_counting_gives():
    decks = s.unbiased(seeded(4), 300)
    found = judged(BRIDGE, decks)
    hands = [[LABELS[card] for card in hand] for hand in decks.reshape(-1, 13)]
    lengths = [sorted(sum(card[1] == suit for card in hand) for suit in "shdc") for hand in hands]
    south = sum("JQKA".find(card[0]) + 1 for hand in hands[2::4] for card in hand)
    shown = figures(found)
    assert (shown["South"].seen, shown["South"].expected) == (south / 300, 10)
    assert shown["4-4-3-2"].seen == lengths.count([2, 3, 4, 4])
    assert shown["singletons"].seen == sum(each.count(1) for each in lengths)
    assert shown["voids"].expected == pytest.approx(300 * 16 * comb(39, 13) / comb(52, 13))
    assert f"South: {south / 300:.2f} (10.00)" in comparison_lines(found)[1]
    assert any("round the table" in line for line in limits_lines(found))


def test_poker_figures_are_of_the_hole_cards_alone():
    rows = s.unbiased(seeded(5), 442)[:, :7]
    shown = figures(judged(replace(FILE, shown=7, groups=(2, 2, 3), game="poker"), rows))
    first, second = rows[:, :4].reshape(-1, 2).T
    assert shown["pairs"].seen == np.sum(first % 13 == second % 13)
    assert shown["suited hands"].seen == np.sum(first // 13 == second // 13)
    assert shown["aces"].seen == np.sum(rows[:, :4] % 13 == 0)
    assert [each.expected for each in shown.values()] == pytest.approx([52, 208, 136])
