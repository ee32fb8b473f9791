"""The cards of a text with no verdict on them: line by line, or the first deal of each run."""

from collections.abc import Iterator
from itertools import chain, groupby

from deckcheck.audit.deals import Deal, LeftOut, Role
from deckcheck.audit.formats.rows import CardRow
from deckcheck.audit.formats.text import TextFormat
from deckcheck.audit.notations.labels import LabelScanner
from deckcheck.audit.notations.names import NameScanner
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.reading.cards.finding import by_name
from deckcheck.audit.reading.reading import check_options, propose
from deckcheck.audit.reading.sample import deal_format_of, take_sample
from deckcheck.audit.reading.streams import FormatStream, batches_of
from deckcheck.audit.source import Block
from deckcheck.results.reading import Excerpt, place
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import quoted

_KNIGHTS = ("🂬", "🂼", "🃌", "🃜")


def cannot_read(excerpt: Excerpt) -> str:
    where = f"{place(excerpt.line, excerpt.run)}, column {excerpt.column}"
    if excerpt.text in _KNIGHTS:
        return f"{where}: {quoted(excerpt.text)} is a knight, which a 52-card deck lacks"
    return f"{where}: cannot read {quoted(excerpt.text)} as a card"


class LineReader:
    """Gives the cards of each line, or of each deal where the format has deals."""

    def __init__(self, blocks: Iterator[Block], subject: str, options: ReadOptions) -> None:
        check_options(options)
        sample = take_sample(blocks, subject)
        self._subject, self._blocks = subject, sample.everything
        self._kind = deal_format_of(sample, options)
        self.text: TextFormat | None = None
        self.left_out: dict[str, LeftOut] = {}
        """The first that the format left out for each reason."""
        if self._kind:
            self.notation = self._kind.description
            return
        if (found := by_name(sample, options)) is None:
            numbers = "; numbers name no cards without one"
            is_numeric = LabelScanner(sample.lines).numeric
            raise CannotCheck(f"{sample.no_cards()}{numbers if is_numeric else ''}")
        scanner = found.text.scanner
        if isinstance(scanner, NameScanner) and (doubt := scanner.form.parts.doubt):
            raise CannotCheck(f"{subject}: {doubt}; settle it with --notation FILE")
        self.text, self.notation = found.text, scanner.description
        self.text.keeps_repeats = True
        self.text.restart()

    def __iter__(self) -> Iterator[list[int]]:
        for cards, excerpts in self._by_line(self.text) if self.text else self._by_deal():
            if excerpts:
                raise CannotCheck(f"{self._subject}, {cannot_read(excerpts[0])}")
            if cards:
                yield cards

    def _by_line(self, text: TextFormat) -> Iterator[tuple[list[int], list[Excerpt]]]:
        def rows() -> Iterator[CardRow]:
            yield from chain.from_iterable(map(text.rows, self._blocks))
            yield from text.finish()

        for _, on_line in groupby(rows(), lambda row: row.line):
            each = list(on_line)
            yield [c for row in each for c in row.cards], [e for row in each for e in row.excerpts]

    def _by_deal(self) -> Iterator[tuple[list[int], list[Excerpt]]]:
        assert self._kind is not None
        stream = FormatStream(self._kind, self._subject, keep_repeats=True)
        for item in chain.from_iterable(batches_of(stream, self._blocks)):
            if isinstance(item, Deal):
                yield item.cards_in(Role.COUNTED, Role.CHECKED), list(item.excerpts)
            elif isinstance(item, LeftOut):
                self.left_out.setdefault(item.reason, item)


def first_deals(
    blocks: Iterator[Block], subject: str, options: ReadOptions
) -> dict[int | None, list[str]]:
    """The names of the cards in each run's first deal, as printed. A start order is no deal."""
    sample = take_sample(blocks, subject)
    proposal = propose(sample, options)
    start, names = proposal.reading.start, proposal.reading.pack.names
    firsts: dict[int | None, Deal] = {}
    for deal in chain.from_iterable(batches_of(proposal.open_stream(), sample.everything)):
        if isinstance(deal, Deal) and not deal.series and deal.cards_in(Role.COUNTED):
            first = firsts.setdefault(deal.run, deal)
            firsts[deal.run] = deal if first.cards_in(Role.COUNTED) == start else first
    deals = {}
    for run, deal in firsts.items():
        texts = (excerpt.text for excerpt in deal.excerpts)
        cards = deal.cards_in(Role.COUNTED, Role.CHECKED)
        deals[run] = [names[card] if card >= 0 else next(texts, "?") for card in cards]
    return deals
