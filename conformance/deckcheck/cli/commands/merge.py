"""`deckcheck merge`: joins the results of CI jobs."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deckcheck.cli import options
from deckcheck.cli.console import wants_colour, write
from deckcheck.support.errors import CannotCheck, ExitStatus

if TYPE_CHECKING:
    from deckcheck.reports.run.merge import Part

_INPUT = click.Path(path_type=Path, readable=False)


@click.command("merge")
@click.argument("files", metavar="RESULTS.json...", nargs=-1, required=True, type=_INPUT)
@click.option(
    "--expect",
    "job_list",
    type=_INPUT,
    metavar="FILE",
    help="The output of `deckcheck list --json`. Each of its jobs must be among the results.",
)
@options.json_file
@options.html_file
@options.junit_file
@options.markdown_file
def command(
    files: tuple[Path, ...],
    job_list: Path | None,
    json_file: Path | None,
    html_file: Path | None,
    junit_file: Path | None,
    markdown_file: Path | None,
) -> ExitStatus:
    """Join the results of separate runs into one matrix.

    The status is 1 if any part has a failure, or if parts are missing, incomplete or do not
    belong together. The reports are written all the same.
    """
    from deckcheck.cli.outputs import run_files, status_after_writing
    from deckcheck.reports.run.merge import merge, read_job_names
    from deckcheck.reports.run.terminal import run_report

    results = merge(_read_parts(files), read_job_names(job_list) if job_list else ())
    write(run_report(results, verbose=False, colour=wants_colour(sys.stdout)))
    return status_after_writing(
        results.exit_status,
        results,
        json=json_file,
        html=html_file,
        others=run_files(results, junit_file, markdown_file),
    )


def _read_parts(files: tuple[Path, ...]) -> list["Part"]:
    """A part that was run with the very spec that is installed here is held to its rows."""
    from deckcheck.matrix.ports.sources import suite_digest
    from deckcheck.matrix.rows import rows
    from deckcheck.reports.json_file import read_run
    from deckcheck.reports.run.merge import Part

    our_suite = suite_digest()
    parts = []
    for path in files:
        results = read_run(path)
        try:
            due = rows(results.settings) if results.suite == our_suite else []
        except CannotCheck as error:
            raise CannotCheck(f"{path}: damaged: settings: {error}") from None
        parts.append(Part(str(path), results, [row.name for row in due]))
    return parts
