"""Scanning lines for named cards, telling them from prose and from slips."""

import re
from collections import Counter
from collections.abc import Sequence

from deckcheck.audit.reading import damage, vocabulary
from deckcheck.audit.reading.forms import FieldForm, Form, PairForm
from deckcheck.audit.reading.scanning import (
    CARD_NAMES,
    DAMAGED,
    HOLE,
    JOKER,
    WORD,
    Memo,
    Split,
    shape_of,
)

_PUNCTUATION = re.compile(r"""[\s,;|'"()\[\]{}<>._:/*+=`\\~–—·•─-╿-]*""")
_WORD_BEFORE = re.compile(r"([^\W\d_]{1,30})[ '’-]{0,3}$")
_WORD_AFTER = re.compile(r",?[ '’-]{0,3}([^\W\d_]{1,30})(?![^\W_])")
_NUMBERING = re.compile(r"#?\d+[.):]|#\d+")
_MOST_SLIPS_A_LINE = 200


class NameScanner:
    named = True
    names = CARD_NAMES

    def __init__(self, form: Form, sample: Sequence[str]) -> None:
        self.form = form
        self._codes = Memo(form.code)
        self._bare: Memo[str, bool] = Memo(lambda gap: _PUNCTUATION.fullmatch(gap) is not None)
        self._holes = Memo(_bare_holes)
        self._quiet: set[str] = set()
        """Gaps that are known to hold neither prose nor a slip."""
        splits = [self._split(line) for line in sample]
        self._fillers = _fillers(splits)
        self._contexts = {
            _neighbours(split, index)
            for split in splits
            for index, text in enumerate(split.texts)
            if not self._bare[split.gaps[index] + split.gaps[index + 1]]
            and text[0] in "KQJkqj"
            and split.cards[index] != JOKER
        }
        pairs = [_same_card(split, at) for split in splits for at in range(0, len(split.cards), 2)]
        self._named_twice = sum(pairs) > len(pairs) / 2
        texts = [text for split in splits for text in split.texts]
        self._short = 2 * sum(len(text) <= 4 for text in texts) > len(texts)
        self._a_card_a_line = 2 * sum(len(split.cards) == 1 for split in splits) > len(splits)

    @property
    def description(self) -> str:
        return self.form.description

    @property
    def counts_from_zero(self) -> bool:
        """Ranks run from 0 to 12, which does not say whether 0 is the ace or the two."""
        return isinstance(self.form, PairForm | FieldForm) and self.form.parts.counts_from_zero

    def _split(self, line: str) -> Split:
        parts = self.form.pattern.split(line)
        return Split(parts[::2], parts[1::2], list(map(self._codes.__getitem__, parts[1::2])))

    def scan(self, line: str) -> Split:
        split = self._split(line)
        if isinstance(self.form, FieldForm):
            for index in reversed(range(len(split.gaps))):
                for start, end in self._holes[split.gaps[index]][:_MOST_SLIPS_A_LINE][::-1]:
                    split.promote(index, start, end, HOLE)
            return split
        if self._named_twice or " (" in split.gaps:
            self._merge_second_names(split)
        if not split.cards or not self._quiet.issuperset(split.gaps):
            self._drop_prose(split)
            if split.cards:
                self._find_slips(split)
            else:
                self._read_cardless(split)
        return split

    def _merge_second_names(self, split: Split) -> None:
        """`TREY OF CLUBS (3c)` is one card, and `TREY OF CLUBS (4c)` is none."""
        gaps, texts, cards = split
        index = 0
        while index < len(cards) - 1:
            bracketed = gaps[index + 1] == " (" and gaps[index + 2].startswith(")")
            explains = bracketed and max(map(len, texts[index : index + 2])) > 6
            if explains or (self._named_twice and _same_card(split, index)):
                texts[index] += gaps.pop(index + 1) + texts.pop(index + 1) + ")" * bracketed
                gaps[index + 1] = gaps[index + 1][bracketed:]
                if cards.pop(index + 1) != cards[index]:
                    cards[index] = DAMAGED
            index += 1

    def _is_quiet(self, gap: str) -> bool:
        if gap in self._quiet:
            return True
        quiet = self._bare[gap] or shape_of(gap) in self._fillers
        if quiet and len(self._quiet) < 5000 and len(gap) < 100 and not _touches_prose(gap):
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
        if text[0].isdigit() and text[-1] in "shd" and len(text) <= 3 and not in_a_list:
            timed = vocabulary.mentions(left[-60:], "time_words") or before == "in"
            if timed or (re.search(r"\d\.$", left[-2:]) and re.search(r"[^\W\d]", left)):
                return True
        if not (before or after) or (before, after) in self._contexts:
            return False
        if not in_a_list and (left[-1:].isalpha() or right[:1].isalpha()):
            return text.isalpha() and len(split.cards) <= 2
        if text.lower() in vocabulary.words("small_words"):
            return self._is_a_small_word(split, index, in_a_list)
        if in_a_list:
            return False
        if split.cards[index] == JOKER or re.fullmatch(r"\w{1,2}\W+\w|(\d+|a)\W+\w{3,}", text):
            return len(split.cards) == 1 and (bool(after) or not self._a_card_a_line)
        return bool(after) and len(split.texts) < 5 and all(map(_could_be_a_word, split.texts))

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

    def _find_slips(self, split: Split) -> None:
        index, slips = 0, 0
        while index < len(split.gaps) and slips < _MOST_SLIPS_A_LINE:
            gap = split.gaps[index]
            if not self._is_quiet(gap) and (found := self._slip_in(split, index)):
                split.promote(index, *found)
                slips += 1
            else:
                index += 1

    def _slip_in(self, split: Split, index: int) -> damage.Found | None:
        gap = split.gaps[index]
        if found := damage.misspelt_name(gap):
            return found
        tokens = [token for token in damage.TOKEN.finditer(gap) if not self._bare[token[0]]]
        if not tokens:
            return None
        first, last = index == 0, index == len(split.cards)
        if first or last:
            token = tokens[-1] if first else tokens[0]
            between = gap[token.end() :] if first else gap[: token.start()]
            wrapped = self._is_quiet(between) and not re.search(r"[:=\[\]]", between)
            touches = not between and len(split.cards) > 1 and not token[0].endswith((":", "="))
            if touches and token[0].isalnum():
                return *token.span(), DAMAGED
            return damage.slip(token) if wrapped and not _is_a_value(gap, token) else None
        known = {word for filler in self._fillers for word in WORD.findall(filler)}
        tokens = [
            token
            for token in tokens
            if token[0].lower() not in vocabulary.words("joiners")
            and not _NUMBERING.fullmatch(token[0])
            and not known.issuperset(WORD.findall(token[0]) or [""])
        ]
        if not tokens or ":" in gap or "=" in gap or re.search(r"[\])}].*[\[({]|\(.*\)", gap):
            loose = (token for token in tokens if not _is_a_value(gap, token))
            return next(filter(None, map(damage.slip, loose)), None)
        if found := next(filter(None, map(damage.slip, tokens)), None):
            return found
        if len(tokens) == 1 and vocabulary.mentions(tokens[0][0], "hand_words", "player_words"):
            return None
        if len(tokens) == 1 or any(damage.is_part_of_a_name(token[0]) for token in tokens):
            return tokens[0].start(), tokens[-1].end(), DAMAGED
        return None

    def _read_cardless(self, split: Split) -> None:
        """A line with no card may still hold half of one, or be one that is damaged."""
        line = split.gaps[0]
        if found := damage.misspelt_name(line):
            split.promote(0, *found)
            return
        tokens = [token for token in damage.TOKEN.finditer(line) if not self._bare[token[0]]]
        parts = self.form.parts if isinstance(self.form, PairForm) and self.form.in_halves else None
        if parts and len(tokens) == 1 and (half := parts.half(tokens[0][0])) is not None:
            split.promote(0, *tokens[0].span(), half)
            return
        if self._a_card_a_line and tokens and (found := damage.slip(tokens[-1])):
            lead = line[: found[0]]
            if self._bare[lead] or (found[2] != HOLE and lead.rstrip().endswith((":", "."))):
                split.promote(0, *found)
        elif len(tokens) >= 3:
            slips = list(filter(None, map(damage.slip, tokens[:_MOST_SLIPS_A_LINE])))
            holes = [found for found in slips if found[2] == HOLE]
            if 2 * len(holes) > len(tokens):
                for found in reversed(holes):
                    split.promote(0, *found)


