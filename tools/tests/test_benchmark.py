"""The benchmark runs, at a size too small to mean anything. No time is asserted."""

from importlib import import_module

import pytest

import benchmark
from benchmarks._measuring import Bench, at_least, at_most, more
from harness import require


def test_every_module_is_found_as_an_area():
    areas = benchmark.areas()
    assert {"audit", "reading", "memory"} <= set(areas)
    assert all(callable(import_module(f"benchmarks.{area}").measure) for area in areas)


@pytest.mark.weekly
@pytest.mark.parametrize(
    ("area", "rows"),
    [("interpreted", 2), ("simpler_ways", 3), ("tally", 1), ("audit", 1), ("reading", 7)],
)
def test_each_pair_is_measured(area, rows, tmp_path):
    require("c")
    require("perl")
    assert len(list(benchmark.measure(area, Bench(tmp_path, 0.001, 1)))) == rows


def test_a_missed_target_is_shown_as_missed():
    assert not at_most("ours", 1.6, "theirs", 1.0, 1.5).met
    assert not at_least("ours", 19, "theirs", 1, 20).met
    assert more("ours", 1.2, "theirs", 1.0, 0.25).met
