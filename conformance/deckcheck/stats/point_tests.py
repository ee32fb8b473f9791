"""Tests of the high cards that hands hold."""

from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from deckcheck.stats import hand_laws
from deckcheck.stats.bounds import Counts, extreme_cell
from deckcheck.stats.holdings import HIGH_CARD_POINTS, Holding, card_values, sizes_of
from deckcheck.stats.kinds import Kind
from deckcheck.stats.laws import Law
from deckcheck.stats.outcome import Outcome
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import Tables
from deckcheck.stats.words import averages, capitalised, fair, how_often, noun

_HONOURS = dict.fromkeys("AKQJT", 1)
# A chance this near to 1 is not known precisely enough to test.
_ALMOST_SURE = 1 - 1e-6


def point_tests(shape: Shape, tables: Tables, holding: Holding) -> Iterator[Outcome]:
    points = card_values(shape, HIGH_CARD_POINTS)
    if points.any():
        what = "points" if shape.game == "bridge" else "points (ace 4, king 3, queen 2, jack 1)"
        yield _total(Kind.POINTS, shape, tables, holding, points, what)
        law = hand_laws.hand_total(sizes_of(shape, points), len(holding.indices))
        centre = round(law.mean)
        yield _spread(tables, [holding], hand_laws.squared_distance(law, centre), centre, what)
        yield _at_least(shape, tables.held.points_of(holding), law, holding.name, what)
    if shape.four_hands_of_thirteen:
        honours = card_values(shape, _HONOURS)
        yield _total(Kind.HONOURS, shape, tables, holding, honours, "honours (ace to ten)")


def all_hands_point_tests(shape: Shape, tables: Tables, hands: list[Holding]) -> Iterator[Outcome]:
    """For four hands of 13."""
    by_value = sizes_of(shape, card_values(shape, HIGH_CARD_POINTS))
    centre = round(hand_laws.hand_total(by_value, shape.lists[0]).mean)
    law = hand_laws.spread_of_totals(by_value, len(hands), centre)
    yield _spread(tables, hands, law, centre, "points")
    for place, name in ((0, "the weakest hand"), (-1, "the strongest hand")):
        seen: Counter[int] = Counter()
        for extremes, count in tables.held.extremes.items():
            seen[extremes[place]] += count
        law = hand_laws.ranked_total(by_value, len(hands), place)
        yield _at_least(shape, seen, law, name, "points")._replace(of=name)


def _at_least(shape: Shape, seen: Mapping[int, int], law: Law, name: str, what: str) -> Outcome:
    """How often the points reached each level, which shows hands that were thrown back."""
    chances = np.cumsum(np.exp(law.log_chances)[::-1])[::-1]
    levels = np.flatnonzero((chances > 0) & (chances < _ALMOST_SURE))
    if not len(levels):
        return Outcome(Kind.POINT_RANGE, 0, 0, 0.0, 1, "")
    counts = [sum(n for points, n in seen.items() if points >= level) for level in levels]
    decks = sum(seen.values())
    cell = extreme_cell(np.array(counts), decks, chances[levels])
    text = (
        f"{capitalised(name)} had at least {levels[cell.at]} {what} "
        f"{how_often(shape, cell.seen, decks)}; {fair(cell.expected)}"
    )
    return Outcome(Kind.POINT_RANGE, cell.seen, cell.expected, cell.log_p, 1, text)


def value_held(shape: Shape, tables: Tables, holding: Holding, values: Counts) -> tuple[int, Law]:
    """The sum of the values of the cards that a holding got, and its law in one deal."""
    total = int(tables.positions[list(holding.indices)].sum(axis=0) @ values)
    return total, hand_laws.hand_total(sizes_of(shape, values), len(holding.indices))


def _total(
    kind: Kind, shape: Shape, tables: Tables, holding: Holding, values: Counts, what: str
) -> Outcome:
    (total, law), decks = value_held(shape, tables, holding, values), tables.decks
    seen, expected = averages(total / decks, law.mean)
    text = (
        f"{capitalised(holding.name)} averaged {seen} {what} over {decks:,} {noun(shape)}s; "
        f"a fair shuffle gives {expected}."
    )
    weight = 3 if kind is Kind.POINTS else 1
    return Outcome(kind, total, law.mean * decks, law.log_p(total, decks), weight, text)


def _spread(tables: Tables, hands: list[Holding], law: Law, centre: int, what: str) -> Outcome:
    """Whether points lie too near their mean or too far from it. `law` is of squared distances."""
    seen = [pair for hand in hands for pair in tables.held.points_of(hand).items()]
    total, decks = sum(count * (points - centre) ** 2 for points, count in seen), tables.decks
    typical, expected = averages(
        (total / decks / len(hands)) ** 0.5, (law.mean / len(hands)) ** 0.5
    )
    how = "much" if total > law.mean * decks else "little"
    text = (
        f"The {what} in {hands[0].name if len(hands) == 1 else 'a hand'} varied too {how}: they "
        f"ran from {min(seen)[0]} to {max(seen)[0]}, typically {typical} away from {centre}; "
        f"a fair shuffle gives {expected}."
    )
    return Outcome(Kind.POINT_SPREAD, total, law.mean * decks, law.log_p(total, decks), 1, text)
