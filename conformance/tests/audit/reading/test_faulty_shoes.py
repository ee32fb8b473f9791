"""Copies excuse a card that is there twice. A faulty pack that has them must still not pass."""

import random

import pytest

from audit.reading.helpers import PACK, status_of

PACKS = {
    "two packs": PACK * 2,
    "two packs with jokers": [*PACK, "Joker", "Joker"] * 2,
    "numbers, twice": [str(number) for number in range(52)] * 2,
    "ranks as numbers": [str(number) for number in range(1, 14)] * 4,
    "ranks": [card[0] for card in PACK],
}


def in_rows(deck):
    return "\n".join(", ".join(deck[at : at + 13]) for at in range(0, len(deck), 13))


def in_halves(deck):
    half = len(deck) // 2
    return f"Player 1: {', '.join(deck[:half])}\nPlayer 2: {', '.join(deck[half:])}"


LAYOUTS = {
    "a line": ", ".join,
    "a card a line": "\n".join,
    "rows": in_rows,
    "two seats": in_halves,
    "dealt from": lambda deck: (
        f"Deck: {', '.join(deck)}\nHand: {', '.join(deck[:3])}\nRest: {', '.join(deck[3:])}"
    ),
}


def shuffled(cards, source):
    return source.sample(cards, len(cards))


def half_shuffled(pack, source):
    return shuffled(pack[: len(pack) // 2], source) + pack[len(pack) // 2 :]


FAULTS = {
    "one card in place of another": lambda pack, source: shuffled([pack[3], *pack[1:]], source),
    "a card too few": lambda pack, source: shuffled(pack[1:], source),
    "a card too many": lambda pack, source: shuffled([pack[3], *pack], source),
    "only half is shuffled": half_shuffled,
    "the last card stays": lambda pack, source: shuffled(pack[:-1], source) + pack[-1:],
}


def runs_of(deal, pack, layout):
    source = random.Random(1)
    return [LAYOUTS[layout](deal(PACKS[pack], source)) + "\n" for _ in range(30)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("pack", PACKS)
class TestInEachPackAndLayout:
    def test_a_fair_shuffle_passes(self, pack, layout):
        assert status_of(runs_of(shuffled, pack, layout)) == 0

    @pytest.mark.parametrize("fault", FAULTS)
    def test_a_fault_does_not_pass(self, fault, pack, layout):
        assert status_of(runs_of(FAULTS[fault], pack, layout)) != 0
