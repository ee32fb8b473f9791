"""Leaving the start order out of the decks that are tested."""

import numpy as np

from deckcheck.audit.starts import ShownStarts


def kept(start, decks):
    parts = ShownStarts(start, [0], len(decks)).without(np.array(decks))
    return [deck for _, part in parts for deck in part.tolist()]


def test_the_start_order_is_left_out_only_where_it_opens_the_run():
    assert kept([0, 1, 2], [[0, 1, 2], [2, 0, 1], [0, 1, 2]]) == [[2, 0, 1], [0, 1, 2]]


def test_hands_are_not_compared_with_a_whole_start_order():
    assert kept([0, 1, 2], [[0, 1], [2, 0]]) == [[0, 1], [2, 0]]
