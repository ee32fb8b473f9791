import json
import subprocess
import sys
from pathlib import Path

import pytest

import refdeck
from refdeck import STANDARD_ORDER, Deck, Xoshiro256, deal_for_seed
from refdeck.classic import Model, java_collections_shuffle

VECTORS = json.loads((Path(__file__).parents[2] / "spec" / "vectors.json").read_text("utf-8"))


def line(items):
    return " ".join(map(str, items))


@pytest.mark.parametrize(("seed", "known"), VECTORS["standard"].items())
def test_each_layer_of_the_standard_shuffle(seed, known):
    generator = Xoshiro256(int(seed))
    assert line(generator.state) == line(known["state"])
    assert line(generator.next_output() for _ in range(4)) == line(known["outputs"])
    for bound, draws in known["draws"].items():
        generator = Xoshiro256(int(seed))
        assert line(generator.below(int(bound)) for _ in range(8)) == draws
    assert line(deal_for_seed(int(seed))) == known["deck"]


def test_the_generator_runs_on():
    deck, generator = Deck(), Xoshiro256(42)
    deck.shuffle(generator)
    deck.shuffle(generator)
    assert line(deck.cards) == VECTORS["standard twice"]


@pytest.mark.parametrize("name", VECTORS["classic"])
def test_the_classic_models(name):
    known = VECTORS["classic"][name]
    model = Model(known["generator"], known["draw"], known["algorithm"])
    for seed, deck in known["decks"].items():
        cards = [rank + suit for suit in known["suits"] for rank in known["ranks"]]
        draws = model.seeded(int(seed))
        model.shuffle(cards, draws)
        assert line(cards) == deck
        if seed == "42":
            model.shuffle(cards, draws)
            assert line(cards) == known["twice"]


@pytest.mark.parametrize(("seed", "deck"), VECTORS["java collections shuffle"].items())
def test_java_collections_shuffle(seed, deck):
    cards = list(STANDARD_ORDER)
    java_collections_shuffle(cards, int(seed))
    assert line(cards) == deck


def test_an_unknown_part_is_named():
    with pytest.raises(ValueError, match="unknown draw 'rounded': expected one of scaled"):
        Model("drand48", "rounded", "fisher-yates")


def test_the_library_needs_only_the_standard_library():
    home = str(Path(refdeck.__file__).parents[1])
    program = f"import sys; sys.path.append({home!r}); import refdeck.classic"
    assert subprocess.run([sys.executable, "-I", "-S", "-B", "-c", program]).returncode == 0
