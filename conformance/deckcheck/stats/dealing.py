"""The ways in which a row of cards may have been dealt from the deck."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise

import numpy as np

from deckcheck.stats.bounds import Counts

Order = tuple[int, ...]
"""The indices of a row's cards, in the order in which they left the deck."""

_GUESSED_PLAYERS = range(2, 7)
# Weights in the false-alarm rate, where 1 is for dealing from the top in the printed order.
_FROM_END, _ROUND_THE_TABLE, _GUESSED = 0.12, 0.3, 0.01


@dataclass(frozen=True)
class DealingOrder:
    order: Order
    from_end: bool = False
    players: int = 0
    """How many were dealt a card each in turn; 0 if each hand was dealt whole."""
    stock_left: bool = False
    """The last list was never dealt, so it runs the other way from cards taken off the end."""
    guessed: bool = False
    """Nothing in the layout suggests these hands."""

    @property
    def title(self) -> str:
        """Empty for dealing from the top in the printed order."""
        parts = ["from the end"] if self.from_end else []
        if self.players:
            parts.append(f"round the table to {self.players} players")
        if self.stock_left:
            parts.append("with the rest left in order")
        return " ".join(["dealt", *parts]) if parts else ""

    @property
    def weight(self) -> float:
        weight = _FROM_END if self.from_end else 1.0
        if self.players:
            weight *= _GUESSED if self.guessed else _ROUND_THE_TABLE
        return weight

    @property
    def top_down(self) -> list[int]:
        """The indices of a row's cards, in the order in which they lay in the deck."""
        return list(self.order[::-1] if self.from_end else self.order)

    def positions(self, size: int) -> Counts:
        """Where each card of a row lay in a deck of `size` cards."""
        turns = np.argsort(self.order)
        return size - 1 - turns if self.from_end else turns


def dealings(groups: Sequence[int], width: int, size: int, guess: bool) -> tuple[DealingOrder, ...]:
    """The usual ways to deal these groups, the printed order first.

    With `guess`, a row that has no groups may also be the hands of a few players, end to end.
    """
    from_top = [DealingOrder(tuple(range(width)))]
    players = _players(groups, whole_pack=sum(groups) == size)
    if len(players) > 1:
        from_top.append(DealingOrder(_in_turn(groups, players, width), players=len(players)))
    elif guess and len(groups) < 2:
        for count in _GUESSED_PLAYERS:
            hands = [len(range(seat, width, count)) for seat in range(count)]
            order = _in_turn(hands, range(count), width)
            from_top.append(DealingOrder(order, players=count, guessed=True))
    from_end = [replace(each, from_end=True) for each in from_top]
    last_is_stock = len(groups) > 1 and groups[-1] > 1 and len(groups) - 1 not in players
    if last_is_stock and sum(groups) == size:
        dealt = width - groups[-1]
        from_end += [
            replace(each, order=each.order[:dealt] + each.order[dealt:][::-1], stock_left=True)
            for each in from_end
        ]
    return (*from_top, *from_end)


def _players(groups: Sequence[int], whole_pack: bool) -> range:
    """Which groups are players' hands: the run of one size that holds the most cards."""
    descending = list(groups) == sorted(groups, reverse=True)
    if whole_pack and descending and groups[0] > 1 and groups[0] - groups[-1] <= 1:
        return range(len(groups))
    lengths = [len(list(run)) for _, run in groupby(groups)]
    runs = [range(first, end) for first, end in pairwise(accumulate(lengths, initial=0))]
    tables = [run for run in runs if len(run) > 1 and groups[run[0]] > 1]
    return max(tables, key=lambda run: len(run) * groups[run[0]], default=range(0))


def _in_turn(groups: Sequence[int], players: range, width: int) -> Order:
    """The players get a card each in turn. The other groups follow, as printed."""
    tops = list(accumulate(groups, initial=0))
    rounds = range(groups[players[0]])
    first = [tops[seat] + turn for turn in rounds for seat in players if turn < groups[seat]]
    return (*first, *range(tops[players[0]]), *range(tops[players[-1] + 1], width))
