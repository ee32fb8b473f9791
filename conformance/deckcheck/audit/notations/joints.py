"""A phrase of a program's own between the halves of a card, as in `Five from the suit: ♠`."""

import re
from collections import defaultdict
from collections.abc import Sequence

from deckcheck.audit.majority import nearly_all
from deckcheck.audit.notations.parts import PARTNERS_NEEDED, Parts
from deckcheck.audit.notations.scanning import NO_WORD_AFTER, NO_WORD_BEFORE
from deckcheck.audit.notations.vocabulary import any_of
from refdeck import RANKS

_LONGEST = 30
_FEWEST_RANKS = 8
_JACK = 10
_OF_ALL_PAIRS = 0.98


def own_joint(text: str, parts: Parts, *, suit_first: bool, cards: int) -> str | None:
    """Its pattern, if it joins far more halves than the `cards` that were found without it."""
    suits = {suit for suit in parts.suits if suit not in parts.language.suit_letters}
    suit, text = _whole_words(suits), text.lower()
    if len(re.findall(suit, text)) < max(2 * cards, _FEWEST_RANKS):
        return None
    rank = _whole_words(set(parts.ranks))
    first, second = (suit, rank) if suit_first else (rank, suit)
    between = f"(?:(?!{rank}|{suit}).){{2,{_LONGEST}}}"
    colour = any_of(parts.language.colours)
    joined: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for one, joint, other in re.findall(f"({first})({between})({second})", text):
        pattern = colour.join(map(re.escape, re.split(colour, joint)))
        joined[pattern].append((other, one) if suit_first else (one, other))
    joint, pairs = max(joined.items(), key=lambda each: len(each[1]), default=("", []))
    # The cards that are joined in another way would be lost, and may all be aces.
    is_the_only_one = len(pairs) >= _OF_ALL_PAIRS * sum(map(len, joined.values()))
    return (
        joint if is_the_only_one and len(pairs) > 2 * cards and _are_cards(pairs, parts) else None
    )


def _whole_words(spellings: set[str]) -> str:
    words = any_of(each for each in spellings if each.isalnum())
    symbols = any_of(each for each in spellings if not each.isalnum())
    return f"(?:{NO_WORD_BEFORE}{words}{NO_WORD_AFTER}|{symbols})"


def _are_cards(pairs: Sequence[tuple[str, str]], parts: Parts) -> bool:
    """Counts of suits are joined in that way too. They name no court card, and come in turn."""
    ranks, suits = ({pair[half] for pair in pairs} for half in (0, 1))
    has_a_court = any(parts.ranks[rank] >= _JACK and not rank.isdecimal() for rank in ranks)
    rounds = zip(pairs, pairs[len(suits) :], strict=False)
    come_in_turn = nearly_all(one[1] == other[1] for one, other in rounds)
    are_no_counts = has_a_court or (len(ranks) == len(RANKS) and not come_in_turn)
    return are_no_counts and len(ranks) >= _FEWEST_RANKS and len(suits) >= PARTNERS_NEEDED
