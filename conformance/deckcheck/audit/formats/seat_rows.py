"""Tables with a row for each seat, or each action, of a numbered deal.

Each row gives the seat's own cards, and may give again those that all share, such as the board.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from deckcheck.audit.formats.column_lists import Cells, cards_by_name, list_named
from deckcheck.audit.formats.grid import cell_at
from deckcheck.audit.formats.rows import RUN, CardRow
from deckcheck.audit.majority import nearly_all
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import WORD, clean
from deckcheck.audit.notations.seats import names_the_board, seat_in


@dataclass
class SeatRows:
    seat_column: int
    deal_column: int
    lists: list[str]
    """The name of each column's list."""
    shared: set[str]
    _numbers: list[str] = field(default_factory=list)
    _given: dict[str, list[int]] = field(default_factory=dict)

    def forget(self) -> None:
        self._numbers, self._given = [], {}

    def not_yet_given(self, lists: list[CardRow], cells: Sequence[str]) -> list[CardRow]:
        """Of several numbers, such as a game's and a hand's, the reading must pick the deal's."""
        numbers = [
            cell
            for at, cell in enumerate(cells)
            if at == self.deal_column or (at < self.seat_column and cell.isdecimal())
        ]
        if lists and (numbers != self._numbers or RUN in lists[0].marks):
            self._numbers, self._given = numbers, {}
            if len(numbers) == 1 and any(map(names_the_board, self.shared)):
                lists[0].marks.add(RUN)  # Poker has a shuffle for each hand. Blackjack need not.
        new = [row for row in lists if self._given.get(row.name) != row.cards or row.excerpts]
        self._given |= {row.name: row.cards for row in new}
        return new

    def names_in(self, cells: Sequence[str]) -> list[str]:
        """For each column. A seat's own lists are named as in "Player Ann: hole"."""
        seat = "".join(WORD.findall(clean(cell_at(cells, self.seat_column))))
        return [name if name in self.shared else f"Player {seat}: {name}" for name in self.lists]


def find_seat_rows(
    header: Sequence[str], rows: Sequence[Sequence[str]], cells: Sequence[Cells], deal_column: int
) -> SeatRows | None:
    """None unless a column names the seat, and the rows have both kinds of list."""
    names = list(map(list_named, header))
    seats = (
        at
        for at, name in enumerate(names)
        if names_seats(name) and nearly_all(row[at] for row in rows)
        if 2 * sum(bool(each[at].cards) for each in cells) < len(cells)  # A name may spell a card.
    )
    if (seat := next(seats, None)) is None:
        return None
    lists = [cards_by_name(names, each) for each in cells]
    of_cards = {name for each in lists for name in each} - {names[seat]}
    neighbours = [
        (one, other)
        for (above, one), (below, other) in pairwise(zip(rows, lists, strict=True))
        if above[deal_column] == below[deal_column] and above[seat] != below[seat]
    ]
    shared = {name for name in of_cards if _is_shared(name, neighbours)}
    own = [vocabulary.without(name, "player_words").strip() for name in names]
    names = [name if name in shared else rest for name, rest in zip(names, own, strict=True)]
    return SeatRows(seat, deal_column, names, shared) if set() < shared < of_cards else None


def names_seats(column: str) -> bool:
    return vocabulary.mentions(column, "player_words") or column.lower() == "name"


def _is_shared(name: str, neighbours: Sequence[tuple[dict[str, list[int]], ...]]) -> bool:
    """Seats that all get the same hand are a fault, so a hand is never shared."""
    if names_the_board(name) or vocabulary.mentions(seat_in(name) or "", "house_words"):
        return True
    is_a_hand = vocabulary.mentions(name, "hand_names", "hole_words", "player_words")
    return not is_a_hand and nearly_all(
        one[name] == other.get(name) for one, other in neighbours if name in one
    )
