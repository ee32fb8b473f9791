"""Whether two labels that name no known seat are of two holders, as "Ann" and "Bo" are."""

import re
from functools import lru_cache

from deckcheck.audit.notations import vocabulary

_MOST_WORDS_IN_A_NAME = 2
_NO_HOLDER = (
    "board_words",
    "choice_words",
    "deck_words",
    "outcome_words",
    "play_words",
    "poker_words",
    "rest_words",
    "start_words",
    "state_words",
    "street_words",
)


@lru_cache(maxsize=1000)
def are_two_holders(one: str, other: str) -> bool:
    """Whether they count on, as "Team 1" and "Team 2" do, or say the same of two owners."""
    if (parts := _parts(one, other)) is None:
        return False
    first, second, common = parts
    if common and _count_on(first, second):
        return not vocabulary.mentions(common, *_NO_HOLDER, "card_fields")
    are_names = first.istitle() and second.istitle() and may_be_two_holders(one, other)
    return are_names and vocabulary.mentions(common, "owner_words", "draw_words")


@lru_cache(maxsize=1000)
def may_be_two_holders(one: str, other: str) -> bool:
    """Whether they differ only in a name, or in a word that is not known."""
    if (parts := _parts(*(re.sub(r"\b\d+\b", "", label) for label in (one, other)))) is None:
        return False
    *names, common = parts
    # In "Ann has" and "Ann keeps", it is the name that they have in common.
    follow_a_name = common.istitle() and one.startswith(common) and names[0].islower()
    words = " ".join(f"{name} {name.removesuffix('s')}" for name in names)
    others = *_NO_HOLDER, "hand_names", "card_fields", "draw_words"
    return not (follow_a_name or vocabulary.mentions(words, *others))


def _parts(*labels: str) -> tuple[str, str, str] | None:
    """The few words that only the first has, those of the second, and what they have in common."""
    one, other = (re.findall(r"\d+|[^\W\d_]+", label) for label in labels)
    first, second = ([word for word in a if word not in b] for a, b in ((one, other), (other, one)))
    if not all(0 < len(name) <= _MOST_WORDS_IN_A_NAME for name in (first, second)):
        return None
    return " ".join(first), " ".join(second), " ".join(word for word in one if word in other)


def _count_on(first: str, second: str) -> bool:
    counts = "123456789", "abcdefghi", vocabulary.words("number_words")
    pair = first.lower(), second.lower()
    return any(set(pair) <= set(count) for count in counts)
