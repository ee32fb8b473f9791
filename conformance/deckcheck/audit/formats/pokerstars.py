"""Hand histories in the text format of PokerStars, which several other sites and tools also write.

PokerStars Hand #1: Hold'em No Limit ...     begins a hand
Seat 1: Ann (200 in chips)
*** HOLE CARDS ***                           begins a round
Dealt to Ann [Ah Kd]
*** TURN *** [2c 7d Js] [9h]                 the last brackets hold the new cards
Bo: shows [9s 9d]
*** SUMMARY ***
Seat 3: Cy mucked [Qs Qd]
"""

import re
from collections.abc import Iterator, Sequence

from deckcheck.audit.formats import translated
from deckcheck.audit.formats.poker import PokerHand, PokerLog
from deckcheck.audit.formats.window import plain
from deckcheck.audit.source import Block

_HEADER = re.compile(r"\W{0,9}(?:[A-Z][\w.]{0,20} ){1,4}(?:Hand|Game) #(\w{1,30}):(.*)")
_TABLE = re.compile(r"\s*Table (?:ID )?'")
_SEAT = re.compile(r"Seat (\d+): (.{1,60}?) \([^()]{1,20} in chips")
_ROUND = re.compile(r"\*\*\* ?([\w -]{1,30}?) ?\*\*\*(.*)")
_STREET = re.compile(r"(?<!PRE-)FLOP|TURN|RIVER")
_DEALT = re.compile(r"Dealt to (.{1,60}?) ?(\[.*\])$")
_SHOWS = re.compile(r"(.{1,60}?): (?:shows|mucks|folds) \[([^\]]{0,40})\]")
_SUMMARY_SEAT = re.compile(r"Seat (\d+): .{1,99}? (?:showed|mucked) \[([^\]]{0,40})\]")
_SUMMARY_BOARD = re.compile(r"(?:[A-Z]+ )?Board \[([^\]]{0,40})\]")
_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_SHORT_DECK = re.compile(r"6\+ ?Hold|Six Plus|Short ?Deck", re.IGNORECASE)
_DRAW_GAME = re.compile(r"Draw|Badugi|Swap")
_FIRST_ROUNDS = ("*** HOLE CARDS ***", "*** 3rd STREET ***", "*** DEALING HANDS ***")
_NOT_DEALT_IN = ("is sitting out", "out of hand")
_FLOP_SIZE = 3


