"""What changed between two runs. A regression is a pass that became anything else."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from deckcheck.reports.run.evidence_text import short_reason
from deckcheck.reports.run.facts import differences, roots
from deckcheck.results.run import Cell, Column, RunResults, Status
from deckcheck.support.text import clip, counted, wrapped

Heading = Literal["Regressions", "Began to fail", "Began to pass", "Came", "Went", "Other changes"]

_WORST_FIRST: tuple[Status, ...] = ("fail", "known failure", "not run", "not claimed", "pass")
_WIDTH = 100
_LONGEST_REASON = 400


class _Identity(NamedTuple):
    port: str
    variant: str | None
    requirement: str
    shuffle: str | None


class Result(NamedTuple):
    column: Column
    cell: Cell


class Change(NamedTuple):
    before: Result | None
    after: Result | None

    @property
    def latest(self) -> Result:
        result = self.after or self.before
        assert result is not None
        return result

    @property
    def statuses(self) -> tuple[Status | None, Status | None]:
        return _status(self.before), _status(self.after)

    @property
    def heading(self) -> Heading:
        match self.statuses:
            case "pass", _:
                return "Regressions"
            case None, _:
                return "Came"
            case _, None:
                return "Went"
            case _, "fail":
                return "Began to fail"
            case _, "pass":
                return "Began to pass"
        return "Other changes"


def changes(before: RunResults, after: RunResults) -> list[Change]:
    old, new = _by_identity(before), _by_identity(after)
    pairs = (Change(old.get(identity), new.get(identity)) for identity in new | old)
    return [change for change in pairs if _status(change.before) != _status(change.after)]


def regressions(before: RunResults, after: RunResults) -> list[Change]:
    return [change for change in changes(before, after) if change.heading == "Regressions"]


def _status(result: Result | None) -> Status | None:
    return result.cell.status if result else None


def _by_identity(results: RunResults) -> dict[_Identity, Result]:
    """Where joined results hold a column twice, the worse result counts."""
    found: dict[_Identity, Result] = {}
    for column, cell in results.cells():
        identity = _Identity(column.port, column.variant, cell.requirement, cell.shuffle)
        rivals = (found.get(identity, Result(column, cell)), Result(column, cell))
        found[identity] = min(rivals, key=lambda result: _WORST_FIRST.index(result.cell.status))
    return found


def diff_lines(before: RunResults, after: RunResults) -> list[str]:
    """The report, as lines that are not yet safe to print."""
    found = changes(before, after)
    lines = []
    for heading in get_args(Heading):
        if section := [change for change in found if change.heading == heading]:
            lines += [f"{heading} ({len(section):,})", *_section_lines(section, before, after), ""]
    if notes := list(_notes(before, after, found)):
        lines += ["Notes", *(line for note in notes for line in _wrapped(note, 2)), ""]
    return [*lines, _last_line(before, after, found)]


def _section_lines(section: list[Change], before: RunResults, after: RunResults) -> Iterator[str]:
    """Changes that are alike share an entry, so that one cause makes no wall of lines."""
    alike = defaultdict(list)
    for change in section:
        column = change.latest.column.name
        alike[column, change.statuses, _explanation(change, after)].append(change)
    for (column, (old, new), explanation), group in alike.items():
        names = ", ".join(change.latest.cell.name for change in group)
        whole_column = _not_run(column, before) or _not_run(column, after)
        if whole_column and len(group) > 1 and new != "fail":
            names = counted(len(group), "result")
        yield from _wrapped(f"{column}: {old or 'new'} -> {new or 'gone'}: {names}", 2)
        for line in explanation:
            yield from _wrapped(line, 6) if not line.startswith("Repeat:") else [f"      {line}"]


def _not_run(name: str, results: RunResults) -> bool:
    return all(column.not_run for column in results.columns if column.name == name)


def _explanation(change: Change, after: RunResults) -> tuple[str, ...]:
    column, cell = change.latest
    if change.after is None:
        reasons = [each.not_run for each in after.columns if each.name == column.name]
        if not reasons and cell.status == "pass":
            return ("The second run does not have this column.",)
        return tuple(f"Not run: {reason}" for reason in reasons if reason)
    if cell.status == "pass":
        return ()
    for root in roots(column):
        if any(follower is cell for follower in root.followers):
            return (f"Following from {root.cell.name}.",)
    if cell.status == "not claimed" and change.before is None:
        return ()
    lines = [clip(short_reason(cell), _LONGEST_REASON)]
    if cell.status == "fail" and cell.failure:
        lines.append(clip(cell.failure.diagnosis or "", _LONGEST_REASON))
        lines.append(f"Repeat: {cell.failure.repeat}" if cell.failure.repeat else "")
    return tuple(line.replace("\n", "\\n") for line in lines if line)


def _notes(before: RunResults, after: RunResults, found: list[Change]) -> Iterator[str]:
    for which, results in (("first", before), ("second", after)):
        if not results.complete:
            yield f"The {which} run is incomplete."
        yield from (f"The {which} run has a problem: {problem}" for problem in results.problems)
    for what, old, new in differences(before, after):
        yield f"The {what} changed: {old} -> {new}"
    pairs = {new.column.name: (old.column, new.column) for old, new in found if old and new}
    for name, (earlier, later) in pairs.items():
        if earlier.sources != later.sources:
            yield f"{name}: its sources changed."
        for tool, version in later.toolchain.items():
            if earlier.toolchain.get(tool, version) != version:
                yield f"{name}: {tool} changed: {earlier.toolchain[tool]} -> {version}"


def _last_line(before: RunResults, after: RunResults, found: list[Change]) -> str:
    passes = sum(result.cell.status == "pass" for result in _by_identity(before).values())
    lost = sum(change.heading == "Regressions" for change in found)
    if lost:
        return f"{counted(lost, 'regression')} among the {counted(passes, 'result')} that passed."
    line = f"No regression among the {counted(passes, 'result')} that passed."
    if not found:
        line = f"No result changed. {line}"
    failing = sum(cell.status == "fail" for _, cell in after.cells())
    return f"{line} The second run has {counted(failing, 'failure')}." if failing else line


def _wrapped(text: str, depth: int) -> list[str]:
    # A shuffle stays on the line of its requirement.
    joined = text.replace(" (", "\N{NO-BREAK SPACE}(")
    lines = wrapped(joined, _WIDTH, " " * depth, " " * max(depth, 4))
    return [line.replace("\N{NO-BREAK SPACE}(", " (") for line in lines]
