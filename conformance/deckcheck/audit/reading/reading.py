"""A reading: all that must be known to turn an input into deals. Detection proposes one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Flag, auto

from deckcheck.audit.deals import JOKER, Deal, Role, ValidDecks
from deckcheck.audit.formats import DEAL_FORMATS
from deckcheck.audit.formats.base import DealFormat
from deckcheck.audit.formats.rows import CardRow
from deckcheck.audit.formats.table import TableFormat
from deckcheck.audit.formats.text import TextFormat
from deckcheck.audit.majority import nearly_all
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.choice import check_notation
from deckcheck.audit.notations.labels import LabelScanner
from deckcheck.audit.notations.names import NameScanner
from deckcheck.audit.notations.phrases import KnownLabels
from deckcheck.audit.notations.seats import is_called_a_hand
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.reading.bulk import Bulk, bulk_readers
from deckcheck.audit.reading.cards.finding import find_cards
from deckcheck.audit.reading.cards.sampled import SampledCards
from deckcheck.audit.reading.decks.plan import DeckPlan
from deckcheck.audit.reading.decks.roles import find_start, sorted_and_called_shuffled
from deckcheck.audit.reading.decks.tricks import follow_suit
from deckcheck.audit.reading.hands.blackjack import is_like_blackjack
from deckcheck.audit.reading.hands.plan import HandPlan
from deckcheck.audit.reading.packs.pack import Pack, likely_packs, toy_pack
from deckcheck.audit.reading.packs.shoes import Shoe, shoe_behind
from deckcheck.audit.reading.packs.sizes import ask_about_a_lost_rank, required_size
from deckcheck.audit.reading.packs.stated import StatedPack
from deckcheck.audit.reading.planning import layout_text, plan_for
from deckcheck.audit.reading.sample import Sample, Topic, deal_format_of
from deckcheck.audit.reading.sampling import Sampling, plan_sampling
from deckcheck.audit.reading.streams import DealStream, FormatStream, RowStream
from deckcheck.results.fairness import Game
from deckcheck.support.errors import CannotCheck, expected_one_of

JSON = "json"


class Guess(Flag):
    """A part of a reading that neither the user nor a grammar has settled."""

    NONE = 0
    NOTATION = auto()
    """It fits the text so unevenly that some cards may have been misread."""
    PAIRING = auto()
    """Halves are left over around its lists, so each card may be made of two others."""
    LABELS = auto()
    """Each word of a list was taken for a card."""
    PICKED_OUT = auto()
    """The cards were picked out of other text by their pattern alone."""
    PACK = auto()
    """It was told from parts of decks, so a card that it lacks may be no fault."""
    LAYOUT = auto()
    """Where each deal ends, and what it shows again."""
    DEALT_ON = auto()
    """Short deals in a row share so few cards that they were taken to come from one deck."""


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
    topics: set[Topic] = field(default_factory=set)
    shoe: Shoe | None = None
    """The one that the text announces."""
    guesses: Guess = Guess.NONE
    sorted_and_called_shuffled: CardRow | None = None
    """The first row of such a deck, which may have been taken for the start order."""

    @property
    def leaves_jokers_out(self) -> bool:
        """Parts of decks do not show how many jokers there are. The rest is fair without them."""
        return Guess.PACK in self.guesses and self.pack.named

    @property
    def opens_with_a_play(self) -> bool:
        """A deal's first card is one that a player chose, so bias may be the game's doing."""
        # A deal has more tricks than a trick has cards, and fewer hands than a hand has.
        plays = sum(len(deal.groups[0].cards) < max(len(deal.groups), 2) for deal in self.deals)
        are_plays = plays > len(self.deals) / 2 and not self.opens_with_a_hand
        are_by_seat = any(deal.groups[0].was_played for deal in self.deals)
        are_tricks = self.game is None and self.pack.named and follow_suit(self.deals)
        return (Topic.TRICKS in self.topics and are_plays) or are_by_seat or are_tricks

    @property
    def opens_with_a_hand(self) -> bool:
        """Each deal's first list is several cards, and is called a hand."""
        firsts = (deal.groups[0] for deal in self.deals)
        return nearly_all(
            len(first.cards) > 1 and is_called_a_hand(first.label) for first in firsts
        )

    @property
    def every_run_deals(self) -> bool:
        """A game may be over before it shows a card."""
        sampling = self.samplings[0]
        shows_again = any(deal.cards_in(Role.REPEATED) for deal in self.deals)
        return bool(sampling.size) or not (
            sampling.slots or shows_again or Topic.GAME in self.topics
        )

    def with_samplings(self, options: ReadOptions, subject: str, whole: bool = False) -> "Reading":
        """Settle which cards are tested. This asks if a deal's faults depend on a guess."""
        pack = self.pack
        if options.pack is None:
            ask_about_a_lost_rank(self.deals, pack, subject)
        size: int | None = pack.size
        if not whole:
            is_war = Topic.WAR in self.topics
            size = required_size(self.deals, pack, options, subject, bool(self.start), is_war)
        is_open = options.pack is None and self.game is None
        if is_open and size is None:
            self.guesses |= Guess.PACK
        if self.leaves_jokers_out:
            self.deals = list(map(without_jokers, self.deals))
            if JOKER in pack.copies:
                self.start = [card for card in self.start if card != JOKER]
                self.pack = pack = pack.without_jokers()
                self.notes.append(
                    "Jokers are left out; to test them, give their number, as in --pack 52+2."
                )
        if is_open and not whole and Guess.PICKED_OUT not in self.guesses:
            are_whole = size == pack.size
            if shoe := shoe_behind(self.deals, pack, subject, self.topics, are_whole, self.shoe):
                self.pack = pack = pack.shoe(shoe.packs)
                self.notes.append(shoe.note)
        shuffled = [deal for deal in self.deals if deal.cards_in(Role.COUNTED) != self.start]
        self.samplings = [
            plan_sampling(
                [deal for deal in shuffled if deal.series == series],
                pack,
                size,
                options,
                places_may_do=Guess.LAYOUT in self.guesses and pack.named,
            )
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
    names = [TextFormat.name, TableFormat.name, JSON]
    names += [kind.name for kind in DEAL_FORMATS if kind.game]
    if options.format not in (None, *names):
        raise CannotCheck(f"--format: {expected_one_of(str(options.format), names)}")
    check_notation(options.notation)
    if options.pack is not None:
        StatedPack(options.pack)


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
    items = [item for block in sample.blocks for item in stream.read(block)]
    # A deal that the sample cuts off may not even be well formed.
    if sample.complete or not any(isinstance(item, Deal) for item in items):
        items += stream.finish()
    deals = [item for item in items if isinstance(item, Deal)]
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
    plan, pack = plan_for(found, options), found.pack
    divider = plan.divider()
    deals = [deal for row in found.rows for deal in divider.add(row)] + divider.flush()
    deals = deals if found.is_complete or len(deals) < 2 else deals[:-1]
    reading = Reading(
        format=options.format or (JSON if found.text.is_json else found.text.name),
        notation=found.text.scanner.description,
        layout=found.text.description or layout_text(found.rows, plan, pack),
        pack=pack,
        deals=deals,
        guesses=_guesses_in(found, plan, options),
        topics=_topics_in(found, plan, deals),
        sorted_and_called_shuffled=sorted_and_called_shuffled(found.decks, pack),
    )
    if isinstance(plan, DeckPlan):
        reading.start = plan.start
        labels = {series: look.label for look, series in plan.series.items()}
        reading.series = [labels[series] for series in sorted(labels)] or [""]
    else:
        reading.notes, reading.shoe = plan.notes, found.announced_shoe
        reading.start = next(filter(pack.is_whole, plan.starts), []) or start_among(deals, pack)
    reading.notes += found.notes
    if isinstance(scanner := found.text.scanner, NameScanner):
        reading.notes += scanner.form.parts.notes()

    def open_stream() -> DealStream:
        sampling = reading.samplings[0] if reading.samplings else None
        bulk = _bulk_reader(found, plan, reading, sampling) if sampling else None
        width = sampling.width if sampling and not sampling.slots else pack.size
        return RowStream(found.text, plan.divider(), bulk, width)

    return Proposal(reading, open_stream, found.text, isinstance(plan, DeckPlan))


def _topics_in(found: SampledCards, plan: DeckPlan | HandPlan, deals: list[Deal]) -> set[Topic]:
    """Beside whole decks, words of the play excuse little."""
    topics = found.sample.topics
    stated = topics if isinstance(plan, HandPlan) else topics & {Topic.GAME, Topic.TRICKS}
    return stated | {Topic.SHOE} if is_like_blackjack(found.rows, deals, topics) else stated


def _guesses_in(found: SampledCards, plan: DeckPlan | HandPlan, options: ReadOptions) -> Guess:
    guesses, scanner = Guess.NONE, found.text.scanner
    if options.notation is None and found.notation_fits_badly():
        guesses |= Guess.NOTATION | (Guess.PAIRING if found.leaves_halves() else Guess.NONE)
    if options.notation is None and not found.listed and isinstance(scanner, LabelScanner):
        guesses |= Guess.LABELS
    if options.pack is None and isinstance(scanner, KnownLabels) and not _names_fields(found.pack):
        guesses |= Guess.PICKED_OUT
    if not options.states_the_layout:
        guesses |= Guess.LAYOUT
        if isinstance(plan, HandPlan) and (
            plan.spacing or 0 < (plan.count or 0) < plan.pack.size / 2
        ):
            guesses |= Guess.DEALT_ON
    return guesses


def _names_fields(pack: Pack) -> bool:
    """As `12, suit: 3` does, in a pack of the usual size. That is no chance pattern."""
    are_named = (vocabulary.mentions(name, "rank_fields", "suit_fields") for name in pack.labels)
    return pack.size == 52 and all(are_named)


def start_among(deals: Sequence[Deal], pack: Pack) -> list[int]:
    decks = [deal.cards_in(Role.COUNTED) for deal in deals]
    if not decks or not pack.is_whole(decks[0]):
        return []
    labels = [deal.groups[0].label for deal in deals]
    return find_start(decks, pack, [deal.run for deal in deals], labels)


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
