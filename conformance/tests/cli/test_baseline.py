"""`run --baseline`, as a CI job uses it."""

import pytest

from harness import deckcheck, edit, flat

MANIFEST = """\
format = 1
spec = 1
language = "python"
notation = "canonical"
commands.deal = ["{python}", "-S", "deal.py", "{seed}"]
budget = 2
"""
PROGRAM = """\
import random, sys
deck = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
random.Random(sys.argv[1]).shuffle(deck)
print(*deck)
"""


@pytest.mark.slow
def test_a_shuffle_with_no_model_that_deals_differently_shows_in_every_report(tmp_path):
    game = tmp_path / "game"
    game.mkdir()
    (game / "port.toml").write_text(MANIFEST)
    (game / "deal.py").write_text(PROGRAM)
    run = ["run", "game", "--only", "shuffle.repeatable", "--seeds", "10"]
    deckcheck(*run, "--json", "before.json", cwd=tmp_path)
    edit(game / "deal.py", "print(", "deck.reverse()\nprint(")
    files = ["--json", "after.json", "--html", "r.html", "--markdown", "r.md", "--badge", "r.svg"]

    done = deckcheck(*run, "--baseline", "before.json", *files, cwd=tmp_path)
    diff = deckcheck("diff", "before.json", "after.json", cwd=tmp_path)

    assert (done.returncode, diff.returncode) == (0, 0)
    written = [(tmp_path / name).read_text("utf-8") for name in ("r.html", "r.md")]
    for text in (done.stdout, diff.stdout, *written):
        assert "deals changed" in flat(text)
        assert "With seed " in text
        assert "No result changed" not in text
    assert "passed" in (tmp_path / "r.svg").read_text("utf-8")


@pytest.mark.slow
def test_a_bad_baseline_is_refused_before_the_run(tmp_path):
    (tmp_path / "before.json").write_text("{")

    done = deckcheck("run", "python", "--baseline", "before.json", cwd=tmp_path)

    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("deckcheck: before.json: line 1")
