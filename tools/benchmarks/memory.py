"""The harness's peak memory while it checks ports."""

from collections.abc import Iterator

from benchmarks._measuring import Bench, Row, peak_megabytes

MOST_MEGABYTES = 300


def measure(bench: Bench) -> Iterator[Row]:
    compiled = ("c", "cpp", "java-array", "rust")
    for ports, seeds in ((), 1000), *((compiled, n) for n in (1000, 10_000, 1_000_000)):
        arguments = ["run", *ports, "--seeds", str(bench.scaled(seeds))]
        megabytes = peak_megabytes(*arguments)
        yield Row(
            f"`{' '.join(arguments)}`",
            "the harness's peak memory",
            f"{megabytes:.0f} MB",
            f"under {MOST_MEGABYTES} MB",
            megabytes < MOST_MEGABYTES,
        )
