"""What every kind of subject offers to `deal`, `compare` and `identify`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcheck.matrix.identify.recipes import Seed
from deckcheck.matrix.identify.search import Match
from deckcheck.matrix.identify.starts import Cards
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import command_line, quoted
from refdeck.stock import Seeds


class Dealt(NamedTuple):
    cards: Cards
    printed: str
    """As the subject itself gave them."""


class Subject(ABC):
    """Something that gives a deal for a seed."""

    name: str
    seeds: Seeds
    """Those that it may be given."""
    shuffle: str | None = None
    """For a port, which of its shuffles."""
    start: Cards | None = None
    """The order before the shuffle, where that is known."""
    runs_on = False
    """Whether it can shuffle several times for one seed. If not, each seed costs a process."""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.shuffle})" if self.shuffle else self.name

    @abstractmethod
    def deals(self, seeds: Sequence[Seed], shuffles: int = 1) -> Iterator[Dealt]:
        """For each seed in turn, the deal after so many shuffles."""

    @abstractmethod
    def as_options(self) -> list[str]:
        """The options that name it to `deckcheck deal`."""

    def usual_seeds(self) -> range:
        """The seeds that it can be expected to take, when the user names none."""
        return self.seeds.within(range(-(2**63), 2**64))

    def saved_seeds(self) -> list[Seed] | None:
        """For saved decks, the only seeds that there are."""
        return None

    def known_shuffle(self) -> Match | None:
        """Its shuffle, if that is certain without looking at its deals."""
        return None

    def spelling(self, card: str) -> str:
        return card

    def check_seeding(self, seeds: Sequence[Seed], *, wait: bool = False) -> None:  # noqa: B027
        """Raise SeedingFault unless the seed, and nothing else, decides the deal.

        It tries the first few of `seeds`. With `wait`, it takes the second that is needed to
        notice the time of day in a seed.
        """

    def check_seeds(self, seeds: Sequence[Seed]) -> None:
        for seed in (seeds[0], seeds[-1]) if isinstance(seeds, range) else seeds:
            if seed not in self.seeds:
                raise CannotCheck(f"seed {seed_text(seed)} {self._refusal()}")

    def check_shuffles(self, shuffles: int) -> None:
        if shuffles > 1 and not self.runs_on:
            raise CannotCheck(f"--shuffles: {self.name} gives only one deal for a seed")

    def _refusal(self) -> str:
        return f"is out of range: {self.name} takes {self.seeds}"

    def deal_command(self, seed: Seed, shuffles: int = 1) -> str:
        """The command line that prints one of its deals."""
        again = ["--shuffles", str(shuffles)] if shuffles > 1 else []
        chosen = ["--seed", seed_text(seed, limit=None), *again]
        options = self.as_options()
        words = [*chosen, *options] if "--" in options else [*options, *chosen]
        return command_line(["deckcheck", "deal", *words])


def seed_text(seed: Seed, limit: int | None = 60) -> str:
    """A seed as it is written in files and options: text stands in double quotes."""
    if isinstance(seed, int):
        return str(seed)
    return quoted(seed, limit) if limit else f'"{seed}"'


class SeedingFault(Exception):
    """A program that takes a seed ignores it, or does not deal the same for it every time."""

    def __init__(self, name: str, problem: str, fix: str, *, ignored: bool) -> None:
        super().__init__(f"{name} {problem}")
        self.name, self.problem, self.fix, self.ignored = name, problem, fix, ignored

    def lines(self) -> list[str]:
        return [f"FAIL: {self}", f"Fix: {self.fix}"]
