"""Checking in bulk, against the simpler ways to check a port."""

import subprocess
from collections.abc import Iterator, Sequence
from functools import partial

from benchmarks._measuring import Bench, Row, at_least
from benchmarks._ports import checking
from deckcheck.matrix.opening import open_target
from deckcheck.matrix.protocol import Request, encode
from refdeck import deal_for_seed


def measure(bench: Bench) -> Iterator[Row]:
    seeds, few = bench.scaled(1_000_000), bench.scaled(1000)
    with open_target("c", "standard", None, 10) as target:
        build = target.session.build
        driver = build.expand(build.port.manifest.commands.run)
        cases = [target.deal_requests(seed) for seed in range(10 * few)]
    ways = (
        (
            "the plain reference",
            20,
            10 * few,
            lambda: list(map(deal_for_seed, range(10 * few))),
        ),
        ("a process a case", 200, few, partial(_a_process_a_case, driver, cases[:few])),
        ("one request at a time", 10, 10 * few, partial(_one_at_a_time, driver, cases)),
    )
    ours, *others = bench.side_by_side(checking("c", seeds), *(way[-1] for way in ways))
    for (name, least, decks, _), seconds in zip(ways, others, strict=True):
        yield at_least("c", seeds / ours, name, decks / seconds, least)


# Neither of these two checks the cards, which is to their advantage.
def _a_process_a_case(driver: list[str], cases: Sequence[list[Request]]) -> None:
    for requests in cases:
        subprocess.run(driver, input=encode(requests), stdout=subprocess.PIPE, check=True)


def _one_at_a_time(driver: list[str], cases: Sequence[list[Request]]) -> None:
    with subprocess.Popen(driver, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin is not None
        assert process.stdout is not None
        for request in (request for requests in cases for request in requests):
            process.stdin.write(encode([request]))
            process.stdin.flush()
            while not process.stdout.readline().startswith(b"= "):
                pass
