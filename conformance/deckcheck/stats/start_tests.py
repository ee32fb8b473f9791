"""Tests for traces of the order that the decks were shuffled from."""

from collections import Counter
from collections.abc import Iterator
from math import log, sqrt

import numpy as np

from deckcheck.stats import laws, scores
from deckcheck.stats.bounds import Counts, log_score_tail
from deckcheck.stats.kinds import Kind
from deckcheck.stats.laws import Law
from deckcheck.stats.outcome import Outcome
from deckcheck.stats.scores import Score
from deckcheck.stats.shape import Shape
from deckcheck.stats.tables import Tables
from deckcheck.stats.views import View
from deckcheck.stats.words import about, averages, fair


def start_tests(shape: Shape, tables: Tables, view: View) -> Iterator[Outcome]:
    start = np.array(view.start)
    if shape.distinct or not shape.hands:
        yield _fixed_points(shape, tables, start[view.dealing.positions(shape.size)])
    yield _score(shape, tables, view, Score.SWAP_ANY, 3 if shape.permutation else 12)
    yield _score(shape, tables, view, Score.SWAP_ANY_DOWN, 1)
    yield _score(shape, tables, view, Score.NEAR, 1)
    if lay := tables.in_deck(view.dealing):
        by_start = np.ix_(start, start)
        if shape.distinct and shape.ordered > 1:
            yield from _neighbours(shape, lay.successors[by_start], tables.decks)
        if lay.above is not None:
            yield from _relative_order(lay.above[by_start], tables.decks)
            yield _shift(tables.positions[view.dealing.top_down][:, start], tables.decks)


def least_shuffled(shape: Shape, tables: Tables) -> Outcome:
    """One unshuffled deck among thousands hardly moves a total, but is evidence by itself."""
    law = laws.neighbours_kept(shape.size, shape.size)
    log_p = min(law.log_at_least(tables.most_kept) + log(tables.decks), 0.0)
    text = (
        f"One deck was hardly shuffled: {tables.most_kept} of its {shape.size - 1} neighbouring "
        f"pairs were still together and in order; {fair(law.mean)}"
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
    yield _stayed(shape, laws.matches(shape.size, blocks), tables.stayed, tables.followers)


def _fixed_points(shape: Shape, tables: Tables, top: Counts) -> Outcome:
    """`top` is the row that an unshuffled deck would give."""
    if shape.hands:
        place = np.repeat(np.arange(len(shape.places)), shape.places)
        total = tables.positions[:, top][place[:, None] == place].sum()
        blocks = tuple((size, size) for size in shape.places)
    else:
        total = tables.positions[np.arange(shape.width), top].sum()
        copies = shape.counts
        blocks = tuple(sorted((many, copies[card]) for card, many in Counter(top.tolist()).items()))
    return _stayed(shape, laws.matches(shape.size, blocks), int(total), tables.decks)


def _stayed(shape: Shape, law: Law, total: int, decks: int) -> Outcome:
    place = "hand" if shape.hands and not shape.ordered else "place"
    expected = law.mean * decks
    if total:
        text = f"A card stayed in its {place} {total:,} times; {fair(expected)}"
    else:
        text = f"No card ever stayed in its {place}; {about(expected)} should have."
    return Outcome(Kind.FIXED_POINTS, total, expected, law.log_p(total, decks), 4, text)


def _score(shape: Shape, tables: Tables, view: View, score: Score, weight: float) -> Outcome:
    decks, dealing = tables.decks, view.dealing
    by_card = scores.weights_by_card(shape, view, score)
    total = float((by_card * tables.positions).sum())
    copies = np.array(shape.counts)
    if shape.distinct and not shape.hands and shape.width <= scores.MOST_FOR_EXACT_LAW:
        rounded, law = scores.whole_weights(score, shape.size, shape.width, dealing.from_end)
        whole = int((rounded * tables.positions[np.ix_(dealing.order, view.start)]).sum())
        log_p = law.log_tail(whole, decks) if whole > law.mean * decks else 0.0
    else:
        log_p = log_score_tail(by_card, copies, total, decks)
    favoured = by_card > 1e-9
    seen = int(tables.positions[favoured].sum())
    expected = decks * float((favoured @ copies).sum()) / shape.size
    where = (
        "near where they started"
        if score is Score.NEAR
        else "in the places that swapping each card with any card favours"
    )
    text = f"Cards landed {where} {seen:,} times; {fair(expected)}"
    # Scaled so that the matched fault itself gives 1.
    full = decks * scores.signal(shape, by_card)
    return Outcome(score.value, total / max(full, 1e-9), 0.0, log_p, weight, text)


def _per_deck(test: Kind, law: Law, total: int, decks: int, weight: float, text: str) -> Outcome:
    sentence = text.format(*averages(total / decks, law.mean))
    return Outcome(test, total, law.mean * decks, law.log_p(total, decks), weight, sentence)


def _neighbours(shape: Shape, successors: Counts, decks: int) -> Iterator[Outcome]:
    law = laws.neighbours_kept(shape.size, shape.ordered)
    text = (
        "A card was still followed by its old neighbour {} times a deck; a fair shuffle gives {}."
    )
    yield _per_deck(Kind.NEIGHBOURS, law, int(successors.trace(1)), decks, 2, text)
    text = "Old neighbours were together but swapped {} times a deck; a fair shuffle gives {}."
    yield _per_deck(Kind.NEIGHBOURS_REVERSED, law, int(successors.trace(-1)), decks, 0.5, text)
    text = (
        "A card was followed by one that started above it {} times a deck (its descents); "
        "a fair shuffle gives {}."
    )
    law = laws.descents(shape.ordered)
    yield _per_deck(Kind.DESCENTS, law, int(np.tril(successors).sum()), decks, 2, text)


def _relative_order(above: Counts, decks: int) -> Iterator[Outcome]:
    cards = len(above)
    law, breaks = laws.descents(cards), int(above.trace(-1))
    seen, expected = averages(breaks / decks + 1, law.mean + 1)
    text = (
        f"The old order survived as {seen} interleaved runs a deck (its rising sequences); "
        f"a fair shuffle gives {expected}."
    )
    log_p = law.log_p(breaks, decks)
    yield Outcome(Kind.RISING, breaks + decks, (law.mean + 1) * decks, log_p, 4, text)

    pairs, inverted = decks * cards * (cards - 1) / 2, int(np.tril(above).sum())
    seen, expected = averages(100 * inverted / pairs, 50)
    text = f"{seen}% of all pairs of cards changed order; a fair shuffle gives {expected}%."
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
    text = f"A card moved {way}, counting round the end of the deck, {total:,} times; {fair(decks)}"
    return Outcome(Kind.SHIFT, total, decks, min(log_p, 0.0), 0.5, text)
