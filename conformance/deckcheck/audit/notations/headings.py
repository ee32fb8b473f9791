"""Where each line is a label, a heading looks like one more card."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise, takewhile

from deckcheck.audit.majority import NEARLY_ALWAYS
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import shape_of

_PRINTED_BY_ANY_PROGRAM = ("true", "false", "done", "array")


def is_a_heading(label: str) -> bool:
    is_a_remark = label.endswith(("...", "!")) or label.lower() in _PRINTED_BY_ANY_PROGRAM
    is_a_seat = label[-1:].isdigit() and vocabulary.mentions(label, "player_words", "hand_words")
    names_a_list = is_a_seat or vocabulary.mentions(label, "deck_words")
    return is_a_remark or (names_a_list and label[1:].islower())


def numbered_headings(seen: Counter[str]) -> set[str]:
    """Such as "Spread 7", if none of its kind ever comes again while the other labels do."""
    recurring = Counter(shape_of(label) for label in seen if seen[label] > 1)
    once = (label for label in seen if seen[label] == 1 and shape_of(label).endswith(" #"))
    numbered = {label for label in once if shape_of(label) not in recurring}
    return numbered if 2 * recurring.total() > len(seen) - len(numbered) else set()


def titles(lines: Sequence[str]) -> set[str]:
    """Phrases that open every deck, if the cards are named by a pattern and these are not."""
    odd = odd_ones_out(set(lines))
    if len(odd) > (1 - NEARLY_ALWAYS) * len(set(lines)) + 1:
        return set()
    phrases = (line for line in takewhile(odd.__contains__, lines) if " " in line)
    return {
        phrase
        for phrase in phrases
        if _comes_at_even_steps(phrase, lines) and not vocabulary.mentions(phrase, "jokers")
    }


def odd_ones_out(labels: Collection[str]) -> set[str]:
    """Those that neither begin nor end with the same word as any other."""
    words = {label: shape_of(label).split() or [""] for label in labels}
    firsts, lasts = (Counter(each[end] for each in words.values()) for end in (0, -1))
    return {label for label, each in words.items() if firsts[each[0]] == lasts[each[-1]] == 1}


def _comes_at_even_steps(phrase: str, lines: Sequence[str]) -> bool:
    places = (at for at, line in enumerate(lines) if line == phrase)
    return len({later - earlier for earlier, later in pairwise(places)}) < 2
