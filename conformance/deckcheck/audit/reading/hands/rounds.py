"""Deals that their labels show: once round the seats, or from one new hand to the next."""

from collections import Counter
from collections.abc import Hashable, Sequence, Set
from itertools import chain, combinations, pairwise
from statistics import median

from deckcheck.audit.formats.rows import Boundary, Break, CardRow, Stretch, cards_of, goes_by
from deckcheck.audit.majority import NEARLY_ALWAYS, nearly_all
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.seats import seat_in
from deckcheck.audit.reading.cutting import cut_at, lists_in
from deckcheck.audit.reading.hands.trial_cuts import MOST_SEATS, Cutting
from deckcheck.audit.reading.packs.pack import Pack

_MOSTLY_NEW = 1.5
"""New hands for each that comes again. A game that shows its hand again does so more often."""


def find_rounds(cuttings: list[Cutting], pack: Pack) -> Cutting | None:
    """The deals that go once round the seats, or once through a set of labels."""
    seats = Counter(seat_in(row.name) for row in chain.from_iterable(cuttings[-1].stretches))
    del seats[None]
    usual = {seat for seat in seats if seats[seat] >= max(seats.values()) / 4}
    by_name, by_seat = [], []
    for cutting in cuttings:
        cards = median(len(cards_of(each)) for each in cutting.deals)
        if cards > MOST_SEATS * pack.size or cutting.mark.kind == Break.WIDTH:
            continue
        if 2 <= len(usual) <= MOST_SEATS:
            each_seats = [[seat_in(row.name) for row in lists] for lists in cutting.deals]
            seated = [list(filter(None, each)) for each in each_seats]
            are_halves = nearly_all(set(one).isdisjoint(other) for one, other in pairwise(seated))
            if nearly_all(1 < len(set(each)) == len(each) for each in seated) and not are_halves:
                by_name.append(cutting)
            opens_alike = nearly_all(each[:1] == seated[-1][:1] for each in seated)
            if opens_alike and nearly_all(usual <= set(each) for each in seated):
                by_seat.append(cutting)
        elif len(cutting.deals) > 1:
            first, *labels = (tuple(row.label for row in lists) for lists in cutting.deals)
            if (
                1 < len(set(first)) == len(first) <= MOST_SEATS
                and all(first)
                and not first[0].endswith(f" {first[1]}")  # A heading or a key was joined to it.
                and nearly_all(each == first for each in labels)
                and not vocabulary.mentions(" ".join(first[1:]), "deck_words")
            ):
                by_name.append(cutting)
    # A cutting that is out of step has one deal more, for the piece at each end.
    finest = (
        cutting for cutting in by_seat if cutting.count >= NEARLY_ALWAYS * by_seat[-1].count - 1
    )
    soundest = sorted(finest, key=lambda cutting: (not cutting.is_sound, cutting.overlaps.doubled))
    # A time of day that now and then stays the same joins two rounds.
    by_name.sort(key=lambda cutting: max(map(len, cutting.deals)))
    fitting = (c for c in cuttings if max(len(lists[0].cards) for lists in c.deals) <= pack.size)
    return next(chain(by_name, filter(_open_with_a_new_hand, fitting), soundest), None)


def is_shown_again(rows: Sequence[CardRow], new_cards: Boundary) -> bool:
    """Whether the first hand often comes again within its deal."""
    starts = [at for at, row in enumerate(rows) if row.name == new_cards.text]
    tables = [list(rows[start:end]) for start, end in pairwise([*starts, len(rows)])]
    new = sum(new_cards in table[0].marks for table in tables)
    return 2 < new < NEARLY_ALWAYS * len(tables) and not _are_dealt_again(tables, new_cards)


def _are_dealt_again(tables: list[Stretch], new_cards: Boundary) -> bool:
    """A whole deal that comes again, printed just as a new one is, was not shuffled in between."""
    new = [table for table in tables[1:] if new_cards in table[0].marks]
    again = [(last, table) for last, table in pairwise(tables) if new_cards not in table[0].marks]
    kinds = new, [table for _, table in again]
    # A number after the cards, such as their total, stays the same in any copy.
    totals = {mark for table in new for mark in table[0].marks if mark.text.startswith("after ")}
    marks = ([table[0].marks - {new_cards} - totals for table in kind] for kind in kinds)
    shapes = (list(map(_shapes_in, kind)) for kind in kinds)
    is_played_anew = len(new) > _MOSTLY_NEW * len(again) and _look_alike(*shapes)
    return (_are_copies(again) or is_played_anew) and _look_alike(*marks)


