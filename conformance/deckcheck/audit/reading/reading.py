"""A reading: all that must be known to turn an input into deals. Detection proposes one."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from statistics import mode

from deckcheck.audit.deals import JOKER, Deal, Role, ValidDecks
from deckcheck.audit.formats import DEAL_FORMATS
from deckcheck.audit.formats.base import DealFormat
from deckcheck.audit.formats.table import TableFormat
from deckcheck.audit.formats.text import BLANK, HEADING, LINE, RUN, CardRow, TextFormat
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.choice import check_notation
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.reading.bulk import Bulk, bulk_readers
from deckcheck.audit.reading.cutting import StartFilter, cards_of, cut_at
from deckcheck.audit.reading.deal_ends import plan_hands
from deckcheck.audit.reading.deck_cutter import marks_between
from deckcheck.audit.reading.decks import DeckPlan, find_start, plan_decks
from deckcheck.audit.reading.finding_cards import SampledCards, find_cards
from deckcheck.audit.reading.hands import HandPlan, face_down_signs, face_up
from deckcheck.audit.reading.order import is_sorted
from deckcheck.audit.reading.packs import Pack, likely_packs, toy_pack
from deckcheck.audit.reading.play import shows_each_swap
from deckcheck.audit.reading.sample import Sample
from deckcheck.audit.reading.sampling import Sampling, plan_sampling
from deckcheck.audit.reading.sizes import ask_about_copies, required_size
from deckcheck.audit.reading.stated_pack import StatedPack
from deckcheck.audit.reading.streams import DealStream, FormatStream, RowStream, batches_of
from deckcheck.results.fairness import Game
from deckcheck.support.errors import CannotCheck, expected_one_of
from deckcheck.support.text import counted

_JSON = "json"
_MOST_SORTED_DECKS = 3


@dataclass(kw_only=True)
class Reading:
    format: str
    notation: str
    layout: str
    pack: Pack
    deals: list[Deal]
    """The first of the input, on which the reading rests."""
    game: Game | None = None
    start: list[int] = field(default_factory=list)
    """The order that the input shows before it shuffles."""
    series: list[str] = field(default_factory=lambda: [""])
    """The label of each series of decks that is judged alone."""
    samplings: list[Sampling] = field(default_factory=list)
    """For each series. Empty until `with_samplings`."""
    notes: list[str] = field(default_factory=list)
    speaks_of_a_shoe: bool = False
    pack_is_a_guess: bool = False
    """It was told from parts of decks, so a card that it lacks may be no fault."""

    def with_samplings(self, options: ReadOptions, subject: str, whole: bool = False) -> "Reading":
        """Settle which cards are tested. This asks if a deal's faults depend on a guess."""
        pack = self.pack
        size = (
            pack.size
            if whole
            else required_size(self.deals, pack, options, subject, bool(self.start))
        )
        self.pack_is_a_guess = size is None and options.pack is None and self.game is None
        if self.pack_is_a_guess and pack.named:
            # Parts of decks do not show how many jokers there are. The rest is fair without them.
            self.deals = list(map(without_jokers, self.deals))
            if JOKER in pack.copies:
                self.start = [card for card in self.start if card != JOKER]
                self.pack = pack = pack.without_jokers()
                self.notes.append(
                    "Jokers are left out; to test them, give their number, as in --pack 52+2."
                )
        if not whole and options.pack is None and self.game is None:
            ask_about_copies(self.deals, pack, subject, self.speaks_of_a_shoe, size == pack.size)
        shuffled = [deal for deal in self.deals if deal.cards_in(Role.COUNTED) != self.start]
        self.samplings = [
            plan_sampling([deal for deal in shuffled if deal.series == series], pack, size, options)
            for series in range(len(self.series))
        ]
        return self


def without_jokers(deal: Deal) -> Deal:
    if not any(JOKER in group.cards for group in deal.groups):
        return deal
    groups = [replace(g, cards=[card for card in g.cards if card != JOKER]) for g in deal.groups]
    return replace(deal, groups=groups)


def check_options(options: ReadOptions) -> None:
    """Refuse what is wrong whatever the input, before any program is run."""
    names = [TextFormat.name, TableFormat.name, _JSON]
    names += [kind.name for kind in DEAL_FORMATS if kind.game]
    if options.format not in (None, *names):
        raise CannotCheck(f"--format: {expected_one_of(str(options.format), names)}")
    check_notation(options.notation)
    if options.pack is not None:
        StatedPack(options.pack)


def deal_format_of(sample: Sample, options: ReadOptions) -> type[DealFormat] | None:
    if options.format or options.notation:
        return next((kind for kind in DEAL_FORMATS if kind.name == options.format), None)
    return next((kind for kind in DEAL_FORMATS if kind.recognises(sample.raw_lines)), None)


