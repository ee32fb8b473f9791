"""Free text and JSON, as rows of cards."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from deckcheck.audit.deals import UNREADABLE
from deckcheck.audit.formats.elements import StrayElements
from deckcheck.audit.formats.empty_decks import TOKENS_LIKE_A_DECK, EmptyDecks
from deckcheck.audit.formats.gaps import (
    MAX_NESTING,
    Gap,
    gap_of,
    opening_count,
    words_that_count_hands,
)
from deckcheck.audit.formats.rows import (
    BLANK,
    DEEPEST_MARKED,
    HEADING,
    LINE,
    RECORDS,
    RUN,
    SHUFFLE,
    Boundary,
    Break,
    CardRow,
)
from deckcheck.audit.notations import damage, vocabulary
from deckcheck.audit.notations.scanning import (
    TIMES_FOR_A_HABIT,
    WORD,
    Memo,
    Scanner,
    Split,
    clean,
)
from deckcheck.audit.source import Block
from deckcheck.results.reading import Excerpt
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import clip

_MOST_MARKS = 200
_LINES_STUDIED = 300
_LINES_ABOVE_JSON = 10
_AFTER_A_SEAT = ": "
"""Shows where a seat's name ends, as in "Player Ann: Cards"."""
_OPENING_OF_JSON = re.compile(r"""\s*[\[{][\s\[{]*(?:["']|$|(?<=\[\[)\d)""")


