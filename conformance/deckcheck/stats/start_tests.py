"""Tests for traces of the order that the decks were shuffled from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log, sqrt

import numpy as np

from deckcheck.stats import laws, scores
from deckcheck.stats.bounds import Counts, log_score_tail
from deckcheck.stats.kinds import Kind
from deckcheck.stats.laws import Floats, Law
from deckcheck.stats.outcome import Outcome, about, averages
from deckcheck.stats.scores import Score
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import Tables


def start_tests(shape: Shape, tables: Tables, start: Sequence[int]) -> Iterator[Outcome]:
    order = np.array(start)
    if shape.distinct or not shape.hands:
        yield _fixed_points(shape, tables, order)
    partial = not shape.permutation
    yield _score(shape, tables, order, Score.SWAP_ANY, 12 if partial else 3)
    yield _score(shape, tables, order, Score.SWAP_ANY_DOWN, 1)
    yield _score(shape, tables, order, Score.NEAR, 1)
    if shape.distinct and shape.ordered > 1:
        yield from _neighbours(shape, tables.successors[np.ix_(order, order)], tables.decks)
    if shape.permutation and tables.pairs is not None:
        above = tables.pairs + np.tril(tables.decks - tables.pairs.T, -1)
        yield from _relative_order(above[np.ix_(order, order)], tables.decks)
        yield _shift(tables.positions[:, order], tables.decks)


def least_shuffled(shape: Shape, tables: Tables) -> Outcome:
    """One unshuffled deck among thousands hardly moves a total, but is evidence by itself."""
    law = laws.neighbours_kept(shape.size, shape.size)
    log_p = min(law.log_at_least(tables.most_kept) + log(tables.decks), 0.0)
    text = (
        f"One deck was hardly shuffled: {tables.most_kept} of its {shape.size - 1} neighbouring "
        f"pairs were still together and in order; chance gives {about(law.mean)}."
    )
    return Outcome(Kind.LEAST_SHUFFLED, tables.most_kept, law.mean, log_p, 1, text)


def stayed_since_previous(shape: Shape, tables: Tables) -> Iterator[Outcome]:
    """For rows that do not tell where each card went, the one comparison that is left."""
    if not tables.followers:
        return
    if shape.distinct:
        blocks = tuple((size, size) for size in shape.places)
    elif shape.ordered == shape.size:
        blocks = tuple((copies, copies) for copies in shape.counts)
    else:
        return
    yield _stayed(laws.matches(shape.size, blocks), tables.stayed, tables.followers)


def _fixed_points(shape: Shape, tables: Tables, start: Counts) -> Outcome:
    top = start[: shape.width]
    if shape.hands:
        place = np.repeat(np.arange(len(shape.places)), shape.places)
        total = tables.positions[:, top][place[:, None] == place].sum()
        blocks = tuple((size, size) for size in shape.places)
    else:
        total = tables.positions[np.arange(shape.width), top].sum()
        copies = shape.counts
        blocks = tuple(sorted((many, copies[card]) for card, many in Counter(top.tolist()).items()))
    return _stayed(laws.matches(shape.size, blocks), int(total), tables.decks)


def _stayed(law: Law, total: int, decks: int) -> Outcome:
    expected = law.mean * decks
    if total:
        text = f"A card stayed in its place {total:,} times; chance gives {about(expected)}."
    else:
        text = f"No card ever stayed in its place; {about(expected)} should have."
    return Outcome(Kind.FIXED_POINTS, total, expected, law.log_p(total, decks), 4, text)


def _score(shape: Shape, tables: Tables, start: Counts, score: Score, weight: float) -> Outcome:
    decks = tables.decks
    by_card = weights_by_card(shape, start, score)
    total = float((by_card * tables.positions).sum())
    copies = np.array(shape.counts)
    if shape.distinct and not shape.hands and shape.width <= scores.MOST_FOR_EXACT_LAW:
        rounded, law = scores.whole_weights(score, shape.size, shape.width)
        whole = int((rounded * tables.positions[:, start]).sum())
        log_p = law.log_tail(whole, decks) if whole > law.mean * decks else 0.0
    else:
        log_p = log_score_tail(by_card, copies, total, decks)
    favoured = by_card > 1e-9
    seen = int(tables.positions[favoured].sum())
    expected = decks * float((favoured @ copies).sum()) / shape.size
    where = (
        "near where they started"
        if score is Score.NEAR
        else "in the places favoured by swapping each card with any card"
    )
    text = f"Cards landed {where} {seen:,} times; chance gives {about(expected)}."
    # Scaled so that the matched fault itself gives 1.
    full = decks * float((by_card**2 @ copies).sum()) / shape.size
    return Outcome(score.value, total / max(full, 1e-9), 0.0, log_p, weight, text)


def weights_by_card(shape: Shape, start: Counts, score: Score) -> Floats:
    """A score's weights, averaged over what cannot be told apart."""
    by_start = scores.weights(score, shape.size)[: shape.width]
    by_card: Floats = by_start[:, np.argsort(start, kind="stable")]
    if not shape.distinct:
        copies = np.array(shape.counts)
        by_card = np.add.reduceat(by_card, np.cumsum(copies) - copies, axis=1) / copies
    if shape.hands:
        sizes = np.array(shape.places)
        by_place = np.add.reduceat(by_card, np.cumsum(sizes) - sizes) / sizes[:, None]
        by_card = np.repeat(by_place, sizes, axis=0)
    return by_card


