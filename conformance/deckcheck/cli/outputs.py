"""Writes the report files that a command was asked for."""

from pathlib import Path
from typing import TYPE_CHECKING

from deckcheck.support.errors import CannotCheck, ExitStatus
from deckcheck.support.files import write_whole
from deckcheck.support.remarks import remark

if TYPE_CHECKING:
    from deckcheck.reports.html import AnyResults


def write_reports(
    results: "AnyResults",
    *,
    json: Path | None = None,
    html: Path | None = None,
    junit: Path | None = None,
    markdown: Path | None = None,
) -> None:
    """Write each file whole or not at all. One that fails is raised once the rest are written."""
    refusals: list[str] = []
    bugs: list[Exception] = []
    written: set[Path] = set()
    for kind, path in {"json": json, "junit": junit, "markdown": markdown, "html": html}.items():
        if path is None:
            continue
        try:
            if path.is_file() and path.resolve() in written:
                raise CannotCheck(f"{path}: named for two reports; give --{kind} a file of its own")
            write_whole(path, _render(results, kind))
            written.add(path.resolve())
        except CannotCheck as refusal:
            refusals.append(str(refusal))
        except Exception as bug:
            bugs.append(bug)
    if bugs:
        raise bugs[0]
    if refusals:
        raise CannotCheck("; ".join(refusals))


def status_after_writing(
    status: ExitStatus, results: "AnyResults", **files: Path | None
) -> ExitStatus:
    """Write the reports. One that cannot be written is status 2, which any other but 0 outranks."""
    try:
        write_reports(results, **files)
    except CannotCheck as error:
        remark(f"deckcheck: {error}")
        return status or ExitStatus.NOT_CHECKED
    return status


def _render(results: "AnyResults", kind: str) -> str:
    from deckcheck.results.run import RunResults

    if kind == "json":
        from deckcheck.reports.json_file import encode

        return encode(results)
    if kind == "html":
        from deckcheck.reports.html import html_report

        return html_report(results)
    if not isinstance(results, RunResults):
        raise TypeError(f"only a run has a {kind} report")
    from deckcheck.reports.run.junit import junit_report
    from deckcheck.reports.run.markdown import markdown_report

    return junit_report(results) if kind == "junit" else markdown_report(results)
