"""A deck: an array of cards and a mark for the next one."""

from collections import Counter
from collections.abc import Callable, Iterable

from refdeck.cards import STANDARD_ORDER, Card
from refdeck.standard import Draws, fisher_yates


class OutOfCards(ValueError):
    """More cards were asked for than are left. None were dealt."""


class NotFullDeck(ValueError):
    """The cards are not the 52, each once."""

    def __init__(self, missing: tuple[Card, ...], doubled: tuple[Card, ...]) -> None:
        super().__init__(missing, doubled)
        self.missing = missing
        self.doubled = doubled

    def __str__(self) -> str:
        faults = {"missing": self.missing, "doubled": self.doubled}
        return "not a full deck: " + "; ".join(
            f"{fault} {' '.join(map(str, cards))}" for fault, cards in faults.items() if cards
        )


def check_full_deck(cards: Iterable[Card]) -> None:
    """Raise `NotFullDeck` unless each of the 52 cards is there exactly once."""
    copies = Counter(cards)
    missing = tuple(card for card in STANDARD_ORDER if copies[card] == 0)
    doubled = tuple(card for card in STANDARD_ORDER if copies[card] > 1)
    if missing or doubled:
        raise NotFullDeck(missing, doubled)


class Deck:
    """The given cards, top first. `len` and `in` look at the cards not yet dealt."""

    def __init__(self, cards: Iterable[Card] = STANDARD_ORDER) -> None:
        self._cards = list(cards)
        self._mark = 0

    def __len__(self) -> int:
        return len(self._cards) - self._mark

    def __contains__(self, card: object) -> bool:
        return card in self._cards[self._mark :]

    @property
    def cards(self) -> tuple[Card, ...]:
        """The whole array, dealt cards included."""
        return tuple(self._cards)

    def deal(self, count: int = 1) -> list[Card]:
        if count < 0:
            raise ValueError(f"cannot deal {count} cards")
        if count > len(self):
            raise OutOfCards(f"cannot deal {count} cards: {len(self)} are left")
        self._mark += count
        return self._cards[self._mark - count : self._mark]

    def deal_hands(self, players: int, cards_each: int) -> list[list[Card]]:
        """Deal one card at a time round the table."""
        if players < 1:
            raise ValueError(f"cannot deal to {players} players")
        dealt = self.deal(players * cards_each)
        return [dealt[seat::players] for seat in range(players)]

    def shuffle(
        self, draws: Draws, algorithm: Callable[[list[Card], Draws], None] = fisher_yates
    ) -> None:
        """Permute the whole array, dealt cards included, and put the mark at the top."""
        # Working on a copy leaves the deck as it was if `draws` raises.
        cards = self._cards.copy()
        algorithm(cards, draws)
        self._cards, self._mark = cards, 0

    def check_full(self) -> None:
        """Raise `NotFullDeck` unless the whole array is the 52 cards, each once."""
        check_full_deck(self._cards)
