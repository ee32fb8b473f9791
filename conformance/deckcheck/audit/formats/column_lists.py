"""The lists that a header makes of a table's row, such as `c1`…`c5` and then `f1`…`f5`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from deckcheck.audit.formats.rows import CardRow, cards_of
from deckcheck.audit.majority import nearly_all
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import WORD, Split, shape_of
from deckcheck.audit.notations.seats import seat_in

Cells = Sequence[Split]

_RIVALS_OF_P = {"d": "Dealer", "b": "Banker"}


def names_of_lists(header: Sequence[str], sample: Sequence[Cells]) -> list[str]:
    """For each column. Nothing if dividing a row could make a doubled card look shown again."""
    names = _with_a_players_cards_joined(list(map(list_named, header)), sample) if sample else []
    lists = [cards_by_name(names, cells) for cells in sample]
    usual = [name for name in dict.fromkeys(names) if nearly_all(name in each for each in lists)]
    if len(usual) < 2:
        return []
    # A column with one card goes on with the list before it, unless its name sets it apart.
    joined = {usual[0]: usual[0]}
    for before, name in pairwise(usual):
        is_one_card = all(len(each.get(name, ())) < 2 for each in lists)
        goes_on = is_one_card and not (seat_in(name) or _is_picked(name))
        joined[name] = joined[before] if goes_on else name
    has_a_copy = any(
        nearly_all(each.get(one) == each.get(other) for each in lists)
        for one, other in combinations(usual, 2)
        if not _is_picked(other)
    )
    is_seat_after_none = any(map(seat_in, usual)) and not seat_in(usual[0])
    # With a card for each seat, a row may be one round of the deal.
    is_a_round = all(len(each) == sum(map(len, each.values())) for each in lists)
    is_a_round &= not any(map(_is_picked, usual))
    if len(set(joined.values())) < 2 or is_a_round or has_a_copy or is_seat_after_none:
        return []
    return [joined.get(name, name) for name in names]


def by_column(rows: list[CardRow], names: Sequence[str], cells: Cells) -> list[CardRow]:
    """Only the first list has marks, so no deal can end within the row."""
    have_labels = any(WORD.search(gap) for cell in cells if cell.cards for gap in cell.gaps)
    cards = [card for cell in cells for card in cell.cards]
    are_the_same = len(cells) == len(names) and cards == cards_of(rows)
    if have_labels or not are_the_same or min(cards, default=-1) < 0:
        return rows
    lists = [
        replace(rows[0], cards=held, marks=set(), name=name, label=shape_of(name).lower())
        for name, held in cards_by_name(names, cells).items()
    ]
    lists[0].marks = rows[0].marks
    return lists


def _with_a_players_cards_joined(names: list[str], sample: Sequence[Cells]) -> list[str]:
    """With one card in each, `p1`…`p5` are one player's, and `d1`…`d5` or `b1`… the other's."""
    numbered = {name for name in names if re.fullmatch(r"[pP]\d+", name)}
    cells = (cell for row in sample for n, cell in zip(names, row, strict=False) if n in numbered)
    rival = next((name for name in names if name.lower() in _RIVALS_OF_P), None)
    if rival is None or names.count(rival) != len(numbered) or any(len(c.cards) > 1 for c in cells):
        return names
    joined = dict.fromkeys(numbered, "Player") | {rival: _RIVALS_OF_P[rival.lower()]}
    return [joined.get(name, name) for name in names]


def cards_by_name(names: Sequence[str], cells: Cells) -> dict[str, list[int]]:
    lists: dict[str, list[int]] = {}
    for name, cell in zip(names, cells, strict=False):
        if cell.cards:
            lists.setdefault(name, []).extend(cell.cards)
    return lists


def list_named(column: str) -> str:
    """The same for "flop1" and "flop2", and not for "player1" and "player2"."""
    words = " ".join(re.findall(r"[A-Z]?[a-z]+|[^\W\d_]+|\d+", column))
    name = re.sub(r"\b([pP]) (?=\d)", r"\1", words)
    stem = name.rstrip("0123456789 ")
    is_a_holder = seat_in(name) != seat_in(stem) or vocabulary.is_one_of(stem, "hand_names")
    return name if is_a_holder else stem


def _is_picked(name: str) -> bool:
    is_dealt = vocabulary.mentions(name, "street_words", "board_words")
    is_a_poker_hand = vocabulary.mentions(name, "poker_words") and not is_dealt
    return is_a_poker_hand or vocabulary.mentions(name, "outcome_words", "win_words", "start_words")
