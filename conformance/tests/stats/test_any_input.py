"""Whatever the shape and however bad the shuffle, there is a verdict that JSON can hold."""

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckcheck.reports.fairness_text import comparison_lines, fairness_lines, limits_lines
from deckcheck.results.fairness import Fairness
from deckcheck.stats.battery import Battery
from stats.packs import numbered, seeded


@st.composite
def shapes(draw):
    cards = draw(st.integers(1, 12))
    each = st.lists(st.integers(1, 3), min_size=cards, max_size=cards)
    copies = draw(st.just(()) | st.just(()) | each)
    size = sum(copies) or cards
    shown = draw(st.just(size) | st.integers(1, size))
    hands = draw(st.just([]) | st.lists(st.integers(1, shown), max_size=3))
    groups = draw(st.just([]) | st.lists(st.integers(1, 4), max_size=4))
    return numbered(
        cards,
        copies=copies,
        shown=shown,
        hands=hands if sum(hands) <= shown else hands[:1],
        groups=groups if sum(groups) <= shown else [],
        game=draw(st.sampled_from([None, "bridge", "poker"])),
        suits=draw(st.just(()) | each),
        same_start=draw(st.booleans()),
        judge_repeats=draw(st.booleans()),
    )


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    shape=shapes(),
    decks=st.sampled_from([2, 3, 30, 200, 1024]),
    noise=st.sampled_from([0, 1, 4, 1000]),
    period=st.sampled_from([1, 2, 9999, 9999]),
    again=st.booleans(),
    gap=st.sampled_from([1, 7, 9999]),
    rate=st.sampled_from([1e-100, 1e-6, 0.9]),
)
def test_there_is_always_a_verdict(shape, decks, noise, period, again, gap, rate):
    keys = np.arange(shape.size) + noise * seeded(decks).normal(size=(decks, shape.size))
    orders, battery = np.argsort(keys), Battery(shape, rate)
    deck = start = np.repeat(np.arange(len(shape.labels)), shape.counts)
    for at in range(decks):
        deck = (deck if again else start)[orders[at % period]]
        battery.add(deck[None, : shape.width])
        if at % gap == 0:
            battery.gap()
    found = battery.verdict()
    assert msgspec.json.decode(msgspec.json.encode(found), type=Fairness) == found
    assert (found.verdict == "bias") == bool(found.findings) == any(t.failed for t in found.tests)
    assert sum(test.share for test in found.tests) <= rate
    assert all(fairness_lines(found) + limits_lines(found) + comparison_lines(found))
