"""Joins the results of separate jobs. Whatever is missing or does not belong becomes a problem."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from deckcheck.reports.json_file import convert, read_object
from deckcheck.reports.run.facts import differences
from deckcheck.results.run import Column, RunResults
from deckcheck.support.errors import CannotCheck
from deckcheck.support.files import check_format
from deckcheck.support.text import counted

_JOB_LIST_FORMAT = 1
_NAMES_SHOWN = 3


class Part(NamedTuple):
    name: str
    """What messages call it: its file."""
    results: RunResults
    rows_due: Sequence[str] = ()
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


def merge(parts: Sequence[Part], expected_jobs: Sequence[str] = ()) -> RunResults:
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
        *_strangers(parts),
        *_doubled_columns(parts),
        *_differing_sources(parts),
        *_gaps(parts),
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


def _problems_within(part: Part) -> Iterator[str]:
    yield from part.results.problems
    if not part.results.complete:
        yield f"{part.name} is incomplete: its run stopped before the end."
    elif not part.results.columns:
        yield f"{part.name} holds no results."


def _strangers(parts: Sequence[Part]) -> Iterator[str]:
    """The parts that differ from the usual one, so that one odd part makes one problem."""
    usual = min(
        parts, key=lambda part: sum(bool(differences(part.results, each.results)) for each in parts)
    )
    for part in parts:
        if unlike := differences(part.results, usual.results):
            details = "; ".join(
                f"its {what} is {its} against {other}" for what, its, other in unlike
            )
            yield f"{part.name} does not belong with {usual.name}: {details}."


def _columns(parts: Sequence[Part]) -> Iterator[tuple[Part, Column]]:
    return ((part, column) for part in parts for column in part.results.columns)


def _doubled_columns(parts: Sequence[Part]) -> Iterator[str]:
    holders = defaultdict(list)
    for part, column in _columns(parts):
        holders[column.name].append(part.name)
    for name, files in holders.items():
        if len(files) > 1:
            yield f"The column {name} comes more than once: in {' and '.join(files)}."


def _differing_sources(parts: Sequence[Part]) -> Iterator[str]:
    first_seen: dict[str, tuple[Part, Column]] = {}
    for part, column in _columns(parts):
        first_part, first = first_seen.setdefault(column.port, (part, column))
        if column.sources != first.sources:
            yield f"The sources of {column.port} differ between {first_part.name} and {part.name}."


def _gaps(parts: Sequence[Part]) -> Iterator[str]:
    """A finished run gives each column a result in every row, if only "not claimed"."""
    for part, column in _columns(parts):
        if column.not_run or not part.results.complete:
            continue
        peers = [each.results for each in parts if not differences(each.results, part.results)]
        cells = [cell for peer in peers for _, cell in peer.cells()]
        in_rows = {cell.requirement for cell in cells}
        described = [name for name in part.results.requirements if name not in in_rows]
        rows = dict.fromkeys([*(cell.name for cell in cells), *(part.rows_due or described)])
        held = {cell.name for cell in column.cells}
        if lacking := [name for name in rows if name not in held]:
            names = ", ".join(lacking[:_NAMES_SHOWN]) + (", …" if lacking[_NAMES_SHOWN:] else "")
            yield f"{part.name} lacks {counted(len(lacking), 'result')} of {column.name}: {names}."
        elif not column.compared:
            yield f"{part.name} compared nothing for {column.name}, and does not say why."
