"""A run, or the changes between two, as a CI summary. What needs attention comes first."""

from collections import defaultdict
from collections.abc import Iterator

from deckcheck.reports import markdown
from deckcheck.reports.markdown import code, fenced, folded, table_code, words
from deckcheck.reports.run.diff import DiffEntry, RunDiff
from deckcheck.reports.run.evidence_text import evidence_text, short_reason
from deckcheck.reports.run.failures import CHECK_AGAIN, causes, leading_groups
from deckcheck.reports.run.repeating import portable_repeat
from deckcheck.reports.run.settings import limits_of, settings_of
from deckcheck.reports.run.summary import (
    INCOMPLETE,
    headline,
    rows,
    unclaimed_by_reason,
    unclaimed_rows,
    verdict_line,
)
from deckcheck.results.run import Column, Failure, RunResults, Status, cell_name
from deckcheck.support.errors import ExitStatus
from deckcheck.support.text import clip, counted

_MARKS: dict[Status, str] = {
    "pass": "✅",
    "fail": "❌ **fail**",
    "known failure": "⚠️ known",
    "not claimed": "–",
    "not run": "not run",
}
_HEADLINE_MARKS = {
    ExitStatus.NOTHING_WRONG: "✅",
    ExitStatus.AT_FAULT: "❌",
    ExitStatus.NOT_CHECKED: "⚠️",
}
_LEGEND = "✅ pass · ❌ fail · ⚠️ known failure · – not claimed"
_LONGEST_COMMAND = 20_000


def markdown_report(results: RunResults, diff: RunDiff | None = None) -> str:
    return markdown.document(_run_blocks(results, diff))


def markdown_diff(diff: RunDiff) -> str:
    if diff.regressions:
        title = f"❌ deckcheck diff: {counted(diff.regressions, 'regression')}"
    elif diff.sections:
        title = "⚠️ deckcheck diff: changes, but no regression"
    else:
        title = "✅ deckcheck diff: no regression"
    return markdown.document([f"## {title}", *_diff_blocks(diff, "###")])


def _run_blocks(results: RunResults, diff: RunDiff | None) -> Iterator[str]:
    yield f"## {_HEADLINE_MARKS[results.exit_status]} deckcheck: {headline(results).lower()}"
    yield f"**Result:** {words(verdict_line(results))}"
    if not results.complete:
        yield f"⚠️ **{INCOMPLETE}**"
    yield from (f"❌ **Problem:** {words(problem)}" for problem in results.problems)
    if limits := limits_of(results):
        yield words(limits)
    for column in results.columns:
        if column.not_run:
            yield f"⚠️ {code(column.name)} **was not run:** {words(column.not_run)}"
    if diff:
        yield "### Changes since the baseline"
        yield from _diff_blocks(diff, "####")
    yield from _failures(results)
    yield from _matrix(results)
    yield from _reasons(results, "known failure", "Known failures")
    yield from _reasons(results, "not run", "Not run")
    yield _how_it_was_run(results)


def _diff_blocks(diff: RunDiff, level: str) -> Iterator[str]:
    yield f"**Compared:** {words(diff.conclusion)}"
    for heading, changes, entries in diff.sections:
        yield f"{level} {heading} ({changes:,})"
        for entry in entries:
            yield from _diff_entry(entry)
    yield from (f"**Note:** {words(note)}" for note in diff.notes)


def _diff_entry(entry: DiffEntry) -> Iterator[str]:
    change = entry.change.replace("->", "→")
    yield f"- {code(entry.column)}, **{change}:** {words(entry.what)}"
    if lines := [*entry.explanation, *entry.cards]:
        yield fenced("\n".join(clip(line, markdown.LONGEST_LINE) for line in lines))
    yield from _repeat(entry.failure)


def _repeat(failure: Failure | None) -> Iterator[str]:
    if failure and (command := portable_repeat(failure)):
        yield "To see it again:"
        yield fenced(clip(command, _LONGEST_COMMAND), "sh")


def _failures(results: RunResults) -> Iterator[str]:
    groups = [(column, group) for column in results.columns for group in leading_groups(column)]
    if groups:
        yield "### Failures"
    for column, group in groups:
        yield f"#### ❌ {code(column.name)}: {code(group.cell.name)}"
        yield fenced(evidence_text(results, group.cell))
        yield from _repeat(group.cell.failure)
        if group.followers:
            yield "Following from it: " + ", ".join(code(cell.name) for cell in group.followers)
        if cells := group.cells_to_check_again():
            yield f"{CHECK_AGAIN}:"
            yield "\n".join(f"- {code(cell.name)}: {words(short_reason(cell))}" for cell in cells)


def _matrix(results: RunResults) -> Iterator[str]:
    unclaimed = unclaimed_rows(results)
    names = [cell_name(*row) for row in rows(results) if row not in unclaimed]
    if not names:
        return
    by_column = [_marks(column, names) for column in results.columns]
    yield "### Results"
    yield markdown.table(
        [
            ["requirement", *(table_code(column.name) for column in results.columns)],
            [":--", *(":-:" for _ in results.columns)],
            *zip(map(table_code, names), *by_column, strict=True),
        ]
    )
    yield _LEGEND
    if unclaimed:
        reasons = (
            f"- {', '.join(map(code, names))}: {words(reason)}"
            for reason, names in unclaimed_by_reason(results)
        )
        yield folded(f"{counted(len(unclaimed), 'row')} not claimed", "\n".join(reasons))


def _marks(column: Column, names: list[str]) -> list[str]:
    marks = {cell.name: _MARKS[cell.status] for cell in column.cells}
    return [marks.get(name, _MARKS["not run"]) for name in names]


def _reasons(results: RunResults, status: Status, title: str) -> Iterator[str]:
    names = defaultdict(list)
    for column in results.columns:
        explained = causes(column)
        for cell in column.with_status(status):
            if not column.not_run and cell.name not in explained:
                names[column.name, short_reason(cell)].append(code(cell.name))
    if names:
        yield f"### {title}"
        yield "\n".join(
            f"- {code(column)}, {', '.join(cells)}: {words(reason or status)}"
            for (column, reason), cells in names.items()
        )


def _how_it_was_run(results: RunResults) -> str:
    lines = [
        f"deckcheck {results.deckcheck}, spec {results.spec}, suite {results.suite}",
        "; ".join(f"{name}: {value}" for name, value in settings_of(results).items()),
        *(
            f"{column.name}: {tool}: {version}"
            for column in results.columns
            for tool, version in column.toolchain.items()
        ),
    ]
    facts = "\n".join(clip(line, markdown.LONGEST_LINE) for line in lines)
    return folded("Command, seeds and toolchains", fenced(results.command), fenced(facts))