class PokerStars(PokerLog):
    name = "pokerstars"
    description = "PokerStars hand histories"

    def __init__(self, subject: str, *, keep_repeats: bool = False) -> None:
        super().__init__(subject, keep_repeats=keep_repeats)
        self._hand: PokerHand | None = None
        self._seats: dict[str, str] = {}
        self._rounds = 0
        self._is_translated = self._opens_the_deal = False

    @classmethod
    def recognises(cls, lines: Sequence[str]) -> bool:
        if not any(_ROUND.search(line) for line in lines if "***" in line):
            return False
        lines = list(map(plain, lines))
        if any(map(translated.HEADER.match, lines)) and any(map(translated.SEAT.match, lines)):
            return True
        headers = [line for line in lines if _HEADER.match(line)]
        return any("PokerStars" in line for line in headers) or (
            bool(headers) and any(map(_TABLE.match, lines)) and any(map(_SEAT.match, lines))
        )

    def hands_in(self, block: Block) -> Iterator[PokerHand]:
        for number, text in enumerate(map(plain, block.lines()), block.line):
            if header := _header_in(text):
                yield from self.last_hand()
                self._hand = PokerHand(number, block.run, header[1])
                self._hand.is_short_deck = bool(_SHORT_DECK.search(header[2]))
                self._hand.has_draws = bool(_DRAW_GAME.search(header[2]))
                self._seats, self._rounds = {}, 0
                self._is_translated = header.re is translated.HEADER
                self._hand.has_draws |= self._is_translated and not (
                    translated.NEVER_DRAWS.search(header[2])
                )
            elif self._hand and self._rounds and text.startswith(_FIRST_ROUNDS):
                # The header was lost. Read as one, two hands would seem to share cards.
                is_short_deck = self._hand.is_short_deck
                yield from self.last_hand()
                self._hand = PokerHand(number, block.run, is_short_deck=is_short_deck)
                self._seats, self._rounds = {}, 1
            elif self._hand:
                self._read_line(self._hand, self._in_english(text.strip()), number)

    def _in_english(self, text: str) -> str:
        may_be_a_seat = not self._rounds and (self._is_translated or not self._seats)
        if may_be_a_seat and (seat := translated.SEAT.match(text)) and seat[1] not in self._seats:
            self._is_translated = True
            return f"Seat {seat[1]}: {seat[2]} (0 in chips)"
        if not self._is_translated or _SEAT.match(text) or not text:
            return text
        text = translated.in_english(text, self._seats, self._opens_the_deal)
        is_the_first_round = not self._rounds and text.startswith("***")
        self._opens_the_deal = is_the_first_round or text.startswith("Dealt to ")
        return text

    def last_hand(self) -> Iterator[PokerHand]:
        hand, self._hand = self._hand, None
        if hand is None:
            return
        # In stud, the other players' first cards are only those that lie face up.
        size = max(2, hand.game[0])
        hand.seen += [(player, cards) for player, cards in hand.holes.items() if len(cards) < size]
        hand.holes = {player: cards for player, cards in hand.holes.items() if len(cards) == size}
        hand.is_watched = not hand.holes
        yield hand

    def _read_line(self, hand: PokerHand, text: str, line: int) -> None:
        if not self._rounds and (seat := _SEAT.match(text)):
            self._seats[seat[1]] = seat[2]
            hand.players += not any(sign in text for sign in _NOT_DEALT_IN)
        elif begun := _ROUND.match(text):
            self._rounds += 1
            hand.has_draws |= "DRAW" in begun[1]
            if _STREET.search(begun[1]) and (lists := _BRACKETS.findall(begun[2])):
                cards = hand.cards(lists[-1], line)
                if "FLOP" in begun[1] and len(cards) > _FLOP_SIZE:
                    hand.note_damage(text, line)
                _add_street(hand, cards)
        elif "[" not in text or ' said, "' in text:
            return
        elif dealt := _DEALT.match(text):
            self._add_dealt(hand, dealt, line)
        elif shown := _SUMMARY_SEAT.match(text):
            self._add_seen(hand, self._seats.get(shown[1]), hand.cards(shown[2], line))
        elif shown := _SHOWS.match(text):
            hand.showdown[shown[1]] = hand.cards(shown[2], line)
            self._add_seen(hand, shown[1], hand.showdown[shown[1]])
        elif board := _SUMMARY_BOARD.match(text):
            hand.seen.append((None, hand.cards(board[1], line)))

    def _add_dealt(self, hand: PokerHand, dealt: re.Match[str], line: int) -> None:
        # A player's name may have brackets too.
        text = dealt[0].removeprefix("Dealt to ")
        seated = (name for name in self._seats.values() if text.startswith(f"{name} ["))
        player = max(seated, key=len, default=dealt[1])
        lists = _BRACKETS.findall(text.removeprefix(player))
        if self._rounds <= 1 and player not in hand.holes:
            hand.holes[player] = hand.cards(" ".join(lists), line)
        elif lists:
            self._add_seen(hand, player, hand.cards(lists[-1], line))

    def _add_seen(self, hand: PokerHand, player: str | None, cards: list[int]) -> None:
        # In a log whose names were edited, a player with no seat may be any of those who have one.
        seated = self._seats.values()
        names_agree = not seated or all(name in seated for name in (player, *hand.holes))
        # When the pack runs short in stud, one card is shared, and every hand is shown with it.
        if list(map(len, hand.streets)) == [1]:
            cards = [card for card in cards if card not in hand.streets[0]]
        hand.seen.append((player if names_agree else None, cards))


def _header_in(text: str) -> re.Match[str] | None:
    english = _HEADER.match(text) if "#" in text else None
    return english or (translated.HEADER.match(text) if "PokerStars" in text else None)


def _add_street(hand: PokerHand, cards: list[int]) -> None:
    """Some logs give the whole board again, and a board that is run twice may share its flop."""
    if len(cards) > _FLOP_SIZE:
        hand.seen.append((None, cards))
        cards = cards[-1:]
    if len(cards) < _FLOP_SIZE or cards not in hand.streets:
        hand.streets.append(cards)
