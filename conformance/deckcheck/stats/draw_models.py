"""Usual ways of drawing a random index wrongly, as chances for each value of each draw."""

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckcheck.stats.draws import Method
from deckcheck.stats.laws import Floats

_BITS = (6, 7, 8, 10, 12, 15, 16)


class DrawMistake(Enum):
    NEVER_HIGHEST = "a range that leaves out its highest value"
    NEVER_LOWEST = "a range that leaves out its lowest value"
    ROUNDED = "rounding to the nearest index"
    COIN_TOSSES = "a binary search led by coin tosses"
    MODULO = "{}-bit random numbers taken modulo the range"
    SCALED = "{}-bit random numbers scaled to the range"


class Models(NamedTuple):
    mistakes: tuple[DrawMistake, ...]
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
    for model, (mistake, bits) in enumerate(kinds):
        for draw, bound in enumerate(bounds):
            chances = _weights(mistake, bits, bound) + 1e-12
            chances /= chances.sum()
            log_ratios[model, draw, :bound] = np.log(chances * bound)
            gains[model] += chances @ log_ratios[model, draw, :bound]
    log_ratios.flags.writeable = gains.flags.writeable = False
    return Models(
        mistakes=tuple(mistake for mistake, _ in kinds),
        names=tuple(mistake.value.format(bits) for mistake, bits in kinds),
        log_ratios=log_ratios.reshape(len(kinds), -1),
        gains=gains,
    )


def position_chances(cards: int) -> dict[Method, NDArray[np.float32]]:
    """By model, position and start position: the chance of that move when a method draws so."""
    bounds = range(2, cards + 1)
    ratios = np.exp(models(bounds).log_ratios).reshape(-1, len(bounds), cards)
    draws = [(ratios[:, at, :bound] / bound).astype(np.float32) for at, bound in enumerate(bounds)]
    down, inserted = _after_swaps(draws), _after_insertions(draws)
    return {
        Method.DOWN: down,
        Method.UP: _after_swaps([each[:, ::-1] for each in draws])[:, ::-1, ::-1],
        Method.INSIDE_OUT: down.transpose(0, 2, 1),
        Method.PILE: inserted.transpose(0, 2, 1)[:, ::-1],
        Method.INSERT: inserted,
    }


def _after_swaps(draws: list[NDArray[np.float32]]) -> NDArray[np.float32]:
    table = np.tile(np.eye(len(draws) + 1, dtype=np.float32), (len(draws[0]), 1, 1))
    for chances in reversed(draws):
        last = chances.shape[1] - 1
        drawn = np.einsum("mp,mps->ms", chances, table[:, : last + 1])
        table[:, :last] += chances[:, :last, None] * (table[:, last, None] - table[:, :last])
        table[:, last] = drawn
    return table


def _after_insertions(draws: list[NDArray[np.float32]]) -> NDArray[np.float32]:
    table = np.zeros((len(draws[0]), len(draws) + 1, len(draws) + 1), np.float32)
    table[:, 0, 0] = 1
    for card, chances in enumerate(draws, 1):
        pushed = np.cumsum(chances, axis=1)[:, :card, None] * table[:, :card]
        table[:, :card] -= pushed
        table[:, 1 : card + 1] += pushed
        table[:, : card + 1, card] = chances
    return table


def _kinds(cards: int) -> Iterator[tuple[DrawMistake, int]]:
    for mistake in DrawMistake:
        if mistake in (DrawMistake.MODULO, DrawMistake.SCALED):
            yield from ((mistake, bits) for bits in _BITS if 1 << bits >= cards)
        else:
            yield mistake, 0


def _weights(mistake: DrawMistake, bits: int, bound: int) -> Floats:
    values, source = np.arange(bound), 1 << bits
    match mistake:
        case DrawMistake.NEVER_HIGHEST:
            return np.where(values < bound - 1, 1.0, 0.0)
        case DrawMistake.NEVER_LOWEST:
            return np.where(values > 0, 1.0, 0.0)
        case DrawMistake.ROUNDED:
            return np.where((values > 0) & (values < bound - 1), 2.0, 1.0)
        case DrawMistake.COIN_TOSSES:
            return np.array(_coin_tosses(bound))
        case DrawMistake.MODULO:
            return source // bound + np.where(values < source % bound, 1.0, 0.0)
        case DrawMistake.SCALED:
            return np.diff(np.ceil(np.arange(bound + 1) * source / bound))


def _coin_tosses(slots: int) -> list[float]:
    """Where a binary insertion ends when each comparison is random."""
    if slots == 1:
        return [1.0]
    halves = _coin_tosses((slots + 1) // 2) + _coin_tosses(slots // 2)
    return [chance / 2 for chance in halves]
