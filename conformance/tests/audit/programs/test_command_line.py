"""The options of `audit` for programs and for reports."""

import json
import os
import random
import shlex

import pytest

from deckcheck.spec.notation import canonical
from harness import deckcheck

DEAL = canonical(random.Random(1).sample(range(52), 52))

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the subject is a shell script")


@pytest.mark.slow
def test_a_program_is_answered_and_its_audit_can_be_repeated(tmp_path):
    options = ["--runs", "4", "--input", "a b", "--input", "y", "--no-vary-clock"]
    program = ["--", "sh", "-c", f"read name; read sure && echo {DEAL}"]
    reports = ["--json", "out.json", "--junit", "out.xml"]
    assert deckcheck("audit", *options, *reports, *program, cwd=tmp_path).returncode == 1
    results = json.loads((tmp_path / "out.json").read_text())
    assert shlex.split(results["command"]) == ["deckcheck", "audit", *options, *program]
    assert (results["seeding"]["kind"], results["fairness"]["verdict"]) == ("fixed", "not judged")
    assert "Bad seeding" in (tmp_path / "out.xml").read_text()


@pytest.mark.parametrize(
    "arguments",
    [
        ["mine.txt", "--json", "./mine.txt"],
        ["--input", "mine.txt", "--junit", "mine.txt", "--", "cat"],
        ["--html", "mine.txt", "--", "cat", "mine.txt"],
    ],
)
def test_no_report_replaces_an_input(arguments, tmp_path):
    (tmp_path / "mine.txt").write_text(DEAL)
    done = deckcheck("audit", *arguments, cwd=tmp_path)
    assert (done.returncode, "mine.txt" in done.stderr) == (2, True)
    assert (tmp_path / "mine.txt").read_text() == DEAL
