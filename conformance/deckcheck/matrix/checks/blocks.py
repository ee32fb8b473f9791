"""Cutting long work into blocks that a port answers in a fraction of its time-out."""

import time
from collections.abc import Iterator

_FIRST_BLOCK = 16
_TARGET_SECONDS = 0.4
_GROWTH = 16


def paced_blocks(total: int, largest: int) -> Iterator[slice]:
    """Slices that cover `total` items, each sized by the pace so far.

    A driver may hold its answers until it has read all that was sent, so a block that is too
    large for a slow port would look like a hang.
    """
    began = time.monotonic()
    start, size = 0, _FIRST_BLOCK
    while start < total:
        stop = min(start + size, total)
        yield slice(start, stop)
        pace = stop / max(time.monotonic() - began, 1e-9)
        start, size = stop, max(1, min(size * _GROWTH, largest, int(pace * _TARGET_SECONDS)))
