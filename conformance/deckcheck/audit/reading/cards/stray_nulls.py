"""A `None` or `undefined` on a line of its own, which a program prints by accident.

`print(deck.show())` does so in the same place each time. A null in the deck moves with the shuffle.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from deckcheck.audit.deals import NOT_A_CARD
from deckcheck.audit.formats.rows import HEADING, RUN, CardRow, cards_of
from deckcheck.audit.majority import NEARLY_ALWAYS
from deckcheck.audit.notations import damage
from deckcheck.audit.notations.scanning import Split
from deckcheck.audit.reading.cards.sampled import SampledCards
from deckcheck.audit.reading.cutting import cut_at
from deckcheck.audit.reading.packs.sizes import NEARLY_WHOLE

_TIMES_FOR_NO_CHANCE = 5
_FEW_DECKS = 3


def without_stray_nulls(found: SampledCards) -> SampledCards:
    if NOT_A_CARD not in found.cards or not (found.readable and found.has_a_pack):
        return found
    if not (_keep_their_places(found) or _stand_among_other_text(found.rows)):
        return found
    found.text.rewrite_lines(_as_text_if_a_lone_null)
    note = "A null on a line of its own is taken for no card, since it does not move with them."
    without = SampledCards(found.text, found.sample, found.stated, found.listed, [note])
    if without.cards.count(NOT_A_CARD) == found.cards.count(NOT_A_CARD):
        without.notes = ()  # They have labels, or stand in lists.
    return without


def _as_text_if_a_lone_null(split: Split) -> Split:
    is_alone = split.cards == [NOT_A_CARD] and not "".join(split.gaps).strip()
    return Split(split.texts, [], []) if is_alone and damage.is_null(split.texts[0]) else split


def _stand_among_other_text(rows: Sequence[CardRow]) -> bool:
    """Whether most have text above and below them, of a kind that no card ever follows."""
    alone = [row for row, after in pairwise(rows) if HEADING in row.marks & after.marks]
    labels = {row.label for row in alone if NOT_A_CARD not in row.cards}
    strays = sum(row.cards == [NOT_A_CARD] and row.label not in labels for row in alone)
    return strays >= max(_TIMES_FOR_NO_CHANCE, cards_of(rows).count(NOT_A_CARD) / 2)


def _keep_their_places(found: SampledCards) -> bool:
    runs = {tuple(cards_of(run)): _stretches(run) for run in cut_at(found.rows, RUN)}
    layouts, size = list(runs.values()), found.pack.size
    lengths = {length for layout in layouts for length in layout}
    has_two_in_a_row = any(0 in layout[1:-1] for layout in layouts)
    if has_two_in_a_row or any(0 < size - length <= NEARLY_WHOLE for length in lengths):
        return False  # The deck ran out, or the null may stand for a card that it lacks.
    are_decks = all(length % size == 0 and length <= _FEW_DECKS * size for length in lengths)
    if are_decks and len(set(layouts)) == 1:
        return True
    if len(layouts) == 1:
        between = layouts[0][1:-1]
        return len(between) >= _TIMES_FOR_NO_CHANCE and len(set(between)) == 1
    usual, count = Counter(layouts).most_common(1)[0]
    return len(usual) > 1 and count >= max(NEARLY_ALWAYS * len(layouts), _TIMES_FOR_NO_CHANCE)


def _stretches(run: Sequence[CardRow]) -> tuple[int, ...]:
    """How many cards stand before the first null, between each two, and after the last."""
    cards = cards_of(run)
    nulls = [at for at, card in enumerate(cards) if card == NOT_A_CARD]
    return tuple(after - before - 1 for before, after in pairwise([-1, *nulls, len(cards)]))
