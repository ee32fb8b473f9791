"""The fast path: whole blocks of lines that all have one shape, read with numpy.

It accepts only a line that is, byte for byte, a sound deck as the sample spelt one. Every other
line is left to the plain reader, which stays the definition.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckcheck.audit.reading.packs import Pack
from deckcheck.audit.reading.scanning import RANK_HALF, Split, clean

Codes = NDArray[np.unsignedinteger[Any]]
Flags = NDArray[np.bool_]

_NO_CARD = 255
_WORD_BYTES = 8
_LONGEST_CARD = 96
_MASKS = np.array([(1 << 8 * length) - 1 for length in range(_WORD_BYTES + 1)], np.uint64)
_HASH_BITS = 16
_LINES_EXAMINED = 200


class Template:
    """`before`, then `size` of the `spellings` with `between` them, then `after`."""

    def __init__(
        self, before: str, between: str, after: str, spellings: Sequence[str], pack: Pack, size: int
    ) -> None:
        self._size, self._between = size, between.encode()
        self._spellings = [spelling.encode() for spelling in spellings]
        self._units = [spelling + self._between for spelling in self._spellings]
        self._line = re.compile(
            b"^(?:%b(.*)%b|.*)$" % (_any_number(before), _any_number(after)), re.M
        )
        self._framed = bool(before or after)
        self._whole = np.repeat(np.arange(len(spellings)), list(pack.copies.values()))
        self._distinct = pack.size == len(spellings) <= 64
        self._two_bytes = {len(spelling) for spelling in self._spellings} == {2}
        self._fixed_line: NDArray[np.uint8] | None = None
        if self._two_bytes:
            self._prepare_fixed(before, after)
        self._anchor = self._find_anchor()
        self.usable = (self._two_bytes or self._anchor is not None) and (
            self._distinct or size == pack.size
        )
        if self.usable and not self._two_bytes:
            self._prepare_hashing()

    def read(self, data: bytes) -> tuple[Flags, Codes]:
        """For each line, whether it is a sound deck, and if so its cards by place in the pack."""
        if self._fixed_line is not None and len(data) % len(self._fixed_line) == 0:
            lines = np.frombuffer(data, np.uint8).reshape(-1, len(self._fixed_line))
            if ((lines & self._fixed_mask) == self._fixed_line).all():
                sound, codes = self._checked(self._pairs(lines, self._first_card))
                if sound.all():
                    return sound, codes
        bodies = self._line.findall(data)[:-1] if self._framed else data.split(b"\n")[:-1]
        chosen, found = self._read_fixed(bodies) if self._two_bytes else self._read_anchored(bodies)
        sound = np.zeros(len(bodies), np.bool_)
        codes = np.zeros((len(bodies), self._size), np.uint8)
        sound[chosen], codes[chosen] = self._checked(found)
        return sound, codes

    def _checked(self, codes: Codes) -> tuple[Flags, Codes]:
        if not self._distinct:
            return (np.sort(codes, axis=1, kind="stable") == self._whole).all(axis=1), codes
        # A shift by _NO_CARD gives 0, so a line with an unknown card falls short too.
        seen = np.zeros(len(codes), np.uint64)
        for column in np.ascontiguousarray(codes.T):
            seen |= np.uint64(1) << column
        return np.bitwise_count(seen) == self._size, codes

    def _prepare_fixed(self, before: str, after: str) -> None:
        self._by_pair = np.full(1 << 16, _NO_CARD, np.uint8)
        self._by_pair[np.frombuffer(b"".join(self._spellings), "<u2")] = range(len(self._units))
        body = self._between.join([b"\0\0"] * self._size)
        self._body = np.frombuffer(body, np.uint8)
        if not re.search(r"\d", before + after):
            self._first_card = len(before.encode())
            self._fixed_line = np.frombuffer(
                before.encode() + body + f"{after}\n".encode(), np.uint8
            )
            self._fixed_mask = np.where(self._fixed_line, 255, 0).astype(np.uint8)

    def _pairs(self, lines: NDArray[np.uint8], first: int) -> Codes:
        strides = lines.shape[1], len(self._units[0])
        pairs: NDArray[np.uint16] = np.ndarray(
            (len(lines), self._size), "<u2", lines, first, strides
        )
        return self._by_pair.take(pairs)

    def _read_fixed(self, bodies: list[bytes]) -> tuple[NDArray[np.intp], Codes]:
        chosen = [at for at, body in enumerate(bodies) if len(body) == len(self._body)]
        if not chosen:
            return np.zeros(0, np.intp), np.zeros((0, self._size), np.uint8)
        lines = np.frombuffer(b"".join(map(bodies.__getitem__, chosen)), np.uint8)
        lines = lines.reshape(len(chosen), -1)
        codes = self._pairs(lines, 0)
        codes[((lines != self._body) & (self._body != 0)).any(axis=1)] = _NO_CARD
        return np.array(chosen), codes

    def _find_anchor(self) -> tuple[int, int] | None:
        """A byte of the separator that every card has equally often, and how often that is."""
        counts = {byte: {unit.count(byte) for unit in self._units} for byte in self._between}
        steady = [(byte, min(count)) for byte, count in counts.items() if len(count) == 1]
        return min(steady, key=lambda anchor: anchor[1], default=None)

    def _prepare_hashing(self) -> None:
        self._lengths = np.array(
            [len(unit) for unit in self._units] + [0] * (256 - len(self._units))
        )
        words = -(-int(self._lengths.max()) // _WORD_BYTES)
        padded = b"".join(unit.ljust(words * _WORD_BYTES, b"\0") for unit in self._units)
        self._words = np.zeros((words, 256), np.uint64)
        self._words[:, : len(self._units)] = np.frombuffer(padded, "<u8").reshape(-1, words).T
        multipliers = np.random.default_rng(0)
        while True:
            self._multipliers = multipliers.integers(1 << 63, size=words, dtype=np.uint64) * 2 + 1
            slots = self._slots(list(self._words[:, : len(self._units)]))
            if len(set(slots.tolist())) == len(self._units):
                break
        self._by_slot = np.full(1 << _HASH_BITS, _NO_CARD, np.uint8)
        self._by_slot[slots] = range(len(self._units))

    def _slots(self, words: list[NDArray[np.uint64]]) -> NDArray[np.int64]:
        mixed: NDArray[np.uint64] = words[0] * self._multipliers[0]
        for word, multiplier in zip(words[1:], self._multipliers[1:], strict=True):
            mixed += (word ^ word >> np.uint64(32)) * multiplier
        mixed >>= np.uint64(64 - _HASH_BITS)
        return mixed.view(np.int64)

    def _read_anchored(self, bodies: list[bytes]) -> tuple[NDArray[np.intp], Codes]:
        assert self._anchor is not None
        (anchor, per_card), between = self._anchor, self._between
        text = between.join([*bodies, bytes(_LONGEST_CARD + _WORD_BYTES)])
        line_lengths = np.fromiter(map(len, bodies), np.intp, len(bodies)) + len(between)
        line_ends = line_lengths.cumsum()
        anchors = np.flatnonzero(np.frombuffer(text, np.uint8) == anchor)
        counts = np.diff(anchors.searchsorted(line_ends), prepend=0)
        fits = counts == per_card * self._size
        if not fits.all():
            anchors = anchors[fits.repeat(counts)]
        ends = anchors[per_card - 1 :: per_card].reshape(-1, self._size)
        ends = ends + (len(between) - between.rindex(anchor))
        starts = np.empty_like(ends)
        starts[:, 0], starts[:, 1:] = (line_ends - line_lengths)[fits], ends[:, :-1]
        lengths = ends - starts
        at_every_byte: NDArray[np.uint64] = np.ndarray(len(text) - 7, "<u8", text, 0, (1,))
        words = [
            at_every_byte[offset:][starts] & _MASKS.take(lengths - offset, mode="clip")
            for offset in range(0, len(self._words) * _WORD_BYTES, _WORD_BYTES)
        ]
        codes = self._by_slot.take(self._slots(words))
        places = codes.astype(np.intp)
        wrong = self._lengths.take(places) != lengths
        for word, expected in zip(words, self._words, strict=True):
            wrong |= expected.take(places) != word
        codes[wrong.any(axis=1) | (ends[:, -1] != line_ends[fits])] = _NO_CARD
        return np.flatnonzero(fits), codes


def _any_number(text: str) -> bytes:
    return re.sub(rb"\d+", rb"[0-9]{1,20}", re.escape(text.encode()))


def learn_template(
    lines: Sequence[tuple[str, Split, list[int]]], pack: Pack, size: int
) -> Template | None:
    """From lines that each held one sound deck: their text, their split and their cards."""
    frames: Counter[tuple[str, str, str]] = Counter()
    spellings: dict[tuple[str, str, str], dict[int, str]] = {}
    for text, split, cards in lines[:_LINES_EXAMINED]:
        gaps, texts = _whole_cards(split)
        if len(texts) == len(cards) > 1 and len(set(gaps[1:-1])) == 1 and clean(text) == text:
            frame = re.sub(r"\d+", "0", gaps[0]), gaps[1], re.sub(r"\d+", "0", gaps[-1])
            frames[frame] += 1
            spellings.setdefault(frame, {}).update(zip(cards, texts, strict=True))
    if not frames or len(pack.copies) >= _NO_CARD:
        return None
    frame = max(frames, key=frames.__getitem__)
    known = [spellings[frame].get(code, "") for code in pack.copies]
    if not all(known) or max(len((text + frame[1]).encode()) for text in known) > _LONGEST_CARD:
        return None
    if len(set(known)) < len(known):
        return None
    template = Template(*frame, known, pack, size)
    return template if template.usable else None


def _whole_cards(split: Split) -> tuple[list[str], list[str]]:
    gaps, texts, cards = split
    if not cards or cards[0] > RANK_HALF or len(cards) % 2:
        return gaps, texts
    halves = zip(texts[::2], gaps[1::2], texts[1::2], strict=True)
    return gaps[::2], ["".join(parts) for parts in halves]
