import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import click

from deckcheck.cli import console, options
from deckcheck.support.errors import CannotCheck, ExitStatus
from deckcheck.support.remarks import remark
from deckcheck.support.text import quoted

_USUAL_SEEDS = 1000


@click.command("compare")
@click.argument("ports", nargs=2, metavar="PORT PORT")
@click.option(
    "--shuffle",
    type=click.Choice(["standard", "classic"]),
    help="Which shuffle.  [default: standard if both have it, otherwise their own]",
)
@click.option(
    "--seeds",
    type=options.WholeNumber(1),
    help="Compare seeds 0 to N - 1.  [default: 1000, and the edge seeds that both take]",
)
@click.option(
    "--seed-file",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Compare the seeds in this file, one a line.",
)
@options.timeout
def command(
    ports: tuple[str, str],
    shuffle: Literal["standard", "classic"] | None,
    seeds: int | None,
    seed_file: Path | None,
    timeout: float,
) -> ExitStatus:
    """Say whether two ports deal the same cards, seed by seed.

    For each seed, each port shuffles its fresh order once, or the standard order with the
    standard shuffle.
    """
    from deckcheck.matrix.model.generate import edge_seeds
    from deckcheck.matrix.opening import open_target
    from deckcheck.matrix.ports.choosing import with_distinct_names
    from deckcheck.matrix.ports.port import find_port
    from deckcheck.subjects.comparing import compare_ports, comparison_lines

    if seeds and seed_file:
        raise CannotCheck("give --seeds or --seed-file, not both")
    saved = _read_seeds(seed_file) if seed_file else None
    left, right = with_distinct_names(list(map(find_port, ports)))
    shared = [name for name in left.shuffles if name in right.shuffles]
    if shuffle is None and len(shared) == 2:
        remark("Comparing the standard shuffle. For their own, add --shuffle classic.")
    shuffle = shuffle or next(iter(shared), None)
    with (
        open_target(left, shuffle, None, timeout) as one,
        open_target(right, shuffle, None, timeout) as other,
        console.progress("Comparing") as advance,
    ):
        one.on_progress = lambda done: advance(done, "")
        chosen: Sequence[int] = saved or range(seeds or _USUAL_SEEDS)
        for target in (one, other):
            target.check_seeds(range(min(saved), max(saved) + 1) if saved else range(len(chosen)))
        if not seeds and not saved:
            edges = [seed for seed in edge_seeds(one.model.seeds) if seed in other.model.seeds]
            chosen = list(dict.fromkeys([*chosen, *edges]))
        comparison = compare_ports(one, other, chosen)
    console.show(comparison_lines(one, other, comparison))
    if not comparison.complete:
        return ExitStatus.INTERRUPTED
    return ExitStatus.AT_FAULT if comparison.difference else ExitStatus.NOTHING_WRONG


def _read_seeds(path: Path) -> list[int]:
    from deckcheck.support.files import read_text

    seeds = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        text = line.partition("#")[0].strip().strip(",;\"'").replace("−", "-")
        if not text:
            continue
        if not re.fullmatch(r"[-+]?[0-9]{1,20}L?", text):
            raise CannotCheck(
                f"{path}, line {number}: {quoted(line)} is not a seed; expected one whole number "
                "a line, in full and with no separators, or a comment after #"
            )
        seeds.append(int(text.removesuffix("L")))
    if not seeds:
        raise CannotCheck(f"{path}: holds no seeds")
    return seeds
