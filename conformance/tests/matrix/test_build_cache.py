"""A cached build never stands for other sources, and is used again when it is the same."""

import json
import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.ports import build as building
from deckcheck.matrix.ports.build_cache import names_outside_files
from deckcheck.matrix.ports.port import find_port
from deckcheck.matrix.ports.sources import source_files
from deckcheck.matrix.ports.toolchain import toolchain_of
from deckcheck.support import activities, file_trace
from harness import require

MAIN = '#include <stdio.h>\nint answer(void);\nint main(void) { printf("%d", answer()); }\n'
MAKEFILE = "driver: main.o deck.o\n\t$(CC) -o $@ $^\ndeck.c: deck.in\n\tcp $< $@\n"
COMPILED = b"\x7fELF\0"
TOMORROW = time.time() + 86_400


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "port").mkdir()
    return tmp_path / "port"


@pytest.fixture(params=["traced", "not traced"])
def tracing(request, monkeypatch):
    if request.param == "not traced":
        monkeypatch.setattr(file_trace, "working_tracer", lambda: None)
    else:
        request.getfixturevalue("traced")


@pytest.fixture
def traced():
    if not file_trace.working_tracer():
        pytest.skip("strace is missing, or may not trace here")


def make_port(folder, script, *arguments, watch=()):
    (folder / "port.toml").write_text(
        f'format = 1\nspec = 1\nlanguage = "any"\nnotation = "canonical"\n'
        f"watch = {json.dumps(watch)}\n[classic]\n[commands]\nrun = ['./driver']\n"
        f"build = [{json.dumps(['sh', '-ec', script, *arguments])}]\n"
    )


def build_of(folder):
    port = find_port(str(folder))
    return building.built(port, toolchain_of(port))


def product(folder):
    with build_of(folder) as build:
        return (build.folder / "driver").read_text()


def answer(folder):
    with build_of(folder) as build:
        return build.run(("./driver",), "the driver")


def place(folder):
    with build_of(folder) as build:
        return build.folder


def write_in_disguise(path, text):
    """The size and the modification time stay as they were."""
    before = path.stat()
    path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.slow
@pytest.mark.parametrize(
    "script",
    ["make", "test -f driver || cc -o driver main.c deck.c", "cc -c main.c; make driver"],
)
def test_old_products_are_made_again_whatever_their_times(script, folder):
    require("c")
    make_port(folder, script)
    (folder / "Makefile").write_text(MAKEFILE)
    (folder / "main.c").write_text(MAIN)
    (folder / "deck.in").write_text("int answer(void) { return 1; }")
    subprocess.run(["make"], cwd=folder, check=True)
    source = folder / ("deck.in" if "make" in script else "deck.c")
    write_in_disguise(source, "int answer(void) { return 2; }")
    for name in ("deck.c", "deck.o", "driver"):
        os.utime(folder / name, (TOMORROW, TOMORROW))
    assert answer(folder) == "2"


def test_an_unknown_kind_of_product_is_older_than_every_source(folder):
    make_port(folder, "if [ source -nt driver ]; then cp source driver; fi")
    (folder / "source").write_text("new")
    os.utime(folder / "source", (0, 0))
    (folder / "driver").write_text("\0old")
    assert product(folder) == "new"


def test_the_output_folder_of_a_build_tool_is_not_copied(folder):
    make_port(folder, "ls > driver")
    (folder / "out").mkdir()
    (folder / "out" / "CMakeCache.txt").touch()
    (folder / "out" / "Makefile").touch()
    assert product(folder).split() == ["driver", "port.toml"]


@pytest.mark.parametrize("script", ["test -f driver || exit 1", "true"])
def test_an_old_driver_does_not_stand_in_for_one_that_is_not_made(script, folder):
    make_port(folder, script)
    shutil.copy(shutil.which("true"), folder / "driver")
    (folder / "other.o").write_bytes(COMPILED)
    with pytest.raises(PortFailed, match=r"the build (failed|must make it)"):
        answer(folder)


@pytest.mark.parametrize("script", ["test -f lib/given.a; echo > driver", "echo > lib/../driver"])
def test_a_library_with_no_source_is_used_and_named(script, folder, capsys):
    make_port(folder, script)
    (folder / "lib").mkdir()
    (folder / "lib" / "given.a").write_bytes(COMPILED)
    assert (place(folder) / "lib" / "given.a").read_bytes() == COMPILED
    assert "used as is: lib/given.a" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("header", ["src/deck.h", "include/deck.h"])
def test_a_header_of_a_watched_file(header, folder, tracing):
    require("c")
    make_port(folder, 'cc -o driver main.c "$0"', "{port}/../src/deck.c", watch=["../src/deck.c"])
    for name in ("src", "include"):
        (folder.parent / name).mkdir()
    (folder / "main.c").write_text(MAIN)
    source = f'#include "../{header}"\nint answer(void) {{ return N; }}'
    (folder.parent / "src" / "deck.c").write_text(source)
    (folder.parent / header).write_text("#define N 1")
    assert answer(folder) == "1"
    write_in_disguise(folder.parent / header, "#define N 2")
    assert answer(folder) == "2"


