"""Known mistakes, each named only when the evidence has its signature, and nothing else."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cached_property
from math import exp, log, sqrt

import numpy as np

from deckcheck.results.fairness import Cause
from deckcheck.stats import laws, resemblance, scores
from deckcheck.stats.bounds import Counts, log_uneven_ratio
from deckcheck.stats.draw_models import DrawMistake, models
from deckcheck.stats.draws import Method, draw_bounds, shuffles_in
from deckcheck.stats.kinds import Kind
from deckcheck.stats.outcome import Outcome
from deckcheck.stats.resemblance import Simulation, resembles, swapping, unbiased
from deckcheck.stats.scores import Score
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import DeckBlock, Tables
from deckcheck.stats.views import View
from deckcheck.stats.words import position
from deckcheck.support.text import counted

FISHER_YATES = (
    "use Fisher-Yates: for i from the last position down to 1, swap card i with a card drawn "
    "evenly from 0 to i, i included."
)
SKIPPED = Cause(
    name="shuffle skipped",
    text="some decks are not shuffled at all, or a sorted deck is printed among the others.",
    fix="shuffle before every deal, and leave any sorted deck out of what is audited.",
)

# In a smaller pack, most mistakes give much the same decks.
_FEWEST_CARDS = 8
# With fewer decks, a card or a draw could stay the same by chance.
_DECKS_FOR_A_STUCK_CARD, _DECKS_FOR_A_STUCK_DRAW = 8, 20
# A test leads when its log p-value is at least this part of the strongest one's.
_LEADING = 0.4
_UNSHUFFLED = 0.8
"""The part of its neighbours that a deck keeps when the shuffle was skipped."""
_MOST_RIFFLES = 24
_MOST_OF_THE_DECK = 0.9
_FEWEST_KEPT_IN_PACKETS, _MOST_RISING_BREAKS, _LIKE_HALVES, _ROUGHLY_IN_ORDER = 3, 0.6, 0.7, 0.25
# A model of the draws needs this log likelihood ratio, and this part of the strongest evidence.
_LEAST_RATIO, _PART_EXPLAINED = 12, 0.7
_EVEN_RATIO = 3
"""Draws with a lower log likelihood ratio than this count as even."""


class ViewEvidence:
    """What one view shows."""

    def __init__(
        self,
        shape: Shape,
        view: View,
        tables: Tables,
        first: DeckBlock,
        outcomes: list[Outcome],
        strongest: float,
    ) -> None:
        """`strongest` is minus the least log p-value in this view or in any rival."""
        self.shape, self.view, self.tables, self._first = shape, view, tables, first
        self.decks, self.cards, self.strongest = tables.decks, shape.size, strongest
        self.tests = {each.kind: each for each in outcomes}
        self.draws = {key.method: each for key, each in tables.draws.items() if key.view == view}

    @cached_property
    def moves(self) -> Counts:
        """By position and start position."""
        return self.tables.positions[np.ix_(self.view.dealing.top_down, self.view.start)]

    @cached_property
    def shuffles(self) -> Counts:
        """The first decks, a row each, as the start position of each card."""
        return shuffles_in(self.view, self._first.of(self.view.basis)).T.astype(np.int64)

    def failed(self, kind: Kind) -> bool:
        return kind in self.tests and self.tests[kind].failed

    def per_deck(self, kind: Kind) -> float:
        return self.tests[kind].statistic / self.decks

    def excess(self, kind: Kind) -> float:
        return self.per_deck(kind) - self.tests[kind].expected / self.decks

    def leads(self, kind: Kind, part: float = _LEADING) -> bool:
        return self.failed(kind) and -self.tests[kind].log_p >= part * self.strongest

    def looks_like(self, *simulations: Simulation) -> bool:
        return resembles(self.shuffles, simulations)


def likely_cause(seen: ViewEvidence) -> Cause | None:
    if not seen.shape.permutation or seen.cards < _FEWEST_CARDS:
        return _swap_with_any(seen)
    if cause := next(filter(None, (rule(seen) for rule in _RULES_OF_ALWAYS)), None):
        return cause
    fitting = [cause for rule in _RULES_OF_TENDENCY if (cause := rule(seen))]
    if fitting:
        return fitting[0] if len(fitting) == 1 else None
    return _one_parity(seen) or _known_mistake(seen)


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
    if seen.tests[Kind.LEAST_SHUFFLED].statistic < _UNSHUFFLED * seen.cards:
        return None
    rest = seen.shuffles[(np.diff(seen.shuffles) == 1).mean(axis=1) < _UNSHUFFLED]
    return SKIPPED if len(rest) and resembles(rest, [unbiased]) else None


def _each_with(positions: range, partners: range) -> Simulation:
    return swapping((range(at, at + 1), partners) for at in positions)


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
    with_any = _each_with(range(others), range(others))
    if not resembles(rest, [unbiased, with_any, resemblance.mirrored(with_any), _sattolo(others)]):
        return None
    which = position(seen.shape, min(np.array(seen.view.dealing.top_down)[stuck]))
    which += f" and {stuck.sum() - 1} more never change" if stuck.sum() > 1 else " never changes"
    return Cause(
        name="card left out",
        text=f"{which}: the loop or the draw does not cover the whole deck.",
        fix=f"check the bounds of both, and {FISHER_YATES}",
    )


def _one_parity(seen: ViewEvidence) -> Cause | None:
    if not seen.failed(Kind.PARITY) or seen.per_deck(Kind.PARITY) < 1:
        return None
    with_any = _each_with(range(seen.cards), range(seen.cards))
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
    mistake = known.mistakes[model]
    # No test can beat the true model's ratio by much, but libraries' sorts differ from the model.
    part = _PART_EXPLAINED if mistake is DrawMistake.COIN_TOSSES else 1
    if ratio < max(_LEAST_RATIO, part * seen.strongest):
        return None
    if not _within_noise(ratio, gain, sqrt(2 * gain)):
        return None
    if mistake is DrawMistake.COIN_TOSSES:
        text = "sorting with a comparison that answers at random."
        return Cause(name="random comparator", text=text, fix=f"do not sort; {FISHER_YATES}")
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


def _within_noise(seen: float, expected: float, error: float) -> bool:
    return abs(seen - expected) <= resemblance.allowance(error, expected)


def _swap_with_any(seen: ViewEvidence) -> Cause | None:
    for score in (Score.SWAP_ANY, Score.SWAP_ANY_DOWN):
        if not seen.failed(score.value):
            continue
        downwards = score is Score.SWAP_ANY_DOWN
        by_card = scores.weights_by_card(seen.shape, seen.view, score)
        error = 1 / sqrt(seen.decks * scores.signal(seen.shape, by_card))
        fits = seen.leads(score.value, _PART_EXPLAINED)
        fits = fits and _within_noise(seen.tests[score.value].statistic, 1, error)
        if seen.shape.permutation and seen.cards >= _FEWEST_CARDS:
            fits = fits or _an_end_is_skipped(seen)
            fits = fits and seen.looks_like(*_with_any_card(seen.cards, downwards))
        else:
            fits = fits and resemblance.fits_weights(seen.shape, seen.tables, by_card)
        if fits:
            return Cause(
                name="swap with any card",
                text="each card is swapped with a card drawn from the whole deck, which makes "
                "some orders likelier than others.",
                fix=f"draw only among the cards not yet placed; that is, {FISHER_YATES}",
            )
    return None


def _an_end_is_skipped(seen: ViewEvidence) -> bool:
    """A loop that is one step short leaves an end card in place whenever no draw hits it."""
    chance = (1 - 1 / seen.cards) ** (seen.cards - 1)
    stays = max(seen.moves[0, 0], seen.moves[-1, -1]) / seen.decks
    error = sqrt(chance * (1 - chance) / seen.decks)
    return bool(2 * stays > chance) and _within_noise(stays, chance, error)


def _with_any_card(cards: int, downwards: bool) -> Iterator[Simulation]:
    """Swap-with-any, and its variants with a loop or a draw that is one short."""
    ranges = (range(cards), range(cards - 1), range(1, cards))
    for partners in ranges:
        for positions in ranges:
            yield _each_with(positions[::-1] if downwards else positions, partners)


def _riffles(seen: ViewEvidence) -> Cause | None:
    if not seen.leads(Kind.RISING) or seen.excess(Kind.RISING) > 0:
        return None
    mean = seen.per_deck(Kind.RISING)
    counts = sorted(
        range(1, _MOST_RIFFLES + 1), key=lambda n: abs(_mean_rising(seen.cards, 2**n) - mean)
    )
    for riffles in counts[:2]:
        simulation = resemblance.riffling(riffles)
        by_coin = resemblance.riffling_by_coin(riffles)
        if seen.looks_like(simulation, resemblance.then_cut(simulation), by_coin):
            return Cause(
                name="too few riffles",
                text=f"a simulated riffle shuffle, done about {counted(riffles, 'time')}.",
                fix=f"do not imitate a person; {FISHER_YATES}",
            )
    return None


def _mean_rising(cards: int, packets: int) -> float:
    """By Bayer and Diaconis's formula for the chance of an order with r rising sequences."""
    law = laws.descents(cards)
    return sum(
        rising
        * exp(
            law.log_chances[rising - 1]
            + sum(log((packets + cards - rising - step) / packets) for step in range(cards))
        )
        for rising in range(1, min(cards, packets) + 1)
    )


