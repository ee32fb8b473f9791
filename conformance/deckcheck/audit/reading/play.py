"""Output that follows one shuffle: the table after each move, or the deck after each swap.

Such deals are nearly the same as the one before, and no shuffle is to blame for that.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from deckcheck.audit.formats.text import RUN, CardRow
from deckcheck.audit.reading.cutting import Stretch, cards_of, cut_at, lists_in, nearly_all
from deckcheck.audit.reading.order import is_sorted
from deckcheck.audit.reading.packs import Pack

_FEWEST_CARDS = 20
"""In a smaller pack, a new shuffle may keep half of the neighbours by chance."""
_FEWEST_STEPS = 8
_SHORTEST_OPENING = 5
_OPENING_WITHOUT_REPEATS = 0.35
"""As a share of the pack. With a shuffle for each round, some card would be there twice."""


def _in_a_row(deals: Sequence[Stretch]) -> Iterator[tuple[Stretch, Stretch]]:
    return (pair for pair in pairwise(deals) if pair[0][0].run == pair[1][0].run)


def is_still_in_play(cards: list[int], last: list[int], pack: Pack) -> bool:
    """Whether most cards have the neighbours that they had in the last, shuffled, deck."""
    if len(pack.copies) < _FEWEST_CARDS or not last:
        return False
    neighbours = set(map(frozenset, pairwise(last)))
    kept = sum(frozenset(pair) in neighbours for pair in pairwise(cards))
    return 2 * kept > pack.size and not is_sorted(last, pack)


def shows_a_table(decks: Sequence[Stretch], pack: Pack) -> bool:
    """Whether cards move between labelled piles from one whole deck to the next."""

    def piles(deck: Stretch) -> list[int]:
        return [len(row.cards) for row in lists_in(deck) if row.label]

    pairs = list(_in_a_row(decks))
    moves = sum(
        len(piles(after)) > 1
        and piles(before) != piles(after)
        and is_still_in_play(cards_of(after), cards_of(before), pack)
        for before, after in pairs
    )
    return moves > len(pairs) / 4


def shows_each_swap(decks: Sequence[Stretch]) -> bool:
    """Whether each deck is the last with one swap, at a position that goes through the deck."""
    changed = []
    for before, after in _in_a_row(decks):
        pairs = zip(cards_of(before), cards_of(after), strict=True)
        changed.append([at for at, (old, new) in enumerate(pairs) if old != new])
    swaps = [places for places in changed if len(places) == 2]
    if len(swaps) < max(_FEWEST_STEPS, len(changed) / 2):
        return False
    in_turn = sum(
        any(abs(one - other) == 1 for one in first for other in second)
        for first, second in pairwise(swaps)
    )
    return in_turn > 0.7 * len(swaps)


def is_redrawn(deals: Sequence[Stretch]) -> bool:
    """Whether each deal of a run is the last with a few changes, while each run has its own."""
    hands = [set(cards_of(deal)) for deal in deals]
    openings = [hand for hand, deal in zip(hands, deals, strict=True) if RUN in deal[0].marks]
    later = [(set(cards_of(one)), set(cards_of(other))) for one, other in _in_a_row(deals)]

    def are_alike(one: set[int], other: set[int]) -> bool:
        return 2 * len(one & other) > max(len(one), len(other))

    return (
        nearly_all(are_alike(*pair) for pair in later)
        and any(one != other for one, other in later)
        and nearly_all(not are_alike(*pair) for pair in pairwise(openings))
    )


def plays_cards_again(rows: Sequence[CardRow], pack: Pack) -> bool:
    """Whether each run turns up card after card from one deck, and later the same ones again."""
    if rows[0].run is None or pack.size < _FEWEST_CARDS:
        return False
    runs = list(map(cards_of, cut_at(rows, RUN)))
    in_use = sum(pack.copies.get(card, 0) for card in set(cards_of(rows)))
    opening = int(_OPENING_WITHOUT_REPEATS * in_use)
    return (
        opening >= _SHORTEST_OPENING
        and nearly_all(len(row.cards) <= 2 for row in rows)
        and nearly_all(not pack.surplus(cards[:opening]) for cards in runs)
        and 2 * sum(pack.surplus(cards) > opening / 2 for cards in runs) > len(runs)
    )


def outlast_the_pack(rows: Sequence[CardRow], pack: Pack) -> bool:
    """Whether runs go on far beyond one deck, and each for as long as its cards have it."""
    lengths = [len(cards_of(run)) for run in cut_at(rows, RUN)]
    return median(lengths) > 2 * pack.size and len(set(lengths)) > len(lengths) / 2
