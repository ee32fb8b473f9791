"""Statistics of shuffles: arrays and counts in, the records of `deckcheck.findings` out."""
