"""Submissions that misbehave, within small bounds, and the sandbox."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time

import pytest

from grading.solutions import (
    DECK_C,
    changed,
    graded,
    hand_in,
    linux_only,
    problems,
    require_kit,
    still_running,
    with_status,
)
from harness import COMMAND, deckcheck

pytestmark = [pytest.mark.slow, linux_only]

BIASED = ("random() % i", "random() % (i - 1)")
DEALER = """\
import os, random, sys, time
{before}
deck = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
for _ in range(200):
    print(*random.sample(deck, 52))
"""
PYTHON = (sys.executable, "-S", "{file}")
SLEEPER = "if os.fork() == 0: os.setsid(); os.closerange(0, 3); time.sleep(60); os._exit(0)"


@pytest.fixture
def marker(tmp_path, monkeypatch):
    """Marks all that the test starts, and checks that none of it is left."""
    monkeypatch.setenv("STARTED_BY_TEST", str(tmp_path))
    yield str(tmp_path)
    left = still_running(str(tmp_path))
    for process in left:
        process.kill()
    assert not left


@pytest.fixture
def bubblewrap():
    program = shutil.which("bwrap")
    trial = [program, "--unshare-all", "--ro-bind", "/", "/", "true"]
    if not program or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("bubblewrap does not work here")


def kinds(row):
    return {check: problem["kind"] for check, problem in problems(row).items()}


def test_each_kind_of_misbehaviour_fails_only_its_own_check(tmp_path, marker):
    require_kit("c-deck")
    hog = "for (int n = 0; n < 300; n++) memset(malloc(1 << 20), 1, 1 << 20); sleep(60);"
    flood = 'for (int n = 0; n < 20000; n++) printf("%1000d", n);'
    forks = "for (int n = 0; n < 2; n++) if (fork() == 0) { setsid(); sleep(60); _exit(0); }"
    writes = 'fclose(fopen("deck.c", "w")); fclose(fopen("litter", "w"));'
    edits = ("/* printing */", flood), ("/* searching */", hog), ("/* shuffling */", writes + forks)
    source = changed(DECK_C, *edits)
    options = ("--kit", "c-deck", "--memory", 100, "--timeout", 60)
    row = graded(tmp_path, {"wild/deck.c": source}, *options)["wild"]
    assert kinds(row) == {"print_hand": "flood", "deck_contains": "memory", "keeps cards": "wrong"}
    assert "fork" in problems(row)["keeps cards"]["text"]
    assert with_status(row, "pass") == ["builds", "assert_full_deck"]
    assert [path.read_text() for path in (tmp_path / "class" / "wild").iterdir()] == [source]


def test_a_hang_fails_its_check(tmp_path, marker):
    require_kit("c-deck")
    source = changed(DECK_C, ("/* shuffling */", "sleep(60);"))
    row = graded(tmp_path, {"slow.c": source}, "--kit", "c-deck", "--timeout", 2)["slow.c"]
    assert kinds(row)["keeps cards"] == "hang"


def test_a_program_that_misbehaves_fails_in_its_own_row(tmp_path, marker):
    habits = {
        "a-ends-its-worker": f"{SLEEPER}\nos.kill(os.getppid(), 9); time.sleep(60)",
        "b-daemon": SLEEPER,
        "c-crowd": "os.system('for n in $(seq 70); do sleep 60 & done; wait')",
        "d-hog": "held = b'x' * 300_000_000; time.sleep(60)",
        "e-right": "",
        "f-flood": "import atexit; atexit.register(os.system, 'yes hello | head -n 400000')",
    }
    files = {f"{name}.py": DEALER.format(before=habit) for name, habit in habits.items()}
    options = ("--runs", 2, "--memory", 200, "--jobs", 1, "--timeout", 50)
    rows = graded(tmp_path, files, *options, program=PYTHON)
    assert [kinds(row) for row in rows.values()] == [
        {"builds": "unchecked"},
        {"runs": "processes"},
        {"runs": "processes"},
        {"runs": "memory"},
        {},
        {"runs": "flood"},
    ]


@pytest.mark.parametrize("ending", [signal.SIGINT, 9])
def test_nothing_outlives_the_command(tmp_path, marker, ending):
    started = tmp_path / "started"
    waits = f"{SLEEPER}\nopen({str(started)!r}, 'w'); time.sleep(60)"
    files = hand_in(tmp_path / "class", {"a.py": "1 / 0", "b.py": DEALER.format(before=waits)})
    options = ["--jobs", "1", "--timeout", "50", "--csv", tmp_path / "out.csv"]
    with subprocess.Popen(
        [*COMMAND, "grade", *files, *options, "--", *PYTHON],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        while not started.exists() and command.poll() is None:
            time.sleep(0.05)
        command.send_signal(ending)
        output = command.communicate()[0]
    if ending == signal.SIGINT:
        assert command.returncode == 130
        assert "0 of 1 submission passed, and 1 not graded" in output
        assert "a.py,fail" in (tmp_path / "out.csv").read_text()
    for _ in range(300):
        if still_running(marker):
            time.sleep(0.1)


def test_a_worker_starts_nothing_once_its_input_has_ended(marker):
    restarts_while_exiting = """
