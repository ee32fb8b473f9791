"""The kinds of spelling: a rank beside a suit, or a given notation."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from deckcheck.audit.deals import JOKER, NOT_A_CARD, UNREADABLE
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.false_halves import placeholder_words
from deckcheck.audit.notations.joints import own_joint
from deckcheck.audit.notations.parts import PARTNERS_NEEDED, Parts
from deckcheck.audit.notations.scanning import (
    NO_WORD_AFTER,
    NO_WORD_BEFORE,
    UNSPACED,
    clean,
)
from deckcheck.audit.notations.vocabulary import Language, any_of
from deckcheck.spec.notation import Notation
from refdeck import RANKS

_GLYPHS = "[\U0001f0a1-\U0001f0f5]"
_HALF = re.compile(r"\w+|[^\x00-\x7f]")
_KNIGHT = 12
_LONGEST_HELD = 500
_LONGEST_WRAPPED = 10_000
_LONGEST_NAME = 40
_MARGIN = " \t\N{NO-BREAK SPACE}*#/>"
"""Of text that was pasted into a comment or a mail."""
_KINDS_OF_NUMBER = 3
_FEWEST_TALLIES = 24

_Style = tuple[bool, bool, str]


class Form:
    pattern: re.Pattern[str]
    """Its one group is a card."""
    description: str
    parts: Parts

    @property
    def counts_from_zero(self) -> bool:
        return self.parts.counts_from_zero

    def learn(self, lines: Sequence[str]) -> None:
        """Fit its spellings to these lines, and forget any others."""

    def code(self, text: str) -> int:
        raise NotImplementedError

    def without_own_joint(self, text: str) -> str:
        """The text of a card, without a phrase that only this input puts between its halves."""
        return text

    def ends_within_a_card(self, line: str) -> bool:
        return False

    def style_of(self, text: str) -> object:
        """What all cards that are spelt in one way have in common."""
        return None

    def leaves_halves(self, before: str, after: str) -> bool:
        """Whether the text around a list of cards suggests that halves were paired wrongly."""
        return False

    def is_out_of_style(self, text: str) -> bool:
        """Whether the input spells its cards in another way, so that this may be a plain word."""
        return False

    def is_a_figure(self, text: str) -> bool:
        """Whether this is the count of a suit, or two cells of a table, beside the real cards."""
        return False


class PairForm(Form):
    """A rank and a suit side by side: `As`, `♠10`, `Ace of Spades`, `('A', 'Spades')`."""

    def __init__(
        self, language: Language, *, suit_first: bool, spaced_letters: bool, unspaced: bool
    ) -> None:
        """`unspaced` is for text in a script that has no spaces between its words."""
        self.parts = Parts(language)
        self._start, self._end = NO_WORD_BEFORE, NO_WORD_AFTER
        if unspaced:
            beside = f"(?-i:(?<={UNSPACED.pattern})|(?={UNSPACED.pattern}))"
            self._start, self._end = (f"(?:{edge}|{beside})" for edge in (self._start, self._end))
        self.suit_first, self._spaced_letters = suit_first, spaced_letters
        self.description = f"{language.name}, {'suit' if suit_first else 'rank'} first"
        self._in_halves = self._in_words = self._is_wrapped = False
        self._styles: set[_Style] = set()
        self._tallies: set[_Style] = set()
        self._own_joint: str | None = None
        self._compile()

    def _compile(self) -> None:
        parts, language = self.parts, self.parts.language
        ranks = {*parts.short_ranks, *parts.ranks, *parts.false_ranks}
        suits = {*parts.suits, *parts.false_suits}
        rank, short = any_of(ranks), any_of(parts.short_ranks)
        letter = any_of(language.suit_letters)
        word = any_of(s for s in suits if s.isalnum() and s not in language.suit_letters)
        symbol = any_of(suit for suit in suits if not suit.isalnum())
        filler = r"""[\s_.,;:|/\\'"*@~+^#=>-]{0,12}"""
        # Such a joint as の is also put between English halves.
        of = any_of((*language.of, *filter(UNSPACED.match, vocabulary.words("of"))))
        gap = rf"{filler}(?:{of}{filler})?"
        gap += rf"(?:{any_of(language.colours)}{filler})?"
        gap = f"(?:{self._own_joint}|{gap})" if self._own_joint else gap
        tight = gap if self._spaced_letters else "[._:@~-]?"
        if self.suit_first:
            packed = f"(?:{letter}|{symbol}){short}"
            spelt = rf"(?:(?:{word}|{symbol})(?:{gap}| ?[({{])|{letter}{tight}){rank}"
            # Only a packed card follows at once, so "has 10" is no ace and ten.
            follows = rf"(?:(?<={letter}[\dajqktx])|(?<={letter}1\d))(?={packed})|(?={symbol})"
            self._pair = re.compile(rf"({any_of(suits)})({gap}| ?[({{])({rank})", re.I)
        else:
            packed = f"{short}(?:{letter}|{symbol})"
            spelt = rf"{rank}(?!['’]s\b)(?:(?:{gap}| ?[(\[])(?:{word}|{symbol})|{tight}{letter})"
            colour = f"(?:{any_of(language.colours)} )?"
            spelt = colour + spelt
            follows = rf"(?<=[\dajqktx]{letter})"
            halves = rf"({rank})({gap}| ?[(\[])({any_of(suits)})"
            self._pair = re.compile(colour + halves, re.I)
        self._start_of_a_name = re.compile(rf"{NO_WORD_BEFORE}({rank}(?:\s{{1,3}}{of})?)\s*$", re.I)
        joker = any_of(vocabulary.words("jokers")).replace("\\ ", "[ _-]?")
        # A program may print no space after a card: `Ace of Spades2 of HeartsYour turn`.
        endings = language.rank_words if self.suit_first else language.suit_words
        shortest = 3 if self.suit_first else 5
        glued = "|".join(f"(?<={ending})" for ending in endings if len(ending) >= shortest)
        glued = glued or "(?!)"
        glued = rf"(?=(?-i:[A-Z][a-z ]|\d+ ))(?:{glued})"
        follows += f"|{glued}" if self.suit_first else ""
        after_a_word = rf"(?-i:(?<=[a-z]{{3}})(?=[A-Z][a-z]{{2}}|(?:\d\d?|[A-Z][a-z]?) {of} ))"
        self.pattern = re.compile(
            rf"((?:{self._start}|{follows}|{after_a_word}){spelt}(?:{self._end}|(?<!\s{letter})(?={packed})|{glued})"
            rf"|[🃏🂿🃟] ?joker|{_GLYPHS}"
            rf"|{self._start}{joker}(?:{gap}(?:joker|none|null))??(?:\d|[_-][ab\d])?{self._end}"
            rf"(?: of \w+| ?[🃏🂿🃟](?! ?joker)|['\"], ?['\"](?:red|black)(?=['\"]))?)",
            re.IGNORECASE,
        )

    def _divided(self, text: str) -> tuple[str, str, str] | None:
        """The rank, what joins it to the suit, and the suit."""
        if (pair := self._pair.fullmatch(text.lower())) is None:
            return None
        return (pair[3], pair[2], pair[1]) if self.suit_first else (pair[1], pair[2], pair[3])

    def learn(self, lines: Sequence[str]) -> None:
        was_fitted = self.parts.has_own_words or self._own_joint
        self.parts, self._own_joint = Parts(self.parts.language), None
        if was_fitted:
            self._compile()
        text = "\n".join(lines)
        found = self._cards_in(lines)
        if joint := own_joint(text, self.parts, suit_first=self.suit_first, cards=found.total()):
            self._own_joint = joint
            self._compile()
            found = self._cards_in(lines)
        alone = [line.strip(" \t,'\"").lower() for line in lines]
        self._in_halves = sum(word in self.parts.suits for word in alone) > found.total() + 1
        self._is_wrapped = any(map(self._is_wrapped_within_a_card, lines, lines[1:]))
        if self._in_halves or self._is_wrapped:
            found = Counter(self.pattern.findall(" ".join(line.strip() for line in lines)))
        divided = {parts: count for card, count in found.items() if (parts := self._divided(card))}
        suits = defaultdict(set)
        for rank, joint, suit in divided:
            suits[_style(rank, joint, suit)].add(suit)
        self._styles = {style for style in suits if len(suits[style]) >= PARTNERS_NEEDED}
        in_letters = sum(count for parts, count in divided.items() if _style(*parts)[0])
        self._in_words = 2 * in_letters < sum(divided.values())
        self._styles -= {style for style in suits if self._in_words and _spans_cells(style)}
        self._tallies = _styles_of_tallies(divided)
        self._styles -= self._tallies
        usual = [parts for parts in divided if _style(*parts) in self._styles] or list(divided)
        pairs = [parts[::2] for parts in usual for _ in range(divided[parts])]
        # A joker's name may stand for the jack.
        rest = self.pattern.sub(lambda card: " | " if self._divided(card[0]) else card[0], text)
        misses = self._near_misses(rest.lower(), usual)
        self.parts.learn(pairs + misses + self._with_false_halves(text.lower(), usual, misses))
        if self.parts.has_own_words:
            self._compile()

    def _cards_in(self, lines: Sequence[str]) -> Counter[str]:
        return Counter(card for line in lines for card in self.pattern.findall(line))

    def _is_wrapped_within_a_card(self, line: str, after: str) -> bool:
        """Whether a list breaks before or after the "of" of a name."""
        if self.suit_first or not (start := self._start_of_a_name.search(line[-_LONGEST_NAME:])):
            return False
        card = self.pattern.match(f"{start[1]} {after[:_LONGEST_NAME].lstrip(_MARGIN)}")
        return bool(card and len(card[0].split()) > 2 and len(self.pattern.findall(line)) > 1)

    def _near_misses(self, rest: str, usual: list[tuple[str, str, str]]) -> list[tuple[str, str]]:
        """What is joined as this input's cards are, with an unknown word for one half."""
        if len(usual) < 2 * PARTNERS_NEEDED or not re.search(r"[^\s|,]", rest):
            return []
        joint = _usual_joint(usual)
        ranks, suits = (any_of(parts[half] for parts in usual) for half in (0, 2))
        unknown = r"(?:[^\W_]{1,20}|[^\x00-\x7f\w])" if joint else r"(?:[^\W_]{1,2}|[^\x00-\x7f])"
        in_words = not joint and all(len(suit) > 3 for _, _, suit in usual)
        other_suit = r"[^\W\d_]{3,12}?" if in_words else unknown
        found = self._pairs(rest, ranks, joint, other_suit)
        found += self._pairs(rest, unknown, joint, suits)
        return [pair for pair in found if "".join(pair) not in vocabulary.words("small_words")]

    def _pairs(self, text: str, rank: str, joint: str, suit: str) -> list[tuple[str, str]]:
        first, second = (suit, rank) if self.suit_first else (rank, suit)
        pairs = re.findall(f"{NO_WORD_BEFORE}({first}){joint}({second}){NO_WORD_AFTER}", text)
        return [pair[::-1] if self.suit_first else pair for pair in pairs]

    def _with_false_halves(
        self, text: str, usual: list[tuple[str, str, str]], misses: list[tuple[str, str]]
    ) -> list[tuple[str, str]]:
        """What is joined as this input's cards are, with two names or a placeholder for a half."""
        if len(usual) < 2 * PARTNERS_NEEDED:
            return []
        joint = _usual_joint(usual)
        rank, suit = any_of(self.parts.ranks), any_of(self.parts.suits)
        nothing = any_of(placeholder_words())
        found = self._pairs(text, rank * 2 + "|" + nothing, joint, suit)
        found += self._pairs(text, rank, joint, suit * 2 + "|" + nothing)
        known = {*misses, *(parts[::2] for parts in usual)}
        return [pair for pair in found if pair not in known]

    def code(self, text: str) -> int:
        if (parts := self._divided(text)) is None:
            return _glyph(text) if re.fullmatch(_GLYPHS, text) else JOKER
        return self.parts.code(parts[0], parts[2])

    def without_own_joint(self, text: str) -> str:
        return re.sub(self._own_joint, "", text, flags=re.I) if self._own_joint else text

    def ends_within_a_card(self, line: str) -> bool:
        first_halves = self.parts.suits if self.suit_first else self.parts.ranks
        if self._is_wrapped and self._start_of_a_name.search(end := clean(line[-_LONGEST_HELD:])):
            return len(line) < _LONGEST_WRAPPED and self.pattern.search(end) is not None
        if not self._in_halves:
            return False
        half, _, joint = line.strip(" \t,'\"").lower().partition(" ")
        # A value may stand on a line of its own, above the rank.
        *values, last = line[:_LONGEST_HELD].lower().split() or [""]
        follows_values = values and len(line) < _LONGEST_HELD and all(map(str.isdecimal, values))
        if follows_values and last in first_halves:
            return True
        return half in first_halves and joint in ("", *self.parts.language.of)

    def leaves_halves(self, before: str, after: str) -> bool:
        halves = self.parts.ranks, self.parts.suits
        second, first = halves if self.suit_first else halves[::-1]
        last, following = (_HALF.findall(text.lower()) for text in (before[-40:], after[:40]))
        # A word that is not known may join the halves.
        return bool(second.keys() & last[-2:] and first.keys() & following[:2])

    def style_of(self, text: str) -> object:
        return (parts := self._divided(text)) and _style(*parts)[0]

    def is_out_of_style(self, text: str) -> bool:
        if (parts := self._divided(text)) is None or _style(*parts) in self._styles:
            return False
        is_plural = len(parts[0]) > 2 and parts[1:] == ("", "s")
        return is_plural or (bool(self._styles) and (text.islower() or text.isalpha()))

    def is_a_figure(self, text: str) -> bool:
        if not (self._in_words or self._tallies) or (parts := self._divided(text)) is None:
            return False
        style = _style(*parts)
        return style in self._tallies or (self._in_words and _spans_cells(style))


def _usual_joint(cards: Sequence[tuple[str, str, str]]) -> str:
    return re.escape(Counter(joint for _, joint, _ in cards).most_common(1)[0][0])


def _styles_of_tallies(divided: Mapping[tuple[str, str, str], int]) -> set[_Style]:
    """Such as `Hearts: 3`, which never has a court card, beside a style that has every rank."""
    ranks: dict[_Style, Counter[str]] = defaultdict(Counter)
    for parts, count in divided.items():
        ranks[_style(*parts)][parts[0]] += count
    numbers = {style: sum(map(str.isdecimal, each)) for style, each in ranks.items()}
    if not any(numbers[style] < len(each) >= len(RANKS) for style, each in ranks.items()):
        return set()
    return {
        style
        for style, each in ranks.items()
        if _KINDS_OF_NUMBER <= numbers[style] == len(each) < len(RANKS) - 1
        if each.total() >= _FEWEST_TALLIES
    }


def _style(rank: str, joint: str, suit: str) -> _Style:
    """What `Kings`, `2s` and `3 hearts` do not share with `King of Spades`."""
    is_letter = len(suit) == 1 and suit.isalpha()
    return is_letter, is_letter and len(rank) > 2, re.sub(r"\s+", " ", joint)


def _spans_cells(style: _Style) -> bool:
    """As a count and a move do in `4,H`."""
    is_letter, _, joint = style
    return is_letter and not set(joint).isdisjoint(",;|")


def _glyph(glyph: str) -> int:
    if glyph in vocabulary.words("jokers"):
        return JOKER
    suit, rank = divmod(ord(glyph) - 0x1F0A0, 16)
    if suit > 3 or rank in (0, 15):
        return UNREADABLE
    if rank == _KNIGHT:
        return NOT_A_CARD
    return suit * 13 + rank - 1 - (rank > _KNIGHT)


class ExactForm(Form):
    """The spellings of one notation, in any case that keeps them apart."""

    def __init__(self, notation: Notation, name: str) -> None:
        self.description = name
        self.parts = Parts(Language(format=1, name=name))
        spellings = [clean(spelling).strip() for spelling in notation.spellings]
        self._any_case = len({spelling.lower() for spelling in spellings}) == len(spellings)
        self._codes = {self._key(text): code for code, text in enumerate(spellings[:JOKER])}
        self._codes |= {self._key(text): NOT_A_CARD for text in spellings[JOKER:]}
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
        return self._codes.get(self._key(text), UNREADABLE)
