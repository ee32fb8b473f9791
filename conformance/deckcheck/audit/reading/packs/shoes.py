"""Hands that hold a card twice now and then: from a shoe, or at fault."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from math import comb, sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np

from deckcheck.audit.deals import JUDGED, Deal, Role, doubled_cards
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.ranks import is_far_from
from deckcheck.audit.notations.scanning import single_spaced
from deckcheck.audit.options import Ambiguous, Choice, PacksUnknown, ReadOptions
from deckcheck.audit.reading.packs.deep_shoes import (
    are_too_clean_for_a_shoe,
    count_with_a_card_twice,
)
from deckcheck.audit.reading.packs.pack import MOST_PACKS_IN_A_SHOE, Pack
from deckcheck.audit.reading.packs.sizes import A_FEW_DEALS
from deckcheck.audit.reading.sample import Topic
from deckcheck.support.errors import CannotCheck
from refdeck import RANKS

_LONG_HAND = 20
"""In pairs of cards. Games with such hands, like rummy, use two packs and not a shoe."""
_ONE_OR_TWO = 2
"""Doubled cards that a few hands from a shoe may have beyond their share."""
_SURE = 5
"""Standard deviations."""
_BY_CHANCE = 3
_TIMES_FOR_NO_CHANCE = 5
_PINOCHLE = 24
"""Different cards."""
_NEAR = 13
"""In cards: so few that a shuffle seldom comes between."""
_IN_A_DEAL, _NEARBY, _IN_A_PACKS_WORTH = range(3)
_A_CHOICE = re.compile(r"\?|\b(?:or|up to|between|max\w*|choose|enter|select)\b|\d to \d")


def one_pack_or_a_shoe(pack: Pack, shoe: int = 6) -> tuple[Choice, Choice]:
    kinds = len(RANKS) if pack.has_bare_ranks else len(pack.copies)
    packs = 4 if kinds == len(RANKS) else 1
    size = f"{kinds}+{pack.jokers_left_out}".removesuffix("+0")
    return (
        Choice(f"If they come from {shoe} packs", ReadOptions(pack=f"{shoe * packs}x{size}")),
        Choice(
            "If they come from one pack", ReadOptions(pack=f"{packs}x{size}".removeprefix("1x"))
        ),
    )


class Shoe(NamedTuple):
    packs: int
    note: str
    """Why so many are assumed."""


def announced_shoe(lines: Sequence[str]) -> Shoe | None:
    """From words such as "a shoe of 6 decks", unless the text offers a choice or names several."""
    numbers = {str(n): n for n in range(1, MOST_PACKS_IN_A_SHOE + 1)}
    ranks = vocabulary.english().rank_words
    numbers |= {word: at + 1 for word, at in ranks.items() if 0 < at < MOST_PACKS_IN_A_SHOE}
    count = vocabulary.any_of(numbers)
    several = rf"(?<![\w.,$-])({count})(?: decks| packs|-deck|-pack| deck shoe)\b"
    pattern = re.compile(rf"{several}|(?<![a-z])(?:decks|packs) ?[:=] ?({count})(?![\w.-]?\w)")
    found = {
        numbers[match[1] or match[2]]
        for line in {single_spaced(line[:200].lower()) for line in lines}
        if ("deck" in line or "pack" in line) and not _A_CHOICE.search(line)
        for match in pattern.finditer(line)
    }
    if len(found) != 1 or 1 in found:
        return None
    (packs,) = found
    return Shoe(packs, f"It speaks of a shoe of {packs} packs, so that is assumed.")


def shoe_behind(
    deals: Sequence[Deal],
    pack: Pack,
    subject: str,
    topics: set[Topic],
    are_whole: bool,
    announced: Shoe | None,
) -> Shoe | None:
    """None for one pack. Asks if a card twice in a deal may be from a shoe."""
    lists = list(map(_cards_dealt, deals))
    doubled = count_with_a_card_twice(lists, pack)
    opens_alike = len(lists) > A_FEW_DEALS and len({tuple(cards[:1]) for cards in lists}) == 1
    if not doubled or pack.has_copies or any(map(pack.is_whole, lists)):
        return None
    counts = Counter(card for cards in lists for card in cards)
    is_known = pack.is_usual or _are_seldom_doubled(lists, pack)
    if not pack.named and not (is_known and _are_evenly_used([counts[c] for c in pack.copies])):
        raise CannotCheck(
            f"{subject}: its deals hold some of {pack.size} different cards, and some twice, so it "
            "is not known how many of each the pack has; list them in a file, with lines such as "
            f'"4 {pack.labels[0]}", and name it with --pack'
        )
    # Blackjack and baccarat begin with two cards each, or one face up, and often use a shoe.
    hands = [group.cards for deal in deals for group in deal.groups if group.role is Role.COUNTED]
    are_pairs = 3 * sum(len(hand) == 2 for hand in hands) > len(hands)
    is_like_a_shoe = are_pairs and Topic.POKER not in topics
    is_like_a_shoe &= any(map(pack.surplus, hands)) or (
        _has_a_house_seat(deals[0]) and _could_miss_the_hands(lists, hands, pack)
    )
    is_like_a_shoe &= not are_too_clean_for_a_shoe(lists, pack)
    pairs = _pairs_within(hands)
    by_chance = max(len(hands) / 4, 1.5 * pairs / pack.size)
    by_chance += _ONE_OR_TWO if announced or Topic.SHOE in topics else 0
    could_be_chance = sum(map(pack.surplus, hands)) < by_chance
    if (
        (announced or Topic.SHOE in topics or is_like_a_shoe)
        and could_be_chance
        and not (are_whole or opens_alike or _double_one_card(deals, lists))
    ):
        if announced:
            return announced
        if packs := _packs_dealt_on(deals, pack):
            seen = f"A card comes again as seldom as in a shoe of about {packs} packs"
            return Shoe(packs, f"{seen}, so that is assumed.")
        seen = f"{doubled:,} of its first {len(lists):,} deals hold a card twice"
        shoe = 2 if pairs > _LONG_HAND * len(hands) else 6
        # Stating a shoe of labels would also settle that they are cards.
        question = PacksUnknown if pack.named else Ambiguous
        raise question(subject, seen, *one_pack_or_a_shoe(pack, shoe))
    if pack.named and _may_be_from_two_packs(deals, pack):
        seen = f"{doubled:,} of its first {len(lists):,} deals hold a card twice, and none thrice"
        raise PacksUnknown(subject, seen, *one_pack_or_a_shoe(pack, 2))
    return None


def _cards_dealt(deal: Deal) -> list[int]:
    """Those that are judged, and any that a hand holds twice once it has grown."""
    cards = Counter(deal.cards_in(*JUDGED))
    for group in deal.groups:
        if group.role is Role.REPEATED:
            twice = doubled_cards(card for card in group.cards if card >= 0)
            cards |= Counter(dict.fromkeys(sorted(twice), 2))
    return list(cards.elements())


def _pairs_within(lists: Sequence[list[int]]) -> int:
    return sum(comb(len(cards), 2) for cards in lists)


def _has_a_house_seat(deal: Deal) -> bool:
    return any(vocabulary.mentions(group.label, "house_words") for group in deal.groups)


def _could_miss_the_hands(
    lists: Sequence[list[int]], hands: Sequence[list[int]], pack: Pack
) -> bool:
    """Whether a shoe could double so many cards, and by chance none within one hand."""
    in_hands, in_deals = _pairs_within(hands), _pairs_within(lists)
    doubled = sum(map(pack.surplus, lists))
    is_no_more_than_chance = doubled <= _BY_CHANCE * in_deals / pack.size
    return is_no_more_than_chance and doubled * in_hands < _TIMES_FOR_NO_CHANCE * in_deals


def _are_seldom_doubled(lists: Sequence[list[int]], pack: Pack) -> bool:
    """Whether it is far rarer than with two of each card, and not a few cards that have copies."""
    doubled = {card for cards in lists for card in doubled_cards(cards)}
    return len(doubled) >= _TIMES_FOR_NO_CHANCE and are_too_clean_for_a_shoe(lists, pack)


def _may_be_from_two_packs(deals: Sequence[Deal], pack: Pack) -> bool:
    """As in pinochle. Cards that are drawn with no deck also come three times."""
    lists = [deal.cards_in(*JUDGED) for deal in deals]
    hands = [group.cards for deal in deals for group in deal.groups if group.role in JUDGED]
    rate = 1 / (2 * pack.size - 1)
    in_hands = rate * _pairs_within(hands)
    in_deals = rate * _pairs_within(lists)
    triples = sum(comb(len(cards), 3) for cards in lists) / pack.size**2
    is_telling = min(triples, sqrt(in_hands)) >= _TIMES_FOR_NO_CHANCE or pack.size == _PINOCHLE
    if not is_telling or any(max(Counter(cards).values(), default=0) > 2 for cards in lists):
        return False
    return not _recur_in_the_same_places(deals, rate) and all(
        abs(sum(map(pack.surplus, each)) - mean) <= _BY_CHANCE * sqrt(mean)
        for each, mean in ((hands, in_hands), (lists, in_deals))
    )


def _double_one_card(deals: Sequence[Deal], lists: Sequence[list[int]]) -> bool:
    """Whether it is the same card that many deals hold twice. A shoe doubles any.

    Each run counts once, since it may print one hand again and again.
    """
    runs = {tuple(cards): deal.run or -deal.line for deal, cards in zip(deals, lists, strict=True)}
    seen = {(run, card) for cards, run in runs.items() for card in doubled_cards(cards)}
    return len(seen) >= _TIMES_FOR_NO_CHANCE and len({card for _, card in seen}) == 1


def _are_evenly_used(counts: Sequence[int]) -> bool:
    """Whether labels come up about equally often, as cards do and scores and words do not."""
    mean = fmean(counts)
    return sum(is_far_from(count, mean) for count in counts) <= len(counts) / 10


def _packs_dealt_on(deals: Sequence[Deal], pack: Pack) -> int | None:
    """About how many, from how seldom a card comes again soon. None if it may be no shoe.

    A shoe has fewer of a card left once it is dealt. Drawing with no deck at all does not.
    """
    pairs, alike = Counter[int](), Counter[int]()
    for distance, compared, equal in _comparisons(deals, pack.size):
        pairs[distance] += compared
        alike[distance] += equal
    by_chance = pairs.total() / pack.size
    if alike.total() >= by_chance - _SURE * sqrt(by_chance):
        return None
    rate = alike.total() / pairs.total()
    # One pack that deals a card twice by mistake does so within a deal more than between deals.
    for distance in _IN_A_DEAL, _NEARBY:
        expected = rate * pairs[distance]
        if abs(alike[distance] - expected) > _BY_CHANCE * sqrt(expected) + expected / 5:
            return None
    close, compared = (counts[_IN_A_DEAL] + counts[_NEARBY] for counts in (alike, pairs))
    expected_from = {
        packs: compared * (packs - 1) / (packs * pack.size - 1)
        for packs in range(2, MOST_PACKS_IN_A_SHOE + 1)
    }
    is_too_seldom = close < expected_from[2] - _BY_CHANCE * sqrt(expected_from[2])
    if is_too_seldom or _recur_in_the_same_places(deals, close / compared):
        return None
    return min(expected_from, key=lambda packs: abs(expected_from[packs] - close))


def _recur_in_the_same_places(deals: Sequence[Deal], rate: float) -> bool:
    """Whether two places of a deal hold one card more often than a shoe would put it there."""
    openings = (enumerate(deal.cards_in(*JUDGED)[: 2 * _NEAR]) for deal in deals)
    pairs = (pair for cards in openings for pair in combinations(cards, 2))
    places = Counter((one, other) for (one, card), (other, same) in pairs if card == same)
    expected = rate * len(deals)
    return max(places.values(), default=0) > expected + _SURE * sqrt(expected + 1)


def _comparisons(deals: Sequence[Deal], reach: int) -> Iterator[tuple[int, int, int]]:
    """How far apart some pairs of cards are, how many there are, and how many are one card."""
    for _, run in groupby(deals, lambda deal: deal.run):
        hands = [deal.cards_in(*JUDGED) for deal in run]
        cards = np.array([card for hand in hands for card in hand])
        owners = np.repeat(range(len(hands)), list(map(len, hands)))
        for step in range(1, reach + 1):
            equal, in_a_deal = cards[step:] == cards[:-step], owners[step:] == owners[:-step]
            apart = _NEARBY if step <= _NEAR else _IN_A_PACKS_WORTH
            for distance, chosen in (_IN_A_DEAL, in_a_deal), (apart, ~in_a_deal):
                yield distance, int(chosen.sum()), int(equal[chosen].sum())
