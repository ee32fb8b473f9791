"""Causes that lie in the seeding, and decks that repeat because no random number made them."""

from collections import Counter
from math import log2

import numpy as np

from deckcheck.results.fairness import Cause
from deckcheck.stats.bounds import Counts, log_uneven_ratio
from deckcheck.stats.causes.evidence import FISHER_YATES
from deckcheck.stats.draws import step_bounds
from deckcheck.stats.kernels import Rows
from deckcheck.stats.kinds import Kind
from deckcheck.stats.outcome import Outcome
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import REPEAT_WINDOW, DealtAndMoves

_SEED_ONCE = "seed the generator once, from the system's random source, and keep using it."
# In a shorter row, chance could give one step between most neighbours.
_FEWEST_CARDS_FOR_A_PATTERN = 16
# Steps point to the seed when their log likelihood ratio passes the draws' own by this much.
_STEPS_LEAD, _STEPS_FACTOR = 10, 1.2

RESEEDED = Cause(
    name="related seeds",
    text="the random numbers for one deck are related to those for the next. Most often the "
    "generator is seeded anew for each deck, from a counter or a clock.",
    fix=f"{_SEED_ONCE} If you do that already, use a stronger generator.",
)
NOT_SHUFFLED = Cause(
    name="not shuffled",
    text="the cards are still in their start order.",
    fix="call the shuffle, and check that it works on this deck and not on a copy.",
)
FIXED_PATTERN = Cause(
    name="fixed pattern",
    text="the cards are rearranged by one fixed rule, such as taking every seventh card.",
    fix=FISHER_YATES,
)


def few_seeds(repeats: Outcome, counted: DealtAndMoves) -> Cause:
    tables = counted.of(repeats.view.basis)
    if repeats.statistic == tables.decks - 1:
        text = "the generator gets the same seed every time: a constant, or a clock's seconds."
        return Cause(name="fixed seed", text=text, fix=_SEED_ONCE)
    text = "the generator is seeded from a clock or from too few bits, or has a short period."
    if counted.moves and counted.moves.most_kept == len(counted.moves.positions) - 1:
        text += " Or the same deck is dealt twice in a row, with no shuffle between."
    elif repeats.statistic < tables.decks / 4:
        decks = min(tables.decks, REPEAT_WINDOW)
        bits = log2(decks * (decks - 1) / 2 / repeats.statistic)
        text += f" A seed of about {bits:.0f} bits repeats this often."
    fix = _SEED_ONCE + " Give it a seed and a state of 64 bits at the very least."
    return Cause(name="few seeds", text=text, fix=fix)


def related_seeds(shape: Shape, counted: DealtAndMoves, failed: list[Outcome]) -> bool:
    """Uneven draws make uneven steps too, but only a link between decks makes them more so."""
    steps = [each.statistic for each in failed if each.kind is Kind.STEPS]
    if not steps:
        return False
    # In the top few cards, a weak shuffle of the last deck shows as draws that do not move.
    still = (not counts.steps.argmax(axis=1).any() for counts in counted.dealt.draws.values())
    if not shape.permutation and not shape.same_start and any(still):
        return False
    # So does a weak shuffle of a whole deck, which leaves cards in place more plainly still.
    if any(each.kind is Kind.FIXED_POINTS and -each.log_p > max(steps) for each in failed):
        return False
    bounds = step_bounds(shape)
    draws = [
        *counted.dealt.draws.values(),
        *(counted.moves.draws.values() if counted.moves else ()),
    ]
    values = [counts.values[-len(bounds) :] for counts in draws]
    uneven = max(log_uneven_ratio(each, bounds, int(each[0].sum())) for each in values)
    return max(steps) > _STEPS_LEAD + _STEPS_FACTOR * uneven


def commonest_row(rows: Rows) -> tuple[list[int], int]:
    """Of decks with a column each: the one that comes most often, and how often."""
    row, count = Counter(map(np.ndarray.tobytes, rows.T)).most_common(1)[0]
    return np.frombuffer(row, rows.dtype).tolist(), count


def is_patterned(shape: Shape, row: list[int], starts: Counts) -> bool:
    """Whether most neighbours in a row lay one distance apart in some start, a row each."""
    if shape.hands or not shape.distinct or len(row) < _FEWEST_CARDS_FOR_A_PATTERN:
        return False
    places = np.argsort(starts)[:, row]
    # Interleaving two halves gives one distance between every second card.
    distances = [(places[:, lag:] - places[:, :-lag]) % shape.size for lag in (1, 2)]
    return any(2 * np.bincount(each).max() > len(row) for table in distances for each in table)
