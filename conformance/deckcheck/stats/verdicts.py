"""From the outcomes of all tests to one verdict that a programmer can act on."""

from collections import defaultdict
from collections.abc import Callable
from math import log

from deckcheck.results.fairness import (
    Cause,
    Fairness,
    Finding,
    Measurement,
    PositionTable,
)
from deckcheck.stats import causes, reach
from deckcheck.stats.general_tests import place_names, place_table
from deckcheck.stats.kinds import Kind
from deckcheck.stats.outcome import Outcome
from deckcheck.stats.plan import Plan
from deckcheck.stats.repeats import log_likeliest_row, possible_rows
from deckcheck.stats.tables import DealtAndMoves
from deckcheck.stats.tails import as_p_value
from deckcheck.stats.views import AS_DEALT, PREVIOUS, View


def why_not_judged(plan: Plan, decks: int) -> str | None:
    if possible_rows(plan.shape) == 1:
        return "these cards can be dealt in only one way."
    if decks < 2:
        return "one deck says nothing about a shuffle." if decks else "there is no whole deck."
    # Not even the same row every time would be rare enough for any test's share of the rate.
    rarity = -log_likeliest_row(plan.shape)
    if rarity and (decks - 1) * rarity < -log(plan.rate / 100):
        needed = 2 + int(-log(plan.rate / 100) / rarity)
        return f"with so few cards seen, no test can fail on fewer than {needed:,} decks."
    return None


def not_judged(plan: Plan, decks: int, reason: str) -> Fairness:
    return Fairness(
        verdict="not judged",
        decks=decks,
        rate=plan.rate,
        reason=reason,
        known_faults=reach.known_faults(plan.shape, plan.rate, decks),
    )


def judge(plan: Plan, views: DealtAndMoves, without_repeats: Callable[[], Fairness]) -> Fairness:
    shape, decks = plan.shape, views.dealt.decks
    outcomes = plan.outcomes(views)
    failed = sorted((each for each in outcomes if each.failed), key=lambda each: -each.strength)
    shown, cause, seeding = (
        _explain(plan, views, outcomes, failed, without_repeats) if failed else ([], None, False)
    )
    return Fairness(
        verdict="bias" if failed else "no bias found",
        decks=decks,
        rate=plan.rate,
        seeding=seeding,
        findings=tuple(
            Finding(
                test=each.title,
                view=each.view.title,
                text=each.text,
                p_value=as_p_value(each.log_p),
            )
            for each in shown
        ),
        cause=cause,
        views=tuple(dict.fromkeys(each.view.title for each in outcomes)),
        tests=tuple(
            Measurement(
                test=each.title,
                view=each.view.title,
                statistic=float(each.statistic),
                expected=float(each.expected),
                p_value=as_p_value(each.log_p),
                share=each.share,
            )
            for each in outcomes
        ),
        known_faults=reach.known_faults(shape, plan.rate, decks),
        limits=reach.limits(shape, plan.rate, decks),
        positions=PositionTable(
            cards=tuple(shape.labels),
            places=tuple(place_names(shape)),
            counts=tuple(map(tuple, place_table(shape, views.dealt).T.tolist())),
            copies=tuple(map(int, shape.counts)),
            sizes=tuple(map(int, shape.places)),
        ),
    )


def _explain(
    plan: Plan,
    views: DealtAndMoves,
    outcomes: list[Outcome],
    failed: list[Outcome],
    without_repeats: Callable[[], Fairness],
) -> tuple[list[Outcome], Cause | None, bool]:
    """The failures worth showing, their cause, and whether it lies in the seeding."""
    decks = views.dealt.decks
    repeats = [
        each
        for each in failed
        if each.kind is Kind.REPEATS
        and each.statistic > 5 * each.expected
        and each.expected < decks / 20
    ]
    # Repeated decks make every table lopsided, so the algorithm is judged without them.
    rest = without_repeats() if repeats and not causes.never_shuffled(plan, views) else None
    if rest and (rest.verdict != "bias" or rest.seeding):
        return repeats[:1], causes.few_seeds(repeats[0], views), True
    if not rest and causes.related_seeds(plan.shape, views, failed):
        return [each for each in failed if each.kind is Kind.STEPS][:1], causes.RESEEDED, True

    view = _likeliest_view(plan, outcomes, failed)
    family = (view,) if view == PREVIOUS and views.moves else (AS_DEALT, view)
    shown = _without_echoes([each for each in failed if each.view in family]) or failed[:1]
    if rest and rest.cause:
        return shown, rest.cause, False
    tests = [each for each in outcomes if each.view in family]
    return shown, causes.likely_cause(plan, views, view, tests), False


def _likeliest_view(plan: Plan, outcomes: list[Outcome], failed: list[Outcome]) -> View:
    """A wrong start order shows a part of the bias too, but the true one shows the most."""
    strongest: dict[View, float] = defaultdict(float)
    for each in outcomes:
        if each.kind is not Kind.STEPS and each.kind is not Kind.REPEATS:
            lead = each.strength - log(plan.rate)
            strongest[each.view] = max(strongest[each.view], lead)
    if not plan.shape.permutation:
        # The one test against the previous deck can be weighed only against its own kind.
        stays = [each for each in failed if each.kind is Kind.FIXED_POINTS]
        if stays and stays[0].view == PREVIOUS:
            return PREVIOUS
    start = max(plan.starts, key=strongest.__getitem__)
    dealt = max(strongest[start], strongest[AS_DEALT])
    if strongest[PREVIOUS] > dealt + 2 or all(each.view == PREVIOUS for each in failed):
        return PREVIOUS
    return start


def _without_echoes(failed: list[Outcome]) -> list[Outcome]:
    """Any fault disturbs the recovered draws, which are the hardest findings to follow.

    So show them only where they are much the best evidence, and only for the best method.
    """
    failed = [each for each in failed if each.kind is not Kind.STEPS]
    plain = [each for each in failed if not each.method]
    if plain and plain[0].log_p < 0.4 * failed[0].log_p:
        return plain
    return [each for each in failed if each.method in (None, failed[0].method)]
