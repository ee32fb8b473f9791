"""A row of cards, and the marks that set it apart from the row before.

Which of those marks divide one deal from the next is for the reading to say.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from deckcheck.results.reading import Excerpt

DEEPEST_MARKED = 6


class Break(StrEnum):
    RUN = "a new run"
    LINE = "a new line"
    BLANK = "a blank line"
    HEADING = "a heading"
    RULE = "a rule"
    LIST = "the end of a list"
    RECORD = "a new record"
    LABEL = "the label"
    NUMBER = "a new number"
    DEAL_NUMBER = "a new number after"
    RESTART = "a count that starts again"
    WIDTH = "a row of"
    SHUFFLE = "the news of a shuffle"
    NEW_CARDS = "new cards under the label"


class Boundary(NamedTuple):
    kind: Break
    text: str = ""
    number: int = 0


RUN, LINE, BLANK, HEADING = map(Boundary, (Break.RUN, Break.LINE, Break.BLANK, Break.HEADING))
SHUFFLE = Boundary(Break.SHUFFLE)
INFERRED = Break.NEW_CARDS, Break.SHUFFLE, Break.RECORD, Break.DEAL_NUMBER
"""The kinds of mark that only divide hands into deals, and each by a rule of its own."""
RECORDS = [Boundary(Break.RECORD, "", depth) for depth in range(DEEPEST_MARKED)]
"""Each marks a row before which at most so many brackets of JSON were left open."""


def goes_by(label: str, own: str) -> bool:
    """Whether it is `own`, perhaps after a heading that was joined to it. All go by no label."""
    return not own or f" {label}".endswith(f" {own}")


@dataclass(slots=True)
class CardRow:
    """Cards that stand together: on one line, in one list, under one label."""

    cards: list[int]
    line: int
    run: int | None
    marks: set[Boundary]
    name: str = ""
    """The words before it or above it, such as "Player 2"."""
    label: str = ""
    """The name in lower case, with numbers blurred: "player #"."""
    separator: str = ""
    """What stands between its cards, without padding."""
    excerpts: list[Excerpt] = field(default_factory=list)
    within: str = ""
    """In JSON, the keys of the lists around it, such as "showdown"."""


Stretch = list[CardRow]


def cards_of(rows: Iterable[CardRow]) -> list[int]:
    return list(chain.from_iterable(row.cards for row in rows))
