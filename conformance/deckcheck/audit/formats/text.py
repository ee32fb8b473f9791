"""Free text and JSON, as rows of cards."""

import re
from collections.abc import Callable, Iterator, Sequence

from deckcheck.audit.deals import UNREADABLE
from deckcheck.audit.formats.elements import StrayElements
from deckcheck.audit.formats.empty_decks import TOKENS_LIKE_A_DECK, EmptyDecks
from deckcheck.audit.formats.gaps import (
    gap_of,
    words_that_count_hands,
)
from deckcheck.audit.formats.rows import (
    BLANK,
    HEADING,
    Boundary,
    Break,
    CardRow,
)
from deckcheck.audit.formats.separators import Separators
from deckcheck.audit.formats.surroundings import MOST_MARKS, Surroundings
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
from deckcheck.support.text import clip

_LINES_STUDIED = 300
_LINES_ABOVE_JSON = 10
_EMPTY_LIST = re.compile(r"\[\s*\]")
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
        self._separators = Separators(splits, self._gaps)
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
        self._begin_run(-1)

    def _begin_run(self, run: int | None) -> None:
        self._held: tuple[str, int] | None = None
        self.around = Surroundings(
            self._subject, run, self._gaps, self._hand_counters, is_json=self.is_json
        )

    def rows(self, block: Block) -> Iterator[CardRow]:
        if block.run != self.around.run:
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
        self.around.begin_line(text)
        if not cards:
            return self._skip(text, gaps[0], line)
        lost, before = self._lost_decks(gaps[0], line)
        if before:
            self.around.take_lead(before, line)
        inner = set(gaps[1:-1])
        if min(cards) >= 0 and (
            not inner or (len(inner) == 1 and self._separators.of(split) == inner)
        ):
            rows = [self.around.new_row(line)]
            rows[0].cards += cards
            rows[0].separator = (gaps[1].strip() or " ") if inner else ""
        else:
            rows = self._divide(split, text, line, column)
        if gaps[-1]:
            later, rest = self._lost_decks(gaps[-1], line)
            rows += later
            after = self._gaps[rest]
            rows[-1].marks.update(self.around.counting(f"after {after.label}", after.numbers))
            self.around.take_brackets(after, line)
            if (
                len(cards) == 1
                and vocabulary.mentions(after.label, "win_words")
                and rows[0].label in ("", *vocabulary.words("joiners"))
            ):
                rows[0].name, rows[0].label = after.name, after.label  # As in "Kd wins".
        for row in rows:
            row.marks.add(Boundary(Break.WIDTH, "", len(row.cards)))
            self.around.mark_new_cards(row)
        return lost + rows

    def _lost_decks(self, gap: str, line: int) -> tuple[list[CardRow], str]:
        """An empty row for each, and the text that follows them."""
        *parts, rest = self._empty_decks.text_around(gap)
        rows = []
        for part in parts:
            self.around.take_lead(part, line)
            rows.append(self.around.new_row(line))
        return rows, rest

    def _divide(self, split: Split, text: str, line: int, column: int) -> list[CardRow]:
        rows: list[CardRow] = []
        separators, at = self._separators.of(split), 0
        for gap, spelling, card in zip(*split, strict=False):
            if not rows:
                rows.append(self.around.new_row(line))
            elif gap in separators:
                rows[-1].separator = rows[-1].separator or gap.strip() or " "
            else:
                lost, rest = self._lost_decks(gap, line)
                rows += lost
                self.around.take_lead(rest, line)
                if not self._gaps[rest].name:
                    rows += self.around.empty_rows(len(_EMPTY_LIST.findall(rest)), line)
                rows.append(self.around.new_row(line))
            rows[-1].cards.append(card)
            at += len(gap)
            if card < 0:
                # Cleaning takes markup out, so the text stands here or farther on.
                start = column + max(text.find(spelling, at, at + 20_000), at) + 1
                excerpt = Excerpt(
                    line=line, column=start, run=self.around.run, text=clip(spelling, 200)
                )
                rows[-1].excerpts.append(excerpt)
            at += len(spelling)
        return rows

    def _skip(self, text: str, cleaned: str, line: int) -> list[CardRow]:
        """Read a line with no cards. It gives a row if it stands where a deck should."""
        gap = self._gaps[cleaned]
        if self._empty_decks.is_one(gap):
            self.around.take_lead(cleaned, line)
            return [self.around.new_row(line)]
        lost, rest = self._lost_decks(cleaned, line)
        if lost:
            self.around.take_brackets(self._gaps[rest], line)
            return lost
        if not gap.name:
            self.around.take_brackets(gap, line)
            self.around.mark(
                Boundary(Break.RULE, gap.style[:10]) if gap.style.strip(",;") else BLANK
            )
            if gap.style.rstrip(",") != "[]":
                return []
            self.around.mark(HEADING)  # As a list of anything else but cards would be.
            return [self.around.new_row(line)]
        if not self.around.last_line and len(self._preamble) < MOST_MARKS:
            self._preamble.add(text)
        elif (
            text not in self._preamble
            and _is_like_cards(cleaned)
            and not (self._shows_indices and _is_only_numbers(cleaned))
        ):
            row = self.around.new_row(line)
            row.cards.append(UNREADABLE)
            row.excerpts.append(Excerpt(line=line, run=self.around.run, text=clip(text, 200)))
            return [row]
        rows = []
        # `Deck 7:` straight above `Deck 8:` had nothing under it. `Deck: 52` may count down.
        if (
            gap.numbers
            and not self.around.counts_down(gap)
            and self.around.label == gap.label
            and gap.label in self._empty_decks.headings
        ):
            rows.append(self.around.new_row(self.around.heading_line))
        self.skipped += 1
        if self.first_skipped is None:
            self.first_skipped = Excerpt(
                line=line, run=self.around.run, text=clip(text.strip(), 200)
            )
        self.around.take_heading(text, cleaned, line)
        return rows


def _is_like_cards(text: str) -> bool:
    """Whether a line in which no card was found still looks like a deck or a hand."""
    tokens = damage.TOKEN.findall(text[:2000].rpartition(": ")[2])
    short = [token for token in tokens if len(token) <= 3 and WORD.search(token)]
    if len(short) >= max(TOKENS_LIKE_A_DECK, 0.9 * len(tokens)):
        return True
    if vocabulary.mentions(text[:60], "plural_words"):  # As in "Two pair: 7s and 9s".
        tokens = [token for token in tokens if not token.endswith("s")]
    if vocabulary.mentions(text[:60], "time_words"):  # As in "Elapsed 3h 4s".
        tokens = [token for token in tokens if not token[0].isdecimal()]
    return len(tokens) >= 3 and sum(map(damage.is_short_typo, tokens)) > len(tokens) / 2


def _is_only_numbers(text: str) -> bool:
    """As the indices are that a program shuffles before it looks up the cards."""
    words = WORD.findall(text[:2000].rpartition(": ")[2])
    return len(words) >= TOKENS_LIKE_A_DECK and all(map(str.isdecimal, words))
