import subprocess
import sys

import pytest

from deckcheck.cli.outputs import write_reports
from deckcheck.support.errors import ExitStatus


def test_a_file_that_cannot_be_written_does_not_lose_the_others(tmp_path, capsys):
    reports = [(tmp_path / "gone" / "r.json", lambda: "{}"), (tmp_path / "r.html", lambda: "page")]

    assert write_reports(ExitStatus.NOTHING_WRONG, reports) == 2
    assert "r.json: cannot be written" in capsys.readouterr().err
    assert (tmp_path / "r.html").read_text() == "page"
    assert write_reports(ExitStatus.AT_FAULT, reports) == 1


def test_a_report_that_breaks_leaves_the_old_file_and_the_others(tmp_path):
    (tmp_path / "r.xml").write_text("old")
    reports = [(tmp_path / "r.xml", lambda: 1 / 0), (tmp_path / "r.md", lambda: "summary")]

    with pytest.raises(ZeroDivisionError):
        write_reports(ExitStatus.NOTHING_WRONG, reports)

    assert (tmp_path / "r.xml").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["r.md", "r.xml"]


def test_one_report_does_not_overwrite_another(tmp_path):
    reports = [(tmp_path / "r", lambda: "first"), (tmp_path / "r", lambda: "second")]

    assert write_reports(ExitStatus.NOTHING_WRONG, reports) == 2
    assert (tmp_path / "r").read_text() == "first"


def test_json_alone_does_not_pay_for_loading_jinja(tmp_path):
    program = (
        "import sys, pathlib, deckcheck.cli.outputs as outputs;"
        "outputs.status_after_writing(0, {}, json=pathlib.Path(sys.argv[1]));"
        "print('jinja2' in sys.modules)"
    )
    command = [sys.executable, "-c", program, tmp_path / "r.json"]

    assert subprocess.check_output(command, text=True).strip() == "False"
