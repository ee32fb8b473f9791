"""Deals that are like earlier ones because of how they were recorded, and not of any shuffle."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate, groupby, pairwise

from deckcheck.audit.deals import Deal, Role
from deckcheck.audit.doubts.layout import ENOUGH_DEALS, shuffled_deals
from deckcheck.audit.majority import NEARLY_ALWAYS, nearly_all
from deckcheck.audit.notations.scanning import shape_of
from deckcheck.audit.reading.play import are_alike, is_still_in_play
from deckcheck.audit.reading.reading import Reading
from deckcheck.support.text import quoted

_HOLE_CARDS = 2
"""The fewest cards that a seat has to itself."""
_STEPS_WHEN_SORTED = 1, 13
"""From one card's code to the next: by suit, or by rank."""
_SURELY_SORTED = 40
"""So many deals in a row are in no one order by chance."""


def times_in_a_row(reading: Reading) -> Counter[int]:
    """How many deals are there once, how many twice in a row, and so on."""
    deals = (deal.cards_in(Role.COUNTED) for deal in shuffled_deals(reading))
    return Counter(len(list(alike)) for _, alike in groupby(deals))


def often_hold_the_last(reading: Reading) -> bool:
    """Whether many deals have all the cards of the one before, as a table has after the play."""
    steps = [
        one.run == other.run
        and Counter(one.cards_in(Role.COUNTED)) <= Counter(other.cards_in(Role.COUNTED))
        for one, other in pairwise(shuffled_deals(reading))
    ]
    return reading.samplings[0].size != reading.pack.size and 3 * sum(steps) >= len(steps) > 0


def may_show_the_deck_after_a_draw(reading: Reading) -> bool:
    """Whether it has two decks that are much alike, with cards shown between them."""
    decks = shuffled_deals(reading)
    if len(decks) != 2 or reading.deals.index(decks[0]) + 1 >= reading.deals.index(decks[1]):
        return False
    first, second = (deal.cards_in(Role.COUNTED) for deal in decks)
    return first != second and is_still_in_play(second, first, reading.pack)


def why_they_may_be_the_records(reading: Reading) -> str | None:
    deals = shuffled_deals(reading)
    lists = [deal.cards_in(Role.COUNTED) for deal in deals]
    if label := _label_of_copies(deals):
        return f"what follows {quoted(label)} is a deal from before. If it is shown again, omit it"
    if not reading.samplings[0].size and reading.pack.named and _only_a_start_recurs(deals):
        return f"only the cards on line {deals[0].line} recur. If they are unshuffled, omit them"
    if not reading.samplings[0].size and (remark := _remark_before_copies(deals)):
        return f"only a deal that is shown again follows {quoted(remark)}. Print each deal once"
    if not reading.samplings[0].size and _recur_only_under_one_number(deals):
        return "cards come again only under one game's number. Print each hand of a game once"
    if not reading.samplings[0].size and _are_views_of_one_deal(lists):
        return "deals in a row share the same number of cards, as the seats at one table do"
    if deals[0].run is None and _are_in_sorted_order(lists):
        return "the file is sorted, so each deal is like the last. Give them as they were dealt"
    return None


def _only_a_start_recurs(deals: Sequence[Deal]) -> bool:
    """Whether the first deal is a piece of a sorted deck, and the only one that comes often."""
    counts = Counter(tuple(deal.cards_in(Role.COUNTED)) for deal in deals)
    first = tuple(deals[0].cards_in(Role.COUNTED))
    steps = [abs(one - other) for one, other in pairwise(first)]
    is_in_order = 3 * sum(step in _STEPS_WHEN_SORTED for step in steps) >= 2 * len(steps) > 2
    times = counts.pop(first)
    return (
        is_in_order and 1 < times <= 2 * len(counts) and nearly_all(n == 1 for n in counts.values())
    )


def _recur_only_under_one_number(deals: Sequence[Deal]) -> bool:
    """Whether each number heads several, and copies are of a deal under the same number."""
    numbers = list(accumulate(deal.groups[0].has_a_new_number for deal in deals))
    lists = [tuple(deal.cards_in(Role.COUNTED)) for deal in deals]
    once_a_number = len(set(zip(lists, numbers, strict=True)))
    within, across = len(lists) - once_a_number, once_a_number - len(set(lists))
    return 1 < numbers[-1] < len(deals) / 2 and within > 2 * across


def _label_of_copies(deals: Sequence[Deal]) -> str | None:
    """Under which only copies stand, now and then; or a deal's number that comes with each copy."""
    first_labels: dict[tuple[int, ...], str] = {}
    are_copies: dict[str, list[bool]] = defaultdict(list)
    copies: list[tuple[str, str]] = []
    for deal in deals:
        cards, label = tuple(deal.cards_in(Role.COUNTED)), deal.groups[0].label
        are_copies[shape_of(label)].append(cards in first_labels)
        if cards in first_labels:
            copies.append((first_labels[cards], label))
        first_labels.setdefault(cards, label)
    if not copies:
        return None
    label, usual = copies[0][1], max(map(len, are_copies.values()))
    alike = are_copies[shape_of(label)]
    is_a_remark = all(alike) and len(copies) * NEARLY_ALWAYS <= len(alike) < NEARLY_ALWAYS * usual
    are_numbered = len(set(first_labels.values())) == len(first_labels) >= ENOUGH_DEALS
    return label if is_a_remark or (are_numbered and all(a == b for a, b in copies)) else None


def _remark_before_copies(deals: Sequence[Deal]) -> str | None:
    """One that stands before many copies of the last deal, and never before a new one.

    A run that deals as the last did is printed as any other is.
    """
    lists = [deal.cards_in(Role.COUNTED) for deal in deals]
    are_copies = [one == other for one, other in pairwise(lists)]
    # Nothing shows what would follow the copies at the very end.
    while are_copies and are_copies[-1]:
        are_copies.pop()
    before: dict[bool, Counter[str]] = {False: Counter(deals[0].remarks), True: Counter()}
    for deal, is_a_copy in zip(deals[1:], are_copies, strict=False):
        before[is_a_copy].update(deal.remarks)
    counts = before[True]
    own = (text for text in sorted(counts) if text and text not in before[False])
    return next((text for text in own if 3 * counts[text] >= sum(are_copies)), None)


def _are_views_of_one_deal(lists: Sequence[list[int]]) -> bool:
    """A weak shuffle keeps more cards one time and fewer the next, and never starts afresh."""
    pairs = [(set(one), set(other)) for one, other in pairwise(lists) if one != other]
    shared = [len(one & other) for one, other in pairs if are_alike(one, other)]
    are_many = len(lists) / 4 < len(shared) <= len(pairs) - min(ENOUGH_DEALS, len(pairs) // 5 or 1)
    if not (are_many and nearly_all(count == shared[0] for count in shared)):
        return False
    return len(lists[0]) - shared[0] >= _HOLE_CARDS


def _are_in_sorted_order(lists: Sequence[list[int]]) -> bool:
    """As words are in a dictionary, whatever the order of the cards."""
    order: TopologicalSorter[int] = TopologicalSorter()
    for one, other in pairwise(lists):
        if first := next(((b, a) for a, b in zip(one, other, strict=False) if a != b), None):
            order.add(*first)
    try:
        order.prepare()
    except CycleError:
        return False
    return len(set(map(tuple, lists))) >= _SURELY_SORTED
