"""A sample cut into deals at one mark, to see how well that fits."""

from collections.abc import Iterable
from functools import cached_property
from statistics import median, mode

from deckcheck.audit.deals import Role
from deckcheck.audit.formats.gaps import gap_of
from deckcheck.audit.formats.rows import Boundary, Break, CardRow, Stretch, cards_of
from deckcheck.audit.majority import nearly_all
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.seats import seat_in
from deckcheck.audit.reading.cutting import lists_in
from deckcheck.audit.reading.hands.overlap import Overlaps, find_overlaps
from deckcheck.audit.reading.hands.records import are_records
from deckcheck.audit.reading.packs.pack import Pack
from deckcheck.audit.reading.packs.sizes import NEARLY_WHOLE

_LISTS_EXAMINED = 1200
MOST_SEATS = 12
_MOST_COUNTERS = 3
"""A label with more numbers than this holds a date or a time."""
ENOUGH_CHANCE = 16
"""Cards that recur by chance, if no recurrence is to mean that the lists come from one deck."""
FAR_BELOW_CHANCE = 7
_OF_ONE_SIZE = 0.8
"""The share of deals that must agree."""


class Cutting:
    """The sample cut into deals at one mark."""

    def __init__(self, stretches: list[Stretch], mark: Boundary, pack: Pack, excuse: bool) -> None:
        self.mark, self._pack, self._excuse = mark, pack, excuse
        self.count = len(stretches)
        self.stretches: list[Stretch] = []
        self.deals: list[list[CardRow]] = []
        room = _LISTS_EXAMINED
        for stretch in stretches:
            if room > 0 or (len(self.deals) < MOST_SEATS and len(stretch) < _LISTS_EXAMINED):
                self.stretches.append(stretch)
                self.deals.append(lists_in(stretch)[:_LISTS_EXAMINED])
                room -= len(self.deals[-1])

    @cached_property
    def overlaps(self) -> Overlaps:
        return find_overlaps(self.deals, self._pack, self._excuse)

    @cached_property
    def cards(self) -> list[list[int]]:
        """The cards of each deal, but for those that are shown again."""
        return [
            cards_of(row for row, role in zip(lists, roles, strict=True) if role is Role.COUNTED)
            for lists in self.deals
            if (roles := self.overlaps.roles_of(lists, self._pack))
        ]

    @cached_property
    def size(self) -> int | None:
        """Of its deals, if they agree. Only near a whole deck are other sizes damage."""
        sizes = [len(cards) for cards in self.cards if cards] or [0]
        size = mode(sizes)
        share = (
            0.5 if abs(size - self._pack.size) <= NEARLY_WHOLE or len(sizes) < 3 else _OF_ONE_SIZE
        )
        return size if sizes.count(size) >= share * len(sizes) else None

    @cached_property
    def is_sound(self) -> bool:
        """Whether no card is doubled but within a row, which no cutting can help."""
        if self._pack.has_copies:
            return nearly_all(not self._pack.surplus(cards) for cards in self.cards)
        columns = (row for lists in self.deals for row in lists if not row.separator)
        return (
            not any(doubled_in(row.cards, self._pack) for row in columns)
            and not self.overlaps.doubled
        )

    @cached_property
    def is_by_record(self) -> bool:
        return are_records(self.stretches)

    @cached_property
    def is_by_number(self) -> bool:
        """Whether each deal is several lists under a number of its own, and fits a deck."""
        marks = (stretch[0].marks for stretch in self.stretches)
        are_numbered = all(any(mark.kind is Break.DEAL_NUMBER for mark in each) for each in marks)
        are_tables = self.count > 2 and median(map(len, self.deals)) > 1
        return are_numbered and are_tables and max(map(len, self.cards)) <= self._pack.size

    @cached_property
    def is_card_after_card(self) -> bool:
        """Whether each deal is one card under a label of its own, and then any number more."""
        if self.count <= MOST_SEATS or self.size is not None:
            return False
        label = mode(first.label for first, *_ in self.stretches)
        return (
            bool(label)
            and nearly_all(
                first.label == label and rest and all(len(row.cards) == 1 for row in (first, *rest))
                for first, *rest in self.stretches
            )
            and not any(row.label == label for _, *rest in self.stretches for row in rest)
        )

    @cached_property
    def is_deliberate(self) -> bool:
        """Whether a program would divide its deals so. "Bust!" comes when the cards have it."""
        kind, text, _ = self.mark
        lengths = [len(stretch) for stretch in self.stretches[1:]] or [0]
        is_regular = len(lengths) > 1 and nearly_all(n == mode(lengths[:50]) for n in lengths)
        if self.is_by_record or (kind is Break.LABEL and self.is_card_after_card):
            return True
        if text.count("#") > _MOST_COUNTERS:
            return False
        if kind is Break.NUMBER and _share_a_number(self.stretches):
            return True
        if text.startswith("after "):
            return False
        if kind is Break.RESTART:
            # The number of a winner is no count, and neither is one in a remark that is rare.
            opened = sum(self.mark in stretch[0].marks for stretch in self.stretches)
            return 2 * opened >= len(self.stretches) and not vocabulary.mentions(text, "win_words")
        if kind in (Break.LABEL, Break.NUMBER, Break.WIDTH):
            names_a_deal = vocabulary.mentions(text, "deck_words") and not seat_in(text)
            is_a_new_start = vocabulary.mentions(text, "reset_words", "again_words")
            return is_regular or names_a_deal or is_a_new_start
        return True


def are_numbered_alike(one: CardRow, other: CardRow) -> bool:
    """As "Game 1, Ann" and "Game 1, Bo" are, or "1 Ann" and "1 Bo"."""
    first, second = gap_of(one.name), gap_of(other.name)
    if first.deal_numbers:
        return first.deal_numbers == second.deal_numbers
    return len(first.numbers) == 1 and first.numbers == second.numbers and one.label != other.label


def _share_a_number(stretches: list[Stretch]) -> bool:
    """Whether each is several lists under one number."""
    return len(stretches) > 2 and nearly_all(
        rest and all(are_numbered_alike(first, row) for row in rest) for first, *rest in stretches
    )


def doubled_in(cards: Iterable[int], pack: Pack) -> int:
    of_the_pack = [card for card in cards if card in pack.copies]
    return len(of_the_pack) - len(set(of_the_pack))
