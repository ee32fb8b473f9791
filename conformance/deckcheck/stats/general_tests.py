"""Tests that need no start order and suppose no algorithm."""

from collections.abc import Callable, Iterator
from math import lgamma, log

import numpy as np

from deckcheck.stats import laws, words
from deckcheck.stats.bounds import Counts, ExtremeCell, Spread, dependence, extreme_cell
from deckcheck.stats.holdings import sizes_of
from deckcheck.stats.kinds import Kind
from deckcheck.stats.outcome import Outcome
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import Tables
from deckcheck.stats.words import averages, capitalised, fair, how_often, times

_FEWEST_FOR_SUCCESSOR_TABLE = 8


def general_tests(shape: Shape, tables: Tables) -> Iterator[Outcome]:
    by_place = place_table(shape, tables)
    cell, example = _most_surprising(shape, by_place, tables.decks)
    yield Outcome(Kind.ONE_CELL, cell.seen, cell.expected, cell.log_p, 3, capitalised(example))
    yield from _position_spread(shape, by_place, tables.decks, example)
    whole = shape.ordered == shape.size
    successors, above = tables.as_printed
    if whole or (shape.distinct and shape.ordered > 1):
        cell, example = _one_successor(shape, successors, tables.decks)
        text = capitalised(example)
        yield Outcome(Kind.ONE_SUCCESSOR, cell.seen, cell.expected, cell.log_p, 2, text)
        if shape.permutation and shape.size >= _FEWEST_FOR_SUCCESSOR_TABLE:
            yield _successor_spread(shape, tables, example)
    if above is not None:
        yield _one_pair(shape, above, tables.decks)
    if whole:
        names = None if shape.distinct else np.arange(len(shape.labels))
        known = {"name": names, "suit": shape.suit_numbers, "rank": shape.rank_numbers}
        for attribute, numbers in known.items():
            if numbers is not None:
                yield _like_neighbours(shape, tables, attribute, numbers)


def place_table(shape: Shape, tables: Tables) -> Counts:
    """Counts by place and card, a sorted hand being one place."""
    return np.add.reduceat(tables.positions, np.cumsum([0, *shape.places[:-1]]))


def _most_surprising(
    shape: Shape, table: Counts, decks: int, among: Counts | None = None
) -> tuple[ExtremeCell, str]:
    """The least likely cell of a place table, or of those with these flat indices, in words."""
    sizes, copies = np.array(shape.places)[:, None], np.array(shape.counts)
    among = np.arange(table.size) if among is None else among
    trials = np.minimum(sizes, copies).ravel()[among] * decks
    chances = np.maximum(sizes, copies).ravel()[among] / shape.size
    cell = extreme_cell(table.ravel()[among], decks if trials.max() == decks else trials, chances)
    place, card = divmod(int(among[cell.at]), len(copies))
    where = words.in_place(shape, place)
    return cell, f"{words.card(shape, card)} was {where} {times(cell.seen)}; {fair(cell.expected)}"


def _position_spread(shape: Shape, table: Counts, decks: int, example: str) -> Iterator[Outcome]:
    cells = np.arange(table.size).reshape(table.shape)
    spreads: dict[Kind, tuple[Spread, Counts]] = {}
    if not shape.hands:
        spreads[Kind.ONE_PLACE] = Spread(table, shape.counts), cells
    if shape.distinct:
        columns, sizes = table.T, shape.places
        if unseen := shape.size - shape.width:
            columns, sizes = np.column_stack([columns, decks - table.sum(axis=0)]), (*sizes, unseen)
        spreads[Kind.ONE_CARD] = Spread(columns, sizes), cells.T
    if not spreads:
        return
    spread, _ = next(iter(spreads.values()))
    divisor = min(dependence(shape.size), len(spread.rows))
    yield _whole_table(Kind.POSITION_TABLE, "where each card lands", example, spread, divisor, 4)
    openings: dict[Kind, Callable[[int], str]] = {
        Kind.ONE_PLACE: lambda row: f"Some cards were {words.in_place(shape, row)} too often",
        Kind.ONE_CARD: lambda row: f"{capitalised(words.card(shape, row))} favoured some places",
    }
    for kind, (spread, lines) in spreads.items():
        row = int(spread.rows.argmax())
        seen, expected = float(spread.rows[row]), spread.expected_per_row
        log_p = spread.log_tail(seen, 1) + log(len(lines)) if seen > expected else 0.0
        _, example = _most_surprising(shape, table, decks, lines[row])
        text = f"{openings[kind](row)}. For example, {example}"
        yield Outcome(kind, seen, expected, min(log_p, 0.0), 1, text)


