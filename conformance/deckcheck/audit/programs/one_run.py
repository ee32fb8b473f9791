"""One run of a program, whose output is collected on a thread."""

import contextlib
import queue
import subprocess
import tempfile
import threading
from collections.abc import Sequence

from deckcheck.audit.programs.program import Program, Variables
from deckcheck.support import processes

_READ_BYTES = 1 << 16
_CHUNKS_HELD = 64


class RunningProgram:
    def __init__(
        self, program: Program, number: int, variables: Variables, wrapper: Sequence[str] = ()
    ) -> None:
        self.number, self.variables, self.wrapper = number, variables, wrapper
        if program.input is None:
            self.process = program.start(number, subprocess.DEVNULL, variables, wrapper)
        else:
            # Unlike a pipe, a file takes any amount without the program's reading it.
            with tempfile.TemporaryFile() as answers:
                answers.write(program.input)
                answers.seek(0)
                self.process = program.start(number, answers, variables, wrapper)
        self.errors = processes.Tail(self.process.stderr)
        self._chunks: queue.Queue[bytes] = queue.Queue(_CHUNKS_HELD)
        self._abandoned = False
        threading.Thread(target=self._collect, daemon=True).start()

    def _collect(self) -> None:
        assert self.process.stdout is not None
        with self.process.stdout as pipe:
            while not self._abandoned:
                chunk = pipe.read(_READ_BYTES)
                self._chunks.put(chunk)
                if not chunk:
                    return

    def read(self, seconds: float) -> bytes | None:
        """The next piece of output: empty at its end, and None if nothing came in time."""
        try:
            return self._chunks.get(timeout=seconds)
        except queue.Empty:
            if self.process.poll() is not None:
                processes.stop(self.process)  # A child of its own may hold the pipe open.
            return None

    def status(self, seconds: float) -> int | None:
        """None if it does not exit in time."""
        try:
            return self.process.wait(seconds)
        except subprocess.TimeoutExpired:
            return None

    def end(self) -> None:
        self._abandoned = True
        processes.stop(self.process)
        with contextlib.suppress(queue.Empty):
            while True:
                self._chunks.get_nowait()
