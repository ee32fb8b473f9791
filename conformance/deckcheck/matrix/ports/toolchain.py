"""Finding a port's tools, their versions, and the line that installs the missing ones."""

import contextlib
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from deckcheck.matrix.ports.manifest import Tool
from deckcheck.support.cache import cache_folder
from deckcheck.support.errors import CannotCheck
from deckcheck.support.files import write_whole
from deckcheck.support.text import clip, command_line, from_bytes

_PROBE_SECONDS = 60
_INSTALLERS = {
    "apt": ("apt-get", "install", "-y"),
    "dnf": ("dnf", "install", "-y"),
    "brew": ("brew", "install"),
}


@dataclass(frozen=True)
class Found:
    command: tuple[str, ...]
    version: str


@dataclass(frozen=True)
class Missing:
    problem: str
    install: Mapping[str, str]


@dataclass(frozen=True)
class Toolchain:
    found: dict[str, Found]
    missing: tuple[Missing, ...]

    @property
    def versions(self) -> dict[str, str]:
        return {name: tool.version for name, tool in self.found.items()}

    @property
    def problem(self) -> str | None:
        if not self.missing:
            return None
        problems = "; ".join(dict.fromkeys(tool.problem for tool in self.missing))
        install = install_command(self.missing)
        return f"{problems}. To install: {command_line(install)}" if install else problems


def find_tools(tools: Mapping[str, Tool], *, remembered: bool = False) -> Toolchain:
    """`remembered` takes the versions last seen for the same files, and starts no process."""
    answers = {name: _find(tool, remembered) for name, tool in tools.items()}
    return Toolchain(
        {name: tool for name, tool in answers.items() if isinstance(tool, Found)},
        tuple(tool for tool in answers.values() if isinstance(tool, Missing)),
    )


def package_manager() -> str:
    """This machine's; apt stands as the example where none is found."""
    return next((name for name, line in _INSTALLERS.items() if shutil.which(line[0])), "apt")


def packages(hints: Iterable[Mapping[str, str]], manager: str) -> list[str]:
    return list(dict.fromkeys(name for hint in hints for name in hint.get(manager, "").split()))


def install_command(missing: Iterable[Missing]) -> list[str]:
    manager = package_manager()
    names = packages((tool.install for tool in missing), manager)
    needs_sudo = manager != "brew" and sys.platform != "win32" and os.geteuid() != 0
    return [*["sudo"] * needs_sudo, *_INSTALLERS[manager], *names] if names else []


def words_of_variable(name: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(name, ""), posix=os.name != "nt")
    except ValueError as error:
        raise CannotCheck(f"the environment variable {name} cannot be split: {error}") from None


def _find(tool: Tool, remembered: bool) -> Found | Missing:
    chosen = words_of_variable(tool.env) if tool.env else []
    name, *arguments = chosen or [tool.command]
    home = os.environ.get(tool.home) if tool.home else None
    path = (home and shutil.which(name, path=Path(home, "bin"))) or shutil.which(name)
    if not path and chosen:
        return Missing(f"{name}, which {tool.env} names, is not installed", {})
    if not path:
        return Missing(f"{name} is not installed", tool.install)
    command = (str(Path(path).absolute()), *arguments)
    version = _version([*command, *tool.version], remembered)
    if version is None:
        return Missing(f"`{' '.join([name, *tool.version])}` fails", tool.install)
    if tool.at_least and _older(version, tool.at_least):
        return Missing(f"{name} is older than {tool.at_least} ({version})", tool.install)
    return Found(command, version)


def _older(version: str, least: str) -> bool:
    found = re.search(r"\d+(\.\d+)+", version) or re.search(r"\d+", version)
    if found is None:
        return False
    return [*map(int, found[0].split("."))] < [*map(int, least.split("."))]


def _version(command: list[str], remembered: bool) -> str | None:
    program = Path(command[0]).stat()
    identity = repr((command, program.st_mtime_ns, program.st_size))
    note = cache_folder("tools") / hashlib.sha256(identity.encode()).hexdigest()[:24]
    if remembered:
        with contextlib.suppress(OSError, ValueError):
            return note.read_text("utf-8")
    try:
        probe = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PROBE_SECONDS
        )
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None
    if probe.returncode != 0:
        note.unlink(missing_ok=True)
        return None
    lines = from_bytes(probe.stdout + b"\n" + probe.stderr).split("\n")
    # The JVM announces the options that it takes from the environment before anything else.
    telling = (line for line in lines if re.search(r"\d", line) and "Picked up" not in line)
    version = clip(next(telling, "unknown version").strip(), 200)
    with contextlib.suppress(CannotCheck):
        write_whole(note, version)
    return version
