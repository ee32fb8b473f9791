"""The classic swap loops, faithful even where they are biased. Each needs two items or more."""

from collections.abc import MutableSequence
from typing import Any

from refdeck.standard import Draws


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
