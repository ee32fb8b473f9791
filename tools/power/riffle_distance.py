"""How far the study's riffles are from unbiased, to hold against the published figures."""

from math import comb, factorial

import numpy as np

from power.shuffles import CARDS, riffles

# Bayer and Diaconis (1992), for 52 cards.
PUBLISHED = {5: 0.924, 6: 0.614, 7: 0.334, 8: 0.167, 9: 0.085, 10: 0.043}


def _orders_with(rising: int) -> int:
    return sum((-1) ** j * comb(CARDS + 1, j) * (rising - j) ** CARDS for j in range(rising))


def measured_distance(times: int, decks: int) -> float:
    """The total variation distance, from simulated decks.

    An order's chance after riffles depends only on its rising sequences, so the distance
    between all orders is the distance between the distributions of that one count.
    """
    places = np.argsort(riffles(times)(np.random.default_rng(times), decks), kind="stable")
    rising = 1 + (places[:, 1:] < places[:, :-1]).sum(axis=1)
    seen = np.bincount(rising, minlength=CARDS + 1) / decks
    unbiased = np.array([_orders_with(count) / factorial(CARDS) for count in range(CARDS + 1)])
    return float(np.abs(seen - unbiased).sum() / 2)
