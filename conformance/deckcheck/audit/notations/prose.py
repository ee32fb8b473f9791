"""Words that look like cards and are none, such as the `as` of a heading."""

import re

from deckcheck.audit.deals import JOKER
from deckcheck.audit.notations import damage, vocabulary
from deckcheck.audit.notations.habits import Habits, neighbours
from deckcheck.audit.notations.scanning import WORD, Split, shape_of
from refdeck import SUITS

_CONTRACTION = re.compile(r"[^\W_]['’]$")
_BEFORE_A_COUNT = re.compile(r"""["']? ?(?:[:=-]|=>) ?""")
_AFTER_A_KEY = re.compile(r"""(?:["']?: ?(?=\W?\d{4})|["']:|=)\W?(?P<time>\d{4})?""")
_ONLY_NAMES = re.compile(r"""\W*(?:[^\W\d]\w*[" ]*[,;\t|][" ]*){3,}\w*\W*""")
_DURATION = re.compile(r"(?:\d\d?[dhs] ?){2,3}")
_HASH = re.compile(r"[0-9a-f]{6,}(?!\w)")


class Prose:
    def __init__(self, habits: Habits) -> None:
        self._habits = habits

    def drop_from(self, split: Split) -> None:
        gaps, quiet = split.gaps, self._habits.quiet
        if _is_a_tally_out_of_step(split) or self._is_a_duration(split):
            while split.cards:
                split.demote(0)
        for index in reversed(range(len(split.cards))):
            beside_text = gaps[index] not in quiet or gaps[index + 1] not in quiet
            if beside_text and self._is_prose(split, index):
                split.demote(index)

    def _is_a_duration(self, split: Split) -> bool:
        """As "Elapsed: 3h 4s" is, if no court card ever follows those words."""
        lead = split.gaps[0]
        return (
            len(split.texts) > 1
            and _DURATION.fullmatch(" ".join(split.texts)) is not None
            and shape_of(lead) not in self._habits.labels
            and vocabulary.mentions(lead[-60:], "time_words")
        )

    def _is_prose(self, split: Split, index: int) -> bool:
        """Whether this is the `as` of a heading, the `2s` of a timing, or the like."""
        text, left, right = split.texts[index], split.gaps[index], split.gaps[index + 1]
        before, after = neighbours(split, index)
        in_a_list = (index > 0 and self._habits.bare[left]) or (
            index + 1 < len(split.cards) and self._habits.bare[right] and ":" not in right
        )
        if (
            self._ends_a_word(split, index)
            or _opens_a_hash(text, right)
            or self._is_a_key(split, index)
        ):
            return True
        if self._habits.out_of_style[text]:
            is_a_plural = text.lower().removesuffix("s") in self._habits.language.rank_words
            if is_a_plural or not (in_a_list or self._habits.bare[left + right]):
                return True
        if (
            not in_a_list
            and shape_of(left) not in self._habits.labels
            and _is_a_time(text, left, before)
        ):
            return True
        if not in_a_list and _is_a_bid(text, left):
            return True
        if not in_a_list and _is_a_plural(split, index):
            return True
        if text[0].isalpha() and _is_within_a_word(text, left, right) and not in_a_list:
            return True
        if not (before or after) or (before, after) in self._habits.contexts:
            return False
        if text.lower() in vocabulary.words("small_words"):
            return self._is_a_small_word(split, index, in_a_list)
        if in_a_list:
            return False
        if split.cards[index] == JOKER or re.fullmatch(r"\w{1,2}\W+\w|(\d+|a)\W+\w{3,}", text):
            return len(split.cards) == 1 and (bool(after) or not self._habits.a_card_a_line)
        return bool(after) and len(split.texts) < 5 and all(map(_could_be_a_word, split.texts))

    def _is_a_key(self, split: Split, index: int) -> bool:
        """As `"ts":` and `ts=` are before a time, or where cards have capitals."""
        if _names_a_column(split):
            return True
        value = _AFTER_A_KEY.match(split.gaps[index + 1])
        is_unlike_cards = self._habits.has_capitals or bool(value and value["time"])
        return value is not None and split.texts[index].islower() and is_unlike_cards

    def _ends_a_word(self, split: Split, index: int) -> bool:
        """As the spade does that opens "It's a", and the second of those in "Ann asks"."""
        left, text = split.gaps[index], split.texts[index]
        if left or not index:
            return bool(_CONTRACTION.search(left[-3:])) and text.startswith(("s ", "d "))
        first, second = split.texts[index - 1 : index + 1]
        is_a_word = second.islower() and first.lower() + second in vocabulary.words("small_words")
        return is_a_word and not self._habits.bare[split.gaps[index - 1] + split.gaps[index + 1]]

    def _is_a_small_word(self, split: Split, index: int, in_a_list: bool) -> bool:
        text, right = split.texts[index], split.gaps[index + 1]
        others = split.texts[max(index - 20, 0) : index] + split.texts[index + 1 : index + 21]
        others = [other for other in others if other.lower() not in vocabulary.words("small_words")]
        if not others and not in_a_list:
            return text.islower() or not neighbours(split, index)[0] or bool(WORD.search(right))
        if text.islower() and any(not other.islower() for other in others):
            return True
        if index == 0 and ":" in right:
            return True
        return not in_a_list and max(map(len, others)) > 4 and not self._habits.short


