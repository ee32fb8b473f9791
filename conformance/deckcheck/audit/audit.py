"""One audit: decks in, results out."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from deckcheck.audit.invariants import broken_deck
from deckcheck.audit.reading.decks import DeckReader, Flawed, Sound
from deckcheck.audit.reading.packs import Pack
from deckcheck.audit.reading.scanning import CARD_NAMES, JOKER
from deckcheck.audit.reading.source import Block
from deckcheck.audit.reading.survey import ReadOptions
from deckcheck.audit.reading.uniform import Codes
from deckcheck.audit.starts import ShownStarts
from deckcheck.results.audit import AuditResults
from deckcheck.results.reading import BrokenDeck, Excerpt, WhatWasRead
from deckcheck.stats.battery import Battery
from deckcheck.stats.looks import EarlyStopping
from deckcheck.stats.shape import Shape, usual_starts

_MOST_LISTED = 1000

OnFirstDeal = Callable[[int, Sequence[int]], None]
"""Takes a run's number and its first valid deal, as a row of the audit's shape."""


class Audit:
    def __init__(
        self,
        shape: Shape,
        pack: Pack,
        names: Sequence[str],
        rate: float,
        *,
        starts: ShownStarts | None = None,
    ) -> None:
        self.shape, self._pack, self._names = shape, pack, names
        self.battery: Battery | EarlyStopping = Battery(shape, rate)
        self._starts = starts or ShownStarts((), (), 0)
        self.on_first_deal: OnFirstDeal = lambda _run, _cards: None
        self.first_deals_only = False
        """Set to test fairness on each run's first deal alone. All are checked for wholeness."""
        self.decks = 0
        self.tested = 0
        """The deals that the tests of fairness have been given."""
        self.complete = True
        self._run: int | None = None
        self._compared_run: int | None = None
        self._broken: list[BrokenDeck] = []
        self._unreadable: list[Excerpt] = []
        self.broken_count = self._unreadable_count = 0

    def take(self, decks: Iterable[Sound | Flawed], after_each: Callable[[], None]) -> None:
        """Ctrl-C ends it with the decks so far."""
        try:
            for item in decks:
                if item.run != self._run:
                    self.note_runs_before(item.run or 0)
                    self._run = item.run
                    self._starts.begin_run()
                    self.battery.gap()
                if isinstance(item, Sound):
                    self._add_sound(item.cards)
                else:
                    self._add_flawed(item)
                after_each()
        except KeyboardInterrupt:
            self.complete = False

    def note_runs_before(self, run: int) -> None:
        """A run that ended well and dealt nothing has lost its whole deck."""
        for silent in range((self._run or 0) + 1, run):
            self._add_flawed(Flawed([], 0, silent))

    def _add_sound(self, cards: Codes) -> None:
        for restarted, decks in self._starts.without(cards):
            if restarted:
                self.battery.gap()
            opens_run = len(decks) > 0 and self._run != self._compared_run
            if opens_run:
                self._compared_run = self._run
                self.on_first_deal(self._run or 0, decks[0].tolist())
            tested = decks[: 1 if opens_run else 0] if self.first_deals_only else decks
            self.battery.add(tested)
            self.tested += len(tested)
            self.decks += len(decks)

    def _add_flawed(self, deck: Flawed) -> None:
        self.decks += 1
        self.battery.gap()
        self._starts.count_a_broken_deck()
        if slip := deck.unreadable:
            self._unreadable_count += 1
            self._unreadable += [slip][: _MOST_LISTED - len(self._unreadable)]
            return
        self.broken_count += 1
        if len(self._broken) < _MOST_LISTED:
            size = self.shape.width
            self._broken.append(broken_deck(deck, self.decks, self._pack, size, self._names))

    def results(self, read: WhatWasRead, subject: str, command: str) -> AuditResults:
        return AuditResults(
            command=command,
            complete=self.complete,
            subject=subject,
            read=read,
            broken_count=self.broken_count,
            broken=tuple(self._broken),
            unreadable_count=self._unreadable_count,
            unreadable=tuple(self._unreadable),
            fairness=self.battery.verdict(),
        )


def shape_of_pack(
    pack: Pack,
    *,
    named: bool,
    start: Sequence[int] = (),
    shown: int | None = None,
    hands: Sequence[int] = (),
    same_start: bool = False,
) -> Shape:
    copies = list(pack.copies.values()) if pack.size > len(pack.copies) else []
    starts = {"as shown": tuple(start)} if start else usual_starts(pack.labels, copies)
    return Shape(
        labels=pack.labels,
        copies=copies,
        shown=None if shown == pack.size else shown,
        hands=hands,
        suits=[-1 if code == JOKER else code // 13 for code in pack.copies] if named else (),
        starts=starts,
        same_start=same_start,
    )


def audit_of(reader: DeckReader, rate: float) -> Audit:
    """An audit that fits what the reader found in its sample."""
    layout, found = reader.layout, reader.survey
    start = [layout.pack.index[card] for card in layout.start]
    seen_at = [at for at, deck in enumerate(reader.first_decks) if deck == layout.start]
    shape = shape_of_pack(
        layout.pack, named=found.named, start=start, shown=layout.size, hands=reader.hands
    )
    starts = None if found.start_apart else ShownStarts(start, seen_at, len(reader.first_decks))
    names = found.scanner.names if found.scanner else CARD_NAMES
    return Audit(shape, layout.pack, names, rate, starts=starts)


def what_was_read(reader: DeckReader, audit: Audit) -> WhatWasRead:
    layout, passed_over = reader.layout, reader.survey.reader.passed_over
    return WhatWasRead(
        decks=audit.decks,
        cards=layout.size,
        pack=layout.pack.description,
        notation=reader.survey.notation,
        layout=reader.survey.layout_description,
        start_order=tuple(layout.pack.labels[layout.pack.index[card]] for card in layout.start),
        sorted_hands=tuple(size for size in reader.hands if size > 1),
        lines_passed_over=passed_over.count,
        first_passed_over=passed_over.first,
        notes=(*reader.notes, *_notes_on_the_pack(reader)),
    )


def _notes_on_the_pack(reader: DeckReader) -> list[str]:
    layout = reader.layout
    if layout.size < layout.pack.size:
        return [
            f"Only {layout.size} of each deck's {layout.pack.size} cards are shown, so whether "
            "the rest is whole is not known. --pack names another pack."
        ]
    if layout.pack.size != 52 and (reader.survey.named or layout.pack.size > 26):
        return ["If decks of 52 cards were meant, say so with --pack 52."]
    return []


class TextAudit:
    """The audit of some text. Making one reads a sample, and chooses how to read the rest."""

    def __init__(
        self, blocks: Iterator[Block], name: str, options: ReadOptions, rate: float
    ) -> None:
        self._name = name
        self._reader = DeckReader(blocks, name, options)
        self.audit = audit_of(self._reader, rate)

    def read(self, after_each: Callable[[], None] = lambda: None) -> None:
        """Read to the end of the blocks, calling `after_each` as deals come in."""
        self.audit.take(self._reader, after_each)

    def results(self, command: str) -> AuditResults:
        return self.audit.results(what_was_read(self._reader, self.audit), self._name, command)


def audit_text(
    blocks: Iterator[Block], name: str, options: ReadOptions, rate: float, command: str
) -> AuditResults:
    text = TextAudit(blocks, name, options, rate)
    text.read()
    return text.results(command)
