"""Usual ways of drawing a random index wrongly, as chances for each value of each draw."""

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from deckcheck.stats.laws import Floats

_BITS = (6, 7, 8, 10, 12, 15, 16)


class Slip(Enum):
    NEVER_HIGHEST = "a range that leaves out its highest value"
    NEVER_LOWEST = "a range that leaves out its lowest value"
    ROUNDED = "rounding to the nearest index"
    COIN_TOSSES = "a binary search led by coin tosses"
    MODULO = "{}-bit random numbers taken modulo the range"
    SCALED = "{}-bit random numbers scaled to the range"


class Models(NamedTuple):
    slips: tuple[Slip, ...]
    names: tuple[str, ...]
    log_ratios: Floats
    """By model and flattened (draw, value): the log of its chance over the even chance."""
    gains: Floats
    """The mean log ratio for one deck that each model gives when it is true."""


@lru_cache(maxsize=4)
def models(bounds: range) -> Models:
    kinds = list(_kinds(bounds[-1]))
    log_ratios = np.zeros((len(kinds), len(bounds), bounds[-1]))
    gains = np.zeros(len(kinds))
    for model, (slip, bits) in enumerate(kinds):
        for draw, bound in enumerate(bounds):
            chances = _weights(slip, bits, bound) + 1e-12
            chances /= chances.sum()
            log_ratios[model, draw, :bound] = np.log(chances * bound)
            gains[model] += chances @ log_ratios[model, draw, :bound]
    log_ratios.flags.writeable = gains.flags.writeable = False
    return Models(
        slips=tuple(slip for slip, _ in kinds),
        names=tuple(slip.value.format(bits) for slip, bits in kinds),
        log_ratios=log_ratios.reshape(len(kinds), -1),
        gains=gains,
    )


def _kinds(cards: int) -> Iterator[tuple[Slip, int]]:
    for slip in Slip:
        if slip in (Slip.MODULO, Slip.SCALED):
            yield from ((slip, bits) for bits in _BITS if 1 << bits >= cards)
        else:
            yield slip, 0


def _weights(slip: Slip, bits: int, bound: int) -> Floats:
    values, source = np.arange(bound), 1 << bits
    match slip:
        case Slip.NEVER_HIGHEST:
            return np.where(values < bound - 1, 1.0, 0.0)
        case Slip.NEVER_LOWEST:
            return np.where(values > 0, 1.0, 0.0)
        case Slip.ROUNDED:
            return np.where((values > 0) & (values < bound - 1), 2.0, 1.0)
        case Slip.COIN_TOSSES:
            return np.array(_coin_tosses(bound))
        case Slip.MODULO:
            return source // bound + np.where(values < source % bound, 1.0, 0.0)
        case Slip.SCALED:
            return np.diff(np.ceil(np.arange(bound + 1) * source / bound))


def _coin_tosses(slots: int) -> list[float]:
    """Where a binary insertion ends when each comparison is random."""
    if slots == 1:
        return [1.0]
    halves = _coin_tosses((slots + 1) // 2) + _coin_tosses(slots // 2)
    return [chance / 2 for chance in halves]
