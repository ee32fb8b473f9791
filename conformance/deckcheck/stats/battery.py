"""The battery: decks in, a block at a time, and one verdict out."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckcheck.results.fairness import Fairness
from deckcheck.stats import verdicts
from deckcheck.stats.kernels import Rows
from deckcheck.stats.plan import NARROWING, Plan
from deckcheck.stats.repeats import possible_rows
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import DealtAndMoves, count_block
from deckcheck.support.cores import usable_cores

# A block and its working copies should stay in the processor's second-level cache.
_BLOCK_CELLS = 1 << 20
_LARGEST_BLOCK = 1 << 14
_MOST_THREADS = 4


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
        self._guesses = self._plan.guesses
        self._one_way = possible_rows(shape) == 1
        self._block_size = min(_LARGEST_BLOCK, 1 << (_BLOCK_CELLS // shape.size).bit_length() - 1)
        self._decks = self._filled = 0
        self._follows_last = False
        self._views: DealtAndMoves | None = None
        self._first_blocks: list[tuple[Rows, NDArray[np.bool_]]] = []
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
            taken = decks[: len(self._follows) - self._filled]
            self._block[1 + self._filled : 1 + self._filled + len(taken)] = taken
            self._follows[self._filled] = self._follows_last
            self._follows_last = True
            self._filled += len(taken)
            self._decks += len(taken)
            decks = decks[len(taken) :]
            if self._filled == len(self._follows):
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
        views, blocks = self._views, self._first_blocks
        if self._filled:
            last = self._block[: 1 + self._filled], self._follows[: self._filled]
            rest = count_block(self._shape, self._plan.starts, self._guesses, *last)
            views = views + rest if views else rest
            blocks = blocks if self._decks > _LARGEST_BLOCK else [*blocks, last]
        assert views is not None
        return verdicts.judge(plan, views, lambda: self._without_repeats(blocks))

    def _open_block(self, previous: NDArray[np.integer[Any]]) -> None:
        """Blocks end at fixed deck numbers, so the caller's own cuts cannot change a result."""
        ends = [end for end in NARROWING if end > self._decks]
        end = min([*ends, (self._decks // self._block_size + 1) * self._block_size])
        dtype = np.uint8 if self._shape.size < 256 else np.uint16
        self._block: Rows = np.empty((1 + end - self._decks, self._shape.width), dtype)
        self._block[0] = previous
        self._follows = np.ones(end - self._decks, np.bool_)
        self._filled = 0

    def _close_block(self) -> None:
        job = self._shape, self._plan.starts, self._guesses, self._block, self._follows
        if self._decks <= _LARGEST_BLOCK:
            self._first_blocks.append((self._block, self._follows))
        if self._decks <= _LARGEST_BLOCK // 2:
            self._merge(count_block(*job))
        else:
            self._pool = self._pool or ThreadPoolExecutor(self._threads, "battery")
            self._running.append(self._pool.submit(count_block, *job))
        self._collect(leave=0 if self._decks in NARROWING else self._threads + 1)
        if self._views and self._decks in NARROWING:
            self._guesses = self._plan.narrowed(self._guesses, self._views)
        self._open_block(self._block[-1])

    def _collect(self, leave: int) -> None:
        while len(self._running) > leave:
            self._merge(self._running[0].result())
            self._running.popleft()

    def _merge(self, views: DealtAndMoves) -> None:
        self._views = self._views + views if self._views else views

    def _without_repeats(self, blocks: list[tuple[Rows, NDArray[np.bool_]]]) -> Fairness:
        """The verdict on the first decks with repeats left out, which tells seed from algorithm."""
        decks = np.concatenate([block[1:] for block, _ in blocks])
        follows = np.concatenate([flags for _, flags in blocks])
        new = _first_of_its_kind(decks)
        if self._shape.permutation and not self._shape.same_start:
            moves = np.take_along_axis(np.argsort(decks[:-1]), decks[1:], axis=1)
            new[1:] &= _first_of_its_kind(moves) | ~follows[1:]
        battery = Battery(replace(self._shape, judge_repeats=False), self._plan.rate)
        for at in np.flatnonzero(new):
            if not (follows[at] and new[at - 1]):
                battery.gap()
            battery.add(decks[at : at + 1])
        return battery.verdict()


def _first_of_its_kind(rows: NDArray[np.integer[Any]]) -> NDArray[np.bool_]:
    firsts: dict[bytes, int] = {}
    return np.array([firsts.setdefault(row.tobytes(), at) == at for at, row in enumerate(rows)])
