"""What a check works on."""

from collections.abc import Callable
from dataclasses import dataclass

from deckcheck.matrix.model.profile import Profile, ShuffleProfile
from deckcheck.matrix.protocol import (
    DealCards,
    LoadDeck,
    NewDeck,
    Request,
    SetSeed,
    ShowDeck,
    ShuffleDeck,
)
from deckcheck.matrix.session import Session
from deckcheck.results.fairness import Fairness
from deckcheck.results.run import Proof, Shuffle
from deckcheck.support.errors import CannotCheck


@dataclass
class Target:
    """A running port, the shuffle in question, and what the checks have found so far."""

    session: Session
    profile: Profile
    shuffle: Shuffle
    swaps: int | None = None
    """None for the shuffle's usual number."""
    on_progress: Callable[[float], None] = lambda _done: None
    seconds: float | None = None
    """For a port with no driver, how long one series of runs may take."""
    comparisons: int = 0
    fairness: Fairness | None = None
    proof: Proof | None = None

    @property
    def name(self) -> str:
        return self.profile.port.label

    @property
    def has_driver(self) -> bool:
        return self.profile.port.has_driver

    @property
    def model(self) -> ShuffleProfile:
        return self.profile.shuffles[self.shuffle]

    @property
    def swaps_made(self) -> int | None:
        return self.model.swaps if self.swaps is None else self.swaps

    @property
    def shuffle_request(self) -> ShuffleDeck:
        return ShuffleDeck(self.shuffle, self.swaps)

    def check_seeds(self, seeds: range) -> None:
        """Refuse seeds that a user asks for and the shuffle does not take."""
        allowed = self.model.seeds
        for seed in (seeds[0], seeds[-1]):
            if seed not in allowed:
                raise CannotCheck(
                    f"seed {seed} is out of range: the {self.shuffle} shuffle of {self.name} "
                    f"takes {allowed[0]} to {allowed[-1]}"
                )

    def seed_request(self, seed: int) -> SetSeed:
        return SetSeed(self.shuffle, seed)

    def new_deck(self, order: str = "standard", size: int | None = None) -> NewDeck | LoadDeck:
        request = NewDeck(order, size)
        return (
            request
            if self.profile.port.serves(NewDeck)
            else LoadDeck(self.profile.cards_of(request))
        )

    @property
    def reveal_request(self) -> Request:
        """The request that prints a whole deck after its shuffle."""
        return DealCards(52) if self.profile.port.serves(DealCards) else ShowDeck()

    def deal_requests(self, seed: int) -> list[Request]:
        """The requests that give the deal for a seed."""
        start = self.new_deck(self.model.start_name)
        return [start, self.seed_request(seed), self.shuffle_request, self.reveal_request]
