"""Deals of hold'em as records of JSON, nested and laid out in many ways."""

import json
import random

from audit.reading.helpers import PACK

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
RECORDS = 60


def as_objects(cards):
    return [{"rank": rank, "suit": SUITS[suit]} for rank, suit in cards]


def streets(board):
    parts = {"flop": board[:3], "turn": "".join(board[3:4]), "river": "".join(board[4:])}
    return {name: cards for name, cards in parts.items() if cards}


SHAPES = [
    lambda hands, board: hands,
    lambda hands, board: dict(zip(NAMES, hands, strict=False)),
    lambda hands, board: {"hole": ["".join(hand) for hand in hands], "board": "".join(board)},
    lambda hands, board: {"players": [{"hand": hand} for hand in hands], "community": board},
    lambda hands, board: {"seats": [{"hole_cards": hand} for hand in hands], **streets(board)},
    lambda hands, board: {"players": [{"hand": as_objects(hand)} for hand in hands]},
    lambda hands, board: {
        "players": [{"name": name, "cards": hand} for name, hand in zip(NAMES, hands, strict=False)]
    },
]
WRITERS = [
    json.dumps,
    lambda records: json.dumps(records, indent=2),
    lambda records: json.dumps({"games": records}, indent=1),
    lambda records: "".join(f"{json.dumps(record)}\n" for record in records),
]


def json_records(seed, fault=None):
    """`fault` changes each deck, which it gets with its number."""
    rng = random.Random(seed)
    shape, write, fewest = rng.choice(SHAPES), rng.choice(WRITERS), rng.choice([2, 6])
    records = []
    for number in range(RECORDS):
        deck = rng.sample(PACK, 52)
        deck = fault(deck, number, rng) if fault else deck
        hands = [deck[2 * seat : 2 * seat + 2] for seat in range(rng.randint(fewest, 6))]
        records.append(shape(hands, deck[12 : 12 + rng.choice([0, 3, 4, 5])]))
    return write(records)
