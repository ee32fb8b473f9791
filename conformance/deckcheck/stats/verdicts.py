"""From the outcomes of all tests to one verdict that a programmer can act on."""

from collections.abc import Callable, Sequence
from math import log

import numpy as np

from deckcheck.results.fairness import Fairness, Finding, Measurement, PositionTable
from deckcheck.stats import reach
from deckcheck.stats.comparisons import comparisons
from deckcheck.stats.explaining import explain, plainest
from deckcheck.stats.general_tests import place_table
from deckcheck.stats.outcome import Outcome
from deckcheck.stats.plan import Plan
from deckcheck.stats.repeats import log_likeliest_row, possible_rows
from deckcheck.stats.shape import Shape
from deckcheck.stats.suit_symmetry import treats_suits_alike
from deckcheck.stats.tables import DealtAndMoves, DeckBlock, Tables
from deckcheck.stats.tails import as_p_value
from deckcheck.stats.views import Basis, View
from deckcheck.stats.words import noun

# About the largest share of the rate that one test has.
_LARGEST_SHARE = 0.01


def why_not_judged(plan: Plan, decks: int) -> str | None:
    if possible_rows(plan.shape) == 1:
        return "these cards can be dealt in only one way."
    if decks < 2:
        deal = noun(plan.shape)
        return (
            f"one {deal} says nothing about a shuffle." if decks else f"there is no whole {deal}."
        )
    # Not even the same row every time would be rare enough for any test's share of the rate.
    rarity = -log_likeliest_row(plan.shape)
    if rarity and (decks - 1) * rarity < -log(plan.rate * _LARGEST_SHARE):
        needed = 2 + int(-log(plan.rate * _LARGEST_SHARE) / rarity)
        return f"with so few cards seen, no test can fail on fewer than {needed:,} decks."
    return None


def not_judged(plan: Plan, decks: int, reason: str) -> Fairness:
    needed = reach.deals_needed(plan.shape, plan.rate)
    return Fairness(
        verdict="not judged",
        decks=decks,
        rate=plan.rate,
        reason=reason,
        known_faults=reach.known_faults(plan.shape, plan.rate, decks),
        decks_needed=needed,
        too_few=decks < (needed or 0),
        game=plan.shape.game,
    )


def judge(
    plan: Plan,
    counted: DealtAndMoves,
    views: Sequence[View],
    first: DeckBlock,
    without_repeats: Callable[[], Fairness],
) -> Fairness:
    shape, decks = plan.shape, counted.dealt.decks
    outcomes = plan.outcomes(counted, views)
    shown, cause, seeding = explain(plan, counted, first, outcomes, without_repeats)
    view = next((each.view for each in shown if each.view.basis is not Basis.NOTHING), None)
    needed = reach.deals_needed(shape, plan.rate)
    return Fairness(
        verdict="bias" if shown else "no bias found",
        decks=decks,
        rate=plan.rate,
        seeding=seeding,
        findings=tuple(map(_finding, shown)),
        cause=cause,
        views=tuple(dict.fromkeys(each.view.title for each in outcomes)),
        tests=tuple(map(_measurement, outcomes)),
        known_faults=reach.known_faults(shape, plan.rate, decks),
        limits=reach.limits(shape, plan.rate, decks),
        positions=_as_dealt(shape, counted.dealt),
        bias_positions=_in_view(shape, counted, view) if view else None,
        plainest=_finding(plainest(shown)) if shown else None,
        decks_needed=needed,
        too_few=not shown and decks < (needed or 0),
        game=shape.game,
        comparisons=comparisons(shape, counted.dealt),
        treats_suits_alike=cause is None and treats_suits_alike(shape, counted.dealt, shown),
    )


def _finding(outcome: Outcome) -> Finding:
    p_value = as_p_value(outcome.log_p)
    return Finding(test=outcome.title, view=outcome.view.title, text=outcome.text, p_value=p_value)


def _measurement(outcome: Outcome) -> Measurement:
    return Measurement(
        test=outcome.title,
        view=outcome.view.title,
        statistic=float(outcome.statistic),
        expected=float(outcome.expected),
        p_value=as_p_value(outcome.log_p),
        share=outcome.share,
    )


def _as_dealt(shape: Shape, tables: Tables) -> PositionTable:
    hands = [f"hand {number + 1}" for number in range(len(shape.hands))]
    if shape.seats and tuple(shape.groups[: len(hands)]) == tuple(shape.hands):
        hands = list(shape.seats[: len(hands)])
    positions = [f"position {at + 1}" for at in range(sum(shape.hands), shape.width)]
    axis = "position as printed" if len(shape.lists) > 1 else "position in the deck"
    if hands:
        axis = "hand or position" if positions else "seat" if shape.game == "bridge" else "hand"
    return PositionTable(
        cards=tuple(shape.labels),
        places=(*hands, *positions),
        counts=tuple(map(tuple, place_table(shape, tables).T.tolist())),
        copies=tuple(map(int, shape.counts)),
        sizes=tuple(map(int, shape.places)),
        place_axis=axis,
    )


def _in_view(shape: Shape, counted: DealtAndMoves, view: View) -> PositionTable | None:
    """The position table with the cards in their start order, and the dealing undone."""
    if view.basis is Basis.PREVIOUS and not counted.moves:
        return None
    tables = counted.of(view.basis)
    dealt, cards = _as_dealt(shape, tables), list(dict.fromkeys(view.start))
    names, axis = [shape.labels[card] for card in cards], "card, in the start order"
    if view.basis is Basis.PREVIOUS:
        names = [f"the card from position {at + 1}" for at in range(shape.size)]
        axis = "position in the previous deck"
    counts, places = np.array(dealt.counts)[cards], dealt.places
    if not shape.hands:
        counts = counts[:, view.dealing.top_down]
        places = tuple(f"position {at + 1}" for at in sorted(view.dealing.positions(shape.size)))
    return PositionTable(
        cards=tuple(names),
        places=places,
        counts=tuple(map(tuple, counts.tolist())),
        copies=tuple(dealt.copies[card] for card in cards),
        sizes=dealt.sizes,
        view=view.title,
        card_axis=axis,
        place_axis=dealt.place_axis if shape.hands else "position in the deck",
    )
