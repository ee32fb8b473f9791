"""Finding a port's tools, their versions, and the command that installs the missing ones."""

import contextlib
import hashlib
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from deckcheck.matrix.ports.manifest import Tool
from deckcheck.matrix.ports.port import Port
from deckcheck.matrix.ports.programs import missing_programs
from deckcheck.support import processes
from deckcheck.support.cache import cache_folder
from deckcheck.support.errors import CannotCheck
from deckcheck.support.files import write_whole
from deckcheck.support.text import clip, command_line, quoted

_PROBE_SECONDS = 60
_PROBE_BYTES = 1_000_000
_MAX_VERSION_LENGTH = 200
_UNKNOWN_VERSION = "unknown version"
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


def toolchain_of(
    port: Port, *, for_lint: bool = False, remembered: bool = False, probe: bool = True
) -> Toolchain:
    """The port's declared tools, and any other program that its commands need and cannot find."""
    if port.platform_problem:
        return Toolchain({}, (Missing(port.platform_problem, {}),))
    declared = find_tools(port.tools(for_lint=for_lint), remembered=remembered, probe=probe)
    others = (Missing(problem, {}) for problem in missing_programs(port, for_lint=for_lint))
    return Toolchain(declared.found, (*declared.missing, *others))


def find_tools(
    tools: Mapping[str, Tool], *, remembered: bool = False, probe: bool = True
) -> Toolchain:
    """With `remembered`, a program whose version was seen before is not started again.

    Without `probe`, none is started, and the versions stay unknown.
    """
    answers = {name: _find(name, tool, remembered, probe) for name, tool in tools.items()}
    return Toolchain(
        {name: tool for name, tool in answers.items() if isinstance(tool, Found)},
        tuple(tool for tool in answers.values() if isinstance(tool, Missing)),
    )


def package_manager() -> str:
    """This machine's, or apt as an example where none is found."""
    return next((name for name, line in _INSTALLERS.items() if shutil.which(line[0])), "apt")


def packages(hints: Iterable[Mapping[str, str]], manager: str) -> list[str]:
    return list(dict.fromkeys(name for hint in hints for name in hint.get(manager, "").split()))


def install_command(missing: Iterable[Missing]) -> list[str]:
    manager = package_manager()
    names = packages((tool.install for tool in missing), manager)
    if not names or sys.platform == "win32":
        return []
    needs_sudo = manager != "brew" and os.geteuid() != 0
    command = [*_INSTALLERS[manager], *names]
    return ["sudo", *command] if needs_sudo else command


def words_of_variable(name: str) -> list[str]:
    words = shlex.shlex(os.environ.get(name, ""), posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape, words.quotes = "", '"'  # Backslashes and apostrophes belong to paths.
    try:
        return list(words)
    except ValueError as error:
        raise CannotCheck(f"the environment variable {name} cannot be split: {error}") from None


def _find(key: str, tool: Tool, remembered: bool, probe: bool) -> Found | Missing:
    chosen = _chosen_in(tool.env) if tool.env else []
    name, *arguments = chosen or [tool.command]
    home = os.environ.get(tool.home) if tool.home else None
    path = (home and shutil.which(name, path=Path(home, "bin"))) or shutil.which(name)
    if not path and chosen:
        return Missing(f"{name}, which {tool.env} names, is not installed", {})
    if not path:
        return Missing(f"{name} is not installed", tool.install)
    command = (str(Path(path).absolute()), *arguments)
    if not probe:
        return Found(command, _UNKNOWN_VERSION)
    try:
        version = _version([*command, *tool.version], remembered)
    except _NoVersion as error:
        asked = command_line([name, *arguments, *tool.version])
        return Missing(
            f"`{asked}` fails ({error}). If {name} works, set the key `version` of "
            f"[tools.{key}] to the arguments that make it print its version",
            {},
        )
    if tool.at_least and _older(version, tool.at_least):
        return Missing(f"{name} is older than {tool.at_least} ({version})", tool.install)
    return Found(command, version)


def _chosen_in(variable: str) -> list[str]:
    """A program and its arguments. A path with spaces needs no quotes when it stands alone."""
    whole = os.environ.get(variable, "").strip()
    return [whole] if whole and shutil.which(whole) else words_of_variable(variable)


def _older(version: str, least: str) -> bool:
    found = re.search(r"\d+(\.\d+)+", version) or re.search(r"\d+", version)
    if found is None:
        return False
    return [*map(int, found[0].split("."))] < [*map(int, least.split("."))]


class _NoVersion(Exception):
    """The message says what the tool did in place of printing its version."""


def _version(command: list[str], remembered: bool) -> str:
    program = Path(command[0]).stat()
    identity = repr((command, program.st_mtime_ns, program.st_size))
    note = cache_folder("tools") / hashlib.sha256(identity.encode()).hexdigest()[:24]
    if remembered:
        with contextlib.suppress(OSError, ValueError):
            return note.read_text("utf-8")
    try:
        lines = _printed_by(command)
    except _NoVersion:
        note.unlink(missing_ok=True)
        raise
    # The JVM announces the options that it takes from the environment before anything else.
    numbered = (line for line in lines if re.search(r"\d", line) and "Picked up" not in line)
    version = clip(next(numbered, _UNKNOWN_VERSION), _MAX_VERSION_LENGTH)
    with contextlib.suppress(CannotCheck):
        write_whole(note, version)
    return version


def _printed_by(command: list[str]) -> list[str]:
    try:
        status, output = processes.run(command, timeout=_PROBE_SECONDS, limit=_PROBE_BYTES)
    except processes.Flooded:
        raise _NoVersion("it floods its output") from None
    except (OSError, ValueError) as error:
        raise _NoVersion(getattr(error, "strerror", None) or str(error)) from None
    lines = [line.strip() for line in output.split("\n") if line.strip()]
    if status is None:
        raise _NoVersion(f"it ran past {_PROBE_SECONDS} s")
    if status != 0:
        raise _NoVersion(quoted(lines[0]) if lines else f"it {processes.describe_exit(status)}")
    return lines
