"""Two ports against each other, with no reference between them."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from deckcheck.checks.dealing import Deck, deals_for_seeds
from deckcheck.checks.subject import Subject
from deckcheck.failures import PortFailed
from deckcheck.notation import CANONICAL, canonical
from deckcheck.text import command_line, counted

_CARDS_SHOWN = 13


class Difference(NamedTuple):
    seed: int
    agreed_before: int
    decks: tuple[Deck, Deck]


def first_difference(one: Subject, other: Subject, seeds: Sequence[int]) -> Difference | None:
    deals = zip(seeds, _decks(one, seeds), _decks(other, seeds), strict=True)
    for index, (seed, ours, theirs) in enumerate(deals):
        if ours != theirs:
            return Difference(seed, index, (ours, theirs))
    return None


def _decks(subject: Subject, seeds: Sequence[int]) -> Iterator[Deck]:
    try:
        yield from (deck for deck, _ in chain.from_iterable(deals_for_seeds(subject, seeds)))
    except PortFailed as failed:
        message = f"{subject.name}: {failed.failure.message}"
        raise PortFailed(replace(failed.failure, message=message)) from None


def difference_lines(
    one: Subject, other: Subject, seeds: int, difference: Difference | None
) -> list[str]:
    both = f"{one.name} ({one.shuffle}) and {other.name} ({other.shuffle})"
    if difference is None:
        return [f"{both} deal the same cards for all {counted(seeds, 'seed')}."]
    place = next(
        i for i, pair in enumerate(zip(*difference.decks, strict=True)) if len(set(pair)) > 1
    )
    shown = slice(start := max(place - 4, 0), start + _CARDS_SHOWN)
    width = max(len(one.name), len(other.name))
    lines = [
        f"{both} differ at seed {difference.seed}, card {place + 1}"
        + (
            f", after {counted(difference.agreed_before, 'seed')} alike:"
            if difference.agreed_before
            else ":"
        )
    ]
    for subject, deck in zip((one, other), difference.decks, strict=True):
        spelling = subject.profile.port.notation.spellings[deck[place]]
        name = CANONICAL[deck[place]]
        native = f"   ({name} is its {spelling})" * (spelling != name)
        lines.append(f"  {subject.name:{width}}  {canonical(deck[shown])}{native}")
    lines.append(" " * (width + 4 + 3 * (place - start)) + "^^")
    starts = one.model.start, other.model.start
    moves = [
        [order.index(card) for card in deck]
        for order, deck in zip(starts, difference.decks, strict=True)
    ]
    if moves[0] == moves[1]:
        lines.append("Both move the same positions, so only their fresh orders differ.")
    for subject in (one, other):
        port, seed = subject.profile.port.argument, str(difference.seed)
        words = ["deckcheck", "deal", "--port", port, "--shuffle", subject.shuffle, "--seed", seed]
        lines.append(f"  {command_line(words)}")
    return lines
