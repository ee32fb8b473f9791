"""Cards as someone printed them, read by the audit's reader."""

from collections.abc import Sequence

from deckcheck.audit.options import ReadOptions
from deckcheck.audit.reading.lines import first_deals
from deckcheck.audit.source import Block
from deckcheck.matrix.identify.starts import Cards


def read_deals(texts: Sequence[bytes], name: str, options: ReadOptions) -> list[Cards]:
    """The first deal in each text, or no cards where it has none. All are read in one way."""
    blocks = (Block(text.rstrip(b"\n") + b"\n", run=run) for run, text in enumerate(texts, 1))
    first = first_deals(blocks, name, options)
    return [tuple(first.get(run, ())) for run in range(1, len(texts) + 1)]
