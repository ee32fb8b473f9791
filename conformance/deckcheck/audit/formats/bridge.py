"""What the bridge formats share: holdings, unknown hands, and boards played at several tables."""

from collections.abc import Iterator, Sequence
from itertools import chain

from deckcheck.audit.deals import UNREADABLE, Deal, Group, LeftOut
from deckcheck.audit.formats.repeats import SeenRecords
from deckcheck.results.reading import Excerpt
from deckcheck.support.text import clip
from refdeck import RANKS

SEATS = ("North", "East", "South", "West")
SEAT_LETTERS = "NESW"
SUIT_LETTERS = "SHDC"
HAND_SIZE = 13
# A faulty dealer's hands are a card or two out. Text that is further off is not bridge.
LIKELY_HAND_SIZES = range(HAND_SIZE - 2, HAND_SIZE + 3)
UNEVEN_HANDS = "the hands are not of 13 cards each"
ON_ANOTHER_DATE = "with the board and deal of one that has another date"
UNDER_ONE_NUMBER = "with the deal of an earlier one, among boards that all have one number"

_MOST_UNDER_ONE_NUMBER = 8
"""With more deals in a row under one number, it tells no board from another."""
_PACK = range(len(SEATS) * HAND_SIZE)
# Four hands of 12 are more likely a pack that lacks a rank than a position after one trick.
_LONGEST_END_POSITION = 11
_LONGEST_EXCERPT = 200
_SPACERS = b" ,-"
_NO_RANK = 255

Hand = list[int] | None
"""None if the input does not say what the hand holds."""


def _card_codes(suit: int) -> bytes:
    """A table for `bytes.translate`, which is several times as fast as a look-up a card."""
    table = bytearray([_NO_RANK]) * 256
    for code, rank in enumerate(RANKS, suit * len(RANKS)):
        table[ord(rank)] = table[ord(rank.lower())] = code
    return bytes(table)


_SUIT_TABLES = tuple(map(_card_codes, range(len(SUIT_LETTERS))))


def _rank_letters(text: str) -> bytes:
    plain = text.replace("10", "T").replace("–", "").replace("—", "")
    return plain.encode("ascii", "replace").translate(None, _SPACERS)


def holding(suit: int, ranks: str) -> list[int]:
    """The cards of one suit, written as "AQ104", "A Q T 4" or "-"."""
    codes = _rank_letters(ranks).translate(_SUIT_TABLES[suit])
    return [UNREADABLE] if _NO_RANK in codes else list(codes)


def dotted_hand(text: str) -> list[int]:
    """The cards of spades.hearts.diamonds.clubs."""
    suits = _rank_letters(text).split(b".")
    codes = b"".join(map(bytes.translate, suits, _SUIT_TABLES))
    return [UNREADABLE] if len(suits) != len(_SUIT_TABLES) or _NO_RANK in codes else list(codes)


def north_first(hands: Sequence[Hand], first_seat: str) -> list[Hand]:
    """Hands that go clockwise from the seat with this letter."""
    turn = -SEAT_LETTERS.index(first_seat.upper())
    return [*hands[turn:], *hands[:turn]]


def bridge_deal(hands: Sequence[Hand], source: Excerpt) -> Deal | LeftOut:
    """The deal of hands that go clockwise from North. `source` is the text that they came from."""
    known = [hand for hand in hands if hand]
    cards = list(chain.from_iterable(known))
    distinct = set(cards)
    if UNREADABLE in distinct:
        text = clip(source.text, _LONGEST_EXCERPT)
        excerpt = Excerpt(line=source.line, column=source.column, run=source.run, text=text)
        return Deal([Group([UNREADABLE])], source.line, source.run, [excerpt])
    sizes = set(map(len, known))
    if len(cards) == len(distinct) and len(cards) < len(_PACK) and len(hands) == len(SEATS):
        if sizes == {HAND_SIZE} and len(known) == len(SEATS) - 1 and None in hands:
            hands = [hand or [card for card in _PACK if card not in distinct] for hand in hands]
        elif reason := _why_incomplete(sizes):
            return LeftOut(reason, source.line, source.run)
    groups = [Group(hand or [], seat, False) for seat, hand in zip(SEATS, hands, strict=False)]
    groups += [Group(hand or [], "", False) for hand in hands[len(SEATS) :]]
    fault = None if sizes == {HAND_SIZE} else UNEVEN_HANDS
    return Deal(groups, source.line, source.run, (), fault)


def _why_incomplete(sizes: set[int]) -> str | None:
    """Why a deal may rightly show less than the pack, given the sizes of the hands it shows."""
    if not sizes:
        return "with no cards"
    if sizes == {HAND_SIZE}:
        return "with an unknown hand"
    if max(sizes) <= _LONGEST_END_POSITION:
        return "showing only an end position"
    return None


class Boards:
    """Pairs each deal with its board's number, which may be written before it or after it."""

    def __init__(self, *, keep_repeats: bool) -> None:
        self._keep_repeats = keep_repeats
        self._seen = SeenRecords()
        self._last_hands: list[bytes] = []
        self._last_number: str | None = None
        self._deals_under_it = 0
        self._dated = SeenRecords()
        self.date = ""
        self.number: str | None = None
        self.deal: Deal | LeftOut | None = None

    def add_number(self, number: str) -> Iterator[Deal | LeftOut]:
        if self.number is not None:
            yield from self.end_board()
        self.number = number

    def add_deal(self, deal: Deal | LeftOut) -> Iterator[Deal | LeftOut]:
        yield from self.end_board()
        self.deal = deal

    def end_board(self) -> Iterator[Deal | LeftOut]:
        """Gives the deal under way, if there is one."""
        deal, number = self.deal, self.number
        if deal is None:
            return
        self.deal = self.number = None
        if number != self._last_number:
            self._last_number, self._deals_under_it = number, 0
        is_new_that_day = self.date and isinstance(deal, Deal) and self._is_new_that_day(deal)
        if not (isinstance(deal, Deal) and number and self._was_played(number, deal)):
            self._deals_under_it += 1
            yield deal
        elif is_new_that_day:
            yield LeftOut(ON_ANOTHER_DATE, deal.line, deal.run, noun="record", is_repeat=True)
        elif self._deals_under_it > _MOST_UNDER_ONE_NUMBER:
            yield LeftOut(UNDER_ONE_NUMBER, deal.line, deal.run, noun="record", is_repeat=True)
        else:
            yield replayed(deal.line, deal.run)

    def _is_new_that_day(self, deal: Deal) -> bool:
        hands = frozenset(frozenset(group.cards) for group in deal.groups)
        return not self._dated.is_repeat((self.date, hands))

    def _was_played(self, number: str, deal: Deal) -> bool:
        if self._keep_repeats or deal.excerpts:
            return False
        hands = [bytes(sorted(group.cards)) for group in deal.groups]
        # The other room may get the board turned, even under the next number. No dealer does that.
        turns = [hands[seat:] + hands[:seat] for seat in range(len(hands))]
        if self._seen.is_repeat((number, *min(turns))) or self._last_hands in turns[1:]:
            return True
        self._last_hands = hands
        return False


def replayed(line: int, run: int | None) -> LeftOut:
    reason = "with the same board and deal as an earlier one"
    return LeftOut(reason, line, run, noun="record", is_repeat=True)
