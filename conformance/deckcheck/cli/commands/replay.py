from pathlib import Path

import click

from deckcheck.cli import console, options
from deckcheck.support.errors import CannotCheck, ExitStatus
from deckcheck.support.remarks import remark


@click.command("replay")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.argument("ports", nargs=-1, metavar="[PORT]...")
@click.option(
    "--commands",
    is_flag=True,
    help="Print the build and run commands and the bare requests, to feed a port by hand.",
)
@options.timeout
def command(file: Path, ports: tuple[str, ...], commands: bool, timeout: float) -> ExitStatus:
    """Run a scenario file and show the exchange.

    FILE may be - for standard input. The default is every bundled port that the scenario
    applies to.
    """
    from deckcheck.matrix.model.scenario_file import read_scenario
    from deckcheck.matrix.ports.choosing import choose_ports
    from deckcheck.matrix.replaying import replay

    scenario = read_scenario(file)
    statuses = set()
    for port in choose_ports(ports):
        try:
            for lines, status in replay(scenario, port, by_hand=commands, timeout=timeout):
                console.show(lines)
                statuses.add(status)
        except CannotCheck as error:
            remark(f"deckcheck: {error}" if ports else f"Left out: {error}")
            if ports:
                statuses.add(ExitStatus.NOT_CHECKED)
    if ExitStatus.AT_FAULT in statuses:
        return ExitStatus.AT_FAULT
    return max(statuses, default=ExitStatus.NOT_CHECKED)
