"""`deckcheck identify`."""

from pathlib import Path
from typing import Any

import click

from deckcheck.cli import console, options, subject_options
from deckcheck.support.errors import ExitStatus


@click.command("identify", cls=subject_options.TakesSubjects)
@click.argument("subjects", nargs=-1, metavar="(FILE | PORT | -- COMMAND...)")
@subject_options.seed_file
@options.shuffle
@subject_options.subject_options
def command(subjects: tuple[str, ...], seed_file: Path | None, **given: Any) -> ExitStatus:
    """Name the shuffle behind some seeds and their cards.

    A FILE has lines `SEED: cards`, with whole decks or their top cards; - is standard input.
    A COMMAND has {seed} in it. The status is 0 for a match, and 1 for none.
    """
    from deckcheck.subjects.identify_text import identification_lines
    from deckcheck.subjects.identifying import identify_subject
    from deckcheck.subjects.opening import open_subjects
    from deckcheck.subjects.saved import read_seeds
    from deckcheck.subjects.subject import SeedingFault

    arguments = subject_options.given_subjects(subjects, 1, "one FILE, PORT or -- COMMAND")
    seeds = read_seeds(seed_file) if seed_file else None
    with open_subjects(arguments, subject_options.as_given(given)) as (subject,):
        try:
            found = identify_subject(subject, seeds)
        except SeedingFault as fault:
            console.show(fault.lines())
            return ExitStatus.AT_FAULT
    console.show(identification_lines(subject.name, found))
    return ExitStatus.NOTHING_WRONG if found.matches else ExitStatus.AT_FAULT
