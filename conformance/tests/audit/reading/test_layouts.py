"""Decks as many kinds of program print them must all come out as the same decks."""

import json
import random
from collections import namedtuple
from dataclasses import dataclass
from enum import Enum

import numpy as np
import pytest

from deckcheck.audit.deals import ValidDecks
from deckcheck.audit.of_input import TextAudit
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.reading.sample import take_sample
from deckcheck.audit.source import blocks_of

RANKS = ["Ace", *map(str, range(2, 11)), "Jack", "Queen", "King"]
SUITS = ["Spades", "Hearts", "Diamonds", "Clubs"]
Rank = Enum("Rank", "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING")
Suit = Enum("Suit", [suit.upper() for suit in SUITS])
Pair = namedtuple("Card", "rank suit")


@dataclass
class Card:
    suit: Suit
    rank: Rank


def short(c):
    return "A23456789TJQK"[c % 13] + "shdc"[c // 13]


def words(c):
    return f"{RANKS[c % 13]} of {SUITS[c // 13]}"


def pair(c):
    return RANKS[c % 13], SUITS[c // 13]


def symbol(c):
    return short(c)[0].replace("T", "10") + "♠♥♦♣"[c // 13]


def record(c):
    return {"suit": SUITS[c // 13], "rank": RANKS[c % 13], "value": min(c % 13 + 1, 10)}


def join(spell, deck, between=" "):
    return between.join(map(spell, deck))


def rows(spell, deck, width=13, between=" "):
    return join(lambda at: join(spell, deck[at : at + width], between), range(0, 52, width), "\n")


def each(write, head="", tail=""):
    return lambda decks: head + "".join(f"{write(d, n)}\n" for n, d in enumerate(decks, 1)) + tail


def per_card(write, head=""):
    return each(lambda d, n: "\n".join(write(c, n, at) for at, c in enumerate(d, 1)), head)


NAMED = {
    "canonical": each(lambda d, n: join(short, d)),
    "prose": each(lambda d, n: f"Shuffled as follows:\n{join(short, d)}\nTook {n % 7 + 2}s"),
    "lower case": each(lambda d, n: f"deck {n}: {join(short, d).lower()}", "dealt as below\n"),
    "run together": each(lambda d, n: join(short, d, "")),
    "suit first": each(lambda d, n: join(lambda c: short(c)[::-1].upper(), d)),
    "card a line": per_card(lambda c, n, at: words(c)),
    "numbered cards": per_card(lambda c, n, at: f"Card {at}: {short(c)}"),
    "blank lines": each(lambda d, n: join(words, d, "\n") + "\n"),
    "tabs": each(lambda d, n: f"Deck {n}:\n" + rows(symbol, d, 13, "\t")),
    "bare rows": each(lambda d, n: rows(short, d)),
    "players": each(
        lambda d, n: "\n".join(f"Player {p + 1}: {join(short, d[p * 13 :][:13])}" for p in range(4))
    ),
    "colours": each(lambda d, n: join(lambda c: f"\x1b[31m{symbol(c)}\x1b[0m", d)),
    "python strings": each(lambda d, n: [words(c) for c in d]),
    "python tuples": each(lambda d, n: [pair(c) for c in d]),
    "suit-first tuples": each(lambda d, n: [pair(c)[::-1] for c in d]),
    "letter tuples": each(lambda d, n: [tuple(short(c).upper()) for c in d]),
    "named tuples": each(lambda d, n: [Pair(*pair(c)) for c in d]),
    "dataclasses": each(lambda d, n: [Card(Suit(c // 13 + 1), Rank(c % 13 + 1)) for c in d]),
    "java": each(lambda d, n: join(lambda c: "Card{{rank={}, suit={}}}".format(*pair(c)), d, ", ")),
    "go": each(lambda d, n: f"[{join(lambda c: '{%s %s}' % pair(c)[::-1], d)}]"),  # noqa: UP031
    "rust": per_card(lambda c, n, at: "Card {{\n  rank: {},\n  suit: {},\n}},".format(*pair(c))),
    "node": each(lambda d, n: "[\n" + rows(lambda c: f"'{symbol(c)}',", d, 9) + "\n]"),
    "numpy": each(lambda d, n: np.array([short(c) for c in d])),
    "json": lambda decks: json.dumps([[symbol(c) for c in d] for d in decks]),
    "json lines": each(lambda d, n: json.dumps({"id": n, "cards": list(map(short, d)), "x": None})),
    "indented objects": lambda decks: json.dumps([list(map(record, d)) for d in decks], indent=1),
    "indented pairs": lambda decks: json.dumps([list(map(pair, d)) for d in decks], indent=1),
    "indented strings": lambda decks: json.dumps([list(map(short, d)) for d in decks], indent=1),
    "wide csv": each(
        lambda d, n: f"{n};{join(short, d, ';')}", f"deck;{join('c{}'.format, range(52), ';')}\n"
    ),
    "long csv": per_card(lambda c, n, at: "{},{},{}".format(n, *pair(c)[::-1]), "deck,suit,rank\n"),
}
NUMBERED = {
    "from 0": each(lambda d, n: join(str, d), "Seed: 12345\n", "Took 35 ms\n"),
    "from 1": each(lambda d, n: f"Deck {n}: {[c + 1 for c in d]}"),
    "a number a line": per_card(lambda c, n, at: str(c)),
    "numpy": each(lambda d, n: np.array(d)),
    "data frame": each(
        lambda d, n: f"{n - 1},{join(str, d, ',')}", f",{join(str, range(52), ',')}\n"
    ),
    "json lines": each(lambda d, n: json.dumps({"seed": n, "deck": d})),
    "go structs": each(lambda d, n: f"[{join(lambda c: f'{{{c // 13} {c % 13}}}', d)}]"),
    "labels": each(lambda d, n: join("tile{}".format, d)),
    "long csv": per_card(lambda c, n, at: f"{n},{at},{c}", "deck,position,card\n"),
}
LAYOUTS = [*NAMED.values(), *NUMBERED.values()]
IDS = [*NAMED, *(f"numbers, {name}" for name in NUMBERED)]


def shuffled(count, pack=range(52), seed=1):
    rng = random.Random(seed)
    return [rng.sample(list(pack), len(pack)) for _ in range(count)]


def reader_of(text, **options):
    return TextAudit(
        take_sample(blocks_of([text.encode()], "in"), "in"), ReadOptions(**options), 1e-6
    )


def decks_of(reader):
    """Each sound deck, with None for a flawed one."""
    return [
        deck
        for item in reader.deals()
        for deck in (item.cards.tolist() if isinstance(item, ValidDecks) else [None])
    ]


@pytest.mark.parametrize("write", LAYOUTS, ids=IDS)
def test_a_single_deck_is_read(write):
    decks = shuffled(1)
    assert decks_of(reader_of(write(decks))) == decks


@pytest.mark.slow
@pytest.mark.parametrize("write", LAYOUTS, ids=IDS)
def test_a_damaged_deck_does_not_shift_the_others(write):
    decks = shuffled(14)
    del decks[2][20]
    decks[6][5] = decks[6][40]
    decks[10].insert(30, decks[10][3])
    expected = [None if at in (2, 6, 10) else deck for at, deck in enumerate(decks)]
    if write is NAMED["players"]:
        expected[10] = None if len(set(decks[10][:52])) < 52 else decks[10][:52]
    assert decks_of(reader_of(write(decks))) == expected


@pytest.mark.parametrize("name", ["canonical", "blank lines", "card a line", "python tuples"])
@pytest.mark.parametrize("same_card", [True, False])
def test_a_deck_that_is_always_short_is_broken(name, same_card):
    decks = [deck[:51] for deck in shuffled(12, range(51 if same_card else 52))]
    reader = reader_of(NAMED[name](decks), cards=None if same_card else 52)
    assert set(map(bool, decks_of(reader))) == {False}


@pytest.mark.parametrize(
    ("pack", "description"),
    [
        ([c for c in range(52) if not 1 <= c % 13 <= 5], "32 cards"),
        ([c for c in range(52) if not 1 <= c % 13 <= 4], "36 cards"),
        ([*range(52), 52, 52], "52 cards and 2 jokers"),
        ([*range(52)] * 6, "6 packs of 52 cards"),
    ],
)
def test_usual_packs_are_recognised(pack, description):
    write = each(lambda d, n: join(lambda c: "Joker" if c == 52 else short(c), d))
    reader = reader_of(write(shuffled(9, pack)))
    assert reader.reading.pack.description == description
    assert [len(deck) for deck in decks_of(reader)] == [len(pack)] * 9


@pytest.mark.parametrize(
    ("write", "size"),
    [
        (each(lambda d, n: join(short, d[:5])), 5),
        (each(lambda d, n: join(str, d[:5])), 5),
        (each(lambda d, n: join(words, d[:4], "\n")), 4),
        (each(lambda d, n: f"Player 1: {join(short, d[:2])}\nPlayer 2: {join(short, d[2:4])}"), 4),
        (each(lambda d, n: f"{join(short, range(52))}\nHand: {join(short, d[:5])}"), 5),
    ],
)
def test_parts_of_decks(write, size):
    decks = shuffled(300)
    assert decks_of(reader_of(write(decks))) == [deck[:size] for deck in decks]


def test_a_line_of_json_is_streamed_in_pieces(monkeypatch):
    monkeypatch.setattr("deckcheck.audit.source.CHUNK_BYTES", 1000)
    monkeypatch.setattr("deckcheck.audit.source.MAX_LINE_BYTES", 3000)
    decks = shuffled(20)
    data = NAMED["json"](decks).encode()
    blocks = blocks_of([data[at : at + 1000] for at in range(0, len(data), 1000)], "in")
    assert decks_of(TextAudit(take_sample(blocks, "in"), ReadOptions(), 1e-6)) == decks


def test_sorted_hands_are_noticed_and_unsorted_ones_are_not():
    decks = shuffled(20)
    by_rank = [
        [c for at in range(0, 52, 13) for c in sorted(d[at : at + 13], key=lambda c: -(c % 13))]
        for d in decks
    ]
    assert reader_of(NAMED["players"](by_rank)).audit.shape.hands == (13, 13, 13, 13)
    assert reader_of(NAMED["players"](decks)).audit.shape.hands == ()


@pytest.mark.parametrize("line", ["Deck 3:", "Deck 3: " + "7 " * 52, "Deck 3: As Kd 2h"])
def test_a_line_in_a_decks_place_is_never_passed_over(line):
    lines = each(lambda d, n: f"Deck {n}: {join(short, d)}")(shuffled(6)).splitlines()
    lines[2] = line
    assert decks_of(reader_of("\n".join(lines)))[2] is None
