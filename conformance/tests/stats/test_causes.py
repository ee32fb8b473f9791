"""A cause is named only when the evidence singles it out."""

import numpy as np
import pytest

from power import shuffles as s
from stats.packs import DRIVEN, FILE, judged, seeded


def with_the_top(rng, count):
    return s.swapped(count, ((0, s.even_draw(rng, 52, count)) for _ in range(100)))


@pytest.mark.parametrize(
    ("shuffle", "cause"),
    [
        (s.swap_with_any(), "swap with any card"),
        (s.swap_with_any(range(51, 0, -1)), "swap with any card"),
        (s.swap_with_any(among=51), "swap with any card"),
        (s.swap_with_any(range(26)), "part of the deck"),
        (s.pair_swaps(30), "too few swaps"),
        (with_the_top, "too few swaps"),
        (s.fisher_yates(first=50), "card left out"),
        (s.fisher_yates(last=2), "one swap missing"),
        (s.fisher_yates(s.modulo_draw(6)), "too few random bits"),
        (s.sometimes_skipped(0.2), "shuffle skipped"),
    ],
)
def test_common_mistake_is_named(shuffle, cause):
    assert judged(DRIVEN, shuffle(seeded(1), 250)).cause.name == cause


@pytest.mark.parametrize(
    "shuffle", [s.stride(7), s.stride(), s.probed_cards, s.probed_positions, s.within_blocks(26)]
)
def test_unlisted_fault_gets_no_name(shuffle):
    found = judged(FILE, shuffle(seeded(2), 200))
    assert (found.verdict, found.cause, found.seeding) == ("bias", None, False)


def test_a_fixed_stride_is_neither_unshuffled_nor_a_fixed_seed():
    found = judged(FILE, np.tile(np.arange(52) * 7 % 52, (20, 1)))
    assert (found.cause.name, found.seeding) == ("fixed pattern", False)
