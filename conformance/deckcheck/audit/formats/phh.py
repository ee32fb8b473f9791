"""The Poker Hand History format: a hand is a TOML document, and several are tables of one.

Of its actions, these show cards, in which "??" is a card that is not known:

    d dh p1 AhKd    deals to a player          p1 sm AhKd    shows
    d db 2c7dJs     deals to the board         p1 sd Kd      discards
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

from deckcheck.audit.formats.poker import PokerHand, PokerLog
from deckcheck.audit.source import Block
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import one_line

_TABLE = re.compile(r"\s*\[[\w.\"' -]+\]\s*(?:#.*)?$")
_KEY = re.compile(r"\s*(\w+)\s*=")
_VARIANT = re.compile(r"\s*variant\s*=\s*['\"]")
_ACTIONS = re.compile(r"\s*actions\s*=\s*\[")
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_SHORT_DECK = "NS"
_MOST_LINES = 10_000


class Phh(PokerLog):
    name = "phh"
    description = "PHH poker hand histories"

    def __init__(self, subject: str, *, keep_repeats: bool = False) -> None:
        super().__init__(subject, keep_repeats=keep_repeats)
        self._lines: list[str] = []
        self._first_key: str | None = None
        self._line = 1
        self._run: int | None = None

    @classmethod
    def recognises(cls, lines: Sequence[str]) -> bool:
        return any(map(_VARIANT.match, lines)) and any(map(_ACTIONS.match, lines))

    def hands_in(self, block: Block) -> Iterator[PokerHand]:
        """Each hand is parsed alone, so that memory stays flat and files can be joined."""
        self._run = block.run
        for number, text in enumerate(block.lines(), block.line):
            key = _KEY.match(text)
            is_table = not key and _TABLE.match(text)
            if is_table or (key and key[1] == self._first_key):
                yield from self.last_hand()
                self._line = number
            self._lines.append("" if is_table else text)
            if key and self._first_key is None:
                self._first_key = key[1]
            if len(self._lines) > _MOST_LINES:
                raise self._refusal(f"the hand is longer than the limit of {_MOST_LINES:,} lines")

    def last_hand(self) -> Iterator[PokerHand]:
        text, self._lines, self._first_key = "\n".join(self._lines), [], None
        try:
            fields = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            place = _TOML_PLACE.search(str(error))
            self._line += int(place[1]) - 1 if place and place[1] else 0
            raise self._refusal(f"not valid TOML: {_TOML_PLACE.sub('', str(error))}") from None
        if "variant" in fields or "actions" in fields:
            yield self._hand(fields)

    def _hand(self, fields: dict[str, Any]) -> PokerHand:
        actions, names = fields.get("actions"), fields.get("players")
        if not isinstance(actions, list) or not all(isinstance(each, str) for each in actions):
            raise self._refusal("the hand has no `actions` that are a list of strings")
        hand = PokerHand(self._line, self._run, str(fields.get("hand", "")))
        hand.is_short_deck = fields.get("variant") == _SHORT_DECK
        seats = enumerate(names if isinstance(names, list) else [], 1)
        _read_actions(hand, actions, {f"p{seat}": f"{name}" for seat, name in seats})
        return hand

    def _refusal(self, reason: str) -> CannotCheck:
        return CannotCheck(f"{self.subject}, line {self._line}: {one_line(reason)}")


def _read_actions(hand: PokerHand, actions: Sequence[str], names: dict[str, str]) -> None:
    if len(set(names.values())) < len(names):
        names = {}
    first_cards: dict[str, str] = {}
    is_first_round = True
    for action in actions:
        match action.partition("#")[0].split():
            case ["d", "dh", seat, *cards] if is_first_round:
                player = names.get(seat, seat)
                first_cards[player] = first_cards.get(player, "") + "".join(cards)
            case ["d", "dh", seat, *cards] | [seat, "sm", *cards] if cards != ["-"]:
                hand.seen.append((names.get(seat, seat), hand.cards("".join(cards), hand.line)))
                is_first_round = False
            case ["d", "db", *cards]:
                hand.streets.append(hand.cards("".join(cards), hand.line))
                is_first_round = False
            case [_, verb, *_]:
                hand.has_draws |= verb == "sd"
                is_first_round = False
    hand.players = len(first_cards)
    for player, written in first_cards.items():
        known = hand.cards(written, hand.line)
        if known and "?" not in written:
            hand.holes[player] = known
        else:
            hand.seen.append((player, known))
