"""Views: what the decks are compared with, and how they are supposed to have been dealt."""

from dataclasses import dataclass, field
from enum import Enum

from deckcheck.results import fairness
from deckcheck.stats.dealing import DealingOrder


class Basis(Enum):
    NOTHING = fairness.AS_DEALT
    START = "the start order ({})"
    PREVIOUS = fairness.PREVIOUS


@dataclass(frozen=True)
class View:
    basis: Basis
    dealing: DealingOrder
    start_name: str = ""
    start: tuple[int, ...] = field(default=(), compare=False)
    """The deck before the shuffle. Against the previous deck, a card's code is its index in
    that deck's row."""

    @property
    def title(self) -> str:
        basis = self.basis.value.format(self.start_name)
        return f"{basis}, {self.dealing.title}" if self.dealing.title else basis


AS_DEALT = View(Basis.NOTHING, DealingOrder(()))
