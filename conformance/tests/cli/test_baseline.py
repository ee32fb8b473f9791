"""`run --baseline`, as a CI job uses it."""

import shutil

import pytest

from harness import ROOT, deckcheck, edit, flat


@pytest.mark.slow
def test_a_shuffle_with_no_model_that_deals_differently_shows_in_every_report(tmp_path):
    game = shutil.copytree(ROOT / "docs/examples/python-game", tmp_path / "game")
    manifest = (game / "port.toml").read_text("utf-8")
    (game / "port.toml").write_text(manifest.partition("[classic]")[0] + "[classic]\n", "utf-8")
    run = ["run", "game", "--only", "deal"]
    deckcheck(*run, "--json", "before.json", cwd=tmp_path)
    edit(game / "deck.py", "permute(self.cards)", "permute(self.cards); self.cards.reverse()")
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