@dataclass
class Proposal:
    """A reading of some text, with the means to read the rest of it."""

    reading: Reading
    open_stream: Callable[[], DealStream]
    text: TextFormat | None = None
    whole: bool = False
    """Whether the deals are known to be whole decks."""


def propose(sample: Sample, options: ReadOptions) -> Proposal:
    check_options(options)
    if kind := deal_format_of(sample, options):
        return _by_grammar(kind, sample, options)
    return _by_layout(find_cards(sample, options), sample, options)


def _by_grammar(kind: type[DealFormat], sample: Sample, options: ReadOptions) -> Proposal:
    stream = FormatStream(kind, sample.subject)
    items = chain.from_iterable(batches_of(stream, sample.blocks))
    deals = [item for item in items if isinstance(item, Deal)]
    deals = deals if sample.complete or len(deals) < 2 else deals[:-1]
    lists = [deal.cards_in(Role.COUNTED, Role.CHECKED) for deal in deals]
    if options.pack is not None:
        seen = (card for cards in lists for card in cards)
        pack = StatedPack(options.pack).of_playing_cards(None, seen)
    elif kind.game == "poker" and deals and all(len(d.groups[0].cards) == 1 for d in deals):
        pack = toy_pack(lists)
    else:
        pack = next(likely_packs(None, [lists if kind.game != "bridge" else []], sample.subject))
    layout = "four hands a deal" if kind.game == "bridge" else "a record a hand"
    reading = Reading(
        format=kind.name,
        notation=kind.description,
        layout=layout,
        pack=pack,
        deals=deals,
        game=kind.game,
    )
    whole = kind.game == "bridge"
    return Proposal(reading, lambda: FormatStream(kind, sample.subject), whole=whole)


def _by_layout(found: SampledCards, sample: Sample, options: ReadOptions) -> Proposal:
    plan, pack = _plan(found, options), found.pack
    divider = plan.divider()
    deals = [deal for row in found.rows for deal in divider.add(row)] + divider.flush()
    deals = deals if found.is_complete or len(deals) < 2 else deals[:-1]
    is_json = (
        sample.blocks[0].data.lstrip().startswith((b'[["', b'["', b'{"', b"[{", b"[\n", b"{\n"))
    )
    has_dealer = any("dealer" in row.label for row in found.rows[:50])
    reading = Reading(
        format=options.format or (_JSON if is_json else found.text.name),
        notation=found.text.scanner.description,
        layout=found.text.description or _layout(found.rows, plan, pack),
        pack=pack,
        deals=deals,
        speaks_of_a_shoe=any(
            vocabulary.mentions(line[:200], "shoe_words") for line in sample.lines[:100]
        )
        or (has_dealer and len({len(deal.cards_in(Role.COUNTED)) for deal in deals}) > 2),
    )
    if isinstance(plan, DeckPlan):
        reading.start = plan.start
        labels = {series: look.label for look, series in plan.series.items()}
        reading.series = [labels[series] for series in sorted(labels)] or [""]
    else:
        reading.notes = plan.notes
        reading.start = plan.starts[0] if plan.starts else start_among(deals, pack)

    def open_stream() -> DealStream:
        sampling = reading.samplings[0] if reading.samplings else None
        bulk = _bulk_reader(found, plan, reading, sampling) if sampling else None
        width = sampling.width if sampling and not sampling.slots else pack.size
        return RowStream(found.text, plan.divider(), bulk, width)

    return Proposal(reading, open_stream, found.text, isinstance(plan, DeckPlan))


def start_among(deals: Sequence[Deal], pack: Pack) -> list[int]:
    decks = [deal.cards_in(Role.COUNTED) for deal in deals]
    if not decks or not pack.is_whole(decks[0]):
        return []
    return find_start(decks, pack, [deal.run for deal in deals])


