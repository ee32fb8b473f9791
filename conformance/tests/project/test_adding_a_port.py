"""Putting a folder in ports/ is all that it takes to add a port."""

import ast
import re
import shutil
from pathlib import Path

import pytest

from checkouts import copy_project, shell
from deckcheck.matrix.ports.port import bundled_names
from harness import ROOT, require

NEW_PORTS = Path(__file__).with_name("new_ports")
# How a test comes to depend on which ports there are.
USES_ALL_PORTS = r"bundled_(names|ports)\(|chosen_ports\(\[\]\)|deckcheck\('(list|run)'(, '-|\))"


def names_of_tests_on_all_ports(path):
    """Those that list the ports, directly or through a constant or a helper of their module."""
    signs = [USES_ALL_PORTS]
    for node in ast.parse(path.read_text("utf-8")).body:
        if not re.search("|".join(signs), ast.unparse(node)):
            continue
        if isinstance(node, ast.Assign):
            signs += [rf"\b{it.id}\b" for it in node.targets if isinstance(it, ast.Name)]
        elif isinstance(node, ast.FunctionDef) and node.name.startswith("test_"):
            yield f"{path.relative_to(ROOT)}::{node.name}"
        elif isinstance(node, ast.FunctionDef):
            signs.append(rf"\b{node.name}\b")


@pytest.mark.slow
def test_the_tests_that_go_through_all_ports_pass_with_new_ones(tmp_path):
    copy_project(tmp_path, "ports", "docs", "conformance/tests")
    added = sorted(path.name for path in NEW_PORTS.iterdir())
    for name in added:
        require(str(NEW_PORTS / name))
        shutil.copytree(NEW_PORTS / name, tmp_path / "ports" / name)
    files = sorted({*ROOT.glob("[!.]*/tests/**/test_*.py")} - {Path(__file__)})
    tests = [name for path in files for name in names_of_tests_on_all_ports(path)]
    assert len(tests) > 5
    # The present ports' own cases are run elsewhere, and building them all again is slow.
    new_cases = " and ".join(f"not [{name}]" for name in bundled_names())
    quick = "(not slow or added- or [ruby]) and not fair."
    selected = " ".join([*tests, *(f"ports/{name}" for name in added)])
    done = shell(f"pytest -v -k '{quick} and {new_cases}' {selected}", tmp_path, project=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert all(f"ports/{name}/port.toml::" in done.stdout for name in added)
