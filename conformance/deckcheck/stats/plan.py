"""Which tests are run on a shape of input, and what part of the rate each gets.

Every part is fixed before any card is seen, and the parts sum to at most the rate. So the rate
holds however the tests depend on one another, and whichever of them are dropped on the way.
"""

from collections.abc import Mapping, Sequence
from math import log

from deckcheck.stats.draw_tests import draw_tests, parity
from deckcheck.stats.draws import Guess, Method, methods
from deckcheck.stats.general_tests import general_tests
from deckcheck.stats.hand_tests import hand_tests
from deckcheck.stats.outcome import Outcome, allot
from deckcheck.stats.repeats import repeat_tests
from deckcheck.stats.shape import Shape
from deckcheck.stats.start_tests import least_shuffled, start_tests, stayed_since_previous
from deckcheck.stats.tables import DealtAndMoves, Tables
from deckcheck.stats.views import AS_DEALT, PREVIOUS, Basis, View

# After so many decks, the draws are followed under only so many guesses beside the usual ones.
NARROWING = {1024: 20, 4096: 8, 16384: 3, 65536: 2}
# At the last narrowing a guess stays only if it would fail at a rate of 1 in this many.
_SUSPICION = 10
_LIKELY_STARTS = 7
_METHOD_WEIGHTS = {
    Method.DOWN: 0.46,
    Method.UP: 0.24,
    Method.INSIDE_OUT: 0.08,
    Method.PILE: 0.14,
    Method.INSERT: 0.08,
}


class Plan:
    def __init__(self, shape: Shape, rate: float) -> None:
        self.shape, self.rate = shape, rate
        ascending = [card for card, copies in enumerate(shape.counts) for _ in range(copies)]
        self.starts: Mapping[View, Sequence[int]] = {
            View(Basis.START, name): tuple(map(int, order))
            for name, order in (shape.starts or {"ascending order": ascending}).items()
        }
        # A hair is kept back so that rounding cannot lift the sum of the shares over the rate.
        whole = rate * (1 - 1e-9)
        self._previous = 0.0 if shape.same_start else whole * (0.17 if shape.permutation else 0.05)
        self._dealt = whole - self._previous
        self._general, self._start, self._draws = (
            (0.24, 0.34, 0.42) if shape.permutation else (0.3, 0.6, 0.1)
        )
        self._parts = {
            view: self._dealt * weight
            for view, weight in zip(self.starts, _start_weights(len(self.starts)), strict=True)
        }
        unlikely = list(self.starts)[_LIKELY_STARTS:]
        if shape.permutation and not shape.same_start:
            self._parts[PREVIOUS] = self._previous
        self.guesses = [
            Guess(view, method)
            for view in self._parts
            for method in methods(shape)
            if view not in unlikely or method in (Method.DOWN, Method.UP)
        ]
        first = next(iter(self.starts))
        self._usual = [
            Guess(view, method) for view in (first, PREVIOUS) for method in methods(shape)[:1]
        ]

    def outcomes(self, views: DealtAndMoves) -> list[Outcome]:
        shape, dealt = self.shape, views.dealt
        general = [*_whole_deck_tests(shape, dealt, "deck"), *hand_tests(shape, dealt)]
        results = allot(general, AS_DEALT, self._dealt * self._general)
        for view, start in self.starts.items():
            budget = self._parts[view] * self._start
            results += allot(start_tests(shape, dealt, start), view, budget)
        if moves := views.moves:
            labels = [f"the card from position {at + 1}" for at in range(shape.size)]
            moved = Shape(labels=labels)
            general = _whole_deck_tests(moved, moves, "shuffle")
            results += allot(general, PREVIOUS, self._previous * self._general)
            traces = start_tests(moved, moves, range(shape.size))
            results += allot(traces, PREVIOUS, self._previous * self._start)
        elif not shape.same_start:
            results += allot(stayed_since_previous(shape, dealt), PREVIOUS, self._previous)
        for outcomes in self._draw_outcomes(views).values():
            results += outcomes
        return results

    def narrowed(self, guesses: list[Guess], views: DealtAndMoves) -> list[Guess]:
        """The guesses worth following from here on: the usual, and those most in doubt."""
        if len(self.guesses) <= len(Method):
            return guesses
        judged = self._draw_outcomes(views)
        # A likelier guess has a larger share, which settles ties while evidence is scarce.
        doubts = {
            guess: max(log(each.share) / 2 - each.log_p for each in outcomes)
            for guess, outcomes in judged.items()
            if guess not in self._usual
        }
        kept = sorted(doubts, key=lambda guess: -doubts[guess])[: NARROWING[views.dealt.decks]]
        if views.dealt.decks == max(NARROWING):
            line = log(self.rate * _SUSPICION)
            kept = [one for one in kept if any(each.strength > line for each in judged[one])]
        return [guess for guess in guesses if guess in kept or guess in self._usual]

    def _draw_outcomes(self, views: DealtAndMoves) -> dict[Guess, list[Outcome]]:
        counted = {**views.dealt.draws, **(views.moves.draws if views.moves else {})}
        return {
            guess: allot(
                draw_tests(self.shape, guess.method, counts),
                guess.view,
                self._parts[guess.view] * self._draws * _METHOD_WEIGHTS[guess.method],
            )
            for guess, counts in counted.items()
        }


def _whole_deck_tests(shape: Shape, tables: Tables, noun: str) -> list[Outcome]:
    outcomes = [*general_tests(shape, tables), *repeat_tests(shape, tables, noun)]
    if shape.permutation:
        # The first guess, `Method.DOWN` from the first start, is never dropped.
        even = next(iter(tables.draws.values())).even
        outcomes += [parity(even, tables.decks), least_shuffled(shape, tables)]
    return outcomes


def _start_weights(count: int) -> list[float]:
    weights = [3.0 if at == 0 else 1.0 if at < _LIKELY_STARTS else 0.12 for at in range(count)]
    return [weight / sum(weights) for weight in weights]
