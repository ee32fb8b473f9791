"""A sample as rows of cards in one notation, and how well that notation fits."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain, islice, pairwise

from deckcheck.audit.deals import JOKER, NOT_A_CARD, UNREADABLE
from deckcheck.audit.formats.rows import (
    BLANK,
    HEADING,
    LINE,
    RUN,
    Boundary,
    Break,
    CardRow,
    Stretch,
    cards_of,
)
from deckcheck.audit.formats.text import TextFormat
from deckcheck.audit.majority import NEARLY_ALWAYS, nearly_all
from deckcheck.audit.notations import damage, vocabulary
from deckcheck.audit.notations.fields import FieldForm
from deckcheck.audit.notations.grids import is_a_grid
from deckcheck.audit.notations.labels import LabelScanner
from deckcheck.audit.notations.names import NameScanner
from deckcheck.audit.notations.phrases import KnownLabels
from deckcheck.audit.notations.scanning import shape_of
from deckcheck.audit.notations.seats import names_a_hand, seat_in
from deckcheck.audit.reading.cutting import cut_at, lists_in
from deckcheck.audit.reading.decks.cutter import whole_decks
from deckcheck.audit.reading.packs.deep_shoes import shoe_dealt_from
from deckcheck.audit.reading.packs.pack import (
    USUAL_RANKS,
    Pack,
    is_a_range,
    is_small,
    labelled_pack,
    likely_packs,
    small_pack_opening,
    toy_pack,
)
from deckcheck.audit.reading.packs.shoes import Shoe, announced_shoe
from deckcheck.audit.reading.packs.stated import StatedPack
from deckcheck.audit.reading.sample import Sample
from refdeck import RANKS

MOST_ROWS = 5000
MOST_CARDS = 8000
_FEWEST_DEALS_OF_LABELS = 20
_WORDS_IN_A_SENTENCE = 4
_LINES_COMPARED = 200
_TIMES_SHUFFLED = 3
_NEARBY = 1 / 8
"""As a share of the lines of a shoe."""
_LONE_COURT = re.compile(r"\b[KQJ]\b")
_CLEARLY_MORE = 1.05
_DISTINCT_IN_ONE_DECK = 0.9
"""The hands at its ends may hold cards of another deck. From a shoe, it is three quarters."""
_TIMES_FOR_A_LABEL = 2.8
"""On average."""
_MOST_OF_ONE_LABEL = 0.3
_MOST_OF_ONE_HEAD = 0.6
"""The share of rows that may begin with the same label."""


@dataclass
class SampledCards:
    """The sample as rows of cards, in one notation."""

    text: TextFormat
    sample: Sample
    stated: StatedPack | None = None
    listed: Sequence[str] = ()
    """The labels of the stated pack."""
    notes: Sequence[str] = ()
    rows: list[CardRow] = field(default_factory=list)
    is_complete: bool = False

    def __post_init__(self) -> None:
        rows = chain.from_iterable(map(self.text.rows, self.sample.blocks))
        room = MOST_CARDS
        for row in islice(rows, MOST_ROWS):
            self.rows.append(row)
            if (room := room - len(row.cards)) < 0:
                break
        self.is_complete = self.sample.complete and next(rows, None) is None
        if self.is_complete:
            self.rows += self.text.finish()
        elif len(self.rows) > 1:
            self.rows.pop()  # It may be cut off.
        self.cards = cards_of(self.rows)
        self.readable = sum(card >= 0 for card in self.cards)

    @cached_property
    def _pack_and_decks(self) -> tuple[Pack, list[Stretch]] | None:
        """The pack or shoe whose whole decks hold most of the cards, and those decks."""
        marks = LINE, Boundary(Break.LIST), BLANK, HEADING, RUN
        divisions = [[row.cards for row in self.rows]]
        divisions += [list(map(cards_of, cut_at(self.rows, mark))) for mark in marks]
        best, covered = None, 0
        for pack in self._packs(divisions):
            decks = whole_decks(self.rows, pack)
            if best and not self.stated and nearly_all(map(_is_no_shoe, decks)):
                continue
            if best is None or len(decks) * pack.size > _CLEARLY_MORE * covered:
                best, covered = (pack, decks), len(decks) * pack.size
            if covered >= NEARLY_ALWAYS * len(self.cards):
                break
        has_an_extra_rank = self.cards.count(NOT_A_CARD) > len(self.cards) / 52
        # Thirteen cards of a deck without suits are now and then all different.
        is_chance = best and best[0].size == len(RANKS) and covered < len(self.cards) / 52
        if best and (is_chance or not covered) and not (self.stated or has_an_extra_rank):
            return shoe_dealt_from(best[0], divisions), []
        return best

    def _packs(self, divisions: list[list[list[int]]]) -> Iterator[Pack]:
        scanner = self.text.scanner
        labels = scanner if isinstance(scanner, LabelScanner) else None
        if isinstance(scanner, KnownLabels) and self.stated and not self.listed:
            yield self.stated.of_known_labels(scanner, self.cards)
        elif isinstance(scanner, KnownLabels) and self.listed:
            yield labelled_pack(scanner, self.listed)
        elif isinstance(scanner, KnownLabels):
            yield from labelled_pack(scanner, scanner.pack).shoes()
        elif not (self.stated or labels) and (small := self._small_pack()):
            yield small
        elif self.stated is None:
            yield from likely_packs(labels, divisions, self.sample.subject)
        elif labels:
            yield self.stated.of_labels(labels, self.listed, self.cards)
        else:
            yield self.stated.of_playing_cards(scanner, self.cards)

    def _small_pack(self) -> Pack | None:
        """A few ranks in a few suits, if it is listed in order, or often shuffled whole."""
        if pack := small_pack_opening(self.cards):
            return pack
        pack = toy_pack([self.cards])
        if not is_small(pack.copies) or min(self.cards, default=-1) < 0 or JOKER in self.cards:
            return None
        # Hands may be the top of a larger deck, which was shuffled only after they were taken.
        decks = [deck for deck in whole_decks(self.rows, pack) if len(lists_in(deck)) == 1]
        are_decks = not any(names_a_hand(deck[0].label) for deck in decks)
        orders = {tuple(cards_of(deck)) for deck in decks}
        is_usual = 4 * len(decks) * pack.size > len(self.cards) and len(orders) >= _TIMES_SHUFFLED
        return pack if are_decks and is_usual and pack.size > len(RANKS) else None

    @cached_property
    def announced_shoe(self) -> Shoe | None:
        return announced_shoe(self.sample.lines)

    @property
    def has_a_pack(self) -> bool:
        return self._pack_and_decks is not None

    @property
    def pack(self) -> Pack:
        assert self._pack_and_decks is not None
        return self._pack_and_decks[0]

    @property
    def decks(self) -> list[Stretch]:
        return self._pack_and_decks[1] if self._pack_and_decks else []

    def notation_fits_badly(self) -> bool:
        """Whether its lines spell cards in two ways at once, or leave many halves over."""
        scanner = self.text.scanner
        if not isinstance(scanner, NameScanner):
            return False
        splits = (self.text.splits[line] for line in self.sample.raw_lines[:_LINES_COMPARED])
        styles, has_a_suit = cache(scanner.form.style_of), cache(damage.names_a_suit)
        cards = mixed = left_over = out_of_step = 0
        for split in filter(lambda split: split.cards, splits):
            cards += len(split.cards)
            mixed += len(split.cards) - max(Counter(map(styles, split.texts)).values())
            left_over += sum(
                has_a_suit(gap) and ":" not in gap and not _names_its_suit(gap, card)
                for card, gap in zip((UNREADABLE, *split.cards), split.gaps, strict=True)
            )
            out_of_step += len(_LONE_COURT.findall(" ".join(split.gaps)))
            out_of_step += sum(map(_suits_in_a_row, split.gaps))
            out_of_step += sum(map(_is_the_rest_of_a_holding, split.texts, split.gaps[1:]))
            out_of_step += sum(map(_spans_two_names, split.gaps, split.texts, split.gaps[1:]))
            if scanner.form.leaves_halves(split.gaps[0], split.gaps[-1]):
                out_of_step += len(split.cards)
        return max(mixed, out_of_step) > cards / 4 or (
            left_over > cards / 2 and not isinstance(scanner.form, FieldForm)
        )

    def leaves_halves(self) -> bool:
        """Whether most lists stand between a rank and a suit, which vary as a card's do."""
        scanner = self.text.scanner
        if not isinstance(scanner, NameScanner):
            return False
        splits = (self.text.splits[line] for line in self.sample.raw_lines[:_LINES_COMPARED])
        ends = [(split.gaps[0], split.gaps[-1]) for split in splits if split.cards]
        halves = {end for end in ends if scanner.form.leaves_halves(*end)}
        return 2 * len(halves) > max(min(len(ends), JOKER), len(RANKS))

    @property
    def is_mostly_decks(self) -> bool:
        return self.has_a_pack and 2 * len(self.decks) * self.pack.size > len(self.cards)

    def labels_are_cards(self) -> bool:
        """Any text is a list of words, so words must behave like a deck to be taken for one."""
        if not self.readable or self._pack_and_decks is None:
            return False
        pack, decks = self._pack_and_decks
        if any(" " in label and label[-1].isdecimal() and seat_in(label) for label in pack.labels):
            return False  # "Player 2" is a seat.
        is_numbered = is_a_range(pack.labels) and len(pack.labels) >= 3
        only_counts = (
            len(decks) == 1 and self.rows[0].label and cards_of(decks[0]) == [*pack.copies]
        )
        if is_numbered and ((decks and not only_counts) or len(pack.labels) == 52):
            return True
        if self.is_mostly_decks and is_a_grid(pack.labels):
            return True
        if self.is_mostly_decks:
            shapes = set(map(shape_of, pack.labels))
            are_serial = len(shapes) == 1 and pack.size >= 5 and shapes != {"#"}
            are_serial &= len(decks) > 1 or " " not in pack.labels[0]
            is_usual = pack.size == 52 and not all(label.isalpha() for label in pack.labels)
            return are_serial or is_usual or len({tuple(cards_of(deck)) for deck in decks}) > 1
        if not is_numbered and _are_sentences(self.rows):
            return False
        # Each label recurs, about as often as any other, and none keeps to the head of its row.
        counts = Counter(card for card in self.cards if card in pack.copies)
        heads = Counter(row.cards[0] for row in self.rows if row.cards)
        return (
            len(counts) >= (_FEWEST_DEALS_OF_LABELS if is_numbered else 8)
            and (len(self.rows) >= _FEWEST_DEALS_OF_LABELS or len(counts) == 52)
            and counts.total()
            >= max(_TIMES_FOR_A_LABEL * len(counts), NEARLY_ALWAYS * len(self.cards))
            and max(counts.values()) <= _MOST_OF_ONE_LABEL * counts.total()
            and max(heads.values()) <= max(_MOST_OF_ONE_HEAD * heads.total(), 3)
            and (is_numbered or len(counts) == 52 or not pack.labels[0].isdecimal())
        )


