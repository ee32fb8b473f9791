"""Input that shows whole decks: which are shuffles, and what the lists beside them are."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice, repeat
from operator import itemgetter
from typing import NamedTuple

from deckcheck.audit.deals import Deal, Role
from deckcheck.audit.formats.text import BLANK, RUN, Boundary, CardRow
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.options import Overlap
from deckcheck.audit.reading.cutting import (
    Stretch,
    cards_of,
    deal_of,
    lists_in,
    nearly_all,
    seat_in,
)
from deckcheck.audit.reading.deck_cutter import DeckCutter
from deckcheck.audit.reading.hands_beside import HandsBeside, column_doubled_now_and_then
from deckcheck.audit.reading.order import is_sorted, is_sorted_without_jokers
from deckcheck.audit.reading.packs import Pack
from deckcheck.audit.reading.play import is_still_in_play, shows_a_table

_MOST_SERIES = 4
_MOST_HANDS = 12
_DEALT_ALIKE = 0.97
"""The share of cards that go where their place in the last deck usually sends them."""
_SUREST_ECHO = 8
"""This many cards in the order of the last deck are no coincidence."""


class Look(NamedTuple):
    """How a deck is printed. Decks that look different belong to different series."""

    label: str
    separator: str
    on_one_row: bool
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
    side_lists: set[tuple[str, int | None]] = field(default_factory=set)
    """The label, and size if that matters, of what follows nearly every deck."""
    overlap: Overlap | None = None
    """As the user stated it."""
    doubled_column: CardRow | None = None
    """A column beside the decks that holds a card twice, as those like it do now and then."""
    checks_columns: bool = False
    """Such columns are hands, and not cards that are each picked from the whole deck."""
    shows_the_table: bool = False
    """The pack is printed pile by pile, and again as the game moves cards between the piles."""

    def divider(self) -> "DeckDivider":
        return DeckDivider(self)

    def no_hands(self) -> HandsBeside:
        column = self.doubled_column if self.checks_columns else None
        return HandsBeside(self.pack, self.overlap not in (None, "fault"), column)


class _Looks:
    def __init__(self, start: list[int], in_pairs: bool) -> None:
        self._start, self._in_pairs = start, in_pairs
        self._last: Look | None = None

    def of(self, deck: Stretch, cards: list[int]) -> Look:
        first = deck[0]
        look = Look(first.label, first.separator, len(deck) == 1)
        if self._in_pairs and look == self._last and first.marks.isdisjoint((RUN, BLANK)):
            return look._replace(is_second=True)
        self._last = None if cards == self._start else look
        return look


class _Shown(NamedTuple):
    rows: Stretch
    cards: list[int]
    before: list[int]
    """The whole deck before it, if that has another look."""


def find_start(decks: Sequence[list[int]], pack: Pack, runs: Sequence[int | None]) -> list[int]:
    """The first deck, if others follow and it is sorted, or opens every run while they vary."""
    if len(decks) > 3 and nearly_all(deck == decks[1] != decks[0] for deck in decks[1::2]):
        return decks[1] if is_sorted(decks[1], pack) else []  # It is sorted again after each.
    others = [tuple(deck) for deck in decks if deck != decks[0]]
    opening = dict(zip(runs[::-1], decks[::-1], strict=True))
    opens_all = len(opening) > 2 and nearly_all(deck == decks[0] for deck in opening.values())
    varies = len(set(others)) > max(len(others) / 2, len(decks) / max(len(opening), 1))
    return decks[0] if others and (is_sorted(decks[0], pack) or (opens_all and varies)) else []


def plan_decks(
    rows: Sequence[CardRow], pack: Pack, cuts: set[Boundary], overlap: Overlap | None
) -> DeckPlan | None:
    """None unless at least half of what stands in a deck's place is a whole deck."""
    cutter = DeckCutter(pack, cuts)
    stretches = [stretch for row in rows for stretch in cutter.add(row)] + cutter.flush()
    is_whole = [pack.is_whole(cards_of(stretch)) for stretch in stretches]
    decks = [stretch for stretch, whole in zip(stretches, is_whole, strict=True) if whole]
    orders = {tuple(cards_of(deck)) for deck in decks}
    only_starts = len(orders) <= _MOST_SERIES and all(is_sorted(deck, pack) for deck in orders)
    if not decks or (only_starts and not nearly_all(is_whole)):
        return None
    start = find_start(list(map(cards_of, decks)), pack, [deck[0].run for deck in decks])
    if not start and _opens_with_a_named_start(decks):
        start = cards_of(decks[0])
    plan = DeckPlan(pack, cuts, start, overlap=overlap)
    _find_what_runs_share(plan, stretches)
    plan.shows_the_table = shows_a_table(decks, pack)
    by_look = _by_look(decks, start, in_pairs=True)
    seconds = [deck for look in by_look if look.is_second for deck in by_look[look]]
    plan.shown_twice = (
        1 < len(seconds) <= len(decks) / 2
        and len(seconds) >= 0.45 * sum(cards_of(deck) != start for deck in decks)
        and ("#" not in seconds[0].rows[0].label or seat_in(seconds[0].rows[0].name) is not None)
        and _follow_from_the_last(seconds)
    )
    shuffles = _find_series(plan, by_look if plan.shown_twice else _by_look(decks, start, False))
    if _opens_with_an_example(plan, stretches):
        plan.example = cards_of(stretches[0])
    follows = [False, *is_whole]
    others = [(s, follows[at]) for at, s in enumerate(stretches) if not is_whole[at]]
    _find_side_lists(plan, others, shuffles)
    between = groupby(zip(stretches, is_whole, strict=True), itemgetter(1))
    beside = ([row for rows, _ in each for row in rows] for whole, each in between if not whole)
    plan.doubled_column = column_doubled_now_and_then(beside, pack)
    divider = plan.divider()
    deals = [deal for row in rows for deal in divider.add(row)] + divider.flush()
    judged = [cards for deal in deals if (cards := deal.cards_in(Role.COUNTED)) not in ([], start)]
    return plan if 2 * sum(map(pack.is_whole, judged)) >= len(judged) else None


