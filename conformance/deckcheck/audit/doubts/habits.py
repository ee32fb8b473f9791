"""A list that shows cards again usually takes them from the same places of the deal.

A deal in which it is shorter, or has a card of another such list, may have lost or doubled one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from deckcheck.audit.deals import Group, Role
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import shape_of
from deckcheck.audit.notations.seats import names_a_hand
from deckcheck.audit.reading.packs.pack import Pack
from deckcheck.support.text import counted, quoted

_MOST_LISTS = 30
_FEWEST_DEALS = 10
_USUAL = 0.8


class _Source(NamedTuple):
    places: frozenset[int]
    """Where the deal first showed its cards."""
    size: int


def broken_habits(tables: Sequence[Sequence[Group]], pack: Pack) -> Iterator[str]:
    """Each table is the lists of one shuffle."""
    alike: dict[tuple[str, ...], list[Sequence[Group]]] = defaultdict(list)
    for table in () if pack.has_copies else tables:
        lists = [group for group in table if group.role is not Role.START]
        if len(lists) <= _MOST_LISTS and any(group.role is Role.REPEATED for group in lists):
            alike[tuple(shape_of(group.label) for group in lists)].append(lists)
    usual = max(alike.values(), key=len, default=[])
    if len(usual) >= max(_FEWEST_DEALS, _USUAL * len(tables)):
        yield from _exceptions(usual, pack)
        yield from _burnt_and_dealt(usual[0], pack)


def _exceptions(tables: Sequence[Sequence[Group]], pack: Pack) -> Iterator[str]:
    habits: dict[int, _Source] = {}
    for at, sources in enumerate(zip(*map(_sources_in, tables), strict=True)):
        source, count = Counter(sources).most_common(1)[0]
        if count >= _USUAL * len(tables) and tables[0][at].role is Role.REPEATED:
            habits[at] = source
    for table in tables:
        for at, source in habits.items():
            if len(cards := table[at].cards) < source.size and not _is_picked(table[at]):
                size = counted(len(cards), "card")
                yield f"{_name_of(table[at])} has {size} in one deal, and {source.size} in most"
        for one, other in combinations(habits, 2):
            shared = set(table[one].cards) & set(table[other].cards) & pack.copies.keys()
            if shared and habits[one].places.isdisjoint(habits[other].places):
                yield (
                    f"{_name_of(table[one])} and {_name_of(table[other])} both have "
                    f"{pack.names[min(shared)]} in one deal, and no card in common in most"
                )


def _sources_in(table: Sequence[Group]) -> Iterator[_Source]:
    places: dict[int, int] = {}
    for group in table:
        for card in group.cards:
            places.setdefault(card, len(places))
        yield _Source(frozenset(map(places.__getitem__, group.cards)), len(group.cards))


def _burnt_and_dealt(table: Sequence[Group], pack: Pack) -> Iterator[str]:
    for burnt, later in combinations(table, 2):
        is_burnt = (
            vocabulary.is_one_of(burnt.label, "burn_words") and min(burnt.cards, default=-1) >= 0
        )
        if is_burnt and names_a_hand(later.label) and burnt.cards[0] in later.cards:
            yield f"{pack.names[burnt.cards[0]]} is burnt, and is then in {_name_of(later)}"


def _is_picked(group: Group) -> bool:
    return vocabulary.mentions(group.label, "outcome_words", "discard_words")


def _name_of(group: Group) -> str:
    return quoted(group.label) if group.label else "a list"
