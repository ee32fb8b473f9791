"""Bridge hands that do not come in fours, as rows of text: nothing says where their deals end."""

import re
from collections.abc import Sequence

from deckcheck.audit.deals import CARD_NAMES, UNREADABLE
from deckcheck.audit.formats import bridge
from deckcheck.audit.formats.diagrams import style_of
from deckcheck.audit.formats.holdings import HandFinder, Style, WrittenHand
from deckcheck.audit.formats.rows import CardRow
from deckcheck.audit.formats.text import TextFormat
from deckcheck.audit.notations.scanning import Split
from deckcheck.results.reading import Excerpt
from deckcheck.support.text import clip

_FEWEST_CARDS = 7
"""An auction such as 1♠ 2♥ 3♦ 4♣ looks like a very short hand."""
_BARE_HOLDING = re.compile(r"(?<![^\W_])(?=\w*[AKQJT])[AKQJT\dx]{1,14}(?![^\W_])")


def style_of_lone_hands(lines: Sequence[str]) -> Style | None:
    return style_of(lines, _are_mostly_whole)


def _are_mostly_whole(found: list[WrittenHand]) -> bool:
    hands = [hand.cards for hand in found if _is_meant_as_a_hand(hand)]
    whole = [cards for cards in hands if len(cards) == bridge.HAND_SIZE and min(cards) >= 0]
    has_honours = any(CARD_NAMES[card][0] in "KQJ" for cards in whole for card in cards)
    return has_honours and 2 * len(whole) > len(hands)


def _is_meant_as_a_hand(hand: WrittenHand) -> bool:
    return len(hand.cards) >= _FEWEST_CARDS or UNREADABLE in hand.cards


class _NoSingleCards:
    """A bid such as 1S would be taken for one."""

    named = True
    names = CARD_NAMES
    description = "bridge hands, written suit by suit"

    def scan(self, line: str) -> Split:
        return Split([line], [], [])

    def ends_within_a_card(self, line: str) -> bool:
        return False


class LoneHandFormat(TextFormat):
    sorts_hands = True

    def __init__(self, style: Style, subject: str) -> None:
        self._style = style
        super().__init__(_NoSingleCards(), (), subject)

    def restart(self) -> None:
        super().restart()
        self.drop_unfinished()

    def drop_unfinished(self) -> None:
        self._finder = HandFinder(self._style)

    def finish(self) -> list[CardRow]:
        return self._rows_of(self._finder.finish())

    def read_line(self, text: str, line: int, column: int) -> list[CardRow]:
        source = Excerpt(line=line, run=self.around.run, text=text)
        hands = self._finder.read(source)
        if self._has_unread_holdings(text, hands):
            return self._rows_of([WrittenHand(source, cards=[UNREADABLE])])
        if self._finder.found_holdings:
            return self._rows_of(hands)
        return self._rows_of(hands) + self.finish() + super().read_line(text, line, column)

    def _has_unread_holdings(self, text: str, hands: Sequence[WrittenHand]) -> bool:
        """With no marks, a hand that leaves out its void is not found, which skews the rest."""
        if self._style not in (Style.CELLS, Style.DOTS):
            return False
        written = sum(map(len, _BARE_HOLDING.findall(text)))
        return written - sum(len(hand.cards) for hand in hands) >= _FEWEST_CARDS

    def _rows_of(self, hands: Sequence[WrittenHand]) -> list[CardRow]:
        return [self._row_of(hand) for hand in hands if _is_meant_as_a_hand(hand)]

    def _row_of(self, hand: WrittenHand) -> CardRow:
        source = hand.source
        if source.line != self.around.last_line:
            self.around.take_lead(self._label_in(source.text), source.line)
        if hand.seat:
            self.around.take_lead(bridge.SEATS[bridge.SEAT_LETTERS.index(hand.seat)], source.line)
        row = self.around.new_row(source.line)
        row.cards, row.separator = hand.cards, " "
        # A hand of another size may have been misread, so it is no proof of a fault.
        if len(hand.cards) != bridge.HAND_SIZE or UNREADABLE in hand.cards:
            row.cards = [UNREADABLE]
            row.excerpts = [Excerpt(line=source.line, run=source.run, text=clip(source.text, 200))]
        self.around.mark_new_cards(row)
        return row

    def _label_in(self, text: str) -> str:
        """What stands before the line's first hand."""
        if self._style in (Style.CELLS, Style.COLUMNS):
            return text.partition(":")[0] if ":" in text else ""
        first = self._style.value.search(text)
        return text[: first.start()] if first else ""
