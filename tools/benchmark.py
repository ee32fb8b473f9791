"""Time the harness beside what limits it, pair by pair in one run, and print Markdown tables.

Every deckcheck time is the whole command's, start-up included, with builds already cached.
It needs Linux.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from deckcheck import spec
from deckcheck.matrix.checks.bulk_comparison import LARGEST_BLOCK
from deckcheck.matrix.model import bulk
from deckcheck.matrix.model.printing import BlockPrinter
from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.opening import open_target
from deckcheck.matrix.ports.port import BUNDLED, find_port
from deckcheck.matrix.session import encode
from deckcheck.spec.notation import Layout
from refdeck import deal_for_seed

ROOT = Path(__file__).resolve().parents[1]
BASELINES = Path(__file__).with_name("baselines")
DECKCHECK = (sys.executable, "-m", "deckcheck")
STANDARD = Profile(find_port("python")).shuffles["standard"]
Work = Callable[[], object]

# Linux's own figure, since getrusage would give this benchmark's peak if that were higher.
_PEAK_MEMORY = """
import atexit, re, runpy, sys
peak = lambda: re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
atexit.register(lambda: print(peak(), file=sys.stderr))
runpy.run_module("deckcheck")
"""


class Row(NamedTuple):
    work: str
    against: str
    result: str
    target: str
    met: bool


def command(*words: object, stdin: Path = Path(os.devnull), cwd: Path = ROOT) -> Work:
    def run() -> None:
        with stdin.open("rb") as source:
            quiet = subprocess.DEVNULL
            line = list(map(str, words))
            subprocess.run(line, stdin=source, stdout=quiet, stderr=quiet, cwd=cwd, check=True)

    return run


def checking(port: str, seeds: int) -> Work:
    only = ("--only", "shuffle.matches", "--shuffle", "standard")
    return command(*DECKCHECK, "run", port, *only, "--seeds", seeds)


def processor_seconds(work: Work) -> float:
    """Of all the processes that it starts. Divided by the cores, it is a floor for the time."""
    before = os.times()
    work()
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def model_blocks(seeds: int) -> Iterator[bulk.Decks]:
    for start in range(0, seeds, LARGEST_BLOCK):
        yield bulk.deals(STANDARD, range(start, min(start + LARGEST_BLOCK, seeds)))


def at_most(work: str, ours: float, against: str, theirs: float, target: float) -> Row:
    ratio = ours / theirs
    both = f"{work}: {ours:.2f} s", f"{against}: {theirs:.2f} s"
    return Row(*both, f"{ratio:.2f} times the time", f"at most {target:g}", ratio <= target)


def at_least(work: str, ours: float, against: str, theirs: float, target: float) -> Row:
    ratio = ours / theirs
    both = f"{work}: {ours:,.0f} decks/s", f"{against}: {theirs:,.0f} decks/s"
    return Row(*both, f"{ratio:,.0f} times as fast", f"at least {target:g}", ratio >= target)


def more(work: str, ours: float, against: str, theirs: float, target: float) -> Row:
    both = f"{work}: {ours:.2f} s", f"{against}: {theirs:.2f} s"
    return Row(*both, f"{ours - theirs:+.2f} s", f"at most +{target:g} s", ours - theirs <= target)


class Benchmark:
    def __init__(self, scratch: Path, scale: float, repeats: int) -> None:
        self._scratch, self._scale, self._repeats = scratch, scale, repeats

    def _scaled(self, count: int) -> int:
        return max(int(count * self._scale), 10)

    def _side_by_side(self, *works: Work) -> list[float]:
        """Median seconds of each. They take turns, so that a slow spell falls on all alike."""
        times: list[list[float]] = [[] for _ in works]
        for _ in range(self._repeats):
            for work, seconds in zip(works, times, strict=True):
                began = time.perf_counter()
                work()
                seconds.append(time.perf_counter() - began)
        return list(map(median, times))

    def _driver_alone(self, port: str, seeds: int) -> Work:
        requests = self._scratch / "requests"
        with open_target(port, "standard", None, 10) as target:
            requests.write_bytes(encode(target.deal_requests("%d")) * seeds % tuple(range(seeds)))
            build = target.session.build
        return command(
            *build.expand(build.port.manifest.commands.run), stdin=requests, cwd=build.folder
        )

    def interpreted(self) -> Iterator[Row]:
        seeds = self._scaled(50_000)
        for port in ("perl", "python"):
            ours, driver = self._side_by_side(
                checking(port, seeds), self._driver_alone(port, seeds)
            )
            yield at_most(f"{port}, {seeds:,} seeds", ours, "its driver alone", driver, 1.25)

    def compiled(self) -> Iterator[Row]:
        seeds = self._scaled(1_000_000)
        for port in ("c", "cpp", "java-array", "java-object"):
            ours, driver, model = self._side_by_side(
                checking(port, seeds),
                self._driver_alone(port, seeds),
                lambda: sum(1 for _ in model_blocks(seeds)),
            )
            work = f"{port}, {seeds:,} seeds ({processor_seconds(checking(port, seeds)):.1f} s CPU)"
            against = f"the slower of its driver ({driver:.2f} s) and the model ({model:.2f} s)"
            yield at_most(work, ours, against, max(driver, model), 1.5)

    def simpler_ways(self) -> Iterator[Row]:
        seeds, few = self._scaled(1_000_000), self._scaled(1000)
        with open_target("c", "standard", None, 10) as target:
            build = target.session.build
            driver = build.expand(build.port.manifest.commands.run)
            cases = [target.deal_requests(seed) for seed in range(10 * few)]
        ways = (
            (
                "the plain reference",
                20,
                10 * few,
                lambda: list(map(deal_for_seed, range(10 * few))),
            ),
            ("a process a case", 200, few, partial(_a_process_a_case, driver, cases[:few])),
            ("one request at a time", 10, 10 * few, partial(_one_at_a_time, driver, cases)),
        )
        ours, *others = self._side_by_side(checking("c", seeds), *(way[-1] for way in ways))
        for (name, least, decks, _), seconds in zip(ways, others, strict=True):
            yield at_least("c", seeds / ours, name, decks / seconds, least)

    def tally(self) -> Iterator[Row]:
        shuffles, loop = self._scaled(50_000_000), self._scratch / "loop"
        command("gcc", "-O2", "-I", BUNDLED / "c", "-o", loop, BASELINES / "tally_loop.c")()
        ours, bare = self._side_by_side(
            command(*DECKCHECK, "tally", "--port", "c", "--shuffles", shuffles),
            command(loop, shuffles),
        )
        yield at_most(f"`tally` of {shuffles:,} on c", ours, "a bare C loop", bare, 1.2)

    def audit(self) -> Iterator[Row]:
        decks, file = self._scaled(1_000_000), self._scratch / "decks.txt"
        spellings = [spelling.encode() for spelling in spec.named_notation("canonical").spellings]
        printer = BlockPrinter(spellings, [gap.encode() for gap in (*Layout().gaps(52)[:-1], "\n")])
        with file.open("wb") as output:
            output.writelines(map(printer.print, model_blocks(decks)))
        ours, plain = self._side_by_side(
            command(*DECKCHECK, "audit", file),
            command(sys.executable, BASELINES / "position_table.py", file),
        )
        yield at_most(
            f"`audit` of {decks:,} decks", ours, "the position table in plain Python", plain, 0.5
        )

    def start_up(self) -> Iterator[Row]:
        command(*DECKCHECK, "list")()
        for word in ("--help", "list"):
            times = self._side_by_side(
                command(*DECKCHECK, word), command(sys.executable, "-c", "pass")
            )
            yield more(f"`deckcheck {word}`", times[0], "`python -c pass`", times[1], 0.25)

    def tox(self) -> Iterator[Row]:
        tox = command(sys.executable, "-m", "tox")
        tox()
        ours, bare = self._side_by_side(tox, command(*DECKCHECK, "run"))
        yield more("warm `tox`", ours, "`deckcheck run`", bare, 3)

    def memory(self) -> Iterator[Row]:
        compiled = ("c", "cpp", "java-array", "rust")
        for ports, seeds in ((), 1000), *((compiled, n) for n in (1000, 10_000, 1_000_000)):
            arguments = ["run", *ports, "--seeds", str(self._scaled(seeds))]
            line = [sys.executable, "-c", _PEAK_MEMORY, *arguments]
            peak = int(subprocess.run(line, capture_output=True, check=True).stderr.split()[-1])
            megabytes = peak * 1024 / 1e6
            work = f"`{' '.join(arguments)}`"
            yield Row(
                work,
                "the harness's peak memory",
                f"{megabytes:.0f} MB",
                "under 300 MB",
                megabytes < 300,
            )


# Neither of these two checks the cards, which is to their advantage.
def _a_process_a_case(driver: list[str], cases: Sequence[list[str]]) -> None:
    for requests in cases:
        subprocess.run(driver, input=encode(requests), stdout=subprocess.PIPE, check=True)


def _one_at_a_time(driver: list[str], cases: Sequence[list[str]]) -> None:
    with subprocess.Popen(driver, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin is not None
        assert process.stdout is not None
        for request in (request for requests in cases for request in requests):
            process.stdin.write(encode([request]))
            process.stdin.flush()
            while not process.stdout.readline().startswith(b"= "):
                pass


PARTS = ("interpreted", "compiled", "simpler_ways", "tally", "audit", "start_up", "tox", "memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--scale", type=float, default=1, help="a share of the usual sizes")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| work | against | result | target | met |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(Path(scratch), options.scale, options.repeats)
        for part in options.only or PARTS:
            for *cells, met in getattr(benchmark, part)():
                print("|", " | ".join([*cells, "yes" if met else "**no**"]), "|", flush=True)


if __name__ == "__main__":
    main()
