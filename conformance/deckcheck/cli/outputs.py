"""Writes the report files that a command was asked for."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from deckcheck.subjects.overwriting import names_a_descriptor, same_file
from deckcheck.support.errors import CannotCheck, ExitStatus
from deckcheck.support.files import write_whole
from deckcheck.support.remarks import remark

if TYPE_CHECKING:
    from deckcheck.reports.html import Results
    from deckcheck.reports.run.diff import RunDiff

ReportFile = tuple[Path | None, Callable[[], str]]
"""Where to write a report, or None if it was not asked for, and a function that makes its text."""


def status_after_writing(
    status: ExitStatus,
    results: "Results",
    *,
    json: Path | None = None,
    html: Path | None = None,
    others: Iterable[ReportFile] = (),
) -> ExitStatus:
    """Write the results as JSON, as a page and in any other form, and give the exit status."""
    reports = [(json, lambda: as_json(results)), *others, (html, lambda: as_html(results))]
    return write_reports(status, reports)


def as_json(results: "Results") -> str:
    from deckcheck.reports.json_file import encode

    return encode(results)


def as_html(results: "Results", diff: "RunDiff | None" = None) -> str:
    """Imports Jinja, which is slow to load, only when a page is wanted."""
    from deckcheck.reports.html import html_report

    return html_report(results, diff)


def write_reports(status: ExitStatus, reports: Iterable[ReportFile]) -> ExitStatus:
    """Write each file whole or not at all. One that fails does not stop the others.

    It turns status 0 into 2, and leaves any other status as it is.
    """
    bugs: list[Exception] = []
    written: list[Path] = []
    for path, make_text in reports:
        if path is None:
            continue
        try:
            _write(path, make_text(), written)
        except CannotCheck as error:
            remark(f"deckcheck: {error}")
            status = status or ExitStatus.NOT_CHECKED
        except Exception as bug:
            bugs.append(bug)
    if bugs:
        raise bugs[0]
    return status


def _write(path: Path, text: str, written: list[Path]) -> None:
    if names_a_descriptor(path):
        try:
            with path.open("ab") as stream:
                stream.write(text.encode("utf-8", "backslashreplace"))
        except OSError as error:
            raise CannotCheck(f"{path}: cannot be written: {error.strerror}") from None
        return
    # Where a file system ignores case, two new names show as one file only once it exists.
    if path.is_file() and any(same_file(path, other) for other in written):
        raise CannotCheck(f"{path}: named for two reports; give each a file of its own")
    write_whole(path, text)
    written.append(path)
