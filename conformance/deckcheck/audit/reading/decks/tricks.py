"""A deck that is shown as it is played, trick by trick. What a seat plays is its hand."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from deckcheck.audit.deals import Deal, Group, Role
from deckcheck.audit.notations import vocabulary
from refdeck import RANKS

_SEATS = range(2, 7)
_TRICK_SIZES = 3, 4
_FIRST_TRICKS = 4
"""Later on, players often cannot follow suit."""
_FOLLOWING = 0.7
"""The share of cards in those tricks that have the suit of the one before."""
_MARGIN = 0.2
_FEW_OPENINGS = 20


def with_plays_as_hands(deal: Deal) -> Deal:
    """Unchanged unless the seats play equally many cards, and the lead passes among them."""
    if not all(vocabulary.mentions(group.label, "play_words") for group in deal.groups):
        return deal
    hands: dict[str, list[int]] = defaultdict(list)
    for group in deal.groups:
        hands[_player_in(group.label)] += group.cards
    players = (_player_in(group.label) for group in deal.groups for _ in group.cards)
    lead_passes = len(set(pairwise(players))) > len(hands)
    if not (len(hands) in _SEATS and len(set(map(len, hands.values()))) == 1 and lead_passes):
        return deal
    groups = [Group(hands[name], name, in_order=False, was_played=True) for name in sorted(hands)]
    return replace(deal, groups=groups)


def follow_suit(deals: Sequence[Deal]) -> bool:
    """Whether they open with tricks: the suit changes far more often between them than within.

    A weak shuffle also keeps suits together, but not by threes or fours.
    """
    lists = [cards for deal in deals if (cards := deal.cards_in(Role.COUNTED))]
    for size in _TRICK_SIZES:
        within: list[bool] = []
        between: list[bool] = []
        for cards in lists:
            suits = (card // len(RANKS) for card in cards[: _FIRST_TRICKS * size])
            for at, (one, other) in enumerate(pairwise(suits), 1):
                (within if at % size else between).append(one == other)
        vary = 2 * len({tuple(cards[:size]) for cards in lists}) > min(len(lists), _FEW_OPENINGS)
        if between and vary and fmean(within) > max(_FOLLOWING, fmean(between) + _MARGIN):
            return True
    return False


def _player_in(label: str) -> str:
    """Without a heading such as "Trick 3" that was joined to it."""
    *before, _ = vocabulary.split_at(label, "play_words")
    words = before[-1].split()
    return " ".join(words[-2:] if words[-1:] and words[-1].isdecimal() else words[-1:])
