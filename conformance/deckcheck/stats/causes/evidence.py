"""What one view shows, in the form that the rules for causes ask for."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from deckcheck.results.fairness import Cause
from deckcheck.stats.bounds import Counts
from deckcheck.stats.causes.resemblance import Simulation, resembles
from deckcheck.stats.draws import shuffles_in
from deckcheck.stats.kinds import Kind
from deckcheck.stats.outcome import Outcome
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import DeckBlock, Tables
from deckcheck.stats.views import View

FISHER_YATES = (
    "use Fisher-Yates: for i from the last position down to 1, swap card i with a card drawn "
    "evenly from 0 to i, i included."
)
FEWEST_CARDS = 8
"""In a smaller pack, most mistakes give much the same decks."""
UNSHUFFLED = 0.8
"""A deck that keeps this part of its neighbours was not really shuffled."""
PART_EXPLAINED = 0.7
"""The part of the strongest evidence that a test matched to one mistake must reach."""
# Any other test leads when its log p-value is at least this part of the strongest one's.
_LEADING = 0.4


class ViewEvidence:
    """What one view shows."""

    def __init__(
        self,
        shape: Shape,
        view: View,
        tables: Tables,
        first: DeckBlock,
        outcomes: list[Outcome],
        strongest: float,
    ) -> None:
        """`strongest` is minus the least log p-value in this view or in any rival."""
        self.shape, self.view, self.tables, self._first = shape, view, tables, first
        self.decks, self.cards, self.strongest = tables.decks, shape.size, strongest
        self.tests = {each.kind: each for each in outcomes}
        self.draws = {key.method: each for key, each in tables.draws.items() if key.view == view}

    @cached_property
    def moves(self) -> Counts:
        """By position and start position."""
        return self.tables.positions[np.ix_(self.view.dealing.top_down, self.view.start)]

    @cached_property
    def shuffles(self) -> Counts:
        """The first decks, a row each, as the start position of each card."""
        return shuffles_in(self.view, self._first.of(self.view.basis)).T.astype(np.int64)

    def failed(self, kind: Kind) -> bool:
        return kind in self.tests and self.tests[kind].failed

    def per_deck(self, kind: Kind) -> float:
        return self.tests[kind].statistic / self.decks

    def excess(self, kind: Kind) -> float:
        return self.per_deck(kind) - self.tests[kind].expected / self.decks

    def leads(self, kind: Kind, part: float = _LEADING) -> bool:
        return self.failed(kind) and -self.tests[kind].log_p >= part * self.strongest

    def looks_like(self, *simulations: Simulation) -> bool:
        return resembles(self.shuffles, simulations)


Rule = Callable[[ViewEvidence], Cause | None]
