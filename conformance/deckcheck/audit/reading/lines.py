"""The reader as `normalize` sees it: the cards of each line, with no thought of decks."""

from collections.abc import Iterator
from itertools import groupby

from deckcheck.audit.reading.labels import LabelScanner
from deckcheck.audit.reading.rows import Row
from deckcheck.audit.reading.sample import cannot_read, take_sample
from deckcheck.audit.reading.source import Block
from deckcheck.audit.reading.survey import by_name
from deckcheck.support.errors import CannotCheck


class LineReader:
    def __init__(self, blocks: Iterator[Block], name: str, notation: str | None) -> None:
        sample = take_sample(blocks, name)
        found = by_name(sample, name, notation, replays=True)
        if found is None:
            error = sample.no_cards(name)
            if LabelScanner(sample.lines).numeric:
                raise CannotCheck(f"{error}; numbers name no cards without one")
            raise error
        if found.ranks_in_doubt:
            raise CannotCheck(
                f"{name}: ranks run from 0 to 12, where 0 may be the ace or the two; "
                "settle it with --notation FILE"
            )
        self.survey, self._name, self._blocks = found, name, sample.everything
        found.reader.restart()

    def _rows(self) -> Iterator[Row]:
        for block in self._blocks:
            yield from self.survey.reader.rows(block)
        yield from self.survey.reader.finish()

    def __iter__(self) -> Iterator[list[int]]:
        for _, rows in groupby(self._rows(), lambda row: row.line):
            cards = []
            for row in rows:
                if row.slips:
                    raise CannotCheck(f"{self._name}, {cannot_read(row.slips[0])}")
                cards += row.cards
            if cards:
                yield cards
