"""What each list of one deal shares with the lists before it."""

from collections import deque
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from deckcheck.audit.formats.rows import LINE, CardRow, goes_by
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.holders import (
    are_drawn_by_two_people,
    are_two_holders,
    is_one_seat,
    may_be_two_holders,
)
from deckcheck.audit.notations.seats import holder_in, is_a_numbered_hand, kind_of_list, seat_in
from deckcheck.audit.reading.packs.pack import Pack
from deckcheck.audit.reading.slots import Slot, in_slots

LISTS_IN_A_LOG = 16


class Sighting(NamedTuple):
    """One list of a deal, against the lists before it."""

    row: CardRow
    slot: Slot
    shown: frozenset[int]
    """The cards before it."""
    share_shown: float
    """What part of the pack they are."""
    shared: int = 0
    """How many of its cards are among them."""
    is_again: bool = False
    """All of it was shown before, or it holds the whole of an earlier list."""
    from_another_seat: bool = False
    from_its_own_seat: bool = False
    added: Sequence[int] = ()
    """The cards after those of an earlier list with which it begins."""
    avoided: int = 0
    """If it shares cards only with its own seat, how many the other lists have shown."""
    is_redrawn: bool = False
    """The cards that it shares are those that an earlier list of its size kept, or all in place."""
    from_another_holder: bool = False
    """It is the first list of someone who is no known seat, and has cards of another's."""


def sightings(
    lists: Sequence[CardRow], pack: Pack, previews: Container[Slot] = ()
) -> Iterator[Sighting]:
    first_in: dict[int, CardRow] = {}
    names: set[str] = set()
    earlier: deque[set[int]] = deque(maxlen=LISTS_IN_A_LOG)
    for (slot, row), previous in zip(in_slots(lists), [*lists[:1], *lists], strict=False):
        cards, shown = pack.copies.keys() & row.cards, frozenset(first_in)
        alone = row, slot, shown, len(shown) / len(pack.copies)
        if slot in previews:
            yield Sighting(*alone)
            continue
        if not shown and _is_picked_from_the_rest(row, lists):
            yield Sighting(*alone, len(cards), True)
            continue
        if shared := cards & shown:
            grew = any(each < cards for each in earlier if each)
            # Where the pack has copies, a card that was shown before may still be a new one.
            is_within = any(map(cards.issubset, earlier)) if pack.has_copies else shared == cards
            sources = {id(first_in[card]): first_in[card] for card in shared}.values()
            rivals = not grew and any(_are_rivals(row, source) for source in sources)
            is_own = any(_are_one_hand(row, source) for source in sources)
            known = max((len(e) for e in earlier if e == set(row.cards[: len(e)])), default=0)
            added = row.cards[known:] if known else ()
            is_only_own = seat_in(row.name) and all(_are_one_hand(row, each) for each in sources)
            others = (each for each in first_in.values() if not _are_one_hand(row, each))
            avoided = sum(1 for _ in others) if is_only_own else 0
            is_again = grew or is_within
            is_first = not row.name or row.name not in names
            is_redrawn = any(
                all(_redraws(row, hand, earlier[-1], shared) for hand in hands)
                for hands in (sources, [previous])
            )
            yield Sighting(
                *alone,
                shared=len(shared),
                is_again=is_again,
                from_another_seat=rivals,
                from_its_own_seat=is_own,
                added=added,
                avoided=avoided,
                is_redrawn=is_redrawn,
                from_another_holder=is_first and all(are_of_two_holders(row, s) for s in sources),
            )
        else:
            yield Sighting(*alone)
        earlier.append(cards)
        names.add(row.name)
        first_in |= dict.fromkeys(cards - shared, row)


def _is_picked_from_the_rest(row: CardRow, lists: Sequence[CardRow]) -> bool:
    """As a winning hand is that heads the table, or the top cards before they are dealt."""
    is_a_peek = len(row.cards) > 1 and vocabulary.mentions(row.label, "peek_words")
    if not (
        vocabulary.mentions(row.label, "choice_words") or (is_a_peek and not seat_in(row.name))
    ):
        return False
    others = {card for other in lists if other is not row for card in other.cards}
    return others > set(row.cards)


def _redraws(row: CardRow, hand: CardRow, last: set[int], shared: set[int]) -> bool:
    """Whether it keeps cards of the hand in their places, or all but those of the last list."""
    in_place = {new for new, old in zip(row.cards, hand.cards, strict=False) if new == old}
    return len(row.cards) == len(hand.cards) and shared in (in_place, set(hand.cards) - last)


def are_of_two_holders(row: CardRow, source: CardRow) -> bool:
    """A word that is not known may say that the hand is sorted, so only a plain copy counts."""
    if are_two_holders(source.name, row.name):
        return True
    if row.cards != source.cards or len(row.cards) < 2 or row.separator != source.separator:
        return False
    are_bare = LINE in row.marks & source.marks and not (row.name or source.name)
    is_straight_below = are_bare and row.line == source.line + 1
    names = source.name, row.name
    return is_straight_below or (may_be_two_holders(*names) and not is_one_seat(*names))


def _are_rivals(one: CardRow, other: CardRow) -> bool:
    """Whether they are the same kind of list for two seats, or "Hand 1" and "Hand 2"."""
    seats = seat_in(one.name), seat_in(other.name)
    short, long = sorted((one.label, other.label), key=len)
    are_labelled_alike = goes_by(long, short)
    if None in seats:
        are_two = holder_in(one.name) != holder_in(other.name)
        are_numbered = are_two and is_a_numbered_hand(short) and are_labelled_alike
        return are_numbered or are_drawn_by_two_people(one.name, other.name)
    is_one_kind = are_labelled_alike or kind_of_list(one.name) == kind_of_list(other.name)
    return seats[0] != seats[1] and is_one_kind


def _are_one_hand(one: CardRow, other: CardRow) -> bool:
    if seat := seat_in(one.name):
        return seat == seat_in(other.name)
    return all(vocabulary.mentions(row.label, "hand_words") for row in (one, other))
