import click

from deckcheck.cli import console
from deckcheck.support.errors import ExitStatus


@click.command("list")
@click.argument("ports", nargs=-1, metavar="[PORT]...")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with a CI job for each column.")
def command(ports: tuple[str, ...], as_json: bool) -> ExitStatus:
    """List the ports, and whether their toolchains are here.

    With no PORT: the bundled ports, those under the current folder, and the stock shuffles.
    """
    import json

    from deckcheck.matrix.ports.listing import listing, overview_lines, port_lines
    from deckcheck.matrix.ports.nearby import Nearby, ports_nearby
    from deckcheck.matrix.ports.port import bundled_ports, find_port

    chosen = list(map(find_port, ports)) or bundled_ports()
    nearby = Nearby() if ports else ports_nearby()
    if as_json:
        console.write(json.dumps(listing(chosen, nearby), indent=2) + "\n")
    else:
        console.show(port_lines(chosen) if ports else overview_lines(chosen, nearby))
    return ExitStatus.NOTHING_WRONG
