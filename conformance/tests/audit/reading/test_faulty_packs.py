"""The usual mistakes in building a pack never pass, however its cards are spelt and laid out."""

import random

import pytest

from audit.reading.helpers import status_of

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
SUITS = ["Spades", "Hearts", "Diamonds", "Clubs"]
SPELLINGS = ["{} of {}", "{}{}", "('{}', '{}')", "{{'rank': '{}', 'suit': '{}'}}"]
MISTAKES = {
    "no comma between ranks": ([*RANKS[:9], "10J", "Q", "K"], SUITS),
    "no comma between suits": (RANKS, ["Spades", "HeartsDiamonds", "Clubs"]),
    "a rank twice": ([*RANKS, "7"], SUITS),
    "from 0 to 12": (["0", *RANKS[:-1]], SUITS),
    "a placeholder for a rank": (["Invalid", *RANKS[:-1]], SUITS),
    "a null suit": (RANKS, [*SUITS[:3], "null"]),
    "a null for a fifth suit": (RANKS, [*SUITS, "undefined"]),
}
LAYOUTS = {
    "decks": (8, lambda deck: "\n".join(deck)),
    "hands": (60, lambda deck: f"Player 1: {', '.join(deck[:5])}\nDealer: {', '.join(deck[5:10])}"),
}


def pack_of(ranks, suits, spelling):
    return [spelling.format(rank, suit) for suit in suits for rank in ranks]


def runs_of(pack, layout):
    count, printed = LAYOUTS[layout]
    source = random.Random(1)
    return [printed(source.sample(pack, len(pack))) + "\n" for _ in range(count)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("spelling", SPELLINGS)
class TestInEachSpellingAndLayout:
    def test_a_sound_pack_passes(self, spelling, layout):
        assert status_of(runs_of(pack_of(RANKS, SUITS, spelling), layout)) == 0

    @pytest.mark.parametrize("mistake", MISTAKES)
    def test_a_mistake_is_reported(self, mistake, spelling, layout):
        assert status_of(runs_of(pack_of(*MISTAKES[mistake], spelling), layout)) == 1

    @pytest.mark.parametrize("item", ["Error", "0 of 0", "[object Object]"])
    def test_an_item_that_is_no_card_does_not_pass(self, item, spelling, layout):
        pack = [*pack_of(RANKS, SUITS, spelling), item]
        assert status_of(runs_of(pack, layout) + runs_of(pack[::-1], layout)) != 0