def _whole_table(
    kind: Kind, what: str, example: str, spread: Spread, divisor: float, weight: float
) -> Outcome:
    rows = len(spread.rows)
    seen, expected = float(spread.rows.sum()), rows * spread.expected_per_row
    if seen > expected:
        text = f"Taken together, the counts of {what} are too uneven. For example, {example}"
    else:
        text = f"The counts of {what} are too even for chance, as if the outcomes took turns."
    log_p = min(spread.log_tail(seen, rows) / divisor + log(2), 0.0)
    return Outcome(kind, seen, expected, log_p, weight, text)


def _one_successor(shape: Shape, successors: Counts, decks: int) -> tuple[ExtremeCell, str]:
    first, second = np.nonzero(~np.eye(len(shape.labels), dtype=np.bool_))
    counts = successors[first, second]
    if shape.distinct:
        chance = (shape.ordered - 1) / (shape.size * (shape.size - 1))
        cell = extreme_cell(counts, decks, chance)
    else:
        # In a whole shoe, the times that one card follows another are hypergeometric.
        copies = np.array(shape.counts)
        cell = extreme_cell(counts, copies[first] * decks, copies[second] / shape.size)
    return cell, (
        f"{words.card(shape, second[cell.at])} came straight after "
        f"{words.card(shape, first[cell.at])} {times(cell.seen)}; {fair(cell.expected)}"
    )


def _successor_spread(shape: Shape, tables: Tables, example: str) -> Outcome:
    cards = shape.size
    table = tables.as_printed.successors + np.diag(tables.positions[-1])
    # With "nothing" as one more card, successors form a random cycle, not a random order, and
    # `dependence` is not proved for cycles. This is its form for them, with a margin.
    divisor = 1.15 * (cards + 1) * log(cards) / lgamma(cards + 1)
    spread = Spread(table, shape.counts)
    what = "which card follows which"
    return _whole_table(Kind.SUCCESSOR_TABLE, what, example, spread, divisor, 2)


def _one_pair(shape: Shape, above: Counts, decks: int) -> Outcome:
    first, second = np.triu_indices(shape.size, 1)
    cell = extreme_cell(above[first, second], decks, 0.5)
    text = (
        f"{capitalised(words.card(shape, first[cell.at]))} came before "
        f"{words.card(shape, second[cell.at])} {how_often(shape, cell.seen, decks)}; "
        f"{fair(cell.expected)}"
    )
    return Outcome(Kind.ONE_PAIR, cell.seen, cell.expected, cell.log_p, 1, text)


def _like_neighbours(shape: Shape, tables: Tables, attribute: str, numbers: Counts) -> Outcome:
    law, decks = laws.like_neighbours(sizes_of(shape, numbers)), tables.decks
    total = int(tables.as_printed.successors[np.equal.outer(numbers, numbers)].sum())
    seen, expected = averages(total / decks, law.mean)
    text = (
        f"Neighbours had the same {attribute} {seen} times a {words.noun(shape)}; "
        f"a fair shuffle gives {expected}."
    )
    log_p = law.log_p(total, decks)
    return Outcome(Kind.LIKE_NEIGHBOURS, total, law.mean * decks, log_p, 1, text, attribute)
