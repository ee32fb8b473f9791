"""Tests that need no start order and suppose no algorithm."""

from collections.abc import Iterator, Sequence
from math import lgamma, log

import numpy as np

from deckcheck.stats import laws
from deckcheck.stats.bounds import Counts, Spread, dependence, extreme_cell
from deckcheck.stats.kinds import Kind
from deckcheck.stats.outcome import Outcome, about, averages, how_often
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import Tables, suit_numbers

_FEWEST_FOR_SUCCESSOR_TABLE = 8


def general_tests(shape: Shape, tables: Tables) -> Iterator[Outcome]:
    by_place = place_table(shape, tables)
    yield _one_cell(shape, by_place, tables.decks)
    yield from _position_spread(shape, by_place, tables.decks)
    whole = shape.ordered == shape.size
    if whole or (shape.distinct and shape.ordered > 1):
        yield _one_successor(shape, tables)
    if shape.permutation and shape.size >= _FEWEST_FOR_SUCCESSOR_TABLE:
        yield _successor_spread(shape, tables)
    if shape.permutation and tables.pairs is not None:
        yield _one_pair(shape, tables.pairs, tables.decks)
    if whole:
        for kind, groups in _groupings(shape):
            yield _like_neighbours(shape, tables, kind, groups)


def place_table(shape: Shape, tables: Tables) -> Counts:
    """Counts by place and card, a sorted hand being one place."""
    return np.add.reduceat(tables.positions, np.cumsum([0, *shape.places[:-1]]))


def place_names(shape: Shape) -> list[str]:
    hands = [f"hand {number + 1}" for number in range(len(shape.hands))]
    return hands + [f"position {at + 1}" for at in range(sum(shape.hands), shape.width)]


def _one_cell(shape: Shape, table: Counts, decks: int) -> Outcome:
    sizes, copies = np.array(shape.places)[:, None], np.array(shape.counts)
    trials = np.minimum(sizes, copies).ravel() * decks
    chances = np.maximum(sizes, copies).ravel() / shape.size
    cell = extreme_cell(table.ravel(), decks if trials.max() == decks else trials, chances)
    place, card = divmod(cell.at, len(copies))
    text = (
        f"{_opening(shape.labels[card])} was in {place_names(shape)[place]} "
        f"{how_often(cell.seen, decks, shape.distinct)}; chance gives {about(cell.expected)}."
    )
    return Outcome(Kind.ONE_CELL, cell.seen, cell.expected, cell.log_p, 3, text)


def _position_spread(shape: Shape, table: Counts, decks: int) -> Iterator[Outcome]:
    spreads = []
    if not shape.hands:
        spreads.append((Spread(table, shape.counts), place_names(shape), "Some cards reach {}"))
    if shape.distinct:
        columns, sizes = table.T, shape.places
        if unseen := shape.size - shape.width:
            columns, sizes = np.column_stack([columns, decks - table.sum(axis=0)]), (*sizes, unseen)
        spreads.append((Spread(columns, sizes), list(shape.labels), "Some places get {}"))
    if not spreads:
        return
    spread, names, _ = spreads[0]
    yield _whole_table(
        Kind.POSITION_TABLE,
        "where each card lands",
        spread,
        min(dependence(shape.size), len(names)),
        4,
    )
    for test, (spread, names, opening) in zip(
        (Kind.ONE_PLACE, Kind.ONE_CARD)[bool(shape.hands) :], spreads, strict=False
    ):
        row = int(spread.rows.argmax())
        seen, expected = float(spread.rows[row]), spread.expected_per_row
        log_p = spread.log_tail(seen, 1) + log(len(names)) if seen > expected else 0.0
        text = (
            f"{opening.format(names[row])} more often than others: the unevenness (G) is "
            f"{seen:,.0f}, where chance gives {about(expected)}."
        )
        yield Outcome(test, seen, expected, min(log_p, 0.0), 1, text)


