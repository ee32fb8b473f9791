"""Stacked deals, and results in the terms of bridge and of poker."""

from dataclasses import replace
from math import comb

import numpy as np
import pytest

from deckcheck.reports.fairness_text import comparison_lines, fairness_lines, limits_lines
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
