"""A port as a subject, with a driver or with `commands.deal` alone."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import cast

from msgspec.structs import replace

from deckcheck.matrix.checks.dealing import deals_for_seeds
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.identify.recipes import Seed
from deckcheck.matrix.identify.starts import Cards
from deckcheck.spec.notation import CANONICAL, CODES
from deckcheck.subjects.subject import Dealt, Subject
from refdeck.stock import Seeds


class PortSubject(Subject):
    def __init__(self, target: Target) -> None:
        self.target = target
        self.name, self.shuffle, self.runs_on = target.name, target.shuffle, target.has_driver
        self.seeds = Seeds(target.model.seeds[0], target.model.seeds[-1])
        self.start = _names(target.model.start)

    def deals(self, seeds: Sequence[Seed], shuffles: int = 1) -> Iterator[Dealt]:
        # `check_seeds` lets no text through.
        blocks = deals_for_seeds(self.target, cast(Sequence[int], seeds), shuffles)
        try:
            yield from (Dealt(_names(deck), text) for deck, text in chain.from_iterable(blocks))
        except PortFailed as failed:
            message = f"{self.name}: {failed.failure.message}"
            raise PortFailed(replace(failed.failure, message=message)) from None

    def as_options(self) -> list[str]:
        return ["--port", self.target.profile.port.argument, "--shuffle", self.target.shuffle]

    def spelling(self, card: str) -> str:
        return self.target.profile.port.notation.spellings[CODES[card]]

    def _refusal(self) -> str:
        return (
            f"is out of range: the {self.shuffle} shuffle of {self.name} "
            f"takes {self.seeds.lowest} to {self.seeds.highest}"
        )


def _names(codes: Sequence[int]) -> Cards:
    return tuple(map(CANONICAL.__getitem__, codes))
