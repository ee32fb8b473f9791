"""Text for the formats whose tokens may run over a line end, and so over the end of a block."""

from deckcheck.audit.reading.source import Block


class TextWindow:
    """The latest block, after whatever was kept from the one before."""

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