def _plan(found: SampledCards, options: ReadOptions) -> DeckPlan | HandPlan:
    rows, pack, subject = found.rows, found.pack, found.sample.subject
    decks = Counter(tuple(cards_of(deck)) for deck in found.decks)
    has_other_cards = decks.total() * pack.size < len(found.cards)
    runs = len(cut_at(rows, RUN))
    others_vary = len({tuple(row.cards) for row in rows}) > len(rows) / runs + pack.size / 2
    starts = [
        list(deck)
        for deck, count in decks.most_common(_MOST_SORTED_DECKS)
        if is_sorted(deck, pack) or (len(decks) == 1 and count > 2 and others_vary)
    ]
    shows_shuffles = len(decks) > len(starts) or not has_other_cards
    if len(decks) == 1 and starts and _has_a_figure_for_each_card(found):
        raise CannotCheck(
            f"{subject}: it lists the sorted cards with a figure for each, which is a summary; "
            "print the shuffled decks themselves"
        )
    if options.pack is None and _has_packs_and_shoes(found):
        raise CannotCheck(
            f"{subject}: it holds shuffled decks both of {len(pack.copies)} and of {pack.size} "
            "cards; give it one kind at a time"
        )
    if not options.overlap and shows_each_swap(found.decks):
        raise CannotCheck(
            f"{subject}: it prints the deck after each swap of a shuffle; print only the finished "
            "deck. If each of these is a shuffle of its own, add --overlap new-shuffle"
        )
    if decks and shows_shuffles and not options.deal_ends and options.cards in (None, pack.size):
        cuts = marks_between(found.decks, rows, pack.size)
        if deck_plan := plan_decks(rows, pack, cuts, options.overlap not in (None, "fault")):
            return deck_plan
    if shows_shuffles and options.cards in (None, pack.size) and options.deal_ends:
        starts = []
    face_down = face_down_signs(rows)
    rest = [face_up(row, face_down) if row.excerpts else row for row in rows]
    for start in starts:
        rest = StartFilter(start).without(rest)
    if not cards_of(rest):
        rest, starts = rows, []
    plan = plan_hands(rest, pack, options, subject, found.is_complete)
    plan.starts, plan.face_down = starts, face_down
    return plan


def _has_packs_and_shoes(found: SampledCards) -> bool:
    """Two single decks in a row would pass for a shoe that was never mixed."""
    size = len(found.pack.copies)
    if not (found.pack.named and found.pack.has_copies):
        return False
    singles = sum(len(set(row.cards)) == len(row.cards) == size for row in found.rows)
    shoes = (row.cards for row in found.rows if found.pack.is_whole(row.cards))
    return singles > len(found.decks) / 5 and any(len(set(shoe[:size])) < size for shoe in shoes)


def _has_a_figure_for_each_card(found: SampledCards) -> bool:
    splits = (found.text.splits[line] for line in found.sample.raw_lines[: len(found.rows)])
    pairs = {(*split.cards, split.gaps[-1]) for split in splits if len(split.cards) == 1}
    return len(pairs) > 1.5 * found.pack.size


def _layout(rows: Sequence[CardRow], plan: DeckPlan | HandPlan, pack: Pack) -> str:
    if isinstance(plan, DeckPlan):
        noun, cuts, is_one_line = "deck", plan.cuts, LINE in plan.cuts
    else:
        noun, cuts = "deal", {plan.cut}
        is_one_line = not plan.count and len(cut_at(rows, plan.cut)) >= len(cut_at(rows, LINE))
    width = mode(len(row.cards) for row in rows for _ in row.cards)
    if 2 * len(cut_at(rows, LINE)) * pack.size <= len(cards_of(rows)):
        return f"{noun}s one after another on a line"
    if is_one_line:
        return f"a {noun} a line"
    lists = "a card a line" if width == 1 else f"rows of {width}"
    if len({len(row.cards) for row in rows}) > 2:
        lists = "lists of cards"
    for mark, words in (BLANK, "blank lines"), (HEADING, "headings"):
        if mark in cuts:
            return f"{lists}, with {words} between {noun}s"
    if isinstance(plan, DeckPlan):
        return lists
    if plan.count:
        return f"{lists}, {counted(plan.count, 'card')} to a deal"
    if plan.cut == RUN:
        return f"{lists}, all one deal" if rows[0].run is None else f"{lists}, a deal a run"
    where = f' "{plan.cut.text}"' if plan.cut.text else ""
    return f"{lists}, and a deal begins at {plan.cut.kind}{where}"


def _bulk_reader(
    found: SampledCards, plan: DeckPlan | HandPlan, reading: Reading, sampling: Sampling
) -> Bulk | None:
    """A fast reader that makes the same of the sample as the plain one did."""
    is_plain = all(group.role is Role.COUNTED for deal in reading.deals for group in deal.groups)
    is_plain &= not (isinstance(plan, HandPlan) and plan.starts) and len(reading.series) == 1
    if not is_plain or not sampling.is_as_printed:
        return None
    block, pack = found.sample.blocks[0], reading.pack
    deals = [deal.cards_in(Role.COUNTED) for deal in reading.deals if deal.run == block.run]
    known = {tuple(pack.index.get(card, -1) for card in cards) for cards in deals}
    for bulk in bulk_readers(found.text, block, found.rows, pack, sampling.width):
        pending = sampling.width - (found.rows[0].line - block.line)
        parts = (part for part in bulk.read(block, pending) if isinstance(part, ValidDecks))
        decks = [tuple(deck) for part in parts for deck in part.cards[: len(deals)].tolist()]
        if min(len(decks), len(deals)) > 2 and known.issuperset(decks[: len(deals) // 2]):
            return bulk
    return None
