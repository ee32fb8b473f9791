from pathlib import Path
from typing import Literal

import click

from deckcheck.cli import console, options
from deckcheck.support.errors import ExitStatus


@click.command("prove")
@options.port
@options.shuffle
@click.option(
    "--cards",
    type=options.WholeNumber(2),
    help="2 to 7, or 52 for the argument from bounds alone.  [default: 5, or the most that fit]",
)
@options.swaps
@options.timeout
@options.json_file
@options.html_file
def command(
    port: str,
    shuffle: Literal["standard", "classic"] | None,
    cards: int | None,
    swaps: int | None,
    timeout: float,
    json_file: Path | None,
    html_file: Path | None,
) -> ExitStatus:
    """Work out a shuffle's exact distribution, by scripting every sequence of draws."""
    from deckcheck.cli.outputs import status_after_writing
    from deckcheck.matrix.opening import open_target
    from deckcheck.matrix.proving import prove
    from deckcheck.reports.orders_text import proof_lines

    with (
        open_target(port, shuffle, swaps, timeout, needs="script") as target,
        console.progress("Scripting draws") as advance,
    ):
        target.on_progress = lambda done: advance(done, "")
        results = prove(target, cards)
    console.show(proof_lines(results))
    status = ExitStatus.AT_FAULT if results.proof.unfair else ExitStatus.NOTHING_WRONG
    return status_after_writing(status, results, json=json_file, html=html_file)
