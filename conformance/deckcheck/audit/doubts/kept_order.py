"""A deck that is only cut keeps its order. One card of each deal is then as good as random."""

from collections import Counter, defaultdict
from itertools import pairwise
from statistics import fmean

from deckcheck.audit.deals import Deal, Role
from deckcheck.audit.reading.packs.pack import USUAL_RANKS
from deckcheck.audit.reading.reading import Reading

_LONGEST_LIST = 0.4
"""As a share of the pack. In a longer one that is sorted, cards rightly keep their neighbours."""
_TIMES_SEEN = 4
_MOSTLY = 0.8


def sign_of_a_kept_order(reading: Reading) -> str | None:
    """Most cards are followed by the same one each time."""
    kinds = len(reading.pack.copies)
    followers: dict[int, Counter[int]] = defaultdict(Counter)
    for deal in reading.deals if kinds >= min(USUAL_RANKS) else ():
        for card, follower in pairwise(_as_first_shown(deal, _LONGEST_LIST * kinds)):
            followers[card][follower] += 1
    seen = {card: each for card, each in followers.items() if each.total() >= _TIMES_SEEN}
    shares = [max(each.values()) / each.total() for each in seen.values()]
    if 2 * len(seen) < kinds or fmean(shares) < _MOSTLY:
        return None
    card = max(seen, key=lambda card: max(seen[card].values()))
    ((follower, count),) = seen[card].most_common(1)
    names = reading.pack.names
    return (
        f"{names[follower]} follows {names[card]} {count} times in {seen[card].total()}, and the "
        "other cards keep their neighbours too, as in a deck that is only cut"
    )


def _as_first_shown(deal: Deal, longest: float) -> list[int]:
    hands = (g for g in deal.groups if g.role is not Role.START and len(g.cards) <= longest)
    return list(dict.fromkeys(card for hand in hands for card in hand.cards if card >= 0))