def deals_that_open_alike(rows: Stretch) -> list[Stretch]:
    """Divided wherever the first list comes again, and the second then has mostly other cards."""
    lists = lists_in(rows)
    starts = [0]
    for at in range(2, len(lists) - 1):
        (first, second), (again, after) = (lists[n : n + 2] for n in (starts[-1], at))
        kept = len(set(second.cards) & set(after.cards))
        is_new = len(after.cards) == len(second.cards) >= 2 * kept and after.name == second.name
        if is_new and again.cards == first.cards and goes_by(first.name, again.name):
            starts.append(at)
    parts = [lists[start:end] for start, end in pairwise([*starts, len(lists)])]
    return parts if len(parts) > 1 else [rows]


def holds_each_showing(rows: Sequence[CardRow], mark: Boundary, new_cards: Boundary) -> bool:
    """Whether the first hand gets new cards only at this mark, and is shown again between two."""
    tables = cut_at(rows, mark)
    later = [[row for row in table[1:] if row.name == new_cards.text] for table in tables]
    if not 4 * sum(map(bool, later)) > len(tables) > 2:
        return False
    if any(new_cards in row.marks for row in chain(*later)):
        return False
    return mark.kind is Break.DEAL_NUMBER or _are_dealt_again(tables, new_cards)


def _shapes_in(table: Stretch) -> set[Hashable]:
    return {shape for row in table for shape in (row.label, (row.label, len(row.cards)))}


def _are_copies(pairs: Sequence[tuple[Stretch, Stretch]]) -> bool:
    """A game that is played again may stop sooner or later. One that goes on only grows."""
    longer = sum(len(one) < len(other) for one, other in pairs)
    shorter = sum(len(one) > len(other) for one, other in pairs)
    return longer <= 3 * shorter and nearly_all(
        all(a.cards == b.cards for a, b in zip(*pair, strict=False)) for pair in pairs
    )


def _look_alike(one: Sequence[Set[Hashable]], other: Sequence[Set[Hashable]]) -> bool:
    """Whether every sign that is common in the one kind is also seen in the other."""
    return all(
        3 * count <= len(these) or any(sign in signs for signs in those)
        for these, those in ((one, other), (other, one))
        for sign, count in Counter(chain(*these)).items()
    )


def _open_with_a_new_hand(cutting: Cutting) -> bool:
    """Whether each deal, however long, begins where the input's first hand gets new cards."""
    label = min((lists[0].label for lists in cutting.deals), key=len)
    others = Counter(row.label for rows in cutting.stretches for row in rows[1:])
    # A single card may be one of a hand that is dealt round the table, unless it stands out.
    fewest = 1 if max(others.values(), default=0) > len(cutting.deals) else 2
    if 3 * sum(len(cards_of(rows)) == 1 for rows in cutting.stretches) > len(cutting.deals):
        return False  # It divides a hand that is printed a card a line.
    for first, *later in cutting.deals:
        is_the_hand = label and goes_by(first.label, label) and len(first.cards) >= fewest
        own = (row for row in later if goes_by(row.label, label))
        if not is_the_hand or any(set(first.cards) - set(row.cards) for row in own):
            return False
        if _has_two_hands_of_one_name(later):
            return False
    is_one_deck = cutting.overlaps.doubled <= cutting.overlaps.by_chance / 3
    is_holdem = vocabulary.mentions(" ".join(others), "board_words")
    return cutting.count > 1 and bool(others) and (is_one_deck or is_holdem)


def _has_two_hands_of_one_name(lists: Sequence[CardRow]) -> bool:
    """As two deals do that were joined because the second lacks the list that opens the first."""
    hands = (row for row in lists[:MOST_SEATS] if row.name and row.separator)
    return any(
        goes_by(other.name, one.name) and set(one.cards).isdisjoint(other.cards)
        for one, other in combinations(hands, 2)
    )
