"""Writes the report files that a command was asked for."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from deckcheck.errors import CannotCheck
from deckcheck.files import write_whole


def write_reports(
    results: Struct,
    *,
    json: Path | None = None,
    html: Path | None = None,
    junit: Path | None = None,
    markdown: Path | None = None,
) -> None:
    """Write each file whole or not at all. One that cannot be written does not stop the rest."""
    from deckcheck.reports.json_file import encode

    wanted: list[tuple[Path | None, Callable[[Struct], str]]] = [(json, encode)]
    for path, render in wanted:
        if path is not None:
            write_whole(path, render(results))
    if html or junit or markdown:
        raise CannotCheck("only JSON reports can be written so far")
