"""PokerStars' hand histories in any other language, told by their layout alone.

Mão PokerStars #1: Hold'em No Limit ...
Lugar 1: Ann (200 em fichas)
*** CARTAS DA MÃO ***
Ann recebe [Ah Kd]                           straight after the first round begins
*** TURN *** [2c 7d Js] [9h]
Bo: mostra [9s 9d]
"""

import re
from collections.abc import Mapping

HEADER = re.compile(
    r"\W{0,9}(?=[^:]{0,40}PokerStars)[^:\d\"]{1,60}[#№°º.] ?(\d{1,30})[^:\d\"]{0,20}[:：](.*)"
)
SEAT = re.compile(r"(?!Seat )[^\W\d]{1,12} ?(\d{1,2}) ?[:：] ?(.{1,60}?) \(\W{0,4}\d[^()]{0,60}\)")
NEVER_DRAWS = re.compile(r"Hold|Omaha|Холдем|Омаха", re.IGNORECASE)
_ROUND = re.compile(r"\*\*\*[^*\[]{1,40}\*\*\*(.*)")
_SUMMARY_SEAT = re.compile(r"[^\W\d]{1,12} ?(\d{1,2}) ?[:：]")
_CARDS = re.compile(r"\[\w{2,3}(?: \w{2,3})*\]")


def in_english(text: str, seats: Mapping[str, str], opens_the_deal: bool) -> str:
    """The same line as far as cards go, or "" if it says nothing of them."""
    if begun := _ROUND.match(text):
        street = ("ROUND", "FLOP", "TURN")[min(begun[1].count("["), 2)]
        return f"*** {street} ***{begun[1]}"
    names = sorted(seats.values(), key=len, reverse=True)
    speaker = next((name for name in names if text.startswith((f"{name}:", f"{name} :"))), None)
    player = speaker or next((name for name in names if f" {name} " in f" {text}"), None)
    rest = text.replace(player or "", "", 1)
    is_chat = re.search(r'["«„“].*\[', rest) is not None
    if is_chat or not (cards := _CARDS.search(rest)):
        return ""
    if not speaker and (seat := _SUMMARY_SEAT.match(text)):
        speaker = seats.get(seat[1])
    if speaker:
        return f"{speaker}: shows {cards[0]}"
    # Cards with no known holder are taken to be shown again, as a board is in the summary.
    return f"Dealt to {player} {cards[0]}" if player and opens_the_deal else f"Board {cards[0]}"
