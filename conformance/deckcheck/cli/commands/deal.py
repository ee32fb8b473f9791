from typing import Literal

import click

from deckcheck.cli import console, options
from deckcheck.support.errors import ExitStatus


@click.command("deal")
@options.port
@click.option("--seed", type=options.SEED, required=True, help="The first seed.")
@click.option(
    "--count", type=options.WholeNumber(1), default=1, help="How many seeds.  [default: 1]"
)
@options.shuffle
@options.swaps
@click.option("--native", is_flag=True, help="Print the cards as the port spells them.")
@options.timeout
def command(
    port: str,
    seed: int,
    count: int,
    shuffle: Literal["standard", "classic"] | None,
    swaps: int | None,
    native: bool,
    timeout: float,
) -> ExitStatus:
    """Print the decks that a port deals for some seeds, one a line."""
    from deckcheck.matrix.checks.dealing import deals_for_seeds
    from deckcheck.matrix.opening import open_target
    from deckcheck.spec.notation import canonical
    from deckcheck.support.text import printable

    seeds = range(seed, seed + count)
    with open_target(port, shuffle, swaps, timeout) as target:
        target.check_seeds(seeds)
        for block in deals_for_seeds(target, seeds):
            lines = (printable(text) if native else canonical(deck) for deck, text in block)
            if not console.write("\n".join(lines) + "\n"):
                break
    return ExitStatus.NOTHING_WRONG
