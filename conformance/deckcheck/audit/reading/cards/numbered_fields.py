"""Where cards are numbers, a score or a bet would be taken for one. Which fields hold cards?"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise
from math import sqrt

from deckcheck.audit.majority import nearly_all
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import shape_of

VALUES_STUDIED = 200
WORDS_FOR_CARDS = ("deck_words", "hand_words", "player_words", "card_fields", "street_words")
NUMBER = re.compile(r"\d{1,18}")
_ONLY_NUMBERS = re.compile(r"""[-\d\s,.\[\]"]*""")
_FEWEST_NUMBERED, _MOST_NUMBERED = 20, 54
_FEWEST_VALUES = 30
"""It takes so many to show how widely a field's numbers range."""
_AS_WIDELY = 0.75
_SURE = 3
"""Standard deviations."""


class NumberedFields:
    def __init__(self, values: Mapping[str, Sequence[str]], nested: set[int]) -> None:
        """`nested` are the numbers in lists of lists, which are no field's own."""
        self._fields = {
            name: [list(map(int, NUMBER.findall(value))) for value in each[:VALUES_STUDIED]]
            for name, each in values.items()
            if nearly_all(map(_ONLY_NUMBERS.fullmatch, each[:VALUES_STUDIED]))
        }
        self.lists = {n for n in self._fields if not nearly_all(map(str.isdecimal, values[n]))}
        self._alike = defaultdict(list)
        for name in self._fields:
            self._alike[shape_of(name)].append(name)
        self._named = [name for name in self._fields if self._is_named_for_cards(name)]
        self._pack = self._numbers_in(self._named) or nested
        self._named = [name for name in self._named if not self._are_scores(name)]
        self._pack = self._numbers_in(self._named)
        if len(self._pack) < _FEWEST_NUMBERED:
            self._pack |= nested

    @property
    def have_cards(self) -> bool:
        highest = max(self._pack, default=0)
        are_few = all(len(self._fields[name]) < _FEWEST_VALUES for name in self._named)
        if are_few and any(map(is_for_cards, self._named)):
            return _FEWEST_NUMBERED <= highest <= _MOST_NUMBERED
        return _FEWEST_NUMBERED <= len(self._pack) > highest / 2

    def divided(self) -> tuple[list[str], list[str]]:
        """The names of those that hold cards, and of the others."""
        dealt = [name for name in self._named if not self._is_picked(name)]
        others = [name for name in self._fields if name not in self._named]
        dealt += [name for name in others if self._ranges_as_cards_do(name, dealt)]
        return dealt, [name for name in self._fields if name not in dealt]

    def counts_up(self, name: str) -> bool:
        numbers = chain.from_iterable(self._fields[name])
        return nearly_all(after == before + 1 for before, after in pairwise(numbers))

    def varies_in_size(self, name: str) -> bool:
        return len(set(map(len, self._fields[name]))) > 1

    def _numbers_in(self, names: Iterable[str]) -> set[int]:
        return {number for name in names for value in self._fields[name] for number in value}

    def _is_named_for_cards(self, name: str) -> bool:
        return (
            len(self._alike[shape_of(name)]) > 1
            or ends_in(name, "card_fields", "street_words", "board_words")
            or (name.endswith("card") and ends_in(name, "turned_words"))
            or (name in self.lists and ends_in(name, *WORDS_FOR_CARDS, "rest_words"))
        )

    def _are_scores(self, name: str) -> bool:
        """Whether columns such as score1 and score2 vary, but over too few numbers for cards."""
        names = self._alike[shape_of(name)]
        vary = len(self._numbers_in([name])) > 1 and len(self._fields[name]) >= _FEWEST_VALUES
        are_few = 2 * len(self._numbers_in(names)) < len(self._pack)
        return vary and are_few and not is_for_cards(name)

    def _is_picked(self, name: str) -> bool:
        """Whether it shows cards of the other fields again, as `sorted1` and `high_card` do."""
        names = self._alike[shape_of(name)]
        shared, _ = self._shared(names, [each for each in self._named if each not in names])
        if vocabulary.mentions(name, "outcome_words", "start_words"):
            return bool(shared) and 2 * sum(shared) > len(shared) and names[0] != self._named[0]
        is_one_card = len(names) == 1 and name not in self.lists
        is_dealt = vocabulary.mentions(name, "player_words", "street_words")
        return is_one_card and not is_dealt and bool(shared) and all(shared)

    def _ranges_as_cards_do(self, name: str, dealt: Sequence[str]) -> bool:
        """A pot may do so too, but that equals a card as often as chance has it."""
        numbers, pack = self._numbers_in([name]), self._pack
        if name in self.lists and len(numbers ^ pack) <= len(pack) / 5:
            return True
        count = sum(map(len, self._fields[name]))
        expected = len(pack) * (1 - (1 - 1 / len(pack)) ** count)
        is_wide = count >= _FEWEST_VALUES and len(numbers) >= _AS_WIDELY * expected
        if not (is_wide and numbers <= pack) or self.counts_up(name):
            return False
        shared, chance = self._shared([name], dealt)
        is_named_so = vocabulary.mentions(name, "player_words", "turned_words")
        return is_named_so or sum(shared) <= chance - _SURE * sqrt(chance) < chance

    def _shared(self, names: Sequence[str], others: Sequence[str]) -> tuple[list[bool], float]:
        """Whether each record has a number in both sets of fields, and how many would by chance."""
        count = len(self._fields[names[0]])
        sides = (
            [self._fields[name] for name in each if len(self._fields[name]) == count]
            for each in (names, others)
        )
        own, rest = ([set(chain(*record)) for record in zip(*side, strict=True)] for side in sides)
        pairs = list(zip(own, rest, strict=False))
        chance = sum(min(len(one) * len(other) / len(self._pack), 1) for one, other in pairs)
        return [not one.isdisjoint(other) for one, other in pairs], chance


def is_for_cards(name: str) -> bool:
    return ends_in(name, "card_fields", "street_words", "board_words", "hand_words")


def ends_in(name: str, *lists_of_words: str) -> bool:
    last_word = "".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)[-1:])
    return vocabulary.mentions(f"{last_word} {last_word.removesuffix('s')}", *lists_of_words)
