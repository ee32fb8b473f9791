"""The geometry of the heat map and of the chart of orders. Places are percentages of a plot."""

import base64
import struct
import zlib
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor, log, log10, sqrt
from typing import NamedTuple

from markupsafe import Markup

from deckcheck.results.fairness import AS_DEALT, Comparison, Distribution, PositionTable, Tally
from deckcheck.results.run import Proof
from refdeck import RANKS

# Blue and orange stay apart for every common kind of colour blindness. The middle of the scale
# is clear, so one picture serves the light page and the dark.
_FEWER, _MORE = (37, 120, 230), (235, 110, 10)
_OPACITIES = (0, 36, 88, 150, 208, 255)
_STEPS = len(_OPACITIES) - 1
_POOL_SIDES = (1, 2, 4, 8)
_FEWEST_POOLS = 6
_VISIBLE_CONTRAST, _CLEAR_CONTRAST = 3, 30
_LONGEST_BAR = 98
_USUAL_HAND = 5
_GUIDE_DEVIATIONS = 3
_LONGEST_FRACTION = 15


class Tick(NamedTuple):
    at: float
    label: str


class Square(NamedTuple):
    card: str
    place: str
    seen: int
    expected: float


class HeatMap(NamedTuple):
    image: Markup
    cards: list[Tick]
    places: list[Tick]
    most: Square
    fewest: Square
    compared_with: str | None
    pooled: bool
    telling: bool
    """Whether there is bias, and the picture shows it."""


class Stripe(NamedTuple):
    label: str
    top: float
    height: float


class OrderChart(NamedTuple):
    orders: int
    dots: Markup
    """An SVG path in a box that is `orders` wide and 1000 high."""
    ideal_at: float
    ideal: str
    levels: list[Tick]
    first_order: str
    last_order: str
    stripes: list[Stripe]
    """Widest first."""


def heat_map(table: PositionTable | None, biased: bool = False) -> HeatMap | None:
    """Where there is bias, neighbouring squares are pooled if that shows it better."""
    if table is None or not any(map(any, table.counts)):
        return None
    sides = [side for side in _POOL_SIDES if side * _FEWEST_POOLS <= len(table.cards)]
    grids = [_Grid(table, side) for side in (sides if biased and sides else [1])]
    # The finest grid that is clear, or failing that the clearest.
    grid = max(grids, key=lambda each: min(each.contrast, _CLEAR_CONTRAST))
    telling = biased and grid.contrast > _VISIBLE_CONTRAST
    grid = grid if telling else grids[0]
    by_surprise = sorted(grid.squares, key=lambda square: _surprise(square.seen, square.expected))
    return HeatMap(
        image=_picture(grid.pixels()),
        cards=_ticks(table.cards),
        places=_ticks(table.places),
        most=by_surprise[-1],
        fewest=by_surprise[0],
        compared_with=None if table.view == AS_DEALT else table.view,
        pooled=grid.side > 1,
        telling=telling,
    )


class _Grid:
    """A table's counts, pooled over so many neighbouring cards and, if there are many, places."""

    def __init__(self, table: PositionTable, side: int) -> None:
        self.side = side
        across = side if side * _FEWEST_POOLS <= len(table.places) else 1
        self._rows, self._columns = _pools(table.cards, side), _pools(table.places, across)
        in_place = [sum(column) for column in zip(*table.counts, strict=True)]
        pack = sum(table.copies)
        self.squares = [
            Square(
                _span(table.cards[rows]),
                _span(table.places[columns]),
                sum(sum(row[columns]) for row in table.counts[rows]),
                sum(in_place[columns]) * sum(table.copies[rows]) / pack,
            )
            for rows in self._rows
            for columns in self._columns
        ]
        # Pearson's chi-squared, in standard deviations above what chance gives.
        free = max((len(self._rows) - 1) * (len(self._columns) - 1), len(self._rows) - 1, 1)
        total = sum((s.seen - s.expected) ** 2 / s.expected for s in self.squares if s.expected)
        self.contrast = (total - free) / sqrt(2 * free)

    def pixels(self) -> list[list[float]]:
        """A row for each card and a column for each place, whatever the pooling."""
        surprises = (_surprise(square.seen, square.expected) for square in self.squares)
        lines = []
        for rows in self._rows:
            line: list[float] = []
            for columns in self._columns:
                line += [next(surprises)] * (columns.stop - columns.start)
            lines += [line] * (rows.stop - rows.start)
        return lines


