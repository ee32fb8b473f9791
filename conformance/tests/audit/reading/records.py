"""Deals of hold'em as records: in JSON that is nested in many ways, or with a hand a row."""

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
    lambda hands, board: {
        "players": [{"hole_cards": hand} for hand in hands],
        "board": board,
        "showdown": [{"hole_cards": hand} for hand in hands if len(board) == 5 and hand[0] > "6"],
    },
    lambda hands, board: {"states": [{"hands": hands, "board": cards} for cards in ([], board)]},
]
WRITERS = [
    json.dumps,
    lambda records: json.dumps(records, indent=2),
    lambda records: json.dumps({"games": records}, indent=1),
    lambda records: "".join(f"{json.dumps(record)}\n" for record in records),
]
ROWS = [
    ("game,player,hand\n", "{game},{name},{0} {1}\n"),
    ("game_id,seat,card1,card2\n", "{game},{seat},{0},{1}\n"),
    ("hand_id,player,hole\n", "{id},{name},{0} {1}\n"),
    ("round,player,card\n", "{game},{name},{0}\n{game},{name},{1}\n"),
    ("", '{{"game": "{id}", "player": "{name}", "hand": ["{0}", "{1}"]}}\n'),
    ("", "2024-01-01 10:{game:02}:0{seat} INFO game={game} dealt {0} {1} to {name}\n"),
    ("| Game | Player | Cards |\n|---|---|---|\n", "| {game} | {name} | {0} {1} |\n"),
]


def deals(rng, fault):
    """`fault` changes each deck, which it gets with its number."""
    fewest = rng.choice([2, 6])
    for number in range(RECORDS):
        deck = rng.sample(PACK, 52)
        deck = fault(deck, number, rng) if fault else deck
        hands = [deck[2 * seat : 2 * seat + 2] for seat in range(rng.randint(fewest, 6))]
        yield hands, deck[12 : 12 + rng.choice([0, 3, 4, 5])]


def json_records(seed, fault=None):
    rng = random.Random(seed)
    shape, write = rng.choice(SHAPES), rng.choice(WRITERS)
    return write([shape(*deal) for deal in deals(rng, fault)])


def a_hand_a_row(seed, fault=None):
    rng = random.Random(seed)
    text, row = ROWS[seed % len(ROWS)]
    for game, (hands, _) in enumerate(deals(rng, fault)):
        game_id = f"{rng.getrandbits(48):012x}"
        for seat, hand in enumerate(hands):
            text += row.format(*hand, game=game, id=game_id, seat=seat + 1, name=NAMES[seat])
    return text
