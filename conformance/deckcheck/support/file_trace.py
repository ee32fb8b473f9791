"""Seeing which files a command uses, through strace, and whether they have changed since."""

# A build names thousands of paths, for which pathlib is too slow.
# ruff: noqa: PTH110, PTH116, PTH118, PTH208

import hashlib
import os
import re
import shutil
import stat
import sys
import tempfile
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Self

from deckcheck.support import processes

FileStates = dict[str, str]
"""By path, a summary that changes whenever the file does."""

_OPTIONS = (
    "-D",  # The command stays our own child, so its end and its status come straight to us.
    "-f",  # Follow its children.
    "-A",  # Add to the log.
    "-y",  # Give the folder that a relative path starts from.
    "-xx",  # Write paths in hexadecimal, so that none can be misread.
    "-qq",
    "--signal=none",
    "--trace=%file,connect",
)
_MAX_LOG_BYTES = 200_000_000
_PROBE_SECONDS = 20
_HEX = r"(?:\\x[0-9a-f]{2})+"
_CALL = re.compile(r"\d+ +(\w+)\((.*)")
_PATH = re.compile(rf'(?:<({_HEX})>, )?"({_HEX})"')
_CURRENT_FOLDER = re.compile(rf"AT_FDCWD<({_HEX})>")
_CALLS_WITH_TWO_PATHS = ("rename", "link", "symlink")
_CALLS_THAT_CHANGE = (*_CALLS_WITH_TWO_PATHS, "creat", "truncate", "utime", "chmod", "fchmod")
_OPENED_TO_WRITE = re.compile(r"O_WRONLY|O_RDWR")
_CONNECTED = re.compile(r"connect(\(| resumed>).* = (0|-1 EINPROGRESS)")
# These differ from one moment to the next. Every JVM looks at the others' files in the last.
_NOT_INPUTS = ("/dev/", "/proc/", "/sys/", "/tmp/hsperfdata_")
_ABSENT, _PRESENT, _FOLDER, _LISTED = "absent", "present", "folder", "listed "


class FileTrace:
    """Put `prefix` before each command to be traced. It is empty where nothing can be traced."""

    def __enter__(self) -> Self:
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._scratch.name, "log")
        self._began_ns = time.time_ns()
        tracer = working_tracer()
        self.prefix = _prefix(tracer, self._log) if tracer else []
        return self

    def __exit__(self, *_error: object) -> None:
        self._scratch.cleanup()

    def may_have_caused(self, output: str) -> bool:
        """Whether a command that failed blames the tracing, as sanitizers and debuggers do."""
        return bool(self.prefix and re.search(r"\b[ps]trace\b", output))

    def states(self, outside: Path) -> FileStates | None:
        """Every path that was used or looked for, except in one folder. None if that is unknown."""
        if not self._log.exists() or self._log.stat().st_size > _MAX_LOG_BYTES:
            return None
        uses = _uses_in(self._log)
        if uses.asked_a_server:
            return None  # What a build server or a container reads is out of our sight.
        inside = (f"{outside}/", f"{outside.resolve()}/")
        states = {}
        for path in uses.named:
            if f"{os.path.normpath(path)}/".startswith((*inside, *_NOT_INPUTS)):
                continue
            if path in uses.created:
                # An output, a lock or a counter is no source, but it must not go missing.
                if os.path.exists(path):
                    states[path] = _PRESENT
            elif path not in uses.changed and _changed_after(path, self._began_ns):
                states[path] = "edited while it was in use"
            else:
                states[path] = _state_of(path, listed=path in uses.opened)
        return states


def are_unchanged(states: FileStates) -> bool:
    return all(
        os.path.exists(path)
        if state == _PRESENT
        else _state_of(path, listed=state.startswith(_LISTED)) == state
        for path, state in states.items()
    )


@cache
def working_tracer() -> str | None:
    """strace, if it is installed, is allowed to trace, and is new enough to name folders."""
    tracer = shutil.which("strace") if sys.platform == "linux" else None
    if tracer is None:
        return None
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "log")
        try:
            processes.run([*_prefix(tracer, log), tracer, "-V"], timeout=_PROBE_SECONDS)
            return tracer if _uses_in(log).folders else None
        except OSError:
            return None


def _prefix(tracer: str, log: Path) -> list[str]:
    return [tracer, *_OPTIONS, "-o", str(log), "--"]


class _Uses:
    """What the lines of a log say."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.folders: set[str] = set()
        self.opened: set[str] = set()
        self.changed: set[str] = set()
        self.created: set[str] = set()
        self.asked_a_server = False
        self.named: set[str] = set()
        self._read_first: set[str] = set()
        for line in lines:
            if _CONNECTED.search(line):
                self.asked_a_server = True
            elif (call := _CALL.match(line)) and call[1] not in ("connect", "getcwd"):
                self._note(call[1], call[2])
        self.named, self.opened, self.changed = map(
            self._absolute, (self.named, self.opened, self.changed)
        )
        self.created = self._absolute(self.created - self._read_first)

    def _note(self, call: str, arguments: str) -> None:
        self.folders.update(map(_decoded, _CURRENT_FOLDER.findall(arguments)))
        count = 2 if call.startswith(_CALLS_WITH_TWO_PATHS) else 1
        for folder, name in _PATH.findall(arguments)[:count]:
            path = os.path.join(_decoded(folder), _decoded(name))
            self.named.add(path)
            if call.startswith(_CALLS_THAT_CHANGE) or _OPENED_TO_WRITE.search(arguments):
                self.changed.add(path)
            if "O_CREAT" in arguments:
                self.created.add(path)
            elif "O_RDONLY" in arguments and path not in self.created:
                self._read_first.add(path)
            if call.startswith("open") and "O_PATH" not in arguments:
                self.opened.add(path)

    def _absolute(self, paths: set[str]) -> set[str]:
        """Older calls do not say where a relative path starts, so every folder in use is taken."""
        relative = {path for path in paths if not path.startswith("/")}
        possible = {f"{folder}/{path}" for folder in self.folders for path in relative}
        return (paths - relative) | possible


def _uses_in(log: Path) -> _Uses:
    with log.open(encoding="ascii", errors="replace") as lines:
        return _Uses(lines)


def _decoded(text: str) -> str:
    return os.fsdecode(bytes.fromhex(text.replace("\\x", "")))


def _state_of(path: str, *, listed: bool) -> str:
    try:
        status = os.stat(path)
        if stat.S_ISDIR(status.st_mode) and listed:
            names = sorted(set(os.listdir(path)) - {"__pycache__"})
            return _LISTED + hashlib.sha256(ascii(names).encode()).hexdigest()[:16]
    except OSError:
        return _ABSENT
    if stat.S_ISDIR(status.st_mode):
        return _FOLDER
    # A program can set a file's modification time back, but not its change time.
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _changed_after(path: str, time_ns: int) -> bool:
    try:
        status = os.stat(path)
    except OSError:
        return False
    return stat.S_ISREG(status.st_mode) and status.st_ctime_ns > time_ns
