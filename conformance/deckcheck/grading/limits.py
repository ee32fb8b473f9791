"""Limits on all that a submission starts: time, memory, file size and the number of processes.

They are meant for a worker process, every descendant of which belongs to one submission.
"""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator

import psutil

from deckcheck.grading.problems import SubmissionFailed, hang
from deckcheck.results.grade import Problem

MAX_PROCESSES = 64
MAX_FILE_BYTES = 200_000_000
_POLL_SECONDS = 0.05
_SECONDS_TO_DIE = 1.0
_SPARE_THREADS = 2048
_PR_SET_CHILD_SUBREAPER = 36
_FORK_FIX = "The exercise needs no other process. Remove the code that starts one."


def adopt_orphans(wanted: bool = True) -> None:
    """On Linux, keep as our descendant even a process that calls setsid and outlives its parent."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, int(wanted), 0, 0, 0)


def set_inherited_limits() -> None:
    """The kernel holds these even when a runaway program leaves us no time to look."""
    if sys.platform == "win32":
        return
    import resource

    everyone = psutil.process_iter(["uids", "num_threads"])
    ours = (each.info for each in everyone if each.info["uids"])
    threads = sum(each["num_threads"] or 1 for each in ours if each["uids"].real == os.getuid())
    for kind, most in (
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_FSIZE, MAX_FILE_BYTES),
        (resource.RLIMIT_NPROC, threads + _SPARE_THREADS),
    ):
        # It is refused where a lower limit is already in force.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, most))


def descendants() -> list[psutil.Process]:
    return psutil.Process().children(recursive=True)


def _alive(processes: Iterable[psutil.Process]) -> list[psutil.Process]:
    alive = []
    for process in processes:
        with contextlib.suppress(psutil.Error):
            if process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
                alive.append(process)
    return alive


def kill_descendants(spared: Iterable[psutil.Process] = ()) -> None:
    """End every descendant but the `spared` and theirs. Stopped first, none can fork meanwhile."""
    kept = set(spared)
    while True:
        found = set(descendants()) - kept
        for process in kept:
            with contextlib.suppress(psutil.Error):
                found -= set(process.children(recursive=True))
        doomed = _alive(found)
        ended = 0
        for process in doomed:
            with contextlib.suppress(psutil.Error):
                process.suspend()
        for process in doomed:
            with contextlib.suppress(psutil.Error):
                process.kill()
                ended += 1
        if not ended:
            return
        time.sleep(_POLL_SECONDS / 10)


def collect(processes: Iterable[psutil.Process]) -> None:
    """Let ended processes leave the process table."""
    if sys.platform != "win32":
        for process in processes:
            with contextlib.suppress(OSError):
                os.waitpid(process.pid, os.WNOHANG)


def _were_adopted(processes: Iterable[psutil.Process]) -> list[psutil.Process]:
    """Each process that we start leads a session, and its status is for its starter to collect."""
    adopted: list[psutil.Process] = []
    if sys.platform == "linux":
        for process in processes:
            with contextlib.suppress(OSError):
                if os.getsid(process.pid) != process.pid:
                    adopted.append(process)
    return adopted


def _megabytes(processes: Iterable[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 2**20


class _Family:
    """Follows our descendants. It reads only the processes that are new, so a look costs little."""

    def __init__(self) -> None:
        self._members: dict[int, psutil.Process] = {}
        self._strangers = set(psutil.pids())

    def look(self) -> list[psutil.Process]:
        running = set(psutil.pids())
        self._strangers &= running
        self._members = {pid: each for pid, each in self._members.items() if pid in running}
        for pid in sorted(running - self._strangers - self._members.keys()):
            with contextlib.suppress(psutil.Error):
                process = psutil.Process(pid)
                parent = process.ppid()
                if parent == os.getpid() or parent in self._members:
                    self._members[pid] = process
                elif parent in self._strangers:
                    self._strangers.add(pid)
        return list(self._members.values())


def _breach(processes: list[psutil.Process], megabytes: int) -> Problem | None:
    alive = _alive(processes)
    collect(_were_adopted(set(processes) - set(alive)))
    if len(alive) > MAX_PROCESSES:
        text = f"It runs more than {MAX_PROCESSES} processes at once, and was stopped."
        return Problem(kind="processes", text=text, fix=_FORK_FIX)
    if _megabytes(alive) > megabytes:
        return Problem(
            kind="memory",
            text=f"It uses more than {megabytes:,} MB of memory, and was stopped.",
            fix="Look for a loop that allocates without end, or memory that is never freed.",
        )
    return None


def _some_stay_running(family: _Family) -> bool:
    deadline = time.monotonic() + _SECONDS_TO_DIE
    while _alive(family.look()):
        if time.monotonic() > deadline:
            return True
        time.sleep(_POLL_SECONDS / 10)
    return False


@contextlib.contextmanager
def limited(seconds: float, megabytes: int, *, daemons: bool = False) -> Iterator[None]:
    """Watch all that the block starts, and end whatever it leaves.

    A broken limit raises `SubmissionFailed` in place of anything that the block makes of its
    killed processes. Unless `daemons` are allowed, so does a process that is left running.
    """
    breaches: list[Problem] = []
    family = _Family()
    finished = threading.Event()
    deadline = time.monotonic() + seconds

    def watch() -> None:
        while not finished.wait(_POLL_SECONDS):
            breach = (
                hang(seconds) if time.monotonic() > deadline else _breach(family.look(), megabytes)
            )
            if breach or breaches:
                breaches.extend(filter(None, [breach]))
                kill_descendants()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
        if not daemons and not breaches and _some_stay_running(family):
            text = "It starts another process, and leaves it running."
            breaches.append(Problem(kind="processes", text=text, fix=_FORK_FIX))
    finally:
        finished.set()
        watcher.join()
        if descendants():
            kill_descendants()
            collect(descendants())
        if breaches:
            raise SubmissionFailed(breaches[0]) from None
