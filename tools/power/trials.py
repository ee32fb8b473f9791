"""Seeded trials of one shuffle, judged in each of the ways that decks can reach the battery."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum
from functools import cache

import numpy as np
from numpy.random import Generator
from scipy.special import chdtrc

from deckcheck.results.fairness import Fairness
from deckcheck.stats.battery import Battery
from deckcheck.stats.reach import STUDY_RATE
from deckcheck.stats.shape import Shape, usual_starts
from power.faults import Fault
from power.shuffles import CARDS, Decks, reshuffled
from refdeck import STANDARD_ORDER

LADDER = tuple(digit * 10**power for power in range(7) for digit in (1, 2, 5))[1:-2]
_BLOCK = 5000
_BELOW_TARGET = 5
_LABELS = [str(card) for card in STANDARD_ORDER]
_FILE = Shape(
    labels=_LABELS, suits=[card // 13 for card in range(CARDS)], starts=usual_starts(_LABELS)
)
_STARTS = list(_FILE.starts.items())
_COMMON_STARTS = 7
_SEATS = ("North", "East", "South", "West")
# The hands' sizes, and then what is left of the deck.
_TABLES = (
    (13, 13, 13, 13),
    (26, 26),
    (18, 17, 17),
    (5, 5, 5, 5, 32),
    (11, 11, 10, 10, 10),
    (7, 7, 38),
    (9, 9, 9, 9, 8, 8),
    (7, 7, 7, 7, 6, 6, 6, 6),
    (2, 2, 2, 2, 2, 2, 2, 2, 2, 34),
)


class Setting(Enum):
    PLAIN = "plain chi-square"
    KNOWN_START = "known start"
    FILE = "file"
    RESHUFFLED = "reshuffled"
    ANY_START = "any start"
    ROUND = "round the table"
    TOP_FOUR = "top four"
    ANY_FOUR = "four, either end"
    BRIDGE = "bridge hands"
    ANY_BRIDGE = "bridge, any dealing"
    POKER = "poker hands"
    HOLE_CARDS = "hole cards"


_FROM_ANY_START = (Setting.ANY_START, Setting.ROUND, Setting.ANY_FOUR, Setting.ANY_BRIDGE)


@cache
def _shape(setting: Setting, variant: int = 0) -> Shape:
    match setting:
        case Setting.KNOWN_START:
            return replace(_FILE, starts=dict([_STARTS[variant]]), same_start=True)
        case Setting.ROUND:
            return replace(_FILE, groups=_TABLES[variant])
        case Setting.TOP_FOUR | Setting.ANY_FOUR:
            return replace(_FILE, shown=4)
        case Setting.BRIDGE | Setting.ANY_BRIDGE:
            return replace(_FILE, hands=(13,) * 4, groups=(13,) * 4, seats=_SEATS, game="bridge")
        case Setting.POKER:
            return replace(_FILE, shown=20, hands=(5,) * 4, groups=(5,) * 4, game="poker")
        case Setting.HOLE_CARDS:
            return replace(_FILE, shown=2, groups=(2,), game="poker")
    return _FILE


def round_the_table(decks: Decks, groups: Sequence[int]) -> Decks:
    """Each player's cards in turn, and then the rest of the deck."""
    hands = groups[:-1] if groups[-1] > groups[0] else groups
    dealt, rest = np.split(decks, [sum(hands)], axis=1)
    return np.hstack([*(dealt[:, seat :: len(hands)] for seat in range(len(hands))), rest])


def dealt(setting: Setting, shuffles: Decks, trial: int) -> tuple[Shape, Decks]:
    """What a trial shows of its shuffles. Trials take turns among the ways of dealing."""
    rng: Generator = np.random.default_rng(trial)
    start = trial % _COMMON_STARTS
    if setting is Setting.RESHUFFLED:
        # From an unknown order, so that all must come from comparing each deck with the last.
        shuffles = reshuffled(np.vstack([rng.permutation(CARDS).astype(np.uint8), shuffles]))
    if setting in _FROM_ANY_START:
        start = int(rng.integers(len(_STARTS)))
        shuffles = shuffles[:, ::-1] if trial % 2 else shuffles
    variants = {Setting.KNOWN_START: start, Setting.ROUND: trial // 2 % len(_TABLES)}
    shape = _shape(setting, variants.get(setting, 0))
    if setting is Setting.ROUND or (setting is Setting.ANY_BRIDGE and trial % 4 < 2):
        shuffles = round_the_table(shuffles, shape.groups)
    return shape, np.array(_STARTS[start][1], np.uint8).take(shuffles[:, : shape.width])


def audit(setting: Setting, shuffles: Decks, trial: int = 0, rate: float = STUDY_RATE) -> Fairness:
    shape, decks = dealt(setting, shuffles, trial)
    battery = Battery(shape, rate)
    battery.add(decks)
    return battery.verdict()


def plain_p_value(decks: Decks) -> float:
    """The card-by-position chi-square, with the factor and the degrees of freedom it needs."""
    table = np.array([np.bincount(column, minlength=CARDS) for column in decks.T])
    expected = len(decks) / CARDS
    statistic = float(((table - expected) ** 2).sum() / expected) * (CARDS - 1) / CARDS
    return float(chdtrc((CARDS - 1) ** 2, statistic))


class Trials:
    """The decks of one fault, made once for all settings."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault
        self._made: dict[int, Decks] = {}

    def decks(self, trial: int, count: int) -> Decks:
        """The first decks of a trial, the same whatever was asked for before."""
        blocks = [self._made.get(trial, np.empty((0, CARDS), np.uint8))]
        made = len(blocks[0])
        while made < count:
            size = min(max(9 * made, 50), _BLOCK)
            rng = np.random.default_rng([zlib.crc32(self.fault.name.encode()), trial, made])
            blocks.append(self.fault.shuffle(rng, size))
            made += size
        self._made[trial] = np.concatenate(blocks) if blocks[1:] else blocks[0]
        return self._made[trial][:count]

    def caught(self, setting: Setting, count: int, trial: int) -> bool:
        decks = self.decks(trial, count)
        if setting is Setting.PLAIN:
            return plain_p_value(decks) <= STUDY_RATE
        # Trial 0 starts from the standard order, of which stacked decks are made.
        return audit(setting, decks, 0 if self.fault.stacked else trial).verdict == "bias"

    def decks_needed(self, setting: Setting, most: int, trials: Callable[[int], int]) -> int | None:
        """The first number on the ladder at which 9 trials in 10 catch the fault."""
        sizes: list[int] = [count for count in LADDER if count <= min(most, self.fault.most_decks)]
        # To save time, begin a little below the target, and go down only if that is enough.
        low = sum(_BELOW_TARGET * count < (self.fault.target or 0) for count in sizes[:-1])
        if setting is Setting.PLAIN:
            low = 0
        for at in range(low, len(sizes)):
            if self._nine_in_ten(setting, sizes[at], trials(sizes[at])):
                while (
                    at <= low
                    and at
                    and self._nine_in_ten(setting, sizes[at - 1], trials(sizes[at - 1]))
                ):
                    at -= 1
                return sizes[at]
        return None

    def _nine_in_ten(self, setting: Setting, count: int, trials: int) -> bool:
        misses = 0
        for trial in range(trials):
            misses += not self.caught(setting, count, trial)
            # Giving up after two misses out of two can only overstate the decks needed.
            if 10 * misses > trials or misses == trial + 1 == 2:
                return False
        return True
