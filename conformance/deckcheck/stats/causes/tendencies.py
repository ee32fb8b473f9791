"""Mistakes that show only in the totals of many decks."""

from bisect import bisect_left
from collections.abc import Iterator
from math import exp, lgamma, log, sqrt

import numpy as np

from deckcheck.results.fairness import Cause
from deckcheck.stats import laws, scores
from deckcheck.stats.bounds import log_uneven_ratio
from deckcheck.stats.causes import resemblance
from deckcheck.stats.causes.evidence import (
    FEWEST_CARDS,
    FISHER_YATES,
    PART_EXPLAINED,
    UNSHUFFLED,
    Rule,
    ViewEvidence,
)
from deckcheck.stats.causes.resemblance import (
    Simulation,
    each_with,
    swapping,
    within_noise,
)
from deckcheck.stats.draw_models import DrawMistake, models
from deckcheck.stats.draws import draw_bounds
from deckcheck.stats.kinds import Kind
from deckcheck.stats.scores import Score
from deckcheck.support.text import counted

# A model of the draws needs this log likelihood ratio.
_LEAST_RATIO = 12
_MOST_RIFFLES = 24
# A loop that covers more of the deck than this is only off by one or two.
_MOST_OF_THE_DECK = 0.9
# The marks of an overhand shuffle; see `_packets`.
_FEWEST_KEPT_IN_PACKETS = 3
_LIKE_HALVES = 0.7
_ROUGHLY_IN_ORDER = 0.25
_MOST_RISING_BREAKS = 0.6


def known_mistake(seen: ViewEvidence) -> Cause | None:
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
    part = PART_EXPLAINED if mistake is DrawMistake.COIN_TOSSES else 1
    if ratio < max(_LEAST_RATIO, part * seen.strongest):
        return None
    if not within_noise(ratio, gain, sqrt(2 * gain)):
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


def swap_with_any(seen: ViewEvidence) -> Cause | None:
    for score in (Score.SWAP_ANY, Score.SWAP_ANY_DOWN):
        if not seen.failed(score.value):
            continue
        downwards = score is Score.SWAP_ANY_DOWN
        by_card = scores.weights_by_card(seen.shape, seen.view, score)
        error = 1 / sqrt(seen.decks * scores.signal(seen.shape, by_card))
        fits = within_noise(seen.tests[score.value].statistic, 1, error)
        if seen.shape.permutation and seen.cards >= FEWEST_CARDS:
            fits = (fits and seen.leads(score.value, PART_EXPLAINED)) or _an_end_is_skipped(seen)
            fits = fits and seen.looks_like(*_with_any_card(seen.cards, downwards))
        else:
            # The tests of hands have tighter bounds, so the score need lead by less.
            fits = fits and seen.leads(score.value)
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
    return bool(2 * stays > chance) and within_noise(stays, chance, error)


def _with_any_card(cards: int, downwards: bool) -> Iterator[Simulation]:
    """Swap-with-any, and its variants with a loop or a draw that is one short."""
    ranges = (range(cards), range(cards - 1), range(1, cards))
    for partners in ranges:
        for positions in ranges:
            yield each_with(positions[::-1] if downwards else positions, partners)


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
    log_orders = laws.descents(cards).log_chances - cards * log(packets)
    return sum(
        runs
        * exp(
            log_orders[runs - 1] + lgamma(packets + cards - runs + 1) - lgamma(packets - runs + 1)
        )
        for runs in range(1, min(cards, packets) + 1)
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
    upwards = [each_with(range(steps), range(cards)) for steps in loops[:3]]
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
        or not _FEWEST_KEPT_IN_PACKETS < excess < UNSHUFFLED * seen.cards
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


RULES: tuple[Rule, ...] = (
    _too_few_swaps,
    swap_with_any,
    _riffles,
    _tied_keys,
    _part_of_the_deck,
    _packets,
)
