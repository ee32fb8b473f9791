"""Strict notation: exactly how a port spells cards and lays them out. Cards are codes here."""

import contextlib
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from refdeck import STANDARD_ORDER

UNKNOWN = 52
CANONICAL = (*map(str, STANDARD_ORDER), "??")
CODES = {name: code for code, name in enumerate(CANONICAL)}


def canonical(cards: Iterable[int]) -> str:
    return " ".join(CANONICAL[card] for card in cards)


class Notation(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    format: int = 1
    about: str = ""
    pattern: str = "{rank}{suit}"
    ranks: tuple[str, ...] = ()
    suits: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    unknown: str | None = None

    def __post_init__(self) -> None:
        if self.cards and (self.ranks or self.suits):
            raise ValueError("expected either `cards`, or `ranks` and `suits`, not both")
        sizes = {"cards": 52} if self.cards else {"ranks": 13, "suits": 4}
        for key, size in sizes.items():
            if (found := len(getattr(self, key))) != size:
                raise ValueError(f"expected {size} spellings in `{key}`, got {found}")
        if "{rank}" not in self.pattern or "{suit}" not in self.pattern:
            raise ValueError("expected both {rank} and {suit} in `pattern`")
        for code, spelling in enumerate(self.spellings):
            if not spelling.strip() or re.search(r"[\r\n\0]|^= ", spelling):
                raise ValueError(f"{spelling!r} cannot be the spelling of a card")
            if (other := self.codes[spelling]) != code:
                raise ValueError(
                    f"{CANONICAL[code]} and {CANONICAL[other]} are both spelt {spelling!r}; "
                    "expected a different spelling for each card"
                )

    @cached_property
    def spellings(self) -> tuple[str, ...]:
        """By code; the unknown card, if there is one, comes last."""
        known = self.cards or tuple(
            self.pattern.replace("{rank}", rank).replace("{suit}", suit)
            for suit in self.suits
            for rank in self.ranks
        )
        return known if self.unknown is None else (*known, self.unknown)

    @cached_property
    def codes(self) -> dict[str, int]:
        return {spelling: code for code, spelling in enumerate(self.spellings)}

    @cached_property
    def _any_card(self) -> re.Pattern[str]:
        longest_first = sorted(self.spellings, key=len, reverse=True)
        return re.compile("|".join(map(re.escape, longest_first)))

    def write(self, cards: Sequence[int], gaps: Sequence[str]) -> str:
        """The cards with the given text before, between and after them."""
        return gaps[0] + "".join(
            self.spellings[card] + gap for card, gap in zip(cards, gaps[1:], strict=True)
        )

    def read(self, text: str, gaps: Sequence[str]) -> list[int] | None:
        """The inverse of `write`, or None if the text strays from it in any way."""
        inner = gaps[1:-1]
        if inner and inner[0] and inner.count(inner[0]) == len(inner):
            # The usual layouts need no more than a split, which is several times as fast.
            words = text[len(gaps[0]) : len(text) - len(gaps[-1])].split(inner[0])
            framed = text.startswith(gaps[0]) and text.endswith(gaps[-1])
            if framed and len(words) == len(gaps) - 1:
                with contextlib.suppress(KeyError):
                    return list(map(self.codes.__getitem__, words))
        cards, complete = self.read_as_far_as_possible(text, gaps)
        return cards if complete else None

    def read_as_far_as_possible(self, text: str, gaps: Sequence[str]) -> tuple[list[int], bool]:
        cards: list[int] = []
        if not text.startswith(gaps[0]):
            return cards, False
        at = len(gaps[0])
        for gap in gaps[1:]:
            match = self._any_card.match(text, at)
            if match is None or not text.startswith(gap, match.end()):
                return cards, False
            cards.append(self.codes[match[0]])
            at = match.end() + len(gap)
        return cards, at == len(text)

    def find_all(self, text: str) -> list[int]:
        """Every card in the text, whatever lies between. For explaining, never for passing."""
        return [self.codes[spelling] for spelling in self._any_card.findall(text)]

    def without_cards(self, text: str) -> str:
        """The text with a space in place of each card."""
        return self._any_card.sub(" ", text)


class Layout(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    between: str = " "
    after: str = ""
    per_line: Annotated[int, Meta(ge=1)] | None = None
    open: str = ""
    close: str = ""

    def gaps(self, cards: int, rows: int = 1) -> list[str]:
        """The text before, between and after `rows` rows of `cards` cards, a row a line."""
        gaps = [""]
        for _ in range(rows):
            gaps[-1] += self.open
            for printed in range(1, cards):
                ends_line = self.per_line and printed % self.per_line == 0
                gaps.append(self.after + ("\n" if ends_line else self.between))
            if cards:
                gaps.append(self.after)
            gaps[-1] += self.close + "\n"
        # The protocol ignores empty lines before the status line.
        gaps[-1] = gaps[-1].rstrip("\n")
        return gaps
