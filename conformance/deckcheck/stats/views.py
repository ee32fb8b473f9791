"""Views: what the decks are compared with."""

from dataclasses import dataclass
from enum import Enum

from deckcheck.results import fairness


class Basis(Enum):
    NOTHING = fairness.AS_DEALT
    START = "the start order ({})"
    PREVIOUS = fairness.PREVIOUS


@dataclass(frozen=True)
class View:
    basis: Basis
    start_name: str = ""

    @property
    def title(self) -> str:
        return self.basis.value.format(self.start_name)


AS_DEALT = View(Basis.NOTHING)
PREVIOUS = View(Basis.PREVIOUS)
