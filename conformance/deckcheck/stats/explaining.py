"""From the failed tests to the findings worth showing and their likely cause."""

from collections import defaultdict
from collections.abc import Callable
from math import inf, log
from typing import NamedTuple

import numpy as np

from deckcheck.results.fairness import Cause, Fairness
from deckcheck.stats.causes import likely_cause
from deckcheck.stats.causes import seeding as seed_causes
from deckcheck.stats.causes.every_deck import SKIPPED
from deckcheck.stats.causes.evidence import ViewEvidence
from deckcheck.stats.kinds import Kind
from deckcheck.stats.outcome import Outcome
from deckcheck.stats.plan import Plan
from deckcheck.stats.shape import is_start_order
from deckcheck.stats.tables import DealtAndMoves, DeckBlock
from deckcheck.stats.views import Basis, View

# Repeats point to the seed when they are this many times too common, and chance would give
# them in under this part of the decks.
_EXCESS_REPEATS, _RARE_REPEATS = 5, 0.05
# The previous deck must lead the decks as dealt by this much, on a log scale.
_PREVIOUS_LEAD = 2
# Views that are tried for a cause, and the part of the best one's evidence that they need.
_VIEWS_TRIED, _RIVAL = 3, 0.6
# The weight of all of a view's failed tests, beside that of its strongest.
_SUPPORT = 0.25
_FEWEST_TO_COMPARE, _DECKS_COMPARED = 6, 1000
# A finding is about as strong as another when its log p-value is this part of the other's.
_COMPARABLE = 0.4
_PLAINEST_FIRST = (
    Kind.REPEATS,
    Kind.POINTS,
    Kind.VOIDS,
    Kind.MOST_OF_A_RANK,
    Kind.POKER_HANDS,
    Kind.ONE_CELL,
    Kind.FIXED_POINTS,
    Kind.LEAST_SHUFFLED,
    Kind.NEIGHBOURS,
    Kind.ALIKE,
    Kind.LONGEST_SUIT,
    Kind.ONE_KIND,
    Kind.POINT_SPREAD,
    Kind.POINT_RANGE,
    Kind.SINGLETONS,
    Kind.ONE_SHAPE,
    Kind.TOGETHER,
    Kind.ONE_SUCCESSOR,
    Kind.ONE_PAIR,
    Kind.LIKE_NEIGHBOURS,
    Kind.ORDER_TABLE,
)


class Explanation(NamedTuple):
    shown: list[Outcome]
    """Strongest first."""
    cause: Cause | None = None
    seeding: bool = False


def explain(
    plan: Plan,
    counted: DealtAndMoves,
    first: DeckBlock,
    outcomes: list[Outcome],
    without_repeats: Callable[[], Fairness],
) -> Explanation:
    failed = sorted((each for each in outcomes if each.failed), key=lambda each: -each.strength)
    if not failed:
        return Explanation([])
    shape, decks = plan.shape, counted.dealt.decks
    views = _likeliest_views(plan, first, outcomes)

    def in_view(view: View, among: list[Outcome]) -> list[Outcome]:
        """The tests of a view, with those that it shares with others."""
        if view.basis is Basis.PREVIOUS and counted.moves:
            own = [each for each in among if each.view.basis is Basis.PREVIOUS]
            return [each for each in own if each.view == view or each.shared]
        return [each for each in among if each.view == view or each.view.basis is Basis.NOTHING]

    def findings(view: View) -> list[Outcome]:
        return _without_echoes(in_view(view, failed)) or failed[:1]

    all_alike = (counted.dealt.positions.max(axis=1) == decks).all()
    if all_alike and is_start_order(shape, first.dealt.rows[:, 0].tolist()):
        return Explanation(findings(views[0]), seed_causes.NOT_SHUFFLED)
    repeats = next((each for each in failed if _points_to_the_seed(each, decks)), None)
    if repeats:
        # Repeated decks skew every table, so the algorithm is judged without them.
        rest = without_repeats()
        cause, seeding = _cause_of_repeats(plan, counted, first, repeats, rest)
        if cause:
            return Explanation([repeats] if seeding else findings(views[0]), cause, seeding)
    elif seed_causes.related_seeds(shape, counted, failed):
        steps = next(each for each in failed if each.kind is Kind.STEPS)
        return Explanation([steps], seed_causes.RESEEDED, seeding=True)
    rivals = [each for view in views for each in in_view(view, outcomes)]
    strongest = -min(each.log_p for each in rivals if each.kind is not Kind.REPEATS)
    for view in views:
        if view.basis is Basis.START or first.moves:
            tables, own = counted.of(view.basis), in_view(view, outcomes)
            seen = ViewEvidence(shape, view, tables, first, own, strongest)
            if cause := likely_cause(seen):
                return Explanation(findings(view), cause)
    return Explanation(findings(views[0]))


def plainest(shown: list[Outcome]) -> Outcome:
    """The finding that is easiest to follow, among the strong ones if any of those is plain."""
    plain = [each for each in shown if each.kind in _PLAINEST_FIRST]
    strong = [each for each in plain if each.log_p <= _COMPARABLE * shown[0].log_p]
    return min(strong or plain, key=lambda each: _PLAINEST_FIRST.index(each.kind), default=shown[0])


