"""One driver process: requests go out without waiting, and answers are read as they come."""

import contextlib
import queue
import signal
import subprocess
import sys
import threading
import time
from typing import IO, Literal

from deckcheck.matrix.ports.build import Build
from deckcheck.matrix.protocol import BARE_OK, Answer, parse_answer
from deckcheck.support import processes
from deckcheck.support.text import from_bytes

MAX_ANSWER_BYTES = 1_000_000
_CHUNK_BYTES = 1 << 18
_CHUNKS_AHEAD = 64
_PIPE_BYTES = 1 << 20
_SHOWN_BYTES = 2000
_POLL_SECONDS = 0.1
# Windows has no signals: `abort` exits with 3, or fails fast with 0xC0000409.
_ABORT_STATUSES = (3, 0xC0000409) if sys.platform == "win32" else (-signal.SIGABRT,)


class Breakdown(Exception):
    """The driver gave no answer. It has been stopped."""

    def __init__(
        self,
        kind: Literal["crash", "hang", "flood"],
        what: str,
        output: str,
        stderr: str,
        aborted: bool = False,
    ) -> None:
        super().__init__(what)
        self.kind, self.what, self.output, self.stderr = kind, what, output, stderr
        self.aborted = aborted


class Driver:
    """Threads do the reading and writing, since Windows cannot wait on a pipe with a time-out."""

    def __init__(self, build: Build, timeout: float) -> None:
        command = build.expand(build.port.manifest.commands.run)
        try:
            self._process = processes.start(command, cwd=build.folder, env=build.port.manifest.env)
        except OSError as error:
            raise build.cannot_start(command, error) from None
        self._timeout = timeout
        self._stderr = processes.Tail(self._process.stderr)
        self._outgoing: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._incoming: queue.Queue[bytes] = queue.Queue(_CHUNKS_AHEAD)
        self._stopped = False
        self._silence: Literal["ended", "timed out"] | None = None
        # `_at` points at the newline before the unread bytes, so a status line is always "\n= ".
        self._buffer, self._at = b"\n", 0
        for work, pipe in ((self._write, self._process.stdin), (self._read, self._process.stdout)):
            threading.Thread(target=work, args=(pipe,), daemon=True).start()

    def send(self, requests: bytes) -> None:
        self._outgoing.put(requests)

    def answer(self, patience: float = 1.0) -> Answer:
        """The next answer. `patience` multiplies the time-out."""
        if self._buffer.startswith(b"\n= ok\n", self._at):
            self._at += len(BARE_OK.raw)
            return BARE_OK
        deadline = None
        while True:
            buffer, at = self._buffer, self._at
            status_at = buffer.find(b"\n= ", at)
            end = buffer.find(b"\n", status_at + 1) if status_at >= 0 else -1
            if end >= 0:
                self._at = end
                return parse_answer(buffer[at + 1 : end + 1])
            if len(buffer) - at > MAX_ANSWER_BYTES:
                what = f"flooded its output: over {MAX_ANSWER_BYTES:,} bytes with no status line"
                raise self._stop_with("flood", what)
            if deadline is None:
                deadline = time.monotonic() + self._timeout * patience
            elif time.monotonic() > deadline and self._incoming.empty():
                # Otherwise a driver that trickles text for ever would never run out of time.
                self._silence = "timed out"
            if not (chunk := self._next_chunk(deadline)):
                raise self._explain_silence(patience)
            self._buffer, self._at = buffer[at:] + chunk, 0

    def skip_if_next(self, expected: bytes | bytearray) -> bool:
        """Consume the bytes if exactly these come next. Otherwise consume nothing."""
        chunk, start, matched = self._buffer, self._at + 1, 0
        while True:
            piece = memoryview(chunk)[start : start + len(expected) - matched]
            if not expected.startswith(piece, matched):
                break
            matched += len(piece)
            if matched == len(expected):
                self._buffer, self._at = chunk, start + len(piece) - 1
                return True
            chunk, start = self._next_chunk(time.monotonic() + self._timeout), 0
            if not chunk:
                break
        self._buffer, self._at = b"\n" + expected[:matched] + chunk[start:], 0
        return False

    def finish(self) -> None:
        """Close the input. Raises `Breakdown` unless the driver exits silently with status 0."""
        self._outgoing.put(None)
        deadline = time.monotonic() + self._timeout
        while len(self._buffer) - self._at <= _SHOWN_BYTES and (
            chunk := self._next_chunk(deadline)
        ):
            self._buffer += chunk
        if self._buffer[self._at :].strip():
            raise self._stop_with("flood", "printed more after its last answer")
        status = self._wait(max(deadline - time.monotonic(), _POLL_SECONDS))
        if status is None:
            raise self._stop_with("hang", "did not exit at the end of its input")
        if status != 0:
            ending = processes.describe_exit(status)
            raise self._stop_with("crash", f"{ending} at the end of its input")
        self.stop()

    def stop(self) -> None:
        self._stopped = True
        processes.stop(self._process)
        self._outgoing.put(None)

    def stderr(self) -> str:
        # That pipe has a thread of its own, which may be a moment behind.
        return self._stderr.text(wait=1 if self._stopped else 0.02)

    def _next_chunk(self, deadline: float) -> bytes:
        """Empty once the output has ended or the deadline has passed, and from then on."""
        while self._silence is None:
            try:
                chunk = self._incoming.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                # A child that outlives the driver would hold the pipe open.
                if self._process.poll() is not None:
                    processes.stop(self._process)
                if time.monotonic() > deadline:
                    self._silence = "timed out"
                continue
            if not chunk:
                self._silence = "ended"
            return chunk
        return b""

    def _explain_silence(self, patience: float) -> Breakdown:
        status = self._wait(self._timeout if self._silence == "ended" else 0)
        if status is not None:
            what = f"{processes.describe_exit(status)} without answering"
            return self._stop_with("crash", what, aborted=status in _ABORT_STATUSES)
        if self._silence == "ended":
            return self._stop_with("crash", "closed its output without answering")
        waited = f"{self._timeout * patience:g} s"
        if self._buffer[self._at :].strip():
            what = (
                f"printed text, but no status line such as `= ok` on a line of its own, in {waited}"
            )
        else:
            what = f"printed nothing in {waited}: it hangs, or does not flush its output"
        return self._stop_with("hang", what)

    def _stop_with(
        self, kind: Literal["crash", "hang", "flood"], what: str, aborted: bool = False
    ) -> Breakdown:
        self.stop()
        output = from_bytes(self._buffer[self._at + 1 : self._at + 1 + _SHOWN_BYTES])
        return Breakdown(kind, what, output, self.stderr(), aborted)

    def _wait(self, seconds: float) -> int | None:
        try:
            return self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            return None

    def _write(self, pipe: IO[bytes]) -> None:
        _enlarge(pipe)
        # A driver that has died is noticed by the reading side.
        with contextlib.suppress(OSError), pipe:
            while (requests := self._outgoing.get()) is not None:
                unsent = memoryview(requests)
                while unsent:
                    unsent = unsent[pipe.write(unsent) :]

    def _read(self, pipe: IO[bytes]) -> None:
        _enlarge(pipe)
        with pipe:
            while self._hand_over(chunk := pipe.read(_CHUNK_BYTES)) and chunk:
                pass

    def _hand_over(self, chunk: bytes) -> bool:
        while not self._stopped:
            with contextlib.suppress(queue.Full):
                self._incoming.put(chunk, timeout=_POLL_SECONDS)
                return True
        return False


def _enlarge(pipe: IO[bytes]) -> None:
    """A larger pipe lets the driver keep going while we check its last block."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
