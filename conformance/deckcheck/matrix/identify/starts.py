"""Which pack some cards come from, and the orders in which programs usually build it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import quoted
from refdeck import RANKS, STANDARD_ORDER, SUITS

Cards = tuple[str, ...]
"""Cards in canonical notation, or any other labels."""

STANDARD_CARDS = tuple(map(str, STANDARD_ORDER))
_ACE_HIGH = RANKS[1:] + RANKS[0]
_RANK_ORDERS = (RANKS, _ACE_HIGH, RANKS[::-1], _ACE_HIGH[::-1])
_NUMBERED_PACKS = (range(52), range(1, 53))
# Fewer cards than this could form a pattern, or recur, by chance.
_FEWEST_FOR_A_PATTERN = 8


@dataclass(frozen=True)
class StartOrder:
    cards: tuple[str | None, ...]
    """None stands where no deal showed the card."""
    description: str = ""
    sorted_by: tuple[str, str, str] | None = None
    """A manifest's `by`, `suits` and `ranks`, for the usual 52 cards."""


def usual_starts(deals: Sequence[Cards]) -> list[StartOrder]:
    """Orders of one size, each of a pack from which all these deals can come."""
    longest = max(deals, key=len)
    whole = Counter(longest)
    holds_the_others = all(Counter(deal) <= whole for deal in deals)
    if holds_the_others and _looks_whole(longest, deals):
        return list(_orders_of(whole))
    packs = [Counter(STANDARD_CARDS), *(Counter(map(str, numbers)) for numbers in _NUMBERED_PACKS)]
    fitting = [pack for pack in packs if all(Counter(deal) <= pack for deal in deals)]
    if not fitting and not holds_the_others:
        raise CannotCheck(
            f"cannot tell which pack these cards come from: {_why_not_the_usual_pack(deals)}, and "
            "no deal holds the cards of all the others. Give at least one whole, valid deck"
        )
    return [order for pack in fitting or [whole] for order in _orders_of(pack)]


def _why_not_the_usual_pack(deals: Sequence[Cards]) -> str:
    for deal in deals:
        card, copies = Counter(deal).most_common(1)[0]
        if copies > 1:
            return f"the deal that begins {' '.join(deal[:3])} has {card} {copies} times"
    stray = next(card for deal in deals for card in deal if card not in STANDARD_CARDS)
    return f"{quoted(stray)} is not among the usual 52"


def _looks_whole(cards: Cards, deals: Sequence[Cards]) -> bool:
    if len({deal for deal in deals if len(deal) == len(cards)}) > 1:
        return True
    return len(cards) >= _FEWEST_FOR_A_PATTERN and is_complete_pack(cards)


def is_complete_pack(cards: Cards) -> bool:
    """Whether they are consecutive numbers, or each of their ranks in each of their suits alike."""
    named = Counter(card for card in cards if card in STANDARD_CARDS)
    if not named:
        numbered = (set(map(str, range(first, first + len(cards)))) for first in (0, 1))
        return set(cards) in numbered and len(cards) != len(STANDARD_CARDS) - 1
    ranks, suits = ({card[part] for card in named} for part in (0, 1))
    return len(named) == len(ranks) * len(suits) and len(set(named.values())) == 1


def _orders_of(pack: Counter[str]) -> Iterator[StartOrder]:
    named = {card: copies for card, copies in pack.items() if card in STANDARD_CARDS}
    others = sorted((card for card in pack.elements() if card not in named), key=_numbers_first)
    if not named:
        yield StartOrder(tuple(others), f"{others[0]} to {others[-1]}")
        yield StartOrder(tuple(others[::-1]), f"{others[-1]} down to {others[0]}")
        return
    seen = set()
    # A pack without its low cards has the ace at the top, and the likeliest order comes first.
    has_twos = any(card[0] == "2" for card in named)
    rank_orders = _RANK_ORDERS if has_twos else (_ACE_HIGH, *_RANK_ORDERS)
    for by, ranks, suit_order in product(("suit", "rank"), rank_orders, permutations(SUITS)):
        suits = "".join(suit_order)
        pairs = product(suits, ranks) if by == "suit" else (p[::-1] for p in product(ranks, suits))
        once = [rank + suit for suit, rank in pairs if rank + suit in named]
        cards = [card for copy in range(max(named.values())) for card in once if named[card] > copy]
        if (order := (*cards, *others)) not in seen:
            seen.add(order)
            is_usual_pack = len(order) == len(once) == len(STANDARD_CARDS)
            yield StartOrder(
                order, _describe(by, once, order), (by, suits, ranks) if is_usual_pack else None
            )


def _numbers_first(label: str) -> tuple[bool, int, str]:
    return not label.isdecimal(), len(label) if label.isdecimal() else 0, label


def _describe(by: str, once: Sequence[str], order: Cards) -> str:
    ranks, suits = ("".join(dict.fromkeys(card[part] for card in once)) for part in (0, 1))
    return f"{by} by {by}, suits {suits}, ranks {ranks} ({outline(order)})"


def outline(order: Sequence[str | None]) -> str:
    return " ".join(card or "?" for card in (*order[:5], "…", order[-1]))
