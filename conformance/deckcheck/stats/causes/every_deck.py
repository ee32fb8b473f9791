"""Mistakes that leave their mark on every single deck."""

import numpy as np

from deckcheck.results.fairness import Cause
from deckcheck.stats.bounds import log_uneven_ratio
from deckcheck.stats.causes import resemblance
from deckcheck.stats.causes.evidence import FISHER_YATES, UNSHUFFLED, Rule, ViewEvidence
from deckcheck.stats.causes.resemblance import Simulation, each_with, resembles, swapping, unbiased
from deckcheck.stats.draws import Method, draw_bounds
from deckcheck.stats.kinds import Kind
from deckcheck.stats.words import position

SKIPPED = Cause(
    name="shuffle skipped",
    text="some decks are not shuffled at all, or a sorted deck is printed among the others.",
    fix="shuffle before every deal, and leave any sorted deck out of what is audited.",
)

# With fewer decks, a card or a draw could stay the same by chance.
_DECKS_FOR_A_STUCK_CARD, _DECKS_FOR_A_STUCK_DRAW = 8, 20
# Draws with a lower log likelihood ratio than this count as even.
_EVEN_RATIO = 3


def _cut_only(seen: ViewEvidence) -> Cause | None:
    if seen.per_deck(Kind.NEIGHBOURS) < seen.cards - 2:
        return None
    turned = (np.diff(seen.shuffles) % seen.cards == 1).all()
    if not turned or 2 * seen.per_deck(Kind.FIXED_POINTS) > seen.cards:
        return None
    text = "the deck is only cut, which keeps every card beside its neighbours."
    return Cause(name="cuts only", text=text, fix=FISHER_YATES)


def _sometimes_skipped(seen: ViewEvidence) -> Cause | None:
    if not seen.failed(Kind.LEAST_SHUFFLED):
        return None
    if seen.tests[Kind.LEAST_SHUFFLED].statistic < UNSHUFFLED * seen.cards:
        return None
    rest = seen.shuffles[(np.diff(seen.shuffles) == 1).mean(axis=1) < UNSHUFFLED]
    return SKIPPED if len(rest) and resembles(rest, [unbiased]) else None


def _sattolo(cards: int) -> Simulation:
    return swapping((range(at, at + 1), range(at)) for at in range(cards - 1, 0, -1))


def _single_cycle(seen: ViewEvidence) -> Cause | None:
    if not seen.failed(Kind.CYCLES) or seen.per_deck(Kind.CYCLES) > 1:
        return None
    if not seen.looks_like(_sattolo(seen.cards)):
        return None
    return Cause(
        name="Sattolo",
        text="a Fisher-Yates whose draw leaves out position i itself, so that no card can stay "
        "(Sattolo's algorithm).",
        fix="let card i swap with itself: the draw has i + 1 values when it counts from 0 to i.",
    )


def _stuck_card(seen: ViewEvidence) -> Cause | None:
    # Any cell will do, since a wrong guess at the start order can fit such decks just as well.
    stuck = seen.moves.max(axis=1) == seen.decks
    others = seen.cards - int(stuck.sum())
    if not stuck.any() or others < 2 or seen.decks < _DECKS_FOR_A_STUCK_CARD:
        return None
    rest = np.argsort(np.argsort(seen.shuffles[:, ~stuck]))
    with_any = each_with(range(others), range(others))
    if not resembles(rest, [unbiased, with_any, resemblance.mirrored(with_any), _sattolo(others)]):
        return None
    which = position(seen.shape, min(np.array(seen.view.dealing.top_down)[stuck]))
    which += f" and {stuck.sum() - 1} more never change" if stuck.sum() > 1 else " never changes"
    return Cause(
        name="card left out",
        text=f"{which}: the loop or the draw does not cover the whole deck.",
        fix=f"check the bounds of both, and {FISHER_YATES}",
    )


def one_parity(seen: ViewEvidence) -> Cause | None:
    if not seen.failed(Kind.PARITY) or seen.per_deck(Kind.PARITY) < 1:
        return None
    with_any = each_with(range(seen.cards), range(seen.cards))
    never_itself = resemblance.swapping_with_another
    if not seen.looks_like(unbiased, never_itself, resemblance.mirrored(never_itself), with_any):
        return None
    # Sattolo's decks have one parity too, but under a wrong start they show nothing else.
    if Kind.CYCLES in seen.tests and seen.per_deck(Kind.CYCLES) == 1:
        return None
    return Cause(
        name="always a real swap",
        text="a fixed number of swaps, never of a card with itself, which can reach only half "
        "of all orders.",
        fix=FISHER_YATES,
    )


def _last_swap_missing(seen: ViewEvidence) -> Cause | None:
    bounds = draw_bounds(seen.shape)
    for method, stays in ((Method.DOWN, 1), (Method.UP, 0), (Method.INSIDE_OUT, 1)):
        if method not in seen.draws or seen.decks < _DECKS_FOR_A_STUCK_DRAW:
            continue
        values = seen.draws[method].values
        rest_even = log_uneven_ratio(values[1:], bounds[1:], seen.decks) < _EVEN_RATIO
        if values[0, stays] == seen.decks and rest_even and seen.strongest < seen.decks:
            return Cause(
                name="one swap missing",
                text=f"{method.value} without the swap that chooses between two cards.",
                fix=f"run the loop one step further: it must make {len(bounds)} draws.",
            )
    return None


RULES: tuple[Rule, ...] = (
    _cut_only,
    _sometimes_skipped,
    _single_cycle,
    _stuck_card,
    _last_swap_missing,
)
