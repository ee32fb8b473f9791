"""Portable Bridge Notation.

    file    = games, with an empty line between them
    game    = tags, each perhaps followed by a section such as the auction
    tag     = "[" name string "]"
    comment = "{" ... "}"  |  ";" to the end of the line  |  a line that begins with "%"

A value of "#" is that of the game before. Only the tags Deal, Board and Room matter here.
"""

import re
from collections.abc import Iterator, Sequence

from deckcheck.audit.deals import UNREADABLE, Deal, LeftOut
from deckcheck.audit.formats import bridge
from deckcheck.audit.formats.base import DealFormat
from deckcheck.audit.formats.window import TextWindow
from deckcheck.audit.source import Block
from deckcheck.results.reading import Excerpt

_TOKEN = re.compile(
    r"""
      \[ \s* (?P<name>\w+) \s* " (?P<value> [^"\\\n]* (?:\\.[^"\\\n]*){0,99} ) " \s* \]
    | ^ (?P<empty_line>) [ \t]* \n
    | \[ (?P<unfinished>) (?=\s* (?:\w+ \s* (?:"[^"\n]*" \s*)? )? \Z)
    | \[ \s* (?P<damaged_deal> (?i:Deal) [\s"] [^\n\[]* )
    | \{ (?P<comment> [^{}]* ) \}
    | \{ (?P<open_comment>) (?=[^{}]*\Z)
    | ; .* | ^% .* | " [^"\n]* "
    """,
    re.VERBOSE | re.MULTILINE,
)
_DEAL_TAG = re.compile(r'\[\s{0,9}(?i:Deal)\s{0,99}"\s?(?:[NESWnesw]:|[#?"]|[\w-]{0,20}\.)')
_FIRST_SEAT = re.compile(r"\s*([NESWnesw]):")
_INHERITED = "#"
_PASSED_ON = "##"
_UNKNOWN = ("", "?")
# A brace that nothing closes within this many characters is a stray one, and hides no deals.
_LONGEST_COMMENT = 200_000


class Pbn(DealFormat):
    name = "pbn"
    description = "Portable Bridge Notation"
    game = "bridge"

    def __init__(self, subject: str, *, keep_repeats: bool = False) -> None:
        super().__init__(subject, keep_repeats=keep_repeats)
        self._window = TextWindow()
        self._boards = bridge.Boards(keep_repeats=keep_repeats)
        self._last_board = self._last_deal = self._last_room = ""
        self._board_came_first = False
        self._is_same_deal = self._is_inherited = self._is_other_room = False

    @classmethod
    def recognises(cls, lines: Sequence[str]) -> bool:
        text = "\n".join(lines)
        return text.startswith("% PBN") or _DEAL_TAG.search(text) is not None

    def read(self, block: Block) -> Iterator[Deal | LeftOut]:
        self._window.add(block)
        return self._read_tokens(more_may_come=True)

    def finish(self) -> Iterator[Deal | LeftOut]:
        yield from self._read_tokens(more_may_come=False)
        yield from self._end_game()

    def _read_tokens(self, *, more_may_come: bool) -> Iterator[Deal | LeftOut]:
        text = self._window.text
        read_to = len(text)
        for token in _TOKEN.finditer(text):
            kind = token.lastgroup
            if kind == "value":
                name = token["name"].lower()
                if name == "deal":
                    yield from self._read_deal(token)
                elif name == "board":
                    yield from self._read_board(token["value"].strip())
                elif name == "date" and token["value"] != _INHERITED:
                    self._boards.date = token["value"].removeprefix(_PASSED_ON)
                elif name == "room":
                    self._is_other_room = token["value"] != self._last_room
                    self._last_room = token["value"]
            elif kind == "empty_line":
                yield from self._end_game()
            elif kind == "comment":
                yield from self._deals_in_comment(token)
            elif kind in ("unfinished", "open_comment"):
                if more_may_come and len(text) - token.start() < _LONGEST_COMMENT:
                    read_to = token.start()
                    break
            elif kind == "damaged_deal":
                yield from self._end_game()
                source = self._excerpt(token.start(), token[0])
                self._boards.deal = bridge.bridge_deal([[UNREADABLE]], source)
        self._window.keep_from(read_to)

    def _read_board(self, value: str) -> Iterator[Deal | LeftOut]:
        if self._boards.number is not None:
            yield from self._end_game()
        if value != _INHERITED:
            self._last_board = "" if value in _UNKNOWN else value.removeprefix(_PASSED_ON)
        self._boards.number = self._last_board
        self._board_came_first = self._boards.deal is None

    def _read_deal(self, tag: re.Match[str]) -> Iterator[Deal | LeftOut]:
        value = tag["value"].strip().removeprefix(_PASSED_ON)
        if self._boards.deal is not None:
            if value == self._last_deal and self._boards.number and self._board_came_first:
                self._board_came_first = False  # The tag is given twice. A third time is evidence.
                return
            yield from self._end_game()
        self._is_inherited = value == _INHERITED
        if self._is_inherited:
            value = self._last_deal
        self._is_same_deal, self._last_deal = value == self._last_deal, value
        self._boards.deal = bridge.bridge_deal(_hands(value), self._excerpt(tag.start(), value))

    def _end_game(self) -> Iterator[Deal | LeftOut]:
        deal = self._boards.deal
        if deal is None:
            return
        # Without a number, only these signs tell a second table from a deal that came up twice.
        is_replay = self._is_inherited or (self._is_same_deal and self._is_other_room)
        if is_replay and isinstance(deal, Deal) and not (self._boards.number or self.keep_repeats):
            self._boards.deal = bridge.replayed(deal.line, deal.run)
        self._is_same_deal = self._is_inherited = self._is_other_room = False
        yield from self._boards.end_board()

    def _deals_in_comment(self, comment: re.Match[str]) -> Iterator[LeftOut]:
        for _ in _DEAL_TAG.finditer(comment[0]):
            line = self._window.line_at(comment.start())
            yield LeftOut("inside a comment", line, self._window.run, noun="tag", is_repeat=True)

    def _excerpt(self, offset: int, text: str) -> Excerpt:
        return Excerpt(line=self._window.line_at(offset), run=self._window.run, text=text)


def _hands(deal: str) -> list[bridge.Hand]:
    """From North. The value is a seat and a colon, then the hands clockwise, "-" if unknown."""
    if deal in _UNKNOWN:
        return [None for _ in bridge.SEATS]
    seat = _FIRST_SEAT.match(deal)
    written = deal[seat.end() :] if seat else deal
    hands = [None if hand == "-" else bridge.dotted_hand(hand) for hand in written.split()]
    if not any(hands):
        return [None for _ in bridge.SEATS]
    return bridge.north_first(hands, seat[1]) if seat else hands
