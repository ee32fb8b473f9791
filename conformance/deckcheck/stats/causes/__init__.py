"""Known mistakes, each named only when the evidence has its signature, and nothing else."""

from deckcheck.results.fairness import Cause
from deckcheck.stats.causes import every_deck, tendencies
from deckcheck.stats.causes.evidence import FEWEST_CARDS, ViewEvidence


def likely_cause(seen: ViewEvidence) -> Cause | None:
    if not seen.shape.permutation or seen.cards < FEWEST_CARDS:
        return tendencies.swap_with_any(seen)
    for rule in every_deck.RULES:
        if cause := rule(seen):
            return cause
    # With few decks several tendencies can fit, and then none is named.
    if fitting := [cause for rule in tendencies.RULES if (cause := rule(seen))]:
        return fitting[0] if len(fitting) == 1 else None
    # Too few real swaps have one parity too, and every fault disturbs the draws.
    return every_deck.one_parity(seen) or tendencies.known_mistake(seen)