def _could_be_a_word(text: str) -> bool:
    return text.lower() in vocabulary.words("small_words") or bool(re.fullmatch(r"\d+\w", text))


def _bare_holes(gap: str) -> list[tuple[int, int]]:
    """Where a null stands in a list, and not as the value of a field."""
    tokens = (token for token in damage.TOKEN.finditer(gap) if damage.is_hole(token[0]))
    return [token.span() for token in tokens if gap[: token.start()][-40:].rstrip()[-1:] in "[,"]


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
        or damage.is_hole(word[1])
        or damage.is_short_slip(word[1])
        or re.match(r"b['’]$", word[0])
        else word[1].lower()
        for word in found
    )
    return before, after


def _same_card(split: Split, index: int) -> bool:
    texts, cards = split.texts[index : index + 2], split.cards[index : index + 2]
    return len(cards) == 2 and cards[0] == cards[1] and len(texts[0]) != len(texts[1])


def _fillers(splits: Sequence[Split]) -> set[str]:
    """The text that this input regularly has between cards, such as `"), Card("`."""
    counts: Counter[str] = Counter()
    openings: set[str] = set()
    for split in splits:
        if len(split.cards) > 1:
            counts.update(split.gaps[1:-1])
            openings.update(WORD.findall(shape_of(split.gaps[0])))
    shapes: Counter[str] = Counter()
    for gap, count in counts.items():
        if not damage.misspelt_name(gap) and not any(map(damage.slip, damage.TOKEN.finditer(gap))):
            shapes[shape_of(gap)] += count
    return {
        shape
        for shape, count in shapes.items()
        if count >= 0.4 * counts.total()
        and (count >= 3 or openings.issuperset(WORD.findall(shape) or ["#"]))
    }
