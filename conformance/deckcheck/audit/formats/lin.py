"""LIN, the format of Bridge Base Online.

    file = pairs of  name "|" value "|",  where a name is two letters
    md   = the dealer's digit, then the hands of South, West, North and East, with commas between
    hand = holdings, each after its suit's letter; one hand may be left empty

The board's number is in qx ("o7" and "c7" are its two rooms), or else in ah ("Board 7").
"""

import re
import string
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from deckcheck.audit.deals import UNREADABLE, Deal, LeftOut
from deckcheck.audit.formats import bridge
from deckcheck.audit.formats.base import DealFormat
from deckcheck.audit.formats.window import TextWindow
from deckcheck.audit.source import Block
from deckcheck.results.reading import Excerpt

# In a link, the bars may be escaped.
_BAR = r"(?:\||%7C)"
_PAIR = re.compile(rf"([a-z]{{2}}){_BAR}([^|]{{0,9999}}?)(?:{_BAR}|(\Z))", re.IGNORECASE)
_DEAL_PAIR = re.compile(rf"(?:\b|%7C)md{_BAR}\d?(?:,|%2C)*S[2-9TJQKA10]*H", re.IGNORECASE)
_HOLDING = re.compile(r"([SHDC])([^SHDC]*)")
_NUMBER = re.compile(r"\d+")


class Lin(DealFormat):
    name = "lin"
    description = "LIN bridge records"
    game = "bridge"

    def __init__(self, subject: str, *, keep_repeats: bool = False) -> None:
        super().__init__(subject, keep_repeats=keep_repeats)
        self._window = TextWindow()
        self._boards = bridge.Boards(keep_repeats=keep_repeats)
        self._has_qx = False

    @classmethod
    def recognises(cls, lines: Sequence[str]) -> bool:
        return any(map(_DEAL_PAIR.search, lines))

    def read(self, block: Block) -> Iterator[Deal | LeftOut]:
        window = self._window
        window.add(block)
        read_to = len(window.text)
        for pair in _PAIR.finditer(window.text):
            if pair[3] is not None:
                read_to = pair.start()
                break
            name = pair[1].lower()
            if name == "md":
                source = Excerpt(line=window.line_at(pair.start()), run=block.run, text=pair[2])
                yield from self._boards.add_deal(bridge.bridge_deal(_hands(pair[2]), source))
            elif name == "qx" or (name == "ah" and not self._has_qx):
                self._has_qx = name == "qx"
                number = _NUMBER.search(unquote(pair[2]))
                yield from self._boards.add_number(number[0] if number else "")
        window.keep_from(read_to)

    def finish(self) -> Iterator[Deal | LeftOut]:
        yield from self._boards.end_board()
        window = self._window
        if window.text.lower().startswith("md"):
            source = Excerpt(line=window.line_at(0), run=window.run, text=window.text.strip())
            yield bridge.bridge_deal([[UNREADABLE]], source)


def _hands(deal: str) -> list[bridge.Hand]:
    written = "".join(unquote(deal).upper().split()).lstrip(string.digits).rstrip(",").split(",")
    hands = [_hand(text) for text in written]
    hands += [None for _ in bridge.SEATS[len(hands) :]]
    return bridge.north_first(hands, "S")


def _hand(text: str) -> bridge.Hand:
    if text and text[0] not in bridge.SUIT_LETTERS:
        return [UNREADABLE]
    holdings = _HOLDING.findall(text)
    suits = (bridge.holding(bridge.SUIT_LETTERS.index(suit), ranks) for suit, ranks in holdings)
    return [card for cards in suits for card in cards] or None
