"""Which tests are run on a shape of input, and what share of the false-alarm rate each gets.

Every share is fixed before any card is seen, and the shares sum to at most the rate. So the rate
holds however the tests depend on one another, and whichever of them are left out.
"""

from collections.abc import Iterable
from typing import NamedTuple

from deckcheck.stats.dealing import DealingOrder
from deckcheck.stats.draw_tests import draw_tests, parity
from deckcheck.stats.draws import Guess, Method
from deckcheck.stats.general_tests import general_tests
from deckcheck.stats.hand_tests import hand_tests
from deckcheck.stats.outcome import Outcome, allot
from deckcheck.stats.repeats import repeat_tests
from deckcheck.stats.shape import Shape
from deckcheck.stats.start_tests import least_shuffled, start_tests, stayed_since_previous
from deckcheck.stats.tables import DealtAndMoves, Tables
from deckcheck.stats.views import AS_DEALT, Basis, View
from deckcheck.stats.words import noun

LIKELY_STARTS = 7
# A start order's weight, by how far down the list it comes.
_START_WEIGHTS = ((1, 2.5), (LIKELY_STARTS, 1.0), (22, 0.08))
_RARE_START_WEIGHT = 0.008
_METHOD_WEIGHTS = {
    Method.DOWN: 0.46,
    Method.UP: 0.24,
    Method.INSIDE_OUT: 0.08,
    Method.PILE: 0.14,
    Method.INSERT: 0.08,
}


class RateSplit(NamedTuple):
    """Fractions of the rate. Those after `previous` divide both it and the rest."""

    previous: float
    general: float
    hands: float
    start: float
    draws: float


_WHOLE_DECKS = RateSplit(previous=0.17, general=0.17, hands=0.04, start=0.36, draws=0.43)
_OTHER_ROWS = RateSplit(previous=0.05, general=0.15, hands=0.15, start=0.6, draws=0.1)


class Plan:
    def __init__(self, shape: Shape, rate: float) -> None:
        self.shape, self.rate = shape, rate
        self._split = _WHOLE_DECKS if shape.permutation else _OTHER_ROWS
        # A little is kept back so that rounding cannot lift the sum of the shares over the rate.
        whole = rate * (1 - 1e-9)
        self._previous = 0.0 if shape.same_start else whole * self._split.previous
        self._dealt = whole - self._previous
        self.start_names = list(shape.start_orders)
        self.start_weights = _normalised(map(_start_weight, range(len(self.start_names))))
        self._start_weights = dict(zip(self.start_names, self.start_weights, strict=True))
        weights = _normalised(dealing.weight for dealing in shape.dealings)
        self._dealing_weights = dict(zip(shape.dealings, weights, strict=True))

    def start_view(self, start: int, dealing: DealingOrder) -> View:
        name = self.start_names[start]
        return View(Basis.START, dealing, name, self.shape.start_orders[name])

    def previous_view(self, dealing: DealingOrder) -> View:
        return View(Basis.PREVIOUS, dealing, start=tuple(dealing.top_down))

    def share(self, view: View) -> float:
        """A view's part of the rate, of which its start tests and its draws get a fraction."""
        weight = self._dealing_weights[view.dealing]
        if view.basis is Basis.PREVIOUS:
            return self._previous * weight
        return self._dealt * weight * self._start_weights[view.start_name]

    def start_share(self, view: View) -> float:
        return self.share(view) * self._split.start

    def outcomes(self, counted: DealtAndMoves, views: Iterable[View]) -> list[Outcome]:
        """The tests that need no start order, those of these views, and of the counted draws."""
        shape, dealt, split = self.shape, counted.dealt, self._split
        general = _whole_deck_tests(shape, dealt, noun(shape))
        results = allot(general, AS_DEALT, self._dealt * split.general)
        results += allot(hand_tests(shape, dealt), AS_DEALT, self._dealt * split.hands)
        previous = self.previous_view(shape.dealings[0])
        if counted.moves:
            labels = [f"the card from position {at + 1}" for at in range(shape.size)]
            general = _whole_deck_tests(Shape(labels=labels), counted.moves, "shuffle")
            results += allot(general, previous, self._previous * (split.general + split.hands))
        elif not shape.same_start:
            results += allot(stayed_since_previous(shape, dealt), previous, self._previous)
        for view in views:
            traces = start_tests(shape, counted.of(view.basis), view)
            results += allot(traces, view, self.start_share(view))
        for outcomes in self.draw_outcomes(counted).values():
            results += outcomes
        return results

    def draw_outcomes(self, counted: DealtAndMoves) -> dict[Guess, list[Outcome]]:
        draws = {**counted.dealt.draws, **(counted.moves.draws if counted.moves else {})}
        return {
            guess: allot(
                draw_tests(self.shape, guess.method, counts),
                guess.view,
                self.share(guess.view) * self._split.draws * _METHOD_WEIGHTS[guess.method],
            )
            for guess, counts in draws.items()
        }


def _whole_deck_tests(shape: Shape, tables: Tables, noun: str) -> list[Outcome]:
    outcomes = [*general_tests(shape, tables), *repeat_tests(shape, tables, noun)]
    if shape.permutation:
        # The first guess, `Method.DOWN` from the first start, is never dropped.
        even = next(iter(tables.draws.values())).even
        outcomes += [parity(even, tables.decks), least_shuffled(shape, tables)]
    return [outcome._replace(shared=True) for outcome in outcomes]


def _start_weight(at: int) -> float:
    return next((weight for end, weight in _START_WEIGHTS if at < end), _RARE_START_WEIGHT)


def _normalised(weights: Iterable[float]) -> list[float]:
    weights = list(weights)
    total = sum(weights)
    return [weight / total for weight in weights]
