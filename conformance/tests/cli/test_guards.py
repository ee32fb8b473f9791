"""What every command refuses before it does any work."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from deckcheck.cli import deckcheck as group
from deckcheck.cli.options import OutputFile, OutputFolder
from deckcheck.reports.html import html_report
from deckcheck.reports.json_file import encode
from deckcheck.reports.signatures import is_report
from deckcheck.support.errors import CannotCheck
from harness import COMMAND, ROOT, edit
from reports import made

CONTEXT = click.Context(group)
COMMANDS = {name: group.get_command(CONTEXT, name) for name in group.list_commands(CONTEXT)}
OPTIONS = [
    (name, option)
    for name, command in COMMANDS.items()
    for option in command.params
    if isinstance(option, click.Option) and not option.is_flag
]
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links and /dev")


def parse(*arguments):
    """All that happens before a command starts its work."""
    name, command, rest = group.resolve_command(CONTEXT, list(map(str, arguments)))
    return command.make_context(name, rest, click.Context(group))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.txt").write_text("As Ks\n")
    shutil.copytree(ROOT / "ports" / "python", "my port")


@pytest.mark.parametrize(
    "line",
    [
        "audit|mine.txt|--json|mine.txt",
        "audit|mine.txt|--html|my port/../mine.txt",
        "audit|-|--pack|mine.txt|--json|mine.txt",
        "audit|-|--notation|mine.txt|--json|mine.txt",
        "audit|--json|mine.txt|--|./mine.txt",
        "audit|--json|mine.txt|--|python|mine.txt",
        "audit|--json|mine.txt|--|deal|--from=mine.txt",
        "audit|--json|mine.txt|--|sh|-c|sort <mine.txt;true",
        "audit|--json|mine.txt|--port|python mine.txt {seed}",
        "audit|--json|my port/deck.py|--|python|my port",
        "run|--baseline|mine.txt|--json|mine.txt",
        "diff|other.json|mine.txt|--markdown|mine.txt",
        "compare|c|python|--seed-file|mine.txt|--json|mine.txt",
        "demo|--all|my port|--html|my port/demo.py",
        "merge|other.json|mine.txt|--json|mine.txt",
        "merge|other.json|--expect|mine.txt|--junit|mine.txt",
        "run|my port|--markdown|my port/README.md",
        "run|my port/port.toml|--json|my port/deck.py",
        "tally|--port|my port|--html|my port/port.toml",
    ],
)
def test_no_output_may_replace_an_input(line):
    with pytest.raises(CannotCheck, match=r"it would replace .*a file of its own"):
        parse(*line.split("|"))


def test_the_bundled_ports_and_the_spec_are_inputs_too():
    for path in ("ports/python/deck.py", "spec/requirements.toml"):
        if os.access(ROOT / path, os.W_OK):
            with pytest.raises(CannotCheck, match="it would replace"):
                parse("run", "--json", ROOT / path)


def test_files_that_a_port_reaches_outside_its_folder_are_inputs():
    edit(Path("my port/port.toml"), "library =", 'watch = ["../mine.txt"]\nlibrary =')
    edit(Path("my port/port.toml"), '"driver.py"', '"{port}/../game.py"')
    Path("game.py").write_text("pass")

    for name in ("mine.txt", "game.py"):
        with pytest.raises(CannotCheck, match="it would replace"):
            parse("run", "my port", "--json", name)


@posix_only
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_links_hide_nothing(link):
    link(Path("mine.txt").resolve(), "other.txt")
    link(Path("mine.txt").resolve(), "my port/linked.py")

    for line in (
        ("audit", "mine.txt", "--json", "other.txt"),
        ("audit", "other.txt", "--json", "mine.txt"),
        ("run", "my port", "--json", "mine.txt"),
        ("run", "--json", "mine.txt", "--html", "other.txt"),
    ):
        with pytest.raises(CannotCheck, match="a file of its own"):
            parse(*line)


@posix_only
def test_a_program_found_on_the_path_is_an_input(monkeypatch):
    Path("my port/deck.py").chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("my port").resolve()))

    with pytest.raises(CannotCheck, match="it would replace the input"):
        parse("audit", "--json", "my port/deck.py", "--", "deck.py")


def test_two_outputs_may_not_share_a_name():
    with pytest.raises(CannotCheck, match="also named for --json"):
        parse("run", "--json", "new", "--html", "my port/../new")
    with pytest.raises(CannotCheck, match="also named for --save-failures"):
        parse("run", "--save-failures", "new", "--html", "new")


@pytest.mark.parametrize(("stream", "mode"), [("stdin", "rb"), ("stdout", "ab")])
def test_a_redirected_stream_is_not_replaced(stream, mode):
    with Path("mine.txt").open(mode) as file:
        command = [*COMMAND, "audit", "-", "--json", "mine.txt"]
        streams = {"stdin": subprocess.DEVNULL, stream: file}
        done = subprocess.run(command, stderr=subprocess.PIPE, text=True, **streams)

    assert (done.returncode, Path("mine.txt").read_text()) == (2, "As Ks\n")
    assert "give --json a file of its own" in done.stderr


@posix_only
def test_a_report_sent_to_redirected_standard_output_is_added_to_it():
    results = ROOT / "conformance/tests/reports/format-1.json"
    with Path("mine.txt").open("ab") as file:
        subprocess.run([*COMMAND, "merge", results, "--junit", "/dev/stdout"], stdout=file)

    text = Path("mine.txt").read_text("utf-8")
    assert text.startswith("As Ks\n")
    assert text.endswith("</testsuites>\n")


def test_reports_kept_in_the_checked_folder_can_be_written_again():
    results = ROOT / "conformance/tests/reports/format-1.json"
    kinds = ("json", "html", "junit", "markdown", "badge")
    outputs = [word for kind in kinds for word in (f"--{kind}", f"my port/report.{kind}")]
    with parse("merge", results, *outputs) as ctx:
        ctx.command.invoke(ctx)

    assert len(list(Path("my port").glob("report.*"))) == len(kinds)
    assert parse("run", "my port", *outputs).params["json_file"] == Path("my port/report.json")


def test_every_kind_of_report_is_told_from_a_user_s_own_file():
    kinds = (made.audit_results(), made.tally_results(), made.proof_results(), made.run())
    own = ['{"format": 1}', "<!doctype html><title>deckcheck</title>", "# deckcheck: notes"]
    reports = [render(results) for results in kinds for render in (encode, html_report)]

    for text in (*own, *reports):
        Path("file").write_text(text, "utf-8")
        assert is_report(Path("file")) == (text in reports), text[:100]


def test_an_unrelated_file_and_a_device_may_be_written():
    ctx = parse("run", "my port", "--json", "mine.txt", "--html", os.devnull, "--junit", os.devnull)

    assert ctx.params["json_file"] == Path("mine.txt")


def test_every_option_that_writes_a_file_is_guarded():
    writers = [
        option for _, option in OPTIONS if "write" in (option.help or "").lower().split()[:2]
    ]

    assert len(writers) > 10
    assert [
        option.opts for option in writers if not isinstance(option.type, OutputFile | OutputFolder)
    ] == []


@pytest.mark.parametrize(
    "line",
    [
        "audit --port c --port python",
        "tally --port=c --port python",
        "deal --port c --seed 1 --seed 2",
        "run --json a.json --json b.json",
    ],
)
def test_a_repeated_option_is_refused(line):
    with pytest.raises(click.UsageError, match=r"--\w+ is given 2 times"):
        parse(*line.split())


def test_what_may_be_repeated():
    assert parse("run", "-v", "-v", "--only", "deal", "--only", "seed").params["only"] == (
        "deal",
        "seed",
    )
    assert parse("audit", "--", sys.executable, "--port", "1", "--port", "2")


def test_help_lists_every_command_under_a_task():
    text = group.get_help(click.Context(group))

    assert "Other commands" not in text
    assert all(f"\n  {name} " in text for name in COMMANDS)
