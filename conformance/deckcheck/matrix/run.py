"""The whole matrix: ports side by side on the cores that there are."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

from deckcheck import __version__, spec
from deckcheck.matrix.model.scenario_file import read_scenario
from deckcheck.matrix.port_run import Conditions, PortRun, settings_arguments
from deckcheck.matrix.ports.port import Port
from deckcheck.matrix.ports.record import RECORD, read_record
from deckcheck.matrix.ports.sources import suite_digest
from deckcheck.matrix.rows import Row, rows
from deckcheck.results.run import Column, RequirementNote, RunResults, Settings
from deckcheck.support import processes
from deckcheck.support.activities import Advance
from deckcheck.support.cores import usable_cores
from deckcheck.support.text import command_line

# Each port in flight holds a few blocks of output, so more would break the memory limit.
_MOST_AT_ONCE = 4


def run_matrix(
    ports: Sequence[Port],
    settings: Settings,
    conditions: Conditions,
    *,
    required: bool,
    on_progress: Advance = lambda _done, _step: None,
) -> RunResults:
    """After Ctrl-C it gives the results so far, marked incomplete."""
    chosen = rows(settings)
    for port in ports:
        # A bad file is refused before any work is done.
        for path in port.scenario_files():
            read_scenario(path)
        if (port.folder / RECORD).exists():
            read_record(port.folder)
    done = [0.0] * len(ports)

    def report(index: int, share: float, row: Row) -> None:
        done[index] = share
        on_progress(sum(done) / len(done), f"{ports[index].label}: {row.name}")

    def column(index: int) -> Column:
        with PortRun(ports[index], settings, conditions) as run:
            _run_rows(run, chosen, settings, partial(report, index))
            return run.column(required=required)

    with ThreadPoolExecutor(min(usable_cores() + 1, _MOST_AT_ONCE)) as pool:
        futures = [pool.submit(column, index) for index in range(len(ports))]
        while not all(future.done() for future in futures):
            try:
                wait(futures, timeout=0.1)
                if any(future.done() and future.exception() for future in futures):
                    conditions.interrupted.set()
                if conditions.interrupted.is_set():
                    processes.stop_all()
            except KeyboardInterrupt:
                conditions.interrupted.set()
    arguments = [port.argument for port in ports] + settings_arguments(settings)
    return RunResults(
        deckcheck=__version__,
        spec=spec.version(),
        suite=suite_digest(),
        command=command_line(["deckcheck", "run", *arguments]),
        complete=not conditions.interrupted.is_set(),
        settings=settings,
        requirements={
            wanted.id: RequirementNote(
                text=wanted.text, layer=wanted.layer, requests=wanted.requests
            )
            for wanted, _ in chosen
        },
        columns=tuple(future.result() for future in futures),
    )


def _run_rows(
    run: PortRun, chosen: list[Row], settings: Settings, report: Callable[[float, Row], None]
) -> None:
    weights = [
        0 if run.port.not_claimed(*row) else _weight(row.requirement.id, settings) for row in chosen
    ]
    total, before = sum(weights) or 1, 0.0
    for row, weight in zip(chosen, weights, strict=True):

        def advance(
            share: float, row: Row = row, before: float = before, weight: float = weight
        ) -> None:
            report((before + share * weight) / total, row)

        advance(0)
        run.cell(row, advance)
        before += weight
    report(1, chosen[-1])


def _weight(requirement: str, settings: Settings) -> float:
    """Roughly how long a cell takes, for the estimate of the time left."""
    sized = {
        "shuffle.matches": settings.seeds / 200,
        "search.sequences": settings.search / 2,
        "fair.sample": settings.decks / 200,
        "fair.seeds": settings.decks / 200,
    }
    return 1 + sized.get(requirement, 0)
