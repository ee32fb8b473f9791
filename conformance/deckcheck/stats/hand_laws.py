"""Exact distributions of what the hands of one unbiased deal hold."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import product
from math import comb, factorial, prod
from operator import sub

import numpy as np

from deckcheck.stats.laws import Floats, Law

Lengths = tuple[int, ...]


@lru_cache(maxsize=64)
def hand_patterns(suits: Lengths, hand: int) -> dict[Lengths, float]:
    """The chance of each pattern of suit lengths, longest first. It serves for ranks too."""
    ways: Counter[Lengths] = Counter({(): 1})
    for suit in suits:
        grown: Counter[Lengths] = Counter()
        for pattern, count in ways.items():
            for length in range(min(suit, hand - sum(pattern)) + 1):
                grown[tuple(sorted((*pattern, length), reverse=True))] += count * comb(suit, length)
        ways = grown
    hands = comb(sum(suits), hand)
    return {pattern: count / hands for pattern, count in ways.items() if sum(pattern) == hand}


@lru_cache(maxsize=64)
def pattern_score(suits: Lengths, hands: Lengths, scores: Lengths) -> Law:
    """The sum of `scores[length]` over every suit of all the hands of a deal."""
    if len(hands) == 1:
        chances = hand_patterns(suits, hands[0])
        totals = [sum(scores[length] for length in pattern) for pattern in chances]
        return Law.from_chances(np.bincount(totals, list(chances.values())))
    span = 1 + sum(len(pattern_score(suits, (hand,), scores).log_chances) - 1 for hand in hands)
    # By the suit lengths left in the pack, sorted: the ways to have reached each sum.
    ways = {tuple(sorted(suits)): np.eye(1, span)[0]}
    for hand in hands:
        dealt: defaultdict[Lengths, Floats] = defaultdict(lambda: np.zeros(span))
        gains = {each: sum(scores[n] for n in each) for each in hand_patterns(suits, hand)}
        for left, before in ways.items():
            steps: Counter[tuple[Lengths, int]] = Counter()
            for (after, pattern), count in _next_hands(left, hand).items():
                steps[after, gains[pattern]] += count
            for (after, gain), count in steps.items():
                dealt[after][gain:] += float(count) * before[: span - gain]
        ways = dealt
    return Law.from_chances(np.sum(list(ways.values()), axis=0))


@lru_cache(maxsize=512)
def _next_hands(suits: Lengths, hand: int) -> Counter[tuple[Lengths, Lengths]]:
    """The ways to deal one hand, by the suit lengths that it leaves and by its pattern."""
    ways: Counter[tuple[Lengths, Lengths]] = Counter()
    for some in product(*(range(min(suit, hand) + 1) for suit in suits[:-1])):
        if 0 <= hand - sum(some) <= suits[-1]:
            lengths = (*some, hand - sum(some))
            left = tuple(sorted(map(sub, suits, lengths)))
            ways[left, tuple(sorted(lengths, reverse=True))] += prod(map(comb, suits, lengths))
    return ways


@lru_cache(maxsize=64)
def hand_total(cards_by_value: Lengths, hand: int) -> Law:
    """The sum of a hand's values, from a pack with `cards_by_value[v]` cards of the value v."""
    span = hand * (len(cards_by_value) - 1) + 1
    ways = np.zeros((hand + 1, span))
    ways[0, 0] = 1
    for value, cards in enumerate(cards_by_value):
        before = ways.copy()
        for taken in range(1, min(cards, hand) + 1):
            gain = taken * value
            ways[taken:, gain:] += float(comb(cards, taken)) * before[:-taken, : span - gain]
    return Law.from_chances(ways[hand])


def squared_distance(law: Law, centre: int) -> Law:
    squares = (np.arange(len(law.log_chances)) - centre) ** 2
    return Law.from_chances(np.bincount(squares, np.exp(law.log_chances)))


@lru_cache(maxsize=4)
def spread_of_totals(cards_by_value: Lengths, hands: int, centre: int) -> Law:
    """The sum over all hands of (a hand's total - `centre`)²."""
    chances = _all_totals(cards_by_value, hands)
    squares = [sum((total - centre) ** 2 for total in totals) for totals in chances]
    return Law.from_chances(np.bincount(squares, list(chances.values())))


@lru_cache(maxsize=4)
def ranked_total(cards_by_value: Lengths, hands: int, place: int) -> Law:
    """The lowest of the hands' totals for a `place` of 0, and the highest for -1."""
    chances = _all_totals(cards_by_value, hands)
    return Law.from_chances(np.bincount([each[place] for each in chances], list(chances.values())))


@lru_cache(maxsize=2)
def _all_totals(cards_by_value: Lengths, hands: int) -> dict[Lengths, float]:
    """With the whole pack dealt into equal hands, the relative chances of their sorted totals."""
    size = sum(cards_by_value) // hands
    # The hands are interchangeable, so a state is their sorted (cards, total) pairs.
    ways: dict[tuple[tuple[int, int], ...], int] = {((0, 0),) * hands: 1}
    for value, cards in enumerate(cards_by_value):
        if not value:
            continue
        shares = [each for each in product(range(cards + 1), repeat=hands) if sum(each) == cards]
        grown: Counter[tuple[tuple[int, int], ...]] = Counter()
        for share in shares:
            choices = factorial(cards) // prod(map(factorial, share))
            for state, count in ways.items():
                after = [(n + k, t + k * value) for (n, t), k in zip(state, share, strict=True)]
                grown[tuple(sorted(after))] += count * choices
        ways = grown
    chances: defaultdict[Lengths, float] = defaultdict(float)
    for state, count in ways.items():
        if all(cards <= size for cards, _ in state):
            # The cards of no value fill the hands up.
            fillings = prod(factorial(size - cards) for cards, _ in state)
            chances[tuple(sorted(total for _, total in state))] += count / fillings
    return chances
