"""Set up what is needed and run tox. It needs nothing but Python 3.11 or later.

tox and the Python packages go into .tox in the checkout. Compilers are installed only if you agree.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SETUP = ROOT / ".tox" / ".setup"
TOX_VERSION = (4, 41)
TASKS = {
    "matrix": "compare the ports",
    "tests": "run the tests",
    "lint": "run the linters",
    "lowest": "run the quick tests with the lowest versions of our dependencies",
}


def python_of(environment: Path) -> str:
    return str(environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def succeeds(*command: str, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else None
    try:
        return subprocess.run(command, cwd=ROOT, stdout=output, stderr=output).returncode == 0
    except OSError:
        return False


def give_up(message: str) -> None:
    print(message, file=sys.stderr)
    sys.exit(2)


def install(problems: list[str], command: list[str], *, agreed: bool) -> bool:
    """Name what is missing, and install it if the user agrees."""
    print("Missing:", *problems, sep="\n  ", file=sys.stderr)
    if not command:
        return False
    print(f"To install: {shlex.join(command)}", file=sys.stderr)
    if not agreed and not sys.stdin.isatty():
        print("Nothing was installed. Pass --yes to have that done.", file=sys.stderr)
        return False
    if not agreed and not user_agrees():
        return False
    if "apt-get" in command:
        succeeds(*command[: command.index("apt-get") + 1], "update", "-qq")
    if not succeeds(*command):
        give_up(f"`{shlex.join(command)}` failed.")
    return True


def user_agrees() -> bool:
    try:
        return input("Run that now? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def set_up_tox(*, agreed: bool) -> list[str]:
    python = python_of(SETUP)
    is_recent = f"from tox.version import version_tuple; assert version_tuple >= {TOX_VERSION}"
    if not succeeds(python, "-c", is_recent, quiet=True):
        if not succeeds(sys.executable, "-c", "import ensurepip", quiet=True):
            # Debian and Ubuntu ship this part of Python separately.
            package = f"python3.{sys.version_info.minor}-venv"
            command = ["apt-get", "install", "-y", package]
            if os.geteuid() != 0:
                command.insert(0, "sudo")
            if not install(["Python's venv module"], command, agreed=agreed):
                give_up("tox cannot be set up without it.")
        print("Installing tox into .tox/.setup", file=sys.stderr)
        made = succeeds(sys.executable, "-m", "venv", "--clear", str(SETUP))
        requirement = "tox>={}.{}".format(*TOX_VERSION)
        if not made or not succeeds(python, "-m", "pip", "install", "--quiet", requirement):
            give_up("tox could not be installed; see the messages above.")
    return [python, "-m", "tox", "run"]


def set_up_toolchains(tox: list[str], task: str, passed_on: list[str], *, agreed: bool) -> None:
    if not (ROOT / ".tox" / "matrix").exists():
        print("Installing deckcheck's Python packages into .tox/matrix", file=sys.stderr)
    found = subprocess.run(
        [*tox, "-qq", "-e", "missing", "--", task, *passed_on],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    reports = [line for line in found.stdout.splitlines() if line.startswith('{"problems"')]
    if not reports:
        give_up(f"{found.stdout}{found.stderr}The set-up failed; see the messages above.")
    missing = json.loads(reports[0])
    if missing["problems"] and not install(missing["problems"], missing["install"], agreed=agreed):
        print("Going on without them.", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="Other arguments go to `deckcheck run` or to pytest.",
        allow_abbrev=False,
    )
    parser.add_argument("task", choices=TASKS, help="; ".join(map(": ".join, TASKS.items())))
    parser.add_argument("--yes", action="store_true", help="install missing programs unasked")
    parser.add_argument("--set-up-only", action="store_true", help="stop before the task itself")
    options, passed_on = parser.parse_known_args()
    if sys.version_info < (3, 11):  # noqa: UP036
        give_up(f"deckcheck needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    tox = set_up_tox(agreed=options.yes)
    set_up_toolchains(tox, options.task, passed_on, agreed=options.yes)
    if options.set_up_only:
        return 0
    # A bare "--" would take the place of the default arguments.
    arguments = ["--", *passed_on] if passed_on else []
    return subprocess.run([*tox, "-q", "-e", options.task, *arguments], cwd=ROOT).returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
