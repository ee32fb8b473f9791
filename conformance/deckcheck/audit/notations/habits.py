"""How one input writes its cards and the text between them, as its first lines show."""

import re
from collections import Counter
from collections.abc import Sequence

from deckcheck.audit.deals import CARD_NAMES, JOKER
from deckcheck.audit.notations import damage, vocabulary
from deckcheck.audit.notations.forms import Form
from deckcheck.audit.notations.scanning import TIMES_FOR_A_HABIT, WORD, Memo, Split, shape_of
from deckcheck.audit.notations.vocabulary import Language

_PUNCTUATION = re.compile(r"""[\s,;|'"()\[\]{}<>._:/*+=`\\~–—·•─-╿-]*""")
_WORD_BEFORE = re.compile(r"([^\W\d_]{1,30})[ '’-]{0,3}$")
_WORD_AFTER = re.compile(r",?[ '’-]{0,3}([^\W\d_]{1,30})(?![^\W_])")
_MOST_QUIET_GAPS = 5000


class Habits:
    def __init__(self, form: Form, splits: Sequence[Split]) -> None:
        self.language = form.parts.language
        self.out_of_style = Memo(form.is_out_of_style)
        self.bare: Memo[str, bool] = Memo(lambda gap: _PUNCTUATION.fullmatch(gap) is not None)
        self.quiet: set[str] = set()
        """Gaps that are known to hold neither prose nor a typo."""
        self.fillers = _fillers(splits, self.language)
        # No plain word looks like a court card, so where one stood, a card is meant.
        courts = [
            (split, index)
            for split in splits
            for index, text in enumerate(split.texts)
            if 0 <= split.cards[index] < JOKER and CARD_NAMES[split.cards[index]][0] in "KQJ"
            if not self.bare[split.gaps[index] + split.gaps[index + 1]]
            if not self.out_of_style[text]
        ]
        self.contexts = {neighbours(split, index) for split, index in courts}
        self.labels = {shape_of(split.gaps[index]) for split, index in courts}
        texts = [text for split in splits for text in split.texts]
        self.short = 2 * sum(len(text) <= 4 for text in texts) > len(texts)
        self.has_capitals = 10 * sum(not text.islower() for text in texts) > len(texts)
        self.a_card_a_line = 2 * sum(len(split.cards) == 1 for split in splits) > len(splits)

    def is_quiet(self, gap: str) -> bool:
        if gap in self.quiet:
            return True
        quiet = self.bare[gap] or _filler_of(gap) in self.fillers
        has_room = len(self.quiet) < _MOST_QUIET_GAPS and len(gap) < 100
        if quiet and has_room and not _touches_prose(gap):
            self.quiet.add(gap)
        return quiet


def neighbours(split: Split, index: int) -> tuple[str, str]:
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


def _touches_prose(gap: str) -> bool:
    return bool(_WORD_BEFORE.search(gap[-40:]) or _WORD_AFTER.fullmatch(gap.rstrip()))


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
