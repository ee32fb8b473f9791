"""Running the ports' demos: one with the terminal to itself, or all of them for one seed."""

import os
import subprocess
import sys
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.opening import open_build
from deckcheck.matrix.port_run import Conditions
from deckcheck.matrix.ports.build import Build
from deckcheck.matrix.ports.port import MANIFEST, Port
from deckcheck.matrix.run import run_matrix
from deckcheck.results.demo import DemoOutput, DemoResults, PortDemo
from deckcheck.results.run import Column, Settings, Shuffle
from deckcheck.spec.notation import CANONICAL, CODES
from deckcheck.support import processes
from deckcheck.support.activities import Advance
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import command_line

_SEED = "{seed}"
_CARDS_TO_SPELL = ("As", "Th", "Qd", "2c")
_EXACT, _SAMPLED = "fair.exact", "fair.sample"
_BYTES_KEPT = 8000
"""Of each end of a demo's output."""
_CHUNK_BYTES = 65536
_MOST_BYTES = 10_000_000


def run_in_terminal(port: Port, arguments: Sequence[str]) -> int:
    """Build and run one demo on our own standard streams, and give its exit status."""
    if port.manifest.commands.demo is None:
        raise CannotCheck(_has_no_demo(port))
    with open_build(port) as build:
        command = [*build.expand(port.manifest.commands.demo), *arguments]
        env = os.environ | port.manifest.env
        stdout = None if sys.stdout.isatty() else subprocess.PIPE
        try:
            demo = subprocess.Popen(command, env=env, stdout=stdout, bufsize=0)
        except OSError as error:
            raise build.cannot_start(command, error) from None
        with demo:
            try:
                # If our reader goes away we stop quietly, where many a demo would print a trace.
                while demo.stdout and (chunk := demo.stdout.read(_CHUNK_BYTES)):
                    sys.stdout.buffer.write(chunk)
                    sys.stdout.buffer.flush()
                return demo.wait()
            finally:
                demo.kill()


def run_all(
    ports: Sequence[Port],
    seed: int,
    timeout: float,
    *,
    named: bool,
    on_progress: Advance = lambda _done, _step: None,
) -> DemoResults:
    """Each port's demo for one seed, with the matrix's own verdict on its shuffle."""
    for port in ports:
        seeds = Profile(port).shuffles[_shuffle_of(port)].seeds
        if seed not in seeds:
            raise CannotCheck(
                f"--seed {seed}: {port.label} takes seeds from {seeds[0]:,} to {seeds[-1]:,}"
            )
    columns = _check_fairness(ports, timeout, on_progress)
    demos = [
        _with_output(_describe(port, columns[port.label]), port, seed, timeout) for port in ports
    ]
    names = [port.argument for port in ports] if named else []
    return DemoResults(
        command=command_line(["deckcheck", "demo", "--all", "--seed", str(seed), *names]),
        seed=str(seed),
        ports=tuple(demos),
        all_required=named,
    )


def _shuffle_of(port: Port) -> Shuffle:
    """A demo shows the port's own shuffle, if it has one."""
    return "classic" if "classic" in port.shuffles else "standard"


def _check_fairness(
    ports: Sequence[Port], timeout: float, on_progress: Advance
) -> dict[str, Column]:
    def report(finished: int, running: int, done: float, step: str) -> None:
        on_progress((finished + done * running) / len(ports), step)

    columns: dict[str, Column] = {}
    for shuffle in dict.fromkeys(map(_shuffle_of, ports)):
        group = [port for port in ports if _shuffle_of(port) == shuffle]
        advance = partial(report, len(columns), len(group))
        settings = Settings(only=(_EXACT, _SAMPLED), shuffle=shuffle)
        conditions = Conditions(timeout=timeout, explain=False)
        results = run_matrix(group, settings, conditions, required=False, on_progress=advance)
        if not results.complete:
            raise KeyboardInterrupt
        columns |= {column.name: column for column in results.columns}
    return columns


def _describe(port: Port, column: Column) -> PortDemo:
    model = Profile(port).shuffles[_shuffle_of(port)]
    cells = {cell.requirement: cell for cell in column.cells}
    return PortDemo(
        port=port.label,
        language=port.manifest.language,
        description=port.manifest.description,
        start_order=tuple(CANONICAL[card] for card in model.start),
        spellings={card: port.notation.spellings[CODES[card]] for card in _CARDS_TO_SPELL},
        shuffle=_shuffle_of(port),
        algorithm=model.algorithm,
        generator=model.generator,
        swaps=model.swaps,
        exact=cells.get(_EXACT),
        sampled=cells.get(_SAMPLED),
        not_run=column.not_run,
    )


def _with_output(demo: PortDemo, port: Port, seed: int, timeout: float) -> PortDemo:
    manifest = port.manifest
    if demo.not_run:
        return demo
    if manifest.commands.demo is None:
        return replace(demo, not_run=_has_no_demo(port))
    arguments = [word.replace(_SEED, str(seed)) for word in manifest.demo.arguments]
    try:
        with open_build(port) as build:
            text, fault = _capture(
                build, [*build.expand(manifest.commands.demo), *arguments], timeout
            )
    except PortFailed as failed:
        return replace(demo, fault=f"{failed.failure.message}\n{failed.failure.stderr}".strip())
    output = DemoOutput(
        command=command_line(["deckcheck", "demo", port.argument, *arguments]),
        text=text,
        is_page=manifest.demo.output == "html" and fault is None,
        seeded=any(_SEED in word for word in manifest.demo.arguments),
    )
    return replace(demo, output=output, fault=fault)


def _capture(build: Build, command: list[str], timeout: float) -> tuple[str, str | None]:
    """What a demo prints when given no input, and how it failed if it did."""
    env = build.port.manifest.env
    try:
        process = processes.start(command, cwd=build.folder, env=env, stdin=subprocess.DEVNULL)
    except OSError as error:
        raise build.cannot_start(command, error) from None
    status, text, errors, flooded = processes.finish(
        process, timeout=timeout, limit=_MOST_BYTES, keep=_BYTES_KEPT, errors_limit=_MOST_BYTES
    )
    if flooded:
        ending = f"printed more than {_MOST_BYTES // 10**6} MB"
    elif status is None:
        ending = f"ran past {timeout:g} s"
    elif status:
        ending = processes.describe_exit(status)
    else:
        return text, None
    return text, f"the demo {ending}\n{errors}".strip()


def _has_no_demo(port: Port) -> str:
    return f"{port.label} has no demo: its {MANIFEST} has no commands.demo"
