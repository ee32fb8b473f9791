"""Known mistakes, each named only when the evidence has its signature and its size."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import exp, log, log2, sqrt

import numpy as np

from deckcheck.results.fairness import Cause
from deckcheck.stats import laws, scores
from deckcheck.stats.bounds import Counts, log_uneven_ratio
from deckcheck.stats.draw_models import DrawMistake, models
from deckcheck.stats.draws import DrawCounts, Method, draw_bounds, step_bounds
from deckcheck.stats.kinds import Kind
from deckcheck.stats.outcome import Outcome
from deckcheck.stats.plan import Plan
from deckcheck.stats.scores import Score
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import REPEAT_WINDOW, DealtAndMoves
from deckcheck.stats.views import PREVIOUS, View

_FISHER_YATES = (
    "use Fisher-Yates: for i from the last position down to 1, swap card i with a card drawn "
    "evenly from 0 to i, i included."
)
_SEED_ONCE = "seed the generator once, from the system's random source, and keep using it."

RESEEDED = Cause(
    name="related seeds",
    text="the random numbers for one deck are related to those for the next. Most often the "
    "generator is seeded anew for each deck, from a counter or a clock.",
    fix=f"{_SEED_ONCE} If you do that already, use a stronger generator.",
)


def few_seeds(repeats: Outcome, views: DealtAndMoves) -> Cause:
    tables = views.moves if repeats.view == PREVIOUS and views.moves else views.dealt
    if repeats.statistic == tables.decks - 1:
        text = "the generator gets the same seed every time: a constant, or a clock's seconds."
        return Cause(name="fixed seed", text=text, fix=_SEED_ONCE)
    text = "the generator is seeded from a clock or from too few bits, or has a short period."
    if views.moves and views.moves.most_kept == len(views.moves.positions) - 1:
        text += " Or the same deck is dealt twice in a row, with no shuffle between."
    elif repeats.statistic < tables.decks / 4:
        decks = min(tables.decks, REPEAT_WINDOW)
        bits = log2(decks * (decks - 1) / 2 / repeats.statistic)
        text += f" A seed of about {bits:.0f} bits repeats this often."
    fix = _SEED_ONCE + " Give it a seed and a state of 64 bits at the very least."
    return Cause(name="few seeds", text=text, fix=fix)


def never_shuffled(plan: Plan, views: DealtAndMoves) -> bool:
    """Whether every deck is one of the start orders."""
    positions, width = views.dealt.positions, plan.shape.width
    return any(
        positions[np.arange(width), list(start[:width])].min() == views.dealt.decks
        for start in plan.starts.values()
    )


def related_seeds(shape: Shape, views: DealtAndMoves, failed: list[Outcome]) -> bool:
    """Uneven draws make uneven steps too, but only a link between decks makes them more so."""
    steps = [each.statistic for each in failed if each.kind is Kind.STEPS]
    if not steps:
        return False
    # In the top few cards, a weak shuffle of the last deck shows as draws that do not move.
    still = (not counts.steps.argmax(axis=1).any() for counts in views.dealt.draws.values())
    if not shape.permutation and not shape.same_start and any(still):
        return False
    bounds = step_bounds(shape)
    counted = [*views.dealt.draws.values(), *(views.moves.draws.values() if views.moves else ())]
    values = [counts.values[-len(bounds) :] for counts in counted]
    return max(steps) > 10 + 1.2 * max(
        log_uneven_ratio(each, bounds, int(each[0].sum())) for each in values
    )


@dataclass(frozen=True)
class ViewEvidence:
    """What one view shows."""

    shape: Shape
    decks: int
    outcomes: list[Outcome]
    tests: Mapping[Kind, Outcome]
    moves: Counts
    """By position and start position."""
    draws: Mapping[Method, DrawCounts]

    def failed(self, test: Kind) -> bool:
        return test in self.tests and self.tests[test].failed

    def per_deck(self, test: Kind) -> float:
        return self.tests[test].statistic / self.decks

    def excess(self, test: Kind) -> float:
        return self.per_deck(test) - self.tests[test].expected / self.decks

    def leads(self, test: Kind, by: float = 0.6) -> bool:
        """Whether a test failed, with evidence comparable to the strongest."""
        strongest = min(each.log_p for each in self.outcomes)
        return self.failed(test) and self.tests[test].log_p <= by * strongest


def likely_cause(
    plan: Plan, views: DealtAndMoves, view: View, outcomes: list[Outcome]
) -> Cause | None:
    shape = plan.shape
    if never_shuffled(plan, views):
        return Cause(
            name="not shuffled",
            text="the cards are still in their start order.",
            fix="call the shuffle, and check that it works on this deck and not on a copy.",
        )
    tables = views.moves if view == PREVIOUS else views.dealt
    if tables is None:
        return None
    evidence = ViewEvidence(
        shape=shape,
        decks=tables.decks,
        outcomes=outcomes,
        tests={each.kind: each for each in outcomes},
        moves=tables.positions[:, list(plan.starts.get(view, range(shape.size)))],
        draws={key.method: counts for key, counts in tables.draws.items() if key.view == view},
    )
    rules = _WHOLE_DECK_RULES if shape.permutation and shape.size >= 8 else (_swap_with_any,)
    return next(filter(None, (rule(evidence) for rule in rules)), None)


def _cut_only(seen: ViewEvidence) -> Cause | None:
    if seen.per_deck(Kind.NEIGHBOURS) < seen.shape.size - 2 or seen.excess(Kind.FIXED_POINTS) > 5:
        return None
    text = "the deck is only cut, which keeps every card beside its neighbours."
    return Cause(name="cuts only", text=text, fix=_FISHER_YATES)


def _sometimes_skipped(seen: ViewEvidence) -> Cause | None:
    cards = seen.shape.size
    if (
        not seen.failed(Kind.LEAST_SHUFFLED)
        or seen.tests[Kind.LEAST_SHUFFLED].statistic < 0.8 * cards
    ):
        return None
    if seen.per_deck(Kind.NEIGHBOURS) > 0.55 * cards:
        return None
    return Cause(
        name="shuffle skipped",
        text="some decks are not shuffled at all, or a sorted deck is printed among the others.",
        fix="shuffle before every deal, and leave any sorted deck out of what is audited.",
    )


def _single_cycle(seen: ViewEvidence) -> Cause | None:
    if not seen.failed(Kind.CYCLES) or seen.per_deck(Kind.CYCLES) > 1:
        return None
    return Cause(
        name="Sattolo",
        text="a Fisher-Yates whose draw leaves out position i itself, so that no card can stay "
        "(Sattolo's algorithm).",
        fix="let card i swap with itself: the draw has i + 1 values when it counts from 0 to i.",
    )


def _stuck_card(seen: ViewEvidence) -> Cause | None:
    # Any cell will do, since a wrong guess at the start order can fit such decks just as well.
    stuck = np.flatnonzero(seen.moves.max(axis=1) == seen.decks)
    if not len(stuck) or seen.decks < 8 or seen.excess(Kind.FIXED_POINTS) > len(stuck) + 2:
        return None
    which = f"card in position {stuck[0] + 1} never changes"
    if len(stuck) > 1:
        which = f"cards in {len(stuck)} positions, the first being {stuck[0] + 1}, never change"
    return Cause(
        name="card left out",
        text=f"the {which}: the loop or the draw does not cover the whole deck.",
        fix=f"check the bounds of both, and {_FISHER_YATES}",
    )


def _one_parity(seen: ViewEvidence) -> Cause | None:
    if (
        not seen.failed(Kind.PARITY)
        or seen.per_deck(Kind.PARITY) < 1
        or seen.per_deck(Kind.CYCLES) == 1
    ):
        return None
    return Cause(
        name="always a real swap",
        text="a fixed number of swaps, never of a card with itself, which can reach only half "
        "of all orders.",
        fix=_FISHER_YATES,
    )


def _last_swap_missing(seen: ViewEvidence) -> Cause | None:
    bounds = draw_bounds(seen.shape)
    for method, stays in ((Method.DOWN, 1), (Method.UP, 0), (Method.INSIDE_OUT, 1)):
        if method not in seen.draws or seen.decks < 20:
            continue
        values = seen.draws[method].values
        rest_even = log_uneven_ratio(values[1:], bounds[1:], seen.decks) < 3
        if values[0, stays] == seen.decks and rest_even and seen.excess(Kind.CYCLES) < 1.5:
            return Cause(
                name="one swap missing",
                text=f"{method.value} without the swap that chooses between two cards.",
                fix=f"run the loop one step further: it must make {len(bounds)} draws.",
            )
    return None


def _known_mistake(seen: ViewEvidence) -> Cause | None:
    bounds = draw_bounds(seen.shape)
    known = models(bounds)
    fits = [
        (float(ratio), model, method.value, counts.values)
        for method, counts in seen.draws.items()
        for model, ratio in enumerate(known.log_ratios @ counts.values.ravel())
    ]
    if not fits:
        return None
    ratio, model, method, values = max(fits, key=lambda fit: fit[0])
    gain = seen.decks * float(known.gains[model])
    strongest = -min(each.log_p for each in seen.outcomes)
    if ratio < max(12, 0.7 * strongest) or abs(ratio - gain) > 4 * sqrt(2 * gain) + 0.15 * gain:
        return None
    mistake = known.mistakes[model]
    if mistake is DrawMistake.COIN_TOSSES:
        text = "sorting with a comparison that answers at random."
        return Cause(name="random comparator", text=text, fix=f"do not sort; {_FISHER_YATES}")
    if log_uneven_ratio(values, bounds, seen.decks) > ratio:
        return None
    fix = "draw each index with the library's own function for a whole number in a range"
    if mistake in (DrawMistake.MODULO, DrawMistake.SCALED):
        name, fix = "too few random bits", f"{fix}, which throws away the uneven remainder."
    elif mistake is DrawMistake.ROUNDED:
        name, fix = "rounded draws", f"{fix}, or round down: floor(random() * (i + 1))."
    else:
        name, fix = "range one short", f"{fix}, and check whether it includes its ends."
    return Cause(name=name, text=f"{method}, drawing by {known.names[model]}.", fix=fix)


def _swap_with_any(seen: ViewEvidence) -> Cause | None:
    for score in (Score.SWAP_ANY, Score.SWAP_ANY_DOWN):
        if not seen.leads(score.value, 0.8):
            continue
        outcome = seen.tests[score.value]
        noise = outcome.statistic / sqrt(-2 * outcome.log_p)
        if abs(outcome.statistic - 1) < 3.5 * noise + 0.1 and _fits(seen, score):
            return Cause(
                name="swap with any card",
                text="each card is swapped with a card drawn from the whole deck, which makes "
                "some orders likelier than others.",
                fix=f"draw only among the cards not yet placed; that is, {_FISHER_YATES}",
            )
    return None


def _fits(seen: ViewEvidence, score: Score) -> bool:
    """Whether the position table is what a swap-with-any shuffle would give."""
    shape = seen.shape
    if not shape.distinct or shape.hands:
        return True
    expected = seen.decks * (1 + scores.weights(score, shape.size)[: shape.width]) / shape.size
    misfit = float(((seen.moves - expected) ** 2 / expected).sum())
    return misfit < expected.size + 5 * sqrt(2 * expected.size)


def _riffles(seen: ViewEvidence) -> Cause | None:
    if not seen.leads(Kind.RISING, 0.5) or seen.excess(Kind.RISING) > 1.5 * min(
        seen.excess(Kind.DESCENTS), 0
    ):
        return None
    cards, mean = seen.shape.size, seen.per_deck(Kind.RISING)
    riffles = min(range(1, 25), key=lambda count: abs(_mean_rising(cards, count) - mean))
    return Cause(
        name="too few riffles",
        text=f"a simulated riffle shuffle, done about {riffles} time{'s' * (riffles > 1)}.",
        fix=f"do not imitate a person; {_FISHER_YATES}",
    )


def _mean_rising(cards: int, riffles: int) -> float:
    """By Bayer and Diaconis's formula for the chance of an order with r rising sequences."""
    packets, law = 2**riffles, laws.descents(cards)
    return sum(
        rising
        * exp(
            law.log_chances[rising - 1]
            + sum(log((packets + cards - rising - step) / packets) for step in range(cards))
        )
        for rising in range(1, min(cards, packets) + 1)
    )