@pytest.mark.parametrize("way", ["command", "script", "variable", "home", "link", "{port}"])
def test_a_file_outside_however_it_is_reached(way, folder, tracing, monkeypatch):
    outside = folder.parent / "outside"
    outside.write_text("1")
    monkeypatch.setenv("DECK_SOURCE", str(outside))
    monkeypatch.setenv("HOME", str(folder.parent))
    scripts = {
        "command": [f"cp {outside} driver"],
        "script": ["sh build.sh"],
        "variable": ['cp "$DECK_SOURCE" driver'],
        "home": ["cp ~/outside driver"],
        "link": ["cp link driver"],
        "{port}": ['cp "$0" driver', "{port}/../outside"],
    }
    make_port(folder, *scripts[way])
    if way == "script":
        (folder / "build.sh").write_text(
            f"here=$PWD; cd {folder.parent}; cat outside > $here/driver"
        )
    if way == "link":
        (folder / "link").symlink_to(outside)
    assert product(folder) == "1"
    write_in_disguise(outside, "2")
    assert product(folder) == "2"


@pytest.mark.parametrize("script", ["cat {}/* > driver", "cat {}/b > driver || echo 1 > driver"])
def test_a_file_outside_that_was_not_there_before(script, folder, tracing):
    outside = folder.parent / "outside"
    outside.mkdir()
    (outside / "a").touch()
    make_port(folder, script.format(outside))
    assert product(folder) != "2"
    (outside / "b").write_text("2")
    assert product(folder) == "2"


@pytest.mark.parametrize("where", ["inside", "outside"])
def test_a_file_that_is_edited_during_the_build(where, folder, monkeypatch):
    source = (folder if where == "inside" else folder.parent) / "source"
    source.write_text("1")
    make_port(folder, f"cp {source.name if where == 'inside' else source} driver")
    run = building.Build.run

    def run_and_edit(*arguments, **options):
        run(*arguments, **options)
        source.write_text("2")

    monkeypatch.setattr(building.Build, "run", run_and_edit)
    assert [product(folder), product(folder)] == ["1", "2"]


def test_any_variable_of_the_environment(folder, tracing, monkeypatch):
    make_port(folder, "printf %s $DECK_SIZE > driver")
    for size in ("52", "51"):
        monkeypatch.setenv("DECK_SIZE", size)
        assert product(folder) == size


def test_a_build_is_used_again_until_something_changes(folder, tracing, monkeypatch):
    make_port(folder, "cp source driver")
    (folder / "source").write_text("1")
    first = place(folder)
    (folder / "source").touch()
    monkeypatch.setenv("OLDPWD", "elsewhere")
    assert place(folder) == first
    (folder / "source").chmod(0o755)
    assert place(folder) != first
    assert (first / "driver").exists(), "another run may still be using it"


def test_a_watched_build_is_used_again_where_it_can_be_traced(folder, traced):
    make_port(folder, 'cp "$0" driver', "{port}/../outside", watch=["../outside"])
    (folder.parent / "outside").touch()
    first = place(folder)
    (folder.parent / "unrelated").touch()
    assert place(folder) == first


def test_what_a_build_writes_outside_need_only_stay_there(folder, traced):
    log = folder.parent / "log"
    make_port(folder, f"echo >> {log}")
    first = place(folder)
    log.write_text("another program's line")
    assert place(folder) == first
    log.unlink()
    assert place(folder) != first


def test_a_source_outside_that_the_build_also_rewrites(folder, traced):
    source = folder.parent / "source"
    make_port(folder, f"cat {source} > driver; cat driver > {source}")
    for text in "12":
        source.write_text(text)
        assert product(folder) == text


def test_a_build_that_cannot_run_under_a_tracer_runs_without(folder, traced):
    refusal = "echo does not work under ptrace; exit 1"
    make_port(
        folder, f"if grep -q 'TracerPid:.[1-9]' /proc/self/status; then {refusal}; fi; >driver"
    )
    assert product(folder) == ""


def test_two_runs_at_once_share_one_build(folder, tracing):
    make_port(folder, "sleep 0.2; echo $$ > driver")
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(product, [folder, folder]))) == 1


@pytest.mark.parametrize("script", ["yes", "yes >&2", "yes & sleep 600"])
def test_a_build_that_floods_its_output_is_stopped(script, folder):
    make_port(folder, script)
    with pytest.raises(PortFailed, match="was stopped after printing more than 10 MB") as failed:
        place(folder)
    assert len(failed.value.failure.stderr) < 5000


def test_progress_is_told_of_a_build(folder, monkeypatch):
    make_port(folder, "true")
    seen = []
    monkeypatch.setattr(
        building.Build, "run", lambda *_, **__: seen.extend(activities.activities())
    )
    place(folder)
    assert (seen, activities.activities()) == (["building port"], [])


@pytest.mark.parametrize("name", ["c", "cpp", "java-array", "rust"])
def test_our_compiled_ports_are_kept_even_where_nothing_can_be_traced(name, monkeypatch):
    monkeypatch.setattr(os, "environ", {"PATH": "/usr/bin", "_": "/usr/bin/env", "HOME": "/usr"})
    port = find_port(name)
    assert not names_outside_files(port, source_files(port.folder))
