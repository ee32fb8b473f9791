from pathlib import Path
from typing import Literal

import click

from deckcheck.cli import console, options
from deckcheck.cli.options import WholeNumber
from deckcheck.support.errors import ExitStatus
from deckcheck.support.remarks import remark


@click.command("tally")
@options.port
@options.shuffle
@click.option("--cards", type=WholeNumber(2, 7), default=5, show_default=True, help="2 to 7.")
@click.option("--shuffles", type=WholeNumber(1), default=50_000_000, show_default=True)
@options.swaps
@click.option("--seed", type=options.SEED, default=1, show_default=True)
@options.rate
@options.timeout
@options.json_file
@options.html_file
def command(
    port: str,
    shuffle: Literal["standard", "classic"] | None,
    cards: int,
    shuffles: int,
    swaps: int | None,
    seed: int,
    rate: float,
    timeout: float,
    json_file: Path | None,
    html_file: Path | None,
) -> ExitStatus:
    """Count how often each order of a small hand comes up."""
    from deckcheck import __version__
    from deckcheck.cli.outputs import status_after_writing
    from deckcheck.matrix.checks.tally import check_small_tally, choose_chunk, running_counts
    from deckcheck.matrix.opening import open_target, target_command
    from deckcheck.reports.orders_text import tally_lines
    from deckcheck.results.run import TallyResults
    from deckcheck.stats.tally import judge_tally

    counts: list[int] = []
    with open_target(port, shuffle, swaps, timeout, needs="tally") as target:
        target.check_seeds(range(seed, seed + 1))
        checked_against = check_small_tally(target, cards, seed)
        chunk, seconds_each = choose_chunk(target, cards, shuffles, seed)
        remark(
            f"{shuffles:,} shuffles of {cards} cards in {target.name} will take about "
            f"{console.duration(seconds_each * shuffles)}."
        )
        try:
            with console.progress("Counting") as advance:
                target.on_progress = lambda done: advance(done, "")
                for counts in running_counts(target, cards, shuffles, seed, chunk):  # noqa: B007
                    pass
        except KeyboardInterrupt:
            if not counts:
                raise
    more = {"cards": cards, "shuffles": shuffles, "seed": seed, "rate": rate}
    results = TallyResults(
        deckcheck=__version__,
        command=target_command("tally", target, more),
        port=target.name,
        shuffle=target.shuffle,
        swaps=target.model.swaps if swaps is None else swaps,
        toolchain=target.session.build.toolchain.versions,
        complete=sum(counts) == shuffles,
        seed=str(seed),
        checked_against=checked_against,
        tally=judge_tally(counts, cards, rate),
    )
    console.show(tally_lines(results))
    statuses = {"failed": ExitStatus.AT_FAULT, "not judged": ExitStatus.NOT_CHECKED}
    status = statuses.get(results.tally.grade, ExitStatus.NOTHING_WRONG)
    status = status if results.complete else ExitStatus.INTERRUPTED
    return status_after_writing(status, results, json=json_file, html=html_file)