class TextFormat:
    name = "text"
    description: str | None = None
    """Of the layout, where the format fixes it."""
    sorts_hands = False
    keeps_repeats = False
    """Whether to give the cards that the format itself knows to be given again."""

    def __init__(self, scanner: Scanner, sample: Sequence[str], subject: str) -> None:
        self.scanner, self._subject = scanner, subject
        self._strays: StrayElements | None = None
        self._rewrites: list[Callable[[Split], Split]] = []
        self.splits: Memo[str, Split] = Memo(self._split)
        self._is_open = Memo(scanner.ends_within_a_card)
        self._gaps = Memo(gap_of)
        splits = [self.splits[line] for line in sample[:_LINES_STUDIED]]
        between = Counter(gap for split in splits for gap in split.gaps[1:-1])
        styles: Counter[str] = Counter()
        for gap, count in between.items():
            if not vocabulary.mentions(gap[:200], "player_words", "hand_words"):
                styles[self._gaps[gap].style] += count
        self._usual = max(styles, key=styles.__getitem__, default="")
        self._hand_counters = words_that_count_hands(sample)
        self._empty_decks = EmptyDecks(splits)
        numbers = sum(_is_only_numbers(split.gaps[0]) for split in splits if not split.cards)
        self._shows_indices = scanner.named and numbers >= TIMES_FOR_A_HABIT
        self.is_json = any(map(_OPENING_OF_JSON.match, filter(None, sample[:_LINES_ABOVE_JSON])))
        if self.is_json and scanner.named:
            self._strays = StrayElements(splits)
            for split in splits:
                self._strays.make_unreadable(split)
        self.restart()

    def _split(self, line: str) -> Split:
        split = self.scanner.scan(clean(line))
        for rewrite in self._rewrites:
            split = rewrite(split)
        if self._strays:
            self._strays.make_unreadable(split)
        return split

    def rewrite_lines(self, rewrite: Callable[[Split], Split]) -> None:
        """From the start of the input again."""
        self._rewrites.append(rewrite)
        self.splits.clear()
        self.restart()

    def restart(self) -> None:
        """Forget what was read, and keep what was learnt."""
        self.skipped = 0
        """Lines that hold text and no cards."""
        self.first_skipped: Excerpt | None = None
        self._preamble: set[str] = set()
        self._heading_line = 0
        self._begin_run(-1)

    def _begin_run(self, run: int | None) -> None:
        self._run = run
        self._numbers: dict[str, tuple[int, ...]] = {}
        self._deal_numbers: dict[str, str] = {}
        self._last_cards: dict[str, list[int]] = {}
        self._held: tuple[str, int] | None = None
        self._depth_of_last_row = 0
        self._open_keys: tuple[str, ...] = ()
        self._after_row(0)
        self._was_named = False
        self._last_row: CardRow | None = None
        self._owner: tuple[int, str] | None = None
        """The indent and the name of a seat's heading, such as "dealer:" in YAML."""
        self._marks = {RUN}

    def _after_row(self, line: int) -> None:
        self._marks, self._last_line = set(), line
        self._name = self._label = ""
        self._joint = ""
        """What joins the heading above to the next name, if it is a part of that."""
        self._depth = self._closed = 0

    def rows(self, block: Block) -> Iterator[CardRow]:
        if block.run != self._run:
            yield from self.finish()
            self._begin_run(block.run)
        if block.stopped:
            self.drop_unfinished()
        column = block.column
        for line, text in enumerate(block.lines(), block.line):
            if self._held:
                text, line = f"{self._held[0]} {text.strip()}", self._held[1]
            self._held = (text, line) if self._is_open[text] else None
            if not self._held:
                yield from self.read_line(text, line, column)
            column = 0

    def drop_unfinished(self) -> None:
        self._held = None

    def finish(self) -> list[CardRow]:
        held, self._held = self._held, None
        return self.read_line(*held, 0) if held else []

    def read_line(self, text: str, line: int, column: int) -> list[CardRow]:
        return self.rows_of(self.splits[text], text, line, column)

    def rows_of(self, split: Split, text: str, line: int, column: int) -> list[CardRow]:
        gaps, _, cards = split
        if self._owner and text.strip() and _indent_of(text) <= self._owner[0]:
            self._owner = None
        if not cards:
            return self._skip(text, gaps[0], line)
        lost, before = self._lost_decks(gaps[0], line)
        if before:
            self._cross(before, line)
        inner = set(gaps[1:-1])
        if min(cards) >= 0 and (not inner or (len(inner) == 1 and self._joins(split) == inner)):
            rows = [self._new_row(line)]
            rows[0].cards += cards
            rows[0].separator = (gaps[1].strip() or " ") if inner else ""
        else:
            rows = self._divide(split, text, line, column)
        if gaps[-1]:
            later, rest = self._lost_decks(gaps[-1], line)
            rows += later
            after = self._gaps[rest]
            rows[-1].marks.update(self.counting(f"after {after.label}", after.numbers))
            self._track_brackets(after, line)
            if (
                len(cards) == 1
                and vocabulary.mentions(after.label, "win_words")
                and rows[0].label in ("", *vocabulary.words("joiners"))
            ):
                rows[0].name, rows[0].label = after.name, after.label  # As in "Kd wins".
        for row in rows:
            row.marks.add(Boundary(Break.WIDTH, "", len(row.cards)))
            if row.name:
                self._mark_new_cards(row)
        return lost + rows

    def _lost_decks(self, gap: str, line: int) -> tuple[list[CardRow], str]:
        """An empty row for each, and the text that follows them."""
        *parts, rest = self._empty_decks.text_around(gap)
        rows = []
        for part in parts:
            self._cross(part, line)
            rows.append(self._new_row(line))
        return rows, rest

    def _mark_new_cards(self, row: CardRow) -> None:
        """A hand that is shown again begins as it did. One that does not is of a new deal."""
        if len(self._last_cards) > _MOST_MARKS:
            self._last_cards.clear()
        last, self._last_cards[row.name] = self._last_cards.get(row.name), row.cards
        if not last or row.cards[: len(last)] != last:
            row.marks.add(Boundary(Break.NEW_CARDS, row.name))

    def _joins(self, split: Split) -> set[str]:
        """The gaps of a line that only stand between two cards of one list."""
        gaps = Counter(split.gaps[1:-1])
        styles = {self._usual}
        commonest = self._gaps[gaps.most_common(1)[0][0]] if gaps else None
        has_brackets = commonest and (commonest.closes or commonest.net)
        if commonest and not commonest.name and (not has_brackets or len(gaps) == 1):
            styles.add(commonest.style)
        if _quotes_only_some_cards(split.gaps):
            styles |= {",", "',", ",'", "','"}
        return {gap for gap in gaps if self._gaps[gap].style in styles or gap.strip(" ,") == "and"}

    def _divide(self, split: Split, text: str, line: int, column: int) -> list[CardRow]:
        rows: list[CardRow] = []
        joins, at = self._joins(split), 0
        for gap, spelling, card in zip(*split, strict=False):
            if not rows:
                rows.append(self._new_row(line))
            elif gap in joins:
                rows[-1].separator = rows[-1].separator or gap.strip() or " "
            else:
                lost, rest = self._lost_decks(gap, line)
                rows += lost
                self._cross(rest, line, rows)
                rows.append(self._new_row(line))
            rows[-1].cards.append(card)
            at += len(gap)
            if card < 0:
                # Cleaning only ever shortens a line, so the text stands here or farther on.
                start = column + max(text.find(spelling, at, at + 20_000), at) + 1
                excerpt = Excerpt(line=line, column=start, run=self._run, text=clip(spelling, 200))
                rows[-1].excerpts.append(excerpt)
            at += len(spelling)
        return rows

    def _new_row(self, line: int) -> CardRow:
        marks = self._marks
        if line != self._last_line:
            marks.add(LINE)
            if self._was_named and not self._name and not self._goes_on_a_column(line):
                marks.add(Boundary(Break.LABEL))
        self._was_named = bool(self._name)
        for depth in range(min(self._closed, DEEPEST_MARKED)):
            marks.add(Boundary(Break.LIST, "", depth))
        row = CardRow([], line, self._run, marks, self._name, self._label)
        if self.is_json:
            row.within = " ".join(filter(None, self._open_keys))
            marks.update(RECORDS[max(self._depth_of_last_row - self._closed, 0) :])
            self._depth_of_last_row = max(self._depth_of_last_row + self._depth, 0)
        self._after_row(line)
        self._last_row = row
        return row

    def _goes_on_a_column(self, line: int) -> bool:
        """Whether the line above is one card, straight under the heading that named it."""
        if (above := self._last_row) is None:
            return False
        return len(above.cards) == 1 and self._heading_line == above.line - 1 == line - 2

    def _cross(self, text: str, line: int, rows: list[CardRow] | None = None) -> None:
        """Take in the text before a card. Lists within it that are empty are added to `rows`."""
        gap = self._gaps[text]
        self._track_brackets(gap, line)
        if rows is not None and not gap.name:
            for _ in re.findall(r"\[\s*\]", text):
                closed = self._closed
                rows.append(self._new_row(line))
                self._closed = closed
        if gap.name and len(self._marks) < _MOST_MARKS:
            self.mark(Boundary(Break.LABEL, gap.label), *self.counting(gap.label, gap.numbers))
            self.mark_deal_numbers(gap.deal_numbers)
            count = opening_count(gap.name) if self._hand_counters else None
            if count and count[0] in self._hand_counters:
                self.mark_deal_numbers([count])
            if vocabulary.mentions(gap.label, "shuffle_words", "reset_words"):
                self.mark(SHUFFLE)
            joint = self._joint if self._joint != _AFTER_A_SEAT or not _has_a_seat(gap.name) else ""
            if gap.name.isdecimal() and _is_only_a_seat(self._name):
                joint = joint or _AFTER_A_SEAT  # The first card's index is no new name.
            name = f"{self._name}{joint}{gap.name}" if joint else gap.list_name
            is_owned = self._owner and not (_has_a_seat(name) or name.isdecimal())
            self.set_name(f"{self._owner[1]}: {name}" if self._owner and is_owned else name)

    def mark(self, *marks: Boundary) -> None:
        self._marks.update(marks)

    def mark_deal_numbers(self, numbers: Iterable[tuple[str, str]]) -> None:
        """Each comes after the words that name it."""
        for words, number in numbers:
            if self._deal_numbers.get(words) != number:
                self._deal_numbers[words] = number
                self.mark(Boundary(Break.DEAL_NUMBER, words))

    def set_name(self, name: str) -> None:
        self._name, self._label, self._joint = name, self._gaps[name].label, ""

    def _track_brackets(self, gap: Gap, line: int) -> None:
        if self._depth + gap.peak > MAX_NESTING:
            raise CannotCheck(
                f"{self._subject}, line {line}: brackets are nested deeper than the limit of "
                f"{MAX_NESTING}"
            )
        self._closed = max(self._closed, gap.closes - self._depth)
        self._depth += gap.net
        if self.is_json:
            kept = self._open_keys[: -gap.closes or None]
            self._open_keys = (kept + gap.opened)[-MAX_NESTING:]

    def counting(self, label: str, numbers: tuple[int, ...]) -> list[Boundary]:
        """Marks for each number under a label that moved on, or began again from 0 or 1."""
        if not numbers:
            return []
        if len(self._numbers) > _MOST_MARKS:
            self._numbers.clear()
        last, self._numbers[label] = self._numbers.get(label, ()), numbers
        marks = []
        for index, number in enumerate(numbers):
            if number <= 1 and (index >= len(last) or number < last[index]):
                marks.append(Boundary(Break.RESTART, label, index))
            if index >= len(last) or number != last[index]:
                marks.append(Boundary(Break.NUMBER, label, index))
        return marks

    def _skip(self, text: str, cleaned: str, line: int) -> list[CardRow]:
        """Read a line with no cards. It gives a row if it stands where a deck should."""
        gap = self._gaps[cleaned]
        if self._empty_decks.is_one(gap):
            self._cross(cleaned, line)
            return [self._new_row(line)]
        lost, rest = self._lost_decks(cleaned, line)
        if lost:
            self._track_brackets(self._gaps[rest], line)
            return lost
        if not gap.name:
            self._track_brackets(gap, line)
            self.mark(Boundary(Break.RULE, gap.style[:10]) if gap.style.strip(",;") else BLANK)
            if gap.style.rstrip(",") != "[]":
                return []
            self.mark(HEADING)  # As a list of anything else but cards would be.
            return [self._new_row(line)]
        if not self._last_line and len(self._preamble) < _MOST_MARKS:
            self._preamble.add(text)
        elif (
            text not in self._preamble
            and _is_like_cards(cleaned)
            and not (self._shows_indices and _is_only_numbers(cleaned))
        ):
            row = self._new_row(line)
            row.cards.append(UNREADABLE)
            row.excerpts.append(Excerpt(line=line, run=self._run, text=clip(text, 200)))
            return [row]
        rows = []
        # `Deck 7:` straight above `Deck 8:` had nothing under it.
        if gap.numbers and self._label == gap.label and gap.label in self._empty_decks.headings:
            rows.append(self._new_row(self._heading_line))
        self.skipped += 1
        if self.first_skipped is None:
            self.first_skipped = Excerpt(line=line, run=self._run, text=clip(text.strip(), 200))
        self.mark(HEADING)
        self._heading_line, self._joint, depth = line, "", self._depth
        self._cross(cleaned, line)
        is_open = cleaned.rstrip().endswith((":", "=", "--"))
        if is_open and _has_a_seat(gap.name) and len(gap.name.split()) <= 2 and not self._owner:
            self._owner = _indent_of(text), gap.name
        if is_open or vocabulary.mentions(gap.label, "start_words"):
            self._joint = " "
        elif gap.name in cleaned and _is_only_a_seat(gap.name):
            self._joint = _AFTER_A_SEAT
        if not re.search(r"[\[{]", cleaned):
            self._depth = min(depth, self._depth)  # Prose may leave a bracket open.
        return rows