def _pools(labels: Sequence[str], side: int) -> list[slice]:
    count = max(len(labels) // side, 1)
    edges = [len(labels) * index // count for index in range(count + 1)]
    return [slice(start, end) for start, end in pairwise(edges)]


def _span(labels: Sequence[str]) -> str:
    """As in "position 1 to 8"."""
    if len(labels) == 1:
        return labels[0]
    shared, space, _ = labels[0].rpartition(" ")
    return f"{labels[0]} to {labels[-1].removeprefix(shared + space)}"


def bar_scale(comparison: Comparison) -> float:
    """The percentage of a bar's room that one unit takes."""
    largest = max((max(each.seen, each.expected) for each in comparison.figures), default=0)
    return _LONGEST_BAR / largest if largest else 0


def colour_scale() -> Markup:
    return _picture([range(-_STEPS, _STEPS + 1)])


def _surprise(seen: int, expected: float) -> float:
    """Standard deviations from chance, by the deviance, which also suits small counts."""
    if not expected:
        return 0
    deviance = 2 * ((seen * log(seen / expected) if seen else 0) - (seen - expected))
    return sqrt(max(deviance, 0)) * (1 if seen > expected else -1)


def _picture(surprises: Sequence[Sequence[float]]) -> Markup:
    """A PNG with a pixel for each square, as a data URL: about a kilobyte for 52 by 52."""
    lines = b"".join(
        bytes([0, *(_STEPS + max(-_STEPS, min(_STEPS, int(surprise))) for surprise in row)])
        for row in surprises
    )
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", len(surprises[0]), len(surprises), 8, 3, 0, 0, 0),
        b"PLTE": bytes(_FEWER * _STEPS + _MORE * (_STEPS + 1)),
        b"tRNS": bytes((*reversed(_OPACITIES), *_OPACITIES[1:])),
        b"IDAT": zlib.compress(lines, 9),
        b"IEND": b"",
    }
    png = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
    return Markup(f"data:image/png;base64,{base64.b64encode(png).decode()}")


def _ticks(labels: Sequence[str]) -> list[Tick]:
    count = len(labels)
    quarters = [*range(0, count - count // 8 - 1, ceil(count / 4)), count - 1]
    shown = range(count) if count <= 6 else quarters
    return [Tick(round(100 * (index + 0.5) / count, 2), labels[index]) for index in shown]


def tally_chart(tally: Tally) -> OrderChart:
    bands = [
        (f"{band.grade}: {band.low:.3%} to {band.high:.3%}", band.low, band.high)
        for band in tally.bands
    ]
    if not bands and tally.shuffles:
        ideal = 1 / len(tally.counts)
        reach = _GUIDE_DEVIATIONS * sqrt(ideal * (1 - ideal) / tally.shuffles)
        label = f"{_GUIDE_DEVIATIONS} standard deviations of chance, as a guide only"
        bands = [(label, max(ideal - reach, 0), ideal + reach)]
    frequencies = [count / max(tally.shuffles, 1) for count in tally.counts]
    return _order_chart(tally.cards, frequencies, bands)


def exact_chart(distribution: Distribution) -> OrderChart:
    chances = [float(Fraction(chance)) for chance in distribution.chances]
    return _order_chart(distribution.cards, chances, [])


def worth_drawing(proof: Proof) -> Distribution | None:
    """The size nearest to the 120 orders of five cards, among the unfair ones if there are any."""
    return min(
        proof.distributions,
        key=lambda each: (each.fair, abs(each.cards - _USUAL_HAND)),
        default=None,
    )


def percent(fraction: str) -> str:
    return f"{100 * float(Fraction(fraction)):.4g}%"


def if_short(fraction: str) -> str:
    return fraction if len(fraction) <= _LONGEST_FRACTION else ""


def _order_chart(
    cards: int, chances: Sequence[float], bands: Sequence[tuple[str, float, float]]
) -> OrderChart:
    ideal = 1 / len(chances)
    heights = [ideal, *chances, *(edge for _, low, high in bands for edge in (low, high))]
    # Exact chances are drawn from 0, so that a slight bias looks slight.
    levels, decimals = _round_levels(min(heights) if bands else 0, max(*heights, ideal * 1.001))

    def from_top(chance: float) -> float:
        return round(100 * (levels[-1] - chance) / (levels[-1] - levels[0]), 2)

    dots = "".join(
        f"M{index}.5 {10 * from_top(chance):.0f}h.01" for index, chance in enumerate(chances)
    )
    ranks = RANKS[:cards]
    return OrderChart(
        orders=len(chances),
        dots=Markup(dots),
        ideal_at=from_top(ideal),
        ideal=f"{100 * ideal:.3g}%",
        levels=[Tick(from_top(level), f"{level:.{decimals}%}") for level in levels],
        first_order=" ".join(ranks),
        last_order=" ".join(reversed(ranks)),
        stripes=[
            Stripe(label, from_top(high), round(from_top(low) - from_top(high), 2))
            for label, low, high in sorted(bands, key=lambda band: band[1] - band[2])
        ],
    )


def _round_levels(low: float, high: float) -> tuple[list[float], int]:
    """Round numbers that span the range, and the decimals that they need as percentages."""
    rough = (high - low) / 5
    power = floor(log10(rough))
    step = next(size * 10.0**power for size in (1, 2, 5, 10) if size * 10.0**power >= rough)
    levels = [index * step for index in range(floor(low / step), ceil(high / step) + 1)]
    return levels, max(0, -floor(log10(step) + 1e-9) - 2)
