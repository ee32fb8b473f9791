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
    from deckcheck.cli.outputs import status_after_writing
    from deckcheck.matrix.opening import open_target
    from deckcheck.matrix.tallying import tally
    from deckcheck.reports.orders_text import tally_lines

    def announce(seconds: float) -> None:
        remark(
            f"{shuffles:,} shuffles of {cards} cards in {target.name} will take about "
            f"{console.duration(seconds)}."
        )

    with (
        open_target(port, shuffle, swaps, timeout, needs="tally") as target,
        console.progress("Counting") as advance,
    ):
        target.on_progress = lambda done: advance(done, "")
        results = tally(
            target, cards=cards, shuffles=shuffles, seed=seed, rate=rate, on_estimate=announce
        )
    console.show(tally_lines(results))
    return status_after_writing(results.exit_status, results, json=json_file, html=html_file)
