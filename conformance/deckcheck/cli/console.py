"""The terminal: results on standard output, remarks and progress on standard error."""

import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from deckcheck.support.activities import Advance, activities
from deckcheck.support.remarks import remark
from deckcheck.support.text import printable

_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_BETWEEN_LOG_LINES = 5
# The time left is estimated once the work has been timed for so long, and has moved so often.
_SECONDS_TO_LEARN_THE_PACE = 3
_MOVES_TO_LEARN_THE_PACE = 4
# It is withdrawn when the work has stood still for so many times its usual pause.
_PAUSES_TO_BE_STALLED = 5


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def write(text: str) -> bool:
    """Write text that is already safe. False if the reader has gone, which is not an error."""
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        return False
    return True


def show(lines: Iterable[str]) -> None:
    write("".join(printable(line) + "\n" for line in lines))


class Pace:
    """Estimates the time left from how fast the work has moved since it was last held up."""

    def __init__(self, now: float) -> None:
        self.restart(now, 0)

    def restart(self, now: float, done: float) -> None:
        self._began, self._done_before = now, done
        self._moved_at, self._done = now, done
        self._moves = 0

    def note(self, now: float, done: float) -> None:
        if done == self._done:
            return
        if done < self._done or self._moves == 0:
            # Start-up says nothing of the pace, so the clock starts at the first move.
            self.restart(now, done)
        self._moved_at, self._done = now, done
        self._moves += 1

    def seconds_left(self, now: float) -> float | None:
        timed = self._moved_at - self._began
        if timed < _SECONDS_TO_LEARN_THE_PACE or self._moves < _MOVES_TO_LEARN_THE_PACE:
            return None
        longest_pause = max(_PAUSES_TO_BE_STALLED * timed / self._moves, _SECONDS_TO_LEARN_THE_PACE)
        if now - self._moved_at > longest_pause or self._done >= 1:
            return None
        return timed * (1 - self._done) / (self._done - self._done_before)


@contextmanager
def progress(title: str) -> Iterator[Advance]:
    """A bar on a terminal; elsewhere, a line every few seconds."""
    latest = (0.0, "")
    finished = threading.Event()

    def advance(done: float, step: str) -> None:
        nonlocal latest
        latest = (done, step)

    def watch(display: Advance) -> None:
        pace = Pace(time.monotonic())
        while not finished.wait(_SECONDS_BETWEEN_LOOKS):
            display(latest[0], _details(*latest, pace))

    with (_bar if sys.stderr.isatty() else _log)(title) as display:
        watcher = threading.Thread(target=watch, args=(display,), daemon=True)
        watcher.start()
        try:
            yield advance
        finally:
            finished.set()
            watcher.join()


def _details(done: float, step: str, pace: Pace) -> str:
    """What follows the percentage."""
    now = time.monotonic()
    if under_way := activities():
        pace.restart(now, done)
        step = ", ".join(under_way)
    pace.note(now, done)
    seconds = pace.seconds_left(now)
    left = "" if seconds is None else f", about {duration(seconds)} left"
    return f"{left} ({step})" if step else left


@contextmanager
def _bar(title: str) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    console = Console(stderr=True, color_system="auto" if wants_colour(sys.stderr) else None)
    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=20),
        TextColumn("{task.percentage:3.0f}%{task.fields[details]}", markup=False),
        console=console,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(printable(title), total=1, details="")
        yield lambda done, details: bar.update(task, completed=done, details=printable(details))


@contextmanager
def _log(title: str) -> Iterator[Advance]:
    last_line = time.monotonic()

    def display(done: float, details: str) -> None:
        nonlocal last_line
        if time.monotonic() - last_line >= _SECONDS_BETWEEN_LOG_LINES:
            last_line = time.monotonic()
            remark(f"{title}: {done:.0%}{details}")

    yield display


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
