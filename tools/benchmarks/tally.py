"""`deckcheck tally`, against a bare loop in C."""

from collections.abc import Iterator

from benchmarks._measuring import BASELINES, DECKCHECK, Bench, Row, at_most, command
from deckcheck.matrix.ports.port import BUNDLED


def measure(bench: Bench) -> Iterator[Row]:
    shuffles, loop = bench.scaled(50_000_000), bench.scratch / "loop"
    command("gcc", "-O2", "-I", BUNDLED / "c", "-o", loop, BASELINES / "tally_loop.c")()
    ours, bare = bench.side_by_side(
        command(*DECKCHECK, "tally", "--port", "c", "--shuffles", shuffles),
        command(loop, shuffles),
    )
    yield at_most(f"`tally` of {shuffles:,} on c", ours, "a bare C loop", bare, 1.2)
