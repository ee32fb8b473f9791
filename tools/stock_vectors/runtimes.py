"""The runtimes, and the small program that answers questions in each.

A question is a line `NAME LAYER N SEED`, and its answer is a line of numbers:

    words   the first N words of the generator
    draws   eight draws below N, as the shuffle makes them
    scaled  eight times, the runtime's own fraction times N, rounded down
    intn    eight results of Go's `Intn(N)`
    decks   0 to N - 1 after one shuffle, and then after a second

A seed in double quotes is text.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

PROGRAMS = Path(__file__).with_name("programs")
_TIME_LIMIT = 600


class Question(NamedTuple):
    name: str
    layer: str
    n: int
    seed: int | str

    @property
    def written_seed(self) -> str:
        return f'"{self.seed}"' if isinstance(self.seed, str) else str(self.seed)


@dataclass(frozen=True)
class Runtime:
    """Its commands run in a copy of `programs`. The program first prints the runtime's version."""

    shuffles: tuple[str, ...]
    run: tuple[str, ...]
    build: tuple[str, ...] = ()
    has_fractions: bool = True
    probe: tuple[str, ...] = ()
    """Fails if the program is there without a library that it needs."""

    @property
    def program(self) -> str:
        return (self.build or self.run)[0]

    def is_installed(self) -> bool:
        if not shutil.which(self.program):
            return False
        return not self.probe or subprocess.run(self.probe, capture_output=True).returncode == 0

    def ask(self, questions: Sequence[Question]) -> tuple[str, dict[Question, list[int]]]:
        """The runtime's version, and its answers."""
        lines = "".join(f"{q.name} {q.layer} {q.n} {q.written_seed}\n" for q in questions)
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(PROGRAMS, folder, dirs_exist_ok=True)
            if self.build:
                _output(self.build, folder, "")
            version, *answers = _output(self.run, folder, lines).splitlines()
        numbers = [list(map(int, answer.split())) for answer in answers]
        return version, dict(zip(questions, numbers, strict=True))


def _output(command: Sequence[str], folder: str, given: str) -> str:
    done = subprocess.run(
        command,
        cwd=folder,
        input=given,
        capture_output=True,
        encoding="utf-8",
        timeout=_TIME_LIMIT,
        env={**os.environ, "DOTNET_NOLOGO": "1", "DOTNET_CLI_TELEMETRY_OPTOUT": "1"},
    )
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)} failed:\n{done.stdout[-2000:]}{done.stderr}")
    return done.stdout


_LIBCXX = "-stdlib=libc++"
# C++14 is the last standard that has std::random_shuffle.
_COMPILE = ("-std=c++14", "-o", "answer", "answer.cpp")

RUNTIMES = {
    "python": Runtime(("python",), (sys.executable, "-X", "utf8", "answer.py")),
    "numpy": Runtime(("numpy", "numpy-legacy"), (sys.executable, "answer_numpy.py")),
    "java": Runtime(("java",), ("java", "Answer"), ("javac", "Answer.java")),
    "libstdc++": Runtime(
        ("libstdc++-mt19937", "libstdc++-default-engine", "libstdc++-random-shuffle"),
        ("./answer",),
        ("g++", *_COMPILE),
        has_fractions=False,
    ),
    "libc++": Runtime(
        ("libc++-mt19937", "libc++-default-engine"),
        ("./answer",),
        ("clang++", _LIBCXX, *_COMPILE),
        has_fractions=False,
        probe=("clang++", _LIBCXX, "-E", "-x", "c++", "-include", "random", os.devnull),
    ),
    "dotnet": Runtime(
        ("dotnet",),
        ("dotnet", "out/answer.dll"),
        ("dotnet", "build", "answer.csproj", "--disable-build-servers", "-o", "out"),
    ),
    # Go has PCG from 1.22 on.
    "go": Runtime(
        ("go", "go-pcg"), ("go", "run", "answer.go"), probe=("go", "list", "math/rand/v2")
    ),
    "ruby": Runtime(("ruby",), ("ruby", "answer.rb")),
    "php": Runtime(("php",), ("php", "answer.php"), has_fractions=False),
    "perl": Runtime(("perl",), ("perl", "answer.pl")),
    # No runtime ships these two, so this is a second implementation, written from the spec.
    "node": Runtime(("freecell", "mulberry32"), ("node", "answer.js")),
}
