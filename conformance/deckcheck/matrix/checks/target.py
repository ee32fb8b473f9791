"""What a check works on."""

from collections.abc import Callable
from dataclasses import dataclass

from deckcheck.matrix.model.generate import swaps_word
from deckcheck.matrix.model.profile import Profile, ShuffleProfile
from deckcheck.matrix.session import Session
from deckcheck.results.run import Shuffle
from deckcheck.support.errors import CannotCheck


@dataclass
class Target:
    """A running port, the shuffle in question, and a count of what has been compared."""

    session: Session
    profile: Profile
    shuffle: Shuffle
    swaps: int | None = None
    """None for the shuffle's usual number."""
    on_progress: Callable[[float], None] = lambda _done: None
    comparisons: int = 0

    @property
    def name(self) -> str:
        return self.profile.port.label

    @property
    def model(self) -> ShuffleProfile:
        return self.profile.shuffles[self.shuffle]

    @property
    def shuffle_request(self) -> str:
        return f"shuffle {self.shuffle}{swaps_word(self.swaps)}"

    def check_seeds(self, seeds: range) -> None:
        """Refuse seeds that a user asks for and the shuffle does not take."""
        allowed = self.model.seeds
        for seed in (seeds[0], seeds[-1]):
            if seed not in allowed:
                raise CannotCheck(
                    f"seed {seed} is out of range: the {self.shuffle} shuffle of {self.name} "
                    f"takes {allowed[0]} to {allowed[-1]}"
                )

    def seed_request(self, seed: object) -> str:
        return f"seed {self.shuffle} {seed}"

    def deal_requests(self, seed: object) -> list[str]:
        """The requests that give the deal for a seed."""
        return [self.model.new_deck, self.seed_request(seed), self.shuffle_request, "deal 52"]