def _opens_with_a_named_start(decks: Sequence[Stretch]) -> bool:
    """Whether the first deck is called the original or the like, and is the same each time."""
    label = decks[0][0].label
    alike = [tuple(cards_of(deck)) for deck in decks if deck[0].label == label]
    is_constant = len(set(alike)) == 1 < len(alike) < len(decks)
    return is_constant and vocabulary.mentions(label, "start_words")


def _opens_with_an_example(plan: DeckPlan, stretches: list[Stretch]) -> bool:
    first, *later = stretches
    cards, label = cards_of(first), first[0].label
    is_a_few = len(cards) <= plan.pack.size / 4 and set(cards) <= plan.pack.copies.keys()
    is_prose = label not in ("", *plan.deck_labels) and not _names_a_hand(label)
    return is_a_few and is_prose and cards in map(cards_of, later)


def _find_what_runs_share(plan: DeckPlan, stretches: list[Stretch]) -> None:
    by_place: dict[int, list[tuple[int, ...]]] = defaultdict(list)
    in_runs: Counter[tuple[int, ...]] = Counter()
    for _, in_run in groupby(stretches, lambda stretch: stretch[0].run):
        lists = [tuple(cards_of(stretch)) for stretch in in_run]
        in_runs.update(cards for cards, count in Counter(lists).items() if count == 1 and cards)
        for place, deck in enumerate(islice(filter(plan.pack.is_whole, lists), _MOST_HANDS)):
            by_place[place].append(deck)
    sorted_at = {
        place
        for place, decks in by_place.items()
        if len(decks) > 1 and all(is_sorted(deck, plan.pack) for deck in decks)
    }
    plan.sorted_at = sorted_at if len(sorted_at) < len(by_place) else set()
    runs = len(by_place[0])
    if any(len(set(decks)) > max(runs / 2, 2) for decks in by_place.values()):
        plan.fixed = {cards for cards, count in in_runs.items() if count >= runs - 1}


def _by_look(decks: list[Stretch], start: list[int], in_pairs: bool) -> dict[Look, list[_Shown]]:
    looks, by_look = _Looks(start, in_pairs), defaultdict(list)
    last_look, last, last_run = None, list[int](), None
    for deck in decks:
        cards = cards_of(deck)
        look = looks.of(deck, cards)
        follows = look != last_look and deck[0].run == last_run
        by_look[look].append(_Shown(deck, cards, last if follows else []))
        last_look, last, last_run = look, cards, deck[0].run
    return by_look


