"""The exact distribution of a shuffle, from every sequence of draws that it can make."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import permutations
from math import factorial, gcd

from deckcheck.results.fairness import Distribution, OrderChance

_EXAMPLES = 5


def exact_distribution(cards: int, leaves: Iterable[tuple[bytes, int, int]]) -> Distribution:
    """Add up `(order, denominator, sequences)` leaves, each sequence of chance 1/denominator.

    Raises ValueError unless every order holds 0..cards-1 once and the chances sum to 1: a
    proof with a branch missing is no proof.
    """
    merged: Counter[tuple[bytes, int]] = Counter()
    for order, denominator, count in leaves:
        merged[order, denominator] += count
    chances = {bytes(order): Fraction(0) for order in permutations(range(cards))}
    sequences: Counter[bytes] = Counter()
    for (order, denominator), count in merged.items():
        if order not in chances:
            raise ValueError(f"{list(order)} is not an order of {cards} cards")
        chances[order] += Fraction(count, denominator)
        sequences[order] += count
    if (total := sum(chances.values())) != 1:
        raise ValueError(f"the chances of the draw sequences sum to {total}, not 1")

    def described(order: bytes) -> OrderChance:
        return OrderChance(
            order=tuple(order), chance=str(chances[order]), sequences=str(sequences[order])
        )

    reached = [order for order, chance in chances.items() if chance]
    missed = [tuple(order) for order, chance in chances.items() if not chance]
    equal = Fraction(1, len(chances))
    distance = sum(chance - equal for chance in chances.values() if chance > equal)
    return Distribution(
        cards=cards,
        sequences=str(sequences.total()),
        orders=len(chances),
        reached=len(reached),
        never_reached=len(missed),
        never_reached_examples=tuple(missed[:_EXAMPLES]),
        likeliest=described(max(reached, key=chances.__getitem__)),
        least_likely=described(min(reached, key=chances.__getitem__)),
        distance=str(distance),
        fair=distance == 0,
        chances=tuple(map(str, chances.values())),
    )


def can_be_fair(cards: int, bounds: Iterable[int]) -> bool:
    """Whether cards! divides the product of the bounds of a shuffle's draws.

    If not, its equally likely draw sequences cannot be shared equally among the orders.
    """
    undivided = factorial(cards)
    for bound in bounds:
        undivided //= gcd(undivided, bound)
    return undivided == 1
