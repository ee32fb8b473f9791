"""Neither the way of dealing nor the start order may hide a fault."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from deckcheck.stats import draw_models
from deckcheck.stats.dealing import dealings
from deckcheck.stats.draws import Method
from deckcheck.stats.shape import is_start_order
from power import shuffles as s
from stats.packs import BRIDGE, FILE, LABELS, judged, seeded


def deal(deck, sizes, from_end=False):
    """A card to each player in turn, with what is left printed last."""
    deck, hands = list(deck), [[] for _ in sizes]
    for turn in range(sum(sizes)):
        hands[turn % len(sizes)].append(deck.pop(-1 if from_end else 0))
    return [card for hand in [*hands, deck] for card in hand]


def positions_tried(groups, size):
    return [each.positions(size).tolist() for each in dealings(groups, sum(groups), size, False)]


@pytest.mark.parametrize("from_end", [False, True])
@pytest.mark.parametrize(
    "sizes", [(13,) * 4, (18, 17, 17), (26, 26), (5, 5, 5), (10,) * 5, (2,) * 10]
)
def test_dealing_round_the_table_is_among_those_tried(sizes, from_end):
    row, rest = deal(range(52), sizes, from_end), 52 - sum(sizes)
    assert row in positions_tried((*sizes, rest) if rest else sizes, 52)
    assert row[: sum(sizes)] in positions_tried(sizes, 52)


def test_players_are_dealt_before_a_board_that_is_printed_first():
    assert [4, 5, 6, 0, 2, 1, 3] in positions_tried((3, 2, 2), 52)


def test_every_sorted_order_is_a_start():
    starts = {tuple(LABELS[card] for card in start) for start in FILE.starts.values()}
    for suits in permutations("shdc"):
        for ranks in ("A23456789TJQK", "23456789TJQKA", "KQJT98765432A", "AKQJT98765432"):
            assert tuple(rank + suit for suit in suits for rank in ranks) in starts
            assert tuple(rank + suit for rank in ranks for suit in suits) in starts


@pytest.mark.parametrize(
    ("groups", "sizes", "from_end", "how"),
    [
        ((18, 17, 17), (18, 17, 17), False, "dealt round the table to 3 players"),
        ((), (13,) * 4, False, "dealt round the table to 4 players"),
        ((7, 7, 38), (7, 7), True, "to 2 players with the rest left in order"),
    ],
)
def test_swap_with_any_is_named_with_its_dealing(groups, sizes, from_end, how):
    start = np.array(FILE.starts["suits dhcs, ace high"])
    rows = start[s.swap_with_any()(seeded(1), 300)][:, deal(range(52), sizes, from_end)]
    found = judged(replace(FILE, groups=groups), rows)
    assert found.cause.name == "swap with any card"
    assert found.bias_positions.view.startswith("the start order (suits dhcs, ace high)")
    assert found.bias_positions.view.endswith(how)


@pytest.mark.slow
def test_weak_reshuffling_is_found_through_the_dealing():
    decks = s.reshuffled(np.vstack([s.unbiased(seeded(2), 1), s.swap_with_any()(seeded(2), 300)]))
    found = judged(replace(FILE, groups=[13] * 4), decks[:, deal(range(52), [13] * 4)])
    assert found.cause.name == "swap with any card"
    assert found.bias_positions.view == "the previous deck, dealt round the table to 4 players"


def test_a_few_cards_popped_from_the_end_show_a_fault_in_the_draws():
    rows = s.fisher_yates(s.modulo_draw(6))(seeded(3), 300)[:, :-9:-1]
    assert judged(replace(FILE, shown=8), rows).verdict == "bias"


def test_an_unshuffled_deck_is_known_however_it_is_dealt():
    row = deal(FILE.starts["suits hcds, ace high"], [13] * 4, from_end=True)
    assert is_start_order(BRIDGE, row)
    assert judged(BRIDGE, [row] * 5).cause.name == "not shuffled"
    assert not is_start_order(BRIDGE, s.unbiased(seeded(4), 1)[0])


@pytest.mark.parametrize(
    ("method", "shuffle"),
    [
        (Method.DOWN, s.fisher_yates),
        (Method.UP, s.fisher_yates_upward),
        (Method.INSIDE_OUT, s.inside_out),
        (Method.PILE, s.from_pile),
    ],
)
def test_modelled_position_table_is_what_the_shuffle_gives(method, shuffle):
    decks = shuffle(s.modulo_draw(6))(seeded(5), 10_000)
    seen = np.array([np.bincount(column, minlength=52) for column in decks.T])
    model = draw_models.models(range(2, 53)).names.index(
        "6-bit random numbers taken modulo the range"
    )
    expected = len(decks) * draw_models.position_chances(52)[method][model]
    assert ((seen - expected) ** 2 / expected).mean() < 1.1
