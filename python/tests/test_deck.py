import doctest

import pytest
from hypothesis import given
from hypothesis import strategies as st

import refdeck
from refdeck import STANDARD_ORDER, Card, Deck, NotFullDeck, OutOfCards, Xoshiro256, check_full_deck


def cards(text):
    return [Card.parse(name) for name in text.split()]


def test_codes_run_suit_by_suit():
    assert [str(Card.from_code(code)) for code in (0, 12, 13, 26, 51)] == [
        "As",
        "Ks",
        "Ah",
        "Ad",
        "Kc",
    ]
    assert [card.code for card in STANDARD_ORDER] == list(range(52))


@pytest.mark.parametrize("text", ["", "A", "10h", "as", "Ash", "Zs"])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(ValueError, match="is not a card"):
        Card.parse(text)


@pytest.mark.parametrize("code", [-1, 52])
def test_what_is_no_code_is_refused(code):
    with pytest.raises(ValueError, match="expected 0 to 51"):
        Card.from_code(code)


def test_dealing_moves_the_mark():
    deck = Deck()
    assert deck.deal(2) == cards("As 2s")
    assert (len(deck), deck.cards) == (50, STANDARD_ORDER)
    assert [card in deck for card in cards("2s 3s")] == [False, True]


def test_hands_go_round_the_table():
    assert Deck(cards("2d Jd 9h 7s")).deal_hands(2, 2) == [cards("2d 9h"), cards("Jd 7s")]


def test_a_refusal_changes_nothing():
    deck = Deck(cards("As 2s 3s"))
    with pytest.raises(OutOfCards, match="3 are left"):
        deck.deal_hands(2, 2)
    with pytest.raises(ValueError, match="-1 cards"):
        deck.deal(-1)
    with pytest.raises(ValueError, match="0 players"):
        deck.deal_hands(0, 1)
    assert deck.deal(3) == cards("As 2s 3s")


def test_the_full_deck_check_names_what_is_missing_and_doubled():
    with pytest.raises(NotFullDeck, match="missing As Kc; doubled 7h") as refusal:
        check_full_deck([*STANDARD_ORDER[1:-1], Card.parse("7h")])
    assert refusal.value.missing == tuple(cards("As Kc"))


@given(st.integers(0, 2**64 - 1), st.integers(0, 52), st.integers(0, 52))
def test_a_shuffle_takes_back_and_keeps_every_card(seed, size, dealt):
    deck = Deck(STANDARD_ORDER[:size])
    deck.deal(min(dealt, size))
    deck.shuffle(Xoshiro256(seed))
    assert sorted(card.code for card in deck.deal(size)) == list(range(size))


@pytest.mark.parametrize("seed", [-1, 2**64])
def test_a_seed_has_64_bits(seed):
    with pytest.raises(ValueError, match="out of range"):
        Xoshiro256(seed)


def test_the_example_in_the_docstring():
    assert tuple(doctest.testmod(refdeck)) == (0, 3)
