"""The reports that `run` and `merge` both offer."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deckcheck.cli import console, options
from deckcheck.support.errors import ExitStatus

if TYPE_CHECKING:
    from deckcheck.results.run import RunResults

_OPTIONS = (
    click.option(
        "--baseline",
        type=options.INPUT_FILE,
        metavar="FILE",
        help="Also show what changed since these earlier JSON results.",
    ),
    options.json_file,
    options.junit_file,
    options.html_file,
    options.markdown_file,
    options.report_file("badge", "a badge as SVG"),
)


def report_options(command: options.F) -> options.F:
    """Add the options whose values `RunReports` takes."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


class RunReports:
    """Make this before the run, so that a bad baseline is refused before any work is done."""

    def __init__(self, baseline: Path | None, **files: Path | None) -> None:
        from deckcheck.reports.json_file import read_run

        self._baseline = read_run(baseline) if baseline else None
        self._files = files

    def publish(
        self, results: "RunResults", status: ExitStatus, *, verbose: bool = False
    ) -> ExitStatus:
        """Print the results, write the files and give the exit status."""
        from deckcheck.cli.outputs import as_html, as_json, write_reports
        from deckcheck.reports.run.badge import badge_svg
        from deckcheck.reports.run.diff import diff_from_baseline
        from deckcheck.reports.run.junit import junit_report
        from deckcheck.reports.run.markdown import markdown_report
        from deckcheck.reports.run.terminal import run_report

        diff = diff_from_baseline(self._baseline, results) if self._baseline else None
        colour = console.wants_colour(sys.stdout)
        console.write(run_report(results, diff, verbose=verbose, colour=colour))
        writers = {
            "json_file": lambda: as_json(results),
            "junit_file": lambda: junit_report(results),
            "markdown_file": lambda: markdown_report(results, diff),
            "badge_file": lambda: badge_svg(results),
            "html_file": lambda: as_html(results, diff),
        }
        return write_reports(status, [(self._files[name], writers[name]) for name in writers])
