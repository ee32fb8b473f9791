"""Recognising a deck that is still sorted, and hands that were sorted after the deal."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, groupby, pairwise

from deckcheck.audit.reading.packs import Pack, natural_order
from deckcheck.audit.reading.scanning import CARD_NAMES, JOKER, WORD

_SMALLEST_PACK = 8
_AGREEMENTS_NEEDED = 25
_HANDS_EXAMINED = 300


def is_sorted(cards: Sequence[int], pack: Pack, named: bool) -> bool:
    """Whether a whole deck, or each pack of a shoe, runs suit by suit or rank by rank."""
    if pack.size < _SMALLEST_PACK:
        return False
    if named:
        cards = [card for card in cards if card != JOKER]
    distinct = list(dict.fromkeys(cards))
    copies = len(cards) // len(distinct)
    if list(cards) not in (distinct * copies, [card for card in distinct for _ in range(copies)]):
        return False
    if named:
        return _in_blocks(distinct, lambda card: card // 13) or _in_blocks(distinct, _rank)
    labels = [pack.labels[pack.index[card]] for card in distinct]
    ascending = sorted(labels, key=natural_order)
    return labels in (ascending, ascending[::-1]) or _labels_run_in_blocks(labels)


def _rank(card: int) -> int:
    return card % 13


def _in_blocks(cards: list[int], key: Callable[[int], int]) -> bool:
    """Each suit (or rank) stands together, and all run the same way or its reverse."""
    blocks = [list(block) for _, block in groupby(cards, key)]
    if len(blocks) != len(set(map(key, cards))):
        return False
    other = (lambda card: card // 13) if key is _rank else _rank
    runs = [[other(card) for card in block] for block in blocks]
    ranks = [block[0] % 13 for block in blocks] if key is _rank else runs[0]
    return all(run in (runs[0], runs[0][::-1]) for run in runs) and _ranks_in_order(ranks)


def _ranks_in_order(ranks: list[int]) -> bool:
    keys: list[Callable[[int], int | str]] = [
        int,
        lambda rank: (rank - 1) % 13,
        CARD_NAMES.__getitem__,
    ]
    return any(ranks in (sorted(ranks, key=key), sorted(ranks, key=key)[::-1]) for key in keys)


def _labels_run_in_blocks(labels: list[str]) -> bool:
    """Labels of two parts, such as `3 0` or `Re di Coppe`, built by two nested loops."""
    parts = [WORD.findall(label) for label in labels]
    for place in range(min(map(len, parts))):
        blocks = [
            [words[:place] + words[place + 1 :] for words in block]
            for _, block in groupby(parts, lambda words: words[place])  # noqa: B023
        ]
        if 1 < len(blocks) < len(labels) and all(block == blocks[0] for block in blocks):
            return True
    return False


def are_sorted(hands: Sequence[Sequence[int]], pack: Pack, named: bool) -> bool:
    """Whether the hands all follow one order of cards, of ranks or of suits, whichever it is."""
    hands = list(dict.fromkeys(map(tuple, hands)))[:_HANDS_EXAMINED]
    if len(hands) < 2 or len({card for hand in hands for card in hand}) <= 1.3 * len(hands[0]):
        return False
    places = [[pack.index[card] for card in hand] for hand in hands]
    rising = sum(a < b for hand in places for a, b in pairwise(hand))
    falling = sum(a > b for hand in places for a, b in pairwise(hand))
    if min(rising, falling) == 0 and max(rising, falling) >= 15:
        return True
    keys: list[Callable[[int], int]] = [int]
    if named:
        keys += [lambda card: card // 13, lambda card: card % 13 if card < JOKER else JOKER]
    return any(_follow_one_order([list(map(key, hand)) for hand in hands]) for key in keys)


def _follow_one_order(hands: Sequence[Sequence[Hashable]]) -> bool:
    before: Counter[tuple[Hashable, Hashable]] = Counter()
    strays = 0
    for hand in hands:
        pairs = {(a, b) for a, b in combinations(hand, 2) if a != b}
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
