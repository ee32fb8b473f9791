"""Recognising a deck that is still sorted, and hands that were sorted after the deal."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache, partial
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate, combinations, groupby, permutations, product
from math import lgamma, log, sqrt
from statistics import fmean

from deckcheck.audit.deals import JOKER
from deckcheck.audit.notations.scanning import WORD
from deckcheck.audit.reading.packs.pack import Pack, natural_order
from deckcheck.audit.starts import starts_by_rank
from refdeck import SUITS

Hands = Sequence[Sequence[int]]
Key = Callable[[int], Hashable]

_SMALLEST_PACK = 8
_MOST_SEATS = 8
_HANDS_EXAMINED = 150
_AGREEMENTS_NEEDED = 25
_BEYOND_CHANCE = log(1e-5)
_FARTHEST_COMPARED = 13
_CARDS_TO_SEE_ARRANGEMENT = 100
_SMALLEST_ARRANGED = 5
"""A shorter list may be a round of the deal, in which a card's place is its seat."""
_ARRANGED = 0.68
"""The share of pairs of cards that stand in their usual order. Chance gives half."""


def _suit(card: int) -> int:
    return card // 13


def _is_red(card: int) -> bool:
    return _suit(card) in (1, 2)


def _rank(card: int) -> int:
    return card % 13 if card < JOKER else JOKER


def _rank_with_aces_high(card: int) -> int:
    return _rank(card) or 13


def _points(card: int) -> int:
    return min(_rank(card), 9)


