"""The very bytes that a port must print for a block of decks, made without a loop over them."""

from collections.abc import Sequence

import numpy as np

from deckcheck.model.bulk import Decks


class BlockPrinter:
    """Prints each deck as `gaps[0]`, a card, `gaps[1]`, a card, ... two cards at a time."""

    def __init__(self, spellings: Sequence[bytes], gaps: Sequence[bytes]) -> None:
        cards = spellings[:52]
        leads = [gaps[0], *[b""] * 25]
        frames = list(zip(leads, gaps[1::2], gaps[2::2], strict=True))
        distinct = list(dict.fromkeys(frames))
        pairs = [
            lead + first + middle + second + end
            for lead, middle, end in distinct
            for first in cards
            for second in cards
        ]
        self._offsets = np.array([distinct.index(frame) * 52 * 52 for frame in frames])[:, None]
        self._pairs = np.array(pairs, dtype=object)
        # Where all cards are as wide, no Python object need be touched at all.
        self._fixed_width = None
        if len(set(map(len, cards))) == 1:
            tables = (pairs[start : start + 52 * 52] for start in self._offsets[:, 0])
            self._fixed_width = [np.array(table, f"V{len(table[0])}") for table in tables]

    def print(self, decks: Decks) -> bytes:
        """`decks` has a row for each position."""
        pairs = decks[0::2] * np.uint16(52) + decks[1::2]
        if self._fixed_width is None:
            return b"".join(self._pairs.take((pairs + self._offsets).T).ravel().tolist())
        fields = [(f"f{place}", table.dtype) for place, table in enumerate(self._fixed_width)]
        printed = np.empty(decks.shape[1], fields)
        for (name, _), table, row in zip(fields, self._fixed_width, pairs, strict=True):
            printed[name] = table.take(row)
        return printed.tobytes()
