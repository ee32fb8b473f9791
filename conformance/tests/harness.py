"""Running deckcheck as a user does, and making broken ports from the real ones."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from deckcheck.matrix.port_run import Conditions
from deckcheck.matrix.ports.port import find_port
from deckcheck.matrix.ports.toolchain import toolchain_of
from deckcheck.matrix.run import run_matrix
from deckcheck.results.run import Settings

ROOT = Path(__file__).parents[2]
VECTORS = json.loads((ROOT / "spec" / "vectors.json").read_text("utf-8"))
COMMAND = [sys.executable, "-m", "deckcheck"]


def deckcheck(*arguments, cwd=None, env=None):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert "Traceback (most" not in done.stderr
    return done


def flat(text):
    """Without the wrapping."""
    return " ".join(text.split())


def require(name):
    """Skip where a port's toolchain is missing, but never in CI."""
    if problem := toolchain_of(find_port(name), remembered=True).problem:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(problem)


def weekly_but(usual, cases):
    """Parameters, of which only the usual ones are in every run."""
    return [pytest.param(case, marks=() if case in usual else pytest.mark.weekly) for case in cases]


def copy_port(name, parent, *edits):
    """A copy of a bundled port, with each `(file, old, new)` applied.

    The Python port gets a `refdeck` of its own, so that its library can be broken too.
    """
    require(name)
    folder = parent / f"my {name}"
    caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "ports" / name, folder, ignore=caches)
    if name == "python":
        shutil.copytree(ROOT / "python" / "refdeck", folder / "refdeck", ignore=caches)
    for file, old, new in edits:
        edit(folder / file, old, new)
    return folder


def edit(path, old, new):
    """Replace the first `old`; an empty one appends."""
    text = path.read_text("utf-8")
    assert old in text, f"{path.name} no longer has {old!r}"
    path.write_text(text.replace(old, new, 1) if old else text + new, "utf-8")


def python_port(parent, statement, *edits):
    """The Python port, with a statement that is run before it serves each `request`."""
    hook = "    def answer(self, request: str) -> str:\n"
    indented = "".join(f"        {line}\n" for line in statement.split("\n"))
    imports = ("driver.py", "import sys\n", "import os, subprocess, sys, time\n")
    return copy_port("python", parent, ("driver.py", hook, hook + indented), imports, *edits)


def column_of(port, *only, explain=True, timeout=60, **settings):
    conditions = Conditions(explain=explain, timeout=timeout)
    settings = Settings(only=only, **settings)
    return run_matrix([find_port(str(port))], settings, conditions, required=True).columns[0]


def roots(column):
    return [
        cell for cell in column.with_status("fail") if not (cell.follows_from or cell.check_after)
    ]


def requests_in(scenario_text):
    return [line[2:] for line in scenario_text.split("\n") if line.startswith("> ")]
