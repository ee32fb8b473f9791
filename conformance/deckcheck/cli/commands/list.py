import click

from deckcheck.cli import console
from deckcheck.support.errors import ExitStatus


@click.command("list")
@click.argument("ports", nargs=-1, metavar="[PORT]...")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with a CI job for each column.")
def command(ports: tuple[str, ...], as_json: bool) -> ExitStatus:
    """List the ports, and whether their toolchains are here."""
    import json

    from deckcheck.matrix.ports.listing import listing, listing_lines
    from deckcheck.matrix.ports.port import bundled_ports, find_port

    chosen = list(map(find_port, ports)) or bundled_ports()
    if as_json:
        console.write(json.dumps(listing(chosen), indent=2) + "\n")
    else:
        console.show(listing_lines(chosen))
    return ExitStatus.NOTHING_WRONG
