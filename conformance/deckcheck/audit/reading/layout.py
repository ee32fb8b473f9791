"""Finding, from a sample of rows, what divides one deck from the next."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain, pairwise
from statistics import mode

from deckcheck.audit.reading import vocabulary
from deckcheck.audit.reading.order import is_sorted
from deckcheck.audit.reading.packs import Pack
from deckcheck.audit.reading.rows import BLANK, HEADING, LINE, RUN, Row
from deckcheck.stats.shape import MAX_CARDS
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import counted

Group = list[Row]
_MOST_DECKS_IN_A_SHOE = 8
_MARKS_TRIED = 30


@dataclass
class Layout:
    pack: Pack
    size: int
    """How many cards of each deck are shown."""
    cuts: set[str]
    """The marks that never stand within a deck."""
    groups: list[Group]
    """The decks of the sample that this rests on."""
    start: list[int] = field(default_factory=list)
    """A sorted deck that comes first, with other deals after it."""
    notes: list[str] = field(default_factory=list)

    @property
    def description(self) -> str:
        if not self.groups:
            return "no regular layout"
        lines = mode(group[-1].line - group[0].line + 1 for group in self.groups)
        width = mode(len(row.cards) for group in self.groups for row in group)
        if lines == 1:
            own_lines = all(LINE in group[0].marks for group in self.groups)
            return "a deck a line" if own_lines else "decks one after another on a line"
        rows = "a card a line" if width == 1 else f"rows of {width}"
        if lines >= 2 * self.size:
            rows = "a card over several lines"
        for mark, words in ((BLANK, "blank lines"), (HEADING, "headings")):
            if mark in self.cuts:
                return f"{rows}, with {words} between decks"
        return rows


def cards_of(rows: Iterable[Row]) -> list[int]:
    return list(chain.from_iterable(row.cards for row in rows))


def cut_at(rows: Sequence[Row], mark: str) -> list[Group]:
    groups: list[Group] = []
    for row in rows:
        if not groups or mark in row.marks or RUN in row.marks:
            groups.append([])
        groups[-1].append(row)
    return groups


def find_whole_decks(rows: Sequence[Row], packs: Iterable[Pack], shoes: bool) -> Layout | None:
    """The pack or shoe whose whole decks hold most of the cards; None if there is no pack."""
    total, best = len(cards_of(rows)), None
    for pack in packs:
        most = min(_MOST_DECKS_IN_A_SHOE, MAX_CARDS // pack.size) if shoes else 1
        for shoe in map(pack.shoe, range(1, most + 1)):
            groups = _whole_decks(rows, shoe)
            if best is None or len(groups) * shoe.size > len(best.groups) * best.size * 1.05:
                best = Layout(shoe, shoe.size, _marks_between(groups, rows, shoe.size), groups)
            if len(best.groups) * best.size >= 0.9 * total:
                return best
    return best


def _whole_decks(rows: Sequence[Row], pack: Pack) -> list[Group]:
    rows = [part for row in rows if row.cards for part in _deck_by_deck(row, pack.size)]
    cards = cards_of(rows)
    starts = list(accumulate((len(row.cards) for row in rows), initial=0))
    row_at = {start: index for index, start in enumerate(starts)}
    groups, index = [], 0
    while index < len(rows):
        start = starts[index]
        end = row_at.get(start + pack.size)
        if (
            end is not None
            and len(set(cards[start : start + pack.size])) == len(pack.copies)
            and pack.is_whole(cards[start : start + pack.size])
            and not any(RUN in row.marks for row in rows[index + 1 : end])
        ):
            groups.append(rows[index:end])
            index = end
        else:
            index += 1
    return groups


def _deck_by_deck(row: Row, size: int) -> list[Row]:
    if len(row.cards) < 2 * size:
        return [row]
    return [
        Row(row.cards[at : at + size], row.line, row.run, set() if at else row.marks, row.title)
        for at in range(0, len(row.cards), size)
    ]


def _marks_between(groups: Sequence[Group], rows: Sequence[Row], size: int) -> set[str]:
    inside = Counter(mark for group in groups for row in group[1:] for mark in row.marks)
    everywhere = Counter(mark for row in rows for mark in row.marks)
    decks = sum(len(row.cards) for row in rows) / size
    # A row that holds many decks is in `groups` as pieces, the first of which shares its marks.
    ends = {id(group[-1].marks) for group in groups}
    edges = [group[0] for group in groups]
    edges += [row for before, row in pairwise(rows) if id(before.marks) in ends]
    at_edges = {mark for row in edges for mark in row.marks}
    return {RUN} | {
        mark
        for mark, count in everywhere.items()
        if count >= decks / 4 and inside[mark] <= len(groups) / 10
        if mark in at_edges or vocabulary.mentions(mark, "hand_words", "deck_words")
        if not mark.startswith("width")
    }


def find_start(layout: Layout, rows: Sequence[Row], named: bool) -> list[int]:
    """The first deck, if it is sorted and something else follows it."""
    if not layout.groups or layout.groups[0][0].marks is not rows[0].marks:
        return []
    first = cards_of(layout.groups[0])
    if not is_sorted(first, layout.pack, named):
        return []
    cards = cards_of(rows)
    return [] if cards == (first * (len(cards) // len(first) + 1))[: len(cards)] else first


def find_parts(rows: Sequence[Row], pack: Pack, stated: int | None, name: str) -> Layout:
    """The layout of an input with no whole deck: parts of decks, or decks that are all broken."""
    rows = [row for row in rows if row.cards]
    cuttings = _regular_cuttings(rows, pack)
    if stated is not None:
        return _stated_parts(rows, pack, stated, cuttings, name)
    if not cuttings:
        return _irregular(rows, pack, name)
    notes = []
    for (size, marks, groups), finer in zip(cuttings, [*cuttings[1:], None], strict=True):
        if finer and finer[0] > 1 and _dealt_apart(groups, finer[2], pack):
            notes = [
                f"Cards recur from one group of {finer[0]} to the next, so each group was taken "
                f"to come from its own shuffle. If {size} cards come from one, use --cards {size}."
            ]
            continue
        if len(groups) == 1 and size > 1.5 * pack.size:
            continue
        layout = Layout(pack, size, marks, groups, notes=notes)
        if LINE in marks and sum(RUN in row.marks for row in rows) < len(groups) / 2:
            layout = _by_period(layout, rows, name)
        return _short_or_part(layout)
    return _irregular(rows, pack, name)


Cutting = tuple[int, set[str], list[Group]]


def _regular_cuttings(rows: Sequence[Row], pack: Pack) -> list[Cutting]:
    """Each size that some marks cut the rows into, with those marks. The largest comes first."""
    counts = Counter(mark for row in rows for mark in row.marks)
    ranked = sorted(counts, key=lambda mark: (-counts[mark], mark))
    found: dict[int, Cutting] = {}
    for mark in dict.fromkeys([RUN, LINE, *ranked[:_MARKS_TRIED]]):
        groups = cut_at(rows, mark)
        sizes = Counter(sum(len(row.cards) for row in group) for group in groups)
        size = max(sizes, key=lambda size: (sizes[size], size))
        # Small deals of many sizes are a game's doing; only near a whole deck are they damage.
        share = 0.5 if size > pack.size / 2 or len(groups) < 10 else 0.8
        regular = sizes[size] >= share * len(groups)
        regular &= 2 * size * sizes[size] >= sum(sizes.elements())
        evident = sizes[size] > 1 or len(groups) == 1 or mark == LINE
        if regular and evident and size <= 1.5 * pack.size:
            if size not in found or sizes[size] > _fitting(found[size]):
                found[size] = size, {RUN}, groups
            if list(map(len, groups)) == list(map(len, found[size][2])):
                found[size][1].add(mark)
    return sorted(found.values(), key=lambda cutting: -cutting[0])


def _fitting(cutting: Cutting) -> int:
    return sum(len(cards_of(group)) == cutting[0] for group in cutting[2])


def _repeats_by_chance(size: int, part: int, pack: Pack) -> float:
    """How many cards recur among `size`, if each `part` of them has a shuffle of its own."""
    return size - pack.size * (1 - math.pow(1 - min(part / pack.size, 1), size / part))


def _dealt_apart(groups: list[Group], parts: list[Group], pack: Pack) -> bool:
    size, part = (mode(len(cards_of(group)) for group in each) for each in (groups, parts))
    if any(vocabulary.mentions(row.title, "player_words") for row in groups[0]):
        return False
    if size == pack.size and (len(groups) > 1 or 4 * part >= size):
        return False
    within = sum(pack.surplus(cards_of(group)) for group in parts)
    across = sum(pack.surplus(cards_of(group)) for group in groups) - within
    chance = len(groups) * _repeats_by_chance(size, part, pack)
    return across > 0 and across >= 0.4 * chance and (size <= pack.size // 2 or within < across / 5)


def _by_period(layout: Layout, rows: Sequence[Row], name: str) -> Layout:
    """Unmarked lines belong together if cards do not recur among them as chance would have it."""
    pack, part, lines = layout.pack, layout.size, layout.groups
    for count in range(pack.size // part, 1, -1):
        groups = [
            list(chain.from_iterable(lines[at : at + count]))
            for at in range(0, len(lines) - count + 1, count)
        ][:600]
        chance = len(groups) * _repeats_by_chance(count * part, part, pack)
        if chance >= 16 and sum(pack.surplus(cards_of(group)) for group in groups) <= chance / 7:
            note = (
                f"No card recurs within each {count} lines, so they were taken to come from one "
                "shuffle; --cards says otherwise."
            )
            return Layout(pack, count * part, {RUN}, groups, notes=[note])
    if part == 1 and len(rows) > 1:
        raise CannotCheck(
            f"{name}: a card a line, and nothing shows where one deck ends; say how many cards "
            f"come from each shuffle, as with --cards 1 or --cards {pack.size}"
        )
    return layout


def _short_or_part(layout: Layout) -> Layout:
    """Nearly a whole deck, or the same cards every time, is a deck that lacks some."""
    pack, size = layout.pack, layout.size
    same_cards = len(set(cards_of(chain.from_iterable(layout.groups)))) <= size
    in_hands = any(vocabulary.mentions(row.title, "player_words") for row in layout.groups[0])
    if size >= pack.size:
        layout.size = pack.size
    elif size > pack.size / 2 and (size >= pack.size - 2 or same_cards):
        if in_hands and (len(layout.groups) == 1 or not same_cards):
            return layout
        layout.size = pack.size
        layout.notes.append(
            f"If {counted(size, 'card')} are meant, name the pack with --pack, or use "
            f"--cards {size} for the top of a whole deck."
        )
    return layout


def _irregular(rows: Sequence[Row], pack: Pack, name: str) -> Layout:
    for mark in (RUN, BLANK, HEADING, LINE):
        groups = cut_at(rows, mark)
        sizes = [len(cards_of(group)) for group in groups]
        if sum(pack.size / 2 < size <= 1.5 * pack.size for size in sizes) >= len(sizes) / 2:
            return Layout(pack, pack.size, {RUN, mark}, groups)
    widths = sorted({len(row.cards) for row in rows})
    if widths[-1] > 1.5 * pack.size:
        return Layout(pack, pack.size, {RUN, LINE}, [])
    raise CannotCheck(
        f"{name}: holds no whole deck, and its deals differ in size; print the same number of "
        "cards from each shuffle, and give that number with --cards"
    )


def _stated_parts(
    rows: Sequence[Row], pack: Pack, size: int, cuttings: list[Cutting], name: str
) -> Layout:
    if size > pack.size:
        raise CannotCheck(
            f"--cards {size}: the pack has only {pack.size} cards; name a larger one with --pack"
        )
    for cut_size, marks, groups in cuttings:
        if cut_size == size:
            return Layout(pack, size, marks, groups)
    if size == pack.size:
        near = [cutting for cutting in cuttings if cutting[0] > size / 2]
        return Layout(pack, size, near[0][1], near[0][2]) if near else Layout(pack, size, {RUN}, [])
    width = mode(len(row.cards) for row in rows)
    if size % width and width % size:
        raise CannotCheck(f"--cards {size}: {name} has its cards in rows of {width}")
    count = max(size // width, 1)
    groups = [list(rows[at : at + count]) for at in range(0, len(rows), count)]
    return Layout(pack, size, {RUN}, groups)
