"""Bridge deals as people and dealing programs print them: diagrams, and hands on one line."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from deckcheck.audit.deals import UNREADABLE, Deal, LeftOut
from deckcheck.audit.formats import bridge
from deckcheck.audit.formats.base import DealFormat
from deckcheck.audit.formats.holdings import CELL_BREAK, PACKED_HAND, HandFinder, Style, WrittenHand
from deckcheck.audit.source import Block
from deckcheck.results.reading import Excerpt
from deckcheck.support.errors import CannotCheck

_CHARACTERS_TRIED, _LINES_TRIED = 12_000, 1000
# Four hands from separate shuffles have about 16 cards in common.
_MOST_DOUBLED = 4
_COMPASS = [1, 2, 2, 1]
_BOARD_NUMBER = re.compile(r"\bboard\W{0,4}(?:(?:no|number)\W{0,4})?(\d+)", re.IGNORECASE)
_BOARD_HEADING = re.compile(r'"?board[ _]?(?:no|num|number|id)?"?', re.IGNORECASE)


class BridgeDiagrams(DealFormat):
    name = "bridge"
    description = "bridge hands, written suit by suit"
    game = "bridge"

    def __init__(self, subject: str, *, keep_repeats: bool = False) -> None:
        super().__init__(subject, keep_repeats=keep_repeats)
        self._boards = bridge.Boards(keep_repeats=keep_repeats)
        self._finder: HandFinder | None = None
        self._hands: list[WrittenHand] = []
        self._board_column: int | None = None
        self._first_layout: list[int] = []

    @classmethod
    def recognises(cls, lines: Sequence[str]) -> bool:
        return style_of(lines, _are_clearly_deals) is not None

    def read(self, block: Block) -> Iterator[Deal | LeftOut]:
        lines = block.lines()
        if self._finder is None:
            style = style_of(lines, _are_clearly_deals) or style_of(lines, bool)
            if style is None:
                raise CannotCheck(f"{self.subject}: no bridge hands were found")
            self._finder, self._board_column = HandFinder(style), _board_column(lines)
        for number, text in enumerate(lines, block.line):
            hands = _once_each(self._finder.read(Excerpt(line=number, run=block.run, text=text)))
            # A column of holdings is known to be complete only at the line after it.
            yield from self._add([hand for hand in hands if hand.source.line < number])
            if board := self._board_named(text):
                self._boards.number = board
            yield from self._add([hand for hand in hands if hand.source.line == number])
            if text.strip() and not self._finder.found_holdings:
                yield LeftOut("with no bridge hand", number, block.run, "line", is_repeat=True)

    def finish(self) -> Iterator[Deal | LeftOut]:
        if self._finder:
            yield from self._add(self._finder.finish())
        yield from self._end_deal()

    def _board_named(self, text: str) -> str | None:
        if self._board_column is None:
            found = _BOARD_NUMBER.search(text)
            return found[1] if found else None
        cells = CELL_BREAK.split(text)
        return cells[self._board_column] if self._board_column < len(cells) else None

    def _add(self, hands: list[WrittenHand]) -> Iterator[Deal | LeftOut]:
        for hand in hands:
            if self._hands and _begins_a_deal(hand, self._hands):
                yield from self._end_deal()
            self._hands.append(hand)
            if len(self._hands) == len(bridge.SEATS):
                yield from self._end_deal()
        if _imply_the_fourth(self._hands):
            yield from self._end_deal()

    def _end_deal(self) -> Iterator[Deal | LeftOut]:
        hands, self._hands = self._hands, []
        if hands:
            source = next((hand for hand in hands if _is_damaged(hand)), hands[0]).source
            layout = [hand.abreast for hand in hands]
            self._first_layout = self._first_layout or layout
            # Whole diagrams may be followed by some that show only North and South.
            are_of_two_deals = layout != self._first_layout and not _is_one_deal(hands)
            seated = [[UNREADABLE]] if are_of_two_deals else _by_seat(hands)
            self._boards.deal = bridge.bridge_deal(seated, source)
            yield from self._boards.end_board()


def _once_each(hands: list[WrittenHand]) -> list[WrittenHand]:
    """A row of a table may give its deal twice, as it was found and tidied."""
    half, held = len(hands) // 2, [sorted(hand.cards) for hand in hands]
    is_twice = half >= len(bridge.SEATS) - 1 and held[:half] == held[half:]
    return hands[:half] if is_twice else hands


def _begins_a_deal(hand: WrittenHand, earlier: Sequence[WrittenHand]) -> bool:
    """Before the deal under way has its four hands, that is."""
    if hand.source.line == earlier[0].source.line:
        return False
    if max(hand.abreast, earlier[0].abreast) >= len(bridge.SEATS) - 1 and earlier[0].abreast > 1:
        return True
    return hand.seat is not None and hand.seat == earlier[0].seat


def _is_damaged(hand: WrittenHand) -> bool:
    """A suit that is not there may be a void, or a line that we failed to read."""
    lacks_a_suit = len(hand.suits) < len(bridge.SUIT_LETTERS)
    return UNREADABLE in hand.cards or (lacks_a_suit and len(hand.cards) != bridge.HAND_SIZE)


def _by_seat(written: Sequence[WrittenHand]) -> list[bridge.Hand]:
    """From North. Only the order of the seats depends on the guesses made here."""
    if _imply_the_fourth(written):
        return [*(hand.cards for hand in written), None]
    if len(written) < len(bridge.SEATS) or any(map(_is_damaged, written)):
        return [[UNREADABLE]]
    seats = [hand.seat for hand in written]
    if set(seats) != set(bridge.SEAT_LETTERS):
        if [hand.abreast for hand in written] != _COMPASS:
            return bridge.north_first([hand.cards for hand in written], seats[0] or "N")
        seats = list("NWES")
    return [written[seats.index(seat)].cards for seat in bridge.SEAT_LETTERS]


def _imply_the_fourth(written: Sequence[WrittenHand]) -> bool:
    """Whether three whole hands are followed by an empty cell, as in a table made from LIN."""
    if [len(hand.cards) for hand in written] != [bridge.HAND_SIZE] * (len(bridge.SEATS) - 1):
        return False
    cells = CELL_BREAK.split(written[0].source.text)
    return any(PACKED_HAND.fullmatch(cell) and not after for cell, after in pairwise(cells))


def _board_column(lines: Sequence[str]) -> int | None:
    """Which column of a table numbers the boards."""
    headings = CELL_BREAK.split(lines[0])
    return next((n for n, cell in enumerate(headings) if _BOARD_HEADING.fullmatch(cell)), None)


def style_of(lines: Sequence[str], will_do: Callable[[list[WrittenHand]], bool]) -> Style | None:
    tried, fitting = "\n".join(lines)[:_CHARACTERS_TRIED], []
    for style in Style:
        if will_do(hands := _hands_in(tried, style)):
            # Four rows of four holdings may have a hand in each row, or one in each column.
            if all(len(hand.cards) == bridge.HAND_SIZE for hand in hands):
                return style
            fitting.append(style)
    return next(iter(fitting), None)


@lru_cache(maxsize=len(Style))
def _hands_in(text: str, style: Style) -> list[WrittenHand]:
    finder, lines = HandFinder(style), text.split("\n")[:_LINES_TRIED]
    found = (finder.read(Excerpt(line=n, text=line)) for n, line in enumerate(lines))
    return [hand for hands in found for hand in hands] + finder.finish()


def _are_clearly_deals(hands: list[WrittenHand]) -> bool:
    """Whether the hands are of bridge size and come in fours, not each from its own shuffle."""
    size = len(bridge.SEATS)
    fours = [hands[at : at + size] for at in range(0, len(hands) - size + 1, size)]
    likely = sum(len(hand.cards) in bridge.LIKELY_HAND_SIZES for hand in hands)
    has_honours = any(card % 13 >= 10 for hand in hands for card in hand.cards)
    if not (fours and has_honours) or 2 * likely <= len(hands):
        return False
    return _is_one_deal(fours[0]) or 2 * sum(map(_is_one_deal, fours)) > len(fours)


def _is_one_deal(hands: Sequence[WrittenHand]) -> bool:
    cards = [card for hand in hands for card in hand.cards]
    return (
        {hand.seat for hand in hands} == set(bridge.SEAT_LETTERS)
        or [hand.abreast for hand in hands] == _COMPASS
        or hands[0].abreast >= len(bridge.SEATS)
        or len(cards) - len(set(cards)) <= _MOST_DOUBLED
    )
