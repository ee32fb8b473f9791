"""Blocks in, deals out: through a format that knows its deals, or through rows and a plan."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Protocol

from deckcheck.audit.deals import Deal, LeftOut, Role, ValidDecks
from deckcheck.audit.formats.base import DealFormat
from deckcheck.audit.formats.text import TextFormat
from deckcheck.audit.reading.bulk import Bulk
from deckcheck.audit.reading.cutting import Divider
from deckcheck.audit.source import Block

Item = Deal | LeftOut | ValidDecks
_SMALLEST_BULK = 2000
_HEAD_BYTES = 500


class DealStream(Protocol):
    def read(self, block: Block) -> Iterator[Item]: ...

    def finish(self) -> Iterator[Item]: ...


def batches_of(stream: DealStream, blocks: Iterable[Block]) -> Iterator[Iterator[Item]]:
    yield from map(stream.read, blocks)
    yield stream.finish()


class FormatStream:
    def __init__(self, kind: type[DealFormat], subject: str, *, keep_repeats: bool = False) -> None:
        self._open = partial(kind, subject, keep_repeats=keep_repeats)
        self._format: DealFormat | None = None
        self._run: int | None = None

    def read(self, block: Block) -> Iterator[Deal | LeftOut]:
        if block.run != self._run:
            yield from self.finish()
        self._format, self._run = self._format or self._open(), block.run
        yield from self._format.read(block)
        if block.stopped:
            self._format = None

    def finish(self) -> Iterator[Deal | LeftOut]:
        ended, self._format = self._format, None
        return ended.finish() if ended else iter(())


class RowStream:
    def __init__(self, text: TextFormat, divider: Divider, bulk: Bulk | None, width: int) -> None:
        self._text, self._divider, self._bulk, self._width = text, divider, bulk, width
        self._run: int | None = None
        text.restart()

    def read(self, block: Block) -> Iterator[Item]:
        if block.run != self._run:
            yield from self.finish()
            self._run = block.run
        if self._bulk and block.line == 1 and (end := block.data.find(b"\n", _HEAD_BYTES) + 1):
            # A header would put the fast path out of step for the whole of this block.
            head, rest = block.data[:end], block.data[end:]
            yield from self._read(replace(block, data=head, stopped=False))
            block = replace(block, data=rest, line=1 + head.count(b"\n"), column=0)
        yield from self._read(block)

    def _read(self, block: Block) -> Iterator[Item]:
        bulk = self._bulk if len(block.data) >= _SMALLEST_BULK else None
        for part in bulk.read(block, self._divider.pending) if bulk else [block]:
            if isinstance(part, Block):
                for row in self._text.rows(part):
                    yield from self._divider.add(row)
            elif bulk:
                yield from self.finish()
                self._text.skipped += bulk.headings * len(part.cards)
                yield part
        if block.stopped:
            # We cut the input off, so an unfinished deal is nobody's fault.
            deals = self._divider.flush()
            is_short = deals and len(deals[-1].cards_in(Role.COUNTED)) < self._width
            yield from deals[:-1] if is_short else deals

    def finish(self) -> Iterator[Item]:
        for row in self._text.finish():
            yield from self._divider.add(row)
        yield from self._divider.flush()
