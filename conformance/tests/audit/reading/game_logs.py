"""Logs of small games, among the text that programs print around their cards.

A game takes a deck and gives its lines, each a label and some cards.
"""

import random

from audit.reading.helpers import PACK


def total(hand):
    points = sum(min("A23456789TJQK".index(card[0]) + 1, 10) for card in hand)
    return points + 10 if points < 12 and any(card[0] == "A" for card in hand) else points


def whole_deck(deck, rng):
    return [("Deck:", deck)]


def four_seats(deck, rng):
    return [(f"Player {seat + 1}:", deck[seat:20:4]) for seat in range(4)]


def any_number_of_seats(deck, rng):
    seats = [(f"Player {seat + 1}:", deck[seat:12:6]) for seat in range(rng.randint(2, 6))]
    return [*seats, ("Board:", deck[12:17])]


def any_seats_at_each_street(deck, rng):
    *seats, (_, board) = any_number_of_seats(deck, rng)
    return [*seats, ("Board:", board[:3]), *seats, ("Board:", board[:4]), *seats]


def any_seats_and_a_showdown(deck, rng):
    *seats, board = any_number_of_seats(deck, rng)
    return [*seats, board, *rng.sample(seats, rng.randint(0, len(seats)))]


def holdem_street_by_street(deck, rng):
    streets = [("Flop:", deck[2:5]), ("Turn:", deck[5:6]), ("River:", deck[6:7])]
    return [("Ann has", deck[:2]), ("Bo has", deck[7:9]), *streets[: rng.randint(0, 3)]]


def holdem_with_a_showdown(deck, rng):
    boards = [("Board:", deck[2:end]) for end in (5, 6, 7)]
    lines = [("Your cards:", deck[:2]), *boards, ("You show", deck[:2])]
    return [*lines, ("Opponent shows", deck[7:9])][: rng.choice([1, 2, 3, 6, 6])]


def blackjack(deck, rng):
    cards, hand, dealer = iter(deck[4:]), deck[:2], deck[2:4]
    lines = [("You were dealt", hand), ("The dealer has", dealer[:1])]
    while total(hand) < 17:
        hand = [*hand, next(cards)]
        lines.append(("You drew", hand[-1:]))
    return lines if total(hand) > 21 else [*lines, ("The dealer reveals", dealer[1:])]


def draw_poker(deck, rng):
    places = rng.sample(range(5), rng.randint(0, 3))
    new = [deck[5 + at] if at in places else deck[at] for at in range(5)]
    draw = [("Discarded:", [deck[at] for at in places]), ("New hand:", new)]
    return [("Your hand:", deck[:5]), *(draw if places else [])]


def higher_or_lower(deck, rng):
    later = deck[1 : rng.randint(3, 8)]
    return [("The card is", deck[:1]), *(("The next card is", [card]) for card in later)]


def hands_and_tricks(deck, rng):
    hands = [deck[seat:15:3] for seat in range(3)]
    tricks = zip(*(rng.sample(hand, 5) for hand in hands), strict=True)
    lines = [(f"Player {seat} hand:", hand) for seat, hand in enumerate(hands, 1)]
    return lines + [(f"Trick {number}:", trick) for number, trick in enumerate(tricks, 1)]


GAMES = [
    whole_deck,
    four_seats,
    any_number_of_seats,
    holdem_street_by_street,
    holdem_with_a_showdown,
    blackjack,
    draw_poker,
    higher_or_lower,
    hands_and_tricks,
    any_seats_at_each_street,
    any_seats_and_a_showdown,
]
BEFORE_A_DEAL = [
    lambda number, rng: [],
    lambda number, rng: [""],
    lambda number, rng: [f"=== Round {number} ==="],
    lambda number, rng: ["", f"Hand #{number}"],
    lambda number, rng: [f"You have ${rng.randint(50, 900)}.", "Place your bet: "],
]
AFTER_A_LINE = [
    lambda rng: [],
    lambda rng: [f"Player {rng.randint(1, 4)} checks" for _ in range(rng.randint(0, 3))],
    lambda rng: [f"Pot: {rng.randint(3, 300)}"],
    lambda rng: ["Press Enter to continue...", ""],
    lambda rng: rng.choice([[], [], ["Nice!"], ["", "Thinking..."]]),
]
AFTER_A_DEAL = [
    lambda number, rng: [],
    lambda number, rng: [f"Player {n} after round {number}: {rng.randint(0, 99)}" for n in (1, 2)],
    lambda number, rng: [rng.choice(["You win!", "You lose.", "Push."])],
    lambda number, rng: [] if number % 10 else [f"--- {number} games played ---"],
]


def game_log(seed, fault=None):
    """A file, or a list of runs. `fault` changes each deck, which it gets with its number."""
    rng = random.Random(seed)
    game = GAMES[seed % len(GAMES)]
    before, between, after = map(rng.choice, (BEFORE_A_DEAL, AFTER_A_LINE, AFTER_A_DEAL))
    count = 160 if fault else rng.choice([4, 24, 160])
    in_a_run = rng.choice([count, count, 1, 4])
    deals = []
    for at in range(count):
        deck, number = rng.sample(PACK, 52), at % in_a_run + 1
        lines = before(number, rng)
        for label, cards in game(fault(deck, at, rng) if fault else deck, rng):
            lines += [f"{label} {' '.join(cards)}", *between(rng)]
        deals.append("".join(f"{line}\n" for line in [*lines, *after(number, rng)]))
    runs = ["".join(deals[at : at + in_a_run]) for at in range(0, count, in_a_run)]
    return runs if len(runs) > 1 else runs[0]