def _per_deck(test: Kind, law: Law, total: int, decks: int, weight: float, text: str) -> Outcome:
    sentence = text.format(*averages(total / decks, law.mean))
    return Outcome(test, total, law.mean * decks, law.log_p(total, decks), weight, sentence)


def _neighbours(shape: Shape, successors: Counts, decks: int) -> Iterator[Outcome]:
    law = laws.neighbours_kept(shape.size, shape.ordered)
    text = "A card was still followed by its old neighbour {} times a deck; chance gives {}."
    yield _per_deck(Kind.NEIGHBOURS, law, int(successors.trace(1)), decks, 2, text)
    text = "Old neighbours were together but swapped {} times a deck; chance gives {}."
    yield _per_deck(Kind.NEIGHBOURS_REVERSED, law, int(successors.trace(-1)), decks, 0.5, text)
    text = (
        "A card was followed by one that started above it {} times a deck (its descents); "
        "chance gives {}."
    )
    law = laws.descents(shape.ordered)
    yield _per_deck(Kind.DESCENTS, law, int(np.tril(successors).sum()), decks, 2, text)


def _relative_order(above: Counts, decks: int) -> Iterator[Outcome]:
    cards = len(above)
    law, breaks = laws.descents(cards), int(above.trace(-1))
    seen, expected = averages(breaks / decks + 1, law.mean + 1)
    text = (
        f"The old order survived as {seen} interleaved runs a deck (its rising sequences); "
        f"chance gives {expected}."
    )
    log_p = law.log_p(breaks, decks)
    yield Outcome(Kind.RISING, breaks + decks, (law.mean + 1) * decks, log_p, 4, text)

    pairs, inverted = decks * cards * (cards - 1) / 2, int(np.tril(above).sum())
    seen, expected = averages(100 * inverted / pairs, 50)
    text = f"{seen}% of all pairs of cards changed order; chance gives {expected}%."
    log_p = log_even_sum(range(2, cards + 1), inverted, decks)
    yield Outcome(Kind.INVERSIONS, inverted, pairs / 2, log_p, 1, text)


def log_even_sum(bounds: range, total: int, decks: int) -> float:
    """Two-sided bound for a sum of even draws, whose tails are lighter than the normal's."""
    mean = decks * sum(bound - 1 for bound in bounds) / 2
    spread = sqrt(decks * sum(bound * bound - 1 for bound in bounds) / 12)
    return min(log(2) - ((total - mean) / spread) ** 2 / 2, 0.0)


def _shift(positions: Counts, decks: int) -> Outcome:
    cards = len(positions)
    position, start = np.indices(positions.shape)
    totals = np.bincount(((position - start) % cards).ravel(), positions.ravel())
    distance = 1 + int(np.abs(totals[1:] - decks).argmax())
    total = int(totals[distance])
    log_p = laws.matches(cards, ((1, 1),) * cards).log_p(total, decks) + log(cards - 1)
    way = f"down by {distance}" if 2 * distance <= cards else f"up by {cards - distance}"
    text = (
        f"A card moved {way}, counting round the end of the deck, {total:,} times; "
        f"chance gives {about(decks)}."
    )
    return Outcome(Kind.SHIFT, total, decks, min(log_p, 0.0), 0.5, text)
