"""Programs that ask for more input than they were given.

At the end of its input such a program fails, falls silent, or repeats its question for ever.
None of these is held against the cards that it has dealt.
"""

import contextlib
import os
import re
import select
import shutil
import sys
import time
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from deckcheck.audit.programs.program import Program, ProgramFailed, Variables
from deckcheck.support import processes

_POLL_SECONDS = 0.01
# What is typed takes a moment to reach the terminal.
_SETTLE_SECONDS = 0.05
_END_OF_INPUT = b"\x04"
# A game may not reach its prompt in every run.
_TRIES = 3
_QUIET_SECONDS_AT_A_PROMPT = 2.0
_SECONDS_TO_EXIT = 1.0
_TAIL_BYTES = 2000
_LONGEST_QUESTION = 8000
_MOST_LINES_IN_A_QUESTION = 4
_NUMBER = re.compile(rb"\d{1,18}")
ENDLESS_BYTES = 32_000
"""Output that repeats itself for so long is taken to be endless."""

_Ending = tuple[int, str]


class Prompts:
    """What has been learnt of one program's prompts. Every run of an audit shares it."""

    def __init__(self, program: Program, timeout: float) -> None:
        self._program, self._timeout = program, timeout
        self.reaction: str | None = None
        """What the program does at the end of its input, if it has been seen to get there."""
        self.waits = False
        self._known_endings: set[_Ending] = set()
        self._last_words: tuple[int, bytes] | None = None
        self._reads_to_the_end: bool | None = None

    def explain_exit(self, run: int, variables: Variables, status: int, errors: str) -> bool:
        """Whether the program fails in just this way when it meets the end of its input."""
        ending = _ending(status, errors)
        for _ in range(_TRIES):
            if ending in self._known_endings:
                break
            read_all, seen = self._probe(run, variables, self._timeout)
            if read_all and seen:
                self._known_endings.add(seen)
            elif seen == ending:
                break
        if ending not in self._known_endings:
            return False
        self.reaction = processes.describe_exit(status)
        return True

    def explain_silence(self, run: int, variables: Variables) -> bool:
        """Whether the program reads to the end of its input, and does not then exit."""
        if not self.waits and self._probe(run, variables, _SECONDS_TO_EXIT) == (True, None):
            self.waits, self.reaction = True, "waited"
        return self.waits

    def before_endless_question(
        self, run: int, variables: Variables, output: bytes
    ) -> bytes | None:
        """The output up to where the program began to repeat a prompt, if it did."""
        end = _end_of_first_repeat(output) or _end_of_first_count(output)
        if end is None or not self.reads_to_the_end(run, variables):
            return None
        self.reaction = "kept asking"
        return output[:end]

    def reads_to_the_end(self, run: int, variables: Variables) -> bool:
        if self._reads_to_the_end is None:
            self._reads_to_the_end = self._probe(run, variables, 0)[0]
        return self._reads_to_the_end

    def is_at_its_prompt(self, output: bytes, quiet_for: float) -> bool:
        """Whether a quiet run of a program that is known to wait has printed all that it will."""
        if not (self.waits and output):
            return False
        lines, last_line = output.count(b"\n"), output.rpartition(b"\n")[2]
        if quiet_for < min(_QUIET_SECONDS_AT_A_PROMPT, self._timeout):
            return self._last_words == (lines, last_line)
        self._last_words = lines, last_line
        return True

    def missing_input(self, before: str) -> ProgramFailed | None:
        """The error for a program that met the end of its input `before` it did something."""
        if not (self.reaction or self.reads_to_the_end(1, {})):
            return None
        if self._program.input is None:
            what = f"waits for input before {before}. Give its answers with --input"
        else:
            what = f"waits for input before {before}: it needs more answers than --input gave"
        example = ", a line each, as in --input '4\\ny'"
        return ProgramFailed("needs input", self._program.title, 1, what + example)

    @property
    def note(self) -> str | None:
        if self.reaction is None:
            return None
        asked = "input" if self._program.input is None else "more input than it was given"
        return (
            f"After dealing, the program asked for {asked}, and then {self.reaction}. Its cards "
            "were judged all the same; --input answers its prompts."
        )

    @property
    def wrapper(self) -> Sequence[str]:
        """A C program that never exits keeps its output in a buffer, unless it is told not to."""
        return ("stdbuf", "-oL") if self.waits and shutil.which("stdbuf") else ()

    def _probe(
        self, run: int, variables: Variables, seconds_to_exit: float
    ) -> tuple[bool, _Ending | None]:
        """One more run: whether it reads the end of its input, and how it ends if it exits.

        Its input is a terminal, because only there can one see that the end has been read
        without making up an answer. Windows has none to offer.
        """
        if sys.platform == "win32":
            return False, None
        with contextlib.ExitStack() as cleanup:
            try:
                keyboard, terminal = os.openpty()
            except OSError:
                return False, None
            cleanup.callback(os.close, keyboard)
            cleanup.callback(os.close, terminal)
            os.set_blocking(keyboard, False)
            to_type = (self._program.input or b"") + _END_OF_INPUT
            to_type = to_type[os.write(keyboard, to_type) :]
            process = self._program.start(run, terminal, variables)
            cleanup.callback(processes.stop, process)
            processes.Tail(process.stdout)
            errors = processes.Tail(process.stderr)
            deadline, read_all = time.monotonic() + self._timeout, False
            while time.monotonic() < deadline:
                exited = process.poll() is not None
                with contextlib.suppress(BlockingIOError):
                    to_type = to_type[os.write(keyboard, to_type) :]
                if not to_type and not select.select([terminal], [], [], _SETTLE_SECONDS)[0]:
                    deadline = min(deadline, time.monotonic() + seconds_to_exit)
                    read_all = True
                    # A file gives its end as often as it is asked, and a terminal only once.
                    to_type = _END_OF_INPUT
                if exited:
                    return read_all, _ending(process.returncode, errors.text(wait=1))
                time.sleep(_POLL_SECONDS)
            return read_all, None


