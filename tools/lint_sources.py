"""Hold the C, C++, Java and JavaScript outside ports/ to their compilers' warnings.

The ports have linters of their own, and the programs under tests are faulty on purpose.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ("conformance/deckcheck", "docs", "kits", "tools")
_WARNINGS = ("-Wall", "-Wextra", "-Werror", "-fsyntax-only")
# The kits borrow files from these two ports.
_C_HEADERS = "ports/c"
_JAVA_SOURCES = "ports/java-object/src"
_ONE_FILE_AT_A_TIME = {
    ".c": ("gcc", "-std=gnu11", *_WARNINGS, f"-I{_C_HEADERS}"),
    ".cpp": ("g++", "-std=c++14", *_WARNINGS, "-Wno-deprecated-declarations"),
    ".js": ("node", "--check"),
    ".mjs": ("node", "--check"),
}


def commands(folder: Path, scratch: str) -> Iterator[list[str]]:
    for suffix, linter in _ONE_FILE_AT_A_TIME.items():
        yield from ([*linter, str(path)] for path in sorted(folder.rglob(f"*{suffix}")))
    for package in sorted({path.parent for path in folder.rglob("*.java")}):
        javac = ["javac", "-Xlint:all", "-Werror", "-encoding", "UTF-8", "-d", scratch]
        yield [*javac, "-sourcepath", _JAVA_SOURCES, *map(str, sorted(package.glob("*.java")))]


def is_clean(folder: Path) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        runs = [subprocess.run(command, cwd=ROOT) for command in commands(folder, scratch)]
    return all(run.returncode == 0 for run in runs)


if __name__ == "__main__":
    verdicts = [is_clean(ROOT / folder) for folder in FOLDERS]
    sys.exit(0 if all(verdicts) else 1)
