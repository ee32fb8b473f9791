"""Text that spells a card here and there, and is no record of deals."""

import re
from collections import Counter

from deckcheck.audit.notations import damage, vocabulary
from deckcheck.audit.notations.scanning import WORD
from deckcheck.audit.reading.cards.sampled import MOST_ROWS, SampledCards

_WORDS_FOR_CARDS = ("deck_words", "hand_words", "player_words", "card_fields", "draw_words")
_WORDS_TO_A_CARD = 2
_TOO_MANY_FOR_WORDS = 26
"""Ordinary text does not spell half of the pack."""


def are_only_mentioned(named: SampledCards) -> bool:
    """Whether the cards are a few stray words, or a small part of a layout that we cannot read."""
    lines = list(filter(None, named.sample.lines[:MOST_ROWS]))
    are_in_one_line = not any(named.text.splits[line].cards for line in lines if line != lines[0])
    if are_in_one_line and _names_columns(lines[0], named.text.splits[lines[0]].texts):
        return True  # It is the header of a table that is empty, or has no such cards.
    if len(lines) <= 3 * len(named.cards):
        return False
    if named.sample.blocks[0].run is None and named.readable == len(named.cards) < 4:
        return True
    unread = (line for line in lines if not named.text.splits[line].cards)
    return sum(map(damage.names_a_suit, unread)) > 3 * len(named.cards)


def _names_columns(line: str, texts: list[str]) -> bool:
    """Whether c1 and c2 follow its first word, or its cards count from 1, as h1, h2, d1, d2 do."""
    if re.match(r"(?i)\W*[a-z]{2,}\W+c1\W+c2\b", line):
        return True
    numbers = {text[1:] for text in texts}
    count_from_one = numbers == {str(n) for n, _ in enumerate(numbers, 1)}
    return count_from_one and len(numbers) > 1 and len(texts) < _TOO_MANY_FOR_WORDS


def are_stray_words(named: SampledCards) -> bool:
    """Whether they are such as `js`, `3D` or `h1`, and nothing else shows that they are cards."""
    if named.stated or len(set(named.cards)) >= _TOO_MANY_FOR_WORDS:
        return False
    splits = (named.text.splits[line] for line in named.sample.raw_lines[:MOST_ROWS])
    with_cards = [split for split in splits if split.cards]
    spellings = Counter(text for split in with_cards for text in split.texts)
    in_letters = sum(count for text, count in spellings.items() if _could_be_a_word(text))
    words = sum(len(WORD.findall(gap)) for split in with_cards for gap in split.gaps)
    in_lists = sum(len(row.cards) for row in named.rows if len(set(row.cards)) > 2)
    labelled = sum(vocabulary.mentions(row.label, *_WORDS_FOR_CARDS) for row in named.rows)
    return (
        2 * in_letters > spellings.total()
        and words >= _WORDS_TO_A_CARD * spellings.total()
        and 2 * in_lists <= len(named.cards)
        and 2 * labelled <= len(named.rows)
    )


def _could_be_a_word(card: str) -> bool:
    return card.isascii() and not damage.names_a_suit(card.replace("_", " "))
