import json

import pytest
from click.testing import CliRunner

from deckcheck.cli.commands.list import command
from deckcheck.matrix.ports import nearby

MANIFEST = """format = 1
spec = 1
language = "any"
notation = "canonical"
commands.run = ["./driver"]
[classic]
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def add_port(folder, more=""):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "port.toml").write_text(MANIFEST + more)


def listed(*arguments):
    return CliRunner().invoke(command, arguments, catch_exceptions=False).stdout


def rows():
    return {line.split()[0]: line.split(None, 2)[1:] for line in listed().splitlines() if line}


def test_ports_under_the_current_folder_are_listed_as_they_must_be_typed(tmp_path):
    for name in (".", "python", "games/poker/deck", ".hidden", "node_modules/x", "env/lib/x"):
        add_port(tmp_path / name)
    (tmp_path / "env" / "pyvenv.cfg").touch()
    (tmp_path / "games" / "loop").symlink_to(tmp_path)
    found = [name for name in rows() if name.startswith(".")]
    assert found == [".", "./games/poker/deck", "./python"]
    listing = json.loads(listed("--json"))
    assert [port["argument"] for port in listing["ports"][-3:]] == found
    assert "deck" not in [job["name"] for job in listing["jobs"]]


def test_a_bad_manifest_and_a_missing_tool_are_shown(tmp_path):
    add_port(tmp_path / "bad", "colour = 1\n")
    add_port(tmp_path / "lacking", '[tools.x]\ncommand = "no-such-cc"\n')
    shown = rows()
    assert shown["./bad"][0] == "invalid"
    assert "unknown key `colour`" in shown["./bad"][1]
    assert shown["./lacking"] == ["missing", "no-such-cc is not installed"]


def test_listing_runs_nothing_of_a_port_that_was_only_found(tmp_path):
    add_port(tmp_path / "theirs", '[tools.x]\ncommand = "touch"\nversion = ["ran"]\n')
    assert "./theirs" in listed() + listed("--json")
    assert not (tmp_path / "ran").exists()


def test_the_search_stops_at_its_limit_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(nearby, "MAX_FOLDERS", 3)
    add_port(tmp_path / "a" / "b" / "far")
    add_port(tmp_path / "near")
    assert [name for name in rows() if name.startswith(".")] == ["./near"]
    assert "folders were searched" in listed()


def test_stock_shuffles_are_listed_unless_ports_are_named():
    assert rows()["stock:python"] == ["ready", "random.Random(seed).shuffle(cards)"]
    assert [line.split()[0] for line in listed("perl").splitlines()] == ["perl"]
