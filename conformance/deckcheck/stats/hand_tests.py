"""Tests for stacked decks: which ranks and suits go together, and to whom."""

from collections.abc import Iterator, Sequence
from math import comb

import numpy as np

from deckcheck.stats import hand_laws, words
from deckcheck.stats.bounds import Counts, extreme_cell
from deckcheck.stats.holdings import (
    AlikeCounts,
    Holding,
    attributes,
    holdings,
    is_a_poker_hand,
    paired_positions,
    sizes_of,
)
from deckcheck.stats.kinds import Kind
from deckcheck.stats.laws import Law
from deckcheck.stats.outcome import Outcome
from deckcheck.stats.point_tests import all_hands_point_tests, point_tests
from deckcheck.stats.shape import Shape, is_canonical
from deckcheck.stats.straights import straight_chances
from deckcheck.stats.tables import Tables
from deckcheck.stats.words import averages, capitalised, fair, how_often, noun

# The law of all hands together takes a quarter of a second for bridge, and grows quickly.
_LARGEST_POOLED_PACK = 52
_MOST_POOLED_SUITS = 4
_OF_A_KIND = {2: "a pair or better", 3: "three of a kind or better", 4: "four of a kind"}


def hand_tests(shape: Shape, tables: Tables) -> Iterator[Outcome]:
    if tables.together is not None:
        yield _together(shape, tables.together, tables.decks)
    for attribute, numbers in attributes(shape).items():
        if tables.alike:
            yield _alike(shape, tables.alike, attribute, sizes_of(shape, numbers))
        if one_kind := _one_kind(shape, tables, attribute, numbers):
            yield one_kind
    every = holdings(shape)
    for holding in every:
        for outcome in _holding_tests(shape, tables, holding):
            yield outcome._replace(share=outcome.share / len(every), of=holding.title)
    hands = [holding for holding in every if holding.is_hand]
    if len(hands) > 1 and shape.size <= _LARGEST_POOLED_PACK:
        for outcome in _all_hands_tests(shape, tables, hands):
            yield outcome._replace(of=outcome.of or "all hands")


def _holding_tests(shape: Shape, tables: Tables, holding: Holding) -> Iterator[Outcome]:
    for attribute in attributes(shape):
        yield _most_alike(shape, tables, holding, attribute)
        yield _like_pairs(shape, tables, [holding], attribute)
        if attribute == "suit":
            yield _one_shape(shape, tables, holding)
    if is_a_poker_hand(shape, holding):
        yield _poker_hands(shape, tables, holding)
    yield from point_tests(shape, tables, holding)


def _all_hands_tests(shape: Shape, tables: Tables, hands: list[Holding]) -> Iterator[Outcome]:
    suits = attributes(shape).get("suit")
    if suits is None or suits.max() >= _MOST_POOLED_SUITS:
        return
    yield _like_pairs(shape, tables, hands, "suit")
    if shape.four_hands_of_thirteen:
        yield _short_suits(Kind.VOIDS, shape, tables, hands, 0)
        yield _short_suits(Kind.SINGLETONS, shape, tables, hands, 1)
        yield from all_hands_point_tests(shape, tables, hands)


def _together(shape: Shape, together: Counts, decks: int) -> Outcome:
    first, second = np.triu_indices(shape.size, 1)
    chance = sum(comb(hand, 2) for hand in shape.hands) / comb(shape.size, 2)
    cell = extreme_cell(together[first, second], decks, chance)
    text = (
        f"{capitalised(words.card(shape, first[cell.at]))} and "
        f"{words.card(shape, second[cell.at])} were in one hand "
        f"{how_often(shape, cell.seen, decks)}; {fair(cell.expected)}"
    )
    return Outcome(Kind.TOGETHER, cell.seen, cell.expected, cell.log_p, 2, text)


