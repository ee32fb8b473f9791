"""The fast counting, against plain Python."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckcheck.stats import kernels
from deckcheck.stats.draws import Columns, Guess, Method, count_draws, methods
from deckcheck.stats.views import Basis, View
from stats.packs import dealt, numbered, seeded


def shuffle(method, start, draws):
    """The algorithm itself. `draws[bound]` is the draw below that bound."""
    deck, cards = list(start), len(start)
    if method is Method.PILE:
        return [deck.pop(draws[bound]) for bound in range(cards, 0, -1)]
    if method is Method.INSERT:
        built = []
        for card in deck:
            built.insert(draws[len(built) + 1], card)
        return built
    for i in reversed(range(cards)) if method is Method.DOWN else range(cards):
        j = i + draws[cards - i] if method is Method.UP else draws[i + 1]
        deck[i], deck[j] = deck[j], deck[i]
    return deck


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([2, 3, 7, 52, 255, 256]), st.sampled_from([None, 1, 2]), st.integers(0, 999))
def test_recovered_draws_are_the_ones_that_were_made(cards, shown, seed):
    rng, shape = seeded(seed), numbered(cards, shown=shown)
    start = rng.permutation(cards).tolist()
    draws = {bound: int(rng.integers(bound)) for bound in range(1, cards + 1)}
    guesses = [
        Guess(View(Basis.START, dealing, "start", tuple(start)), method)
        for dealing in shape.dealings
        for method in methods(shape, dealing)
    ]
    for guess in guesses:
        deck = np.array(shuffle(guess.method, start, draws), np.uint8 if cards < 256 else np.uint16)
        row = deck[guess.view.dealing.positions(cards)][:, None]
        places = np.argsort(row, axis=0).astype(deck.dtype) if shape.permutation else None
        counted = count_draws(shape, Columns(row, places), [guess])
        recovered = counted[guess].values.argmax(axis=1).tolist()
        assert recovered == list(draws.values())[1:][-shape.width :]


@pytest.mark.parametrize(("cards", "decks"), [(2, 1), (5, 9), (52, 1300), (9, 8001), (70, 40)])
def test_tables_and_moves(cards, decks):
    block = dealt(numbered(cards), decks, seeded(cards)).astype(np.uint8)
    rows, inverse = np.ascontiguousarray(block.T), np.argsort(block)
    positions, successors = np.zeros((2, cards, cards), int)
    for deck in block.tolist():
        positions[range(cards), deck] += 1
        for card, following in pairwise(deck):
            successors[card, following] += 1
    assert np.array_equal(kernels.row_counts(rows, cards), positions)
    assert np.array_equal(
        kernels.position_and_successor_counts(rows, cards), [positions, successors]
    )

    places, came_from, went_to = kernels.inverse_and_moves(block, with_moves=True)
    assert np.array_equal(places.T, inverse)
    assert np.array_equal(came_from.T[1:], np.take_along_axis(inverse[:-1], block[1:], axis=1))
    assert np.array_equal(went_to.T[:-1], np.take_along_axis(inverse[1:], block[:-1], axis=1))
    above = (inverse[:, :, None] < inverse[:, None, :]).sum(axis=0)
    assert np.array_equal(kernels.pair_table(places, np.less), np.triu(above))


def test_pair_table_survives_a_pair_that_is_always_in_order():
    places = np.repeat(np.arange(3, dtype=np.uint8)[:, None], 9000, axis=1)
    assert kernels.pair_table(places, np.less)[0, 2] == 9000


def test_decks_one_swap_apart_have_different_fingerprints():
    decks = [list(range(52))]
    for i in range(52):
        for j in range(i):
            decks.append([i if card == j else j if card == i else card for card in range(52)])
    prints = kernels.fingerprints(np.array(decks, np.uint8).T, 52)
    assert len(set(prints[0].tolist())) == len(decks)
