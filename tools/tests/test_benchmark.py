"""The benchmark runs, at a size too small to mean anything. No time is asserted."""

import pytest

import benchmark
from harness import require


@pytest.mark.slow
@pytest.mark.parametrize(
    ("part", "rows"), [("interpreted", 2), ("simpler_ways", 3), ("tally", 1), ("audit", 1)]
)
def test_each_pair_is_measured(part, rows, tmp_path):
    require("c")
    require("perl")
    assert len(list(getattr(benchmark.Benchmark(tmp_path, 0.001, 1), part)())) == rows


def test_a_missed_target_is_shown_as_missed():
    assert not benchmark.at_most("ours", 1.6, "theirs", 1.0, 1.5).met
    assert not benchmark.at_least("ours", 19, "theirs", 1, 20).met
    assert benchmark.more("ours", 1.2, "theirs", 1.0, 0.25).met