def _tied_keys(seen: ViewEvidence) -> Cause | None:
    if not seen.leads(Kind.DESCENTS) or seen.excess(Kind.DESCENTS) > 0:
        return None
    # The descents after a sort by k keys are one fewer than the rising sequences of k packets.
    runs = seen.per_deck(Kind.DESCENTS) + 1
    choices = range(2, 2**_MOST_RIFFLES)
    keys = 2 + bisect_left(choices, runs, key=lambda each: _mean_rising(seen.cards, each))
    if not seen.looks_like(resemblance.sorting(keys), resemblance.sorting(keys - 1)):
        return None
    return Cause(
        name="tied sort keys",
        text="sorting by random keys from a small range, so that tied cards keep their order.",
        fix=f"use keys of 64 bits or, better, {FISHER_YATES}",
    )


def _part_of_the_deck(seen: ViewEvidence) -> Cause | None:
    if not seen.failed(Kind.FIXED_POINTS) or seen.excess(Kind.FIXED_POINTS) <= 0:
        return None
    cards, stays = seen.cards, seen.per_deck(Kind.FIXED_POINTS)
    # A card that the loop never reaches stays unless one of the loop's draws hits it.
    loops = sorted(
        range(1, cards), key=lambda n: abs((cards - n) * (1 - 1 / cards) ** n + n / cards - stays)
    )
    if loops[0] > _MOST_OF_THE_DECK * cards:
        return None
    upwards = [_each_with(range(steps), range(cards)) for steps in loops[:3]]
    upwards += [
        swapping((range(at, at + 1), range(at, cards)) for at in range(steps))
        for steps in [cards - round(sqrt(cards * max(stays - 1, 0)))]
    ]
    if not seen.looks_like(*upwards, *map(resemblance.mirrored, upwards)):
        return None
    text = "the loop covers only part of the deck, and the rest moves only when it is drawn."
    return Cause(name="part of the deck", text=text, fix=FISHER_YATES)


