"""Deals that are longer than a pack: a shoe that is dealt to a cut card, and how large it is."""

from collections import Counter
from collections.abc import Sequence
from math import comb, exp, inf, log, perm, prod, sqrt
from statistics import median

from deckcheck.audit.reading.packs.pack import MOST_PACKS_IN_A_SHOE, Pack, repeated_multiset
from deckcheck.audit.reading.packs.sizes import NEARLY_WHOLE
from deckcheck.stats.shape import MAX_CARDS
from refdeck import RANKS

_LOG_ODDS_OF_A_FAULT = 8
_TOO_OFTEN_FOR_CHANCE = 4
_DEEP_INTO_A_SHOE = 1.15
"""In packs."""
_LEAST_DEALT_OF_A_SHOE = 0.4
_MOSTLY = 0.6
_ALIKE_BEYOND_CHANCE = 0.75


def shoe_dealt_from(pack: Pack, divisions: Sequence[Sequence[list[int]]]) -> Pack:
    """The shoe, if most of one is dealt at a time. Its size shows in how often cards recur."""
    hands = next((lists for lists in divisions if median(map(len, lists)) > 1), divisions[0])
    if len(pack.labels) == pack.size == len(RANKS) and any(map(pack.surplus, hands)):
        return pack.shoe(4)  # Ranks, printed without their suits.
    for lists in divisions:
        if are_too_clean_for_a_shoe(lists, pack):
            break  # Each has a deck of its own, however they are grouped.
        size = median(map(len, lists))
        mixed = sum(pack.surplus(cards[: pack.size // 2]) > 0 for cards in lists)
        sizes = range(2, min(MOST_PACKS_IN_A_SHOE, MAX_CARDS // pack.size) + 1)
        is_deep = _DEEP_INTO_A_SHOE * pack.size <= size <= max(sizes, default=0) * pack.size + 2
        is_mixed = mixed > _MOSTLY * len(lists) and (len(lists) > 1 or lists is divisions[0])
        are_alike = 2 * sum(abs(len(cards) - size) <= size / 4 for cards in lists) > len(lists)
        if is_deep and is_mixed and are_alike and not _repeat_at_one_place(lists):
            packs = round(size / pack.size)
            if abs(size - packs * pack.size) <= NEARLY_WHOLE and repeated_multiset(lists):
                return pack.shoe(packs)  # Part of a larger shoe would be other cards each time.
            shoe = _likeliest_shoe(lists[:50], [pack.shoe(packs) for packs in sizes])
            if shoe and size >= _LEAST_DEALT_OF_A_SHOE * shoe.size:
                return shoe
    return pack


def count_with_a_card_twice(lists: Sequence[list[int]], pack: Pack) -> int:
    return sum(bool(pack.surplus([c for c in cards if c in pack.copies])) for cards in lists)


def are_too_clean_for_a_shoe(lists: Sequence[list[int]], pack: Pack) -> bool:
    """Whether even two packs would give far more lists that hold a card twice."""
    expected = sum(1 - exp(-comb(len(cards), 2) / (2 * pack.size)) for cards in lists)
    return count_with_a_card_twice(lists, pack) < expected / 2 - 2 * sqrt(expected)


def _likeliest_shoe(lists: Sequence[list[int]], shoes: Sequence[Pack]) -> Pack | None:
    """None if the cards are far likelier to be drawn with no deck at all."""
    totals, kinds = [0.0] * (len(shoes) + 1), shoes[0].copies
    for cards in lists:
        chances = [_log_chance(cards, shoe) for shoe in shoes]
        chances.append(-sum(card in kinds for card in cards) * log(len(kinds)))
        # A deal that a shoe could not give counts against it, but may just be broken.
        least = max(chances) - _LOG_ODDS_OF_A_FAULT
        totals = [total + max(each, least) for total, each in zip(totals, chances, strict=True)]
    *fits, with_no_deck = totals
    return shoes[fits.index(max(fits))] if max(fits) > with_no_deck - _LOG_ODDS_OF_A_FAULT else None


def _repeat_at_one_place(lists: Sequence[list[int]]) -> bool:
    """As where cards are shown again. From a shoe, the first repeat may come anywhere."""
    places = Counter(
        next((at for at, card in enumerate(cards) if card in cards[:at]), None)
        for cards in set(map(tuple, lists))
    )
    return max(places.values()) >= max(_ALIKE_BEYOND_CHANCE * places.total(), _TOO_OFTEN_FOR_CHANCE)


def _log_chance(cards: Sequence[int], shoe: Pack) -> float:
    counts = Counter(card for card in cards if card in shoe.copies)
    ways = prod(perm(shoe.copies[card], count) for card, count in counts.items())
    return log(ways) - log(perm(shoe.size, counts.total())) if ways else -inf