@lru_cache(maxsize=8)
def _keys(pack: Pack) -> list[Key]:
    """What a program may sort by: a suit, a rank, or a word of a label."""
    if pack.named:
        return [_suit, _rank, _points]
    words = {card: WORD.findall(pack.names[card]) or [""] for card in pack.copies}
    if all(len(parts) == 1 for parts in words.values()):
        if pack.size == 52:
            return [lambda card: pack.index[card] // 13, lambda card: pack.index[card] % 13]
        if any(map(str.isdecimal, pack.labels)):
            return []
        return [lambda card: pack.names[card][0], lambda card: pack.names[card][-1]]
    return [lambda card: words[card][0], lambda card: words[card][-1]]


def _is_grouped(cards: Sequence[int], key: Key) -> bool:
    seen = set()
    for value, _ in groupby(cards, key):
        if value in seen:
            return False
        seen.add(value)
    return True


def is_sorted(deck: Sequence[int], pack: Pack) -> bool:
    """Whether a whole deck, or each pack of a shoe, runs suit by suit or rank by rank."""
    if pack.size < _SMALLEST_PACK:
        return False
    cards = [card for card in deck if not (pack.named and card == JOKER)]
    distinct = list(dict.fromkeys(cards))
    if cards == distinct * (len(cards) // len(distinct)):
        cards = distinct
    elif cards == cards[: len(cards) // len(SUITS)] * len(SUITS):
        cards = cards[: len(cards) // len(SUITS)]  # Each suit's values, of which several are 10.
    if any(sorted(cards, key=key) in (cards, cards[::-1]) for key in _natural_orders(pack)):
        return True
    return any(
        _is_grouped(cards, key) and _log_chance_of_groups(cards, key) < _BEYOND_CHANCE
        for key in (*_keys(pack), int, *[_is_red] * pack.named)
    )


def is_sorted_and_dealt(deck: Sequence[int], pack: Pack) -> bool:
    """Whether it is a sorted deck that was dealt round the table, and is shown hand by hand."""
    sizes = (len(deck) // seats for seats in range(2, _MOST_SEATS + 1) if len(deck) % seats == 0)
    return any(
        is_sorted([card for turn in range(size) for card in deck[turn::size]], pack)
        for size in sizes
    )


@lru_cache(maxsize=8)
def _natural_orders(pack: Pack) -> list[Callable[[int], int]]:
    """The place of each card: as listed, by name and, for a bare rank, with aces low or high."""
    orders = [[*pack.copies], sorted(pack.copies, key=lambda card: natural_order(pack.names[card]))]
    for order in starts_by_rank(pack.labels, [1] * len(pack.labels)).values():
        orders.append([[*pack.copies][index] for index in order])
    return [{card: place for place, card in enumerate(order)}.__getitem__ for order in orders]


def _log_chance_of_groups(cards: Sequence[int], key: Key) -> float:
    """That cards in random order stand grouped by the key."""
    keys = list(map(key, cards))
    return lgamma(len(set(keys)) + 1) + _log_chance_of_an_order(keys)


def are_sorted(hands: Hands, pack: Pack) -> bool:
    """Whether the order within the hands follows from their cards, by whatever key."""
    hands = list(dict.fromkeys(map(tuple, hands)))[:_HANDS_EXAMINED]
    if len(hands) < 2 or len({frozenset(hand) for hand in hands}) < len(hands) / 2 + 0.5:
        return False
    keys = _keys(pack)
    if any(_follow_one_order(hands, key) for key in (int, *keys)):
        return True
    # A deck that is hardly shuffled also has its suits together, but its cards keep their hands.
    return _are_spread(hands, pack) and (
        any(_stand_in_groups(hands, key) for key in (*keys, *[_is_red] * pack.named))
        or _rise_or_fall(hands, pack)
        or (pack.named and _have_their_pairs_first(hands))
    )


def _follow_one_order(hands: Hands, key: Key) -> bool:
    before: Counter[tuple[Hashable, Hashable]] = Counter()
    strays = 0
    for hand in hands:
        keys = list(map(key, hand))
        pairs = {
            (a, b)
            for at, a in enumerate(keys)
            for b in keys[at + 1 : at + _FARTHEST_COMPARED]
            if a != b
        }
        if any((b, a) in before or (b, a) in pairs for a, b in pairs):
            if (strays := strays + 1) > len(hands) // 100:
                return False
        else:
            before.update(pairs)
    graph: TopologicalSorter[Hashable] = TopologicalSorter()
    for a, b in before:
        graph.add(b, a)
    try:
        graph.prepare()
    except CycleError:  # As when a deck is only cut.
        return False
    return before.total() - len(before) >= _AGREEMENTS_NEEDED


def _stand_in_groups(hands: Hands, key: Key) -> bool:
    """As with pairs first, or trumps first."""
    if max(map(len, hands)) < 3 or not all(_is_grouped(hand, key) for hand in hands):
        return False
    return sum(_log_chance_of_groups(hand, key) for hand in hands) < _BEYOND_CHANCE


def _have_their_pairs_first(hands: Hands) -> bool:
    """As when they are sorted only by how often each rank is there. Two pairs stay mixed."""
    ranks = [list(map(_rank, hand)) for hand in hands]
    counts = [list(map(hand.count, hand)) for hand in ranks]
    are_falling = all(each == sorted(each, reverse=True) for each in counts)
    return are_falling and sum(map(_log_chance_of_an_order, counts)) < _BEYOND_CHANCE


def _rise_or_fall(hands: Hands, pack: Pack) -> bool:
    """An order that is known beforehand shows in fewer hands than one that must be learnt."""
    for order in _usual_orders(pack):
        for falls in False, True:
            if all(sorted(hand, key=order, reverse=falls) == list(hand) for hand in hands):
                keyed = (list(map(order, hand)) for hand in hands)
                return sum(map(_log_chance_of_an_order, keyed)) < _BEYOND_CHANCE
    return False


def _usual_orders(pack: Pack) -> Iterator[Callable[[int], int]]:
    """The finest come first."""
    yield pack.index.__getitem__
    if pack.named:
        ranks = _rank, _rank_with_aces_high
        for suits, rank in product(permutations(range(4)), ranks):
            yield partial(_by_suit_and_rank, (*suits, 4), rank)
        yield from ranks


def _by_suit_and_rank(suits: Sequence[int], rank: Callable[[int], int], card: int) -> int:
    return suits[_suit(card)] * JOKER + rank(card)


def _log_chance_of_an_order(keys: Sequence[Hashable]) -> float:
    return sum(lgamma(ties + 1) for ties in Counter(keys).values()) - lgamma(len(keys) + 1)


def _are_spread(hands: Hands, pack: Pack) -> bool:
    """Whether no card is in these hands far more often than chance has it."""
    counts = Counter(card for hand in hands for card in hand)
    for card, count in counts.items():
        expected = counts.total() * pack.copies[card] / pack.size
        if count > 1.5 * expected + 4 * sqrt(expected) + 2:
            return False
    return True


def sorted_places(lists: Hands, pack: Pack) -> list[int]:
    """The size of each sorted hand within lists of one length, with a 1 for every other card."""
    lists, size = lists[:_HANDS_EXAMINED], len(lists[0])
    if 1 < size < pack.size and are_sorted(lists, pack):
        return [size]
    for hands in range(2, min(size // 2, 10) + 1):
        each = size // hands
        parts = ([cards[at : at + each] for cards in lists] for at in range(0, size, each))
        if size % hands == 0 and all(are_sorted(part, pack) for part in parts):
            return [each] * hands
    places = list(_unequal_places(lists, pack))
    tops = accumulate(places, initial=0)
    singles = [top for top, width in zip(tops, places, strict=False) if width == 1]
    # A few places may hold whatever goes first, such as the jacks in skat, in no fixed order.
    is_explained = len(singles) < size / 3 and all(
        _are_spread([[cards[at]] for cards in lists], pack) for at in singles
    )
    # A list with most of the pack holds nearly every card, so bias would look like arrangement.
    is_a_hand = size <= pack.size / 2
    return [size] if not is_explained and is_a_hand and _are_arranged(lists, pack) else places


def with_those_sorted_alike(parts: Sequence[tuple[Hands, list[int]]]) -> list[int]:
    """The places of each part of a deal in turn, given its lists and their own `sorted_places`.

    Short lists take many deals to show an order, unless the longer ones have shown it.
    """
    known = (hands for hands, places in parts if len(places) == 1 < places[0])
    before = {pair for hands in known for pair in _pairs_in(hands)}

    def keep_that_order(hands: Hands) -> bool:
        pairs = list(_pairs_in(hands))
        agreements = sum(pair in before for pair in pairs)
        return agreements >= _AGREEMENTS_NEEDED and before.isdisjoint((b, a) for a, b in pairs)

    return [
        size
        for hands, places in parts
        for size in ([sum(places)] if before and keep_that_order(hands) else places)
    ]


def _pairs_in(hands: Hands) -> Iterator[tuple[int, int]]:
    openings = (hand[:_FARTHEST_COMPARED] for hand in hands[:_HANDS_EXAMINED])
    return ((a, b) for hand in openings for a, b in combinations(hand, 2) if a != b)


def _are_arranged(hands: Hands, pack: Pack) -> bool:
    """Whether a card says much about its place in a hand, and nothing about being in one.

    That is how hands look when they are sorted by colour, or by a trump suit that changes.
    """
    size, scored, tried = len(hands[0]), hands[::2], hands[1::2]
    if (
        size < _SMALLEST_ARRANGED
        or len(tried) * size < _CARDS_TO_SEE_ARRANGEMENT
        or not _are_spread(hands, pack)
        or any(len(set(place)) == 1 for place in zip(*hands, strict=False))  # It never moves.
    ):
        return False
    for key in (int, *_keys(pack)):
        places = defaultdict(list)
        for hand in scored:
            for place, card in enumerate(hand):
                places[key(card)].append(place)
        usual = {value: fmean(each) for value, each in places.items()}
        steps = [
            usual.get(key(b), size / 2) - usual.get(key(a), size / 2)
            for hand in tried
            for a, b in combinations(hand[:: size // _FARTHEST_COMPARED + 1], 2)
        ]
        if sum(step > 0 for step in steps) > _ARRANGED * sum(map(bool, steps)):
            return True
    return False


def _unequal_places(lists: Hands, pack: Pack) -> Iterator[int]:
    start, size = 0, len(lists[0])
    while start < size:
        width = 1
        for key in (int, *_keys(pack)):
            end = _end_of_one_order(lists, start, key)
            hands = [cards[start:end] for cards in lists]
            if width < end - start < pack.size and _follow_one_order(hands, key):
                width = (
                    end - start if are_sorted(hands, pack) and _are_spread(hands, pack) else width
                )
        yield width
        start += width


def _end_of_one_order(lists: Hands, start: int, key: Key) -> int:
    """The first position at which two cards stand one way round here, and the other there."""
    before: set[tuple[Hashable, Hashable]] = set()
    for end in range(start + 1, len(lists[0])):
        for cards in lists:
            last = key(cards[end])
            for first in map(key, cards[max(start, end - _FARTHEST_COMPARED) : end]):
                if first != last and (last, first) in before:
                    return end
                before.add((first, last))
    return len(lists[0])


def is_sorted_without_jokers(cards: Sequence[int], pack: Pack) -> bool:
    """A program may show its sorted deck before it adds them."""
    jokers = pack.copies.get(JOKER, 0) if pack.named else 0
    if not jokers or len(cards) != pack.size - jokers:
        return False
    return pack.without_jokers().is_whole(cards) and is_sorted(cards, pack)
