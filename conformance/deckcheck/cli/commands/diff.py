"""`deckcheck diff`: what changed between two runs."""

from pathlib import Path

import click

from deckcheck.cli import options
from deckcheck.cli.console import show
from deckcheck.support.errors import ExitStatus


@click.command("diff")
@click.argument("before_file", metavar="BEFORE.json", type=options.INPUT_FILE)
@click.argument("after_file", metavar="AFTER.json", type=options.INPUT_FILE)
@options.markdown_file
def command(before_file: Path, after_file: Path, markdown_file: Path | None) -> ExitStatus:
    """Show what changed between two runs.

    Both files come from `run --json` or `merge --json`. The status is 1 on a regression: a pass
    that became anything else, or is gone. Changed deals are shown but give status 0; to fail on
    them, see `deckcheck record`.
    """
    from deckcheck.cli.outputs import write_reports
    from deckcheck.reports.json_file import read_run
    from deckcheck.reports.run.diff import diff_runs
    from deckcheck.reports.run.diff_text import diff_lines
    from deckcheck.reports.run.markdown import markdown_diff

    diff = diff_runs(read_run(before_file), read_run(after_file))
    show(diff_lines(diff))
    status = ExitStatus.AT_FAULT if diff.regressions else ExitStatus.NOTHING_WRONG
    return write_reports(status, [(markdown_file, lambda: markdown_diff(diff))])
