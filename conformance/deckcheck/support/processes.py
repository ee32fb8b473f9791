"""Starting other programs so that none of them, nor their children, is left behind."""

import atexit
import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from deckcheck.support.text import from_bytes

Process = subprocess.Popen[bytes]

_running: set[Process] = set()
_lock = threading.Lock()


def start(
    command: Sequence[str],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: int | IO[Any] = subprocess.PIPE,
    stderr: int | IO[Any] = subprocess.PIPE,
) -> Process:
    """Start a command in a process group of its own, with unbuffered pipes. End it by `stop`."""
    with _lock:
        process = subprocess.Popen(
            command,
            cwd=cwd,
            env={**os.environ, **env} if env else None,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            bufsize=0,
            start_new_session=True,
        )
        _running.add(process)
    return process


def stop(process: Process) -> None:
    """End the process and all that it started. Safe to call twice, and from any thread."""
    with _lock:
        if process not in _running:
            return
        _running.remove(process)
        _kill_group(process)
    process.wait()


@atexit.register
def stop_all() -> None:
    for process in list(_running):
        stop(process)


def _kill_group(process: Process) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


class Tail:
    """Drains a pipe on a thread, keeping its start and its end, so that a flood costs nothing."""

    def __init__(self, pipe: IO[bytes] | None, keep: int = 2000) -> None:
        self._kept = b""
        self._keep = keep
        self._thread = threading.Thread(target=self._drain, args=(pipe,), daemon=True)
        self._thread.start()

    def _drain(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := pipe.read(65536):
                kept = self._kept + chunk
                if len(kept) > 2 * self._keep + 100:
                    kept = kept[: self._keep] + b"\n[...]\n" + kept[-self._keep :]
                self._kept = kept

    def text(self, wait: float = 0.0) -> str:
        self._thread.join(wait)
        return from_bytes(self._kept)


def run(
    command: Sequence[str],
    *,
    timeout: float,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> tuple[int | None, str]:
    """Run a command to its end. Gives its status, None if it ran out of time, and its output."""
    process = start(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT)
    try:
        output = Tail(process.stdout)
        status = process.wait(timeout)
    except subprocess.TimeoutExpired:
        status = None
    finally:
        stop(process)
    return status, output.text(wait=2)


def describe_exit(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    try:
        return f"was killed by {signal.Signals(-status).name}"
    except ValueError:
        return f"was killed by signal {-status}"
