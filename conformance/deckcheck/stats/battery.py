"""The battery: decks in, a block at a time, and one verdict out."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckcheck.results.fairness import Fairness
from deckcheck.stats import verdicts
from deckcheck.stats.focus import Focus, Shortlist, narrowed, shortlist
from deckcheck.stats.kernels import Rows
from deckcheck.stats.plan import Plan
from deckcheck.stats.repeats import possible_rows
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import DealtAndMoves, DeckBlock
from deckcheck.support.cores import usable_cores

# A block and its working copies should stay in the processor's second-level cache.
_BLOCK_CELLS = 1 << 20
_LARGEST_BLOCK = 1 << 14
_MOST_THREADS = 4
# Beside the usual guesses at the draws, so many are followed after the first block, and so many
# after `THOROUGH_DECKS`.
_GUESSES_KEPT, _GUESSES_KEPT_TO_THE_END = 3, 2
THOROUGH_DECKS = 1 << 16
"""After these, each two positions are no longer compared for rank and suit."""


class Battery:
    """Tests a run of decks, accusing an unbiased shuffle with a chance of at most `rate`.

    The rate is for one verdict on a number of decks that was not chosen by looking at them.
    One battery serves one thread; separate batteries share nothing.
    """

    def __init__(self, shape: Shape, rate: float = 1e-6) -> None:
        if not 1e-100 <= rate < 1:
            raise ValueError(f"the false-alarm rate must lie between 1e-100 and 1, not {rate}")
        self._shape = shape
        self._plan = Plan(shape, rate)
        self._one_way = possible_rows(shape) == 1
        self._block_size = min(_LARGEST_BLOCK, 1 << (_BLOCK_CELLS // shape.size).bit_length() - 1)
        self._decks = self._filled = 0
        self._follows_last = False
        self._first: DeckBlock | None = None
        self._counted: DealtAndMoves | None = None
        self._focus = Focus(shape.dealings, ())
        self._threads = min(usable_cores(), _MOST_THREADS)
        self._pool: ThreadPoolExecutor | None = None
        self._running: deque[Future[DealtAndMoves]] = deque()
        self._open_block(np.arange(shape.width) % len(shape.labels))

    def add(self, decks: NDArray[np.integer[Any]]) -> None:
        """Take more decks, a row each, already known to be whole."""
        if len(decks) and decks.shape[1:] != (self._shape.width,):
            raise ValueError(f"expected rows of {self._shape.width} cards, not {decks.shape}")
        if self._one_way:
            self._decks += len(decks)
            return
        while len(decks):
            taken = decks[: self._block_size - self._filled]
            self._block[1 + self._filled : 1 + self._filled + len(taken)] = taken
            self._follows[self._filled] = self._follows_last
            self._follows_last = True
            self._filled += len(taken)
            self._decks += len(taken)
            decks = decks[len(taken) :]
            if self._filled == self._block_size:
                self._close_block()

    def gap(self) -> None:
        """Note that a deck was dropped here, so the next does not follow the last."""
        self._follows_last = False

    def verdict(self, rate: float | None = None) -> Fairness:
        """Judge the decks so far, at the battery's own rate or at another."""
        plan = self._plan if rate is None else Plan(self._shape, rate)
        if reason := verdicts.why_not_judged(plan, self._decks):
            return verdicts.not_judged(plan, self._decks, reason)
        self._collect(leave=0)
        if self._pool:
            self._pool.shutdown()
            self._pool = None
        if self._first and self._counted:
            first, counted = self._first, self._counted
            if self._filled:
                counted += self._count(*self._taken(), self._focus, self._decks)
            views = shortlist(plan, counted, first).views
        else:
            first = DeckBlock(self._shape, *self._taken())
            counted, (views, _) = self._count_first(first)
        return verdicts.judge(plan, counted, views, first, lambda: _without_repeats(plan, first))

    def _taken(self) -> tuple[Rows, NDArray[np.bool_]]:
        return self._block[: 1 + self._filled], self._follows[: self._filled]

    def _open_block(self, previous: NDArray[np.integer[Any]]) -> None:
        """Blocks end at fixed deck numbers, so the caller's own cuts cannot change a result."""
        dtype = np.uint8 if self._shape.size < 256 else np.uint16
        self._block: Rows = np.empty((1 + self._block_size, self._shape.width), dtype)
        self._block[0] = previous
        self._follows = np.ones(self._block_size, np.bool_)
        self._filled = 0

    def _count_first(self, first: DeckBlock) -> tuple[DealtAndMoves, Shortlist]:
        """The first block is counted under every dealing, and picks the guesses to follow."""
        counted = first.count(self._shape.dealings, with_alike=True)
        chosen = shortlist(self._plan, counted, first)
        return first.with_draws(counted, chosen.guesses), chosen

    def _count(
        self, rows: Rows, follows: NDArray[np.bool_], focus: Focus, last_deck: int
    ) -> DealtAndMoves:
        block = DeckBlock(self._shape, rows, follows)
        counted = block.count(focus.dealings, with_alike=last_deck <= THOROUGH_DECKS)
        return block.with_draws(counted, focus.guesses)

    def _close_block(self) -> None:
        if self._first is None:
            self._first = DeckBlock(self._shape, *self._taken())
            self._counted, chosen = self._count_first(self._first)
            self._focus = narrowed(self._plan, self._counted, chosen.guesses, _GUESSES_KEPT, False)
        else:
            self._pool = self._pool or ThreadPoolExecutor(self._threads, "battery")
            job = self._pool.submit(self._count, *self._taken(), self._focus, self._decks)
            self._running.append(job)
            self._collect(leave=0 if self._decks == THOROUGH_DECKS else self._threads + 1)
        if self._counted and self._decks == THOROUGH_DECKS:
            guesses = self._focus.guesses
            focus = narrowed(self._plan, self._counted, guesses, _GUESSES_KEPT_TO_THE_END, True)
            dealings = [each for each in focus.dealings if each in self._focus.dealings]
            self._focus = focus._replace(dealings=dealings)
        self._open_block(self._block[-1])

    def _collect(self, leave: int) -> None:
        while self._counted and len(self._running) > leave:
            self._counted += self._running[0].result()
            self._running.popleft()


def _without_repeats(plan: Plan, first: DeckBlock) -> Fairness:
    """The verdict on the first decks with repeats left out, which tells seed from algorithm."""
    shape, decks, follows = plan.shape, first.dealt.rows.T, first.follows
    new = _first_of_its_kind(decks)
    if first.moves:
        new[follows] &= _first_of_its_kind(first.moves.rows.T)
    battery = Battery(replace(shape, judge_repeats=False), plan.rate)
    for at in np.flatnonzero(new):
        if not (follows[at] and new[at - 1]):
            battery.gap()
        battery.add(decks[at : at + 1])
    return battery.verdict()


def _first_of_its_kind(rows: NDArray[np.integer[Any]]) -> NDArray[np.bool_]:
    firsts: dict[bytes, int] = {}
    return np.array([firsts.setdefault(row.tobytes(), at) == at for at, row in enumerate(rows)])
