"""A cutting in which no card is doubled may owe that to dividing what was printed as one deal."""

from collections.abc import Sequence
from itertools import combinations
from statistics import median

from deckcheck.audit.deals import Role
from deckcheck.audit.formats.rows import BLANK, HEADING, LINE, RUN, SHUFFLE, Break, CardRow
from deckcheck.audit.majority import nearly_all
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.holders import are_two_holders, is_one_seat
from deckcheck.audit.notations.seats import seat_in
from deckcheck.audit.options import Ambiguous, Choice, ReadOptions
from deckcheck.audit.reading.hands.one_deck import A_SHUFFLE_EACH, place_of
from deckcheck.audit.reading.hands.trial_cuts import MOST_SEATS, Cutting
from deckcheck.audit.reading.packs.pack import Pack


def as_printed(
    chosen: Cutting, cuttings: Sequence[Cutting], pack: Pack, options: ReadOptions, subject: str
) -> Cutting:
    """`chosen`, unless it parts two lists of one printed deal that share a card."""
    if pack.has_copies or options.overlap not in (None, "fault"):
        return chosen
    if median(map(len, chosen.deals)) > 1 and _is_set_apart(chosen, pack):
        return chosen
    for cutting in reversed(cuttings):
        is_larger = cutting.count < chosen.count and _is_set_apart(cutting, pack)
        if is_larger and (row := _parted_clash(cutting, chosen, pack)):
            if options.overlap:
                return cutting
            raise Ambiguous(
                subject,
                f"the list {place_of(row)} shares a card with one that is printed with it",
                A_SHUFFLE_EACH,
                Choice("If it shows cards again", ReadOptions(overlap="shown-again")),
                Choice("If they are dealt from one deck", ReadOptions(overlap="fault")),
            )
    return chosen


def _is_set_apart(cutting: Cutting, pack: Pack) -> bool:
    """Whether each deal is a run, line, paragraph, record or numbered part, and fits a deck."""
    mark = cutting.mark
    is_numbered = mark.kind in (Break.NUMBER, Break.DEAL_NUMBER) and cutting.is_deliberate
    heads_each = is_numbered and mark in cutting.stretches[0][0].marks
    first, *later = (lists[0].label for lists in cutting.deals[:2])
    heads_each |= mark == HEADING and later == [first] and bool(first)
    is_printed = mark in (RUN, LINE, BLANK) or heads_each or cutting.is_by_record
    return is_printed and max(map(len, cutting.cards), default=0) <= pack.size


def _parted_clash(cutting: Cutting, chosen: Cutting, pack: Pack) -> CardRow | None:
    """The later of two lists that share a card, with the end of a chosen deal between them."""
    tables = []
    for lists in cutting.deals:
        roles = zip(lists, cutting.overlaps.roles_of(lists, pack), strict=True)
        tables.append([row for row, role in roles if role is Role.COUNTED])
    if not nearly_all(map(_is_one_table, tables)):
        return None
    for lists in filter(_is_one_table, tables):
        for (start, one), (end, other) in combinations(enumerate(lists), 2):
            between = set().union(*(row.marks for row in lists[start + 1 : end + 1]))
            are_parted = chosen.mark in between and SHUFFLE not in between
            if are_parted and _are_two_hands(one, other) and _share_a_card(one, other, pack):
                return other
    return None


def _are_two_hands(one: CardRow, other: CardRow) -> bool:
    """Lines with one label may be a loop, and a seat's next list may be its hand after a draw."""
    differ = one.label != other.label or are_two_holders(one.name, other.name)
    return (one.line == other.line or differ) and not is_one_seat(one.name, other.name)


def _share_a_card(one: CardRow, other: CardRow, pack: Pack) -> bool:
    return any(card in pack.copies for card in set(one.cards) & set(other.cards))


def _is_one_table(lists: Sequence[CardRow]) -> bool:
    """Whether they are a few on one line, or each has a name of its own."""
    lists = [row for row in lists if not vocabulary.is_one_of(row.label, "burn_words")]
    names = [(seat_in(row.name), row.label) for row in lists if row.name]
    if _are_holders_and_more(lists):
        return True
    is_one_line = len({row.line for row in lists}) == 1
    are_named = len(set(names)) == len(names) >= len(lists) - 1 and bool(names)
    return len(lists) <= 2 * MOST_SEATS and (is_one_line or are_named)


def _are_holders_and_more(lists: Sequence[CardRow]) -> bool:
    """As "Team 1", "Team 2" and "Board" are. Numbered lists alone may be a loop."""
    numbered = [row.name for row in lists if row.label == lists[0].label]
    others = {row.label for row in lists[len(numbered) :]}
    have_names = len(others) == len(lists) - len(numbered) > 0 and all(others)
    return have_names and len(numbered) > 1 and all(map(are_two_holders, numbered, numbered[1:]))
