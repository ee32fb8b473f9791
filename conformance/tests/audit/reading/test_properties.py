"""Deals printed in random ways: fair ones are never accused, and faulty ones never pass."""

import json
import random

import pytest

from audit.reading.game_logs import game_log
from audit.reading.helpers import PACK, audited, status_of
from audit.reading.records import RECORDS, a_hand_a_row, json_records

RANKS = dict(
    zip(
        "A23456789TJQK",
        ["Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"],
        strict=True,
    )
)
SUITS = {"s": "Spades", "h": "Hearts", "d": "Diamonds", "c": "Clubs"}
SPELLINGS = [
    str,
    lambda card: card[::-1].upper(),
    lambda card: card[0].replace("T", "10") + "♠♥♦♣"["shdc".index(card[1])],
    lambda card: f"{RANKS[card[0]]} of {SUITS[card[1]]}",
    lambda card: f"{RANKS[card[0]]} of {SUITS[card[1]]}".replace("Spades", "Spaids"),
    lambda card: f"{RANKS[card[0]]}_of_{SUITS[card[1]]}.png".lower(),
    lambda card: f"Card(suit='{SUITS[card[1]]}', rank='{RANKS[card[0]]}')",
    lambda card: str(PACK.index(card)),
]
LAYOUTS = [
    lambda label, cards: f"{label}: {', '.join(cards)}",
    lambda label, cards: f"{label}:\n{json.dumps(cards, ensure_ascii=False)}",
    lambda label, cards: "\n".join([f"{label}:", *cards]),
]
SORTINGS = [
    list,
    list,
    lambda hand: sorted(hand, key=PACK.index),
    lambda hand: sorted(hand, key=lambda card: "AKQJT98765432".index(card[0])),
    sorted,
]
HANDS = [(52,), (13, 13, 13, 13), (5, 5, 5), (7,), (10, 6)]
SEATS = [("Player 1", "Player 2", "Player 3", "Player 4"), ("Ann", "Bo", "Cy", "Di")]


def printed(seed, fault=None):
    rng = random.Random(seed)
    spell, lay_out, sort, sizes, seats = map(
        rng.choice, (SPELLINGS, LAYOUTS, SORTINGS, HANDS, SEATS)
    )
    shows_start, shows_deck, shows_again, in_runs = (rng.random() < 0.35 for _ in range(4))
    deals = []
    for number in range(40):
        deck = rng.sample(PACK, 52)
        deck = fault(deck, number, rng) if fault else deck
        cards = iter(deck)
        hands = [[next(cards) for _ in range(size)] for size in sizes]
        lists = [("Original", PACK)] if shows_start else []
        if shows_deck or sizes == (52,):
            lists.append(("Shuffled", deck))
        if sizes != (52,):
            lists += [(seat, sort(hand)) for seat, hand in zip(seats, hands, strict=False)]
        if shows_again:
            lists.append(("Shown again", hands[0][:3]))
        deals.append("".join(lay_out(name, list(map(spell, each))) + "\n" for name, each in lists))
    return deals if in_runs else "\n".join(deals)


def a_card_twice(deck, number, rng):
    return [*deck[:4], deck[0], *deck[5:]] if number % 13 == 7 else deck


def drawn_with_replacement(deck, number, rng):
    return rng.choices(PACK, k=52)


def spades_come_early(deck, number, rng):
    return sorted(deck, key=lambda card: rng.expovariate(12 if card[1] == "s" else 1))


def never_shuffled(deck, number, rng):
    return PACK


def one_seed(deck, number, rng):
    return random.Random(1).sample(PACK, 52)


def stale_now_and_then(deck, number, rng):
    return random.Random(number - (number % 3 == 2)).sample(PACK, 52)


FAULTS = [
    a_card_twice,
    drawn_with_replacement,
    spades_come_early,
    never_shuffled,
    one_seed,
    stale_now_and_then,
]
SEEDS = [
    *range(3),
    *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 15)),
    *(pytest.param(seed, marks=pytest.mark.weekly) for seed in range(15, 200)),
]


@pytest.mark.parametrize("seed", SEEDS)
def test_fair_deals_pass_however_they_are_printed(seed):
    assert status_of(printed(seed)) == 0


@pytest.mark.parametrize("seed", SEEDS)
def test_a_planted_fault_never_passes(seed):
    assert status_of(printed(seed, FAULTS[seed % len(FAULTS)])) != 0


def the_top_card_twice(deck, number, rng):
    return [*deck[:2], deck[0], *deck[3:]] if number % 10 == 7 else deck


def an_ace_on_top(deck, number, rng):
    return sorted(deck, key=lambda card: card != "As") if number % 2 else deck


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fair_game_is_never_accused_whatever_is_printed_around_it(seed):
    assert status_of(game_log(seed)) != 1


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fault_in_a_game_never_passes(seed):
    faults = [the_top_card_twice, an_ace_on_top, drawn_with_replacement, stale_now_and_then]
    fault = random.Random(seed).choice(faults)
    assert status_of(game_log(seed, fault)) != 0


def a_deck_for_each_seat(deck, number, rng):
    return [card for _ in range(26) for card in rng.sample(PACK, 2)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("written", [json_records, a_hand_a_row])
def test_the_hands_of_a_fair_record_are_one_deal(written, seed):
    results = audited(written(seed))
    assert (results.status, results.read.decks) == (0, RECORDS)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("written", [json_records, a_hand_a_row])
def test_a_card_at_two_seats_of_a_record_never_passes(written, seed):
    fault = random.Random(seed).choice([the_top_card_twice, a_deck_for_each_seat])
    assert status_of(written(seed, fault)) != 0
