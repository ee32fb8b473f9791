"""What a release promised keeps working. `format-1/` holds files as that release wrote them."""

import inspect
import json
import pkgutil
import shutil
import tomllib
from importlib.metadata import entry_points
from pathlib import Path

import click
import msgspec
import pytest

from deckcheck import AuditResults, spec
from deckcheck.cli import deckcheck as commands
from deckcheck.matrix.model.scenario_file import read_scenario
from deckcheck.matrix.ports.port import find_port
from deckcheck.reports.html import html_report
from deckcheck.reports.json_file import encode
from deckcheck.results.run import ProofResults, RunResults, TallyResults
from deckcheck.support.errors import ExitStatus
from harness import ROOT, deckcheck
from refdeck import classic

HERE = Path(__file__).parent
PROMISED = tomllib.loads((HERE / "surface.toml").read_text("utf-8"))
STORED = HERE / "format-1"
RESULTS = {"run": RunResults, "tally": TallyResults, "prove": ProofResults, "audit": AuditResults}


@pytest.mark.parametrize("name", PROMISED["commands"])
def test_commands_and_options(name):
    """An option that takes a value ends in `=`."""
    command = commands.get_command(click.Context(commands), name)
    options = [each for each in command.params if isinstance(each, click.Option)]
    offered = {word if each.is_flag else f"{word}=" for each in options for word in each.opts}
    assert offered >= set(PROMISED["commands"][name])
    assert {word for each in options if each.required for word in each.opts} <= {
        *("--port", "--seed", "--language")
    }


@pytest.mark.parametrize("name", PROMISED["python"])
def test_python_names(name):
    """A keyword-only parameter starts with `*`, and an optional one ends in `=`."""
    found, promised = pkgutil.resolve_name(name), PROMISED["python"][name]
    if not promised:
        assert found is not None
        return
    signature = inspect.signature(found)
    positional = [each.strip("=") for each in promised if not each.startswith("*")]
    keywords = dict.fromkeys(each.strip("*=") for each in promised if each.startswith("*"))
    assert list(signature.parameters)[: len(positional)] == positional
    signature.bind(*positional, **keywords)
    signature.bind(*(each for each in promised if not each.endswith("=")))


def test_exit_statuses_and_entry_points():
    assert [int(status) for status in ExitStatus] == [0, 1, 2, 130]
    (script,) = entry_points(group="console_scripts", name="deckcheck")
    (plugin,) = entry_points(group="pytest11", name="deckcheck")
    assert (script.value, plugin.value) == ("deckcheck.cli:main", "deckcheck.pytest_plugin")


def test_names_in_manifests_and_scenarios():
    for table, names in PROMISED["models"].items():
        assert set(getattr(classic, table)) >= set(names)
    assert set(spec.requirements()) >= set(PROMISED["spec"]["requirements"])
    assert set(spec.notation_names()) >= set(PROMISED["spec"]["notations"])


def paths_in(node, schema, prefix=""):
    if "$ref" in node:
        node = schema["$defs"][node["$ref"].rpartition("/")[2]]
    for inner in (*node.get("anyOf", ()), node.get("items"), node.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from paths_in(inner, schema, prefix)
    for field, inner in node.get("properties", {}).items():
        yield prefix + field
        yield from paths_in(inner, schema, f"{prefix}{field}.")


@pytest.mark.parametrize("kind", RESULTS)
def test_json_fields(kind):
    schema = msgspec.json.schema(RESULTS[kind])
    assert set(paths_in(schema, schema)) >= set(PROMISED["json"][kind])


def holds_all_of(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds_all_of(whole[key], part[key]) for key in part)
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds_all_of, whole, part))
    return whole == part


@pytest.mark.parametrize("kind", RESULTS)
def test_stored_results_open_whole(kind):
    stored = (STORED / "results" / f"{kind}.json").read_bytes()
    results = msgspec.json.decode(stored, type=RESULTS[kind])
    assert holds_all_of(json.loads(encode(results)), json.loads(stored))
    assert "</html>" in html_report(results)


def test_stored_runs_are_compared_and_merged():
    run = STORED / "results" / "run.json"
    assert deckcheck("diff", run, run).returncode == 0
    assert deckcheck("merge", run, "--expect", STORED / "list.json").returncode == 0


@pytest.mark.parametrize("path", sorted(STORED.glob("manifests/*")), ids=lambda path: path.stem)
def test_stored_manifests_open(path, tmp_path):
    port = find_port(str(shutil.copy(path, tmp_path / "port.toml")))
    assert "classic" in port.shuffles
    assert port.serves_whole_core


@pytest.mark.slow
def test_a_stored_manifest_still_runs_its_port(tmp_path):
    folder = shutil.copytree(ROOT / "ports" / "perl", tmp_path / "perl")
    shutil.copy(STORED / "manifests" / "perl.toml", folder / "port.toml")
    assert deckcheck("run", folder, "--seeds", 20, "--decks", 100, "--search", 2).returncode == 0


@pytest.mark.parametrize("path", sorted(STORED.glob("*.scenario")), ids=lambda path: path.stem)
def test_stored_scenarios_replay(path):
    assert len(read_scenario(path).steps) == path.read_text("utf-8").count("\n> ")
    assert deckcheck("replay", path, "python").returncode == 0


def test_a_stored_notation_is_written_and_read(tmp_path):
    (tmp_path / "cards").write_text("As Qh")
    french = deckcheck("normalize", tmp_path / "cards", "--to", STORED / "notation.toml").stdout
    assert french == "As de Pique, Dame de Cœur\n"
    (tmp_path / "cards").write_text(french, "utf-8")
    back = deckcheck("normalize", tmp_path / "cards", "--notation", STORED / "notation.toml")
    assert back.stdout == "As Qh\n"


def test_a_stored_vocabulary_opens_whole():
    from deckcheck.audit.notations.vocabulary import Language
    from deckcheck.support.files import read_toml

    language = msgspec.to_builtins(read_toml(STORED / "vocabulary.toml", Language))
    stored = tomllib.loads((STORED / "vocabulary.toml").read_text("utf-8"))
    assert holds_all_of(json.loads(json.dumps(language)), stored)


def test_a_stored_seed_file_opens(tmp_path):
    (tmp_path / "seeds").write_text((STORED / "saved-seeds.txt").read_text().replace("-", ""))
    done = deckcheck("compare", "python", "perl", "--seed-file", tmp_path / "seeds")
    assert (done.returncode, "4 seeds" in done.stdout) == (0, True)
