"""Scanning lines for playing cards."""

import re
from collections.abc import Sequence
from itertools import groupby

from deckcheck.audit.deals import CARD_NAMES, JOKER, UNREADABLE
from deckcheck.audit.notations.fields import FieldForm
from deckcheck.audit.notations.forms import Form
from deckcheck.audit.notations.habits import Habits
from deckcheck.audit.notations.icons import Icons
from deckcheck.audit.notations.lone_halves import LoneHalves
from deckcheck.audit.notations.prose import Prose
from deckcheck.audit.notations.scanning import Memo, Split
from deckcheck.audit.notations.typos import Typos, mark_nulls_in_lists

_WHOLE_CARD_IN_A_FIELD = re.compile(
    r"""(?<=['"=/])(?:(?:10|[\dAJQKT])[SHDC♠♥♦♣]|\w{1,5} of \w{5,8})(?!\w)""", re.IGNORECASE
)
"""As in `code='JC'`. It would give each card of a list a label of its own."""


class NameScanner:
    named = True
    names = CARD_NAMES

    def __init__(self, form: Form, sample: Sequence[str]) -> None:
        self.form = form
        self._codes, self._figures = Memo(form.code), Memo(form.is_a_figure)
        splits = [self._split(line) for line in sample]
        self._has_figures = any(self._figures[text] for split in splits for text in split.texts)
        for split in splits if self._has_figures else ():
            self._drop_figures(split)
        self._icons = Icons(splits)
        for split in splits:
            self._icons.drop_from(split)
        self._habits = Habits(form, splits)
        lone = LoneHalves(form.parts, splits)
        self.has_faulty_names = bool(lone.words or form.parts.false_ranks or form.parts.false_suits)
        """Whether some rank or suit is printed wrongly throughout. Labels would hide that."""
        self._prose, self._typos = Prose(self._habits), Typos(self._habits, lone, splits)
        pairs = [_same_card(split, at) for split in splits for at in range(0, len(split.cards), 2)]
        self._named_twice = sum(pairs) > len(pairs) / 2
        jokers = [
            len(list(run))
            for split in splits
            for card, run in groupby(split.cards)
            if card == JOKER
        ]
        self._jokers_twice = len(jokers) > 2 and all(count % 2 == 0 for count in jokers)

    @property
    def description(self) -> str:
        return self.form.description

    def ends_within_a_card(self, line: str) -> bool:
        return self.form.ends_within_a_card(line)

    def _split(self, line: str) -> Split:
        parts = self.form.pattern.split(line)
        return Split(parts[::2], parts[1::2], list(map(self._codes.__getitem__, parts[1::2])))

    def _drop_figures(self, split: Split) -> None:
        for index in reversed(range(len(split.texts))):
            if self._figures[split.texts[index]]:
                split.demote(index)

    def scan(self, line: str) -> Split:
        split = self._split(line)
        if self._has_figures:
            self._drop_figures(split)
        self._icons.drop_from(split)
        if isinstance(self.form, FieldForm):
            mark_nulls_in_lists(split)
            split.gaps[:] = (_WHOLE_CARD_IN_A_FIELD.sub("0", gap) for gap in split.gaps)
            return split
        if self._named_twice or self._jokers_twice or " (" in split.gaps:
            self._merge_second_names(split)
        if not split.cards or not self._habits.quiet.issuperset(split.gaps):
            self._prose.drop_from(split)
            self._typos.mark_in(split)
        return split

    def _merge_second_names(self, split: Split) -> None:
        """`TREY OF CLUBS (3c)` is one card, and `TREY OF CLUBS (4c)` is none."""
        gaps, texts, cards = split
        index = 0
        while index < len(cards) - 1:
            bracketed = gaps[index + 1] == " (" and gaps[index + 2].startswith(")")
            explains = bracketed and max(map(len, texts[index : index + 2])) > len("10 of ")
            is_one_joker = self._jokers_twice and cards[index] == cards[index + 1] == JOKER
            if explains or is_one_joker or (self._named_twice and _same_card(split, index)):
                texts[index] += gaps.pop(index + 1) + texts.pop(index + 1)
                if bracketed:
                    texts[index], gaps[index + 1] = texts[index] + ")", gaps[index + 1][1:]
                if cards.pop(index + 1) != cards[index]:
                    cards[index] = UNREADABLE
            index += 1


def _same_card(split: Split, index: int) -> bool:
    texts, cards = split.texts[index : index + 2], split.cards[index : index + 2]
    return len(cards) == 2 and cards[0] == cards[1] and len(texts[0]) != len(texts[1])
