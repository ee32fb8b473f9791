import re
import shutil
import subprocess
import sys

import pytest

from deckcheck import spec
from deckcheck.matrix.ports.port import bundled_ports, find_port
from deckcheck.matrix.scaffolding import create_port
from deckcheck.support.errors import CannotCheck
from harness import ROOT, copy_port, deckcheck, edit, flat, python_port, require, weekly_but

EXAMPLE = ROOT / "tools" / "mutation" / "no-model"
LANGUAGES = {port.manifest.language: port.name for port in bundled_ports()}
SLOW_TO_BUILD = {"cpp", "java", "rust"}


@pytest.mark.slow
@pytest.mark.parametrize("language", weekly_but(LANGUAGES.keys() - SLOW_TO_BUILD, LANGUAGES))
def test_a_new_port_passes_as_it_comes(language, tmp_path):
    require(LANGUAGES[language])
    parent = tmp_path / "with spaces"
    assert deckcheck("new-port", "mine", "--language", language, "--dir", parent).returncode == 0
    assert deckcheck("run", "./mine", "--only", "deck", cwd=parent).returncode == 0
    to_replace = re.findall("Replace `(.*?)`", (parent / "mine" / "README.md").read_text())
    manifest = find_port(str(parent / "mine")).manifest
    assert to_replace == list(manifest.library[:1])
    assert all((parent / "mine" / name).is_file() for name in to_replace)
    assert not manifest.reference


@pytest.mark.slow
def test_another_language_gets_a_checklist_and_a_first_step(tmp_path):
    assert deckcheck("new-port", "mine", "--language", "Zig", cwd=tmp_path).returncode == 0
    checklist = (tmp_path / "mine" / "README.md").read_text()
    assert all(f"- [ ] **{name}**" in checklist for name in spec.requirements())
    done = deckcheck("run", "./mine", cwd=tmp_path)
    assert done.returncode == 1
    assert "This is the next step: number 1 of" in done.stdout


@pytest.mark.slow
def test_an_unfinished_port_is_told_its_next_step_and_no_more(tmp_path):
    statement = 'if request.split()[0] not in ("hello", "name"): return "= error unsupported\\n"'
    output = deckcheck("run", python_port(tmp_path, statement)).stdout
    for part in (
        "deck.load",
        "number 3 of",
        "sent load 51 22 0",
        "expected = ok",
        "got = error unsupported",
    ):
        assert part in flat(output)
    assert len(output.splitlines()) < 20


@pytest.mark.parametrize(
    "name", ["", ".", "..", "../up", "a/b", "a\\b", "-x", "a@b", "a\nb", ".hidden"]
)
def test_a_name_must_be_a_plain_folder_name(name, tmp_path):
    with pytest.raises(CannotCheck, match="is not a plain folder name"):
        create_port(name, "c", tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_is_never_overwritten(tmp_path):
    (tmp_path / "mine").mkdir()
    assert deckcheck("new-port", "mine", "--language", "c", cwd=tmp_path).returncode == 2
    assert not list((tmp_path / "mine").iterdir())


@pytest.mark.slow
def test_a_ports_own_scenarios_are_run(tmp_path):
    folder = copy_port("python", tmp_path)
    (folder / "scenarios").mkdir()
    scenario = folder / "scenarios" / "mine.scenario"
    scenario.write_text("format: 1\n> load 7h\n> deal 1\n7h\n")
    assert "1 passed" in deckcheck("run", folder, "--only", "port.own").stdout
    edit(scenario, "\n7h", "\n8h")
    done = deckcheck("run", folder, "--only", "port.own")
    assert (done.returncode, "card 1 is 7h, expected 8h" in done.stdout) == (1, True)
    edit(scenario, "\n8h", "\n8x")
    assert deckcheck("run", folder, "--only", "deal").returncode == 2


def run_pytest(folder, *options):
    command = [sys.executable, "-m", "pytest", "-q", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


@pytest.mark.slow
def test_a_users_pytest_collects_their_port_only_when_asked(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "my-port")
    assert "no tests ran" in run_pytest(tmp_path)
    assert "1 passed" in run_pytest(tmp_path, "--deckcheck", "-k", "deal.past-end")
    edit(folder / "deck.py", "dealt[seat::players]", "dealt[seat::players][::-1]")
    (tmp_path / "pytest.ini").write_text("[pytest]\ndeckcheck = true\n")
    output = run_pytest(tmp_path, "-n", "1", "-k", "deal.hands or card.names")
    assert "1 failed, 1 passed" in output
    assert "card 1 is" in output
