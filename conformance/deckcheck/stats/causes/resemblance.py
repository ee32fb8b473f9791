"""Whether decks look like those that a known mistake gives, by simulating the mistake.

A mistake's signature says that the decks have what it predicts. This says that they have
nothing else, which keeps an unknown fault from getting a known one's name.
"""

from collections.abc import Callable, Iterable
from math import sqrt
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from deckcheck.stats import scores
from deckcheck.stats.bounds import Counts
from deckcheck.stats.laws import Floats
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import Tables

Amount = TypeVar("Amount", float, Floats)
Simulation = Callable[[Generator, int, int], Counts]
"""Given a generator, decks and cards: a row a deck, of where each position's card started."""

_MOST_CARDS_COMPARED = 100_000
_FEWEST_SIMULATED = 400
# A difference counts when it passes this many standard errors, plus this part of the mistake's
# whole effect. The second allows for near variants, such as a loop one step short.
_STANDARD_ERRORS, _LEEWAY = 4.5, 0.15
_LEAST_VARIANCE = 0.01


def allowance(error: Amount, effect: Amount) -> Amount:
    """How far a figure with this standard error may lie from what a mistake predicts."""
    return _STANDARD_ERRORS * error + _LEEWAY * effect


def within_noise(seen: float, expected: float, error: float) -> bool:
    return abs(seen - expected) <= allowance(error, expected)


def fits_weights(shape: Shape, tables: Tables, by_card: Floats) -> bool:
    """Whether each card reached each place as often as `scores.weights_by_card` predicts."""
    even = tables.decks * np.array(shape.counts) / shape.size
    tops = np.cumsum([0, *shape.places[:-1]])
    expected = np.add.reduceat(even * (1 + by_card), tops)
    misfit = float(((np.add.reduceat(tables.positions, tops) - expected) ** 2 / expected).sum())
    return misfit < expected.size + _STANDARD_ERRORS * sqrt(2 * expected.size)


def resembles(shuffles: Counts, simulations: Iterable[Simulation]) -> bool:
    """Whether any one of the simulations gives decks like these."""
    cards = shuffles.shape[1]
    most = max(_MOST_CARDS_COMPARED // cards, _FEWEST_SIMULATED)
    seen, rng = shuffles[:most], np.random.default_rng(0)
    count = min(max(4 * len(seen), _FEWEST_SIMULATED), most)
    means, fair = _features(seen).mean(axis=1), _features(unbiased(rng, count, cards)).mean(axis=1)
    for simulation in simulations:
        made = simulation(rng, count, cards)
        model = _features(made)
        error = np.sqrt((model.var(axis=1) + _LEAST_VARIANCE) * (1 / len(seen) + 1 / count))
        allowed = allowance(error, np.abs(model.mean(axis=1) - fair))
        if (np.abs(means - model.mean(axis=1)) <= allowed).all() and _same_table(seen, made):
            return True
    return False


def _features(decks: Counts) -> Floats:
    """By feature and deck."""
    cards = decks.shape[1]
    positions, steps, places = np.arange(cards), np.diff(decks), np.argsort(decks)
    moves, slope = np.diff(places), np.linspace(-1, 1, cards)
    per_card = [
        decks == positions,
        np.abs(decks - positions) == 1,
        *(steps == step for step in (1, -1, 2, -2)),
        (decks == positions) * slope,
        (steps == 1) * slope[1:],
        (moves == 1) * slope[1:],
        steps < 0,
        moves < 0,
        (steps < 0) * slope[1:],
        (moves < 0) * slope[1:],
        np.diff(steps) % cards == 0,
        slope[decks] * slope,
        *(scores.weights(score, cards)[positions, decks] for score in scores.Score),
    ]
    return np.array([each.sum(axis=1) for each in per_card], np.float64)


def _same_table(seen: Counts, made: Counts) -> bool:
    """A two-sample chi-square on the position tables."""
    cards = seen.shape[1]
    first, second = (
        np.bincount((decks + np.arange(cards) * cards).ravel(), minlength=cards * cards)
        for decks in (seen, made)
    )
    both, ratio = first + second, len(made) / len(seen)
    used = both > 0
    misfit = float((((ratio * first - second) ** 2)[used] / (ratio * both[used])).sum())
    even = len(seen) / cards
    effect = max(float(((first - even) ** 2).sum()) / even - first.size, 0)
    noise = sqrt(2 * used.sum() * (1 + min(ratio, cards / len(seen))))
    return bool(misfit < used.sum() + _STANDARD_ERRORS * noise + _LEEWAY**2 * effect)


def _unshuffled(decks: int, cards: int) -> Counts:
    return np.tile(np.arange(cards), (decks, 1))


def unbiased(rng: Generator, decks: int, cards: int) -> Counts:
    return np.argsort(rng.random((decks, cards)))


def swapping(pairs: Iterable[tuple[range, range]]) -> Simulation:
    """For each pair of ranges in turn, swap the cards at a position drawn from each."""
    pairs = list(pairs)

    def simulate(rng: Generator, decks: int, cards: int) -> Counts:
        made, every = _unshuffled(decks, cards), np.arange(decks)
        for pair in pairs:
            one, other = (rng.integers(each.start, each.stop, decks) for each in pair)
            made[every, one], made[every, other] = made[every, other], made[every, one]
        return made

    return simulate


def each_with(positions: range, partners: range) -> Simulation:
    """Swap the card in each of these positions, in turn, with one drawn from `partners`."""
    return swapping((range(at, at + 1), partners) for at in positions)


def swapping_with_another(rng: Generator, decks: int, cards: int) -> Counts:
    """Each card in turn with any card but itself."""
    made, every = _unshuffled(decks, cards), np.arange(decks)
    for at in range(cards):
        other = (at + rng.integers(1, cards, decks)) % cards
        made[:, at], made[every, other] = made[every, other], made[:, at].copy()
    return made


def sorting(keys: int) -> Simulation:
    """A stable sort by random keys below `keys`."""
    return lambda rng, decks, cards: np.argsort(
        rng.integers(keys, size=(decks, cards)), kind="stable"
    )


def riffling(times: int) -> Simulation:
    """Riffles undo a sort by keys of as many bits."""
    return lambda rng, decks, cards: np.argsort(sorting(2**times)(rng, decks, cards))


def riffling_by_coin(times: int) -> Simulation:
    """The deck is cut in the very middle, and a coin says which half drops the next card."""

    def simulate(rng: Generator, decks: int, cards: int) -> Counts:
        made, half = _unshuffled(decks, cards), cards // 2
        for _ in range(times):
            heads = rng.random((decks, cards)) < 0.5
            upper = np.where(
                heads, heads.cumsum(axis=1) <= half, (~heads).cumsum(axis=1) > cards - half
            )
            made = np.take_along_axis(made, np.argsort(np.argsort(~upper, kind="stable")), axis=1)
        return made

    return simulate


def then_cut(simulation: Simulation) -> Simulation:
    def simulate(rng: Generator, decks: int, cards: int) -> Counts:
        cuts = (np.arange(cards) + rng.integers(cards, size=(decks, 1))) % cards
        return np.take_along_axis(simulation(rng, decks, cards), cuts, axis=1)

    return simulate


def mirrored(simulation: Simulation) -> Simulation:
    """The same, with positions counted from the other end."""
    return lambda rng, decks, cards: cards - 1 - simulation(rng, decks, cards)[:, ::-1]
