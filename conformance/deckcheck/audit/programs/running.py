"""Running a program again and again, and passing on what it prints."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Literal

from deckcheck.audit.programs.one_run import RunningProgram
from deckcheck.audit.programs.program import (
    DEFAULT_RUNS,
    Limits,
    Program,
    ProgramFailed,
    VariablesOfRun,
    no_variables,
)
from deckcheck.audit.programs.prompts import ENDLESS_BYTES, Prompts
from deckcheck.audit.programs.working_files import WorkingFiles
from deckcheck.audit.source import CHUNK_BYTES, Block, blocks_of
from deckcheck.support import processes
from deckcheck.support.cores import usable_cores

_MOST_AT_ONCE = 8
_MOST_SILENT_RUNS = 6
_SPARE_TIME = 1.1
_POLL_SECONDS = 0.02
_SECONDS_BETWEEN_BLOCKS = 1.0
_IF_IT_ALWAYS_DOES = (
    ". If it ends so when all is well, as a C program with `void main` may, audit "
    "sh -c 'COMMAND || true'"
)


class _Stopped(Exception):
    """We ended the run ourselves."""


class _StillBuffered(Exception):
    """The run waits for input, and may not have flushed its output. Later runs are made to."""


class Runner:
    """Several runs go on at once; their output is passed on in the order of their starts."""

    def __init__(
        self,
        program: Program,
        limits: Limits,
        prompts: Prompts,
        variables: VariablesOfRun = no_variables,
        files: WorkingFiles | None = None,
    ) -> None:
        """Given `files` to watch, the first run goes alone."""
        self._program, self._limits, self._prompts = program, limits, prompts
        self._variables, self._files = variables, files
        self.runs = 0
        self.last_run = limits.runs or DEFAULT_RUNS
        self.enough = False
        """Set to end all runs."""
        self.enough_of_run = 0
        """Set to a run's number to end that one."""
        self.cut_short = self.out_of_time = self.interrupted = False
        self.failure: ProgramFailed | None = None
        """What ended the runs, if one of them failed. Its output is passed on all the same."""
        self._active: deque[RunningProgram] = deque()
        self._began, self._seconds = time.monotonic(), limits.total_seconds

    @property
    def seconds_spent(self) -> float:
        return time.monotonic() - self._began

    @property
    def time_spent(self) -> float:
        """As a share of the time allowed."""
        return self.seconds_spent / self._seconds if self._seconds else 0

    def allow_time_for(self, *shares_done: float) -> None:
        """Go into overtime for the largest of these tasks that would fit in it."""
        usual, most = self._limits.total_seconds, self._limits.overtime
        times = (self.seconds_spent / share for share in shares_done if share < 1)
        fitting = [needed for needed in times if usual and usual < needed <= most]
        self._seconds = max(fitting) * _SPARE_TIME if fitting else usual

    def close(self) -> None:
        while self._active:
            self._active.pop().end()

    def blocks(self) -> Iterator[Block]:
        """Ends at the limit of runs or of time, at a failure, or when `enough` is set."""
        heard = False
        for output in self.each_run():
            try:
                for block in blocks_of(output, self._program.title, self.runs):
                    heard = True
                    yield block
                self.enough |= not heard and self.runs >= _MOST_SILENT_RUNS
                continue
            except _Stopped:
                self.cut_short = True
            except ProgramFailed as failure:
                self.failure = failure
            except KeyboardInterrupt:
                self.interrupted = True
            yield Block(b"", run=self.runs, stopped=True)

    def each_run(self) -> Iterator[Iterator[bytes]]:
        # At least two at once, so that a clock seed shows even in a slow program.
        at_once = self._limits.at_once or min(max(usable_cores(), 2), _MOST_AT_ONCE)
        while self.runs < self.last_run and not (self.enough or self.interrupted or self.failure):
            if self.runs and self.time_spent >= 1:
                self.out_of_time = True
                break
            # The first run may print all that is needed, or show that runs must take turns.
            alone = self._files is not None and (self._files.written or not self.runs)
            wanted = 1 if alone else at_once
            self.runs += 1
            yield self._output(min(wanted, self.last_run - self.runs + 1))
            if self._active:
                self._active.popleft().end()
            if self._files:
                self._files.first_run_is_over()

    def _start(self, number: int) -> RunningProgram:
        return RunningProgram(self._program, number, self._variables(number), self._prompts.wrapper)

    def _output(self, at_once: int) -> Iterator[bytes]:
        """The output of the oldest run, in large pieces."""
        while len(self._active) < at_once:
            self._active.append(self._start(self.runs + len(self._active)))
        run, held, passed_on = self._active[0], bytearray(), 0
        most, flood = self._limits.output_bytes, self._limits.flood_bytes
        began, held_since = time.monotonic(), None
        try:
            for chunk in self._chunks(run):
                now = time.monotonic()
                held_since = held_since or now
                crossed = len(held) // ENDLESS_BYTES != (len(held) + len(chunk)) // ENDLESS_BYTES
                held += chunk
                if crossed and (
                    dealt := self._prompts.before_endless_question(
                        run.number, run.variables, bytes(held)
                    )
                ):
                    held = bytearray(dealt)
                    break
                if flood and passed_on + len(held) > flood:
                    del held[flood - passed_on :]
                    raise self._failure(run, "flood", f"printed over {flood:,} bytes in one run")
                if most and passed_on + len(held) > most:
                    yield bytes(held[: most - passed_on])
                    raise _Stopped
                late = now - began > self._limits.seconds_a_run
                if late or len(held) >= CHUNK_BYTES or now - held_since > _SECONDS_BETWEEN_BLOCKS:
                    yield bytes(held)
                    held_since, passed_on = time.monotonic(), passed_on + len(held)
                    held.clear()
                    self.out_of_time |= late
                    if late or self.enough or self.enough_of_run == run.number:
                        raise _Stopped
        except _StillBuffered:
            if passed_on:
                yield bytes(held)
                raise _Stopped from None
            self.close()
            yield from self._output(at_once)
            return
        except ProgramFailed:
            yield bytes(held)
            raise
        yield bytes(held)

    def _chunks(self, run: RunningProgram) -> Iterator[bytes]:
        """What a run prints until it ends, or comes to rest at a prompt."""
        heard, recent = time.monotonic(), b""
        while (chunk := run.read(_POLL_SECONDS)) != b"":
            if chunk:
                yield chunk
                heard, recent = time.monotonic(), (recent + chunk)[-ENDLESS_BYTES:]
                continue
            quiet_for = time.monotonic() - heard
            if self._prompts.is_at_its_prompt(recent, quiet_for):
                return
            if quiet_for > self._limits.timeout:
                self._explain_silence(run)
                return
        status = run.status(self._limits.timeout)
        if status is None:
            self._explain_silence(run)
        elif status:
            errors = run.errors.text(wait=1).strip()
            if not self._prompts.explain_exit(run.number, run.variables, status, errors):
                what = f"failed: it {processes.describe_exit(status)}"
                may_be_well = run.number == 1 and status > 0 and not errors
                raise self._failure(
                    run, "crash", what + _IF_IT_ALWAYS_DOES if may_be_well else what
                )

    def _explain_silence(self, run: RunningProgram) -> None:
        run.end()
        if not self._prompts.explain_silence(run.number, run.variables):
            raise self._failure(
                run,
                "hang",
                f"hangs: it printed nothing for {self._limits.timeout:g} s and did not exit "
                "(--timeout allows longer)",
            )
        if run.wrapper != self._prompts.wrapper:
            raise _StillBuffered

    def _failure(
        self, run: RunningProgram, kind: Literal["crash", "hang", "flood"], what: str
    ) -> ProgramFailed:
        self.close()
        errors = run.errors.text(wait=1).strip()
        return ProgramFailed(kind, self._program.title, run.number, what, errors)


def outputs(
    program: Program,
    runs: int,
    limits: Limits,
    *,
    variables: VariablesOfRun = no_variables,
    prompts: Prompts | None = None,
) -> Iterator[bytes]:
    """What each of so many runs prints, in order. Only `limits.seconds` can make them fewer.

    A run that is stopped at a limit gives its whole lines. One that fails raises ProgramFailed.
    """
    prompts = prompts or Prompts(program, limits.timeout)
    limits = replace(limits, runs=runs)
    with closing(Runner(program, limits, prompts, variables)) as runner:
        for output in runner.each_run():
            printed = b""
            try:
                for piece in output:
                    printed += piece
            except _Stopped:
                printed = printed[: printed.rfind(b"\n") + 1] or printed
            yield printed
