"""Cutting rows into whole decks, so that one damaged deck does not shift those after it."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from deckcheck.audit.formats.rows import (
    BLANK,
    HEADING,
    INFERRED,
    RUN,
    Boundary,
    Break,
    CardRow,
    Stretch,
    cards_of,
)
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.reading.cutting import pieces
from deckcheck.audit.reading.packs.pack import NEARER_ONE_THAN_TWO, Pack

_DECKS_OF_LOOKAHEAD = 6


def whole_decks(rows: Sequence[CardRow], pack: Pack) -> list[Stretch]:
    """Each stretch of rows that holds a whole deck."""
    rows = [piece for row in rows if row.cards for piece in _deck_by_deck(row, pack.size)]
    cards = cards_of(rows)
    starts = list(accumulate((len(row.cards) for row in rows), initial=0))
    row_at = {start: index for index, start in enumerate(starts)}

    def end_of_deck(index: int) -> int | None:
        end = row_at.get(starts[index] + pack.size)
        deck = cards[starts[index] : starts[end]] if end else []
        is_whole = len(set(deck)) == len(pack.copies) and pack.is_whole(deck)
        is_one_run = is_whole and not any(RUN in row.marks for row in rows[index + 1 : end])
        return end if is_one_run else None

    decks, index = [], 0
    while index < len(rows):
        end = end_of_deck(index)
        # The bottom card may be named just before the deck, which makes it whole one row early.
        is_early = end and end > index + 2 and _opens_a_list(*rows[index + 1 : index + 3])
        if end and not (is_early and len(rows[index].cards) == 1 and end_of_deck(index + 1)):
            decks.append(rows[index:end])
            index = end
        else:
            index += 1
    return decks


def _opens_a_list(row: CardRow, following: CardRow) -> bool:
    """Where each card has a heading or a blank line above it, that opens nothing."""
    return bool({BLANK, HEADING} & row.marks - following.marks)


def _deck_by_deck(row: CardRow, size: int) -> list[CardRow]:
    if len(row.cards) < 2 * size:
        return [row]
    return list(pieces(row, range(size, len(row.cards), size)))


def marks_between(decks: Sequence[Stretch], rows: Sequence[CardRow], size: int) -> set[Boundary]:
    """The marks that stand at the edges of whole decks, and hardly ever within one."""
    inside = Counter(mark for deck in decks for row in deck[1:] for mark in row.marks)
    everywhere = Counter(mark for row in rows for mark in row.marks)
    least = sum(len(row.cards) for row in rows) / size / 8
    last_lines = {(deck[-1].run, deck[-1].line) for deck in decks}
    edges = [deck[0] for deck in decks]
    edges += [
        row
        for before, row in pairwise(rows)
        if (before.run, before.line) in last_lines and row.line != before.line
    ]
    at_edges = {mark for row in edges for mark in row.marks}
    return {RUN} | {
        mark
        for mark, count in everywhere.items()
        if count >= least
        and inside[mark] <= min(len(decks), count) / 10
        and mark.kind not in (Break.WIDTH, *INFERRED)
        if mark in at_edges or vocabulary.mentions(mark.text, "hand_words", "deck_words")
    }


class DeckCutter:
    """Cuts at the marks, and by count where there are none."""

    def __init__(self, pack: Pack, cuts: set[Boundary]) -> None:
        self._pack, self._size, self._cuts = pack, pack.size, cuts
        self._rows: list[CardRow] = []
        self.pending = 0
        self._ahead = _DECKS_OF_LOOKAHEAD * pack.size

    def add(self, row: CardRow) -> list[Stretch]:
        if not row.cards:
            is_within_a_deck = self.pending % self._size and self._cuts.isdisjoint(row.marks)
            is_an_empty_hand = is_within_a_deck and len(self._rows[-1].cards) <= self._size / 2
            return [] if is_an_empty_hand else [*self.flush(), [row]]
        stretches = self.flush() if not self._cuts.isdisjoint(row.marks) else []
        for piece in _deck_by_deck(row, self._size):
            self._rows.append(piece)
            self.pending += len(piece.cards)
            while self.pending > self._ahead:
                stretches.append(self._take(self._next_length()))
        return stretches

    def flush(self) -> list[Stretch]:
        stretches = []
        while self.pending:
            stretches.append(self._take(self._next_length()))
        return stretches

    def _next_length(self) -> int:
        size, count = self._size, self.pending
        if count <= size:
            return count
        cards = cards_of(self._rows)
        if self._pack.is_whole(cards[:size]):
            rest = cards[size:]
            ends = cards[: len(rest)], cards[size - len(rest) : size]
            is_an_echo = len(rest) > 1 and (rest in ends or rest[::-1] in ends)
            return (
                size
                if count >= NEARER_ONE_THAN_TWO * size or is_an_echo or self._stands_apart(size)
                else count
            )
        return self._length_of_damaged(cards)

    def _stands_apart(self, at: int) -> bool:
        """Whether what follows a whole deck is something else, and not cards too many."""
        seen = 0
        for index, row in enumerate(self._rows):
            if seen == at:
                before = self._rows[:index]
                relabelled = row.label and row.label not in {each.label for each in before}
                return bool(relabelled) or 1 < len(row.cards) != len(before[0].cards)
            seen += len(row.cards)
        return False

    def _length_of_damaged(self, cards: list[int]) -> int:
        """Up to where whole decks begin again, in step with the deck's size if that is in doubt."""
        size, is_whole = self._size, self._pack.is_whole
        lengths = [
            length
            for length in range(1, min(4 * size, len(cards) - size) + 1)
            if len(set(window := cards[length : length + size])) == len(self._pack.copies)
            if is_whole(window)
        ]
        if not lengths:
            return len(cards) if len(cards) < NEARER_ONE_THAN_TWO * size else size
        near = [length for length in lengths if length < lengths[0] + size / 2]
        row_ends = set(accumulate(len(row.cards) for row in self._rows))

        def doubt(length: int) -> tuple[bool, bool, int]:
            after = cards[length + size : length + 2 * size]
            out_of_step = min(length % size, -length % size)
            return bool(after) and not is_whole(after), length not in row_ends, out_of_step

        length = min(near, key=doubt)
        return round(length / max(round(length / size), 1))

    def _take(self, length: int) -> Stretch:
        self.pending -= length
        index = 0 if self.pending else len(self._rows)
        while self.pending and length >= len(self._rows[index].cards):
            length -= len(self._rows[index].cards)
            index += 1
        if self.pending and length:
            self._rows[index : index + 1] = pieces(self._rows[index], [length])
            index += 1
        stretch, self._rows = self._rows[:index], self._rows[index:]
        return stretch
