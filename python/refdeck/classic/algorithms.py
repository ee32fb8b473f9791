"""The classic swap loops, faithful even where they are biased. Each needs two items or more."""

from collections.abc import MutableSequence
from typing import Any

from refdeck.standard import Draws


def fisher_yates_up(items: MutableSequence[Any], draws: Draws) -> None:
    """From the first position up, swap each item with one at or after it."""
    for i in range(len(items) - 1):
        j = i + draws.below(len(items) - i)
        items[i], items[j] = items[j], items[i]


def fisher_yates_growing(items: MutableSequence[Any], draws: Draws) -> None:
    """From position 1 up, swap each item with one at or before it."""
    for i in range(1, len(items)):
        j = draws.below(i + 1)
        items[i], items[j] = items[j], items[i]


def inside_out(items: MutableSequence[Any], draws: Draws) -> None:
    """The growing loop from position 0, whose draw moves nothing but may use up a word."""
    draws.below(1)
    fisher_yates_growing(items, draws)


def fisher_yates_two_at_once(items: MutableSequence[Any], draws: Draws) -> None:
    """The growing loop of libstdc++, in which one draw serves two positions."""
    first = 1
    if len(items) % 2 == 0:
        j = draws.below(2)
        items[1], items[j] = items[j], items[1]
        first = 2
    for i in range(first, len(items), 2):
        j, k = divmod(draws.below((i + 1) * (i + 2)), i + 2)
        items[i], items[j] = items[j], items[i]
        items[i + 1], items[k] = items[k], items[i + 1]


def swap_with_any(items: MutableSequence[Any], draws: Draws) -> None:
    for i in range(len(items)):
        j = draws.below(len(items))
        items[i], items[j] = items[j], items[i]


def swap_with_other(items: MutableSequence[Any], draws: Draws) -> None:
    for i in range(len(items)):
        j = draws.below(len(items) - 1)
        j += j >= i
        items[i], items[j] = items[j], items[i]


def swap_one_pair(items: MutableSequence[Any], draws: Draws) -> None:
    i = draws.below(len(items))
    j = draws.below(len(items))
    items[i], items[j] = items[j], items[i]


def pick_from_pile(items: MutableSequence[Any], draws: Draws) -> None:
    pile = list(items)
    for i in range(len(items)):
        items[i] = pile.pop(draws.below(len(pile)))


def pick_and_fill(items: MutableSequence[Any], draws: Draws) -> None:
    """Pick from a pile, whose last item fills the gap, as FreeCell does."""
    pile = list(items)
    for i in range(len(items)):
        j = draws.below(len(pile))
        items[i], pile[j] = pile[j], pile[-1]
        pile.pop()
