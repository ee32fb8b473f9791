"""Scanning lines for playing cards, and telling them from prose and from typos."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from deckcheck.audit.deals import CARD_NAMES, JOKER, NOT_A_CARD, UNREADABLE
from deckcheck.audit.notations import damage, vocabulary
from deckcheck.audit.notations.fields import FieldForm
from deckcheck.audit.notations.forms import Form
from deckcheck.audit.notations.scanning import (
    TIMES_FOR_A_HABIT,
    UNSPACED,
    WORD,
    Memo,
    Split,
    shape_of,
    single_spaced,
)
from deckcheck.audit.notations.vocabulary import Language

_PUNCTUATION = re.compile(r"""[\s,;|'"()\[\]{}<>._:/*+=`\\~–—·•─-╿-]*""")
_WORD_BEFORE = re.compile(r"([^\W\d_]{1,30})[ '’-]{0,3}$")
_WORD_AFTER = re.compile(r",?[ '’-]{0,3}([^\W\d_]{1,30})(?![^\W_])")
_CONTRACTION = re.compile(r"[^\W_]['’]$")
_NUMBERING = re.compile(r"#?\d+[.):]|#\d+")
_HASH = re.compile(r"[0-9a-f]{6,}(?!\w)")
_LONGEST_HAND = 13
_MOST_TYPOS_A_LINE = 200
_MOST_QUIET_GAPS = 5000


class NameScanner:
    named = True
    names = CARD_NAMES

    def __init__(self, form: Form, sample: Sequence[str]) -> None:
        self.form, self._language = form, form.parts.language
        self._codes = Memo(form.code)
        self._out_of_style, self._two_cells = Memo(form.is_out_of_style), Memo(form.is_two_cells)
        self._bare: Memo[str, bool] = Memo(lambda gap: _PUNCTUATION.fullmatch(gap) is not None)
        self._quiet: set[str] = set()
        """Gaps that are known to hold neither prose nor a typo."""
        splits = [self._split(line) for line in sample]
        self._has_cells = any(self._two_cells[text] for split in splits for text in split.texts)
        for split in splits if self._has_cells else ():
            self._drop_cells(split)
        self._fillers = _fillers(splits, self._language)
        self._habits = Counter(_habit_of(gap) for split in splits for gap in split.gaps[1:-1])
        self._lists = sum(len(split.cards) > 1 for split in splits)
        # No plain word looks like a court card, so where one stood, a card is meant.
        courts = [
            (split, index)
            for split in splits
            for index, text in enumerate(split.texts)
            if 0 <= split.cards[index] < JOKER and CARD_NAMES[split.cards[index]][0] in "KQJ"
            if not self._bare[split.gaps[index] + split.gaps[index + 1]]
            if not self._out_of_style[text]
        ]
        self._contexts = {_neighbours(split, index) for split, index in courts}
        self._labels = {shape_of(split.gaps[index]) for split, index in courts}
        self._leads_to_a_card = _leads_to_a_card(splits)
        pairs = [_same_card(split, at) for split in splits for at in range(0, len(split.cards), 2)]
        self._named_twice = sum(pairs) > len(pairs) / 2
        jokers = [
            len(list(run))
            for split in splits
            for card, run in groupby(split.cards)
            if card == JOKER
        ]
        self._jokers_twice = len(jokers) > 2 and all(count % 2 == 0 for count in jokers)
        texts = [text for split in splits for text in split.texts]
        self._short = 2 * sum(len(text) <= 4 for text in texts) > len(texts)
        self._a_card_a_line = 2 * sum(len(split.cards) == 1 for split in splits) > len(splits)

    @property
    def description(self) -> str:
        return self.form.description

    def ends_within_a_card(self, line: str) -> bool:
        return self.form.ends_within_a_card(line)

    def _split(self, line: str) -> Split:
        parts = self.form.pattern.split(line)
        return Split(parts[::2], parts[1::2], list(map(self._codes.__getitem__, parts[1::2])))

    def _drop_cells(self, split: Split) -> None:
        for index in reversed(range(len(split.texts))):
            if self._two_cells[split.texts[index]]:
                split.demote(index)

    def scan(self, line: str) -> Split:
        split = self._split(line)
        if self._has_cells:
            self._drop_cells(split)
        if isinstance(self.form, FieldForm):
            for index in reversed(range(len(split.gaps))):
                for start, end in reversed(_nulls_in_a_list(split.gaps[index])):
                    split.promote(index, start, end, NOT_A_CARD)
            return split
        if self._named_twice or self._jokers_twice or " (" in split.gaps:
            self._merge_second_names(split)
        if not split.cards or not self._quiet.issuperset(split.gaps):
            self._drop_prose(split)
            if split.cards:
                self._find_typos(split)
            else:
                self._read_cardless(split)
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

    def _is_quiet(self, gap: str) -> bool:
        if gap in self._quiet:
            return True
        quiet = self._bare[gap] or _filler_of(gap) in self._fillers
        has_room = len(self._quiet) < _MOST_QUIET_GAPS and len(gap) < 100
        if quiet and has_room and not _touches_prose(gap):
            self._quiet.add(gap)
        return quiet

    def _drop_prose(self, split: Split) -> None:
        gaps, quiet = split.gaps, self._quiet
        for index in reversed(range(len(split.cards))):
            beside_text = gaps[index] not in quiet or gaps[index + 1] not in quiet
            if beside_text and self._is_prose(split, index):
                split.demote(index)

    def _is_prose(self, split: Split, index: int) -> bool:
        """Whether this is the `as` of a heading, the `2s` of a timing, or the like."""
        text, left, right = split.texts[index], split.gaps[index], split.gaps[index + 1]
        before, after = _neighbours(split, index)
        in_a_list = (index > 0 and self._bare[left]) or (
            index + 1 < len(split.cards) and self._bare[right] and ":" not in right
        )
        if self._ends_a_word(split, index) or _opens_a_hash(text, right) or _is_a_key(split, index):
            return True
        if self._out_of_style[text]:
            is_a_plural = text.lower().removesuffix("s") in self._language.rank_words
            if is_a_plural or not (in_a_list or self._bare[left + right]):
                return True
        if not in_a_list and shape_of(left) not in self._labels and _is_a_time(text, left, before):
            return True
        if not in_a_list and _is_a_bid(text, left):
            return True
        if not in_a_list and _is_a_plural(split, index):
            return True
        if text[0].isalpha() and _is_within_a_word(text, left, right) and not in_a_list:
            return True
        if not (before or after) or (before, after) in self._contexts:
            return False
        if text.lower() in vocabulary.words("small_words"):
            return self._is_a_small_word(split, index, in_a_list)
        if in_a_list:
            return False
        if split.cards[index] == JOKER or re.fullmatch(r"\w{1,2}\W+\w|(\d+|a)\W+\w{3,}", text):
            return len(split.cards) == 1 and (bool(after) or not self._a_card_a_line)
        return bool(after) and len(split.texts) < 5 and all(map(_could_be_a_word, split.texts))

    def _ends_a_word(self, split: Split, index: int) -> bool:
        """As the spade does that opens "It's a", and the second of those in "Ann asks"."""
        left, text = split.gaps[index], split.texts[index]
        if left or not index:
            return bool(_CONTRACTION.search(left[-3:])) and text.startswith(("s ", "d "))
        first, second = split.texts[index - 1 : index + 1]
        is_a_word = second.islower() and first.lower() + second in vocabulary.words("small_words")
        return is_a_word and not self._bare[split.gaps[index - 1] + split.gaps[index + 1]]

    def _is_a_small_word(self, split: Split, index: int, in_a_list: bool) -> bool:
        text, right = split.texts[index], split.gaps[index + 1]
        others = split.texts[max(index - 20, 0) : index] + split.texts[index + 1 : index + 21]
        others = [other for other in others if other.lower() not in vocabulary.words("small_words")]
        if not others and not in_a_list:
            return text.islower() or not _neighbours(split, index)[0] or bool(WORD.search(right))
        if text.islower() and any(not other.islower() for other in others):
            return True
        if index == 0 and ":" in right:
            return True
        return not in_a_list and max(map(len, others)) > 4 and not self._short

    def _find_typos(self, split: Split) -> None:
        index = typos = 0
        while index < len(split.gaps) and typos < _MOST_TYPOS_A_LINE:
            if not self._is_quiet(split.gaps[index]) and (found := self._typo_in(split, index)):
                split.promote(index, *found)
                typos += 1
            else:
                index += 1

    def _typo_in(self, split: Split, index: int) -> damage.Found | None:
        gap = split.gaps[index]
        if found := damage.misspelt_name(gap, self._language):
            return found
        tokens = [token for token in damage.TOKEN.finditer(gap) if not self._bare[token[0]]]
        if not tokens or UNSPACED.search(gap):  # Such words touch the cards as a matter of course.
            return None
        if 0 < index < len(split.cards):
            return self._typo_between_cards(split, index, tokens)
        token = tokens[0] if index else tokens[-1]
        between = gap[: token.start()] if index else gap[token.end() :]
        is_long = len(token[0]) > 3 or not self._short
        is_a_word = index and token[0].istitle() and token[0].isalpha() and is_long
        if not between and len(split.cards) > 1 and token[0].isalnum() and not is_a_word:
            return *token.span(), UNREADABLE
        in_the_list = self._is_quiet(between) and not re.search(r"[:=\[\]]", between)
        if in_the_list and not _is_a_value(gap, token):
            return damage.in_place_of_a_card(token)
        return None

    def _typo_between_cards(
        self, split: Split, index: int, tokens: list[re.Match[str]]
    ) -> damage.Found | None:
        gap = split.gaps[index]
        known = {word for filler in self._fillers for word in WORD.findall(filler)}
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
        return span if in_a_long_list or self._habits[_habit_of(gap)] < TIMES_FOR_A_HABIT else None

    def _heads_a_list(self, split: Split, gap: str, token: re.Match[str]) -> bool:
        """As the B does in every line like `P 5c 9s B 4s 7d`. No card is in so many hands."""
        is_usual = self._habits[_habit_of(gap)] >= max(self._lists / 2, TIMES_FOR_A_HABIT)
        is_a_word = token[0].isalpha() and not damage.in_place_of_a_card(token)
        is_a_total = token[0].isdecimal() and "|" in gap  # In a cell of its own.
        return is_usual and (is_a_word or is_a_total) and len(split.cards) <= _LONGEST_HAND

    def _is_drawn_in_place_of_a_card(self, line: str, last: re.Match[str]) -> bool:
        """As in "You drew null". The deck may only have run out, so that is no proof of a fault."""
        lead = shape_of(line[: last.start()])
        is_drawn = lead in self._labels and vocabulary.mentions(lead, "draw_words")
        return damage.is_null(last[0].rstrip(".!")) and (is_drawn or lead in self._leads_to_a_card)

    def _has_lost_its_rank(self, words: Sequence[str]) -> bool:
        """As " of Spades" has."""
        return len(words) == 2 and words[0] in self._language.of and damage.names_a_suit(words[1])

    def _read_cardless(self, split: Split) -> None:
        """A line with no card may still be one that is damaged, or a list of nulls."""
        line = split.gaps[0]
        if found := damage.misspelt_name(line, self._language):
            split.promote(0, *found)
            return
        tokens = [token for token in damage.TOKEN.finditer(line) if not self._bare[token[0]]]
        if tokens and self._is_drawn_in_place_of_a_card(line, tokens[-1]):
            split.promote(0, *tokens[-1].span(), UNREADABLE)
        elif self._a_card_a_line and self._has_lost_its_rank([token[0] for token in tokens]):
            split.promote(0, tokens[0].start(), tokens[-1].end(), UNREADABLE)
        elif self._a_card_a_line and tokens and (found := damage.in_place_of_a_card(tokens[-1])):
            lead = line[: found[0]]
            if self._bare[lead] or (found[2] == UNREADABLE and lead.rstrip().endswith((":", "."))):
                split.promote(0, *found)
        elif len(tokens) >= 3:
            nulls = [token for token in tokens[:_MOST_TYPOS_A_LINE] if damage.is_null(token[0])]
            if 2 * len(nulls) > len(tokens):
                for token in reversed(nulls):
                    split.promote(0, *token.span(), NOT_A_CARD)


def _habit_of(gap: str) -> str:
    return single_spaced(shape_of(gap))


def _is_a_key(split: Split, index: int) -> bool:
    """As `"ts":` is beside cards that have capitals."""
    return (
        split.gaps[index + 1].startswith(('":', "':"))
        and split.texts[index].islower()
        and not all(map(str.islower, split.texts[:60]))
    )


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


def _nulls_in_a_list(gap: str) -> list[tuple[int, int]]:
    """Where a null stands in a list, and not as the value of a field."""
    tokens = (token for token in damage.TOKEN.finditer(gap) if damage.is_null(token[0]))
    listed = [token for token in tokens if gap[: token.start()][-40:].rstrip()[-1:] in "[,"]
    return [token.span() for token in listed[:_MOST_TYPOS_A_LINE]]


def _is_a_value(gap: str, token: re.Match[str]) -> bool:
    """Whether the token is a key, or the value of one, as in `"seed": null`."""
    keyed = gap[: token.start()].rstrip(" \"'").endswith(('":', "':", "="))
    return keyed or gap[token.end() :].lstrip("\"'").startswith((":", "="))


def _touches_prose(gap: str) -> bool:
    return bool(_WORD_BEFORE.search(gap[-40:]) or _WORD_AFTER.fullmatch(gap.rstrip()))


def _neighbours(split: Split, index: int) -> tuple[str, str]:
    """The words that run on to a card as in a sentence, on its left and on its right."""
    found = _WORD_BEFORE.search(split.gaps[index][-40:]), _WORD_AFTER.match(split.gaps[index + 1])
    before, after = (
        ""
        if word is None
        or word[1].lower() in vocabulary.words("joiners")
        or damage.is_null(word[1])
        or damage.is_short_typo(word[1])
        or re.match(r"b['’]$", word[0])
        else word[1].lower()
        for word in found
    )
    return before, after


def _same_card(split: Split, index: int) -> bool:
    texts, cards = split.texts[index : index + 2], split.cards[index : index + 2]
    return len(cards) == 2 and cards[0] == cards[1] and len(texts[0]) != len(texts[1])


def _filler_of(gap: str) -> str:
    return re.sub(r" ?([,;|]) ?", r"\1", shape_of(gap))


def _fillers(splits: Sequence[Split], language: Language) -> set[str]:
    """The text that this input regularly has between cards, such as `"), Card("`."""
    counts: Counter[str] = Counter()
    openings: set[str] = set()
    for split in splits:
        if len(split.cards) > 1:
            counts.update(split.gaps[1:-1])
            openings.update(WORD.findall(shape_of(split.gaps[0])))
    shapes: Counter[str] = Counter()
    for gap, count in counts.items():
        typos = map(damage.in_place_of_a_card, damage.TOKEN.finditer(gap))
        if not damage.misspelt_name(gap, language) and not any(typos):
            shapes[_filler_of(gap)] += count
    return {
        shape
        for shape, count in shapes.items()
        if count >= 0.4 * counts.total()
        and (count >= TIMES_FOR_A_HABIT or openings.issuperset(WORD.findall(shape) or ["#"]))
    }
