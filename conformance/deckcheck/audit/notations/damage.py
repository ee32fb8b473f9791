"""Spotting text that was meant as a card and is not one."""

import re
from difflib import get_close_matches
from functools import cache

from deckcheck.audit.deals import NOT_A_CARD, UNREADABLE
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import NO_WORD_AFTER, NO_WORD_BEFORE
from deckcheck.audit.notations.vocabulary import Language, any_of

Found = tuple[int, int, int]
"""Where it starts and ends, and whether it is UNREADABLE or NOT_A_CARD."""

TOKEN = re.compile(r"""[^\s,;|'"()\[\]{}<>]+""")
_SHORT_TYPO = re.compile(
    r"(?:[AKQJT2-9]|10)[.:_-]?[^\W\d_]|[AKQJT]\?|\d\?|1[OoIl]\w?"
    r"|(?:\w|\d\w|\?)[.:_-]?[shdcSHDC]|[SHDC]\d\d?|\ufffd+\w{0,2}|\w{1,2}\ufffd+"
)
_UNKNOWN = re.compile(r"\?[?0]")


@cache
def _spellings(part: str) -> list[str]:
    return [word for language in vocabulary.languages() for word in getattr(language, part)]


@cache
def _with_of() -> re.Pattern[str]:
    of = any_of(vocabulary.words("of"))
    return re.compile(
        rf"{NO_WORD_BEFORE}([^\W_]{{1,20}})[ _]{of}[ _]([^\W_]{{1,20}}){NO_WORD_AFTER}", re.I
    )


@cache
def _with_symbol() -> re.Pattern[str]:
    symbol = f"[{''.join(vocabulary.suit_symbols())}]"
    return re.compile(
        rf"{NO_WORD_BEFORE}[^\W_]{{1,3}}{symbol}|{symbol}[^\W_]{{1,3}}{NO_WORD_AFTER}"
    )


def _resembles(word: str, part: str, language: Language) -> bool:
    """Near misses count in the input's own language only: "hours" is nearly a Portuguese suit."""
    close = get_close_matches(word.lower(), getattr(language, part), n=1, cutoff=0.75)
    return bool(close) or word.lower() in _spellings(part)


def is_null(token: str) -> bool:
    return token.lower() in vocabulary.words("holes") or _UNKNOWN.fullmatch(token) is not None


def is_a_null_cell(cell: str) -> bool:
    text = cell.strip(' "\r')
    return is_null(text) or text in ("NA", "N/A", "\\N")


def is_short_typo(token: str) -> bool:
    """Like `Kx`, `1O` or `Zs`: one half is right."""
    if token.lower() in vocabulary.words("small_words"):
        return False
    return _SHORT_TYPO.fullmatch(token) is not None


def is_part_of_a_name(token: str) -> bool:
    return token.lower() in _spellings("suit_words") or token in vocabulary.suit_symbols()


def has_a_new_suit(text: str) -> bool:
    """Like `Ace of Stars`, and unlike `three of a kind`."""
    names = (name.groups() for name in _with_of().finditer(text))
    return any(
        rank.lower() in _spellings("rank_words") and len(suit) > 3 and suit[0] == suit[0].upper()
        for rank, suit in names
    )


def names_a_suit(text: str) -> bool:
    return any(map(is_part_of_a_name, re.findall(r"\w+|\S", text[:200])))


def misspelt_name(text: str, language: Language) -> Found | None:
    """Like `1O of Hearts`, `Ace of Spdes` or `Z♠`, which is a typo wherever it stands."""
    for name in _with_of().finditer(text):
        rank, suit = name.groups()
        if is_null(rank) and (is_null(suit) or _resembles(suit, "suit_words", language)):
            return *name.span(), NOT_A_CARD
        if suit.lower() in _spellings("rank_words") and _resembles(rank, "suit_words", language):
            return *name.span(), UNREADABLE  # The suit comes first.
        short = len(rank) <= 2 or rank.isdigit()
        alone = text.strip() == name[0]
        if suit.isdigit() or not (short or alone or _resembles(rank, "rank_words", language)):
            continue
        if _resembles(suit, "suit_words", language):
            return *name.span(), UNREADABLE
        if is_null(suit):
            return *name.span(), NOT_A_CARD
    symbol = _with_symbol().search(text)
    return (*symbol.span(), UNREADABLE) if symbol else None


def in_place_of_a_card(token: re.Match[str]) -> Found | None:
    """For a token that stands where a card could."""
    if is_null(token[0]):
        return *token.span(), NOT_A_CARD
    return (*token.span(), UNREADABLE) if is_short_typo(token[0]) else None
