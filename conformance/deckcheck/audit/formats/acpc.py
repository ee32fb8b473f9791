"""Logs of the Annual Computer Poker Competition's dealer.

line  = "STATE:" number ":" betting ":" cards ":" winnings ":" names
cards = each player's hole cards with "|" between, then each street after a "/"
"""

import re
from collections.abc import Iterator, Sequence

from deckcheck.audit.deals import LeftOut
from deckcheck.audit.formats.poker import PokerHand, PokerLog
from deckcheck.audit.source import Block

_STATE = re.compile(r"\s*STATE:(\d+):[^:]*:([^:|]*\|[^:]*)")


class Acpc(PokerLog):
    name = "acpc"
    description = "an ACPC poker log"

    @classmethod
    def recognises(cls, lines: Sequence[str]) -> bool:
        return any(map(_STATE.match, lines))

    def hands_in(self, block: Block) -> Iterator[PokerHand | LeftOut]:
        for line, text in enumerate(block.lines(), block.line):
            if state := _STATE.match(text):
                holes, *streets = state[2].split("/")
                hand = PokerHand(line, block.run, state[1], players=holes.count("|") + 1)
                for seat, written in enumerate(holes.split("|")):
                    if cards := hand.cards(written, line):
                        hand.holes[str(seat)] = cards
                hand.streets = [hand.cards(street, line) for street in streets]
                yield hand
            elif text.strip() and not text.lstrip().startswith(("#", "SCORE:")):
                yield LeftOut("with no STATE record", line, block.run, "line")
