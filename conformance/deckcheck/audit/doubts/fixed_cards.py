"""Cards that are printed alike in every deal while the others vary.

They may be an example, the deck before its shuffle, or no cards at all. Or the shuffle missed them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from deckcheck.audit.deals import Deal, Group, Role
from deckcheck.audit.doubts.layout import ENOUGH_DEALS, by_run, shuffled_deals, sizes_in
from deckcheck.audit.majority import NEARLY_ALWAYS, nearly_all
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.headings import odd_ones_out
from deckcheck.audit.notations.scanning import shape_of
from deckcheck.audit.notations.seats import names_a_hand, names_dealt_cards
from deckcheck.audit.reading.reading import Reading
from deckcheck.audit.reading.slots import Slot, numbered

_SMALLEST_HAND = 3
_FEWEST_RUNS = 5


class FixedCards(NamedTuple):
    cards: list[int]
    """Those of one list that keep their places."""
    group: Group
    line: int
    follows_a_shuffle: bool

    @property
    def is_the_whole_list(self) -> bool:
        return self.cards == self.group.cards


def fixed_cards(reading: Reading) -> list[FixedCards]:
    """In the order of the input. Nothing unless some other list is mostly new each time."""
    showings: dict[Slot, list[tuple[Group, int]]] = defaultdict(list)
    for slot, group, deal in _in_slots(reading.deals):
        if group.cards != reading.start and deal.cards_in(Role.COUNTED) != (reading.start or None):
            showings[slot].append((group, deal.line))
    fewest = ENOUGH_DEALS if reading.deals[0].run is None else _FEWEST_RUNS
    found, has_varied = [], False
    for each in (each for each in showings.values() if len(each) >= fewest):
        lists = [tuple(group.cards) for group, _ in each]
        places = (Counter(place).most_common(1)[0] for place in zip(*lists, strict=False))
        if cards := [card for card, count in places if count >= NEARLY_ALWAYS * len(lists)]:
            found.append(FixedCards(cards, *each[0], has_varied))
        has_varied |= 2 * len(set(lists)) > min(len(lists), reading.pack.size)
    return found if has_varied else []


def _in_slots(deals: list[Deal]) -> Iterator[tuple[Slot, Group, Deal]]:
    """By label and role, within each run or within each deal of a file."""
    for _, run in groupby(deals, lambda deal: deal.run or -id(deal)):
        lists = [(group, deal) for deal in run for group in deal.groups]
        slots = numbered(f"{group.role.value}: {shape_of(group.label)}" for group, _ in lists)
        yield from ((slot, *each) for slot, each in zip(slots, lists, strict=True))


def _counted_lists(reading: Reading) -> list[FixedCards]:
    whole = (fixed for fixed in fixed_cards(reading) if fixed.is_the_whole_list)
    return [fixed for fixed in whole if fixed.group.role is Role.COUNTED]


def runs_open_with_an_example(reading: Reading) -> bool:
    """Whether they begin with the same one card, or the same few before deals of another shape."""
    runs = by_run(shuffled_deals(reading))
    differ = nearly_all(
        len(run) > 1 and (sizes_in(run[0]) != sizes_in(run[1]) or sizes_in(run[0]) == (1,))
        for run in runs
    )
    return differ and any(not fixed.follows_a_shuffle for fixed in _counted_lists(reading))


def are_dealt_before_the_shuffle(reading: Reading) -> bool:
    """Whether cards that never change come before the first news of a shuffle."""
    first_run = next(iter(by_run(reading.deals)), shuffled_deals(reading)[:1])
    groups = [group for deal in first_run for group in deal.groups]
    before = list(takewhile(lambda group: not group.after_news_of_a_shuffle, groups))
    fixed = {id(each.group) for each in _counted_lists(reading)}
    return len(before) < len(groups) and any(
        id(group) in fixed or _is_an_end_of(reading.start, group) for group in before
    )


def _is_an_end_of(start: list[int], group: Group) -> bool:
    size = len(group.cards)
    is_a_hand = group.role is Role.COUNTED and _SMALLEST_HAND <= size < len(start)
    return is_a_hand and set(group.cards) in (set(start[:size]), set(start[-size:]))


def may_open_with_the_old_top(reading: Reading) -> bool:
    """Whether each deal is a column of two or three cards, and only the first never changes."""
    first = reading.deals[0].groups[0]
    is_short = first.is_a_column and 1 < len(reading.deals[0].cards_in(*Role)) <= _SMALLEST_HAND
    if not is_short or names_a_hand(first.label):
        return False
    return [each.cards for each in fixed_cards(reading)] == [first.cards[:1]]


def line_that_may_be_a_title(reading: Reading) -> str | None:
    """A phrase that opens or closes every deal of a label a line, and is unlike the others."""
    pack, deals = reading.pack, shuffled_deals(reading)
    if not all(group.is_a_column for deal in deals for group in deal.groups):
        return None
    lists, odd = [deal.cards_in(Role.COUNTED) for deal in deals], odd_ones_out(pack.labels)
    for end in (0, -1) if len(set(map(tuple, lists))) > 1 else ():
        card, count = Counter(cards[end] for cards in lists).most_common(1)[0]
        name = pack.names[card] if card >= 0 else ""
        if count >= NEARLY_ALWAYS * len(lists) and name in odd and " " in name:
            return name
    return None


def follow_a_reset(reading: Reading) -> bool:
    """Whether cards that never change come after a reset that is not said to shuffle."""
    fixed = {id(each.group) for each in _counted_lists(reading)}
    news = (" ".join(deal.remarks) for deal in reading.deals if id(deal.groups[0]) in fixed)
    return any(
        vocabulary.mentions(text, "reset_words") and not vocabulary.mentions(text, "shuffle_words")
        for text in news
    )


def label_of_no_deal(reading: Reading) -> str | None:
    labels = (fixed.group.label for fixed in _counted_lists(reading))
    others = (label for label in labels if not names_dealt_cards(label))
    return next((label for label in others if not _mostly_has_new_cards(label, reading)), None)


def _mostly_has_new_cards(label: str, reading: Reading) -> bool:
    """As a player's name does who gets many cards in turn, of which one is always the same."""
    groups = (group for deal in reading.deals for group in deal.groups if group.label == label)
    lists = Counter(tuple(group.cards) for group in groups)
    return max(lists.values()) < lists.total() / 4


def names_of_what_may_be_unshuffled(reading: Reading) -> set[str]:
    """What is left of the deck after a deal cannot be from before its shuffle."""
    return {
        reading.pack.names[card]
        for fixed in fixed_cards(reading)
        if fixed.group.role is Role.COUNTED
        if not vocabulary.mentions(fixed.group.label, "rest_words")
        for card in fixed.cards
        if card >= 0
    }


def hand_that_was_not_shuffled(reading: Reading) -> FixedCards | None:
    """One that follows each shuffled deck, as when a copy of the deck was shuffled."""
    lists = [fixed for fixed in fixed_cards(reading) if fixed.is_the_whole_list]
    previews = [fixed.cards for fixed in lists if not fixed.follows_a_shuffle]
    hands = [
        fixed
        for fixed in lists
        if fixed.cards not in previews and fixed.group.role is not Role.START
    ]
    cards = {card for hand in hands for card in hand.cards}
    is_a_hand = _SMALLEST_HAND <= len(cards) <= reading.pack.size / 2
    return hands[0] if is_a_hand and names_dealt_cards(hands[0].group.label) else None
