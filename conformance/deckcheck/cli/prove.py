from pathlib import Path
from typing import Literal

import click

from deckcheck.cli import console, options
from deckcheck.errors import ExitStatus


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
    from deckcheck import __version__
    from deckcheck.checks.proving import prove
    from deckcheck.cli.outputs import status_after_writing
    from deckcheck.cli.subject import open_subject, subject_command
    from deckcheck.reports.orders_text import proof_lines
    from deckcheck.results import ProofResults

    with (
        open_subject(port, shuffle, swaps, timeout, needs="script") as subject,
        console.progress("Scripting draws") as advance,
    ):
        subject.on_progress = lambda done: advance(done, "")
        proof, notes = prove(subject, cards)
    results = ProofResults(
        deckcheck=__version__,
        command=subject_command("prove", subject, {"cards": cards}),
        port=subject.name,
        shuffle=subject.shuffle,
        swaps=subject.model.swaps if swaps is None else swaps,
        toolchain=subject.session.build.toolchain.versions,
        proof=proof,
        notes=notes,
    )
    console.show(proof_lines(results))
    status = ExitStatus.AT_FAULT if proof.unfair else ExitStatus.NOTHING_WRONG
    return status_after_writing(status, results, json=json_file, html=html_file)