def _alike(shape: Shape, alike: AlikeCounts, attribute: str, sizes: Sequence[int]) -> Outcome:
    positions = paired_positions(shape)
    first, second = np.triu_indices(len(positions), 1)
    chance = sum(comb(size, 2) for size in sizes) / comb(shape.size, 2)
    cell = extreme_cell(alike.pairs[attribute][first, second], alike.decks, chance)
    one, other = (words.position(shape, positions[each[cell.at]]) for each in (first, second))
    text = (
        f"{capitalised(one)} and {other} had the same {attribute} "
        f"{how_often(shape, cell.seen, alike.decks)}; {fair(cell.expected)}"
    )
    return Outcome(Kind.ALIKE, cell.seen, cell.expected, cell.log_p, 2, text, attribute)


def _one_kind(shape: Shape, tables: Tables, attribute: str, numbers: Counts) -> Outcome | None:
    """One rank or suit in one position or holding."""
    places = {f"in {each.name}": list(each.indices) for each in holdings(shape)}
    places |= {f"as {words.position(shape, at)}": [at] for at in paired_positions(shape)}
    if not places:
        return None
    by_kind = tables.positions @ np.eye(numbers.max() + 1, dtype=np.int64)[numbers]
    counts = np.array([by_kind[indices].sum(axis=0) for indices in places.values()])
    cards = np.array([len(indices) for indices in places.values()])[:, None]
    sizes = np.array(sizes_of(shape, numbers))
    trials, chances = np.minimum(cards, sizes), np.maximum(cards, sizes) / shape.size
    cell = extreme_cell(counts.ravel(), trials.ravel() * tables.decks, chances.ravel())
    place, kind = divmod(cell.at, len(sizes))
    example = int(np.argmax(numbers == kind))
    label = shape.labels[example]
    name = f"cards of the same {attribute} as {words.card(shape, example)}"
    if is_canonical(label):
        name = words.RANK_NAMES[label[0]] if attribute == "rank" else words.SUIT_NAMES[label[1]]
    text = (
        f"{capitalised(name)} came up {list(places)[place]} {words.times(cell.seen)}; "
        f"{fair(cell.expected)}"
    )
    return Outcome(Kind.ONE_KIND, cell.seen, cell.expected, cell.log_p, 1, text, attribute)


def pattern_chances(shape: Shape, holding: Holding, attribute: str) -> dict[tuple[int, ...], float]:
    sizes = sizes_of(shape, attributes(shape)[attribute])
    return hand_laws.hand_patterns(sizes, len(holding.indices))


def _one_shape(shape: Shape, tables: Tables, holding: Holding) -> Outcome:
    chances = pattern_chances(shape, holding, "suit")
    seen = tables.held.patterns_of(holding, "suit")
    counts = np.array([seen[pattern] for pattern in chances])
    cell = extreme_cell(counts, tables.decks, np.array(list(chances.values())))
    text = (
        f"The suits in {holding.name} split {'-'.join(map(str, list(chances)[cell.at]))} "
        f"{how_often(shape, cell.seen, tables.decks)}; {fair(cell.expected)}"
    )
    return Outcome(Kind.ONE_SHAPE, cell.seen, cell.expected, cell.log_p, 1.5, text)


def _most_alike(shape: Shape, tables: Tables, holding: Holding, attribute: str) -> Outcome:
    """How often a holding has at least so many cards of one rank or suit."""
    chances = pattern_chances(shape, holding, attribute)
    seen = tables.held.patterns_of(holding, attribute)
    possible = sorted({pattern[0] for pattern in chances})
    levels = possible[1:] or possible
    counts = [sum(n for pattern, n in seen.items() if pattern[0] >= level) for level in levels]
    tails = [sum(p for pattern, p in chances.items() if pattern[0] >= level) for level in levels]
    cell = extreme_cell(np.array(counts), tables.decks, np.minimum(tails, 1.0))
    level = levels[cell.at]
    what = f"{level}{'' if level == possible[-1] else ' or more'} cards of one {attribute}"
    if attribute == "rank":
        what = _OF_A_KIND.get(level, what) if len(holding.indices) > 2 else "a pair"
    text = (
        f"{capitalised(holding.name)} held {what} "
        f"{how_often(shape, cell.seen, tables.decks)}; {fair(cell.expected)}"
    )
    kind = Kind.MOST_OF_A_RANK if attribute == "rank" else Kind.LONGEST_SUIT
    return Outcome(kind, cell.seen, cell.expected, cell.log_p, 1.5, text)


