"""The fast path: stretches of input that all have one shape, read with numpy.

It takes only text that is, byte for byte, a valid deal as the sample spelt one. The rest is left
to the plain reader, which stays the definition.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, takewhile

import numpy as np
from numpy.typing import NDArray

from deckcheck.audit.deals import Codes, ValidDecks
from deckcheck.audit.formats.rows import CardRow
from deckcheck.audit.formats.text import TextFormat
from deckcheck.audit.notations.scanning import WORD, clean
from deckcheck.audit.reading.packs.pack import Pack
from deckcheck.audit.source import Block, count_lines, decode

Offsets = NDArray[np.intp]

_NO_CARD = 255
_WORD_BYTES = 8
_LONGEST_CARD = 96
_PADDING = bytes(_LONGEST_CARD + _WORD_BYTES)
_MASKS = np.array([(1 << 8 * length) - 1 for length in range(_WORD_BYTES + 1)], np.uint64)
_HASH_BITS = 16
_CARDS_STUDIED = 3000


def _words_at(
    text: bytes, starts: Offsets, lengths: Offsets, offset: int = 0
) -> NDArray[np.uint64]:
    """Eight bytes of each span, with zeros for what lies past its end."""
    at_every_byte: NDArray[np.uint64] = np.ndarray(
        len(text) - 7 - offset, "<u8", text, offset, (1,)
    )
    return at_every_byte[starts] & _MASKS.take(lengths - offset, mode="clip")


class _Lexicon:
    """Looks up spans of text by a perfect hash."""

    def __init__(self, spellings: Sequence[bytes]) -> None:
        count, words = len(spellings), -(-max(map(len, spellings)) // _WORD_BYTES)
        padded = b"".join(text.ljust(words * _WORD_BYTES, b"\0") for text in spellings)
        self._words = np.zeros((words, 256), np.uint64)
        self._words[:, :count] = np.frombuffer(padded, "<u8").reshape(-1, words).T
        multipliers = np.random.default_rng(0)
        while True:
            self._multipliers = multipliers.integers(1 << 63, size=words, dtype=np.uint64) * 2 + 1
            slots = self._slots(list(self._words[:, :count]))
            if len(set(slots.tolist())) == count:
                break
        self._by_slot = np.full(1 << _HASH_BITS, _NO_CARD, np.uint8)
        self._by_slot[slots] = range(count)

    def _slots(self, words: list[NDArray[np.uint64]]) -> NDArray[np.int64]:
        mixed: NDArray[np.uint64] = words[0] * self._multipliers[0]
        for word, multiplier in zip(words[1:], self._multipliers[1:], strict=True):
            mixed += (word ^ word >> np.uint64(32)) * multiplier
        mixed >>= np.uint64(64 - _HASH_BITS)
        return mixed.view(np.int64)

    def codes(self, padded: bytes, starts: Offsets, ends: Offsets) -> Codes:
        lengths = ends - starts
        offsets = range(0, len(self._words) * _WORD_BYTES, _WORD_BYTES)
        words = [_words_at(padded, starts, lengths, offset) for offset in offsets]
        codes = self._by_slot.take(self._slots(words))
        places = codes.astype(np.intp)
        # Text holds no zero byte, so a span that fits in the words is told by them alone.
        wrong = lengths > len(words) * _WORD_BYTES
        for word, expected in zip(words, self._words, strict=True):
            wrong |= expected.take(places) != word
        codes[wrong] = _NO_CARD
        return codes


def _are_valid(codes: Codes, pack: Pack) -> NDArray[np.bool_]:
    if pack.has_copies or pack.size > 64:
        whole = np.repeat(np.arange(len(pack.copies)), list(pack.copies.values()))
        return np.asarray((np.sort(codes, axis=1, kind="stable") == whole).all(axis=1))
    # A shift past the word gives 0, so each half sees only its own cards, and neither _NO_CARD.
    columns = np.ascontiguousarray(codes.T).astype(np.uint32)
    halves = (np.uint32(1) << shifts for shifts in (columns, columns - np.uint32(32)))
    distinct = sum(np.bitwise_count(np.bitwise_or.reduce(half, axis=0)) for half in halves)
    return np.asarray(distinct == codes.shape[1])


def _part_of(block: Block, start: int, end: int | None, line: int) -> Block:
    last_break = block.data.rfind(b"\n", 0, start)
    before = block.data[last_break + 1 : start]
    column = len(before) if before.isascii() else len(decode(before))
    return Block(
        block.data[start:end], line, block.run, column if last_break >= 0 else column + block.column
    )


class BorderedDeals:
    """Deals with one text between their cards, and another between one deal and the next."""

    def __init__(
        self, spellings: list[bytes], between: bytes, border: bytes, pack: Pack, width: int
    ) -> None:
        self._between, self._pack, self._width = between, pack, width
        self._border = re.compile(b"(%b)" % re.sub(rb"\d+", rb"[0-9]{1,20}", re.escape(border)))
        self._plain_border = None if re.search(rb"\d", border) else border
        self._divides_at = re.compile(rb"\n" if b"\n" in border else rb"[\]}],")
        self.headings = sum(bool(WORD.search(line)) for line in decode(border).split("\n")[1:-1])
        units = [spelling + between for spelling in spellings]
        counts = {byte: {unit.count(byte) for unit in units} for byte in between}
        anchors = [(min(count), byte) for byte, count in counts.items() if len(count) == 1]
        self._anchor = min(anchors, default=None)
        """How often a byte of the separator comes with each card, and that byte."""
        self._two_bytes = set(map(len, spellings)) == {2}
        self.usable = bool((self._two_bytes or anchors) and self._divides_at.search(border))
        if self._two_bytes:
            self._by_pair = np.full(1 << 16, _NO_CARD, np.uint8)
            self._by_pair[np.frombuffer(b"".join(spellings), "<u2")] = range(len(spellings))
            self._blank = np.frombuffer(between.join([b"\0\0"] * width), np.uint8)
            self._blank_mask = np.where(self._blank, 255, 0).astype(np.uint8)
        else:
            self._lexicon = _Lexicon(units)

    def read(self, block: Block, pending: int) -> Iterator[Block | ValidDecks]:
        if self._plain_border and self._two_bytes and (parts := self._in_step(block)):
            yield from parts
            return
        if self._plain_border:
            bodies = block.data.split(self._plain_border)
            borders = [self._plain_border] * (len(bodies) - 1)
        else:
            pieces = self._border.split(block.data)
            bodies, borders = pieces[::2], pieces[1::2]
        if len(bodies) < 3:
            yield block
            return
        lengths = np.fromiter(map(len, bodies), np.intp, len(bodies))
        read = self._read_fixed if self._two_bytes else self._read_anchored
        chosen, found = read(bodies[1:-1], lengths[1:-1])
        codes = np.zeros((len(bodies), self._width), np.uint8)
        valid = np.zeros(len(bodies), np.bool_)
        codes[chosen + 1], valid[chosen + 1] = found, _are_valid(found, self._pack)
        edges = (np.flatnonzero(valid[1:] != valid[:-1]) + 1).tolist()
        start, line, reached, offset = 0, block.line, 0, 0
        for edge in edges:
            offset += int(lengths[reached:edge].sum()) + sum(map(len, borders[reached:edge]))
            division = self._divides_at.search(borders[edge - 1])
            end = offset - len(borders[edge - 1]) + (division.end() if division else 0)
            if valid[edge]:
                yield _part_of(block, start, end, line)
            else:
                yield ValidDecks(codes[reached:edge], block.run)
            start, line, reached = end, line + count_lines(block.data, start, end), edge
        yield _part_of(block, start, None, line)

    def _read_fixed(self, bodies: list[bytes], lengths: Offsets) -> tuple[Offsets, Codes]:
        chosen = np.flatnonzero(lengths == len(self._blank))
        if not len(chosen):
            return chosen, np.zeros((0, self._width), np.uint8)
        text = b"".join(bodies if len(chosen) == len(bodies) else [bodies[at] for at in chosen])
        return chosen, self._fixed_codes(np.frombuffer(text, np.uint8).reshape(len(chosen), -1))

    def _fixed_codes(self, lines: NDArray[np.uint8]) -> Codes:
        """Each row begins with the text of one deal."""
        strides = lines.shape[1], 2 + len(self._between)
        pairs: NDArray[np.uint16] = np.ndarray((len(lines), self._width), "<u2", lines, 0, strides)
        codes = self._by_pair.take(pairs)
        if (differs := (lines[:, : len(self._blank)] & self._blank_mask) != self._blank).any():
            codes[differs.any(axis=1)] = _NO_CARD
        return codes

    def _in_step(self, block: Block) -> list[Block | ValidDecks]:
        """A block with nothing but valid deals, as most are, need not be split up first."""
        border, data = self._plain_border or b"", block.data
        first, last = data.find(border), data.rfind(border)
        count, rest = divmod(last - first, len(self._blank) + len(border))
        if rest or not count or not (division := self._divides_at.search(border)):
            return []
        lines = np.frombuffer(data, np.uint8, last - first, first + len(border)).reshape(count, -1)
        codes = self._fixed_codes(lines)
        are_bordered = (lines[:, len(self._blank) :] == np.frombuffer(border, np.uint8)).all()
        if not (are_bordered and _are_valid(codes, self._pack).all()):
            return []
        start, end = first + division.end(), last + division.end()
        line = block.line + data.count(b"\n", 0, start) + count * border.count(b"\n")
        return [
            _part_of(block, 0, start, block.line),
            ValidDecks(codes, block.run),
            _part_of(block, end, None, line),
        ]

    def _read_anchored(self, bodies: list[bytes], lengths: Offsets) -> tuple[Offsets, Codes]:
        assert self._anchor is not None
        (per_card, anchor), between = self._anchor, self._between
        text = between.join([*bodies, _PADDING])
        body_ends = (lengths + len(between)).cumsum()
        anchors = np.flatnonzero(np.frombuffer(text, np.uint8) == anchor)
        counts = np.diff(anchors.searchsorted(body_ends), prepend=0)
        fits = counts == per_card * self._width
        if not fits.all():
            anchors = anchors[fits.repeat(counts)]
        ends = anchors[per_card - 1 :: per_card].reshape(-1, self._width)
        ends = ends + (len(between) - between.rindex(anchor))
        starts = np.empty_like(ends)
        starts[:, 0], starts[:, 1:] = (body_ends - lengths - len(between))[fits], ends[:, :-1]
        codes = self._lexicon.codes(text, starts, ends)
        codes[ends[:, -1] != body_ends[fits]] = _NO_CARD
        return np.flatnonzero(fits), codes


@dataclass
class CardALine:
    """Whole decks with nothing between them. Each line has the same fields, some of them a card."""

    lexicon: _Lexicon
    separator: bytes
    fields: int
    first: int
    last: int
    steady_fields: list[int]
    """Those that do not change within a deck, such as its number."""
    pack: Pack
    headings = 0

    def read(self, block: Block, pending: int) -> Iterator[Block | ValidDecks]:
        size, data = self.pack.size, np.frombuffer(block.data, np.uint8)
        is_end = data == ord("\n")
        lines = int(np.count_nonzero(is_end))
        ends = np.flatnonzero(is_end | (data == self.separator[0]) if self.fields > 1 else is_end)
        # The first deck goes to the plain reader, which then knows where it stands.
        head = size - pending % size
        decks = (lines - head) // size
        if decks < 1 or len(ends) != lines * self.fields:
            yield block
            return
        text, span = block.data + _PADDING, slice(head * self.fields - 1, None)
        edges = ends[span][: decks * size * self.fields + 1]
        starts, stops = (each.reshape(decks, size, self.fields) for each in (edges[:-1], edges[1:]))
        codes = self.lexicon.codes(text, starts[..., self.first] + 1, stops[..., self.last])
        valid = _are_valid(codes, self.pack) & is_end[stops[..., -1]].all(axis=1)
        for field in self.steady_fields:
            begin, end = starts[:, :: size - 1, field] + 1, stops[:, :: size - 1, field]
            words = _words_at(text, begin, end - begin)
            valid &= words[:, 0] == words[:, 1]
        taken = decks if valid.all() else int(valid.argmin())
        yield _part_of(block, 0, edges[0] + 1, block.line)
        if taken:
            yield ValidDecks(codes[:taken], block.run)
        rest = edges[taken * size * self.fields] + 1
        yield _part_of(block, rest, None, block.line + head + taken * size)


Bulk = BorderedDeals | CardALine


def bulk_readers(
    text: TextFormat, block: Block, rows: Sequence[CardRow], pack: Pack, width: int
) -> Iterator[Bulk]:
    """Those that might fit an input which begins with this block and these rows."""
    if len(pack.copies) >= _NO_CARD or (width < pack.size and (pack.has_copies or pack.size > 64)):
        return
    if width > 1 and (bordered := _bordered_deals(text, block, pack, width)):
        yield bordered
    if width == pack.size:
        yield from _card_a_line(block, rows, pack)


def _spellings(pairs: Sequence[tuple[int, bytes]], pack: Pack) -> list[bytes] | None:
    """The text of each card of the pack, if each has one and no other."""
    known = {pair for pair in pairs if pair[0] in pack.copies}
    by_card = dict(known)
    if not len(known) == len(set(by_card.values())) == len(pack.copies) == len(by_card):
        return None
    spellings = [by_card[card] for card in pack.copies]
    return spellings if all(0 < len(text) < _LONGEST_CARD / 2 for text in spellings) else None


def _bordered_deals(text: TextFormat, block: Block, pack: Pack, width: int) -> BorderedDeals | None:
    gaps, pairs = [""], list[tuple[int, bytes]]()
    for line in block.lines():
        line = line[: _CARDS_STUDIED * 10]
        if clean(line) != line:
            return None
        split = text.splits[line]
        gaps[-1:] = [gaps[-1] + split.gaps[0], *split.gaps[1:]]
        gaps[-1] += "\n"
        pairs += zip(split.cards, map(str.encode, split.texts), strict=True)
        if len(pairs) > _CARDS_STUDIED:
            break
    commonest = Counter(re.sub(r"\d+", "0", gap).encode() for gap in gaps[1:-1]).most_common(2)
    if len(commonest) < 2 or not (spellings := _spellings(pairs[:-1], pack)):
        return None
    between, border = (gap for gap, _ in commonest)
    if re.search(rb"\d", between) or len(between) > _LONGEST_CARD / 2:
        return None
    deals = BorderedDeals(spellings, between, border, pack, width)
    return deals if deals.usable else None


def _card_a_line(block: Block, rows: Sequence[CardRow], pack: Pack) -> Iterator[CardALine]:
    rows = [row for row in rows[:_CARDS_STUDIED] if row.run == block.run]
    in_step = (len(row.cards) == 1 and row.line == rows[0].line + at for at, row in enumerate(rows))
    rows = rows[: sum(takewhile(bool, in_step))]
    if len(rows) < pack.size:
        return
    lines = block.data.split(b"\n", rows[-1].line)[rows[0].line - block.line :][: len(rows)]
    lines = list(filter(None, lines))
    for separator in b"\n", b",", b";", b"\t", b" ":
        table = [line.split(separator) for line in lines]
        fields = len(table[0])
        if len(set(map(len, table))) > 1 or fields > 8 or (fields == 1 and separator != b"\n"):
            continue
        steady = [at for at in range(fields) if len({row[at] for row in table[: pack.size]}) == 1]
        for first, last in combinations_with_replacement(range(fields), 2):
            texts = (separator.join(row[first : last + 1]) for row in table)
            pairs = [(row.cards[0], text) for row, text in zip(rows, texts, strict=False)]
            if spellings := _spellings(pairs, pack):
                yield CardALine(_Lexicon(spellings), separator, fields, first, last, steady, pack)
