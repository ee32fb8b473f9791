"""Time the harness beside what limits it, pair by pair in one run, and print Markdown tables.

Every deckcheck time is the whole command's, start-up included, with builds already cached.
It needs Linux.
"""

import argparse
import pkgutil
import platform
import tempfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import benchmarks
from benchmarks._measuring import Bench, Row
from deckcheck.support.cores import usable_cores


def areas() -> list[str]:
    modules = pkgutil.iter_modules(benchmarks.__path__)
    return sorted(module.name for module in modules if not module.name.startswith("_"))


def measure(area: str, bench: Bench) -> Iterator[Row]:
    yield from import_module(f"benchmarks.{area}").measure(bench)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=areas(), help="measure this area")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--scale", type=float, default=1, help="a share of the usual sizes")
    options = parser.parse_args()
    print(f"{usable_cores()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| work | against | result | target | met |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), options.scale, options.repeats)
        for area in options.only or areas():
            for *cells, met in measure(area, bench):
                print("|", " | ".join([*cells, "yes" if met else "**no**"]), "|", flush=True)


if __name__ == "__main__":
    main()
