"""Cards as someone printed them, read by the audit's reader."""

from collections.abc import Sequence

from deckcheck.audit.audit import TextAudit
from deckcheck.audit.reading.source import Block
from deckcheck.audit.reading.survey import ReadOptions
from deckcheck.matrix.identify.starts import Cards


def read_deals(texts: Sequence[bytes], name: str, options: ReadOptions) -> list[Cards]:
    """The first deal in each text, or no cards where it has none. All are read in one way."""
    blocks = (Block(text.rstrip(b"\n") + b"\n", run=run) for run, text in enumerate(texts, 1))
    text, first = TextAudit(blocks, name, options, 1e-6), dict[int, Sequence[int]]()
    text.audit.on_first_deal = first.__setitem__
    text.read()
    labels = text.audit.shape.labels
    return [tuple(labels[i] for i in first.get(run, ())) for run in range(1, len(texts) + 1)]