def _is_the_rest_of_a_holding(card: str, after: str) -> bool:
    """As the 9 and the 2 of "♠ V 9 2" are."""
    return (
        card[0] in vocabulary.suit_symbols() and re.match(r" (?:10|[2-9A-Z])\b", after) is not None
    )


def _spans_two_names(before: str, card: str, after: str) -> bool:
    """As "diamond, 2" does in "1 red diamond, 2 green ovals"."""
    return "," in card and bool(
        re.search(r"[^\W\d] $", before[-2:]) and re.match(r" [^\W\d]", after)
    )


def _suits_in_a_row(text: str) -> int:
    """How many, if the text is only suit symbols, as on a line below their ranks."""
    words = text.split()
    return len(words) if len(words) > 1 and vocabulary.suit_symbols().keys() >= set(words) else 0


def _names_its_suit(text: str, card: int) -> bool:
    """As the text after the card does in "Two of Clubs (♣)" and in "2 ♣ Clubs"."""
    suits = vocabulary.suit_symbols() | vocabulary.english().suit_words
    return suits.get(text.strip(" ()[],").lower()) == card // 13


def _are_sentences(rows: Sequence[CardRow]) -> bool:
    """Sentences come again word for word, and hands hardly ever do."""
    long = [tuple(row.cards) for row in rows if len(row.cards) >= _WORDS_IN_A_SENTENCE]
    again = sum(map(len, long)) - sum(map(len, set(long)))
    return again > len(cards_of(rows)) / 3


