"""The very bytes that a port must print for a block of decks, made without a loop over them."""

from collections.abc import Sequence

import numpy as np

from deckcheck.matrix.model.bulk import Decks

_PAIRS = 52 * 52


class BlockPrinter:
    """Prints each whole deck as `gaps[0]`, a card, `gaps[1]`, a card, and so on.

    Cards are looked up two at a time, padded to one width, and stored in order at their true
    offsets, so that each overwrites the padding of the one before.
    """

    def __init__(self, spellings: Sequence[bytes], gaps: Sequence[bytes]) -> None:
        cards = spellings[:52]
        self._lead, self._tail = (np.frombuffer(gap, np.uint8) for gap in (gaps[0], gaps[-1]))
        self.deck_size = sum(map(len, (*cards, *gaps)))
        # Each pair's text within and after it, and how far the next pair starts beyond that.
        frames = [(middle, end, 0) for middle, end in zip(gaps[1:-2:2], gaps[2:-1:2], strict=True)]
        frames.append((gaps[-2], b"", len(gaps[-1]) + len(gaps[0])))
        distinct = list(dict.fromkeys(frames))
        pairs = [a + middle + b + end for middle, end, _ in distinct for a in cards for b in cards]
        lengths = np.array(list(map(len, pairs)))
        self._tables = np.array([distinct.index(frame) * _PAIRS for frame in frames])
        self._steps = lengths + np.repeat([skipped for *_, skipped in distinct], _PAIRS)
        # numpy moves items fastest when their width is a multiple of a word.
        self._pairs = np.array(pairs, f"V{-(-lengths.max() // 8) * 8}")

    def print(self, decks: Decks) -> bytearray:
        """`decks` has a row for each position."""
        count, width = decks.shape[1], self._pairs.itemsize
        pairs = np.add((decks[0::2] * np.uint16(52) + decks[1::2]).T, self._tables, order="C")
        offsets = np.empty(pairs.size + 1, np.intp)
        offsets[0] = len(self._lead)
        self._steps.take(pairs.ravel(), out=offsets[1:], mode="clip")
        np.cumsum(offsets, out=offsets)
        size = count * self.deck_size
        printed = bytearray(size + width)
        at_each_byte = np.ndarray(size + 1, self._pairs.dtype, printed, strides=1)
        at_each_byte[offsets[:-1]] = self._pairs.take(pairs.ravel())
        rows = np.frombuffer(printed, np.uint8, size).reshape(count, self.deck_size)
        rows[:, : len(self._lead)] = self._lead
        rows[:, self.deck_size - len(self._tail) :] = self._tail
        del at_each_byte, rows
        del printed[size:]
        return printed
