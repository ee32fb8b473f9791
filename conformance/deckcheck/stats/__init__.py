"""Statistics of shuffles: arrays and counts in, the records of `deckcheck.results.fairness` out."""
