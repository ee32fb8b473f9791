"""The stock shuffles against spec/stock-vectors.json, and the parts in every combination."""

import doctest
import itertools
import json
import random
from collections import Counter
from pathlib import Path

import pytest

from refdeck import stock
from refdeck.classic import ALGORITHMS, DRAWS, GENERATORS, Model, java_collections_shuffle
from stock_vectors.questions import MODELS, modelled
from stock_vectors.runtimes import Question

SPEC = Path(__file__).parents[2] / "spec"
VECTORS = json.loads((SPEC / "stock-vectors.json").read_text("utf-8"))


def line(items):
    return " ".join(map(str, items))


@pytest.mark.parametrize("name", MODELS)
def test_every_layer_is_what_the_runtime_printed(name):
    for seed, layers in VECTORS[name]["seeds"].items():
        for title, printed in layers.items():
            layer, n, *again = title.replace("deck", "decks").split()
            answer = modelled(Question(name, layer, int(n), json.loads(seed)))
            if layer == "decks":
                answer = answer[int(n) :] if again else answer[: int(n)]
            assert line(answer) == printed, f"seed {seed}, {title}"


@pytest.mark.parametrize(
    ("number", "first_row"),
    [
        (1, "Jd 2d 9h Jc 5d 7h 7c 5h"),
        (617, "7d Ad 5c 3s 5s 8c 2d Ah"),
        (11982, "Ah As 4h Ac 2d 6s Ts Js"),
    ],
)
def test_freecells_well_known_deals(number, first_row):
    cards = list(stock.SHUFFLES["freecell"].start)
    stock.shuffle("freecell", cards, number)
    assert line(cards[:8]) == first_row


def test_microsofts_well_known_outputs():
    generator = GENERATORS["microsoft-rand"](1)
    assert [generator.next_int() for _ in range(5)] == [41, 18467, 6334, 26500, 19169]


def test_python_takes_bytes_too():
    ours, theirs = list(range(52)), list(range(52))
    stock.shuffle("python", ours, b"\x00\xff")
    random.Random(b"\x00\xff").shuffle(theirs)
    assert ours == theirs


def test_pick_and_fill_is_pythons_sample():
    cards, model = list(range(52)), Model("python-random", "randbelow", "pick-and-fill")
    model.shuffle(cards, model.seeded(5))
    assert cards == random.Random(5).sample(range(52), 52)


def test_java_collections_shuffle_is_the_jdks():
    cards = list(range(52))
    java_collections_shuffle(cards, -1)
    assert line(cards) == VECTORS["java"]["seeds"]["-1"]["deck 52"]


@pytest.mark.parametrize(
    ("name", "seed", "expected"),
    [
        ("numpy", -1, "a whole number from 0 up"),
        ("dotnet", 2**31, "a whole number from -2147483648 to 2147483647"),
        ("ruby", "text", "any whole number"),
        ("python", 1.5, "any whole number, or text"),
        ("pyhton", 1, "one of python, numpy"),
    ],
)
def test_what_a_runtime_would_refuse_is_refused(name, seed, expected):
    with pytest.raises(ValueError, match=f"expected {expected}"):
        stock.shuffle(name, [1, 2], seed)


@pytest.mark.parametrize("draw", DRAWS)
def test_every_draw_suits_every_generator(draw):
    for generator in GENERATORS:
        draws = Model(generator, draw, "fisher-yates").seeded(-7)
        for bound in (1, 2, 5, 8):
            assert {draws.below(bound) for _ in range(120)} == set(range(bound)), generator


@pytest.mark.parametrize(
    "draw", ["next-int", "randbelow", "masked", "lemire", "divided", "go-intn"]
)
def test_a_bound_wider_than_the_generator_is_refused_and_does_not_hang(draw):
    with pytest.raises(ValueError, match="out of range for this generator"):
        Model("microsoft-rand", draw, "fisher-yates").seeded(1).below(40_000)


class Script:
    """Given draws, then zeros. It notes the bounds."""

    def __init__(self, draws=()):
        self.draws, self.bounds = iter(draws), []

    def below(self, bound):
        self.bounds.append(bound)
        return next(self.draws, 0)


@pytest.mark.parametrize("size", [4, 5])
@pytest.mark.parametrize("name", [name for name in ALGORITHMS if "swap" not in name])
def test_each_fair_loop_reaches_every_order_once(name, size):
    ALGORITHMS[name](list(range(size)), dry_run := Script())
    orders = Counter()
    for draws in itertools.product(*map(range, dry_run.bounds)):
        ALGORITHMS[name](cards := list(range(size)), Script(draws))
        orders[tuple(cards)] += 1
    assert orders == Counter(itertools.permutations(range(size)))


def test_the_modules_examples():
    assert doctest.testmod(stock) == (0, 7)


def test_the_spec_describes_every_part_and_every_stock_shuffle():
    pages = ("stock.md", "stock-generators.md", "shuffles.md")
    stocks, generators, parts = ((SPEC / page).read_text("utf-8") for page in pages)
    for name, shuffle in stock.SHUFFLES.items():
        row = next(row for row in stocks.splitlines() if row.startswith(f"| `{name}` |"))
        model = shuffle.model
        assert row.endswith(f"| `{model.generator}` | `{model.draw}` | `{model.algorithm}` |")
    for name, generator in GENERATORS.items():
        row = next(row for row in generators.splitlines() if row.startswith(f"| [`{name}`]"))
        assert row.endswith(f"| {generator(42).next_int()} |")
    assert [name for name in (*DRAWS, *ALGORITHMS) if f"\n| `{name}` |" not in parts] == []
