"""Seeded trials of one shuffle, judged in each of the ways that decks can reach the battery."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from enum import Enum

import numpy as np
from scipy.special import chdtrc

from deckcheck.results.fairness import Fairness
from deckcheck.stats.battery import Battery
from deckcheck.stats.reach import STUDY_RATE
from deckcheck.stats.shape import Shape, usual_starts
from power.faults import Fault
from power.shuffles import CARDS, Decks, reshuffled

LADDER = tuple(digit * 10**power for power in range(7) for digit in (1, 2, 5))[1:-2]
_BLOCK = 5000
_LABELS = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
_FILE = Shape(
    labels=_LABELS, suits=[card // 13 for card in range(CARDS)], starts=usual_starts(_LABELS)
)
# Trials take turns among the seven commonest sorted orders.
_STARTS = list(_FILE.starts.items())[:7]


class Setting(Enum):
    PLAIN = "plain chi-square"
    KNOWN_START = "known start"
    FILE = "file"
    RESHUFFLED = "reshuffled"
    TOP_FOUR = "top four"
    BRIDGE = "bridge hands"


def audit(setting: Setting, shuffles: Decks, trial: int = 0, rate: float = STUDY_RATE) -> Fairness:
    name, start = _STARTS[trial % len(_STARTS)]
    if setting is Setting.RESHUFFLED:
        # From an unknown order, so that all must come from comparing each deck with the last.
        unknown = np.random.default_rng(trial).permutation(CARDS).astype(np.uint8)
        shuffles = reshuffled(np.vstack([unknown, shuffles]))
    shape, decks = _FILE, np.array(start, np.uint8).take(shuffles)
    if setting is Setting.KNOWN_START:
        shape = replace(shape, starts={name: start}, same_start=True)
    elif setting is Setting.TOP_FOUR:
        shape, decks = replace(shape, shown=4), decks[:, :4]
    elif setting is Setting.BRIDGE:
        shape = replace(shape, hands=(13,) * 4)
        decks = np.sort(decks.reshape(-1, 4, 13)).reshape(-1, CARDS)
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
        return audit(setting, decks, trial).verdict == "bias"

    def decks_needed(self, setting: Setting, most: int, trials: Callable[[int], int]) -> int | None:
        """The first number on the ladder at which 9 trials in 10 catch the fault."""
        sizes = (count for count in LADDER if count <= min(most, self.fault.most_decks))
        return next((n for n in sizes if self._nine_in_ten(setting, n, trials(n))), None)

    def _nine_in_ten(self, setting: Setting, count: int, trials: int) -> bool:
        misses = 0
        for trial in range(trials):
            misses += not self.caught(setting, count, trial)
            # Giving up after two misses out of two can only overstate the decks needed.
            if 10 * misses > trials or misses == trial + 1 == 2:
                return False
        return True
