"""A language's own shuffle as a subject: `stock:NAME`."""

from collections.abc import Iterator, Sequence

from deckcheck.matrix.identify.explaining import expected_match
from deckcheck.matrix.identify.recipes import Seed
from deckcheck.matrix.identify.search import Match
from deckcheck.matrix.identify.starts import STANDARD_CARDS, Cards
from deckcheck.subjects.subject import Dealt, Subject
from deckcheck.support.errors import CannotCheck, expected_one_of
from deckcheck.support.text import quoted
from refdeck.stock import SHUFFLES

PREFIX = "stock:"


class StockSubject(Subject):
    runs_on = True
    start: Cards

    def __init__(self, argument: str, start: Cards | None = None) -> None:
        name = argument.removeprefix(PREFIX)
        if name not in SHUFFLES:
            raise CannotCheck(
                f"unknown stock shuffle {quoted(name)}: {expected_one_of(name, SHUFFLES)}"
            )
        self.name, self.stock, self.seeds = argument, SHUFFLES[name], SHUFFLES[name].seeds
        self._own_start = tuple(map(str, self.stock.start))
        self.start = start or self._own_start
        self.takes_any_start = start is None and self._own_start == STANDARD_CARDS
        """False where the user chose the order, or where it is part of the deal, as in FreeCell."""

    def deals(self, seeds: Sequence[Seed], shuffles: int = 1) -> Iterator[Dealt]:
        for seed in seeds:
            cards, draws = list(self.start), self.stock.seeded(seed)
            for _ in range(shuffles):
                self.stock.shuffle(cards, draws)
            yield Dealt(tuple(cards), " ".join(cards))

    def as_options(self) -> list[str]:
        start = [] if self.start == self._own_start else ["--start", " ".join(self.start)]
        return ["--port", self.name, *start]

    def known_shuffle(self) -> Match:
        return expected_match(self.stock.name, self.start)
