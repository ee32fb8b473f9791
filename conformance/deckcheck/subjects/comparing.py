"""Two ports against each other, with no reference between them."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from deckcheck.matrix.checks.dealing import DeckCodes, deals_for_seeds
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.spec.notation import CANONICAL, canonical
from deckcheck.support.text import command_line, counted

_CARDS_SHOWN = 13


class Comparison(NamedTuple):
    agreed: int
    """How many seeds gave the same deck, before any that did not."""
    complete: bool = True
    difference: tuple[int, DeckCodes, DeckCodes] | None = None
    """A seed and its two decks."""


def compare_ports(one: Target, other: Target, seeds: Sequence[int]) -> Comparison:
    agreed = 0
    try:
        for seed, ours, theirs in zip(seeds, _decks(one, seeds), _decks(other, seeds), strict=True):
            if ours != theirs:
                return Comparison(agreed, difference=(seed, ours, theirs))
            agreed += 1
    except KeyboardInterrupt:
        return Comparison(agreed, complete=False)
    return Comparison(agreed)


def _decks(target: Target, seeds: Sequence[int]) -> Iterator[DeckCodes]:
    try:
        yield from (deck for deck, _ in chain.from_iterable(deals_for_seeds(target, seeds)))
    except PortFailed as failed:
        message = f"{target.name}: {failed.failure.message}"
        raise PortFailed(replace(failed.failure, message=message)) from None


def comparison_lines(one: Target, other: Target, comparison: Comparison) -> list[str]:
    both = f"{one.name} ({one.shuffle}) and {other.name} ({other.shuffle})"
    agreed = counted(comparison.agreed, "seed")
    if not comparison.complete:
        return [f"INCOMPLETE: interrupted. {both} dealt the same cards for the first {agreed}."]
    if comparison.difference is None:
        return [f"{both} deal the same cards for all {agreed}."]
    seed, ours, theirs = comparison.difference
    sides = ((one, ours), (other, theirs))
    place = next(place for place in range(52) if ours[place] != theirs[place])
    start, width = max(place - 4, 0), max(len(one.name), len(other.name))
    alike = f", after {agreed} alike" * bool(comparison.agreed)
    lines = [f"{both} differ at seed {seed}, card {place + 1}{alike}:"]
    for target, deck in sides:
        name, spelling = (
            CANONICAL[deck[place]],
            target.profile.port.notation.spellings[deck[place]],
        )
        native = f"   ({name} is its {spelling})" * (spelling != name)
        lines.append(f"  {target.name:{width}}  {canonical(deck[start:][:_CARDS_SHOWN])}{native}")
    lines.append(" " * (width + 4 + 3 * (place - start)) + "^^")
    if len({tuple(map(target.model.start.index, deck)) for target, deck in sides}) == 1:
        lines.append("Both move the same positions, so only their fresh orders differ.")
    for target, _ in sides:
        options = ["--port", target.profile.port.argument, "--shuffle", target.shuffle]
        lines.append(f"  {command_line(['deckcheck', 'deal', *options, '--seed', str(seed)])}")
    return lines
