"""Finding the hands of a deal that were sorted before they were printed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from deckcheck.audit.reading.layout import Group, cards_of, cut_at
from deckcheck.audit.reading.order import are_sorted
from deckcheck.audit.reading.packs import Pack

_DEALS_EXAMINED = 300


def sorted_hands(deals: Sequence[Group], pack: Pack, named: bool) -> tuple[int, ...]:
    """The size of each sorted hand from the top, with a 1 for each unsorted card among them."""
    deals = deals[:_DEALS_EXAMINED]
    cards = [cards_of(deal) for deal in deals]
    best: list[int] = []
    for sizes in dict.fromkeys(_divisions(deals, pack)) if deals else ():
        places: list[int] = []
        for start, end in pairwise(accumulate(sizes, initial=0)):
            is_hand = end - start > 1 and are_sorted([c[start:end] for c in cards], pack, named)
            places += [end - start] if is_hand else [1] * (end - start)
        if not best or len(places) < len(best):
            best = places
    while best and best[-1] == 1:
        best.pop()
    return tuple(best)


def _divisions(deals: Sequence[Group], pack: Pack) -> Iterator[tuple[int, ...]]:
    """Ways to divide a deal into hands: as it is laid out, and into equal parts."""
    size = len(cards_of(deals[0]))
    marks = Counter(mark for row in deals[0][1:] for mark in row.marks)
    for mark in sorted(marks)[:12]:
        sizes = tuple(len(cards_of(hand)) for hand in cut_at(deals[0], mark))
        yield sizes
    for players in range(1 if size < pack.size else 2, 11):
        if size % players == 0:
            yield (size // players,) * players
