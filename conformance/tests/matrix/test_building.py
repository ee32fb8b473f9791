import os
import shutil
import subprocess
import sys

import pytest

from deckcheck.matrix.ports import sources
from deckcheck.matrix.ports.manifest import Tool
from deckcheck.matrix.ports.toolchain import find_tools
from deckcheck.support.errors import CannotCheck
from harness import COMMAND, column_of, copy_port, deckcheck, edit

ABSENT = (
    "port.toml",
    "",
    '[tools.x]\ncommand = "no-such-cc"\n'
    'install = { apt = "x-dev", dnf = "x-dev", brew = "x-dev" }\n',
)


@pytest.fixture
def compiler(tmp_path, monkeypatch):
    """A program that is found on PATH. Only its version probe is faked: nothing kills that."""
    path = tmp_path / "bin" / "fakec"
    path.parent.mkdir()
    path.touch(0o755)
    monkeypatch.setenv("PATH", str(path.parent), prepend=os.pathsep)
    return str(path)


@pytest.mark.parametrize(
    ("printed", "status", "problem"),
    [
        ("Picked up JAVA_TOOL_OPTIONS: -Xmx1g\nfakec 17.0.2\n", 0, None),
        ('fakec version "1.8.0_292"\n', 0, "fakec is older than 17"),
        ("No runtime is installed\n", 1, "`fakec --version` fails"),
    ],
)
def test_a_tool_is_probed(printed, status, problem, compiler, fp):
    fp.register([compiler, "--version"], stdout=b"", stderr=printed.encode(), returncode=status)
    toolchain = find_tools({"cc": Tool(command="fakec", at_least="17")})
    assert toolchain.versions == ({} if problem else {"cc": "fakec 17.0.2"})
    assert (toolchain.problem or "").startswith(problem or "")


def test_the_environment_chooses_the_tool_and_its_version_is_remembered(compiler, fp, monkeypatch):
    monkeypatch.setenv("MY_CC", "fakec -m64")
    fp.register([compiler, "-m64", "--version"], stdout=b"fakec 3\n", stderr=b"")
    tools = {"cc": Tool(command="gcc", env="MY_CC")}
    assert find_tools(tools).found["cc"].command == (compiler, "-m64")
    assert find_tools(tools, remembered=True).versions == {"cc": "fakec 3"}
    assert len(fp.calls) == 1


def test_a_named_port_without_its_toolchain_is_not_run(tmp_path):
    done = deckcheck("run", copy_port("python", tmp_path, ABSENT), "perl", "--only", "deal")
    assert done.returncode == 2
    assert "no-such-cc is not installed. To install: " in done.stdout
    assert "x-dev" in done.stdout
    assert done.stdout.splitlines()[-1].startswith("1 of 2 ports compared")


@pytest.mark.parametrize(
    ("tools", "options", "status"), [([], [], 2), (["perl"], [], 0), (["perl"], ["--strict"], 2)]
)
def test_missing_toolchains_in_a_default_run(tools, options, status, tmp_path):
    for tool in tools:
        (tmp_path / tool).symlink_to(shutil.which(tool))
    bare = {"PATH": str(tmp_path), "JAVA_HOME": "", "CC": "", "CXX": ""}
    done = deckcheck("run", "--only", "deal", *options, env=bare)
    assert done.returncode == status
    assert "gcc is not installed" in done.stdout


def counting_builds(tmp_path, *more):
    log = tmp_path / "builds"
    note = f"import time; open({str(log)!r}, 'a').write('x'); time.sleep(0.3)"
    words = ", ".join(f'"{word}"' for word in ("{python}", "-c", note, *more))
    return copy_port(
        "python", tmp_path, ("port.toml", "[commands]", f"[commands]\nbuild = [[{words}]]")
    ), log


def test_a_build_is_kept_until_sources_or_flags_change(tmp_path, monkeypatch):
    folder, log = counting_builds(tmp_path, "{env:MY_FLAGS}")
    counts = []
    for change in (
        lambda: None,
        lambda: None,
        lambda: edit(folder / "deck.py", "", "# changed\n"),
        lambda: monkeypatch.setenv("MY_FLAGS", "-O3"),
    ):
        change()
        column_of(folder, "protocol.hello")
        counts.append(len(log.read_text()))
    assert counts == [1, 1, 2, 3]


@pytest.mark.parametrize(("watch", "builds"), [("", 3), ('watch = ["../outside"]\n', 2)])
def test_sources_outside_the_folder_never_go_stale(watch, builds, tmp_path):
    folder, log = counting_builds(tmp_path, "{port}/../outside")
    edit(folder / "port.toml", "spec = 1\n", f"spec = 1\n{watch}")
    for content in "aab":
        (tmp_path / "outside").write_text(content)
        column_of(folder, "protocol.hello")
    assert len(log.read_text()) == builds


def test_two_runs_at_once_share_one_build(tmp_path):
    folder, log = counting_builds(tmp_path)
    runs = [subprocess.Popen([*COMMAND, "run", folder, "--only", "deal"]) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert log.read_text() == "x"


def test_a_folder_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_FILES", 2)
    for name in "abc":
        (tmp_path / name).touch()
    with pytest.raises(CannotCheck, match="holds more than 2 files"):
        sources.source_files(tmp_path)


def test_a_link_that_leads_back_is_not_followed(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to(tmp_path)
    assert sources.source_files(tmp_path) == [tmp_path / "file"]


def test_a_cache_that_cannot_be_made_is_named():
    done = deckcheck("run", "python", env={"DECKCHECK_CACHE": f"{sys.executable}/cache"})
    assert done.returncode == 2
    assert "set DECKCHECK_CACHE" in done.stderr
