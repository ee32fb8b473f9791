"""`deckcheck merge`: joins the results of CI jobs."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from deckcheck.cli import options, run_reports
from deckcheck.support.errors import CannotCheck, ExitStatus

if TYPE_CHECKING:
    from deckcheck.reports.run.merge import MergePart


@click.command("merge")
@click.argument(
    "part_files", metavar="RESULTS.json...", nargs=-1, required=True, type=options.INPUT_FILE
)
@click.option(
    "--expect",
    "job_list",
    type=options.INPUT_FILE,
    metavar="FILE",
    help="The output of `deckcheck list --json`. Each of its jobs must be among the results.",
)
@run_reports.report_options
def command(
    part_files: tuple[Path, ...],
    job_list: Path | None,
    **files: Path | None,
) -> ExitStatus:
    """Join the results of separate runs into one matrix.

    The status is 1 if any part has a failure, or if parts are missing, incomplete or do not
    belong together. The reports are written all the same.
    """
    from deckcheck.reports.run.merge import merge, read_job_names

    reports = run_reports.RunReports(**files)
    results = merge(_read_parts(part_files), read_job_names(job_list) if job_list else ())
    return reports.publish(results, results.exit_status)


def _read_parts(files: tuple[Path, ...]) -> list["MergePart"]:
    """A part that was run with the spec installed here must have all the rows of that spec."""
    from deckcheck.matrix.ports.sources import suite_digest
    from deckcheck.matrix.rows import rows
    from deckcheck.reports.json_file import read_run
    from deckcheck.reports.run.merge import MergePart

    our_suite = suite_digest()
    parts = []
    for path in files:
        results = read_run(path)
        try:
            expected = rows(results.settings) if results.suite == our_suite else []
        except CannotCheck as error:
            raise CannotCheck(f"{path}: damaged: settings: {error}") from None
        parts.append(MergePart(str(path), results, [row.name for row in expected]))
    return parts
