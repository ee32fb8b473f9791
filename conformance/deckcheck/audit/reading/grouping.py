"""Gathering rows into decks, so that one damaged deck does not shift those after it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from deckcheck.audit.reading import vocabulary
from deckcheck.audit.reading.layout import Group, Layout, cards_of
from deckcheck.audit.reading.order import is_sorted
from deckcheck.audit.reading.rows import RUN, Row

_DECKS_OF_LOOKAHEAD = 6


class Grouper:
    """Cuts at the layout's marks, and by count where there are none."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._size, self._pack = layout, layout.size, layout.pack
        self._rows: list[Row] = []
        self._count = 0
        self._ahead = _DECKS_OF_LOOKAHEAD * layout.size

    def add(self, row: Row) -> list[Group]:
        groups = []
        if not row.cards:
            return [*self.flush(), [row]]
        if self._rows and not self._layout.cuts.isdisjoint(row.marks):
            groups = self.flush()
        if len(row.cards) < 2 * self._size:
            self._rows.append(row)
            self._count += len(row.cards)
            return groups + self._drain(self._ahead) if self._count > self._ahead else groups
        for piece in _pieces(row, range(self._size, len(row.cards), self._size)):
            self._rows.append(piece)
            self._count += len(piece.cards)
            groups += self._drain(self._ahead)
        return groups

    def flush(self) -> list[Group]:
        return self._drain(0)

    def _drain(self, keep: int) -> list[Group]:
        groups = []
        while self._count > keep:
            groups.append(self._take(self._next_length()))
        return groups

    def _next_length(self) -> int:
        size, count = self._size, self._count
        if count <= size:
            return count
        if size < self._pack.size:
            return size if count % size == 0 or self._layout.cuts == {RUN} else count
        cards = cards_of(self._rows)
        if self._pack.is_whole(cards[:size]):
            return count if count < 1.5 * size and not self._stands_apart(size) else size
        return self._length_of_damaged(cards)

    def _stands_apart(self, at: int) -> bool:
        """Whether what follows a whole deck is something else, and not cards too many."""
        seen = 0
        for index, row in enumerate(self._rows):
            if seen == at:
                before = self._rows[:index]
                retitled = row.title and row.title not in {each.title for each in before}
                return bool(retitled) or 1 < len(row.cards) != len(before[0].cards) > 0
            seen += len(row.cards)
        return False

    def _length_of_damaged(self, cards: list[int]) -> int:
        """Up to where whole decks begin again, in step with the deck's size if that is in doubt."""
        size, is_whole = self._size, self._pack.is_whole
        lengths = [
            length
            for length in range(1, min(4 * size, len(cards) - size) + 1)
            if is_whole(cards[length : length + size])
        ]
        if not lengths:
            return len(cards) if len(cards) < 1.5 * size else size
        near = [length for length in lengths if length < lengths[0] + size / 2]

        def doubt(length: int) -> tuple[bool, int]:
            after = cards[length + size : length + 2 * size]
            return bool(after) and not is_whole(after), min(length % size, -length % size)

        length = min(near, key=doubt)
        decks = max(round(length / size), 1)
        return round(length / decks)

    def _take(self, length: int) -> Group:
        self._count -= length
        if not self._count:
            group, self._rows = self._rows, []
            return group
        index = 0
        while length >= len(self._rows[index].cards):
            length -= len(self._rows[index].cards)
            index += 1
        if length:
            self._rows[index : index + 1] = _pieces(self._rows[index], [length])
            index += 1
        group, self._rows = self._rows[:index], self._rows[index:]
        return group


def _pieces(row: Row, places: Iterable[int]) -> Iterator[Row]:
    start, slips = 0, iter(row.slips)
    for end in (*places, len(row.cards)):
        cards = row.cards[start:end]
        own_slips = [next(slips) for card in cards if card < 0]
        yield Row(cards, row.line, row.run, set() if start else row.marks, row.title, own_slips)
        start = end


