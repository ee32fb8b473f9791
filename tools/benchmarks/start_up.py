"""How long a command takes to start."""

import sys
from collections.abc import Iterator

from benchmarks._measuring import DECKCHECK, Bench, Row, command, more


def measure(bench: Bench) -> Iterator[Row]:
    command(*DECKCHECK, "list")()
    for word in ("--help", "list"):
        times = bench.side_by_side(command(*DECKCHECK, word), command(sys.executable, "-c", "pass"))
        yield more(f"`deckcheck {word}`", times[0], "`python -c pass`", times[1], 0.25)
