"""Decks come from Python's and numpy's own shuffles, or from what the real runtimes printed."""

import json
import random

import numpy as np
import pytest

from deckcheck.matrix.identify.explaining import explain_decks
from deckcheck.matrix.identify.search import Dealing, SeededDeal, identify
from deckcheck.support.errors import CannotCheck
from harness import ROOT, VECTORS
from refdeck.classic import Model
from refdeck.stock import SHUFFLES

PRINTED = json.loads((ROOT / "spec" / "stock-vectors.json").read_text("utf-8"))
STANDARD = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
BY_RANK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
ODD = random.Random("odd").sample(STANDARD, 52)


def python_deck(seed, start=STANDARD):
    cards = list(start)
    random.Random(seed).shuffle(cards)
    return tuple(cards)


def identified(deal, seeds=(1, 2, 3)):
    return identify([SeededDeal(seed, tuple(deal(seed))) for seed in seeds])


def best(found):
    match = found.matches[0]
    return match.recipe.stock.name, list(match.starts[0].cards)


@pytest.mark.slow
@pytest.mark.parametrize("name", SHUFFLES)
def test_each_runtimes_own_decks_name_it(name):
    decks = {int(seed): PRINTED[name]["seeds"][seed]["deck 52"] for seed in ("42", "2147483647")}
    found = identified(lambda seed: decks[seed].split()[:6], decks)
    named = {match.recipe.stock.name for match in found.matches if match.recipe.stock}
    # For seeds of 32 bits these two are one shuffle.
    twins = {"ruby", "numpy-legacy"}
    assert named == (twins if name in twins else {name})


@pytest.mark.slow
@pytest.mark.parametrize("port", VECTORS["classic"])
def test_the_classic_shuffles_are_named_by_their_parts(port):
    known = VECTORS["classic"][port]
    found = identified(lambda seed: known["decks"][str(seed)].split(), map(int, known["decks"]))
    model = Model(known["generator"], known["draw"], known["algorithm"])
    (match,) = [match for match in found.matches if match.recipe.model == model]
    assert match.starts[0].sorted_by == ("suit", known["suits"], known["ranks"])


def test_a_few_top_cards_give_the_shuffle_and_a_usual_start_order():
    assert best(identified(lambda seed: python_deck(seed, BY_RANK)[:4])) == ("python", BY_RANK)


def test_two_whole_decks_give_any_start_order():
    assert best(identified(lambda seed: python_deck(seed, ODD), ["a", "b"])) == ("python", ODD)


@pytest.mark.parametrize(
    "pack",
    [
        [rank + suit for suit in "cdhs" for rank in "789TJQKA"],
        [*STANDARD, "Joker", "Joker"],
        STANDARD * 2,
        [str(number) for number in range(1, 41)],
    ],
    ids=["piquet", "jokers", "two packs", "numbers"],
)
def test_other_packs(pack):
    assert best(identified(lambda seed: python_deck(seed, pack), ["a"])) == ("python", pack)


def test_hands_dealt_round_the_table_from_the_end():
    def hands(seed):
        dealt = python_deck(seed)[::-1][:20]
        return [card for seat in range(4) for card in dealt[seat::4]]

    assert identified(hands, ["a"]).matches[0].dealing == Dealing(from_end=True, players=4)


@pytest.mark.parametrize(("start", "shown"), [(STANDARD, 3), (ODD, 52)])
def test_too_few_cards_are_not_claimed_and_the_number_asked_for_is_enough(start, shown):
    deals = [SeededDeal("a", python_deck("a", start)[:shown])]
    found = identify(deals)
    assert not found.matches
    assert 0 < found.cards_needed < 10
    deals.append(SeededDeal("b", python_deck("b", start)[: found.cards_needed]))
    assert identify(deals).matches[0].recipe.stock.name == "python"


@pytest.mark.slow
@pytest.mark.parametrize(("seeds", "shown"), [(1, 3), (1, 52), (2, 4), (3, 52), (6, 2)])
def test_unrelated_decks_are_never_claimed(seeds, shown):
    decks = {seed: python_deck(f"other {seed}")[:shown] for seed in range(seeds)}
    assert not identified(decks.get, decks).matches


@pytest.mark.slow
def test_an_ignored_seed_is_not_taken_for_a_generator_with_equivalent_seeds():
    # glibc deals alike for 0 and 1, from whatever start order.
    assert not identified(lambda _seed: ODD, [0, 1]).matches


def test_one_miscopied_line_is_pointed_out():
    found = identified(lambda seed: python_deck(seed.replace("c", "x")), "abcd")
    match, seeds = found.near_miss
    assert (found.matches, match.recipe.stock.name, seeds) == ((), "python", ("c",))


def test_cards_of_no_one_pack_are_refused():
    with pytest.raises(CannotCheck, match="cannot tell which pack"):
        identified(lambda seed: ["red", "green", str(seed)])


def shuffled_by(below):
    cards = list(range(52))
    for i in range(51, 0, -1):
        j = below(i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def seeded_as_numpy(seed):
    generator = random.Random()
    generator.setstate((3, (*np.random.RandomState(seed).get_state()[1].tolist(), 624), None))
    return shuffled_by(generator.randrange)


def scaled(seed):
    fraction = random.Random(seed).random
    return shuffled_by(lambda bound: int(fraction() * bound))


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("deck", "sentence"),
    [
        (seeded_as_numpy, "seeded as numpy does, not as Python does"),
        slow(scaled, "A draw below n is scaled"),
        slow(lambda seed: python_deck(str(seed), range(52)), "The seed is passed as text"),
        slow(lambda seed: python_deck(seed, range(52))[::-1], "dealt from the end of the list"),
        slow(lambda seed: python_deck(seed, range(51, -1, -1)), "The start order is suit by suit"),
        slow(lambda seed: np.random.default_rng(seed).permutation(52), "stock:numpy."),
        slow(
            lambda seed: sorted(range(52), key=keys_of(seed)),
            "sorted by a random key",
        ),
    ],
)
def test_a_difference_is_explained(deck, sentence):
    seeds = [5, 6, 7]
    assert sentence in explain_decks("python", range(52), seeds, list(map(deck, seeds)))


def keys_of(seed):
    fraction = random.Random(seed).random
    return lambda _card: fraction()


@pytest.mark.slow
@pytest.mark.parametrize("offset", [0, 1000], ids=["the same", "unknown"])
def test_no_explanation_is_made_up(offset):
    decks = [python_deck(seed + offset, range(52)) for seed in (1, 2)]
    assert explain_decks("python", range(52), [1, 2], decks) is None
