"""Jokers under names of their own, such as J1 and J2, beside all 52 cards."""

import re
from collections import Counter
from math import sqrt
from statistics import median

from deckcheck.audit.deals import JOKER, UNREADABLE
from deckcheck.audit.notations import damage, vocabulary
from deckcheck.audit.notations.scanning import Split
from deckcheck.audit.reading.cards.sampled import SampledCards
from deckcheck.support.text import quoted

_JOKERS = 2
_TIMES_TO_TELL = 12
"""Until each card has come up so often, only equal counts show that a name is a card's."""


def with_own_jokers(found: SampledCards) -> SampledCards:
    if UNREADABLE not in found.cards or not (names := _names_of_jokers(found)):
        return found
    pattern = re.compile(rf"(?<![\w@]){vocabulary.any_of(names)}(?!\w)")

    def with_jokers(split: Split) -> Split:
        split.cards[:] = (
            JOKER if text in names else card
            for text, card in zip(split.texts, split.cards, strict=True)
        )
        is_a_list = split.cards or split.gaps[0].strip() in names
        for index in reversed(range(len(split.gaps) if is_a_list else 0)):
            for name in reversed([*pattern.finditer(split.gaps[index])]):
                split.promote(index, *name.span(), JOKER)
        return split

    found.text.rewrite_lines(with_jokers)
    note = f"It is taken to write its jokers as {' and '.join(map(quoted, names))}."
    return SampledCards(found.text, found.sample, found.stated, found.listed, [note])


def _names_of_jokers(found: SampledCards) -> list[str]:
    """Two that come up as often as any card, or one that does twice as often.

    A misspelt card would be missing under its own name.
    """
    cards = Counter(card for card in found.cards if card >= 0)
    texts = (excerpt.text for row in found.rows for excerpt in row.excerpts)
    names = sorted({token for text in texts for token in damage.TOKEN.findall(text)})
    if cards.keys() != set(range(JOKER)) or len(names) > _JOKERS or any(map(damage.is_null, names)):
        return []
    last = found.rows[-1]
    blocks = (block for block in found.sample.blocks if (block.run or 0) <= (last.run or 0))
    lines = (
        text
        for block in blocks
        for line, text in enumerate(block.lines(), block.line)
        if block.run != last.run or line <= last.line
    )
    counts = Counter(token for line in lines for token in damage.TOKEN.findall(line))
    usual = median(cards.values())
    expected = usual * _JOKERS / len(names)
    slack = 3 * sqrt(expected) if usual >= _TIMES_TO_TELL else 0
    return names if all(abs(counts[name] - expected) <= slack for name in names) else []
