"""Cards that are printed as objects, with one field for the rank and one for the suit."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.false_halves import EMPTY
from deckcheck.audit.notations.forms import Form
from deckcheck.audit.notations.parts import Parts
from deckcheck.audit.notations.scanning import (
    whole_cards,
)

_ASSIGNS = r"""(?:["']?(?::"?\w{1,30}"?){0,2}\]|["'])?\s{0,9}(?:=>|[:=>])\s{0,9}[:"']?"""
_VALUE = r"""(?:[^\s"',;<>(){}\[\]]{1,30}|(?<=")(?="|$)|(?<=')(?='|$))"""
_FIELD = re.compile(
    rf"(?<![\w/])(\w{{1,30}}(?: of(?: \w{{1,30}}){{1,3}})?)(?={_ASSIGNS}({_VALUE}))"
)
_PLACES_IN_A_TUPLE = "0", "1", "2"
"""Any other number is a card's index in a list, as PHP prints it."""


class FieldForm(Form):
    """Two fields of an object, in any syntax: `Card(value='4', suit='Clubs')`."""

    def __init__(self, parts: Parts, rank_key: str, suit_key: str, suit_first: bool) -> None:
        self.parts, self.keys = parts, (rank_key, suit_key)
        self.description = f"{parts.language.name}, in the fields {rank_key} and {suit_key}"
        rank, suit = (rf"(?<![\w/]){re.escape(key)}{_ASSIGNS}" for key in (rank_key, suit_key))
        self._values = [re.compile(f"{key}({_VALUE})") for key in (rank, suit)]
        first, second = (key + _VALUE for key in ((suit, rank) if suit_first else (rank, suit)))
        between = f"(?:(?!{rank}|{suit}).){{0,400}}"
        within = rf"(?:(?!{rank}|{suit})[^}})\]]){{0,400}}"
        self.pattern = re.compile(f"({first}(?:{between}{second})?|{second}(?:{within}{first})?)")
        self._open = re.compile(f"{first}{between}$")

    def _divided(self, text: str) -> tuple[str, str]:
        fields = (key.search(text) for key in self._values)
        rank, suit = (found[1] or EMPTY if found else "" for found in fields)
        return rank.lower(), suit.lower()

    def learn(self, lines: Sequence[str]) -> None:
        whole = whole_cards(lines, self.ends_within_a_card)
        self.parts = Parts(self.parts.language)
        self.parts.learn([self._divided(c) for line in whole for c in self.pattern.findall(line)])

    def code(self, text: str) -> int:
        return self.parts.code(*self._divided(text))

    def ends_within_a_card(self, line: str) -> bool:
        return self._open.search(line[-500:]) is not None


def field_forms(lines: Sequence[str]) -> Iterator[FieldForm]:
    """A form for each language in which one field holds suits and another ranks."""
    values = defaultdict(list)
    for line in lines:
        for key, value in _FIELD.findall(line):
            if not key.isdecimal() or key in _PLACES_IN_A_TUPLE:
                values[key].append(value.lower())
    for language in vocabulary.languages():
        parts = Parts(language)
        for suit_key in _keys_holding(values, parts.suits)[:1]:
            cards = len(values[suit_key])
            rank_keys = [
                key
                for key in _keys_holding(values, parts.ranks)
                if key != suit_key and abs(len(values[key]) - cards) <= cards / 5 + 1
            ]
            if rank_keys:
                rank_key = max(rank_keys, key=lambda key: _likeness_to_ranks(key, values[key]))
                parts.learn(list(zip(values[rank_key], values[suit_key], strict=False)))
                order = list(values)
                suit_first = order.index(suit_key) < order.index(rank_key)
                yield FieldForm(parts, rank_key, suit_key, suit_first)


def _keys_holding(values: dict[str, list[str]], known: dict[str, int]) -> list[str]:
    hits = {key: sum(value in known for value in seen) for key, seen in values.items()}
    keys = [key for key, seen in values.items() if hits[key] >= len(seen) / 2]
    return sorted(keys, key=lambda key: -hits[key])


def _likeness_to_ranks(key: str, values: list[str]) -> tuple[bool, bool, int]:
    # Blackjack programs keep the rank `K` beside the value 10.
    in_words = sum(not value.isdigit() for value in values) > len(values) / 10
    return in_words, vocabulary.mentions(key, "rank_fields"), len(set(values))
