"""What a number of decks could and could not have shown, from the power study's results."""

from functools import cache
from math import ceil, log, sqrt
from pathlib import Path

import msgspec
import numpy as np

from deckcheck.results.fairness import KnownFault
from deckcheck.stats.bounds import dependence
from deckcheck.stats.scores import Score
from deckcheck.stats.shape import Shape
from deckcheck.stats.start_tests import weights_by_card
from deckcheck.stats.tables import REPEAT_WINDOW

STUDY_FILE = Path(__file__).with_name("decks_needed.json")
STUDY_RATE = 1e-6


class StudiedFault(msgspec.Struct, frozen=True):
    name: str
    seeding: bool
    decks: dict[str, int | None]
    """By setting; None where the most decks tried did not show it 9 times in 10."""


@cache
def _study() -> tuple[StudiedFault, ...]:
    return msgspec.json.decode(STUDY_FILE.read_bytes(), type=tuple[StudiedFault, ...])


def _setting(shape: Shape, rate: float) -> str | None:
    """The setting of the study that is no easier than this one."""
    # A caller may keep part of the rate for tests of its own. Halving it costs about 4% in decks.
    if shape.size != 52 or not shape.distinct or rate < STUDY_RATE / 2:
        return None
    if shape.permutation:
        return "known start" if shape.same_start and len(shape.starts) <= 1 else "file"
    if tuple(shape.hands) == (13, 13, 13, 13):
        return "bridge hands"
    return "top four" if not shape.hands and shape.width >= 4 else None


def known_faults(shape: Shape, rate: float, decks: int) -> tuple[KnownFault, ...]:
    setting = _setting(shape, rate)
    return tuple(
        KnownFault(name=fault.name, decks_needed=needed, would_show=decks >= (needed or decks + 1))
        for fault in _study()
        if setting and setting in fault.decks and (shape.judge_repeats or not fault.seeding)
        for needed in [fault.decks[setting]]
    )


def limits(shape: Shape, rate: float, decks: int) -> tuple[str, ...]:
    notes = []
    setting = _setting(shape, rate)
    if setting is None:
        notes.append(
            "The decks needed for each known fault were not measured for this pack, layout or "
            "rate. In a whole pack of 52, gross faults show within 200 decks, and subtle ones "
            "can take 200,000 or more."
        )
    elif setting != "known start":
        notes.append(
            "These figures suppose that shuffles start from one of the sorted orders tried"
            + (", or from the previous deck." if shape.permutation else ".")
        )
    if shape.width < shape.size:
        notes.append(
            f"Only the top {shape.width} of {shape.size} cards were seen: a fault further down "
            "may never show."
        )
    if shape.hands:
        notes.append("The hands were sorted, so the order of cards within them was not tested.")
    if shape.judge_repeats and decks > REPEAT_WINDOW:
        notes.append(f"Repeats were looked for in the first {REPEAT_WINDOW:,} decks only.")
    notes.append("No test here shows whether the random numbers can be predicted.")
    return tuple(notes)


def deals_needed(shape: Shape, rate: float = STUDY_RATE) -> int | None:
    """How many deals show the commonest mistake, swapping each card with any card, 9 times in 10.

    None where no number would, as with two cards, which that mistake shuffles fairly.
    """
    start = np.repeat(np.arange(len(shape.labels)), shape.counts)
    by_card = weights_by_card(shape, start, Score.SWAP_ANY)
    signal = float((by_card**2 @ np.array(shape.counts)).sum()) / shape.size
    if signal < 1e-9:
        return None
    return ceil((sqrt(2 * dependence(shape.size) * -log(rate / 5000)) + 1.3) ** 2 / signal)
