"""What the text before a row of cards gives it: its name, and the marks that set it apart."""

import re
from collections.abc import Container, Iterable

from deckcheck.audit.formats.gaps import MAX_NESTING, Gap, opening_count
from deckcheck.audit.formats.rows import (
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
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import Memo
from deckcheck.support.errors import CannotCheck

MOST_MARKS = 200
_AFTER_A_SEAT = ": "
"""Shows where a seat's name ends, as in "Player Ann: Cards"."""


class Surroundings:
    """Follows one run, or one file. Each new row takes what has come since the last."""

    def __init__(
        self,
        subject: str,
        run: int | None,
        gaps: Memo[str, Gap],
        hand_counters: Container[str],
        *,
        is_json: bool,
    ) -> None:
        self.run, self._subject, self._gaps = run, subject, gaps
        self._hand_counters, self._is_json = hand_counters, is_json
        self._numbers: dict[str, tuple[int, ...]] = {}
        self._deal_numbers: dict[str, str] = {}
        self._last_cards: dict[str, list[int]] = {}
        self._open_keys: tuple[str, ...] = ()
        self._last_row: CardRow | None = None
        self._depth_of_last_row = self.heading_line = 0
        self._was_named = False
        self._owner: tuple[int, str] | None = None
        """The indent and the name of a seat's heading, such as "dealer:" in YAML."""
        self._after_row(0)
        self.mark(RUN)

    def _after_row(self, line: int) -> None:
        self.last_line = line
        self._marks: set[Boundary] = set()
        self._name = self.label = ""
        self._joint = ""
        """What joins the heading above to the next name, if it is a part of that."""
        self._depth = self._closed = 0

    def new_row(self, line: int) -> CardRow:
        marks = self._marks
        if line != self.last_line:
            marks.add(LINE)
            if self._was_named and not self._name and not self._goes_on_a_column(line):
                marks.add(Boundary(Break.LABEL))
        self._was_named = bool(self._name)
        for depth in range(min(self._closed, DEEPEST_MARKED)):
            marks.add(Boundary(Break.LIST, "", depth))
        row = CardRow([], line, self.run, marks, self._name, self.label)
        if self._is_json:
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
        return len(above.cards) == 1 and self.heading_line == above.line - 1 == line - 2

    def empty_rows(self, count: int, line: int) -> list[CardRow]:
        """For lists such as `[]`, which end within as many brackets as the next one begins."""
        rows, closed = [], self._closed
        for _ in range(count):
            rows.append(self.new_row(line))
            self._closed = closed
        return rows

    def begin_line(self, text: str) -> None:
        if self._owner and text.strip() and _indent_of(text) <= self._owner[0]:
            self._owner = None

    def take_lead(self, text: str, line: int) -> None:
        """The text before a card."""
        gap = self._gaps[text]
        self.take_brackets(gap, line)
        if not gap.name or len(self._marks) >= MOST_MARKS:
            return
        # A prompt is the same whatever answer was typed after it.
        label = vocabulary.mention_in(gap.label, "again_words") or gap.label
        self.mark(Boundary(Break.LABEL, label), *self.counting(gap.label, gap.numbers))
        self.mark_deal_numbers(gap.deal_numbers)
        count = opening_count(gap.name) if self._hand_counters else None
        if count and count[0] in self._hand_counters:
            self.mark_deal_numbers([count])
        if vocabulary.mentions(gap.label, "shuffle_words", "reset_words"):
            self.mark(SHUFFLE)
        self.set_name(self._name_after(gap))

    def _name_after(self, gap: Gap) -> str:
        joint = self._joint if self._joint != _AFTER_A_SEAT or not _has_a_seat(gap.name) else ""
        if gap.name.isdecimal() and _is_only_a_seat(self._name):
            joint = joint or _AFTER_A_SEAT  # The first card's index is no new name.
        name = f"{self._name}{joint}{gap.name}" if joint else gap.list_name
        is_owned = not (_has_a_seat(name) or name.isdecimal())
        return f"{self._owner[1]}: {name}" if self._owner and is_owned else name

    def take_heading(self, text: str, cleaned: str, line: int) -> None:
        """A line that has words and no cards."""
        gap, depth = self._gaps[cleaned], self._depth
        self.mark(HEADING)
        self.heading_line, self._joint = line, ""
        self.take_lead(cleaned, line)
        is_open = cleaned.rstrip().endswith((":", "=", "--"))
        if is_open and _has_a_seat(gap.name) and len(gap.name.split()) <= 2 and not self._owner:
            self._owner = _indent_of(text), gap.name
        if is_open or vocabulary.mentions(gap.label, "start_words"):
            self._joint = " "
        elif gap.name in cleaned and _is_only_a_seat(gap.name):
            self._joint = _AFTER_A_SEAT
        if not re.search(r"[\[{]", cleaned):
            self._depth = min(depth, self._depth)  # Prose may leave a bracket open.

    def take_brackets(self, gap: Gap, line: int) -> None:
        if self._depth + gap.peak > MAX_NESTING:
            raise CannotCheck(
                f"{self._subject}, line {line}: brackets are nested deeper than the limit of "
                f"{MAX_NESTING}"
            )
        self._closed = max(self._closed, gap.closes - self._depth)
        self._depth += gap.net
        if self._is_json:
            kept = self._open_keys[: -gap.closes or None]
            self._open_keys = (kept + gap.opened)[-MAX_NESTING:]

    def set_name(self, name: str) -> None:
        self._name, self.label, self._joint = name, self._gaps[name].label, ""

    def mark(self, *marks: Boundary) -> None:
        self._marks.update(marks)

    def mark_deal_numbers(self, numbers: Iterable[tuple[str, str]]) -> None:
        """Each comes after the words that name it."""
        for words, number in numbers:
            if self._deal_numbers.get(words) != number:
                self._deal_numbers[words] = number
                self.mark(Boundary(Break.DEAL_NUMBER, words))

    def mark_new_cards(self, row: CardRow) -> None:
        """A hand that is shown again begins as it did. One that does not is of a new deal."""
        if not row.name:
            return
        if len(self._last_cards) > MOST_MARKS:
            self._last_cards.clear()
        last, self._last_cards[row.name] = self._last_cards.get(row.name), row.cards
        if not last or row.cards[: len(last)] != last:
            row.marks.add(Boundary(Break.NEW_CARDS, row.name))

    def counts_down(self, gap: Gap) -> bool:
        """Whether its number is lower than the last under that label, and is no new start."""
        return (1,) < gap.numbers[:1] < self._numbers.get(gap.label, ())[:1]

    def counting(self, label: str, numbers: tuple[int, ...]) -> list[Boundary]:
        """Marks for each number under a label that moved on, or began again from 0 or 1."""
        if not numbers:
            return []
        if len(self._numbers) > MOST_MARKS:
            self._numbers.clear()
        last, self._numbers[label] = self._numbers.get(label, ()), numbers
        marks = []
        for index, number in enumerate(numbers):
            if number <= 1 and (index >= len(last) or number < last[index]):
                marks.append(Boundary(Break.RESTART, label, index))
            if index >= len(last) or number != last[index]:
                marks.append(Boundary(Break.NUMBER, label, index))
        return marks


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
