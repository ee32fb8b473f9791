"""What the hands held against what a fair shuffle gives, in the terms of bridge and of poker."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile

from deckcheck.results.fairness import Comparison, Figure
from deckcheck.stats.hand_tests import pattern_chances, short_suits
from deckcheck.stats.holdings import (
    HIGH_CARD_POINTS,
    Holding,
    Pattern,
    attributes,
    card_values,
    holdings,
)
from deckcheck.stats.point_tests import value_held
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import Tables

_SHAPES_SHOWN = 6


def comparisons(shape: Shape, tables: Tables) -> tuple[Comparison, ...]:
    hands = [holding for holding in holdings(shape) if holding.is_hand]
    if not shape.game or not hands or len(attributes(shape)) < 2:
        return ()
    # What follows the players' hands, such as a flop, is no hand.
    hands = list(takewhile(lambda hand: len(hand.indices) == len(hands[0].indices), hands))
    return tuple((_bridge if shape.game == "bridge" else _poker)(shape, tables, hands))


def _bridge(shape: Shape, tables: Tables, hands: list[Holding]) -> Iterator[Comparison]:
    decks, figures = tables.decks, []
    for hand in hands:
        total, law = value_held(shape, tables, hand, card_values(shape, HIGH_CARD_POINTS))
        seat = hand.name.removesuffix("'s hand")
        figures.append(Figure(label=seat, seen=total / decks, expected=round(law.mean, 6)))
    yield Comparison(title="Average high-card points by seat", figures=tuple(figures), decimals=2)

    chances = pattern_chances(shape, hands[0], "suit")
    seen = _patterns(tables, hands, "suit")
    shapes = tuple(
        Figure(
            label="-".join(map(str, pattern)),
            seen=seen[pattern],
            expected=chances[pattern] * decks * len(hands),
        )
        for pattern in sorted(chances, key=lambda each: -chances[each])[:_SHAPES_SHOWN]
    )
    yield Comparison(title="Hands of the common shapes", figures=shapes)

    figures = []
    for length, label in enumerate(("voids", "singletons")):
        each = [short_suits(shape, tables, [hand], length) for hand in hands]
        expected = sum(law.mean for _, law in each) * decks
        figures.append(Figure(label=label, seen=sum(n for n, _ in each), expected=expected))
    yield Comparison(title="Short suits", figures=tuple(figures))


def _poker(shape: Shape, tables: Tables, hands: list[Holding]) -> Iterator[Comparison]:
    dealt, cards = tables.decks * len(hands), len(hands[0].indices)

    def figure(label: str, attribute: str, counts: Callable[[Pattern], bool]) -> Figure:
        seen, chances = (
            _patterns(tables, hands, attribute),
            pattern_chances(shape, hands[0], attribute),
        )
        wanted = list(filter(counts, chances))
        return Figure(
            label=label,
            seen=sum(seen[pattern] for pattern in wanted),
            expected=dealt * sum(chances[pattern] for pattern in wanted),
        )

    aces = [value_held(shape, tables, hand, card_values(shape, {"A": 1})) for hand in hands]
    figures = (
        figure("pairs" if cards == 2 else "a pair or better", "rank", lambda each: each[0] > 1),
        figure("suited hands", "suit", lambda each: each[0] == cards),
        Figure(label="aces", seen=sum(n for n, _ in aces), expected=dealt * aces[0][1].mean),
    )
    yield Comparison(title=f"In {dealt:,} hands of {cards} cards", figures=figures)


def _patterns(tables: Tables, hands: list[Holding], attribute: str) -> Counter[Pattern]:
    return sum((tables.held.patterns_of(hand, attribute) for hand in hands), Counter())
