"""The terminal: results on standard output, remarks and progress on standard error."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from deckcheck.support.errors import CannotCheck
from deckcheck.support.remarks import remark
from deckcheck.support.text import printable

Advance = Callable[[float, str], None]
"""Takes the share of the work that is done, 0 to 1, and a few words on the step under way."""

_SECONDS_BETWEEN_LOG_LINES = 5


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def write(text: str) -> bool:
    """Write text that is already safe. False if the reader has gone, which is no fault."""
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Otherwise Python would try to flush again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise CannotCheck(f"standard output cannot be written: {error.strerror}") from None
        return False
    return True


def show(lines: Iterable[str]) -> None:
    write("".join(printable(line) + "\n" for line in lines))


@contextmanager
def progress(title: str) -> Iterator[Advance]:
    """A bar with the time left on a terminal; elsewhere, a line every few seconds."""
    if not sys.stderr.isatty():
        yield _log_lines(title)
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    console = Console(stderr=True, color_system="auto" if wants_colour(sys.stderr) else None)
    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=20),
        TextColumn("{task.percentage:3.0f}%"),
        TimeRemainingColumn(),
        TextColumn("left  {task.fields[step]}", markup=False),
        console=console,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(printable(title), total=1, step="")
        yield lambda done, step: bar.update(task, completed=done, step=printable(step))


def _log_lines(title: str) -> Advance:
    began = last_line = time.monotonic()

    def advance(done: float, step: str) -> None:
        nonlocal last_line
        now = time.monotonic()
        if done > 0 and now - last_line >= _SECONDS_BETWEEN_LOG_LINES:
            last_line = now
            # The first seconds often go on a build, and say nothing of the pace.
            pace_known = done > 0.1 or now - began > 4 * _SECONDS_BETWEEN_LOG_LINES
            left = f", about {duration((now - began) * max(1 - done, 0) / done)} left" * pace_known
            remark(f"{title}: {done:.0%}{left}" + (f" ({step})" if step else ""))

    return advance


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
