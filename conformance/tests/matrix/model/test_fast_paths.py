"""Each fast path is held to the plain one."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckcheck import spec
from deckcheck.matrix.model import bulk
from deckcheck.matrix.model.printing import BlockPrinter
from deckcheck.matrix.model.profile import ShuffleProfile
from deckcheck.spec.notation import Layout
from harness import column_of, python_port
from refdeck import classic

SEEDS = st.lists(st.integers(-(2**63), 2**64 - 1), min_size=1, max_size=5)
LAYOUTS = st.builds(
    Layout,
    between=st.sampled_from([" ", ", ", "\n", ""]),
    after=st.sampled_from(["", " "]),
    per_line=st.sampled_from([None, 1, 13]),
    open=st.sampled_from(["", "["]),
    close=st.sampled_from(["", "]"]),
)
NOTATIONS = st.sampled_from(["canonical", "english", "dotted", "unicode", "letters-10"]).map(
    spec.named_notation
)


def assert_same_deals(shuffle, seeds):
    for seed, fast in zip(seeds, bulk.deals(shuffle, seeds).T.tolist(), strict=True):
        plain = list(shuffle.start)
        shuffle.permute(plain, shuffle.seeded(seed))
        assert fast == plain


@given(st.lists(st.integers(0, 2**64 - 1), min_size=1, max_size=20), st.integers(0, 52))
def test_the_standard_shuffle(seeds, size):
    start = tuple(range(size))
    assert_same_deals(
        ShuffleProfile("standard", range(0), start, "fisher-yates", "xoshiro256"), seeds
    )


def test_a_range_of_seeds_up_to_the_last():
    shuffle = ShuffleProfile("standard", range(0), tuple(range(52)), "fisher-yates", "xoshiro256")
    assert_same_deals(shuffle, range(2**64 - 500, 2**64))


@pytest.mark.parametrize("algorithm", bulk._ALGORITHMS)
@pytest.mark.parametrize("draw", bulk._DRAWS)
@pytest.mark.parametrize("generator", bulk._GENERATORS)
@settings(max_examples=8)
@given(SEEDS, st.permutations(range(52)), st.sampled_from([52, 52, 2, 1]))
def test_every_classic_model(generator, draw, algorithm, seeds, start, size):
    swaps = 30 if algorithm == "pair-swaps" else None
    shuffle = ShuffleProfile(
        "classic", range(0), tuple(start[:size]), algorithm, generator, draw, swaps
    )
    assert_same_deals(shuffle, [0, 2**31, 2**31 - 1, *seeds])


@pytest.mark.parametrize("generator", bulk._GENERATORS)
def test_lanes_that_must_draw_again_do_not_disturb_the_others(generator):
    bound = 2**30 + 1  # half of all outputs are rejected
    lanes = bulk._GENERATORS[generator](np.arange(30, dtype=np.uint64))
    fast = np.array([bulk._next_int(lanes, bound) for _ in range(80)]).T.tolist()
    sources = map(classic.Model(generator, "next-int", "fisher-yates").seeded, range(30))
    assert fast == [[source.below(bound) for _ in range(80)] for source in sources]


@settings(max_examples=25)
@given(NOTATIONS, LAYOUTS, st.lists(st.permutations(range(52)), min_size=1, max_size=3))
def test_a_block_is_printed_as_its_decks_are(notation, layout, decks):
    gaps = layout.gaps(52)
    printer = BlockPrinter([s.encode() for s in notation.spellings], [gap.encode() for gap in gaps])
    printed = printer.print(np.array(decks, np.uint8).T.copy())
    assert printed.decode() == "".join(notation.write(deck, gaps) for deck in decks)


@given(NOTATIONS, LAYOUTS, st.lists(st.integers(0, 51), max_size=15), st.data())
def test_only_what_is_written_is_read(notation, layout, cards, data):
    gaps = layout.gaps(len(cards))
    text = notation.write(cards, gaps)
    assert notation.read(text, gaps) == cards
    at = data.draw(st.integers(0, len(text)))
    damaged = (
        text[:at]
        + data.draw(st.text("As 1,\n]", max_size=2))
        + text[at + data.draw(st.integers(0, 2)) :]
    )
    read = notation.read(damaged, gaps)
    assert read is None or notation.write(read, gaps) == damaged


def test_layouts_written_out():
    write = spec.named_notation("canonical").write
    assert write([0, 1, 2], Layout(between="", after=" ", per_line=2).gaps(3)) == "As 2s \n3s "
    assert (
        write([0, 1, 2, 3], Layout(between=", ", open="[", close="]").gaps(2, 2))
        == "[As, 2s]\n[3s, 4s]"
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [
        "t[:-2] + t[-5:-3]",
        "t[:-3]",
        "t + ' '",
        "t[:-5] + t[-2:] + t[-6:-3]",
        "t + ' ' + t[:2]",
        "t.lower()",
    ],
)
@pytest.mark.parametrize("seed", [17, 999])
def test_one_damaged_deal_in_a_block_is_found(damage, seed, tmp_path):
    statement = (
        'if request.startswith("seed"): self.last = request\n'
        f'if request == "deal 52" and self.last == "seed standard {seed}":\n'
        f'    t = self.serve(["deal", "52"]); return {damage} + "\\n= ok\\n"'
    )
    cell = column_of(python_port(tmp_path, statement), "shuffle.matches", explain=False).cells[0]
    assert (cell.status, cell.failure.seed) == ("fail", str(seed))
