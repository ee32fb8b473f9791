"""`deckcheck compare`."""

from pathlib import Path
from typing import Any

import click

from deckcheck.cli import console, options, subject_options
from deckcheck.support.errors import CannotCheck, ExitStatus


@click.command("compare", cls=subject_options.TakesSubjects)
@click.argument("subjects", nargs=-1, metavar="SUBJECT SUBJECT")
@click.option(
    "--seeds",
    type=options.WholeNumber(1),
    help="Compare seeds 0 to N - 1.  [default: those that are saved; or 1000, but 70 for a "
    "command, and the edge seeds that both take]",
)
@subject_options.seed_file
@click.option(
    "--shuffle",
    type=click.Choice(["standard", "classic"]),
    help="Which shuffle of a port.  [default: standard if both have it, otherwise their own]",
)
@click.option(
    "--shuffles",
    type=options.WholeNumber(1, 100),
    help="Compare so many shuffles in a row for each seed.  [default: 3, where both can]",
)
@subject_options.subject_options
@options.json_file
def command(
    subjects: tuple[str, ...],
    seeds: int | None,
    seed_file: Path | None,
    shuffles: int | None,
    json_file: Path | None,
    **given: Any,
) -> ExitStatus:
    """Say whether two subjects deal the same cards, seed by seed.

    A SUBJECT is a port, stock:NAME, a file of lines `SEED: cards`, or a command with {seed} in
    it. Put a command in quotes, or the second one after --.
    """
    from deckcheck.cli.outputs import status_after_writing
    from deckcheck.reports.compare_text import compare_lines
    from deckcheck.subjects.comparing import compare, seeds_to_compare
    from deckcheck.subjects.opening import open_subjects
    from deckcheck.subjects.saved import read_seeds

    arguments = subject_options.given_subjects(subjects, 2, "two subjects")
    if seeds and seed_file:
        raise CannotCheck("give --seeds or --seed-file, not both")
    listed = read_seeds(seed_file) if seed_file else None
    with (
        open_subjects(arguments, subject_options.as_given(given)) as (one, other),
        console.progress("Comparing") as advance,
    ):
        chosen = seeds_to_compare([one, other], seeds, listed)
        results = compare(one, other, chosen, shuffles, lambda done: advance(done, ""))
    console.show(compare_lines(results))
    return status_after_writing(results.status, results, json=json_file)
