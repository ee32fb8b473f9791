"""Bridge deals in Portable Bridge Notation."""

import re
from collections.abc import Iterator, Sequence
from hashlib import blake2b

from deckcheck.audit.reading.rows import LINE, PassedOver, Row
from deckcheck.audit.reading.scanning import DAMAGED
from deckcheck.audit.reading.source import Block
from deckcheck.results.reading import Excerpt
from deckcheck.support.text import clip
from refdeck import RANKS

_TAG = re.compile(r'\[\s{0,9}(\w{1,30})\s{0,9}"([^"]{0,500})"\s{0,9}\]')
_BARE_DEAL = re.compile(r"\s*((?:[NESW]:)?[\w-]{0,20}(?:\.[\w-]{0,20}){3}(?: \S{3,40}){3})\s*$")
_DEAL_TAG = re.compile(r'\s*\[\s{0,9}Deal[\s"]', re.IGNORECASE)
_COMMENT = re.compile(r'"[^"]{0,500}"|[;{]')
_RANKS = {rank: code for code, rank in enumerate(RANKS)} | {"10": 9}
_RANK = re.compile("10|.")
UNEVEN_HANDS = "the hands are not of 13 cards each"
_SEATS = "NESW"
_REMEMBERED_BOARDS = 2_000_000


def is_pbn(lines: Sequence[str]) -> bool:
    return any(_DEAL_TAG.match(line) or _is_bare_deal(line) for line in lines) or any(
        '[Deal "' in line for line in lines
    )


def _is_bare_deal(line: str) -> bool:
    return line.count(".") == 12 and "A" in line and _BARE_DEAL.match(line) is not None


class PbnReader:
    """Gives a row for each deal, its hands in the order north, east, south, west."""

    def __init__(self, every_table: bool = False) -> None:
        self._every_table = every_table
        self.restart()

    def restart(self) -> None:
        self.passed_over = PassedOver()
        self.replayed = 0
        self._boards: set[int] = set()
        self._run: int | None = None
        self._in_comment = False
        self._board = self._last_board = self._last_deal = ""
        self._row: Row | None = None

    def rows(self, block: Block) -> Iterator[Row]:
        if block.run != self._run:
            yield from self.finish()
            self._run, self._in_comment = block.run, False
            self._boards.clear()
        for line, text in enumerate(block.lines(), block.line):
            if not text.strip():
                if self._row and not self._in_comment:
                    yield from self.finish()
            else:
                yield from self._read_line(text, line)

    def _read_line(self, text: str, line: int) -> Iterator[Row]:
        visible = self._without_comments(text)
        tags = [(tag[1].lower(), tag[2], tag.start(2)) for tag in _TAG.finditer(visible)]
        if not tags and _is_bare_deal(visible):
            tags = [("deal", visible.strip(), 0)]
        if not tags and _DEAL_TAG.match(visible):
            tags = [("deal", visible.strip(), 0)]
        for name, value, column in tags:
            if (name == "board" and self._board) or (name == "deal" and self._row):
                yield from self.finish()
            if name == "board":
                self._board = self._last_board = self._last_board if value == "#" else value
            elif name == "deal":
                self._last_deal = self._last_deal if value == "#" else value
                self._row = self._read_deal(self._last_deal, line, column)
                if self._row is None:
                    self.passed_over.add(text, line, self._run)
        # A comment that is never closed must not swallow deals unseen.
        if not tags and (visible.strip() or _DEAL_TAG.match(text)):
            self.passed_over.add(text, line, self._run)

    def _without_comments(self, text: str) -> str:
        if text.startswith("%"):
            return ""
        at = 0
        if self._in_comment and _DEAL_TAG.match(text) and "}" not in text:
            self._in_comment = False
        pieces: list[str] = []
        while True:
            if self._in_comment:
                if (end := text.find("}", at)) < 0:
                    return "".join(pieces)
                pieces.append(" " * (end + 1 - at))
                at, self._in_comment = end + 1, False
            found = _COMMENT.search(text, at)
            if found is None or found[0] == ";":
                return "".join(pieces) + text[at : found.start() if found else None]
            self._in_comment = found[0] == "{"
            end = found.start() if self._in_comment else found.end()
            pieces.append(text[at:end])
            at = end

    def _read_deal(self, deal: str, line: int, column: int) -> Row | None:
        """None if the deal leaves a hand unknown."""
        seat = re.match(r"\s*([NESWnesw]):", deal)
        hands = list(re.finditer(r"\S+", deal[seat.end() :] if seat else deal))
        if deal.strip() in ("", "?") or any(hand[0] == "-" for hand in hands):
            return None
        row = Row([], line, self._run, {LINE})
        turn = -_SEATS.index(seat[1].upper()) if seat else 0
        for hand in hands[turn:] + hands[:turn]:
            suits = hand[0].upper().replace("-", "").split(".")
            ranks = [
                (suit, rank) for suit, held in enumerate(suits) for rank in _RANK.findall(held)
            ]
            if len(suits) == 4 and all(rank in _RANKS for _, rank in ranks):
                row.cards += [suit * 13 + _RANKS[rank] for suit, rank in ranks]
                if len(ranks) != 13:
                    row.title = UNEVEN_HANDS
            else:
                at = column + (seat.end() if seat else 0) + hand.start() + 1
                row.cards.append(DAMAGED)
                row.slips.append(
                    Excerpt(line=line, column=at, run=row.run, text=clip(hand[0], 200))
                )
        return row

    def abandon(self) -> None:
        """The input was cut off, perhaps before the board's number."""
        self._row = None

    def finish(self) -> Iterator[Row]:
        row, board, self._row, self._board = self._row, self._board, None, ""
        if row is None:
            return
        if board.strip() not in ("", "?") and not self._every_table:
            hands = [sorted(row.cards[at : at + 13]) for at in range(0, len(row.cards), 13)]
            key = int.from_bytes(blake2b(f"{board}{hands}".encode(), digest_size=10).digest())
            if key in self._boards:
                self.replayed += 1
                return
            if len(self._boards) >= _REMEMBERED_BOARDS:
                self._boards.clear()
            self._boards.add(key)
        yield row
