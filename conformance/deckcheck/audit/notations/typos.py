"""Text that stands where a card should, and is none: a typo or a null."""

import re
from collections import Counter
from collections.abc import Sequence

from deckcheck.audit.deals import NOT_A_CARD, UNREADABLE
from deckcheck.audit.notations import damage, vocabulary
from deckcheck.audit.notations.habits import Habits
from deckcheck.audit.notations.lone_halves import LoneHalves
from deckcheck.audit.notations.scanning import (
    TIMES_FOR_A_HABIT,
    UNSPACED,
    WORD,
    Split,
    shape_of,
    single_spaced,
)

_NUMBERING = re.compile(r"#?\d+[.):]|#\d+")
_LONGEST_HAND = 13
_MOST_TYPOS_A_LINE = 200


class Typos:
    def __init__(self, habits: Habits, lone: LoneHalves, splits: Sequence[Split]) -> None:
        self._habits, self._lone = habits, lone
        self._between = Counter(_habit_of(gap) for split in splits for gap in split.gaps[1:-1])
        self._lists = sum(len(split.cards) > 1 for split in splits)
        self._leads_to_a_card = _leads_to_a_card(splits)

    def mark_in(self, split: Split) -> None:
        if split.cards:
            self._find_typos(split)
        else:
            self._read_cardless(split)

    def _find_typos(self, split: Split) -> None:
        index = typos = 0
        while index < len(split.gaps) and typos < _MOST_TYPOS_A_LINE:
            if not self._habits.is_quiet(split.gaps[index]) and (
                found := self._typo_in(split, index)
            ):
                split.promote(index, *found)
                typos += 1
            else:
                index += 1

    def _typo_in(self, split: Split, index: int) -> damage.Found | None:
        gap = split.gaps[index]
        if found := damage.misspelt_name(gap, self._habits.language):
            return found
        if 0 < index < len(split.cards) and (half := self._lone.span_in(gap)):
            return *half, UNREADABLE
        tokens = [token for token in damage.TOKEN.finditer(gap) if not self._habits.bare[token[0]]]
        if not tokens or UNSPACED.search(gap):  # Such words touch the cards as a matter of course.
            return None
        if 0 < index < len(split.cards):
            return self._typo_between_cards(split, index, tokens)
        token = tokens[0] if index else tokens[-1]
        between = gap[: token.start()] if index else gap[token.end() :]
        is_long = len(token[0]) > 3 or not self._habits.short
        is_a_word = index and token[0].istitle() and token[0].isalpha() and is_long
        if not between and len(split.cards) > 1 and token[0].isalnum() and not is_a_word:
            return *token.span(), UNREADABLE
        in_the_list = self._habits.is_quiet(between) and not re.search(r"[:=\[\]]", between)
        if in_the_list and not _is_a_value(gap, token):
            return damage.in_place_of_a_card(token)
        return None

    def _typo_between_cards(
        self, split: Split, index: int, tokens: list[re.Match[str]]
    ) -> damage.Found | None:
        gap = split.gaps[index]
        known = {word for filler in self._habits.fillers for word in WORD.findall(filler)}
        tokens = [
            token
            for token in tokens
            if token[0].lower() not in vocabulary.words("joiners")
            and not _NUMBERING.fullmatch(token[0])
            and not known.issuperset(WORD.findall(token[0]) or [""])
        ]
        if len(tokens) == 1 and self._heads_a_list(split, gap, tokens[0]):
            return None
        loose = (token for token in tokens if not _is_a_value(gap, token))
        if found := next(filter(None, map(damage.in_place_of_a_card, loose)), None):
            return found
        if not tokens or re.search(r"[:=]|[\])}].*[\[({]|\(.*\)", gap):
            return None
        span = tokens[0].start(), tokens[-1].end(), UNREADABLE
        if any(damage.is_part_of_a_name(token[0]) for token in tokens) or damage.has_a_new_suit(
            gap
        ):
            return span
        if len(tokens) > 1 or vocabulary.mentions(
            gap[:200], "hand_words", "player_words", "draw_words"
        ):
            return None
        # A word that the input often puts between two cards, such as "beats", is no card.
        in_a_long_list = len(split.cards) > TIMES_FOR_A_HABIT and tokens[0][0].isalnum()
        return span if in_a_long_list or self._between[_habit_of(gap)] < TIMES_FOR_A_HABIT else None

    def _heads_a_list(self, split: Split, gap: str, token: re.Match[str]) -> bool:
        """As the B does in every line like `P 5c 9s B 4s 7d`. No card is in so many hands."""
        is_usual = self._between[_habit_of(gap)] >= max(self._lists / 2, TIMES_FOR_A_HABIT)
        is_a_word = token[0].isalpha() and not damage.in_place_of_a_card(token)
        is_a_total = token[0].isdecimal() and "|" in gap  # In a cell of its own.
        return is_usual and (is_a_word or is_a_total) and len(split.cards) <= _LONGEST_HAND

    def _is_drawn_in_place_of_a_card(self, line: str, last: re.Match[str]) -> bool:
        """As in "You drew null". The deck may only have run out, so that is no proof of a fault."""
        lead = shape_of(line[: last.start()])
        is_drawn = lead in self._habits.labels and vocabulary.mentions(lead, "draw_words")
        return damage.is_null(last[0].rstrip(".!")) and (is_drawn or lead in self._leads_to_a_card)

    def _has_lost_its_rank(self, words: Sequence[str]) -> bool:
        """As " of Spades" has."""
        return (
            len(words) == 2
            and words[0] in self._habits.language.of
            and damage.names_a_suit(words[1])
        )

    def _read_cardless(self, split: Split) -> None:
        """A line with no card may still be one that is damaged, or a list of nulls."""
        line = split.gaps[0]
        if found := damage.misspelt_name(line, self._habits.language):
            split.promote(0, *found)
            return
        tokens = [token for token in damage.TOKEN.finditer(line) if not self._habits.bare[token[0]]]
        if tokens and self._is_drawn_in_place_of_a_card(line, tokens[-1]):
            split.promote(0, *tokens[-1].span(), UNREADABLE)
        elif self._habits.a_card_a_line and (half := self._lone.span_in(line)):
            split.promote(0, *half, UNREADABLE)
        elif self._habits.a_card_a_line and self._has_lost_its_rank([token[0] for token in tokens]):
            split.promote(0, tokens[0].start(), tokens[-1].end(), UNREADABLE)
        elif (
            self._habits.a_card_a_line
            and tokens
            and (found := damage.in_place_of_a_card(tokens[-1]))
        ):
            lead = line[: found[0]]
            if self._habits.bare[lead] or (
                found[2] == UNREADABLE and lead.rstrip().endswith((":", "."))
            ):
                split.promote(0, *found)
        elif len(tokens) >= 3:
            nulls = [token for token in tokens[:_MOST_TYPOS_A_LINE] if damage.is_null(token[0])]
            if 2 * len(nulls) > len(tokens):
                for token in reversed(nulls):
                    split.promote(0, *token.span(), NOT_A_CARD)


