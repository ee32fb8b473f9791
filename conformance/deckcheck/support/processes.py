"""Starting other programs so that none of them, nor their children, is left behind."""

import atexit
import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple

from deckcheck.support.process_groups import START_OPTIONS, ProcessGroup
from deckcheck.support.text import from_bytes

Process = subprocess.Popen[bytes]

_CHUNK_BYTES = 65536
_KEPT_BYTES = 2000
_GAP = b"\n[...]\n"
_SECONDS_FOR_LAST_OUTPUT = 2
_FIRST_WINDOWS_CRASH = 0xC0000000
# A Python program that prints suit symbols on a console would crash on printing them to our pipe.
_WINDOWS_DEFAULTS = {"PYTHONIOENCODING": "utf-8"}

_running: dict[Process, ProcessGroup] = {}
_lock = threading.Lock()


class Flooded(Exception):
    """A command printed more than it may, and was stopped."""

    def __init__(self, output: str) -> None:
        super().__init__("too much output")
        self.output = output


def start(
    command: Sequence[str],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: int | IO[Any] = subprocess.PIPE,
    stderr: int | IO[Any] = subprocess.PIPE,
) -> Process:
    """Start a command in a process group of its own, with unbuffered pipes. End it with `stop`.

    `env` is added to our own environment.
    """
    environment = {**os.environ, **env} if env else None
    if sys.platform == "win32":
        environment = {**_WINDOWS_DEFAULTS, **(environment or os.environ)}
        command = [_windows_program(command[0], cwd, environment), *command[1:]]
    with _lock:
        process = subprocess.Popen(
            command,
            cwd=cwd,
            env=environment,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            bufsize=0,
            **START_OPTIONS,
        )
        _running[process] = ProcessGroup(process)
    return process


def _windows_program(name: str, cwd: Path | None, environment: Mapping[str, str]) -> str:
    """Windows would search our folder and our PATH, not the child's, and only for `.exe`."""
    if "/" not in name and "\\" not in name:
        return shutil.which(name, path=environment.get("PATH")) or name
    path = Path(cwd or "", name).absolute()
    endings = environment.get("PATHEXT", ".EXE").split(";")
    # A script for Unix may lie beside the Windows program of the same name, so it comes last.
    candidates = (f"{path}{ending}" for ending in (*endings, ""))
    return next(filter(os.path.isfile, candidates), str(path))


def stop(process: Process) -> None:
    """End the process and all that it started. Safe to call twice, and from any thread."""
    with _lock:
        group = _running.pop(process, None)
        if group is None:
            return
        group.kill()
    process.wait()


def start_no_more() -> None:
    """Make every later `start` and `stop` wait for ever. Only for a process that is exiting."""
    _lock.acquire()


@atexit.register
def stop_all() -> None:
    for process in list(_running):
        stop(process)


class Tail:
    """Drains a pipe on a thread, keeping only the first and last `keep` bytes.

    Past `limit` bytes in all, it sets `flooded`, calls `on_flood` and closes the pipe.
    """

    def __init__(
        self,
        pipe: IO[bytes] | None,
        keep: int = _KEPT_BYTES,
        *,
        limit: int | None = None,
        on_flood: Callable[[], None] = lambda: None,
    ) -> None:
        self.flooded = False
        self._kept = b""
        self._keep, self._limit, self._on_flood = keep, limit, on_flood
        self._thread = threading.Thread(target=self._drain, args=(pipe,), daemon=True)
        self._thread.start()

    def _drain(self, pipe: IO[bytes] | None) -> None:
        if pipe is None:
            return
        total = 0
        with pipe:
            while chunk := pipe.read(_CHUNK_BYTES):
                kept = self._kept + chunk
                if len(kept) > 2 * self._keep + len(_GAP):
                    kept = kept[: self._keep] + _GAP + kept[-self._keep :]
                self._kept = kept
                total += len(chunk)
                if self._limit is not None and total > self._limit:
                    self.flooded = True
                    self._on_flood()
                    return

    def text(self, wait: float = 0.0) -> str:
        self._thread.join(wait)
        return from_bytes(self._kept)


class Finished(NamedTuple):
    status: int | None
    """None if it ran out of time."""
    output: str
    errors: str
    flooded: bool


def finish(
    process: Process,
    *,
    timeout: float,
    limit: int | None,
    keep: int,
    errors_limit: int | None = None,
) -> Finished:
    """Wait for a process to end, and stop it if a stream passes its limit of bytes.

    Of long output, the first and last `keep` bytes are returned.
    """
    try:
        output = Tail(process.stdout, keep, limit=limit, on_flood=lambda: stop(process))
        errors = Tail(process.stderr, limit=errors_limit, on_flood=lambda: stop(process))
        status = process.wait(timeout)
    except subprocess.TimeoutExpired:
        status = None
    finally:
        stop(process)
    texts = output.text(_SECONDS_FOR_LAST_OUTPUT), errors.text(_SECONDS_FOR_LAST_OUTPUT)
    return Finished(status, *texts, output.flooded or errors.flooded)


def run(
    command: Sequence[str],
    *,
    timeout: float,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    limit: int | None = None,
    keep: int = _KEPT_BYTES,
) -> tuple[int | None, str]:
    """Run a command to its end. Returns its status, or None if it ran out of time, and its output.

    Raises `Flooded` if it prints more than `limit` bytes.
    """
    process = start(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT)
    finished = finish(process, timeout=timeout, limit=limit, keep=keep)
    if finished.flooded:
        raise Flooded(finished.output)
    return finished.status, finished.output


def describe_exit(status: int) -> str:
    if status >= _FIRST_WINDOWS_CRASH:
        return f"crashed with status 0x{status:X}"
    if status >= 0:
        return f"exited with status {status}"
    try:
        return f"was killed by {signal.Signals(-status).name}"
    except ValueError:
        return f"was killed by signal {-status}"
