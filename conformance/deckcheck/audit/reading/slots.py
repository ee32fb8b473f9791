"""Which list of one deal answers to which list of another."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deckcheck.audit.formats.rows import CardRow
from deckcheck.audit.notations.seats import holder_in

_ANY_BUT_THE_FIRST = -1


class Slot(NamedTuple):
    label: str
    number: int = 0
    """How many lists had that label before, in the same turn."""
    turn: int = 0
    """How many times its holder had such a list before."""

    @property
    def is_first(self) -> bool:
        return not (self.number or self.turn)

    @property
    def is_all_later(self) -> bool:
        """Whether it stands for every list under its label but the first."""
        return (self.number, self.turn) == (_ANY_BUT_THE_FIRST, 0)

    def and_wider(self) -> list["Slot"]:
        """Itself, and the wider slots that stand in for it where it is rare."""
        in_later_turns = [Slot(self.label, turn=_ANY_BUT_THE_FIRST)] if self.turn else []
        later = [] if self.is_first else [Slot(self.label, _ANY_BUT_THE_FIRST)]
        return [self, *in_later_turns, *later]


def numbered(labels: Iterable[str]) -> Iterator[Slot]:
    """By their labels alone, for lists of which none is shown again."""
    before: Counter[str] = Counter()
    for label in labels:
        yield Slot(label, before[label])
        before[label] += 1


def in_slots(lists: Sequence[CardRow]) -> Iterator[tuple[Slot, CardRow]]:
    """Each turn round the table is numbered apart, since the number of seats may vary."""
    in_the_turn: Counter[tuple[str, int]] = Counter()
    turns: Counter[tuple[str, str | None]] = Counter()
    names: dict[tuple[int, ...], str] = {}
    for label, row in zip(_labels_of(lists), lists, strict=True):
        holder = holder_in(row.name)
        # The first time, a heading may have been joined to its name.
        if row.name and names.setdefault(tuple(row.cards), row.name).endswith(f" {row.name}"):
            if holder:
                turns[label, holder] = turns[label, holder] or 1
            else:
                in_the_turn[label, 0] = in_the_turn[label, 0] or 1
        turn = turns[label, holder]
        yield Slot(label, in_the_turn[label, turn], turn), row
        in_the_turn[label, turn] += 1
        turns[label, holder] += bool(holder)


def _labels_of(lists: Sequence[CardRow]) -> Iterator[str]:
    """A list with no label goes by the last one within the deal, and in JSON by its keys too."""
    above = ""
    for row in lists:
        yield f"{row.within}: {row.label or above}" if row.within else row.label or above
        if row.label and row is not lists[0]:
            above = f"under {row.label}"