import os, threading, time
from deckcheck.grading import workers
from deckcheck.support import processes

def restart():
    while True:
        process = processes.start(["sleep", "60"], stderr=1)
        started.set()
        process.wait()
        time.sleep(0.2)

started, leave = threading.Event(), os._exit
os._exit = lambda status: (time.sleep(0.6), leave(status))
threading.Thread(target=restart, daemon=True).start()
started.wait()
workers.serve()
"""
    worker = [sys.executable, "-c", restarts_while_exiting]
    subprocess.run(worker, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
    assert not still_running(marker)


def test_the_sandbox_shuts_out_files_network_and_environment(tmp_path, bubblewrap, monkeypatch):
    monkeypatch.setenv("TEACHERS_NOTE", "private")
    (tmp_path / "marks.txt").write_text("private")
    with socket.create_server(("127.0.0.1", 0)) as server:
        reaches = {
            "file": f"open({str(tmp_path / 'marks.txt')!r})",
            "classmate": f"open({str(tmp_path / 'class' / 'quiet.py')!r})",
            "network": f"import socket; socket.create_connection({server.getsockname()})",
            "variable": "os.environ['TEACHERS_NOTE']",
            "quiet": "",
        }
        files = {f"{name}.py": DEALER.format(before=code) for name, code in reaches.items()}
        options = ("--runs", 2, "--timeout", 60)
        outside = graded(tmp_path, files, *options, program=PYTHON)
        inside = graded(tmp_path, files, *options, "--sandbox", program=PYTHON)
    assert {row["result"] for row in outside.values()} == {"pass"}
    assert [name for name, row in inside.items() if row["result"] == "pass"] == ["quiet.py"]


def test_a_kit_builds_and_runs_in_the_sandbox(tmp_path, bubblewrap):
    require_kit("c-deck")
    (tmp_path / "answer.h").write_text("")
    files = {
        "biased.c": changed(DECK_C, BIASED),
        "peeks.c": changed(DECK_C, ("/* helpers */", f'#include "{tmp_path / "answer.h"}"')),
    }
    rows = graded(tmp_path, files, "--kit", "c-deck", "--sandbox", "--timeout", 60)
    assert kinds(rows["biased.c"]) == {"fairness": "bias"}
    assert "No such file" in problems(rows["peeks.c"])["builds"]["message"]


def test_without_bubblewrap_the_sandbox_is_refused(tmp_path):
    ran = tmp_path / "ran"
    (file,) = hand_in(tmp_path / "class", {"a.py": f"open({str(ran)!r}, 'w')"})
    done = deckcheck("grade", file, "--sandbox", "--", *PYTHON, env={"PATH": os.devnull})
    assert done.returncode == 2
    assert "apt-get install bubblewrap" in done.stderr
    assert not ran.exists()