def _whole_table(test: Kind, what: str, spread: Spread, divisor: float, weight: float) -> Outcome:
    rows = len(spread.rows)
    seen, expected = float(spread.rows.sum()), rows * spread.expected_per_row
    how = "too uneven" if seen > expected else "too even, as if the outcomes took turns"
    text = (
        f"The counts of {what} are {how}: their unevenness (G) is {seen:,.0f}, where chance "
        f"gives {about(expected)}."
    )
    log_p = min(spread.log_tail(seen, rows) / divisor + log(2), 0.0)
    return Outcome(test, seen, expected, log_p, weight, text)


def _one_successor(shape: Shape, tables: Tables) -> Outcome:
    first, second = np.nonzero(~np.eye(len(shape.labels), dtype=np.bool_))
    counts = tables.successors[first, second]
    if shape.distinct:
        chance = (shape.ordered - 1) / (shape.size * (shape.size - 1))
        cell = extreme_cell(counts, tables.decks, chance)
    else:
        # In a whole shoe, the times that one card follows another are hypergeometric.
        copies = np.array(shape.counts)
        cell = extreme_cell(counts, copies[first] * tables.decks, copies[second] / shape.size)
    text = (
        f"{_opening(shape.labels[second[cell.at]])} came straight after "
        f"{shape.labels[first[cell.at]]} {how_often(cell.seen, tables.decks, shape.distinct)}; "
        f"chance gives {about(cell.expected)}."
    )
    return Outcome(Kind.ONE_SUCCESSOR, cell.seen, cell.expected, cell.log_p, 2, text)


def _successor_spread(shape: Shape, tables: Tables) -> Outcome:
    cards = shape.size
    table = tables.successors + np.diag(tables.positions[-1])
    # With "nothing" as one more card, successors form a random cycle, not a random order, and
    # `dependence` is not proved for cycles. This is its form for them, with a margin.
    divisor = 1.15 * (cards + 1) * log(cards) / lgamma(cards + 1)
    spread = Spread(table, shape.counts)
    return _whole_table(Kind.SUCCESSOR_TABLE, "which card follows which", spread, divisor, 2)


def _one_pair(shape: Shape, above: Counts, decks: int) -> Outcome:
    first, second = np.triu_indices(shape.size, 1)
    cell = extreme_cell(above[first, second], decks, 0.5)
    text = (
        f"{_opening(shape.labels[first[cell.at]])} lay above {shape.labels[second[cell.at]]} "
        f"{how_often(cell.seen, decks)}; chance gives {about(cell.expected)}."
    )
    return Outcome(Kind.ONE_PAIR, cell.seen, cell.expected, cell.log_p, 1, text)


def _groupings(shape: Shape) -> Iterator[tuple[str, Sequence[int]]]:
    if not shape.distinct:
        yield "name", range(len(shape.labels))
    if shape.suits:
        suits = suit_numbers(shape).tolist()
        yield "suit", suits
        if len({suits.count(suit) for suit in suits}) == 1:
            yield "rank", [suits[:card].count(suit) for card, suit in enumerate(suits)]


def _like_neighbours(shape: Shape, tables: Tables, kind: str, groups: Sequence[int]) -> Outcome:
    sizes = np.bincount(groups, shape.counts).astype(np.int64)
    law = laws.like_neighbours(tuple(sizes.tolist()))
    total = int(tables.successors[np.equal.outer(groups, groups)].sum())
    seen, expected = averages(total / tables.decks, law.mean)
    text = f"Neighbours had the same {kind} {seen} times a deck; chance gives {expected}."
    log_p = law.log_p(total, tables.decks)
    return Outcome(Kind.LIKE_NEIGHBOURS, total, law.mean * tables.decks, log_p, 1, text, kind)


def _opening(label: str) -> str:
    """A label at the head of a sentence. Card names keep their case."""
    return "T" + label[1:] if label.startswith("the ") else f"Card {label}"
