"""Checking a port in a compiled language, against its driver and the model."""

from collections.abc import Iterator

from benchmarks._measuring import Bench, Row, at_most, processor_seconds
from benchmarks._ports import checking, driver_alone, model_blocks


def measure(bench: Bench) -> Iterator[Row]:
    seeds = bench.scaled(1_000_000)
    for port in ("c", "cpp", "java-array", "java-object"):
        ours, driver, model = bench.side_by_side(
            checking(port, seeds),
            driver_alone(bench, port, seeds),
            lambda: sum(1 for _ in model_blocks(seeds)),
        )
        work = f"{port}, {seeds:,} seeds ({processor_seconds(checking(port, seeds)):.1f} s CPU)"
        against = f"the slower of its driver ({driver:.2f} s) and the model ({model:.2f} s)"
        yield at_most(work, ours, against, max(driver, model), 1.5)