def _poker_hands(shape: Shape, tables: Tables, holding: Holding) -> Outcome:
    """Those that the longest suit and the most of one rank do not show."""
    chances = dict(straight_chances(len(holding.indices)))
    counts = [tables.held.straights[holding, name] for name in chances]
    ranks = pattern_chances(shape, holding, "rank")
    full_houses = [pattern for pattern in ranks if pattern[0] == 3 and pattern[1] >= 2]
    chances["a full house"] = sum(ranks[pattern] for pattern in full_houses)
    seen = tables.held.patterns_of(holding, "rank")
    counts.append(sum(seen[pattern] for pattern in full_houses))
    cell = extreme_cell(np.array(counts), tables.decks, np.array(list(chances.values())))
    text = (
        f"{capitalised(holding.name)} held {list(chances)[cell.at]} "
        f"{how_often(shape, cell.seen, tables.decks)}; {fair(cell.expected)}"
    )
    return Outcome(Kind.POKER_HANDS, cell.seen, cell.expected, cell.log_p, 1.5, text)


def pattern_total(
    shape: Shape, tables: Tables, hands: Sequence[Holding], attribute: str, scores: Sequence[int]
) -> tuple[int, Law]:
    """The sum of `scores[length]` over the suits or ranks of some hands, and its law in a deal."""
    total = sum(
        count * scores[length]
        for hand in hands
        for pattern, count in tables.held.patterns_of(hand, attribute).items()
        for length in pattern
    )
    sizes = sizes_of(shape, attributes(shape)[attribute])
    cards = tuple(len(hand.indices) for hand in hands)
    return total, hand_laws.pattern_score(sizes, cards, tuple(scores))


def _like_pairs(shape: Shape, tables: Tables, hands: list[Holding], attribute: str) -> Outcome:
    scores = [comb(length, 2) for length in range(max(len(hand.indices) for hand in hands) + 1)]
    total, law = pattern_total(shape, tables, hands, attribute, scores)
    decks, name = tables.decks, hands[0].name if len(hands) == 1 else "all hands"
    seen, expected = averages(total / decks, law.mean)
    how = "bunched" if total > law.mean * decks else "evenly spread"
    text = (
        f"The {attribute}s in {name} are too {how}: {seen} pairs of cards a {noun(shape)} shared "
        f"a hand and a {attribute}; a fair shuffle gives {expected}."
    )
    kind = Kind.SUIT_LENGTHS if attribute == "suit" else Kind.RANK_PAIRS
    return Outcome(kind, total, law.mean * decks, law.log_p(total, decks), len(hands) ** 0.5, text)


def short_suits(
    shape: Shape, tables: Tables, hands: Sequence[Holding], length: int
) -> tuple[int, Law]:
    scores = [int(each == length) for each in range(len(hands[0].indices) + 1)]
    return pattern_total(shape, tables, hands, "suit", scores)


def _short_suits(
    kind: Kind, shape: Shape, tables: Tables, hands: list[Holding], length: int
) -> Outcome:
    total, law = short_suits(shape, tables, hands, length)
    decks, what = tables.decks, kind.value
    text = f"The {decks:,} {noun(shape)}s had {total:,} {what}; {fair(law.mean * decks)}"
    return Outcome(kind, total, law.mean * decks, law.log_p(total, decks), 1, text)
