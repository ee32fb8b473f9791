"""Deciding what the cards of a text are: playing cards in some notation, or labels."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice

from deckcheck.audit.deals import JOKER, UNREADABLE
from deckcheck.audit.formats.columns import ColumnFormat, lines_of_columns
from deckcheck.audit.formats.table import (
    Header,
    TableFormat,
    WideTableFormat,
    find_header,
    wide_separator,
)
from deckcheck.audit.formats.text import (
    BLANK,
    HEADING,
    LINE,
    RUN,
    Boundary,
    Break,
    CardRow,
    TextFormat,
)
from deckcheck.audit.notations import damage
from deckcheck.audit.notations.choice import LABELS, choose_names
from deckcheck.audit.notations.forms import FieldForm
from deckcheck.audit.notations.grids import two_part_names
from deckcheck.audit.notations.labels import (
    KnownLabels,
    LabelScanner,
    PhraseScanner,
)
from deckcheck.audit.notations.names import NameScanner
from deckcheck.audit.notations.ranks import RankScanner
from deckcheck.audit.notations.scanning import Scanner, shape_of, whole_cards
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.reading.cutting import Stretch, cards_of, cut_at, nearly_all
from deckcheck.audit.reading.deck_cutter import whole_decks
from deckcheck.audit.reading.packs import (
    Pack,
    is_a_range,
    labelled_pack,
    likely_packs,
    shoe_dealt_from,
)
from deckcheck.audit.reading.sample import Sample
from deckcheck.audit.reading.stated_pack import StatedPack
from deckcheck.support.errors import CannotCheck
from refdeck import RANKS

_MOST_ROWS = 5000
_MOST_CARDS = 8000
_FEWEST_DEALS_OF_LABELS = 20
_WORDS_IN_A_SENTENCE = 4
_LINES_COMPARED = 200
_JOKERS = 2
_MUCH_LESS = 0.8


@dataclass
class SampledCards:
    """The sample as rows of cards, in one notation."""

    text: TextFormat
    sample: Sample
    stated: StatedPack | None = None
    listed: Sequence[str] = ()
    """The labels of the stated pack."""
    rows: list[CardRow] = field(default_factory=list)
    is_complete: bool = False

    def __post_init__(self) -> None:
        rows = chain.from_iterable(map(self.text.rows, self.sample.blocks))
        room = _MOST_CARDS
        for row in islice(rows, _MOST_ROWS):
            self.rows.append(row)
            if (room := room - len(row.cards)) < 0:
                break
        self.is_complete = self.sample.complete and next(rows, None) is None
        if self.is_complete:
            self.rows += self.text.finish()
        elif len(self.rows) > 1:
            self.rows.pop()  # It may be cut off.
        self.cards = cards_of(self.rows)
        self.readable = sum(card >= 0 for card in self.cards)

    @cached_property
    def _pack_and_decks(self) -> tuple[Pack, list[Stretch]] | None:
        """The pack or shoe whose whole decks hold most of the cards, and those decks."""
        marks = LINE, Boundary(Break.LIST), BLANK, HEADING, RUN
        divisions = [[row.cards for row in self.rows]]
        divisions += [list(map(cards_of, cut_at(self.rows, mark))) for mark in marks]
        best, covered = None, 0
        for pack in self._packs(divisions):
            decks = whole_decks(self.rows, pack)
            if best is None or len(decks) * pack.size > 1.05 * covered:
                best, covered = (pack, decks), len(decks) * pack.size
            if covered >= 0.9 * len(self.cards):
                break
        if best and not covered and not self.stated:
            return shoe_dealt_from(best[0], divisions), []
        return best

    def _packs(self, divisions: list[list[list[int]]]) -> Iterator[Pack]:
        scanner = self.text.scanner
        labels = scanner if isinstance(scanner, LabelScanner) else None
        if isinstance(scanner, KnownLabels) and self.stated and not self.listed:
            yield self.stated.of_known_labels(scanner, self.cards)
        elif isinstance(scanner, KnownLabels):
            yield from labelled_pack(scanner, scanner.pack).shoes()
        elif self.stated is None:
            yield from likely_packs(labels, divisions, self.sample.subject)
        elif labels:
            yield self.stated.of_labels(labels, self.listed, self.cards)
        else:
            yield self.stated.of_playing_cards(scanner, self.cards)

    @property
    def has_a_pack(self) -> bool:
        return self._pack_and_decks is not None

    @property
    def pack(self) -> Pack:
        assert self._pack_and_decks is not None
        return self._pack_and_decks[0]

    @property
    def decks(self) -> list[Stretch]:
        return self._pack_and_decks[1] if self._pack_and_decks else []

    def mixes_spellings(self) -> bool:
        """Whether most lines spell their cards in two ways, so that half may be no cards."""
        scanner = self.text.scanner
        if not isinstance(scanner, NameScanner):
            return False
        splits = (self.text.splits[line] for line in self.sample.raw_lines[:_LINES_COMPARED])
        styles = [Counter(map(scanner.form.style_of, split.texts)) for split in splits]
        mixed = sum(each.total() - max(each.values(), default=0) for each in styles)
        return mixed > sum(each.total() for each in styles) / 4

    @property
    def is_mostly_decks(self) -> bool:
        return self.has_a_pack and 2 * len(self.decks) * self.pack.size > len(self.cards)

    def labels_are_cards(self) -> bool:
        """Any text is a list of words, so words must behave like a deck to be taken for one."""
        if not self.readable or self._pack_and_decks is None:
            return False
        pack, decks = self._pack_and_decks
        is_numbered = is_a_range(pack.labels) and len(pack.labels) >= 3
        only_counts = (
            len(decks) == 1 and self.rows[0].label and cards_of(decks[0]) == [*pack.copies]
        )
        if is_numbered and ((decks and not only_counts) or len(pack.labels) == 52):
            return True
        if self.is_mostly_decks:
            shapes = set(map(shape_of, pack.labels))
            are_serial = len(shapes) == 1 and pack.size >= 5 and shapes != {"#"}
            are_serial &= len(decks) > 1 or " " not in pack.labels[0]
            is_usual = pack.size == 52 and not all(label.isalpha() for label in pack.labels)
            return are_serial or is_usual or len({tuple(cards_of(deck)) for deck in decks}) > 1
        if not is_numbered and _are_sentences(self.rows):
            return False
        # Each label recurs, about as often as any other, and none keeps to the head of its row.
        counts = Counter(card for card in self.cards if card in pack.copies)
        heads = Counter(row.cards[0] for row in self.rows if row.cards)
        return (
            len(counts) >= (_FEWEST_DEALS_OF_LABELS if is_numbered else 8)
            and (len(self.rows) >= _FEWEST_DEALS_OF_LABELS or len(counts) == 52)
            and counts.total() >= max(2.8 * len(counts), 0.9 * len(self.cards))
            and max(counts.values()) <= 0.3 * counts.total()
            and max(heads.values()) <= max(0.6 * heads.total(), 3)
            and (is_numbered or len(counts) == 52 or not pack.labels[0].isdecimal())
        )


def _are_sentences(rows: Sequence[CardRow]) -> bool:
    """Sentences come again word for word, and hands hardly ever do."""
    long = [tuple(row.cards) for row in rows if len(row.cards) >= _WORDS_IN_A_SENTENCE]
    again = sum(map(len, long)) - sum(map(len, set(long)))
    return again > len(cards_of(rows)) / 3


def _text_format(scanner: Scanner, header: Header | None, sample: Sample) -> TextFormat:
    if header:
        return TableFormat(scanner, header, sample.subject)
    lines = list(whole_cards(sample.raw_lines, scanner.ends_within_a_card))
    if separator := wide_separator(scanner, lines):
        return WideTableFormat(scanner, lines, sample.subject, separator)
    return TextFormat(scanner, lines, sample.subject)


def _header_of(sample: Sample, options: ReadOptions) -> Header | None:
    return find_header(sample.lines) if options.format in (None, TableFormat.name) else None


def by_name(
    sample: Sample, options: ReadOptions, stated: StatedPack | None = None
) -> SampledCards | None:
    """The sample as playing cards, if it holds any."""
    for header in dict.fromkeys([_header_of(sample, options), None]):
        lines = header.cards_in(sample.lines[:_MOST_ROWS]) if header else sample.lines
        scanner = choose_names(lines, options.notation, sample.subject)
        if (
            scanner
            and (found := SampledCards(_text_format(scanner, header, sample), sample, stated)).cards
        ):
            return found
    return None


def _by_label(sample: Sample, options: ReadOptions, stated: StatedPack | None) -> SampledCards:
    header = _header_of(sample, options)
    lines = header.cards_in(sample.lines) if header else sample.lines
    text = "\n".join(lines)

    def is_in_the_input(name: str) -> bool:
        return re.search(rf"(?<![\w.]){re.escape(name)}(?!\w)", text) is not None

    listed = stated.labels(is_in_the_input) if stated else []
    scanner = LabelScanner(lines[:_MOST_ROWS], listed)
    return SampledCards(_text_format(scanner, header, sample), sample, stated, listed)


def find_cards(sample: Sample, options: ReadOptions) -> SampledCards:
    found = _by_name_or_label(sample, options)
    if options.cards or options.deal_ends or not found.has_a_pack:
        return found
    size = len(found.pack.copies)
    lines = lines_of_columns(found.rows, size)
    if lines == size:
        text = ColumnFormat(found.text.scanner, sample.raw_lines, sample.subject, size)
        return SampledCards(text, sample, found.stated, found.listed)
    if lines and len(found.rows[0].cards) > size:
        raise CannotCheck(
            f"{sample.subject}: it has a deck in each column, which is read only for up to "
            f"{_MOST_CARDS // size} columns; write a deck a line"
        )
    return found


def _within_sentences(labelled: SampledCards) -> SampledCards | None:
    """The sample as cards among other text, unless taking every word for a card does as well."""
    sample, lines = labelled.sample, labelled.sample.lines[:_MOST_ROWS]

    def read(scanner: KnownLabels) -> SampledCards:
        text = TextFormat(scanner, sample.raw_lines, sample.subject)
        return SampledCards(text, sample, labelled.stated, labelled.listed)

    if labelled.listed:
        are_listed = nearly_all(card in labelled.pack.copies for card in labelled.cards)
        found = None if are_listed else read(PhraseScanner(labelled.listed))
        return found if found and found.cards else None
    is_plain = labelled.labels_are_cards()
    if (
        is_plain
        and labelled.is_mostly_decks
        and _vary(labelled.rows)
        and not labelled.pack.has_copies
    ):
        return None
    for scanner in PhraseScanner(two_part_names(lines)), RankScanner(lines):
        if scanner.pack and (found := read(scanner)).cards and not _ignores_suits(found):
            return None if is_plain and _reads_as_well(labelled, found) else found
    return None


def _ignores_suits(found: SampledCards) -> bool:
    """Whether ranks were read alone although their suits are printed too."""
    if not isinstance(found.text.scanner, RankScanner):
        return False
    lines = found.sample.lines[:_MOST_ROWS]
    return 2 * sum(map(damage.names_a_suit, lines)) > len({(r.run, r.line) for r in found.rows})


def _vary(rows: Sequence[CardRow]) -> bool:
    """Whether most runs have cards of their own."""
    runs = [tuple(cards_of(run)) for run in cut_at(rows, RUN)]
    return 2 * len(set(runs)) > len(runs)


def _reads_as_well(labelled: SampledCards, found: SampledCards) -> bool:
    """Whether the labels hold those cards, and besides them only more cards, as tarot has."""
    kinds = len(set(found.cards))
    if labelled.is_mostly_decks and _vary(found.rows) and not _vary(labelled.rows):
        return False  # They are the words that every run prints.
    if labelled.is_mostly_decks:
        return not found.is_mostly_decks or 0 <= len(labelled.pack.copies) - kinds <= _JOKERS
    if labelled.readable < _MUCH_LESS * found.readable:
        return False
    if isinstance(found.text.scanner, RankScanner):
        return len(labelled.pack.copies) == kinds
    commonest, usual = (max(Counter(each.cards).values()) for each in (labelled, found))
    return commonest <= 2 * usual


def _by_name_or_label(sample: Sample, options: ReadOptions) -> SampledCards:
    stated = StatedPack(options.pack) if options.pack is not None else None
    named = by_name(sample, options, stated)
    if named and (_are_only_mentioned(named) or (not options.notation and _has_own_suits(named))):
        named = None
    if options.notation not in (None, LABELS):
        if named is None:
            raise sample.no_cards()
        return named
    is_far_off = named is not None and (_lacks_many(named) or _doubles_many(named))
    if named and _is_convincing(named) and not is_far_off:
        return named
    labelled = _by_label(sample, options, stated)
    if named and is_far_off and labelled.decks and len(labelled.pack.copies) == named.pack.size:
        return labelled
    if named and _is_convincing(named):
        return named
    in_sentences = _within_sentences(labelled)
    # Labels must explain much more: one bad card in every deck is no new set of labels.
    if in_sentences and (named is None or named.readable < _MUCH_LESS * in_sentences.readable):
        return in_sentences
    if named is None:
        is_asked_for = bool(options.notation or stated) and labelled.readable > 0
        if labelled.labels_are_cards() or (is_asked_for and labelled.has_a_pack):
            return labelled
        raise sample.no_cards()
    explain_more = named.readable < _MUCH_LESS * labelled.readable or _counts_from_zero(named)
    return labelled if explain_more and (labelled.labels_are_cards() or labelled.listed) else named


def _has_own_suits(named: SampledCards) -> bool:
    """As a Spanish pack has: two of its suits are also Portuguese words for ours."""
    scanner = named.text.scanner
    if not isinstance(scanner, NameScanner):
        return False
    parts = scanner.form.parts
    ranks = {card % 13 for card in named.cards if 0 <= card < JOKER}
    return len(parts.learnt.keys() & parts.suits.keys()) > 1 and len(ranks) < len(RANKS)


def _lacks_many(named: SampledCards) -> bool:
    """Whether much of the pack never appears, as when only some of the codes look like cards."""
    distinct = len(set(named.cards))
    is_well_covered = named.readable > 2 * distinct
    return is_well_covered and 0.5 < distinct / named.pack.size < 0.9


def _doubles_many(named: SampledCards) -> bool:
    """Whether it is far from whole decks, as when the halves of cards are paired wrongly."""
    size = named.pack.size
    return not named.decks and named.pack.surplus(named.cards[size : 2 * size]) > size / 10


def _is_convincing(named: SampledCards) -> bool:
    suits = {card // 13 for card in set(named.cards) if 0 <= card < JOKER}
    scanner = named.text.scanner
    has_fields = isinstance(scanner, NameScanner) and isinstance(scanner.form, FieldForm)
    words = sum(line.count(" ") + line.count(",") + 1 for line in named.sample.lines[:_MOST_ROWS])
    return (
        len(suits) > 2
        and named.cards.count(UNREADABLE) < 0.2 * len(named.cards)
        and (named.readable >= 52 or named.readable > words / 10 or has_fields)
        and not _counts_from_zero(named)
    )


def _are_only_mentioned(named: SampledCards) -> bool:
    """Whether the cards are a few stray words, or a small part of a layout that we cannot read."""
    lines = list(filter(None, named.sample.lines[:_MOST_ROWS]))
    if len(lines) == 1 and re.match(r"(?i)\W*[a-z]{2,}\W+c1\W+c2\b", lines[0]):
        return True  # It is the header of an empty table.
    if len(lines) <= 3 * len(named.cards):
        return False
    if named.sample.blocks[0].run is None and named.readable == len(named.cards) < 4:
        return True
    unread = (line for line in lines if not named.text.splits[line].cards)
    return sum(map(damage.names_a_suit, unread)) > 3 * len(named.cards)


def _counts_from_zero(named: SampledCards) -> bool:
    scanner = named.text.scanner
    return isinstance(scanner, NameScanner) and scanner.form.counts_from_zero
