"""No command gives a traceback, or loses a report, because a standard stream is closed."""

import os
import subprocess

import pytest

from deckcheck.cli import deckcheck as group
from harness import COMMAND, ROOT, copy_port

RESULTS = ROOT / "conformance" / "tests" / "reports" / "format-1.json"
SCENARIO = ROOT / "spec" / "scenarios" / "deal" / "past-end.scenario"
# A quick use of each command. One that is not listed is asked for its help.
USES = {
    "audit": ["--port", "python", "--decks", 100],
    "compare": ["python", "python", "--seeds", 2],
    "deal": ["--port", "python", "--seed", 1],
    "demo": ["python"],
    "diff": [RESULTS, RESULTS],
    "list": ["python"],
    "merge": [RESULTS],
    "new-port": ["mine", "--language", "python"],
    "normalize": [],
    "prove": ["--port", "python"],
    "replay": [SCENARIO, "python"],
    "run": ["python", "--only", "deal.past-end"],
    "tally": ["--port", "python", "--shuffles", 10_000],
}


def run(arguments, redirection, cwd):
    """Standard output is a closed pipe, unless the redirection says otherwise."""
    reading, writing = os.pipe()
    os.close(reading)
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND, *map(str, arguments)]
    done = subprocess.run(
        command, cwd=cwd, input=b"As Kd\n", stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    return done.returncode, done.stderr.decode()


@pytest.mark.slow
@pytest.mark.parametrize("redirection", ["", ">&-"], ids=["closed pipe", "closed"])
@pytest.mark.parametrize("name", group.list_commands(None))
def test_a_closed_output(name, redirection, tmp_path):
    status, errors = run([name, *USES.get(name, ["--help"])], redirection, tmp_path)
    assert "Traceback" not in errors
    assert "Exception" not in errors
    assert status == 0 or name == "merge", errors  # The stored results hold a failure.


@pytest.mark.slow
@pytest.mark.parametrize("redirection", ["", "<&- >&- 2>&-", "2>&1", ">&- 2>/dev/full"])
def test_the_verdict_and_the_report_survive(redirection, tmp_path):
    broken = copy_port("python", tmp_path, ("refdeck/standard.py", "7C15", "7C17"))
    arguments = ["run", broken, "--only", "generator.seeding", "--json", "out.json"]
    assert run(arguments, redirection, tmp_path)[0] == 1
    assert (tmp_path / "out.json").read_text().startswith("{")


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="there is no /dev/full")
def test_a_full_disk_is_named(tmp_path):
    message = "deckcheck: standard output cannot be written: No space left on device\n"
    assert run(["--help"], ">/dev/full", tmp_path) == (2, message)
