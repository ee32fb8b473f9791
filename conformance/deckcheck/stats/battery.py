"""The battery: decks in, a block at a time, and one verdict out."""

from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckcheck.findings import Fairness, Finding, Measurement
from deckcheck.stats.shape import Shape
from deckcheck.stats.tails import as_p_value, log_binomial_tail


class Battery:
    """Tests a run of decks, accusing an unbiased shuffle with a chance of at most `rate`."""

    def __init__(self, shape: Shape, rate: float = 1e-6) -> None:
        self._shape, self._rate = shape, rate
        self._tops = np.zeros(len(shape.labels), np.int64)

    def add(self, decks: NDArray[np.integer[Any]]) -> None:
        """Take more decks, a row each, already known to be whole."""
        self._tops += np.bincount(decks[:, 0], minlength=len(self._tops))

    def gap(self) -> None:
        """Note that a deck was dropped here, so the next does not follow the last."""

    def verdict(self) -> Fairness:
        shape, decks = self._shape, int(self._tops.sum())
        if decks < 2 or shape.hands:
            return Fairness(
                verdict="not judged", decks=decks, rate=self._rate, reason="too little to go on."
            )
        card = int(self._tops.argmax())
        count, chance = int(self._tops[card]), shape.counts[card] / shape.size
        p_value = as_p_value(log_binomial_tail(count, decks, chance) + log(len(self._tops)))
        test = Measurement(
            test="one card in one place",
            view="the decks as dealt",
            statistic=count,
            expected=decks * chance,
            p_value=p_value,
            share=self._rate,
        )
        text = f"{shape.labels[card]} was on top {count} times; chance gives {test.expected:.0f}."
        finding = Finding(test=test.test, view=test.view, text=text, p_value=p_value)
        return Fairness(
            verdict="bias" if test.failed else "no bias found",
            decks=decks,
            rate=self._rate,
            tests=(test,),
            findings=(finding,) if test.failed else (),
        )
