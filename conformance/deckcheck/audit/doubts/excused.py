"""Lists that were taken to show cards again, and may be dealt from a deck that kept them."""

from collections.abc import Sequence
from itertools import pairwise

from deckcheck.audit.deals import Deal, Group, Role
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.reading.cutting import JUDGED, nearly_all, seat_in

_FLOP = 3
_MOST_THAT_START_AGAIN = 0.75


def seat_with_anothers_card(deals: Sequence[Deal]) -> str | None:
    """The label of a seat's first list, if in nearly every deal it has a card of a rival's."""
    labels = list(map(_first_with_a_rivals_card, deals))
    return next(filter(None, labels)) if nearly_all(labels) else None


def line_of_a_second_start(deals: Sequence[Deal]) -> int | None:
    """Of a deal whose board grows and then begins again, unless that is usual."""
    lines = [deal.line for deal in deals if _has_a_board_that_shrinks(deal)]
    return lines[0] if 0 < len(lines) <= len(deals) * _MOST_THAT_START_AGAIN else None


def _has_a_board_that_shrinks(deal: Deal) -> bool:
    boards = [group for group in deal.groups if vocabulary.mentions(group.label, "board_words")]
    return any(
        one.label == other.label and _FLOP <= len(other.cards) < len(one.cards)
        for one, other in pairwise(boards)
        if other.cards == one.cards[: len(other.cards)]
    )


def _first_with_a_rivals_card(deal: Deal) -> str | None:
    first_lists: dict[str, Group] = {}
    for group in deal.groups:
        if (seat := seat_in(group.label)) is None or seat in first_lists:
            continue
        # "The dealer deals Kd" and then "Your hand: Kd 7c" is one card on its way.
        if group.role is Role.REPEATED and any(
            hand.role in JUDGED
            and _are_opponents(seat, other)
            and 0 < len(set(hand.cards) & set(group.cards)) < len(hand.cards)
            for other, hand in first_lists.items()
        ):
            return group.label
        first_lists[seat] = group
    return None


def _are_opponents(*seats: str) -> bool:
    """Whether they cannot be two names for one seat, as "you" and "player 1" may be."""
    words, _, numbers = zip(*(seat.partition(" ") for seat in seats), strict=True)
    if any(numbers):
        return all(numbers) and len(set(words)) == 1
    return sum(vocabulary.mentions(word, "house_words") for word in words) == 1
