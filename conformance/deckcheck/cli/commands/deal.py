"""`deckcheck deal`."""

from itertools import islice
from pathlib import Path
from typing import Any

import click

from deckcheck.cli import console, options, subject_options
from deckcheck.support.errors import CannotCheck, ExitStatus

_LINES_AT_ONCE = 200


@click.command(
    "deal",
    cls=subject_options.TakesSubjects,
    short_help="Print the decks for some seeds, one a line.",
)
@click.option(
    "--port", metavar="PORT", help="A port, stock:NAME, or a command with {seed} in quotes."
)
@click.option(
    "--seed", type=subject_options.SeedOrText(), help="The first seed, or a text as '\"text\"'."
)
@click.option(
    "--count", type=options.WholeNumber(1), default=1, help="How many seeds.  [default: 1]"
)
@subject_options.seed_file
@click.option("--with-seeds", is_flag=True, help="Print SEED: cards, as compare and identify read.")
@click.option("--native", is_flag=True, help="Print the cards as the subject spells them.")
@options.shuffle
@options.swaps
@click.option(
    "--shuffles",
    type=options.WholeNumber(1, 1000),
    default=1,
    help="Shuffle so many times after seeding.  [default: 1]",
)
@subject_options.subject_options
def command(
    port: str | None,
    seed: int | str | None,
    count: int,
    seed_file: Path | None,
    with_seeds: bool,
    native: bool,
    shuffles: int,
    **given: Any,
) -> ExitStatus:
    """Print the decks that a subject deals for some seeds, one a line.

    Name the subject with --port, or write a command with {seed} in it after --.
    """
    from deckcheck.subjects.opening import open_subjects
    from deckcheck.subjects.saved import read_seeds
    from deckcheck.subjects.subject import SeedingFault, seed_text
    from deckcheck.support.text import one_line, printable

    arguments = subject_options.given_subjects((port,), 1, "--port PORT or -- COMMAND")
    if (seed is None) == (seed_file is None):
        raise click.UsageError("expected either --seed or --seed-file")
    if count > 1 and not isinstance(seed, int):
        raise CannotCheck("--count goes with a --seed that is a number")
    seeds: range | list[int | str]
    if seed is None:
        seeds = read_seeds(Path(seed_file or ""))
    else:
        seeds = range(seed, seed + count) if isinstance(seed, int) else [seed]
    with open_subjects(arguments, subject_options.as_given(given)) as (subject,):
        subject.check_seeds(seeds)
        subject.check_shuffles(shuffles)
        try:
            subject.check_seeding(seeds)
        except SeedingFault as fault:
            console.show(fault.lines())
            return ExitStatus.AT_FAULT
        deals = subject.deals(seeds, shuffles)
        lines = (dealt.printed if native else " ".join(dealt.cards) for dealt in deals)
        if with_seeds:
            pairs = zip(seeds, lines, strict=True)
            lines = (f"{seed_text(each, None)}: {one_line(line)}" for each, line in pairs)
        while block := list(islice(lines, _LINES_AT_ONCE if subject.runs_on else 1)):
            if not console.write(printable("\n".join(block)) + "\n"):
                break
    return ExitStatus.NOTHING_WRONG
