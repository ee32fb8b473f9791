"""Cards, their canonical notation and their codes."""

from dataclasses import dataclass

RANKS = "A23456789TJQK"
SUITS = "shdc"


@dataclass(frozen=True, slots=True)
class Card:
    """One of the 52 cards. `str(card)` is its canonical notation, such as `Th`."""

    rank: str
    suit: str

    def __post_init__(self) -> None:
        if self.rank not in tuple(RANKS) or self.suit not in tuple(SUITS):
            raise ValueError(
                f"{self.rank + self.suit!r} is not a card: "
                f"expected a rank of {RANKS}, then a suit of {SUITS}"
            )

    def __str__(self) -> str:
        return self.rank + self.suit

    @property
    def code(self) -> int:
        """The card's place in the standard order, 0 to 51."""
        return SUITS.index(self.suit) * len(RANKS) + RANKS.index(self.rank)

    @staticmethod
    def from_code(code: int) -> "Card":
        if not 0 <= code < len(STANDARD_ORDER):
            raise ValueError(f"{code} is not a card's code: expected 0 to 51")
        return STANDARD_ORDER[code]

    @staticmethod
    def parse(text: str) -> "Card":
        """Read canonical notation."""
        return Card(text[:1], text[1:])


STANDARD_ORDER = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
