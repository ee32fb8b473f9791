"""Running a command as often as is needed, and passing on what it prints."""

import contextlib
import queue
import subprocess
import tempfile
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deckcheck.audit.reading.source import CHUNK_BYTES, Block, blocks_of
from deckcheck.support import processes
from deckcheck.support.cores import usable_cores
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import clip, command_line

_MOST_AT_ONCE = 8
_POLL_SECONDS = 0.05
_PROBE_SECONDS = 2


@dataclass(frozen=True, kw_only=True)
class Limits:
    runs: int
    seconds: float | None
    """For all runs together."""
    seconds_a_run: float
    timeout: float
    """For silence."""


class _Stopped(Exception):
    """We ended the run ourselves."""


class _Run:
    def __init__(self, command: Sequence[str], number: int) -> None:
        self.number = number
        try:
            self.process = processes.start(command, stdin=subprocess.DEVNULL)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise CannotCheck(f"{command[0]}: cannot be run: {reason}") from None
        self.errors = processes.Tail(self.process.stderr)
        self.chunks: queue.Queue[bytes] = queue.Queue(64)
        self._abandoned = False
        threading.Thread(target=self._pump, daemon=True).start()

    def _pump(self) -> None:
        assert self.process.stdout is not None
        with self.process.stdout as pipe:
            while not self._abandoned:
                chunk = pipe.read(65536)
                self.chunks.put(chunk)
                if not chunk:
                    return

    def end(self) -> None:
        self._abandoned = True
        processes.stop(self.process)
        with contextlib.suppress(queue.Empty):
            while True:
                self.chunks.get_nowait()


class Runner:
    """Several runs go on at once; their output is passed on in the order of their starts."""

    def __init__(self, command: Sequence[str], limits: Limits) -> None:
        self._command, self._limits = command, limits
        self.name = clip(command_line(command), 80)
        self.runs = 0
        self.enough = False
        """Set to end all runs."""
        self.enough_of_run = 0
        """Set to a run's number to end that one."""
        self.cut_short = self.out_of_time = self.interrupted = False
        self._active: deque[_Run] = deque()
        self._began = time.monotonic()

    @property
    def done(self) -> float:
        """The share of the runs or of the time that is spent, whichever is more."""
        seconds = self._limits.seconds
        spent = (time.monotonic() - self._began) / seconds if seconds else 0
        return min(max(self.runs / self._limits.runs, spent), 1)

    def close(self) -> None:
        while self._active:
            self._active.pop().end()

    def blocks(self) -> Iterator[Block]:
        # At least two at once, so that a clock seed shows even in a slow program.
        at_once = min(max(usable_cores(), 2), _MOST_AT_ONCE)
        while not (self.enough or self.interrupted) and self.runs < self._limits.runs:
            if self.runs and self.done >= 1:
                self.out_of_time = True
                break
            # The first run goes alone, since it may print all that is needed.
            wanted = min(at_once if self.runs else 1, self._limits.runs - self.runs)
            try:
                while len(self._active) < wanted:
                    self._active.append(_Run(self._command, self.runs + len(self._active) + 1))
                self.runs += 1
                yield from blocks_of(self._output(self._active[0]), self.name, self.runs)
            except _Stopped:
                self.cut_short = True
                yield Block(b"", run=self.runs, stopped=True)
            except KeyboardInterrupt:
                self.interrupted = True
                yield Block(b"", run=self.runs, stopped=True)
            if self._active:
                self._active.popleft().end()

    def _output(self, run: _Run) -> Iterator[bytes]:
        began = heard = passed_on = time.monotonic()
        held = bytearray()
        while True:
            try:
                chunk = run.chunks.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                if run.process.poll() is not None:
                    processes.stop(run.process)  # A child of its own may hold the pipe open.
                if time.monotonic() - heard > self._limits.timeout:
                    raise self._failure(run, self._hung()) from None
            else:
                if not chunk:
                    break
                held += chunk
                heard = time.monotonic()
            now = time.monotonic()
            late = now - began > self._limits.seconds_a_run and now - heard < _POLL_SECONDS
            if held and (late or len(held) >= CHUNK_BYTES or now - passed_on > 1):
                yield bytes(held)
                held.clear()
                heard = passed_on = time.monotonic()
                self.out_of_time |= late
                if late or self.enough or self.enough_of_run == run.number:
                    raise _Stopped
        try:
            status = run.process.wait(self._limits.timeout)
        except subprocess.TimeoutExpired:
            raise self._failure(run, self._hung()) from None
        if status:
            raise self._failure(run, f"failed: it {processes.describe_exit(status)}")
        yield bytes(held)

    def _hung(self) -> str:
        return (
            f"hangs: it printed nothing for {self._limits.timeout:g} s and did not exit "
            "(--timeout allows longer)"
        )

    def _failure(self, run: _Run, what: str) -> CannotCheck:
        self.close()
        errors = run.errors.text(wait=1).strip()
        return CannotCheck(
            f"{self.name}, run {run.number}: the program {what}.{self.about_input()}"
            + (f"\nIts standard error:\n{errors}" if errors else "")
        )

    def about_input(self) -> str:
        """A sentence to add to a failure, if one more run shows that the program reads input."""
        self.close()
        with tempfile.TemporaryFile(buffering=0) as typed:
            typed.write(b"\n")
            typed.seek(0)
            try:
                process = processes.start(self._command, stdin=typed, stderr=subprocess.DEVNULL)
            except OSError:
                return ""
            try:
                processes.Tail(process.stdout)
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(min(_PROBE_SECONDS, self._limits.timeout))
            finally:
                processes.stop(process)
            # The program shares the file's position with us, so any reading moves it.
            if typed.tell() == 0:
                return ""
        return (
            " It waits for input, and an audit gives it none. Supply the answers through a "
            "shell, as in: deckcheck audit -- sh -c 'echo 5 | ./program'"
        )
