"""Joins the results of separate jobs. Whatever is missing or does not belong becomes a problem."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from deckcheck.reports.json_file import convert, read_object
from deckcheck.reports.run.settings import differences
from deckcheck.results.run import Column, RunResults
from deckcheck.support.errors import CannotCheck
from deckcheck.support.files import check_format
from deckcheck.support.text import counted

_JOB_LIST_FORMAT = 1
_NAMES_SHOWN = 3


class MergePart(NamedTuple):
    name: str
    """Its file, for messages."""
    results: RunResults
    expected_rows: Sequence[str] = ()
    """The names of the cells that its settings call for, where the caller can tell."""


class _Job(Struct, frozen=True):
    name: str


class _JobList(Struct, frozen=True):
    jobs: tuple[_Job, ...]


def read_job_names(path: Path) -> list[str]:
    wanted = "the output of `deckcheck list --json`"
    document = read_object(path, wanted)
    if not document.get("jobs"):
        raise CannotCheck(f"{path}: names no jobs; expected {wanted}")
    check_format(document.get("format"), _JOB_LIST_FORMAT, path)
    return [job.name for job in convert(document, _JobList, path).jobs]


def merge(parts: Sequence[MergePart], expected_jobs: Sequence[str] = ()) -> RunResults:
    """Every column is kept, even one that came twice, so that no failure is lost."""
    columns = [
        replace(column, required=True) if column.name in expected_jobs else column
        for part in parts
        for column in part.results.columns
    ]
    columns.sort(key=lambda column: (not column.reference, column.port, column.variant or ""))
    present = {column.name for column in columns}
    problems = [
        *(f"The job {job} is missing." for job in expected_jobs if job not in present),
        *(problem for part in parts for problem in _problems_within(part)),
        *_mismatched_parts(parts),
        *_repeated_columns(parts),
        *_differing_sources(parts),
        *_missing_results(parts),
    ]
    commands = (line for part in parts for line in part.results.command.split("\n"))
    return replace(
        parts[0].results,
        command="\n".join(dict.fromkeys(commands)),
        complete=all(part.results.complete for part in parts),
        requirements={
            name: note for part in parts for name, note in part.results.requirements.items()
        },
        columns=tuple(columns),
        problems=tuple(dict.fromkeys(problems)),
    )


def _problems_within(part: MergePart) -> Iterator[str]:
    yield from part.results.problems
    if not part.results.complete:
        yield f"{part.name} is incomplete: its run stopped before the end."
    elif not part.results.columns:
        yield f"{part.name} holds no results."


def _mismatched_parts(parts: Sequence[MergePart]) -> Iterator[str]:
    """Parts are compared with the most typical one, so that one odd part is one problem."""
    typical = min(
        parts, key=lambda part: sum(bool(differences(part.results, each.results)) for each in parts)
    )
    for part in parts:
        if found := differences(part.results, typical.results):
            details = "; ".join(
                f"its {what} is {its} against {other}" for what, its, other in found
            )
            yield f"{part.name} does not belong with {typical.name}: {details}."


def _columns(parts: Sequence[MergePart]) -> Iterator[tuple[MergePart, Column]]:
    return ((part, column) for part in parts for column in part.results.columns)


def _repeated_columns(parts: Sequence[MergePart]) -> Iterator[str]:
    files_with = defaultdict(list)
    for part, column in _columns(parts):
        files_with[column.name].append(part.name)
    for name, files in files_with.items():
        if len(files) > 1:
            yield f"The column {name} comes more than once: in {' and '.join(files)}."


def _differing_sources(parts: Sequence[MergePart]) -> Iterator[str]:
    first_seen: dict[str, tuple[MergePart, Column]] = {}
    for part, column in _columns(parts):
        first_part, first = first_seen.setdefault(column.port, (part, column))
        if column.sources != first.sources:
            yield f"The sources of {column.port} differ between {first_part.name} and {part.name}."


def _missing_results(parts: Sequence[MergePart]) -> Iterator[str]:
    """A finished run gives each column a result in every row, if only "not claimed"."""
    for part, column in _columns(parts):
        if column.not_run or not part.results.complete:
            continue
        peers = [each.results for each in parts if not differences(each.results, part.results)]
        cells = [cell for peer in peers for _, cell in peer.cells()]
        in_rows = {cell.requirement for cell in cells}
        described = [name for name in part.results.requirements if name not in in_rows]
        rows = dict.fromkeys([*(cell.name for cell in cells), *(part.expected_rows or described)])
        held = {cell.name for cell in column.cells}
        if missing := [name for name in rows if name not in held]:
            names = ", ".join(missing[:_NAMES_SHOWN]) + (", …" if missing[_NAMES_SHOWN:] else "")
            yield f"{part.name} lacks {counted(len(missing), 'result')} of {column.name}: {names}."
        elif not column.compared:
            yield f"{part.name} compared nothing for {column.name}, and does not say why."
