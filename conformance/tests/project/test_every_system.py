"""What must hold on Windows and macOS too. `tox -e wine` and the workflow run this file there."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from deckcheck.matrix.ports import sources
from deckcheck.matrix.ports.manifest import Tool
from deckcheck.matrix.ports.port import BUNDLED
from deckcheck.matrix.ports.toolchain import find_tools
from deckcheck.spec import SPEC_FOLDER
from deckcheck.support import processes
from harness import COMMAND, ROOT, column_of, copy_port, deckcheck, edit, flat, python_port

pytestmark = pytest.mark.slow

ON_WINDOWS = sys.platform == "win32"
PROGRAM = """
import random
random.seed(1)
deck = [rank + suit for suit in "♠♥♦♣" for rank in "A23456789TJQK"]
for _ in range(300):
    deck.sort()
    for i in range(52):
        j = random.randrange({}, 52)
        deck[i], deck[j] = deck[j], deck[i]
    print(*deck)
"""


def test_the_python_port_passes_and_every_report_is_written(tmp_path):
    kinds = ("json", "html", "junit", "markdown")
    options = [word for kind in kinds for word in (f"--{kind}", f"my report.{kind}")]
    done = deckcheck("run", "python", "--seeds", 100, "--search", 5, *options, cwd=tmp_path)
    assert done.returncode == 0, done.stdout
    (column,) = json.loads((tmp_path / "my report.json").read_bytes())["columns"]
    assert {cell["status"] for cell in column["cells"]} == {"pass", "not claimed"}
    assert len(list(tmp_path.iterdir())) == len(kinds)


def test_a_broken_port_fails_and_its_case_can_be_replayed(tmp_path):
    folder = copy_port("python", tmp_path, ("refdeck/standard.py", "7C15", "7C17"))
    saved = tmp_path / "saved"
    done = deckcheck("run", folder, "--only", "generator.seeding", "--save-failures", saved)
    assert done.returncode == 1
    assert deckcheck("replay", next(saved.iterdir()), folder).returncode == 1


@pytest.mark.parametrize(("lowest", "status"), [("i", 0), ("0", 1)], ids=["fair", "biased"])
def test_an_audit_of_a_program(lowest, status, tmp_path):
    (tmp_path / "deal.py").write_text(PROGRAM.format(lowest), "utf-8")
    done = deckcheck("audit", "--runs", 1, "--", sys.executable, "deal.py", cwd=tmp_path)
    assert done.returncode == status, done.stdout + done.stderr


def test_a_port_with_no_driver():
    column = column_of(ROOT / "docs" / "examples" / "seeded-program", "shuffle.matches", seeds=5)
    assert [cell.status for cell in column.cells if cell.shuffle == "classic"] == ["pass"]


def test_a_port_that_hangs_is_stopped(tmp_path):
    folder = python_port(tmp_path, "time.sleep(600)")
    (cell,) = column_of(folder, "protocol.hello", timeout=0.5, explain=False).cells
    assert cell.failure.kind == "hang"


def test_a_child_is_stopped_even_after_its_parent_has_ended():
    sleep = [sys.executable, "-c", "import time; time.sleep(600)"]
    parent = f"import subprocess; print(subprocess.Popen({sleep!r}).pid)"
    process = processes.start([sys.executable, "-c", parent])
    assert int(process.stdout.readline()) != process.pid
    process.wait()
    processes.stop(process)
    # The pipe ends only when the child, which shares it, has gone.
    assert process.communicate(timeout=60)[0] == b""


@pytest.mark.parametrize("program", ["{build}/driver", "./driver"])
def test_a_new_port_starts_its_driver(program, tmp_path):
    assert deckcheck("new-port", "mine", "--language", "zig", cwd=tmp_path).returncode == 0
    folder = tmp_path / "mine"
    edit(folder / "port.toml", '"{build}/driver"', f'"{program}"')
    shutil.copytree(BUNDLED / "python", folder / "inner")
    command = f'"{sys.executable}" inner/driver.py'
    if ON_WINDOWS:
        (folder / "driver.cmd").write_text(f"@{command}\n")
    else:
        (folder / "driver").write_text(f"#!/bin/sh\n{command}\n")
        (folder / "driver").chmod(0o755)
    assert [cell.status for cell in column_of(folder, "protocol.hello").cells] == ["pass"]


def test_redirected_output_keeps_its_suit_symbols(tmp_path):
    folder = copy_port("python", tmp_path, ("port.toml", "The reference library", "A♠"))
    assert "A♠" in deckcheck("list", folder).stdout


@pytest.mark.parametrize("arguments", ["deal --port python --seed 0 --count 999999", "--help"])
def test_a_closed_pipe_is_no_error(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*COMMAND, *arguments.split()],
        stdin=subprocess.PIPE,
        stdout=writing,
        stderr=subprocess.PIPE,
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_quoted_compiler_is_found(monkeypatch):
    monkeypatch.setenv("MY_CC", f'"{sys.executable}" -I')
    found = find_tools({"cc": Tool(command="gcc", env="MY_CC")}).found["cc"]
    assert found.command == (sys.executable, "-I")


def test_a_checkout_with_other_line_ends_has_the_same_digest(tmp_path):
    copies = [shutil.copytree(folder, tmp_path / folder.name) for folder in (SPEC_FOLDER, BUNDLED)]
    for path in (path for copy in copies for path in sources.source_files(copy)):
        if b"\0" not in (text := path.read_bytes()):
            path.write_bytes(text.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert sources.digest(copies) == sources.suite_digest()


@pytest.mark.skipif(not ON_WINDOWS, reason="the C port runs everywhere else")
def test_a_port_that_needs_posix_is_not_run_even_with_a_compiler():
    done = deckcheck("run", "c", env={"CC": sys.executable})
    assert done.returncode == 2
    assert "it is written for posix, and this is windows" in flat(done.stdout)
