"""The route of docs/keeping-deals.md: a game moves from Python to JavaScript."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from harness import ROOT, deckcheck, edit, flat

pytestmark = pytest.mark.slow

PAGE = (ROOT / "docs" / "keeping-deals.md").read_text("utf-8")
OUR_PYTHON = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


@pytest.fixture
def games(tmp_path):
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs node on PATH")
    for name in ("python-game", "js-game"):
        shutil.copytree(ROOT / "docs" / "examples" / name, tmp_path / name)
    return tmp_path


def first_try(games, old, new):
    shutil.copytree(games / "js-game", games / "first-try")
    edit(games / "first-try" / "python-random.js", old, new)


def test_the_page_shows_real_output(games):
    first_try(games, "fromKey(keyOf(seed))", "fromWord(Number(seed))")
    sessions = "".join(re.findall(r"```console\n(.*?)```", PAGE, re.DOTALL))
    statuses = []
    for session in sessions.split("$ deckcheck ")[1:]:
        line, _, shown = session.partition("\n")
        command, _, file = line.partition(" > ")
        done = deckcheck(*shlex.split(command), cwd=games, env=OUR_PYTHON)
        statuses.append(done.returncode)
        if file:
            (games / file).write_text(done.stdout, "utf-8")
        else:
            assert done.stdout == shown
    assert statuses == [0, 1, 0, 0, 0]


@pytest.mark.weekly
@pytest.mark.parametrize(
    ("old", "new", "explanation"),
    [
        ("Math.imul", "((a, b) => a * b)", "in JavaScript, use Math.imul"),
        ("Math.clz32(n)", "Math.clz32(n - 1)", "as many top bits as n - 1 has"),
        ("keyOf(seed));", "keyOf(BigInt(Number(seed))));", "passes through a double"),
    ],
)
def test_other_natural_mistakes_in_javascript_are_explained(games, old, new, explanation):
    first_try(games, "", "")
    source = games / "first-try" / "python-random.js"
    source.write_text(source.read_text("utf-8").replace(old, new), "utf-8")
    seeds = ("--seed-file", "python-game/saved-seeds.txt")
    old_game = "python python-game/game.py {seed}"
    done = deckcheck(
        "compare", old_game, "node first-try/game.js {seed}", *seeds, cwd=games, env=OUR_PYTHON
    )
    assert done.returncode == 1
    assert explanation in flat(done.stdout)


def test_the_manifest_holds_the_game_to_pythons_shuffle(games):
    edit(games / "js-game" / "port.toml", "language", "budget = 1\nlanguage")
    done = deckcheck("run", "./js-game", "--only", "shuffle.matches", cwd=games)
    assert done.returncode == 0, done.stdout
