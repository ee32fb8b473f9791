"""Formats that we know and do not read.

Read as plain text they would show each card several times, and only the cards that players chose
to show, so a fair dealer would be accused.
"""

import re
from collections.abc import Iterator, Sequence

from deckcheck.audit.deals import Deal, LeftOut
from deckcheck.audit.formats.base import DealFormat
from deckcheck.audit.source import Block
from deckcheck.support.errors import CannotCheck

_POKER_ADVICE = (
    "Export it as PokerStars text or as PHH, or write your own hole cards, a hand a line"
)
_BLINDS = r"blind|\bantes?\b|bring.?in|\bpost(?:s|ed)?\b|\*\*\* hole cards"
_ACTIONS = r"\b(?:fold(?:s|ed)?|calls?|checks?|all.in)\b"
_CHARACTERS_TRIED = 30_000
_BRIDGE_ADVICE = "Export it as PBN or LIN"

# An input is of a kind if it has every one of the kind's signs.
_KINDS = (
    ("an ACPC log of messages", "Give the log of STATE lines instead", (r"\bMATCHSTATE:\d+:\d+:",)),
    ("an Open Hand History", _POKER_ADVICE, (r'"ohh"\s*:',)),
    ("a log of PokerNow in JSON", _POKER_ADVICE, (r'"handVersion"\s*:', r'"dealerSeat"\s*:')),
    (
        "a poker site's log in XML",
        _POKER_ADVICE,
        (
            r"<(?:session|game|hand|history|description)\s",
            r"<(?:player|seat)s?\b",
            r"<(?:action|round|blind|event)s?\b",
        ),
    ),
    (
        "a poker site's log",
        _POKER_ADVICE,
        (
            r"^\W{0,9}seat ?#?\d+ ?[:-]|hand history|history for hand|starting hand #"
            r"|^\W{0,9}(?:\w+ ){0,4}(?:hand|game|stage) ?(?:#|id:?|no ?:) ?[a-z]{0,3}\d{6}",
            rf"{_BLINDS}|^dealt to ",
            rf"{_ACTIONS}|\bpot\b",
        ),
    ),
    ("a poker site's log", _POKER_ADVICE, (r"\bseat\"?: ?\d", _BLINDS, _ACTIONS)),
    (
        "a poker site's log",
        _POKER_ADVICE,
        (r"^seat \d+ ?: .{1,60}\(.{0,9}\d", r"^\*{2,3} ?[\w -]{3,20}\*{2,3}", r"^dealt to "),
    ),
    (
        "a poker site's log in another language",
        _POKER_ADVICE,
        (r"pokerstars|^\w+ \d+ ?: .{1,60}\(.{0,9}\d", r"^\*\*\* ?\w+ ?\*\*\* ?\["),
    ),
    (
        "a list of starting hands such as J5o",
        "Write both cards of each hand with their suits, as in Jh 5c",
        (
            r"(?:\b[AKQJT][2-9]o\b[\s\S]{1,200}?){5}",
            r"\A(?![\s\S]*(?:\b(?:[2-9TJQKA][hdcs])*[2-9TJQKA][hdc]\b|[♥♦♣]|hearts))",
        ),
    ),
    ("Richard's Bridge Notation", _BRIDGE_ADVICE, (r"(?:^H |H\{)[NESW]:(?:\w*\.){3}\w*[:;]",)),
    ("a dealing machine's file", _BRIDGE_ADVICE, (r"\A(?:0[1-9]|[1-4]\d|5[0-2]){39}[ \x06]",)),
)


def _kind_of(lines: Sequence[str]) -> tuple[str, str] | None:
    text = "\n".join(lines)[:_CHARACTERS_TRIED]
    for kind, advice, signs in _KINDS:
        if all(re.search(sign, text, re.IGNORECASE | re.MULTILINE) for sign in signs):
            return kind, advice
    return None


class Unsupported(DealFormat):
    name = "unsupported"
    description = "a format that is not read"

    @classmethod
    def recognises(cls, lines: Sequence[str]) -> bool:
        return _kind_of(lines) is not None

    def read(self, block: Block) -> Iterator[Deal | LeftOut]:
        kind, advice = _kind_of(block.lines()) or ("a game's log", _POKER_ADVICE)
        raise CannotCheck(
            f"{self.subject}: this looks like {kind}, a format that deckcheck does not read. "
            f"{advice}. If it is only a list of deals, add --format text."
        )
