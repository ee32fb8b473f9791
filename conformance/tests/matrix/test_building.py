"""Finding a port's tools and its files."""

import os
import shutil
import sys

import pytest

from deckcheck.matrix.ports import sources
from deckcheck.matrix.ports.manifest import Tool
from deckcheck.matrix.ports.toolchain import find_tools
from deckcheck.support.errors import CannotCheck
from harness import column_of, copy_port, deckcheck

ABSENT = (
    "port.toml",
    "",
    '[tools.x]\ncommand = "no-such-cc"\n'
    'install = { apt = "x-dev", dnf = "x-dev", brew = "x-dev" }\n',
)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a shell script on PATH as `fakec`."""
    path = tmp_path / "my bin" / "fakec"
    path.parent.mkdir()
    monkeypatch.setenv("PATH", str(path.parent), prepend=os.pathsep)

    def write(script):
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return str(path)

    return write


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        ("echo Picked up JAVA_TOOL_OPTIONS: -Xmx1g >&2; echo fakec 17.0.2", None),
        ("echo 'fakec version \"1.8.0_292\"' >&2", "fakec is older than 17"),
        ("yes", "`fakec --version` fails (it floods its output)"),
    ],
)
def test_a_tool_is_probed(script, problem, install):
    install(script)
    toolchain = find_tools({"cc": Tool(command="fakec", at_least="17")})
    assert toolchain.versions == ({} if problem else {"cc": "fakec 17.0.2"})
    assert (toolchain.problem or "").startswith(problem or "")


def test_a_tool_that_has_no_option_version_is_not_called_missing(install):
    install('[ "$1" = version ] && echo fakec 1.22 && exit; echo flag not defined; exit 2')
    tool = Tool(command="fakec", install={"apt": "golang", "dnf": "golang", "brew": "go"})
    problem = find_tools({"go": tool}).problem
    assert '"flag not defined"' in problem
    assert "`version` of [tools.go]" in problem
    assert "install" not in problem
    assert find_tools({"go": Tool(command="fakec", version=("version",))}).problem is None


@pytest.mark.parametrize(
    ("value", "arguments"), [("fakec -m64", ["-m64"]), ('"{}" -D"a b"', ["-Da b"]), ("{}", [])]
)
def test_the_environment_chooses_the_tool(value, arguments, install, monkeypatch):
    path = install("echo fakec 3")
    monkeypatch.setenv("MY_CC", value.format(path))
    found = find_tools({"cc": Tool(command="gcc", env="MY_CC")}).found["cc"]
    assert found.command == (path, *arguments)


def test_a_version_is_remembered(install, tmp_path):
    install(f"echo fakec 3; echo >> '{tmp_path}/calls'")
    tools = {"cc": Tool(command="fakec")}
    assert find_tools(tools).versions == find_tools(tools, remembered=True).versions
    assert (tmp_path / "calls").read_text() == "\n"


@pytest.mark.parametrize(
    ("commands", "problem"),
    [
        ('run = ["no-ruby", "driver.rb"]', "no-ruby is not installed (not on PATH)"),
        ('run = ["/no/such/ruby", "driver.rb"]', "/no/such/ruby is not installed"),
        ('run = ["env", "no-ruby", "driver.rb"]', "no-ruby is not installed"),
        ('run = ["{ruby}"]\n[flags]\nruby = ["no-ruby", "-w"]', "no-ruby is not installed"),
        ('run = ["./driver.rb"]', "no-ruby is not installed (not on PATH), and the first line"),
        ('run = ["{build}/driver.rb"]', "the first line of driver.rb names it"),
        ('run = ["./a"]\nbuild = [["no-cc", "a.c"]]', "no-cc is not installed"),
        ('run = ["sh"]\n[env]\nPATH = "/no/such"', "sh is not installed"),
        ('run = ["driver.rb"]', "write ./driver.rb"),
        ('run = ["a"]\nbuild = [["sh", "-o", "a"]]', "write ./a"),
        ('run = ["ruby driver.rb"]', "each argument is a string of its own"),
    ],
)
def test_a_program_that_is_not_here_is_no_fault_of_the_port(commands, problem, tmp_path):
    write_manifest(tmp_path, commands)
    (tmp_path / "driver.rb").write_text("#!/usr/bin/env no-ruby\n")
    column = column_of(tmp_path, "protocol.hello")
    assert [cell.status for cell in column.cells] == ["not run"]
    assert problem in column.not_run


@pytest.mark.parametrize(
    "commands", ['run = ["./unmade"]', 'run = ["true"]\nlint = [["no-lint"]]\ndemo = ["no-demo"]']
)
def test_a_port_is_still_blamed_for_what_it_should_bring(commands, tmp_path):
    write_manifest(tmp_path, commands)
    assert [cell.status for cell in column_of(tmp_path, "protocol.hello").cells] == ["fail"]


def write_manifest(folder, commands):
    head = 'format = 1\nspec = 1\nlanguage = "any"\nnotation = "canonical"\n[classic]\n'
    (folder / "port.toml").write_text(f"{head}[commands]\n{commands}\n")


@pytest.mark.slow
def test_a_named_port_without_its_toolchain_is_not_run(tmp_path):
    done = deckcheck("run", copy_port("python", tmp_path, ABSENT), "perl", "--only", "deal")
    assert done.returncode == 2
    assert "no-such-cc is not installed. To install: " in done.stdout
    assert "x-dev" in done.stdout
    assert done.stdout.splitlines()[-1].startswith("1 of 2 ports compared")


@pytest.mark.slow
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


def test_a_checkout_on_windows_has_the_same_digest(tmp_path):
    def digest_with(text, **options):
        (tmp_path / "deck.c").write_bytes(text)
        return sources.digest([tmp_path], **options)

    assert digest_with(b"a\r\nb\r\n") == digest_with(b"a\nb\n") != digest_with(b"a\nc\n")
    assert digest_with(b"a\r\n", exact=True) != digest_with(b"a\n", exact=True)
    assert digest_with(b"\0\r\n") != digest_with(b"\0\n")


def test_a_cache_that_cannot_be_made_is_named():
    done = deckcheck("run", "python", env={"DECKCHECK_CACHE": f"{sys.executable}/cache"})
    assert done.returncode == 2
    assert "set DECKCHECK_CACHE" in done.stderr
