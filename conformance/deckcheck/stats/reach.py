"""What a number of decks could and could not have shown, from the power study's results."""

from functools import cache
from math import ceil, log, sqrt
from pathlib import Path

import msgspec

from deckcheck.results.fairness import KnownFault
from deckcheck.stats import scores
from deckcheck.stats.bounds import dependence
from deckcheck.stats.dealing import DealingOrder
from deckcheck.stats.plan import Plan
from deckcheck.stats.scores import Score
from deckcheck.stats.shape import Shape, is_canonical
from deckcheck.stats.tables import REPEAT_WINDOW
from deckcheck.stats.words import noun

STUDY_FILE = Path(__file__).with_name("decks_needed.json")
STUDY_RATE = 1e-6
_MARGIN = 1.8
"""Standard deviations to spare: 1.3 for 9 times in 10, and the rest because tails are bounded."""
_SWAP_ANY_SHARE = 0.15
"""The least part of a view's start tests' share that the swap-with-any pattern has."""
_POSITION_TABLE_SHARE = 0.01
"""The least part of the rate that the position table has."""
_NO_SIGNAL = 1e-9
_STUDIED_PACK = 52
_FEW_STARTS = 2


class StudiedFault(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    seeding: bool
    decks: dict[str, int | None]
    """By setting; None where the most decks tried did not show it 9 times in 10."""
    stacked: bool = False
    """It is a matter of ranks and suits, so it shows only where the cards have them."""


@cache
def _study() -> tuple[StudiedFault, ...]:
    return msgspec.json.decode(STUDY_FILE.read_bytes(), type=tuple[StudiedFault, ...])


def _settings(shape: Shape, rate: float) -> tuple[str, ...]:
    """The study's settings that cover this shape, with every start and dealing that it allows."""
    # A caller may keep part of the rate for tests of its own. Halving it costs about 4% in decks.
    if shape.size != _STUDIED_PACK or not shape.distinct or rate < STUDY_RATE / 2:
        return ()
    if shape.permutation:
        settings = ("file", "reshuffled", "any start")
        return (*settings, "round the table") if len(shape.lists) > 1 else settings
    if tuple(shape.hands) == (13, 13, 13, 13):
        return "bridge hands", "bridge, any dealing"
    if shape.width == 4 and not shape.hands and len(shape.lists) < 2:
        return "top four", "four, either end"
    return ()


def known_faults(shape: Shape, rate: float, decks: int) -> tuple[KnownFault, ...]:
    """Each fault with the most decks that any of the shape's settings needed."""
    settings, found = _settings(shape, rate), []
    named = all(map(is_canonical, shape.labels)) and bool(shape.suits)
    for fault in _study():
        figures = [fault.decks[setting] for setting in settings if setting in fault.decks]
        applies = (shape.judge_repeats or not fault.seeding) and (named or not fault.stacked)
        if figures and applies:
            needed = None if None in figures else max(filter(None, figures))
            would_show = needed is not None and decks >= needed
            found.append(KnownFault(name=fault.name, decks_needed=needed, would_show=would_show))
    return tuple(found)


def limits(shape: Shape, rate: float, decks: int) -> tuple[str, ...]:
    notes, deals = [], f"{noun(shape)}s"
    if not _settings(shape, rate):
        notes.append(
            f"The {deals} needed for each known fault were not measured for this pack, layout or "
            "rate. In a whole pack of 52, gross faults show within 200 decks, and subtle ones "
            "can take 200,000 or more."
        )
    elif not (shape.same_start and len(shape.starts) <= 1):
        orders = "a sorted order"
        if len(shape.start_orders) <= _FEW_STARTS:
            orders = f"the order tried ({' or '.join(shape.start_orders)})"
        notes.append(
            f"These figures suppose that shuffles start from {orders}"
            + (
                ", or from the previous deck."
                if shape.permutation
                else ", and allow for any usual way of dealing."
            )
        )
    if shape.permutation and not shape.lists and len(shape.dealings) > 2:
        notes.append(
            "They also suppose that the cards are printed in the deck's order, or its reverse."
        )
    if shape.width < shape.size:
        notes.append(
            f"Only {shape.width} of {shape.size} cards were seen, and taken for the first dealt: "
            "a fault elsewhere in the deck may never show."
        )
    if shape.hands:
        notes.append("The hands were sorted, so the order of cards within them was not tested.")
        notes += _if_dealt_in_turn(shape, rate, decks)
    if shape.judge_repeats and decks > REPEAT_WINDOW:
        notes.append(f"Repeats were looked for in the first {REPEAT_WINDOW:,} {deals} only.")
    notes.append("No test here shows whether the random numbers can be predicted.")
    return tuple(notes)


def _if_dealt_in_turn(shape: Shape, rate: float, decks: int) -> list[str]:
    """Sorting a hand that came from all over the deck hides most of a shuffle's faults."""
    in_turn = next((dealing for dealing in shape.dealings if dealing.players), None)
    needed = _deals_needed(Plan(shape, rate), in_turn) if in_turn else None
    if needed is None or needed <= decks:
        return []
    return [
        "If the hands were dealt a card at a time round the table, even swapping each card with "
        f"any card needs about {needed:,} {noun(shape)}s."
    ]


def deals_needed(shape: Shape, rate: float = STUDY_RATE) -> int | None:
    """How many deals show the commonest mistake, swapping each card with any card, 9 times in 10.

    That is from the rarest start order, or from any if the cards have no evident one, with the
    cards dealt as printed. None where no number would, as with two cards, which that mistake
    shuffles fairly.
    """
    return _deals_needed(Plan(shape, rate), shape.dealings[0])


def _deals_needed(plan: Plan, dealing: DealingOrder) -> int | None:
    shape = plan.shape
    by_card = scores.weights_by_card(shape, plan.start_view(0, dealing), Score.SWAP_ANY)
    signal = scores.signal(shape, by_card)
    if signal < _NO_SIGNAL:
        return None
    needed = _for_the_table(plan) if shape.start_is_unknown else _for_the_score(plan, dealing)
    needed /= signal
    step = 10 ** max(len(str(int(needed))) - 2, 1)
    return int(ceil(needed / step) * step)


def _for_the_score(plan: Plan, dealing: DealingOrder) -> float:
    """The signal that all deals together must give. The score's total is near to normal."""
    rarest = plan.start_view(len(plan.start_names) - 1, dealing)
    share = plan.start_share(rarest) * _SWAP_ANY_SHARE
    return (sqrt(-2 * dependence(plan.shape.size) * log(share)) + _MARGIN) ** 2


def _for_the_table(plan: Plan) -> float:
    """Likewise for the position table, by Laurent and Massart's bound on a chi-square's tail."""
    shape = plan.shape
    cells = len(shape.places) * (len(shape.labels) - 1)
    rarity = -dependence(shape.size) * log(plan.rate * _POSITION_TABLE_SHARE)
    excess = 2 * sqrt(cells * rarity) + 2 * rarity
    return excess + _MARGIN * sqrt(2 * cells + 4 * excess)
