"""Checking each deal, and reducing it to a row of fixed width that is a fair sample of its deck."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain, pairwise, zip_longest
from statistics import mode
from typing import Any

from deckcheck.audit.deals import JUDGED, Deal, Group, InvalidDeal, Role
from deckcheck.audit.majority import nearly_all
from deckcheck.audit.notations.scanning import Memo, shape_of
from deckcheck.audit.notations.seats import seat_in
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.reading.packs.order import (
    Hands,
    are_sorted,
    sorted_places,
    with_those_sorted_alike,
)
from deckcheck.audit.reading.packs.pack import Pack, natural_order
from deckcheck.audit.reading.slots import Slot, numbered
from deckcheck.support.errors import CannotCheck

_RARE = 0.02
"""The share of deals that may lack a card of the sample."""
_MOST_GROUPS = 26
_DEALS_EXAMINED = 150
_FEW_DEALS = 10
_labels: Memo[str, str] = Memo(lambda name: shape_of(name).lower())


@dataclass(frozen=True, kw_only=True)
class Sampling:
    """Which cards of a deal fairness is judged on."""

    width: int
    size: int | None = None
    """How many cards every deal must have; None if that may vary."""
    slots: dict[Slot, int] = field(default_factory=dict)
    """How many cards are taken from each list. If empty, the lists are joined."""
    first_label: str | None = None
    """That of most deals, if a list is known by its label and not by its place in the deal."""
    labels_vary: bool = False
    """No label is in every deal, so the play may decide which list stands in a place."""
    by_size: bool = False
    """Hands of unequal size go round the table, so the longest is put first."""
    by_seat: bool = False
    """The same seats are listed in any order, as by the strength of their hands."""
    in_columns: bool = False
    """Sorted hands stand side by side, so that each row holds a card of each."""
    drawn_from: frozenset[Slot] = frozenset()
    """Sorted lists of varying size, whose first cards are no sample. Some are drawn at random."""
    optional: int = 0
    """How many of the cards belong to lists that a deal may rightly lack."""
    hands: tuple[int, ...] = ()
    groups: tuple[int, ...] = ()
    seats: tuple[str, ...] = ()

    @property
    def is_as_printed(self) -> bool:
        return not (self.slots or self.by_size or self.by_seat or self.in_columns)


def invalid(deal: Deal, pack: Pack, size: int | None) -> InvalidDeal | None:
    counted = deal.cards_in(Role.COUNTED)
    cards = deal.cards_in(*JUDGED)
    if not any(group.role is Role.COUNTED for group in deal.groups):
        size = None
    if deal.fault or pack.surplus(cards) or size not in (None, len(counted)):
        return InvalidDeal(cards, deal.line, deal.run, deal.excerpts, deal.fault, size)
    for group in deal.groups:
        if group.role is Role.REPEATED or (group.role is Role.LEFT_OUT and counted):
            readable = [card for card in group.cards if card >= 0]
            if pack.surplus(readable) and set(readable) <= pack.copies.keys():
                return InvalidDeal(readable, deal.line, deal.run)
    return None


def _counted(deal: Deal) -> list[Group]:
    return [group for group in deal.groups if group.role is Role.COUNTED and group.cards]


def _by_slot(groups: list[Group], first_label: str | None) -> dict[Slot, Group]:
    labels = ["" if first_label is None else _labels[group.label] for group in groups]
    if first_label and labels and labels[0].endswith(f" {first_label}"):
        labels[0] = first_label  # A heading that only some deals have was joined to it.
    return dict(zip(numbered(labels), groups, strict=True))


def _longest_first(groups: list[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: -len(group.cards))


def _in_order_of_seats(groups: list[Group]) -> list[Group]:
    """Other lists keep their places."""
    seated = (group for group in groups if seat_in(group.label))
    hands = iter(sorted(seated, key=lambda group: natural_order(seat_in(group.label) or "")))
    return [next(hands) if seat_in(group.label) else group for group in groups]


def _are_ranked(deals: list[list[Group]]) -> bool:
    """Whether their seats come in any order. If the deal only moves on, they keep their circle."""
    orders = [[seat for g in groups if (seat := seat_in(g.label))] for groups in deals]
    first = orders[0]
    if len(set(first)) < len(first) or any(sorted(each) != sorted(first) for each in orders):
        return False
    turned = [first[at:] + first[:at] for at in range(len(first))]
    return bool(first) and 3 * sum(each not in turned for each in orders) > len(orders)


def _columns(groups: list[Group]) -> list[Group]:
    columns = zip_longest(*(group.cards for group in groups))
    return [Group([card for card in column if card is not None]) for column in columns]


class Sampler:
    def __init__(self, sampling: Sampling, pack: Pack) -> None:
        self._sampling, self._pack = sampling, pack
        self._random = random.Random(0)
        self.completed = 0
        """Deals that lacked a card of the sample."""

    def taken(self, deal: Deal) -> list[tuple[Group | None, int]]:
        """Each group of the sample, or None where the deal lacks it, and how much of it."""
        sampling, groups = self._sampling, _counted(deal)
        if sampling.slots:
            present = _by_slot(groups, sampling.first_label)
            return [(present.get(slot), width) for slot, width in sampling.slots.items()]
        taken: list[tuple[Group | None, int]] = []
        room = sampling.width
        groups = _in_order_of_seats(groups) if sampling.by_seat else groups
        groups = _columns(groups) if sampling.in_columns else groups
        for group in _longest_first(groups) if sampling.by_size else groups:
            taken.append((group, min(len(group.cards), room)))
            room -= taken[-1][1]
        return [*taken, (None, room)] if room else taken

    def row(self, deal: Deal) -> list[int] | None:
        """By place in the pack. None if the deal shows less than half of the sample."""
        taken = self.taken(deal)
        parts = [group.cards[:width] if group else [] for group, width in taken]
        for at, slot in enumerate(self._sampling.slots if self._sampling.drawn_from else ()):
            if slot in self._sampling.drawn_from and (group := taken[at][0]):
                parts[at] = self._random.sample(group.cards, len(parts[at]))
        lacking = self._sampling.width - sum(map(len, parts))
        optional, whole = self._sampling.optional, self._sampling.width
        if 2 * (lacking - optional) > whole - optional or not whole:
            return None
        if lacking:
            # Dropping a short deal would skew the sample, since its cards made it short. The
            # cards that it did not show are as good as random, so random ones take their places.
            shown = Counter(deal.cards_in(*JUDGED))
            unseen = list((Counter(self._pack.copies) - shown).elements())
            if len(unseen) < lacking:
                return None
            drawn = iter(self._random.sample(unseen, lacking))
            for part, (_, width) in zip(parts, taken, strict=True):
                part += [next(drawn) for _ in range(width - len(part))]
            self.completed += 1
        return list(map(self._pack.index.__getitem__, chain.from_iterable(parts)))


def plan_sampling(
    deals: Sequence[Deal], pack: Pack, size: int | None, options: ReadOptions, places_may_do: bool
) -> Sampling:
    """With `places_may_do`, lists are told by their places if no label is in nearly every deal."""
    valid = [
        groups for deal in deals if not invalid(deal, pack, size) and (groups := _counted(deal))
    ]
    shown = valid or [groups for deal in deals if (groups := _counted(deal))]
    totals = Counter(sum(len(group.cards) for group in groups) for groups in shown)
    if not valid:
        return Sampling(
            width=size or min(max(totals, key=totals.__getitem__, default=0), pack.size), size=size
        )
    total, count = totals.most_common(1)[0]
    if count >= (1 - _RARE) * len(valid) or options.hands:
        total = total if count >= (1 - _RARE) * len(valid) else min(totals)
        usual = [groups for groups in valid if sum(len(group.cards) for group in groups) >= total]
        return _joined(usual, total, pack, size, options)
    by_label = len(set(map(len, valid))) > 1
    first_label = mode(_labels[groups[0].label] for groups in valid) if by_label else None
    sampling = _list_by_list(valid, pack, options, first_label)
    # Names that change from deal to deal would leave only the board to be tested.
    lacks_the_first = first_label is not None and Slot(first_label) not in sampling.slots
    are_hands = len({len(groups[0].cards) for groups in valid}) == 1
    if places_may_do and (not sampling.width or (lacks_the_first and are_hands)):
        return replace(_list_by_list(valid, pack, options, None), labels_vary=True)
    return sampling


def _joined(
    deals: list[list[Group]], total: int, pack: Pack, size: int | None, options: ReadOptions
) -> Sampling:
    """For deals of one size."""
    if by_seat := _are_ranked(deals):
        deals = list(map(_in_order_of_seats, deals))
    sizes = [tuple(len(group.cards) for group in groups) for groups in deals]
    pooled = [group.cards for groups in deals for group in groups]
    by_size = len(set(sizes)) > 1 == len({tuple(sorted(each)) for each in sizes})
    are_seats = all(group.label for group in deals[0])
    by_size = by_size and not options.hands
    by_size = by_size and (are_seats or options.sorted or are_sorted(pooled, pack))
    if by_size:
        deals = list(map(_longest_first, deals))
    in_columns = len(set(sizes)) == 1 and len(sizes[0]) > 2 and len(set(sizes[0])) == 1
    in_columns = in_columns and options.sorted is not False and not options.hands
    if in_columns := in_columns and are_sorted([_columns(each)[0].cards for each in deals], pack):
        deals = list(map(_columns, deals))
    # A list that ends at a different place in each deal is taken together with the next.
    ends = Counter(end for each in deals for end in accumulate(len(g.cards) for g in each))
    edges = sorted({0, total, *(end for end in ends if ends[end] >= 0.9 * len(deals))})
    edges = [edge for edge in edges if edge <= total]
    if options.hands:
        if sum(options.hands) > total:
            raise CannotCheck(f"--hands: {sum(options.hands)} cards, where a deal has only {total}")
        edges = list(accumulate(options.hands, initial=0))
    elif options.sorted and edges == [0, pack.size]:
        raise CannotCheck(
            "--sorted: nothing shows where each hand ends; give their sizes with --hands"
        )
    deals = deals[:_DEALS_EXAMINED]
    rows = [[card for group in groups for card in group.cards] for groups in deals]
    # A few deals show that their hands are sorted only when all the hands are taken together.
    are_few = 1 < len(deals) < _FEW_DEALS and len(edges) > 2 and not options.hands
    are_all_sorted = are_few and are_sorted(pooled, pack)
    parts: list[tuple[Hands, list[int]]] = []
    for start, end in pairwise(edges):
        within = [_between(groups, start, end) for groups in deals]
        hands = [row[start:end] for row in rows]
        if options.sorted is False:
            parts.append((hands, [1] * (end - start)))
        elif (
            options.sorted or are_all_sorted or (not options.hands and _have_no_order(within, pack))
        ):
            parts.append((hands, [end - start]))
        else:
            parts.append((hands, sorted_places(hands, pack)))
    places = with_those_sorted_alike(parts)
    groups = tuple(end - start for start, end in pairwise(edges))
    if len(groups) == 1 and len(places) < total:
        groups = tuple(size for size in _trimmed(places))
    names = [] if by_size or options.hands else _seat_names(deals)
    return Sampling(
        width=total,
        size=size,
        by_size=by_size,
        by_seat=by_seat,
        in_columns=in_columns,
        **_shape_of(places, groups, names),
    )


def _between(groups: list[Group], start: int, end: int) -> list[Group]:
    starts = accumulate((len(group.cards) for group in groups), initial=0)
    return [group for group, at in zip(groups, starts, strict=False) if start <= at < end]


def _have_no_order(deals: list[list[Group]], pack: Pack) -> bool:
    """Whether these cards were divided into lists by what they are, as by suit."""
    if any(not group.in_order for groups in deals for group in groups):
        return True
    if sum(len(groups) > 1 for groups in deals) <= len(deals) / 2 or _describe_each_card(deals):
        return False
    labels = {_labels[group.label] for groups in deals for group in groups[1:]} - {""}
    return len(labels) > 1 or are_sorted([g.cards for groups in deals for g in groups], pack)


def _describe_each_card(deals: list[list[Group]]) -> bool:
    """Whether their labels say what each card is, as "Red: 5h" does, and come again in a deal."""
    described = {(card, g.label) for groups in deals for g in groups[1:] for card in g.cards}
    labels = {label for _, label in described}
    return len(described) == len(dict(described)) and nearly_all(
        len(groups) > 2 * len(labels) for groups in deals
    )


def _list_by_list(
    deals: list[list[Group]], pack: Pack, options: ReadOptions, first_label: str | None
) -> Sampling:
    """For deals of varying size: the places that nearly every deal shows, list by list."""
    found: dict[Slot, list[Group]] = defaultdict(list)
    for groups in deals:
        for slot, group in _by_slot(groups, first_label).items():
            found[slot].append(group)
    slots, drawn_from, names = {}, set(), []
    parts: list[tuple[Hands, list[int]]] = []
    for slot, groups in found.items():
        sizes = sorted([len(group.cards) for group in groups] + [0] * (len(deals) - len(groups)))
        if groups[0].is_optional:
            sizes = sizes[-len(groups) :]
        if not (width := sizes[int(_RARE * len(sizes))]):
            continue
        slots[slot] = width
        names += _seat_names([[group] for group in groups]) or [""]
        lists = [group.cards for group in groups if len(group.cards) >= width]
        is_sorted = options.sorted or not groups[0].in_order
        if options.sorted is False:
            places = [1] * width
        elif width == sizes[-1]:
            places = [width] if is_sorted else sorted_places(lists, pack)
        elif is_sorted or are_sorted(lists, pack):
            drawn_from.add(slot)
            places = [width]
        else:
            places = sorted_places([cards[:width] for cards in lists], pack)
        parts.append((lists, places))
    return Sampling(
        width=sum(slots.values()),
        slots=slots,
        first_label=first_label,
        optional=sum(width for slot, width in slots.items() if found[slot][0].is_optional),
        drawn_from=frozenset(drawn_from),
        **_shape_of(with_those_sorted_alike(parts), tuple(slots.values()), names),
    )


def _seat_names(deals: list[list[Group]]) -> list[str]:
    """The labels, without the words that change from deal to deal."""
    names = []
    for groups in zip(*deals[:50], strict=False):
        common = set.intersection(*(set(group.label.split()) for group in groups))
        names.append(" ".join(word for word in groups[0].label.split() if word in common))
    return names


def _trimmed(places: list[int]) -> list[int]:
    last = max((at for at, size in enumerate(places) if size > 1), default=-1)
    return places[: last + 1]


def _shape_of(places: list[int], groups: tuple[int, ...], names: list[str]) -> dict[str, Any]:
    if not 2 <= len(groups) <= _MOST_GROUPS:
        groups = ()
    are_named = all(names) and len(set(names)) == len(names) == len(groups)
    return {
        "hands": tuple(_trimmed(places)),
        "groups": groups,
        "seats": tuple(names) if are_named else (),
    }
