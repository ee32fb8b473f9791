"""Timing work side by side, and the rows of the table."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
BASELINES = ROOT / "tools" / "baselines"
DECKCHECK = (sys.executable, "-m", "deckcheck")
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


def processor_seconds(work: Work) -> float:
    """Of all the processes that it starts. Divided by the cores, it is a floor for the time."""
    before = os.times()
    work()
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def peak_megabytes(*arguments: object) -> float:
    """Of the harness alone, when given these arguments."""
    line = [sys.executable, "-c", _PEAK_MEMORY, *map(str, arguments)]
    kibibytes = int(subprocess.run(line, capture_output=True, check=True).stderr.split()[-1])
    return kibibytes * 1024 / 1e6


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


@dataclass(frozen=True)
class Bench:
    scratch: Path
    scale: float
    """A share of the usual sizes."""
    repeats: int

    def scaled(self, count: int) -> int:
        return max(int(count * self.scale), 10)

    def side_by_side(self, *works: Work) -> list[float]:
        """Median seconds of each. They take turns, so that a slow spell falls on all alike."""
        times: list[list[float]] = [[] for _ in works]
        for _ in range(self.repeats):
            for work, seconds in zip(works, times, strict=True):
                began = time.perf_counter()
                work()
                seconds.append(time.perf_counter() - began)
        return list(map(median, times))
