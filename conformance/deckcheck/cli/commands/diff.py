"""`deckcheck diff`: what changed between two runs."""

from pathlib import Path

import click

from deckcheck.cli.console import show
from deckcheck.support.errors import ExitStatus

_RESULTS = click.Path(path_type=Path, readable=False)


@click.command("diff")
@click.argument("before_file", metavar="BEFORE.json", type=_RESULTS)
@click.argument("after_file", metavar="AFTER.json", type=_RESULTS)
def command(before_file: Path, after_file: Path) -> ExitStatus:
    """Show what changed between two runs.

    Both files come from `run --json` or `merge --json`. The status is 1 on a regression: a pass
    that became anything else, or is gone.
    """
    from deckcheck.reports.json_file import read_run
    from deckcheck.reports.run.diff import diff_lines, regressions

    before, after = read_run(before_file), read_run(after_file)
    show(diff_lines(before, after))
    return ExitStatus.AT_FAULT if regressions(before, after) else ExitStatus.NOTHING_WRONG
