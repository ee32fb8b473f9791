"""Rules that import-linter cannot hold, since tools/ is no package."""

import ast

import pytest

from harness import ROOT


def imports_the_cli(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            if any(f"{package}{it.name}.".startswith("deckcheck.cli.") for it in node.names):
                return True
    return False


@pytest.mark.parametrize(
    "line", ["import deckcheck.cli", "from deckcheck import cli", "from deckcheck.cli.a import b"]
)
def test_each_form_of_import_is_seen(line):
    assert imports_the_cli(f"def main():\n    {line}")


def test_no_tool_imports_the_command_line():
    tools = sorted((ROOT / "tools").rglob("*.py"))
    assert len(tools) > 10
    assert [path for path in tools if imports_the_cli(path.read_text("utf-8"))] == []
