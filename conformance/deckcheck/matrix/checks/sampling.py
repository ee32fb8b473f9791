"""Decks from a port, as arrays for the statistics."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from deckcheck.matrix.checks.dealing import decks_seeded_once
from deckcheck.matrix.checks.target import Target


def as_array(decks: bytes, cards: int = 52) -> NDArray[np.uint8]:
    return np.frombuffer(decks, np.uint8).reshape(-1, cards)


def sample_decks(target: Target, decks: int, *, seed: int) -> Iterator[NDArray[np.uint8]]:
    """Blocks of whole decks, a row each, seeded once and each shuffled from the standard order."""
    target.check_seeds(range(seed, seed + 1))
    for block in decks_seeded_once(target, decks, seed):
        yield as_array(b"".join(deck for deck, _ in block))
