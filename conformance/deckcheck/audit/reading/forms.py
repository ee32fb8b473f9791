"""The kinds of spelling: a rank beside a suit, the fields of an object, or a given notation."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from deckcheck.audit.reading import vocabulary
from deckcheck.audit.reading.scanning import (
    DAMAGED,
    HOLE,
    JOKER,
    JOKER_RANK,
    NO_SUIT,
    NO_WORD_AFTER,
    NO_WORD_BEFORE,
    RANK_HALF,
    SUIT_HALF,
    clean,
)
from deckcheck.audit.reading.vocabulary import Language, any_of
from deckcheck.spec.notation import Notation

_NUMBERS = {str(number): (number - 1) % 13 for number in range(1, 15)} | {"0": 9}
_NUMBERS |= {f"0{number}": number - 1 for number in range(1, 10)}
_GLYPHS = "[\U0001f0a0-\U0001f0f5]"
_KNIGHT = 12


class Form(Protocol):
    pattern: re.Pattern[str]
    """Its one group is a card, or half of one."""
    description: str

    def code(self, text: str) -> int: ...


class Parts:
    """The spellings of ranks and of suits in one language."""

    def __init__(self, language: Language) -> None:
        self.language = language
        letters = {letter: rank - 1 for letter, rank in language.rank_letters.items()}
        self.short_ranks = _NUMBERS | letters
        self.ranks = self._all_ranks = self.short_ranks | language.rank_words
        self.suits = language.suit_words | vocabulary.suit_symbols()
        self.suits |= {letter: suit for suit, letter in enumerate(language.suit_letters)}
        self.counts_from_zero = False

    def settle_numbers(self, seen: Iterable[str]) -> None:
        """Strike out the numbers that this input does not use: beside `Ah`, `1h` is a slip."""
        self.ranks = self._all_ranks
        ranks = filter(self.ranks.__contains__, map(str.lower, seen))
        counts = Counter(rank.lstrip("0") or "0" for rank in ranks)
        named = Counter(self.ranks[rank] for rank in counts.elements() if rank not in _NUMBERS)
        courts = counts["11"] + counts["12"] + counts["13"]
        named_courts = named[10] + named[11] + named[12]
        self.counts_from_zero = bool(counts["0"] and courts > named_courts and not counts["13"])
        unused = {
            "0": counts["0"] <= counts["10"] + named[9] > 0 or self.counts_from_zero,
            "1": 0 < named[0] + counts["14"] >= counts["1"],
            "14": named[0] + counts["1"] >= counts["14"] > 0 or named_courts > courts,
            **dict.fromkeys(("11", "12", "13"), 0 < named_courts >= courts),
        }
        self.ranks = {rank: code for rank, code in self.ranks.items() if not unused.get(rank)}

    def half(self, text: str) -> int | None:
        if (rank := self.ranks.get(text.lower())) is not None:
            return RANK_HALF - rank
        if (suit := self.suits.get(text.lower())) is not None:
            return SUIT_HALF - suit
        return None


class PairForm:
    """A rank and a suit side by side: `As`, `♠10`, `Ace of Spades`, `('A', 'Spades')`."""

    def __init__(self, language: Language, *, suit_first: bool, spaced_letters: bool) -> None:
        self.parts = parts = Parts(language)
        self.suit_first = suit_first
        self.in_halves = False
        """Whether rank and suit stand on lines of their own, as in indented JSON."""
        self.description = f"{language.name}, {'suit' if suit_first else 'rank'} first"
        rank, short = any_of(parts.ranks), any_of(parts.short_ranks)
        word, letter = any_of(language.suit_words), any_of(language.suit_letters)
        symbol = f"[{''.join(vocabulary.suit_symbols())}]"
        filler = r"""[\s_.,;:|/'"*-]{0,12}"""
        gap = rf"{filler}(?:{any_of(language.of)}{filler})?"
        tight = gap if spaced_letters else "[._:-]?"
        if suit_first:
            packed = f"(?:{letter}|{symbol}){short}"
            spelt = rf"(?:(?:{word}|{symbol})(?:{gap}|\()|{letter}{tight}){rank}"
            follows = rf"(?<={letter}[\dajqkt])|(?<={letter}1\d)|(?={symbol})"
            self._pair = re.compile(rf"({any_of(parts.suits)})(?:{gap}|\()({rank})", re.I)
        else:
            packed = f"{short}(?:{letter}|{symbol})"
            spelt = rf"{rank}(?:(?:{gap}| ?[(\[])(?:{word}|{symbol})|{tight}{letter})"
            follows = rf"(?<=[\dajqkt]{letter})"
            self._pair = re.compile(rf"({rank})(?:{gap}| ?[(\[])({any_of(parts.suits)})", re.I)
        starts = f"(?:{NO_WORD_BEFORE}|{follows})" if language.suit_letters else NO_WORD_BEFORE
        if suit_first and not language.suit_letters:
            starts = f"(?:{NO_WORD_BEFORE}|(?={symbol}))"
        joker = rf"{any_of(vocabulary.words('jokers'))}(?:{gap}(?:joker|none|null))??"
        self.pattern = re.compile(
            rf"({starts}{spelt}(?:{NO_WORD_AFTER}|(?={packed}))"
            rf"|{_GLYPHS}|{NO_WORD_BEFORE}{joker}\d?{NO_WORD_AFTER}"
            rf"(?: of \w+|['\"], ?['\"](?:red|black)(?=['\"]))?)",
            re.IGNORECASE,
        )

    def rank_and_suit(self, text: str) -> tuple[str, str] | None:
        if (pair := self._pair.fullmatch(text)) is None:
            return None
        return (pair[2], pair[1]) if self.suit_first else (pair[1], pair[2])

    def learn(self, lines: Sequence[str]) -> None:
        found = Counter(text for line in lines for text in self.pattern.findall(line))
        pairs = {text: self.rank_and_suit(text) for text in found}
        ranks = (pair[0] for text in found.elements() if (pair := pairs[text]))
        alone = [line.strip(" \t,'\"").lower() for line in lines]
        self.in_halves = sum(word in self.parts.suits for word in alone) > found.total() + 1
        self.parts.settle_numbers(alone if self.in_halves else ranks)

    def code(self, text: str) -> int:
        if (pair := self.rank_and_suit(text)) is None:
            return _glyph(text) if re.fullmatch(_GLYPHS, text) else JOKER
        rank, suit = self.parts.ranks.get(pair[0].lower()), self.parts.suits.get(pair[1].lower())
        return DAMAGED if rank is None or suit is None else suit * 13 + rank


def _glyph(glyph: str) -> int:
    if glyph in vocabulary.words("jokers"):
        return JOKER
    suit, rank = divmod(ord(glyph) - 0x1F0A0, 16)
    if suit > 3 or rank in (0, _KNIGHT, 15):
        return DAMAGED
    return suit * 13 + rank - 1 - (rank > _KNIGHT)


_ASSIGNS = r"""["']?\s{0,9}(?:=>|[:=>])\s{0,9}[:"']?"""
_VALUE = r"""[^\s"',;<>(){}\[\]]{1,30}"""
_FIELD = re.compile(rf"(?<![\w/])(\w{{1,30}}){_ASSIGNS}({_VALUE})")


class FieldForm:
    """Two fields of an object, in any syntax: `Card(value='4', suit='Clubs')`."""

    def __init__(self, parts: Parts, rank_key: str, suit_key: str) -> None:
        self.parts, self._rank_key = parts, rank_key
        self.description = f"{parts.language.name}, in the fields {rank_key} and {suit_key}"
        self.pattern = re.compile(rf"((?<![\w/]){any_of((rank_key, suit_key))}{_ASSIGNS}{_VALUE})")

    def code(self, text: str) -> int:
        ((key, value),) = _FIELD.findall(text)[:1]
        value = value.lower()
        if key != self._rank_key:
            return SUIT_HALF - self.parts.suits.get(value, NO_SUIT)
        if value in vocabulary.words("jokers"):
            return RANK_HALF - JOKER_RANK
        return RANK_HALF - self.parts.ranks[value] if value in self.parts.ranks else DAMAGED


def field_forms(lines: Sequence[str]) -> Iterator[FieldForm]:
    """A form for each language in which one field holds suits and another ranks."""
    values = defaultdict(list)
    for line in lines:
        for key, value in _FIELD.findall(line):
            values[key].append(value.lower())
    for language in vocabulary.languages():
        parts = Parts(language)
        for suit_key in _keys_holding(values, parts.suits)[:1]:
            cards = len(values[suit_key])
            rank_keys = [
                key
                for key in _keys_holding(values, parts.ranks)
                if key != suit_key and abs(len(values[key]) - cards) <= cards / 10 + 1
            ]
            if rank_keys:
                rank_key = max(rank_keys, key=lambda key: _likeness_to_ranks(key, values[key]))
                parts.settle_numbers(values[rank_key])
                yield FieldForm(parts, rank_key, suit_key)


def _keys_holding(values: dict[str, list[str]], known: dict[str, int]) -> list[str]:
    hits = {key: sum(value in known for value in seen) for key, seen in values.items()}
    keys = [key for key, seen in values.items() if hits[key] >= len(seen) / 2]
    return sorted(keys, key=lambda key: -hits[key])


def _likeness_to_ranks(key: str, values: list[str]) -> tuple[bool, bool, int]:
    # Blackjack programs keep the rank `K` beside the value 10.
    in_words = sum(not value.isdigit() for value in values) > len(values) / 10
    return in_words, vocabulary.mentions(key, "rank_fields"), len(set(values))


class ExactForm:
    """The spellings of one notation, in any case that keeps them apart."""

    def __init__(self, notation: Notation, name: str) -> None:
        self.description = name
        spellings = [clean(spelling).strip() for spelling in notation.spellings]
        self._any_case = len({spelling.lower() for spelling in spellings}) == len(spellings)
        self._codes = {self._key(text): code for code, text in enumerate(spellings[:JOKER])}
        self._codes |= {self._key(text): HOLE for text in spellings[JOKER:]}
        for joker in vocabulary.words("jokers"):
            self._codes.setdefault(joker, JOKER)
        card = any_of(filter(None, self._codes))
        self.pattern = re.compile(
            rf"((?:{NO_WORD_BEFORE}|(?![^\W_])){card}(?:{NO_WORD_AFTER}|(?<![^\W_])))",
            re.IGNORECASE if self._any_case else 0,
        )

    def _key(self, text: str) -> str:
        return text.lower() if self._any_case else text

    def code(self, text: str) -> int:
        return self._codes.get(self._key(text), DAMAGED)
