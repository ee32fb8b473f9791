"""Choosing, among all views and guesses, the few that are worth counting and testing."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from deckcheck.stats.dealing import DealingOrder
from deckcheck.stats.draws import Guess, Method, methods
from deckcheck.stats.laws import Floats
from deckcheck.stats.plan import LIKELY_STARTS, Plan
from deckcheck.stats.screening import Screen, Suspicion
from deckcheck.stats.tables import DealtAndMoves, DeckBlock
from deckcheck.stats.views import Basis, View

# With no more views than this, all are tested.
_FEW_VIEWS = 4
_VIEWS_PER_SCORE = 2
_GUESSES_BY_MODEL, _GUESSES_BY_DECODING = 5, 3
# Near-ties in one score are settled by the others, and by which view has the larger share.
_OTHER_SCORES, _PRIOR = 0.3, 0.5
# A guess is followed to the very end only if it would fail at a rate of 1 in this many.
_SUSPICIOUS = 10


class Focus(NamedTuple):
    """What is counted for the decks to come."""

    dealings: Sequence[DealingOrder]
    guesses: Sequence[Guess]


class Shortlist(NamedTuple):
    views: list[View]
    guesses: list[Guess]


def shortlist(plan: Plan, counted: DealtAndMoves, first: DeckBlock) -> Shortlist:
    """The usual views and guesses, and those in which the decks look most suspicious."""
    shape = plan.shape
    # A guessed dealing has no tests once its counts are dropped.
    dealings = [each for each in shape.dealings if not each.guessed or counted.dealt.in_deck(each)]
    usual = plan.start_view(0, dealings[0])
    if len(plan.start_names) * len(dealings) <= _FEW_VIEWS:
        starts = range(len(plan.start_names))
        views = [plan.start_view(start, dealing) for dealing in dealings for start in starts]
        guesses = [guess for view in views for guess in _every_method(plan, view)]
    else:
        views, guesses = _screened(plan, counted, first, dealings)
        starts = range(min(LIKELY_STARTS, len(plan.start_names)))
        likely = [plan.start_view(start, dealings[0]) for start in starts]
        commonest = [guess for view in likely for guess in _every_method(plan, view)[:1]]
        guesses = [*_every_method(plan, usual), *commonest, *guesses]
    if shape.permutation and not shape.same_start:
        previous = [plan.previous_view(each) for each in dealings if not each.guessed]
        views += previous if counted.moves else []
        guesses += _every_method(plan, previous[0])
        guesses += [Guess(view, Method.DOWN) for view in previous[1:]]
    return Shortlist(list(dict.fromkeys([usual, *views])), list(dict.fromkeys(guesses)))


def _every_method(plan: Plan, view: View) -> list[Guess]:
    return [Guess(view, method) for method in methods(plan.shape, view.dealing)]


def _screened(
    plan: Plan, counted: DealtAndMoves, first: DeckBlock, dealings: list[DealingOrder]
) -> Shortlist:
    screen = Screen(plan.shape, list(plan.shape.start_orders.values()))
    each = [screen.suspicion(counted.dealt, first.dealt, dealing) for dealing in dealings]
    found = Suspicion(*map(np.array, zip(*each, strict=True)))
    prior = _PRIOR * np.log(np.outer([dealing.weight for dealing in dealings], plan.start_weights))
    scores = [found.positions, found.order, found.modelled.max(axis=2), found.decoded.max(axis=2)]
    # A view ties with its mirror image in these two scores, so the likelier of the two wins.
    base = prior + _OTHER_SCORES * (found.positions + found.order)

    def best_views(score: Floats, count: int) -> list[View]:
        ranked = _best(base + score, count) if score.any() else []
        return [plan.start_view(start, dealings[dealing]) for dealing, start in ranked]

    def best_guesses(score: Floats, count: int) -> list[Guess]:
        ranked = _best(base[:, :, None] + score, count) if score.any() else []
        guesses = [Guess(plan.start_view(s, dealings[d]), list(Method)[m]) for d, s, m in ranked]
        return [guess for guess in guesses if guess in _every_method(plan, guess.view)]

    overall = best_views(np.sum(scores, axis=0), 1)
    views = [view for score in scores[:2] for view in best_views(score, _VIEWS_PER_SCORE)]
    views += [view for score in scores[2:] for view in best_views(score, 1)]
    guesses = [
        *(guess for view in overall for guess in _every_method(plan, view)),
        *best_guesses(found.modelled, _GUESSES_BY_MODEL),
        *best_guesses(found.decoded, _GUESSES_BY_DECODING),
    ]
    return Shortlist([*overall, *views], guesses)


def _best(scores: Floats, count: int) -> list[list[int]]:
    """The indices of the highest scores."""
    flat = np.argsort(-scores.ravel(), kind="stable")[:count]
    indices: list[list[int]] = np.transpose(np.unravel_index(flat, scores.shape)).tolist()
    return indices


def narrowed(
    plan: Plan, counted: DealtAndMoves, guesses: Sequence[Guess], keep: int, last: bool
) -> Focus:
    """The usual guesses, and at most `keep` others: those with the most evidence of a fault."""
    shape, printed = plan.shape, plan.shape.dealings[0]
    usual = _every_method(plan, plan.start_view(0, printed))
    if len(plan.start_names) > 1 or not shape.same_start:
        usual = usual[:1]
    usual.append(Guess(plan.previous_view(printed), Method.DOWN))
    judged = plan.draw_outcomes(counted)
    # A likelier guess has a larger share, which settles ties while evidence is scarce.
    evidence = {
        guess: max(_PRIOR * log(each.share) - each.log_p for each in outcomes)
        for guess, outcomes in judged.items()
        if guess not in usual
    }
    kept = sorted(evidence, key=lambda guess: -evidence[guess])[:keep]
    line = log(plan.rate * _SUSPICIOUS)
    suspects = [guess for guess in kept if any(each.strength > line for each in judged[guess])]
    followed = [guess for guess in guesses if guess in usual + (suspects if last else kept)]
    in_doubt = {guess.view.dealing for guess in suspects if guess.view.basis is Basis.START}
    return Focus(
        [each for each in shape.dealings if not each.guessed or each in in_doubt], followed
    )
