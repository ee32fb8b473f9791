"""Nothing is installed unless the user agrees."""

import io
import sys

import pytest

import check
import lint_ports
import lint_sources
from deckcheck.matrix.ports.port import find_port
from harness import copy_port, require

APT = ["sudo", "apt-get", "install", "-y", "gcc"]


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stdin", "agreed", "installs"),
    [
        (io.StringIO("y\n"), False, False),
        (Keyboard("\n"), False, False),
        (Keyboard(""), False, False),
        (Keyboard("y\n"), False, True),
        (io.StringIO(), True, True),
    ],
    ids=["no terminal", "enter", "end of input", "yes", "--yes"],
)
def test_installing_needs_consent(stdin, agreed, installs, fp, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", stdin)
    fp.register(["sudo", "apt-get", "update", "-qq"])
    fp.register(APT)
    assert check.install(["gcc is not installed"], APT, agreed=agreed) == installs
    assert fp.call_count(APT) == installs
    assert "To install: sudo apt-get install -y gcc" in capsys.readouterr().err


@pytest.mark.slow
def test_a_compilers_warning_fails_the_lint(tmp_path, capsys):
    folder = copy_port("c", tmp_path, ("card.c", "    printf(", "    int unused;\n    printf("))
    assert not lint_ports.is_clean(find_port(str(folder)))
    assert "unused" in capsys.readouterr().out


@pytest.mark.parametrize(("body", "clean"), [("", True), ("int unused;", False)])
def test_a_warning_outside_the_ports_fails_the_lint(body, clean, tmp_path):
    require("c")
    (tmp_path / "new.c").write_text(f"void f(void) {{ {body} }}\n")
    assert lint_sources.is_clean(tmp_path) == clean