class StartFilter:
    """Takes each showing of the sorted deck out from among parts of decks."""

    def __init__(self, start: Sequence[int]) -> None:
        self._start = list(start)
        self._held: list[Row] = []
        self._matched = 0
        self._just_shown = False

    def add(self, row: Row) -> list[Row]:
        if not self._start:
            return [row]
        if self._just_shown:
            row.marks.add(RUN)  # A new deal begins here, whatever stood before the sorted deck.
            self._just_shown = False
        released = [] if self._continues(row) else self.flush()
        if not self._continues(row):
            return [*released, row]
        self._held.append(row)
        self._matched += len(row.cards)
        if self._matched == len(self._start):
            self._held, self._matched, self._just_shown = [], 0, True
        return released

    def _continues(self, row: Row) -> bool:
        expected = self._start[self._matched : self._matched + len(row.cards)]
        return bool(row.cards) and row.cards == expected and not (self._held and RUN in row.marks)

    def flush(self) -> list[Row]:
        held, self._held, self._matched = self._held, [], 0
        return held


class SideHands:
    """Tells the hands that a program prints beside its decks from decks that lack cards."""

    def __init__(self, layout: Layout, sample: Sequence[Group], named: bool) -> None:
        self._pack, self._active = layout.pack, layout.size == layout.pack.size
        decks = [group for group in sample if self._pack.is_whole(cards_of(group))]
        shuffled = [deck for deck in decks if not is_sorted(cards_of(deck), self._pack, named)]
        self._active &= bool(shuffled)
        self._deck_titles = {deck[0].title for deck in shuffled if not _names_a_hand(deck[0].title)}
        self._redealt = bool(self._deck_titles)
        """Whether a whole deck in hands is one that was shown already."""
        self._deck_titles = self._deck_titles or {deck[0].title for deck in shuffled}
        kinds = Counter((group[0].title, len(cards_of(group))) for group in sample)
        followers = Counter(
            (group[0].title, len(cards_of(group)))
            for before, group in pairwise(sample)
            if self._pack.is_whole(cards_of(before))
        )
        # A hand with no title of its own must follow a deck, and nearly every deck.
        self._regular = {
            kind
            for kind, count in kinds.items()
            if (count if kind[0] not in self._deck_titles else followers[kind])
            >= max(2, 0.8 * len(shuffled))
        }
        self._blank_headings = sum(not group[0].cards for group in sample) > len(sample) / 2
        self.last_deck: list[int] = []

    def includes(self, group: Group, cards: list[int]) -> bool:
        if not cards:
            return self._blank_headings
        if not self._active:
            return False
        title, size = group[0].title, self._pack.size
        own_title = title not in self._deck_titles
        if self._pack.is_whole(cards):
            if own_title and self._redealt and _names_a_hand(title) and self.last_deck:
                return True
            self.last_deck = cards
            return False
        if len(cards) >= size or any(self._pack.surplus(row.cards) for row in group):
            return False
        players = (row for row in group if vocabulary.mentions(row.title, "player_words"))
        if self._pack.surplus(cards_of(players)):
            return False
        small = len(cards) <= size / 2
        if self._echoes(cards) and (own_title or (small and len(cards) > 1)):
            return True
        if (title, len(cards)) in self._regular and (
            small if own_title else len(cards) <= size / 4
        ):
            return True
        return own_title and _names_a_hand(title) and len(cards) < size - 2

    def has_whole_decks(self, sample: Sequence[Group]) -> bool:
        """Whether some whole decks are only an earlier one dealt out."""
        return self._redealt and any(_names_a_hand(group[0].title) for group in sample)

    def _echoes(self, cards: list[int]) -> bool:
        """Whether they are the top or the bottom of the last deck."""
        ends = self.last_deck[: len(cards)], self.last_deck[-len(cards) :]
        return any(cards in (end, end[::-1]) for end in ends)


def _names_a_hand(title: str) -> bool:
    named = vocabulary.mentions(title, "hand_words", "player_words")
    return named and (not vocabulary.mentions(title, "deck_words") or "top" in title)
