"""The inner loops, on blocks of decks laid out with a row for each position.

In that layout every step is one pass of byte arithmetic over thousands of decks.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckcheck.stats.bounds import Counts

Rows = NDArray[np.unsignedinteger[Any]]

# Adding this many words of flags at once cannot carry from one byte into the next.
_WORDS_PER_SUM = 128
_SCATTER_CELLS = 1 << 16


def row_counts(rows: Rows, values: int) -> Counts:
    """How often each row holds each value."""
    height, decks = rows.shape
    if decks < 4096 or values > 64:
        keys = rows + np.arange(0, height * values, values)[:, None]
        return np.bincount(keys.ravel(), minlength=height * values).reshape(height, values)
    # Counting is slow for each item, so count two decks as one item and part them afterwards.
    half = decks // 2
    pairs = _pair_counts(rows[:, :half], rows[:, half : 2 * half], values)
    counts: Counts = np.einsum("rab->ra", pairs) + np.einsum("rab->rb", pairs)
    if decks % 2:
        counts[np.arange(height), rows[:, -1]] += 1
    return counts


def position_and_successor_counts(rows: Rows, cards: int) -> tuple[Counts, Counts]:
    """`row_counts`, and how often each card comes straight before each other."""
    if rows.shape[1] < 4096 or cards > 64 or len(rows) < 2:
        return row_counts(rows, cards), successor_counts(rows, cards)
    pairs = _pair_counts(rows[:-1], rows[1:], cards)
    return np.vstack([np.einsum("rab->ra", pairs), pairs[-1].sum(axis=0)]), pairs.sum(axis=0)


def successor_counts(rows: Rows, cards: int) -> Counts:
    keys = np.multiply(rows[:-1], cards, dtype=np.uint16 if cards < 256 else np.uint32)
    keys += rows[1:]
    return np.bincount(keys.ravel(), minlength=cards * cards).reshape(cards, cards)


def _pair_counts(first: Rows, second: Rows, values: int) -> Counts:
    keys = np.multiply(first, values, dtype=np.uint16)
    keys += second
    pairs = np.empty((len(keys), values * values), np.int64)
    for row, key in zip(pairs, keys, strict=True):
        row[:] = np.bincount(key, minlength=values * values)
    return pairs.reshape(-1, values, values)


def pair_table(places: Rows, holds: np.ufunc) -> Counts:
    """For each a < b, in how many decks `holds(places[a], places[b])`."""
    cards, decks = places.shape
    words = min(_WORDS_PER_SUM, -(-decks // 8))
    sums = -(-decks // (8 * words))
    flags = np.zeros((cards, sums * words * 8), np.bool_)
    packed = flags.view(np.uint64).reshape(cards, sums, words)
    table = np.zeros((cards, cards), np.int64)
    for b in range(1, cards):
        holds(places[:b], places[b], out=flags[:b, :decks])
        table[:b, b] = np.einsum("rsw->rs", packed[:b]).view(np.uint8).sum(axis=1)
    return table


def inverse_and_moves(decks: Rows, with_moves: bool) -> list[Rows]:
    """Where each card lies, for whole decks of distinct cards given a row a deck.

    With `with_moves`, also where each position's card lay in the deck before, and where it lies
    in the deck after. The results have a column for each deck, like the other kernels' input.
    """
    count, cards = decks.shape
    # Scattering is quickest within one deck, and over few enough decks to stay in the cache.
    tile = min(max(_SCATTER_CELLS // cards, 1), count)
    offsets = np.repeat(np.arange(tile) * cards, cards)
    positions = np.tile(np.arange(cards, dtype=decks.dtype), tile)
    flat = decks.reshape(-1)
    padded = np.zeros(flat.size + 2 * cards, decks.dtype)
    places = padded[cards:-cards]
    came_from, went_to = np.zeros((2, flat.size), decks.dtype)
    for first in range(0, flat.size, len(offsets)):
        some = flat[first : first + len(offsets)]
        index = offsets[: len(some)] + some
        places[first:][index] = positions[: len(some)]
        if with_moves:
            # The deck after this tile is not placed yet, so place it early.
            end = first + len(some)
            after = flat[end : end + cards]
            places[end:][after] = positions[: len(after)]
            padded[first:].take(index, out=came_from[first:end], mode="wrap")
            padded[first + 2 * cards :].take(index, out=went_to[first:end], mode="wrap")
    wanted = (places, came_from, went_to) if with_moves else (places,)
    return [np.ascontiguousarray(each.reshape(count, cards).T) for each in wanted]


def swap_draws(bottom: Rows, cards: int) -> Rows:
    """The draws of a Fisher-Yates from the last position down that leave these bottom rows.

    The last card names the first draw. Undoing that swap leaves the same problem, one smaller.
    """
    draws = bottom.copy()
    flags = np.empty(draws.shape, np.bool_)
    change = flags.view(np.uint8) if draws.itemsize == 1 else np.empty_like(draws)
    ones = flags.view(np.uint8)
    for row in range(len(draws) - 1, 0, -1):
        position = cards - len(draws) + row
        np.equal(draws[:row], position, out=flags[:row])
        np.multiply(ones[:row], draws[row] ^ position, out=change[:row])
        draws[:row] ^= change[:row]
    return draws


def smaller_above(rows: Rows) -> Rows:
    """For each entry, how many in the rows above it are smaller."""
    counts = np.zeros_like(rows)
    for row in range(len(rows) - 1):
        counts[row + 1 :] += (rows[row] < rows[row + 1 :]).view(np.uint8)
    return counts


def fingerprints(rows: Rows, values: int) -> NDArray[np.uint64]:
    """128 bits for each deck, as two rows: the deck itself where it fits, or else a hash."""
    base = values | 1
    lanes = np.zeros((4, rows.shape[1]), np.uint32)
    for first in range(0, len(rows), 4):
        group = rows[first : first + 4]
        lanes *= base
        lanes[: len(group)] += group
    prints = lanes[:2].astype(np.uint64)
    prints <<= 32
    prints |= lanes[2:]
    # Sorting looks at the first row alone, so it must depend on every card.
    prints[0] += prints[1] * 0x9E3779B97F4A7C15
    return prints
