"""The route of docs/keeping-deals.md: a game moves from Java to Python and keeps its deals."""

import random
import re
import shutil

import pytest

from harness import ROOT, VECTORS, deckcheck, edit, require

PAGE = (ROOT / "docs" / "keeping-deals.md").read_text("utf-8")
SAVED_SEEDS = ("--seed-file", "java-game/saved-seeds.txt")
KNOWN_DECKS = VECTORS["java collections shuffle"]

RUNNING_ON = "return partial(JAVA.shuffle, draws=JAVA.seeded(seed))"
OTHER_MOVES = {
    "naive-game": "import random; return random.Random(seed).shuffle",
    "one-shuffle-game": (
        "from refdeck.classic import java_collections_shuffle; "
        "return partial(java_collections_shuffle, seed=seed)"
    ),
}


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """A folder with both examples, and copies of the Python one that shuffle in other ways."""
    require(str(ROOT / "docs" / "examples" / "java-game"))
    folder = tmp_path_factory.mktemp("games")
    for name in ("java-game", "python-game"):
        shutil.copytree(ROOT / "docs" / "examples" / name, folder / name)
    for name, move in OTHER_MOVES.items():
        shutil.copytree(folder / "python-game", folder / name)
        edit(folder / name / "deck.py", RUNNING_ON, move)
    return folder


@pytest.mark.parametrize("game", ["./java-game", "./python-game"])
def test_each_example_conforms(games, game):
    done = deckcheck("run", "--strict", game, cwd=games)
    assert done.returncode == 0, done.stdout
    assert " ".join(KNOWN_DECKS["42"].split()[:3]) in done.stdout


def test_the_naive_move_is_caught_at_the_first_saved_seed(games):
    seed = 1718900000123
    cards = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
    random.Random(seed).shuffle(cards)
    done = deckcheck("compare", "./java-game", "./naive-game", *SAVED_SEEDS, cwd=games)
    assert done.returncode == 1
    assert f"differ at seed {seed}, card 1" in done.stdout
    assert " ".join(cards[:5]) in done.stdout


@pytest.mark.parametrize("game", ["./python-game", "./one-shuffle-game"])
@pytest.mark.parametrize("seeds", [SAVED_SEEDS, ()], ids=["saved-seeds", "usual-seeds"])
def test_shuffling_as_java_does_keeps_the_deals(games, game, seeds):
    done = deckcheck("compare", "./java-game", game, *seeds, cwd=games)
    assert done.returncode == 0, done.stdout
    assert "deal the same cards" in done.stdout


def test_run_catches_a_generator_that_restarts_for_the_second_shuffle(games):
    done = deckcheck("run", "./one-shuffle-game", "--only", "shuffle.matches", cwd=games)
    assert done.returncode == 1
    assert "shuffle.matches" in done.stdout


def test_the_page_shows_real_output(games):
    sessions = re.findall(r"```console\n\$ deckcheck (.*?)\n(.*?)```", PAGE, re.DOTALL)
    assert len(sessions) == 2
    for command, output in sessions:
        assert deckcheck(*command.split(), cwd=games).stdout == output


def test_the_pages_code_gives_javas_deck_on_its_first_shuffle():
    once, running_on = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    for code in (once, running_on.removesuffix("java.shuffle(cards, draws)\n")):
        cards = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
        exec(code, {"cards": cards, "seed": 42})
        assert " ".join(cards) == KNOWN_DECKS["42"]
