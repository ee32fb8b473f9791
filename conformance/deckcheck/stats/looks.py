"""Judging decks while they still arrive, so that a clear fault can end the work early."""

from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from deckcheck.results.fairness import Fairness
from deckcheck.stats.battery import Battery
from deckcheck.stats.shape import Shape

LOOKS = (32, 128, 256, 1024, 4096)
_EARLY_SHARE = 0.1
"""The part of the false-alarm rate that the early looks divide. The last look has the rest."""


class EarlyStopping:
    """A `Battery` that also looks at the evidence after each number of decks in `LOOKS`.

    Every look could raise a false alarm, so they share the rate. The caller may stop once
    `certain` is true, and at any time for a reason that does not depend on the cards.
    """

    def __init__(self, shape: Shape, rate: float = 1e-6) -> None:
        self._rate = rate
        self._battery = Battery(shape, rate * (1 - _EARLY_SHARE))
        self._decks = 0
        self._looks = list(LOOKS)
        self._found: Fairness | None = None
        self.certain = False
        """Bias was found, and either has a cause or still had none at the next look."""

    def add(self, decks: NDArray[np.integer[Any]]) -> None:
        while self._looks and not self.certain and self._decks + len(decks) >= self._looks[0]:
            due = self._looks.pop(0) - self._decks
            self._take(decks[:due])
            decks = decks[due:]
            self._look()
        self._take(decks)

    def gap(self) -> None:
        self._battery.gap()

    def verdict(self) -> Fairness:
        found = self._battery.verdict()
        if found.verdict != "bias" and self._found:
            found = self._found
        return replace(found, rate=self._rate)

    def _take(self, decks: NDArray[np.integer[Any]]) -> None:
        self._battery.add(decks)
        self._decks += len(decks)

    def _look(self) -> None:
        found = self._battery.verdict(self._rate * _EARLY_SHARE / len(LOOKS))
        if found.verdict == "bias":
            self.certain = bool(found.cause or self._found or not self._looks)
            self._found = found
