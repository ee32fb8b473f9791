"""Work that a port, its driver or the model does."""

from collections.abc import Iterator

from benchmarks._measuring import DECKCHECK, Bench, Work, command
from deckcheck.matrix.checks.bulk_comparison import LARGEST_BLOCK
from deckcheck.matrix.model import bulk
from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.opening import open_target
from deckcheck.matrix.ports.port import find_port
from deckcheck.matrix.protocol import template_for_seeds

STANDARD = Profile(find_port("python")).shuffles["standard"]


def checking(port: str, seeds: int) -> Work:
    only = ("--only", "shuffle.matches", "--shuffle", "standard")
    return command(*DECKCHECK, "run", port, *only, "--seeds", seeds)


def model_blocks(seeds: int) -> Iterator[bulk.Decks]:
    for start in range(0, seeds, LARGEST_BLOCK):
        yield bulk.deals(STANDARD, range(start, min(start + LARGEST_BLOCK, seeds)))


def driver_alone(bench: Bench, port: str, seeds: int) -> Work:
    requests = bench.scratch / "requests"
    with open_target(port, "standard", None, 10) as target:
        requests.write_bytes(
            template_for_seeds(target.deal_requests(0)) * seeds % tuple(range(seeds))
        )
        build = target.session.build
    return command(
        *build.expand(build.port.manifest.commands.run), stdin=requests, cwd=build.folder
    )