def _tied_keys(seen: ViewEvidence) -> Cause | None:
    shift = seen.excess(Kind.DESCENTS)
    if not seen.leads(Kind.DESCENTS, 0.5) or abs(shift) < 1.8 * abs(seen.excess(Kind.RISING)):
        return None
    if abs(seen.excess(Kind.NEIGHBOURS)) > abs(shift):
        return None
    return Cause(
        name="tied sort keys",
        text="sorting by random keys from a small range, so that tied cards keep their order.",
        fix=f"use keys of 64 bits or, better, {_FISHER_YATES}",
    )


def _too_few_swaps(seen: ViewEvidence) -> Cause | None:
    excess, cards = seen.excess(Kind.FIXED_POINTS), seen.shape.size
    if not seen.failed(Kind.FIXED_POINTS) or excess <= 0:
        return None
    # Random swaps leave a card either where it was or anywhere at all, not just nearby.
    beside = int(seen.moves.trace(1) + seen.moves.trace(-1))
    if beside > 2 * seen.decks + 4 * sqrt(2 * seen.decks) or seen.excess(Kind.NEIGHBOURS) > excess:
        return None
    stays = seen.moves.diagonal()
    unevenness = float(((stays - stays.mean()) ** 2).sum() / stays.mean())
    fewer, more = sorted(int(half.sum()) for half in np.array_split(stays, 2))
    if more > 4 * fewer + 10 and np.median(np.sort(stays)[cards // 2 :]) > 0.3 * seen.decks:
        text = "the loop covers only part of the deck, and the rest moves only when it is drawn."
        return Cause(name="part of the deck", text=text, fix=_FISHER_YATES)
    if unevenness > cards + 4 * sqrt(2 * cards) or excess >= cards - 1:
        return None
    swaps = log(excess / (cards - 1)) / log(1 - 2 / cards)
    text = f"too few swaps of random pairs: about {swaps:.0f} would leave this many in place."
    return Cause(name="too few swaps", text=text, fix=_FISHER_YATES)


def _packets(seen: ViewEvidence) -> Cause | None:
    excess = seen.excess(Kind.NEIGHBOURS)
    if not seen.leads(Kind.NEIGHBOURS, 0.4) or excess < max(
        3, 2 * abs(seen.excess(Kind.FIXED_POINTS))
    ):
        return None
    text = "cards are moved in packets, as in an overhand shuffle, so neighbours stay together."
    return Cause(name="packets", text=text, fix=_FISHER_YATES)


_WHOLE_DECK_RULES: tuple[Callable[[ViewEvidence], Cause | None], ...] = (
    _cut_only,
    _sometimes_skipped,
    _single_cycle,
    _stuck_card,
    _one_parity,
    _last_swap_missing,
    _known_mistake,
    _swap_with_any,
    _riffles,
    _tied_keys,
    _too_few_swaps,
    _packets,
)