def _ending(status: int, errors: str) -> _Ending:
    """Numbers are left out, since process ids and addresses differ from run to run."""
    last_line = errors.strip().rpartition("\n")[2]
    return status, re.sub(r"0x[0-9a-f]+|\d+", "", last_line)


def _end_of_first_repeat(output: bytes) -> int | None:
    if len(output) < ENDLESS_BYTES:
        return None
    tail_at = len(output) - _TAIL_BYTES
    earlier = output.rfind(output[tail_at:], tail_at - _LONGEST_QUESTION, len(output) - 1)
    if earlier < 0:
        return None
    period = tail_at - earlier
    codes = np.frombuffer(output, np.uint8)
    differences = np.flatnonzero(codes[period:] != codes[:-period])
    start = int(differences[-1]) + 1 if len(differences) else 0
    if len(output) - start < ENDLESS_BYTES:
        return None
    line_end = output.find(b"\n", start + period - 1, start + 2 * period)
    return max(line_end + 1, start + period)


def _end_of_first_count(output: bytes) -> int | None:
    """For a question whose only change is a counter, as in "Attempt 7: try again"."""
    lines = output[-ENDLESS_BYTES:].split(b"\n")[1:-1]
    wordings = {_NUMBER.sub(b"0", line) for line in lines}
    numbers = [int(number) for number in _NUMBER.findall(b"\n".join(lines))]
    counts_up = len(numbers) > 1 and all(after == before + 1 for before, after in pairwise(numbers))
    if not counts_up or len(wordings) > _MOST_LINES_IN_A_QUESTION:
        return None
    every_line = output.split(b"\n")[:-1]
    first = len(every_line)
    while first and _NUMBER.sub(b"0", every_line[first - 1]) in wordings:
        first -= 1
    return sum(len(line) + 1 for line in every_line[: first + len(wordings)])
