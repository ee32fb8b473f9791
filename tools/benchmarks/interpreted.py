"""Checking a port in an interpreted language, against its driver alone."""

from collections.abc import Iterator

from benchmarks._measuring import Bench, Row, at_most
from benchmarks._ports import checking, driver_alone


def measure(bench: Bench) -> Iterator[Row]:
    seeds = bench.scaled(50_000)
    for port in ("perl", "python"):
        ours, driver = bench.side_by_side(checking(port, seeds), driver_alone(bench, port, seeds))
        yield at_most(f"{port}, {seeds:,} seeds", ours, "its driver alone", driver, 1.25)
