"""The distribution, installed far from the checkout."""

import os
import subprocess
import sys
import sysconfig

import pytest

from checkouts import shell
from harness import ROOT, copy_port, require


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


@pytest.mark.slow
def test_a_wheel_built_from_the_sdist_works_read_only_under_a_path_with_spaces(tmp_path):
    require("c")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    home, work = tmp_path / "my env", tmp_path / "my work"
    work.mkdir()
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    run(sys.executable, "-m", "venv", "--without-pip", home)
    python = home / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel, env=env)
    # The dependencies are borrowed, so that the test needs no network.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    run("chmod", "-R", "a-w", home)
    before = snapshot(home)
    try:
        command, here = home / "bin" / "deckcheck", {"cwd": work, "env": env}
        assert str(home) in run(command, "new-port", "my-port", "--language", "c", **here)
        assert os.stat(work / "my-port" / "deck.c").st_mode & 0o200  # noqa: PTH116
        assert "MIT License" in (work / "my-port" / "LICENSE").read_text()
        assert list(packages.glob("deckcheck/data/kits/*/*"))
        (metadata,) = packages.glob("deckcheck-*.dist-info/METADATA")
        assert "License-Expression: MIT" in metadata.read_text("utf-8")
        options = "--only", "deck", "--html", "out.html"
        output = run(command, "run", "./my-port", "perl", "python", *options, **here)
        assert "3 of 3 ports compared" in output
        assert run(command, "normalize", input="Dame de Cœur\n", **here) == "Qh\n"
        assert snapshot(home) == before
    finally:
        run("chmod", "-R", "u+w", home)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("version", "when_asked"),
    [
        ("6.2.5", "needs pytest 7 or later"),
        pytest.param("7.0.0", "1 passed", marks=pytest.mark.weekly),
    ],
)
def test_an_old_pytest_is_not_disturbed(version, when_asked, tmp_path):
    old, work = tmp_path / "old", tmp_path / "work"
    run(sys.executable, "-m", "pip", "install", "--no-compile", "-t", old, f"pytest=={version}")
    copy_port("python", work)
    (work / "test_theirs.py").write_text("def test_theirs():\n    assert 1 + 1 == 2\n")
    # Our other plugins would not load under it.
    script = f'PYTHONPATH="{old}:$PYTHONPATH" python -m pytest -p deckcheck.pytest_plugin'
    plain, asked = (
        shell(script + options, work, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1)
        for options in ("", " --deckcheck -k protocol.hello")
    )
    assert (plain.returncode, f"pytest-{version}" in plain.stdout) == (0, True)
    assert when_asked in asked.stdout + asked.stderr