def _too_few_swaps(seen: ViewEvidence) -> Cause | None:
    excess, cards = seen.excess(Kind.FIXED_POINTS), seen.cards
    if not seen.failed(Kind.FIXED_POINTS) or not 0 < excess < cards - 1:
        return None
    anywhere = range(cards)
    ways = [
        ("of random pairs", 2, anywhere),
        ("of one end card with a random card", 1, range(1)),
        ("of one end card with a random card", 1, range(cards - 1, cards)),
    ]
    for what, cards_drawn, first in ways:
        swaps = max(round(log(excess / (cards - 1)) / log(1 - cards_drawn / cards)), 1)
        if seen.looks_like(swapping([(first, anywhere)] * swaps)):
            text = f"too few swaps {what}: about {swaps:,} would leave this many cards in place."
            return Cause(name="too few swaps", text=text, fix=FISHER_YATES)
    return None


def _packets(seen: ViewEvidence) -> Cause | None:
    # Overhand shuffles vary too much to simulate. All keep many neighbours, as often at the top
    # as at the bottom, and leave the deck roughly in order or roughly reversed.
    excess = seen.excess(Kind.NEIGHBOURS)
    if (
        not seen.leads(Kind.NEIGHBOURS)
        or not _FEWEST_KEPT_IN_PACKETS < excess < _UNSHUFFLED * seen.cards
    ):
        return None
    if excess < 2 * abs(seen.excess(Kind.FIXED_POINTS)):
        return None
    steps = np.diff(seen.shuffles) % seen.cards
    halves = [float(half.mean()) for half in np.array_split(steps == 1, 2, axis=1)]
    if min(halves) < _LIKE_HALVES * max(halves) or (steps == 1).all(axis=1).any():
        return None
    in_order = 1 - seen.tests[Kind.INVERSIONS].statistic / seen.tests[Kind.INVERSIONS].expected
    # Riffles and sorts keep neighbours too, but leave the other cards rising as well.
    breaks = np.diff(seen.shuffles)[steps != 1]
    if abs(in_order) < _ROUGHLY_IN_ORDER or (breaks > 0).mean() > _MOST_RISING_BREAKS:
        return None
    text = "cards are moved in packets, as in an overhand shuffle, so neighbours stay together."
    return Cause(name="packets", text=text, fix=FISHER_YATES)


Rule = Callable[[ViewEvidence], Cause | None]
# These rest on something that holds in every deck, so the first that fits is right.
_RULES_OF_ALWAYS: tuple[Rule, ...] = (
    _cut_only,
    _sometimes_skipped,
    _single_cycle,
    _stuck_card,
    _last_swap_missing,
)
# With few decks several of these can fit, and then none is named.
_RULES_OF_TENDENCY: tuple[Rule, ...] = (
    _too_few_swaps,
    _swap_with_any,
    _riffles,
    _tied_keys,
    _part_of_the_deck,
    _packets,
)
