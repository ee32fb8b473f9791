"""Deciding from the sample how a whole input is read: notation, pack and layout."""

from dataclasses import dataclass, field, replace

from deckcheck.audit.reading.choice import LABELS, choose_names
from deckcheck.audit.reading.grouping import StartFilter
from deckcheck.audit.reading.labels import LabelScanner
from deckcheck.audit.reading.layout import (
    Layout,
    cards_of,
    find_parts,
    find_start,
    find_whole_decks,
)
from deckcheck.audit.reading.names import NameScanner
from deckcheck.audit.reading.order import is_sorted
from deckcheck.audit.reading.packs import Pack, is_a_range, likely_packs, named_pack, stated_pack
from deckcheck.audit.reading.pbn import PbnReader, is_pbn
from deckcheck.audit.reading.rows import LINE, RUN, Row, RowReader
from deckcheck.audit.reading.sample import Sample, cannot_read
from deckcheck.audit.reading.scanning import DAMAGED, Scanner
from deckcheck.audit.reading.tables import Table, find_table
from deckcheck.support.errors import CannotCheck


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    notation: str | None = None
    pack: str | None = None
    cards: int | None = None


@dataclass
class Survey:
    reader: RowReader | PbnReader
    scanner: Scanner | None
    table: Table | None = None
    rows: list[Row] = field(default_factory=list)
    layout: Layout = field(init=False)
    start_apart: bool = False
    """The sorted deck is the only whole one, so it is taken out before rows are grouped."""

    @property
    def named(self) -> bool:
        return self.scanner is None or self.scanner.named

    @property
    def ranks_in_doubt(self) -> bool:
        return isinstance(self.scanner, NameScanner) and self.scanner.counts_from_zero

    @property
    def notation(self) -> str:
        return self.scanner.description if self.scanner else "Portable Bridge Notation"

    @property
    def layout_description(self) -> str:
        if self.scanner is None:
            return "four hands a deal"
        return self.table.description if self.table else self.layout.description

    def read(self, sample: Sample) -> "Survey":
        self.rows = [row for block in sample.blocks for row in self.reader.rows(block)]
        self.rows += self.reader.finish() if sample.complete else []
        return self


def _card_lines(sample: Sample, table: Table | None) -> list[str]:
    if table is None:
        return sample.lines
    return [selected[0] for selected in map(table.select, sample.lines) if selected]


def by_name(sample: Sample, name: str, notation: str | None, *, replays: bool) -> Survey | None:
    """The reading of the sample as named cards, if there is one."""
    if notation is None and is_pbn(sample.lines):
        return Survey(PbnReader(every_table=replays), None).read(sample)
    table = find_table(sample.lines)
    for tried in dict.fromkeys([table, None]):
        if scanner := choose_names(_card_lines(sample, tried), notation, name):
            found = Survey(RowReader(scanner, tried, sample.lines, name), scanner, tried)
            if cards_of(found.read(sample).rows):
                return found
    return None


def survey(sample: Sample, name: str, options: ReadOptions) -> Survey:
    named = by_name(sample, name, options.notation, replays=False)
    cards = cards_of(named.rows) if named else []
    if named and named.scanner is None:
        named.layout = Layout(named_pack(52, 0), 52, {RUN, LINE}, [])
        return named
    refusal = None
    if named:
        try:
            _lay_out(named, sample, name, options)
        except CannotCheck as error:
            refusal = error
        else:
            if _covered(named) > len(cards) / 2 and len(cards) > 104:
                return named
    if options.notation in (None, LABELS):
        labelled = _by_label(sample, name, options, alone=named is None)
        read = sum(card >= 0 for card in cards)
        # Labels must explain much more: one bad card in every deck is no new set of labels.
        if labelled and (
            not named
            or (named.ranks_in_doubt and _covered(labelled))
            or (read < 0.8 * _covered(labelled) and not _covered(named))
            or (read < 0.1 * len(cards_of(labelled.rows)) and not _covered(named))
        ):
            return labelled
    mentioned = sum(map(bool, sample.lines)) > 3 * len(cards) and min(cards, default=0) >= 0
    if named is None or (mentioned and len(cards) < 4 and sample.blocks[0].run is None):
        raise sample.no_cards(name)
    if refusal:
        slips = (row.slips[0] for row in named.rows if DAMAGED in row.cards)
        slip = next(slips, None)
        raise CannotCheck(f"{name}, {cannot_read(slip)}") if slip else refusal
    return named


def _covered(found: Survey) -> int:
    """How many cards of the sample stand in whole decks."""
    layout = getattr(found, "layout", None)
    decks = map(cards_of, layout.groups) if layout else ()
    return sum(len(deck) for deck in decks if found.layout.pack.is_whole(deck))


def _by_label(sample: Sample, name: str, options: ReadOptions, alone: bool) -> Survey | None:
    table = find_table(sample.lines)
    scanner = LabelScanner(_card_lines(sample, table))
    found = Survey(RowReader(scanner, table, sample.lines, name), scanner, table).read(sample)
    if not cards_of(found.rows):
        return None
    stated = options.notation == LABELS or options.pack is not None
    try:
        _lay_out(found, sample, name, options)
    except CannotCheck:
        numbered = any(map(_is_numbered, likely_packs(scanner, cards_of(found.rows))))
        if alone and (stated or numbered):
            raise
        return None
    pack, decks = found.layout.pack, [tuple(cards_of(group)) for group in found.layout.groups]
    whole = [deck for deck in decks if pack.is_whole(deck)]
    counted_off = is_a_range(pack.labels) and pack.size >= 3
    shuffled = len(set(whole)) > 1 and _covered(found) > len(cards_of(found.rows)) / 2
    # Any text is a list of words, so words must behave like a deck to be taken for one.
    usual = len(pack.labels) == 52 and (
        counted_off
        or sum(map(len, decks)) >= 150
        or (len(whole) == 1 and not all(label.isalpha() for label in pack.labels))
    )
    parts = counted_off and len(decks) >= 20 and pack.size >= 20
    return found if stated or shuffled or usual or parts or (counted_off and whole) else None


def _is_numbered(pack: Pack) -> bool:
    return is_a_range(pack.labels) and pack.size == 52


def _lay_out(found: Survey, sample: Sample, name: str, options: ReadOptions) -> None:
    assert found.scanner is not None
    rows, cards = found.rows, cards_of(found.rows)
    if not sample.complete and len(rows) > 20:
        rows = rows[:-1]
    if options.pack is None:
        packs = likely_packs(found.scanner, cards)
    else:
        packs = iter([stated_pack(options.pack, found.scanner, cards)])
    layout = find_whole_decks(rows, packs, shoes=options.pack is None)
    if layout is None:
        raise sample.no_cards(name)
    layout.start = find_start(layout, rows, found.named)
    shuffled = any(not is_sorted(cards_of(g), layout.pack, found.named) for g in layout.groups)
    in_part = options.cards is not None and options.cards != layout.size
    if in_part or not layout.groups or (layout.start and not shuffled):
        starts = StartFilter(layout.start)
        rest = [kept for row in rows for kept in starts.add(row)] + starts.flush()
        if layout.groups and not cards_of(rest):
            rest, layout.start = rows, []
        if layout.groups and not layout.start and not in_part:
            found.layout = layout
            return
        layout = replace(find_parts(rest, layout.pack, options.cards, name), start=layout.start)
        found.start_apart = bool(layout.start)
    found.layout = layout
