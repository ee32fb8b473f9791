"""Input that shows whole decks: cutting it into deals, by a plan."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, repeat
from typing import NamedTuple

from deckcheck.audit.deals import Deal, Role
from deckcheck.audit.formats.rows import BLANK, RUN, Boundary, CardRow, Stretch, cards_of, goes_by
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import shape_of, single_spaced
from deckcheck.audit.notations.seats import names_a_hand, seat_in
from deckcheck.audit.options import Overlap
from deckcheck.audit.reading.cutting import deal_of, lists_in
from deckcheck.audit.reading.decks.cutter import DeckCutter
from deckcheck.audit.reading.decks.hands_beside import Clash, HandsBeside
from deckcheck.audit.reading.decks.tricks import with_plays_as_hands
from deckcheck.audit.reading.packs.order import is_sorted, is_sorted_without_jokers
from deckcheck.audit.reading.packs.pack import Pack
from deckcheck.audit.reading.play import is_still_in_play

_SUREST_ECHO = 8
"""This many cards in the order of the last deck are no coincidence."""


class Look(NamedTuple):
    """How a deck is printed. Decks that look different belong to different series."""

    label: str
    separator: str
    on_one_row: bool
    has_two_labels: bool
    """As a deck has that is shown again as its undealt and its dealt cards."""
    is_second: bool = False


@dataclass
class DeckPlan:
    pack: Pack
    cuts: set[Boundary]
    start: list[int] = field(default_factory=list)
    series: dict[Look, int] = field(default_factory=dict)
    """Decks with any look that is neither here nor in `shown_again` are of series 0."""
    shown_again: set[Look] = field(default_factory=set)
    shown_twice: bool = False
    """Each deck is printed twice, with nothing to tell the two apart."""
    sorted_at: set[int] = field(default_factory=set)
    """Which of the whole decks of each run, counted from 0, are always sorted ones."""
    fixed: set[tuple[int, ...]] = field(default_factory=set)
    """Lists that every run prints alike while its other decks vary, such as an example."""
    example: list[int] = field(default_factory=list)
    """A few cards that open the input as nobody's hand, and come again unchanged."""
    deck_labels: set[str] = field(default_factory=set)
    usual_words: set[str] = field(default_factory=set)
    """Of the labels of whole decks. Others, such as the names of players, tell no decks apart."""
    side_lists: set[tuple[str, int | None]] = field(default_factory=set)
    """The label, and size if that matters, of what follows nearly every deck."""
    overlap: Overlap | None = None
    """As the user stated it."""
    doubled_column: CardRow | None = None
    """A column beside the decks that holds a card twice, as those like it do now and then."""
    checks_columns: bool = False
    """Such columns are hands, and not cards that are each picked from the whole deck."""
    clash: Clash | None = None
    checks_the_clash: bool = False
    shows_the_table: bool = False
    """The pack is printed pile by pile, and again as the game moves cards between the piles."""

    def divider(self) -> "DeckDivider":
        return DeckDivider(self)

    def blurred(self, label: str) -> str:
        """With a star for each stretch of unusual words."""
        stretches = groupby(label.split(), self.usual_words.__contains__)
        return " ".join(" ".join(words) if are_usual else "*" for are_usual, words in stretches)

    def no_hands(self) -> HandsBeside:
        column = self.doubled_column if self.checks_columns else None
        labels = self.clash.labels if self.clash and self.checks_the_clash else ()
        return HandsBeside(self.pack, self.overlap not in (None, "fault"), column, labels)


class Looks:
    def __init__(self, plan: DeckPlan, in_pairs: bool) -> None:
        self._plan, self._in_pairs = plan, in_pairs
        self._last: Look | None = None

    def of(self, deck: Stretch, cards: list[int]) -> Look:
        first = deck[0]
        has_two_labels = any(not goes_by(first.label, row.label) for row in deck[1:])
        separator = single_spaced(shape_of(first.separator))  # Columns are padded to fit.
        look = Look(self._plan.blurred(first.label), separator, len(deck) == 1, has_two_labels)
        if self._in_pairs and look == self._last and first.marks.isdisjoint((RUN, BLANK)):
            return look._replace(is_second=True)
        self._last = None if cards == self._plan.start else look
        return look


