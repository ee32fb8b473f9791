"""A port with no driver: a program that is run once for each seed, and prints one deck."""

import re
import subprocess
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice

from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.ports.build import Build
from deckcheck.matrix.ports.port import PLACEHOLDER
from deckcheck.results.run import Failure, FailureKind
from deckcheck.support import processes
from deckcheck.support.cores import usable_cores
from deckcheck.support.text import clip, command_line

MAX_OUTPUT_BYTES = 100_000
# However slow the program, a check that compared next to nothing must not pass.
FEWEST_RUNS = 10
_MOST_AT_ONCE = 8


def outputs_for_seeds(
    build: Build,
    seeds: Sequence[int],
    *,
    timeout: float,
    seconds: float | None,
    check_still_wanted: Callable[[], None],
) -> Iterator[tuple[int, str]]:
    """Each seed with what was printed for it, in order. No run starts after `seconds`."""
    began, waiting = time.monotonic(), iter(seeds)
    at_once = min(usable_cores(), _MOST_AT_ONCE)
    running: deque[tuple[int, Future[str]]] = deque()
    started = 0
    with ThreadPoolExecutor(at_once) as pool:
        while True:
            check_still_wanted()
            if seconds is None or started < FEWEST_RUNS or time.monotonic() - began < seconds:
                for seed in islice(waiting, at_once - len(running)):
                    running.append((seed, pool.submit(_run, build, seed, timeout)))
                    started += 1
            if not running:
                return
            seed, output = running.popleft()
            if output.exception():
                check_still_wanted()  # Ctrl-C kills the program, which is not its fault.
            yield seed, output.result()


def command_for_seed(build: Build, seed: int) -> list[str]:
    def fill(match: re.Match[str]) -> str:
        return str(seed) if match[1] == "seed" else match[0]

    return build.expand(tuple(PLACEHOLDER.sub(fill, a) for a in build.port.manifest.commands.deal))


def _run(build: Build, seed: int, timeout: float) -> str:
    command = command_for_seed(build, seed)
    try:
        process = processes.start(
            command, cwd=build.folder, env=build.port.manifest.env, stdin=subprocess.DEVNULL
        )
    except OSError as error:
        raise build.cannot_start(command, error) from None
    status, text, errors, flooded = processes.finish(
        process, timeout=timeout, limit=MAX_OUTPUT_BYTES, keep=MAX_OUTPUT_BYTES
    )
    kind: FailureKind
    if flooded:
        kind, what = "flood", f"printed more than {MAX_OUTPUT_BYTES:,} bytes"
    elif status is None:
        kind, what = "hang", f"did not end in {timeout:g} s"
    elif status:
        kind, what = "crash", processes.describe_exit(status)
    else:
        return text
    raise PortFailed(
        Failure(
            kind=kind,
            message=f"`{command_line(command)}` {what}",
            seed=str(seed),
            output=clip(text, 2000) or None,
            stderr=errors,
        )
    )
