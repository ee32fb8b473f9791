"""Building one mutant in a copy of its port, and taking it through a default run."""

import dataclasses
import math
import resource
import shutil
import tempfile
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.port_run import Conditions, PortRun
from deckcheck.matrix.ports.build import built
from deckcheck.matrix.ports.port import Port
from deckcheck.matrix.ports.sources import copy_files, source_files
from deckcheck.matrix.ports.toolchain import toolchain_of
from deckcheck.matrix.rows import rows
from deckcheck.results.run import Cell, Failure, Settings
from deckcheck.support.errors import CannotCheck
from mutation.mutants import Mutant

Verdict = Literal["wrong answer", "crash", "hang", "survived", "does not build"]

_MEMORY_KIB = 2_000_000
# A hang is told by processor time, which a busy machine does not stretch: a driver may use
# several times what the unmutated port needs for a whole run. The clock is only a last resort.
_SPARE_CPU_SECONDS = 2
_TIMES_THE_USUAL_CPU = 3
_UNMUTATED_CPU_SECONDS = 600
_CONDITIONS = Conditions(explain=False, timeout=60)


class Outcome(Struct, frozen=True):
    verdict: Verdict
    requirement: str | None = None
    """The first that failed."""


class Bench:
    """A snapshot of a port that is known to pass, on which its mutants are tried.

    Make benches one at a time, since each measures the processor time of all child processes.
    """

    def __init__(self, port: Port, workspace: Path, *, keep_builds: bool = False) -> None:
        self._workspace = workspace
        self._keep_builds = keep_builds
        self.port = _copy(port, Path(tempfile.mkdtemp(dir=workspace)))
        self._toolchain = toolchain_of(port)
        if self._toolchain.problem:
            raise CannotCheck(f"{port.name}: {self._toolchain.problem}")
        usual = self._cpu_seconds_of_a_passing_run()
        self._cpu_seconds = math.ceil(_SPARE_CPU_SECONDS + _TIMES_THE_USUAL_CPU * usual)

    def _cpu_seconds_of_a_passing_run(self) -> float:
        try:
            with built(self.port, self._toolchain):
                before = _cpu_seconds_of_children()
                cell = _first_failing_cell(_limited(self.port, _UNMUTATED_CPU_SECONDS))
        except PortFailed as failed:
            raise CannotCheck(f"{self.port.name}, unmutated: {failed.failure.message}") from None
        if cell and cell.failure:
            raise CannotCheck(
                f"{self.port.name}, unmutated, fails {cell.name}: {cell.failure.message}"
            )
        return _cpu_seconds_of_children() - before

    def judge(self, mutant: Mutant) -> Outcome:
        with tempfile.TemporaryDirectory(dir=self._workspace) as folder:
            port = _copy(self.port, Path(folder))
            (port.folder / mutant.identity.file).write_text(mutant.source, encoding="utf-8")
            try:
                with built(port, self._toolchain) as build:
                    cell = _first_failing_cell(_limited(port, self._cpu_seconds))
            except PortFailed:
                return Outcome("does not build")
        if not self._keep_builds:
            shutil.rmtree(build.folder, ignore_errors=True)
        if cell is None or cell.failure is None:
            return Outcome("survived")
        return Outcome(_verdict(cell.failure), cell.requirement)


def _copy(port: Port, folder: Path) -> Port:
    copy_files(source_files(port.folder), port.folder, folder)
    return dataclasses.replace(port, folder=folder)


def _limited(port: Port, cpu_seconds: int) -> Port:
    """The port with limits on its driver. Not every system can limit memory."""
    script = f'ulimit -c 0; ulimit -S -t {cpu_seconds}; ulimit -d {_MEMORY_KIB} 2>&-; exec "$@"'
    commands = port.manifest.commands
    commands = replace(commands, run=("sh", "-c", script, "sh", *commands.run))
    return dataclasses.replace(port, manifest=replace(port.manifest, commands=commands))


def _first_failing_cell(port: Port) -> Cell | None:
    with PortRun(port, Settings(), _CONDITIONS) as run:
        cells = map(run.cell, rows(Settings()))
        return next((cell for cell in cells if cell.status == "fail"), None)


def _verdict(failure: Failure) -> Verdict:
    if failure.kind == "hang" or (failure.kind == "crash" and "SIGXCPU" in failure.message):
        return "hang"
    return "crash" if failure.kind == "crash" else "wrong answer"


def _cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
