"""Ctrl-C, and files that are not text."""

import json
import random
import signal
import subprocess
import sys
import tarfile
import zipfile

import pytest

from deckcheck.spec.notation import canonical
from harness import COMMAND, deckcheck


@pytest.mark.slow
def test_an_interrupted_audit_gives_its_results_so_far(tmp_path):
    rng = random.Random(1)
    decks = "".join(canonical(rng.sample(range(52), 52)) + "\n" for _ in range(20_000))
    with subprocess.Popen(
        [*COMMAND, "audit", "-", "--json", tmp_path / "out.json"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as audit:
        # The write returns only once nearly all of it has been read.
        audit.stdin.write(decks)
        audit.stdin.flush()
        audit.send_signal(signal.SIGINT)
        output = audit.communicate()[0]
    results = json.loads((tmp_path / "out.json").read_text())
    assert (audit.returncode, results["complete"]) == (130, False)
    assert results["read"]["decks"] > 1000
    assert "incomplete" in output.lower()


@pytest.mark.slow
def test_an_archive_and_a_program_are_told_apart_from_text(tmp_path):
    with zipfile.ZipFile(tmp_path / "decks.xlsx", "w") as archive:
        archive.writestr("sheet", "As Kd")
    with tarfile.open(tmp_path / "decks.tar.gz", "w:gz") as packed:
        packed.add(__file__, "decks.txt")
    for path, advice in (
        (tmp_path / "decks.xlsx", "save it as CSV"),
        (tmp_path / "decks.tar.gz", "tar -xOf"),
        (sys.executable, "put --"),
    ):
        done = deckcheck("audit", path)
        assert (done.returncode, advice in done.stderr) == (2, True)