class DeckDivider:
    def __init__(self, plan: DeckPlan) -> None:
        self._plan, self._pack = plan, plan.pack
        self._cutter = DeckCutter(plan.pack, plan.cuts)
        self._looks = Looks(plan, plan.shown_twice)
        self._last_deck: list[int] = []
        self._hands = plan.no_hands()
        self._is_beside = False
        self._decks = 0
        self._fixed_shown: set[tuple[int, ...]] = set()

    @property
    def pending(self) -> int:
        return self._cutter.pending

    def add(self, row: CardRow) -> list[Deal]:
        return [deal for stretch in self._cutter.add(row) for deal in self._deals(stretch)]

    def flush(self) -> list[Deal]:
        return [deal for stretch in self._cutter.flush() for deal in self._deals(stretch)]

    def _deals(self, rows: Stretch) -> Iterator[Deal]:
        cards, lists, plan = cards_of(rows), lists_in(rows), self._plan
        if RUN in rows[0].marks:
            self._last_deck, self._is_beside, self._decks = [], False, 0
            self._hands = plan.no_hands()
            self._fixed_shown.clear()
        if self._pack.is_whole(cards):
            look, role = self._looks.of(rows, cards), Role.COUNTED
            is_sorted_on_purpose = self._decks in plan.sorted_at and is_sorted(cards, self._pack)
            if plan.fixed and tuple(cards) in plan.fixed:
                # Shown a second time, it is a shuffle that did nothing.
                is_sorted_on_purpose |= tuple(cards) not in self._fixed_shown
                self._fixed_shown.add(tuple(cards))
            self._decks += 1
            is_in_play = plan.shows_the_table and is_still_in_play(
                cards, self._last_deck, self._pack
            )
            if look in plan.shown_again or is_sorted_on_purpose or is_in_play:
                role = Role.START if cards == plan.start else Role.REPEATED
            self._last_deck, self._hands, self._is_beside = cards, plan.no_hands(), False
            deal = deal_of(lists, repeat(role), plan.series.get(look, 0))
            yield with_plays_as_hands(deal) if role is Role.COUNTED else deal
        elif cards and cards == plan.example:
            yield deal_of(rows, repeat(Role.LEFT_OUT))
        elif self._is_beside_the_decks(rows, cards):
            self._is_beside = True
            yield deal_of(rows, repeat(Role.REPEATED))
            if hands := self._hands.with_a_card_twice(rows, lists):
                yield deal_of(hands, repeat(Role.CHECKED))
        else:
            self._is_beside = False
            yield deal_of(lists, repeat(Role.COUNTED))

    def _is_beside_the_decks(self, rows: Stretch, cards: list[int]) -> bool:
        """Whether this is a hand or the like, and not a deck that has too few or too many."""
        plan, size, label = self._plan, self._pack.size, rows[0].label
        is_an_example = len(cards) <= size / 2 and tuple(cards) in plan.fixed
        if (
            is_an_example
            or is_sorted_without_jokers(cards, self._pack)
            or (label, len(cards)) in plan.side_lists
        ):
            return True
        if not cards:
            return plan.shows_the_table  # A pile may be empty.
        if self._echoes_the_last_deck(cards) or (
            plan.overlap == "shown-again" and len(cards) <= size / 4
        ):
            return True
        if self._is_beside and not label and plan.cuts.isdisjoint(rows[0].marks):
            return True
        if label in plan.deck_labels:
            return False
        is_one_list = all(goes_by(label, row.label) for row in rows) and not seat_in(rows[0].name)
        is_like_a_deck = is_one_list or plan.blurred(label) in plan.deck_labels
        if is_like_a_deck and size - 2 <= len(cards) <= size + 2:
            return len(cards) < size and vocabulary.mentions(label, "rest_words")
        is_usual = (label, None) in plan.side_lists
        return is_usual or names_a_hand(label) or bool(label and len(cards) <= size / 4)

    def _echoes_the_last_deck(self, cards: list[int]) -> bool:
        """Whether they are its top or its bottom, or what is left of it."""
        last = self._last_deck
        if len(cards) >= len(last) or len(cards) < 2 or last == self._plan.start:
            return False
        for deck in last, last[::-1]:
            rest = iter(deck)
            if cards in (deck[: len(cards)], deck[-len(cards) :]) or (
                len(cards) >= _SUREST_ECHO and all(card in rest for card in cards)
            ):
                return True
        return False
