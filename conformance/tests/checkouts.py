"""Copies of the project, and running the shell of CI jobs in them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from harness import ROOT


def copy_project(folder, *parts):
    """What it takes to build and run deckcheck, and these other parts. It has no ports yet."""
    for part in ("conformance/deckcheck", "python/refdeck", "spec", "kits", "tools", *parts):
        caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / part, folder / part, ignore=caches, dirs_exist_ok=True)
    for file in ("tox.ini", "toxfile.py", "pyproject.toml", "conftest.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, folder)
    return folder


def shell(script, cwd, project=ROOT, **variables):
    """Run a script as GitHub's `bash` does, with `deckcheck` taken from that project."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("TOX_")}
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
    env["PYTHONPATH"] = f"{project / 'conformance'}{os.pathsep}{project / 'python'}"
    env |= {name: str(value) for name, value in variables.items()}
    command = ["bash", "-eo", "pipefail", "-c", script]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