def _quotes_only_some_cards(gaps: Sequence[str]) -> bool:
    """As `[10, "Q", 5]` does. In `"As,Kd","2c,3h"`, the quotes hold lists."""
    opens, closes = ([gap[end] in "'\"" if gap else False for gap in gaps] for end in (-1, 0))
    return opens[:-1] == closes[1:] and len(set(closes[1:])) > 1


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _has_a_seat(name: str) -> bool:
    return vocabulary.mentions(name, "player_words")


def _is_only_a_seat(heading: str) -> bool:
    """As "Player 2" and "Player Ann" do, and "Player wins" does not."""
    seat, _, who = heading.partition(" ")
    is_a_word = vocabulary.mentions(who, "hand_words", "game_words", "shoe_words", "win_words")
    return (
        _has_a_seat(seat)
        and (who.isdecimal() or (who.istitle() and who.isalpha()))
        and not is_a_word
    )


def _is_like_cards(text: str) -> bool:
    """Whether a line in which no card was found still looks like a deck or a hand."""
    tokens = damage.TOKEN.findall(text[:2000].rpartition(": ")[2])
    short = [token for token in tokens if len(token) <= 3 and WORD.search(token)]
    if len(short) >= max(TOKENS_LIKE_A_DECK, 0.9 * len(tokens)):
        return True
    if vocabulary.mentions(text[:60], "plural_words"):  # As in "Two pair: 7s and 9s".
        tokens = [token for token in tokens if not token.endswith("s")]
    return len(tokens) >= 3 and sum(map(damage.is_short_typo, tokens)) > len(tokens) / 2


def _is_only_numbers(text: str) -> bool:
    """As the indices are that a program shuffles before it looks up the cards."""
    words = WORD.findall(text[:2000].rpartition(": ")[2])
    return len(words) >= TOKENS_LIKE_A_DECK and all(map(str.isdecimal, words))