def _points_to_the_seed(outcome: Outcome, decks: int) -> bool:
    too_many = outcome.statistic > _EXCESS_REPEATS * outcome.expected
    return outcome.kind is Kind.REPEATS and too_many and outcome.expected < _RARE_REPEATS * decks


def _cause_of_repeats(
    plan: Plan, counted: DealtAndMoves, first: DeckBlock, repeats: Outcome, rest: Fairness
) -> tuple[Cause | None, bool]:
    """The cause, and whether it lies in the seeding. `rest` judges the decks without repeats."""
    shape, basis = plan.shape, repeats.view.basis
    if rest.verdict == "bias" and not rest.seeding:
        return rest.cause, False
    rows = first.of(basis).rows
    row, count = seed_causes.commonest_row(rows)
    starts = [repeats.view.start] if basis is Basis.PREVIOUS else list(shape.start_orders.values())
    # No seed is to blame for a deck that is plainly not random.
    most_repeats = count > 1 and 2 * count > repeats.statistic
    if basis is not Basis.PREVIOUS and most_repeats and is_start_order(shape, row):
        return SKIPPED, False
    if seed_causes.is_patterned(shape, row, np.array(starts)):
        return seed_causes.FIXED_PATTERN if count == rows.shape[1] else None, False
    return seed_causes.few_seeds(repeats, counted), True


def _likeliest_views(plan: Plan, first: DeckBlock, outcomes: list[Outcome]) -> list[View]:
    """A wrong view shows a part of the bias too, but the true one shows the most."""
    evidence: dict[View, float] = defaultdict(lambda: -inf)
    # The sum settles ties between views that one test can hardly tell apart.
    support: dict[View, float] = defaultdict(float)
    for each in outcomes:
        if each.kind not in (Kind.STEPS, Kind.REPEATS):
            evidence[each.view] = max(evidence[each.view], each.strength - log(plan.rate))
            support[each.view] += 0 if each.method or each.shared else max(each.strength, 0)
    best = dict.fromkeys(Basis, 0.0)
    for view, strength in evidence.items():
        best[view.basis] = max(best[view.basis], strength)
    failed = sorted((each for each in outcomes if each.failed), key=lambda each: -each.strength)
    basis = Basis.START
    if all(each.view.basis is Basis.PREVIOUS for each in failed):
        basis = Basis.PREVIOUS
    elif not plan.shape.permutation:
        # The one test against the previous deck can be weighed only against its own kind.
        stays = next((each for each in failed if each.kind is Kind.FIXED_POINTS), None)
        basis = stays.view.basis if stays else basis
    elif best[Basis.PREVIOUS] > max(best[Basis.START], best[Basis.NOTHING]) + _PREVIOUS_LEAD:
        # Decks that are all made by one narrow rule are like one another, too.
        starts = np.array(list(plan.shape.start_orders.values()))
        one_rule = seed_causes.is_patterned(plan.shape, first.dealt.rows[:, 0].tolist(), starts)
        one_rule = one_rule or best[Basis.START] > _RIVAL * best[Basis.PREVIOUS]
        basis = Basis.START if one_rule and _all_decks_alike(first) else Basis.PREVIOUS
    # A view whose draws alone were tested has too little to name a cause by.
    tested = {each.view for each in outcomes if each.kind is Kind.SWAP_ANY}
    views = [view for view in evidence if view.basis is basis]
    views = [view for view in views if view in tested] or views
    views.sort(key=lambda view: -evidence[view] - _SUPPORT * support[view])
    rivals = [view for view in views[1:] if evidence[view] >= _RIVAL * evidence[views[0]]]
    return [views[0], *rivals][:_VIEWS_TRIED]


def _all_decks_alike(first: DeckBlock) -> bool:
    """Whether decks far apart are as alike as neighbours, so that none came from the last."""
    decks = first.dealt.rows.T[:_DECKS_COMPARED].astype(np.int64)

    def likeness(lag: int) -> float:
        """Cards in the same place, and neighbours kept, beyond the one each that chance gives."""
        moves = np.take_along_axis(np.argsort(decks[:-lag]), decks[lag:], axis=1)
        same = (moves == np.arange(moves.shape[1])).sum() + (np.diff(moves) == 1).sum()
        return float(same / len(moves) - 2)

    if len(decks) < _FEWEST_TO_COMPARE:
        return False
    near, far = likeness(1), likeness(len(decks) // 2)
    return near > 1 and 2 * far > near


def _without_echoes(failed: list[Outcome]) -> list[Outcome]:
    """Any fault disturbs the recovered draws, which are the hardest findings to follow.

    So show them only where they are much the best evidence, and only for the best method.
    """
    failed = [each for each in failed if each.kind is not Kind.STEPS]
    plain = [each for each in failed if not each.method]
    if plain and plain[0].log_p < _COMPARABLE * failed[0].log_p:
        return plain
    return [each for each in failed if each.method in (None, failed[0].method)]