def mark_nulls_in_lists(split: Split) -> None:
    """Among objects, whose other fields may rightly be null."""
    for index in reversed(range(len(split.gaps))):
        for start, end in reversed(_nulls_in_a_list(split.gaps[index])):
            split.promote(index, start, end, NOT_A_CARD)


def _nulls_in_a_list(gap: str) -> list[tuple[int, int]]:
    """Where a null stands in a list, and not as the value of a field."""
    tokens = (token for token in damage.TOKEN.finditer(gap) if damage.is_null(token[0]))
    listed = [token for token in tokens if gap[: token.start()][-40:].rstrip()[-1:] in "[,"]
    return [token.span() for token in listed[:_MOST_TYPOS_A_LINE]]


def _habit_of(gap: str) -> str:
    return single_spaced(shape_of(gap))


def _leads_to_a_card(splits: Sequence[Split]) -> set[str]:
    """The names of seats that open a line and are seldom followed by a null, as "Dealer: "."""
    cards = Counter(shape_of(split.gaps[0]) for split in splits if split.cards)
    endings = (split.gaps[0].rpartition(" ") for split in splits if not split.cards)
    nulls = Counter(shape_of(f"{lead} ") for lead, _, last in endings if damage.is_null(last))
    return {
        lead
        for lead, count in cards.items()
        if count >= TIMES_FOR_A_HABIT * max(nulls[lead], 1)
        and vocabulary.mentions(lead, "player_words")
        and not vocabulary.mentions(lead, "choice_words", "play_words")
    }


def _is_a_value(gap: str, token: re.Match[str]) -> bool:
    """Whether the token is a key, or the value of one, as in `"seed": null`."""
    keyed = gap[: token.start()].rstrip(" \"'").endswith(('":', "':", "="))
    return keyed or gap[token.end() :].lstrip("\"'").startswith((":", "="))
