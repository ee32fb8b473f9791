"""What tox adds to a run."""

import sys
from collections.abc import Iterator

from benchmarks._measuring import DECKCHECK, Bench, Row, command, more


def measure(bench: Bench) -> Iterator[Row]:
    tox = command(sys.executable, "-m", "tox")
    tox()
    ours, bare = bench.side_by_side(tox, command(*DECKCHECK, "run"))
    yield more("warm `tox`", ours, "`deckcheck run`", bare, 3)
