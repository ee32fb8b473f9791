"""Labels among other text, where not every word of a list is a card."""

from collections import Counter
from collections.abc import Sequence

from deckcheck.audit.formats.rows import RUN, CardRow, cards_of
from deckcheck.audit.formats.text import TextFormat
from deckcheck.audit.majority import nearly_all
from deckcheck.audit.notations import damage, vocabulary
from deckcheck.audit.notations.grids import two_part_names
from deckcheck.audit.notations.phrases import KnownLabels, PhraseScanner
from deckcheck.audit.notations.ranks import RankScanner
from deckcheck.audit.reading.cards.sampled import MOST_ROWS, SampledCards
from deckcheck.audit.reading.cutting import cut_at
from deckcheck.audit.reading.packs.pack import NEARER_ONE_THAN_TWO

MUCH_LESS = 0.8
_JOKERS = 2
_RANKS_TO_A_NAME = 3
"""With so many, names of two parts are only ranks that happen to stand side by side."""


def within_sentences(labelled: SampledCards) -> SampledCards | None:
    """The sample as cards among other text, unless taking every word for a card does as well."""
    sample, lines = labelled.sample, labelled.sample.lines[:MOST_ROWS]

    def read(scanner: KnownLabels) -> SampledCards:
        text = TextFormat(scanner, sample.raw_lines, sample.subject)
        return SampledCards(text, sample, labelled.stated, labelled.listed)

    if labelled.listed:
        are_listed = nearly_all(card in labelled.pack.copies for card in labelled.cards)
        found = None if are_listed else read(PhraseScanner(labelled.listed, lines))
        return found if found and found.cards else None
    is_plain = labelled.labels_are_cards()
    if (
        is_plain
        and labelled.is_mostly_decks
        and _vary(labelled.rows)
        and not labelled.pack.has_copies
    ):
        return None
    best = None
    for scanner in PhraseScanner(two_part_names(lines)), RankScanner(lines):
        found = read(scanner) if scanner.pack else None
        fewest = _RANKS_TO_A_NAME * len(best.cards) if best else 2 * len(set(scanner.pack))
        if found and len(found.cards) >= fewest and not _ignores_suits(found):
            best = found
    if best and is_plain and _reads_as_well(labelled, best):
        return None
    if best and isinstance(chosen := best.text.scanner, PhraseScanner):
        return read(PhraseScanner(chosen.pack, lines))  # Tarot's trumps must not be skipped.
    return best


def _ignores_suits(found: SampledCards) -> bool:
    """Whether ranks were read alone although their suits are printed too, even if misspelt."""
    if not isinstance(found.text.scanner, RankScanner):
        return False
    lines = found.sample.lines[:MOST_ROWS]
    english = vocabulary.english()
    with_suits = sum(
        bool(damage.names_a_suit(line) or damage.misspelt_name(line, english))
        or vocabulary.mentions(line[:200], "suit_fields")
        for line in lines
    )
    return 2 * with_suits > len({(r.run, r.line) for r in found.rows})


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
    if labelled.readable < MUCH_LESS * found.readable:
        return False
    if isinstance(found.text.scanner, RankScanner):
        runs = cut_at(labelled.rows, RUN)
        lacks_copies = len(runs) > 1 and any(labelled.pack.surplus(cards_of(run)) for run in runs)
        return len(labelled.pack.copies) == kinds and (labelled.pack.has_copies or not lacks_copies)
    commonest, usual = (max(Counter(each.cards).values()) for each in (labelled, found))
    # With the words before them, as in "I drew 4 2" and "You drew 4 2", cards have two names each.
    return commonest <= 2 * usual and len(labelled.pack.copies) < NEARER_ONE_THAN_TWO * kinds