def _is_no_shoe(shoe: Stretch) -> bool:
    signs = _repeats_its_hands, _is_deck_after_deck, _is_one_deck_again, _names_each_card_again
    return any(sign(shoe) for sign in signs)


def _names_each_card_again(shoe: Stretch) -> bool:
    """Whether the copies of each card are a few lines apart, as with "Kd beats 7c" below them."""
    lines = defaultdict(list)
    for row in shoe:
        for card in row.cards:
            lines[card].append(row.line)
    reach = _NEARBY * (shoe[-1].line - shoe[0].line)
    return all(0 < each[-1] - each[0] < reach for each in lines.values())


def _is_deck_after_deck(shoe: Stretch) -> bool:
    """Whether it is hands of any size, from one deck that is shuffled whenever it runs out."""
    cards = cards_of(shoe)
    opening = cards[: len(set(cards))]
    is_unmixed = len(set(opening)) >= _DISTINCT_IN_ONE_DECK * len(opening)
    sizes_vary = len({len(row.cards) for row in shoe}) > 2
    return is_unmixed and sizes_vary and len(opening) >= min(USUAL_RANKS)


def _is_one_deck_again(shoe: Stretch) -> bool:
    """Whether it is a shuffled deck, and then the same cards as they are dealt from either end."""
    cards = cards_of(shoe)
    deck, again = cards[: len(cards) // 2], cards[len(cards) // 2 :]
    is_shuffled = sum(abs(one - other) == 1 for one, other in pairwise(deck)) < len(deck) / 2
    return len(set(deck)) == len(deck) and is_shuffled and again in (deck, deck[::-1])


def _repeats_its_hands(shoe: Stretch) -> bool:
    """Whether it is one deck, with each hand printed more than once."""
    hands = Counter(frozenset(row.cards) for row in shoe if len(row.cards) > 2)
    return len(hands) > 1 and min(hands.values()) > 1
