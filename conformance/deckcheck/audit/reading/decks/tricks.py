"""A deck that is shown as it is played, trick by trick. What a seat plays is its hand."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from deckcheck.audit.deals import Deal, Group
from deckcheck.audit.notations import vocabulary

_SEATS = range(2, 7)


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


def _player_in(label: str) -> str:
    """Without a heading such as "Trick 3" that was joined to it."""
    *before, _ = vocabulary.split_at(label, "play_words")
    words = before[-1].split()
    return " ".join(words[-2:] if words[-1:] and words[-1].isdecimal() else words[-1:])
