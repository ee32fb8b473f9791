"""The library that sets a program's clock or seed, and the values that it is given."""

import hashlib
import os
import platform
import random
import shlex
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator
from enum import Enum
from pathlib import Path

from deckcheck.audit.programs.program import Program, Variables
from deckcheck.support import processes
from deckcheck.support.cache import cache_folder
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import quoted

_SOURCE = Path(__file__).with_name("clock.c")
_COMPILERS = ("cc", "gcc", "clang")
_BUILD_SECONDS = 60
_BILLION = 10**9
# Roughly, so that the milliseconds, microseconds and nanoseconds all change.
_HALF_A_SECOND = 501_001_001
# November 2023. A time in the future would make a wait with a deadline last for years.
_LATEST_SECOND = 1_700_000_000
# Seeds are kept apart by their microseconds too, while that is easy.
_RUNS_WITH_OWN_MICROSECOND = 500_000

_building = threading.Lock()


class NoControl(Exception):
    """The program's clock or seed cannot be set. The message says why."""


class Lever(Enum):
    """What the library varies from run to run. Each value is a variable that it reads."""

    CLOCK = "DECKCHECK_TIME"
    FIRST_SEED = "DECKCHECK_SEED"
    OWN_SEED = "DECKCHECK_RESEED"


def library_folder() -> Path:
    return cache_folder("clock")


def build_library() -> Path:
    if sys.platform != "linux":
        raise NoControl("that works only on Linux")
    digest = hashlib.sha256(_SOURCE.read_bytes()).hexdigest()[:12]
    try:
        library = library_folder() / f"clock-{platform.machine()}-{digest}.so"
        with _building:
            if not library.exists():
                _compile(library)
    except (CannotCheck, OSError, ValueError) as error:
        raise NoControl(f"the library for it could not be built: {error}") from None
    return library


def _compile(library: Path) -> None:
    chosen = shlex.split(os.environ.get("CC", ""))
    candidates = [chosen] if chosen else [[name] for name in _COMPILERS]
    compiler = next((words for words in candidates if shutil.which(words[0])), None)
    if compiler is None:
        names = ", ".join(words[0] for words in candidates)
        raise NoControl(f"that needs a C compiler, and none was found (tried {names})")
    with tempfile.TemporaryDirectory(dir=library.parent) as scratch:
        built = Path(scratch, library.name)
        command = [*compiler, "-shared", "-fPIC", "-O1", "-o", str(built), str(_SOURCE), "-ldl"]
        status, output = processes.run(command, timeout=_BUILD_SECONDS)
        if status != 0:
            raise NoControl(f"{compiler[0]} could not build the library for it: {quoted(output)}")
        built.replace(library)


def scattered_times() -> Iterator[int]:
    """Nanoseconds since 1970, the same in every audit.

    Many generators turn neighbouring seeds into similar first numbers, so the times are
    scattered. No two give the same seed in any usual unit, even when it is cut to 32 bits.
    """
    rng = random.Random(0)
    used: set[tuple[object, int]] = set()
    made = 0
    while True:
        time = rng.randrange(_BILLION, _LATEST_SECOND * _BILLION)
        seeds: set[tuple[object, int]] = {
            ((unit, modulus), time // unit % modulus)
            for unit in (1, 10**3, 10**6, _BILLION)
            for modulus in (2**31 - 1, 2**31)
        }
        seeds.add(("nanosecond", time % _BILLION))
        if made < _RUNS_WITH_OWN_MICROSECOND:
            seeds.add(("microsecond", time % _BILLION // 1000))
        if used.isdisjoint(seeds):
            used |= seeds
            made += 1
            yield time


class Control:
    """Gives each run its own time or seed. The same run number always gets the same one."""

    def __init__(self, library: Path, lever: Lever, program: Program) -> None:
        self.lever = lever
        self._times: list[int] = []
        self._more_times = scattered_times()
        inherited = {**os.environ, **program.environment}
        added = {"LD_PRELOAD": str(library), "ASAN_OPTIONS": "verify_asan_link_order=0"}
        if " " in str(library):  # LD_PRELOAD is split at spaces.
            added |= {"LD_PRELOAD": library.name, "LD_LIBRARY_PATH": str(library.parent)}
        self._loading = {
            name: f"{value}:{inherited[name]}" if inherited.get(name) else value
            for name, value in added.items()
        }

    def variables(self, run: int) -> Variables:
        while len(self._times) < run:
            self._times.append(next(self._more_times))
        return self._at(self._times[run - 1])

    def in_the_same_second(self) -> Variables:
        """The time of the first run, moved by half a second."""
        second, fraction = divmod(next(scattered_times()), _BILLION)
        return self._at(second * _BILLION + (fraction + _HALF_A_SECOND) % _BILLION)

    def _at(self, time: int) -> Variables:
        value = time if self.lever is Lever.CLOCK else time // _BILLION
        return {**self._loading, self.lever.value: str(value)}
