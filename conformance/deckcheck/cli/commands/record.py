import click

from deckcheck.cli import console, options
from deckcheck.support.errors import ExitStatus


@click.command("record")
@click.argument("port")
@click.option(
    "--seeds",
    type=options.WholeNumber(1, 5000),
    default=100,
    show_default=True,
    help="Record seeds 1 to N.",
)
@click.option("--replace", is_flag=True, help="Replace the port's earlier record.")
@options.timeout
def command(port: str, seeds: int, replace: bool, timeout: float) -> ExitStatus:
    """Pin a port's deals, so that `run` fails when they change.

    They are saved in the port's folder. Commit that file with the port.
    """
    from deckcheck.matrix.ports.port import find_port
    from deckcheck.matrix.recording import record_deals
    from deckcheck.support.text import command_line, counted

    path = record_deals(find_port(port), seeds, replace=replace, timeout=timeout)
    console.show(
        [
            f"Recorded the deals for {counted(seeds, 'seed')} in {path}",
            f"`{command_line(['deckcheck', 'run', port])}` fails if they change.",
        ]
    )
    return ExitStatus.NOTHING_WRONG
