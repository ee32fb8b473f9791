"""Packs and shortcuts that the statistics' tests share."""

from dataclasses import replace

import numpy as np

from deckcheck.stats.battery import Battery
from deckcheck.stats.shape import Shape, usual_starts

LABELS = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
SUITS = [card // 13 for card in range(52)]
DRIVEN = Shape(labels=LABELS, suits=SUITS, same_start=True)
FILE = Shape(labels=LABELS, suits=SUITS, starts=usual_starts(LABELS))
SEATS = ("North", "East", "South", "West")
BRIDGE = replace(FILE, hands=[13] * 4, groups=[13] * 4, seats=SEATS, game="bridge")


def numbered(cards, **options):
    return Shape(labels=[str(card) for card in range(cards)], **options)


def seeded(*seed):
    return np.random.default_rng(seed)


def dealt(shape, decks, rng):
    """Unbiased rows of any shape."""
    pack = np.repeat(np.arange(len(shape.labels), dtype=np.uint16), shape.counts)
    return rng.permuted(np.tile(pack, (decks, 1)), axis=1)[:, : shape.width]


def judged(shape, decks, rate=1e-6):
    battery = Battery(shape, rate)
    battery.add(np.asarray(decks))
    return battery.verdict()


def failed(fairness):
    return {test.test for test in fairness.tests if test.failed}
