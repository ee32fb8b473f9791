"""The text of blocks, as the formats need it."""

import re

from deckcheck.audit.source import Block

_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def plain(line: str) -> str:
    """Without what a terminal or a web page leaves in copied text."""
    return _COLOUR.sub("", line).replace("\N{NO-BREAK SPACE}", " ")


class TextWindow:
    """The latest block, after any token that the one before left unfinished."""

    def __init__(self) -> None:
        self.text = ""
        self.run: int | None = None
        self._line = 1
        self._counted_to = 0

    def add(self, block: Block) -> None:
        if not self.text:
            self._line = block.line
        self.text += "\n".join(block.lines()) + ("\n" if block.data.endswith(b"\n") else "")
        self.run = block.run

    def line_at(self, offset: int) -> int:
        """Offsets must be asked for in rising order."""
        self._line += self.text.count("\n", self._counted_to, offset)
        self._counted_to = offset
        return self._line

    def keep_from(self, offset: int) -> None:
        self.line_at(offset)
        self.text, self._counted_to = self.text[offset:], 0