def _find_series(plan: DeckPlan, by_look: dict[Look, list[_Shown]]) -> int:
    """Fills in the plan's series, and returns how many decks the first has."""
    most = max(map(len, by_look.values()))
    usual = {look: decks for look, decks in by_look.items() if len(decks) >= 0.3 * most}
    live: list[Look] = []
    for look, decks in usual.items():
        shuffled = [d for d in decks if d.cards != plan.start and not is_sorted(d.cards, plan.pack)]
        derived = all(deck.before != plan.start for deck in shuffled[:2]) and (
            _follow_from_the_last(shuffled) or (bool(live) and _is_play(shuffled))
        )
        if len(shuffled) > len(decks) / 10 and not derived:
            live.append(look)
    if live:
        plan.shown_again = usual.keys() - live
    # A heading over the whole input labels its first deck only.
    apart = [look for look in live if len(usual[look]) > 1 or all(each.label for each in live)]
    labels = list(dict.fromkeys(look.label for look in apart))
    # Labels that differ only from run to run, such as dates, make no series.
    runs = [{deck.rows[0].run for deck in usual[look]} for look in apart]
    if len(labels) <= _MOST_SERIES and all(2 * len(each & runs[0]) > len(each) for each in runs):
        plan.series = {look: labels.index(look.label) for look in apart}
    plan.deck_labels = {look.label for look in live or by_look}
    return sum(deck.cards != plan.start for deck in usual[live[0]]) if live else most


def _follow_from_the_last(decks: Sequence[_Shown]) -> bool:
    """Whether each is the deck before it: as it was, cut, turned over, or dealt out."""
    if not nearly_all(deck.before for deck in decks):
        return False
    if nearly_all(_is_a_cut_of(deck.cards, deck.before) for deck in decks):
        return True
    if len(decks) == 1:
        return _names_a_hand(decks[0].rows[0].label)
    moves: Counter[tuple[int, int]] = Counter()
    for rows, _, before in decks:
        # Of cards with copies, such as two jokers, nothing shows which went where.
        copies = Counter(before)
        place = {card: at for at, card in enumerate(before) if copies[card] == 1}
        lists = [row.cards for row in lists_in(rows)]
        hands = lists if len(lists) > 1 else [[card] for card in lists[0]]
        moves.update((place[c], to) for to, hand in enumerate(hands) for c in hand if c in place)
    usual = {place: count for (place, _), count in reversed(moves.most_common())}
    return sum(usual.values()) >= _DEALT_ALIKE * moves.total() > 0


def _is_a_cut_of(cards: list[int], deck: list[int]) -> bool:
    twice = "".join(map(chr, deck * 2))
    return any("".join(map(chr, order)) in twice for order in (cards, cards[::-1]))


def _is_play(decks: Sequence[_Shown]) -> bool:
    """Whether they are the cards of an earlier deck in the order in which a game used them."""
    return nearly_all(
        deck.before
        and (
            vocabulary.mentions(deck.rows[0].label, "play_words")
            or sum(bool(row.label) for row in lists_in(deck.rows)) > _MOST_HANDS
        )
        for deck in decks
    )


def _find_side_lists(plan: DeckPlan, others: list[tuple[Stretch, bool]], decks: int) -> None:
    counts: Counter[tuple[str, int | None]] = Counter()
    since_the_deck: set[tuple[str, int]] = set()
    for stretch, follows_a_deck in others:
        label, size = stretch[0].label, len(cards_of(stretch))
        if follows_a_deck:
            since_the_deck.clear()
        if label not in plan.deck_labels or not size:
            counts[label, None if size else 0] += 1
        elif size <= plan.pack.size / (2 if follows_a_deck else 4):
            counts[label, size] += (label, size) not in since_the_deck
            since_the_deck.add((label, size))
    plan.side_lists = {
        (label, size)
        for (label, size), count in counts.items()
        if count >= (0.5 * decks if size is None else max(0.8 * decks, 2))
        # Half of a deck under its own label could be a deck that lost the other half.
        if (size or 0) <= plan.pack.size / 4 or decks > _MOST_HANDS
    }


def _names_a_hand(label: str) -> bool:
    named = vocabulary.mentions(label, "hand_words", "player_words", "play_words")
    return named and (not vocabulary.mentions(label, "deck_words") or "top" in label)


class DeckDivider:
    def __init__(self, plan: DeckPlan) -> None:
        self._plan, self._pack = plan, plan.pack
        self._cutter = DeckCutter(plan.pack, plan.cuts)
        self._looks = _Looks(plan.start, plan.shown_twice)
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
            yield deal_of(lists, repeat(role), plan.series.get(look, 0))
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
        is_one_list = all(label.endswith(row.label) for row in rows) and not seat_in(rows[0].name)
        if is_one_list and size - 2 <= len(cards) <= size + 2:
            return len(cards) < size and vocabulary.mentions(label, "rest_words")
        is_usual = (label, None) in plan.side_lists
        return is_usual or _names_a_hand(label) or bool(label and len(cards) <= size / 4)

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
