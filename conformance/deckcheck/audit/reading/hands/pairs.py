"""Hands that are each printed again, sorted or after a draw, with no label to say so."""

from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from operator import eq

from deckcheck.audit.deals import Role
from deckcheck.audit.formats.rows import RUN, cards_of
from deckcheck.audit.notations.holders import may_be_two_holders
from deckcheck.audit.notations.scanning import shape_of
from deckcheck.audit.notations.seats import seat_in
from deckcheck.audit.reading.hands.overlap import DEALS_TO_TELL
from deckcheck.audit.reading.hands.plan import HandPlan
from deckcheck.audit.reading.hands.trial_cuts import Cutting
from deckcheck.audit.reading.packs.pack import Pack

_BY_CHANCE, _SURE = 3, 5
"""Standard deviations."""


def in_pairs(cuttings: Sequence[Cutting], pack: Pack) -> HandPlan | None:
    """For input in which every second deal is much like the one before, and no other is."""
    for cutting in () if pack.has_copies else reversed(cuttings):
        if size := _size_of_the_halves(cutting, pack):
            first_pair = sum(map(len, cutting.stretches[:2]))
            printed = (each for each in cuttings if len(each.stretches[0]) == first_pair)
            if any(DEALS_TO_TELL <= each.count >= cutting.count // 2 - 1 for each in printed):
                return None  # The text itself joins each pair, so new cards can be checked too.
            note = "Every second list is taken for the one before, shown again."
            return HandPlan(
                pack, RUN, 2 * size, opening=size, after_the_opening=Role.REPEATED, notes=[note]
            )
    return None


def _size_of_the_halves(cutting: Cutting, pack: Pack) -> int | None:
    deals = list(map(cards_of, cutting.stretches))
    size = len(deals[0])
    have_one_size = len(deals) > 2 and {size} == set(map(len, deals)) and 1 < size <= pack.size / 2
    if not have_one_size or any(RUN in rows[0].marks for rows in cutting.stretches[1::2]):
        return None
    if _are_rivals(cutting.stretches[0][0].name, cutting.stretches[2][0].name):
        return None  # Their hands are of one deal, and must be checked against each other.
    within, between = list(pairwise(deals))[::2], list(pairwise(deals))[1::2]
    # A mere copy, or a like hand with no word between, may be a deck that was not well shuffled.
    changed = [(one, other) for one, other in within if one != other]
    openers = [rows[0].label for rows in cutting.stretches]
    is_announced = bool(openers[1]) and set(openers[1::2]).isdisjoint(openers[::2])
    is_meant = is_announced or all(sorted(one) == sorted(other) for one, other in within)
    if not is_meant or 2 * len(changed) <= len(within):
        return None
    are_pairs = _likeness(changed, pack) > _SURE and _likeness(between, pack) < _BY_CHANCE
    return size if are_pairs else None


def _are_rivals(one: str, other: str) -> bool:
    if seat_in(one) and seat_in(other):
        return seat_in(one) != seat_in(other)
    return shape_of(one) != shape_of(other) and may_be_two_holders(one, other)


def _likeness(pairs: Sequence[tuple[list[int], list[int]]], pack: Pack) -> float:
    """In standard deviations: of the cards that they share, or of those that keep their places."""
    size = len(pairs[0][0])
    shared = sum(len(set(one) & set(other)) for one, other in pairs)
    in_place = sum(sum(map(eq, one, other)) for one, other in pairs)
    by_chance = len(pairs) * size / pack.size
    counts = (shared, by_chance * size), (in_place, by_chance)
    return max((count - expected) / sqrt(expected + 1) for count, expected in counts)