def _is_a_tally_out_of_step(split: Split) -> bool:
    """As "Hearts: 3, Clubs: 4, Diamonds: 2, Spades: 4" is, where ranks come before their suits."""
    gaps, texts, _ = split
    return (
        len(texts) == len(SUITS) - 1
        and all(text[0].isdecimal() for text in texts)
        and all(map(_BEFORE_A_COUNT.fullmatch, gaps[1:-1]))
        and damage.names_a_suit(gaps[0][-20:])
        and re.match(rf"{_BEFORE_A_COUNT.pattern}\d", gaps[-1]) is not None
    )


def _names_a_column(split: Split) -> bool:
    """As "ts" does in a line of names and nothing else."""
    if split.texts != ["ts"]:
        return False
    return _ONLY_NAMES.fullmatch("name".join(split.gaps)[:2000]) is not None


def _is_a_time(text: str, left: str, word_before: str) -> bool:
    if not re.fullmatch(r"\d\d?[shd]", text):
        return False
    is_a_fraction = bool(re.search(r"\d\.$", left[-2:]) and re.search(r"[^\W\d]", left))
    return is_a_fraction or word_before == "in" or vocabulary.mentions(left[-60:], "time_words")


def _opens_a_hash(text: str, right: str) -> bool:
    """As in `5c4d69f0`."""
    return bool(right[:1].isalnum() and _HASH.match(text + right[:80]))


def _is_a_bid(text: str, left: str) -> bool:
    """As in "Contract: 4S"."""
    return bool(re.fullmatch(r"(?:\d|10)\S", text)) and vocabulary.mentions(left[-12:], "bid_words")


def _is_a_plural(split: Split, index: int) -> bool:
    """As in "a pair of 9s", or "two pair, Ks and 4s"."""
    if not re.fullmatch(r"[^\W_]{1,6}'?s", split.texts[index]):
        return False
    left = split.gaps[index]
    if index and len(left) < len(" full of ") + 1 and left.strip().isalpha():
        return _is_a_plural(split, index - 1)
    return vocabulary.mentions(left[-20:], "plural_words") and not left.rstrip().endswith(":")


def _is_within_a_word(text: str, left: str, right: str) -> bool:
    """As the `ks` of "stacks" is."""
    same_case = str.isupper if text.isupper() else str.isalpha
    return (
        len(text) <= 3
        and (text.isupper() or text[1:].islower())
        and any(map(same_case, (left[-1:], right[:1])))
    )


def _could_be_a_word(text: str) -> bool:
    return text.lower() in vocabulary.words("small_words") or bool(re.fullmatch(r"\d+\w", text))
