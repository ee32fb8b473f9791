import subprocess
import sys

import pytest

from deckcheck.cli.outputs import write_reports
from deckcheck.reports.json_file import read_run
from deckcheck.reports.run import junit
from deckcheck.support.errors import CannotCheck
from reports.made import column, run

RESULTS = run(column())


def test_a_file_that_cannot_be_written_does_not_lose_the_others(tmp_path):
    with pytest.raises(CannotCheck, match=r"r\.json: cannot be written"):
        write_reports(RESULTS, json=tmp_path / "gone" / "r.json", html=tmp_path / "r.html")

    assert (tmp_path / "r.html").read_text(encoding="utf-8").endswith("</html>\n")


def test_a_report_that_breaks_leaves_the_old_file_and_the_others(tmp_path, monkeypatch):
    monkeypatch.setattr(junit, "junit_report", lambda results: 1 / 0)
    (tmp_path / "r.xml").write_text("old")

    with pytest.raises(ZeroDivisionError):
        write_reports(RESULTS, junit=tmp_path / "r.xml", markdown=tmp_path / "r.md")

    assert (tmp_path / "r.xml").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["r.md", "r.xml"]


def test_one_report_does_not_overwrite_another(tmp_path):
    with pytest.raises(CannotCheck, match="give --html a file of its own"):
        write_reports(RESULTS, json=tmp_path / "r", html=tmp_path / "r")

    assert read_run(tmp_path / "r") == RESULTS


def test_json_alone_does_not_pay_for_loading_jinja(tmp_path):
    program = (
        "import sys, pathlib, msgspec, deckcheck.cli.outputs as outputs;"
        "outputs.write_reports(msgspec.Struct(), json=pathlib.Path(sys.argv[1]));"
        "print('jinja2' in sys.modules)"
    )
    command = [sys.executable, "-c", program, tmp_path / "r.json"]

    assert subprocess.check_output(command, text=True).strip() == "False"
