"""A run as GitHub-flavoured Markdown, for a CI summary.

Outside text goes into code spans and fences. Escapes would not do: GitHub makes links of
addresses and mentions after it has undone them.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from deckcheck.reports.run.evidence_text import evidence_text, short_reason
from deckcheck.reports.run.facts import INCOMPLETE, headline, narrowing, roots, settings_of
from deckcheck.reports.run.summary import rows, verdict_line
from deckcheck.results.run import Column, RunResults, Status, cell_name
from deckcheck.support.errors import ExitStatus
from deckcheck.support.text import clip, printable

# GitHub drops a summary of more than 1 MiB, and a job may add to it.
MAX_BYTES = 400_000
_LONGEST_LINE = 600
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
_HARMLESS_WORD = re.compile(r'[("]?([A-Za-z]+([-\'][A-Za-z]+)*|[0-9]+([.,][0-9]+)*%?)[)"]?[,.;:]?')


def markdown_report(results: RunResults) -> str:
    kept: list[str] = []
    room = MAX_BYTES
    for block in _blocks(results):
        room -= len(block.encode()) + 2
        if room < 0:
            kept.append("**The rest is left out for its length.** The HTML report has it all.")
            break
        kept.append(block)
    return "\n\n".join(kept) + "\n"


def _blocks(results: RunResults) -> Iterator[str]:
    yield f"## {_HEADLINE_MARKS[results.exit_status]} deckcheck: {headline(results).lower()}"
    yield f"**Result:** {_words(verdict_line(results))}"
    if not results.complete:
        yield f"⚠️ **{INCOMPLETE}**"
    yield from (f"❌ **Problem:** {_words(problem)}" for problem in results.problems)
    if limited := narrowing(results):
        yield _words(limited)
    for column in results.columns:
        if column.not_run:
            yield f"⚠️ {_code(column.name)} **was not run:** {_words(column.not_run)}"
    if any(column.cells for column in results.columns):
        yield _matrix(results)
        yield _LEGEND
    yield from _failures(results)
    yield from _reasons(results, "known failure", "Known failures")
    yield from _reasons(results, "not run", "Not run")
    yield _how_it_was_run(results)


def _matrix(results: RunResults) -> str:
    names = [cell_name(*row) for row in rows(results)]
    by_column = [_marks(column, names) for column in results.columns]
    table = [
        ["requirement", *(_table_code(column.name) for column in results.columns)],
        [":--", *(":-:" for _ in results.columns)],
        *zip(map(_table_code, names), *by_column, strict=True),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in table)


def _marks(column: Column, names: list[str]) -> list[str]:
    marks = {cell.name: _MARKS[cell.status] for cell in column.cells}
    return [marks.get(name, _MARKS["not run"]) for name in names]


def _failures(results: RunResults) -> Iterator[str]:
    failures = [(column, root) for column in results.columns for root in roots(column)]
    if failures:
        yield "### Failures"
    for column, (cell, followers) in failures:
        yield f"#### ❌ {_code(column.name)}: {_code(cell.name)}"
        yield _fenced(evidence_text(results, cell))
        if followers:
            yield "Following from it: " + ", ".join(_code(each.name) for each in followers)


def _reasons(results: RunResults, status: Status, title: str) -> Iterator[str]:
    names = defaultdict(list)
    for column in results.columns:
        folded = {cell.name for root in roots(column) for cell in root.followers}
        for cell in column.with_status(status):
            if not column.not_run and cell.name not in folded:
                names[column.name, short_reason(cell)].append(_code(cell.name))
    if names:
        yield f"### {title}"
        yield "\n".join(
            f"- {_code(column)}, {', '.join(cells)}: {_words(reason or status)}"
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
    facts = _fenced("\n".join(clip(line, _LONGEST_LINE) for line in lines))
    return (
        "<details><summary>Command, seeds and toolchains</summary>\n\n"
        f"{_fenced(results.command)}\n\n{facts}\n\n</details>"
    )


def _words(text: str) -> str:
    """Outside text for the middle of a line: any word that could be markup becomes code."""
    return " ".join(
        word if _HARMLESS_WORD.fullmatch(word) else _code(word)
        for word in printable(clip(text, _LONGEST_LINE)).split()
    )


def _code(text: str) -> str:
    text = _inert(clip(text, _LONGEST_LINE)).replace("\n", "\\n")
    ticks = _more_backticks_than(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text or not text else f"`{text}`"


def _table_code(text: str) -> str:
    # A pipe ends a table's cell even inside a code span.
    return _code(text.replace("|", "\\x7c"))


def _fenced(text: str) -> str:
    text = _inert(text)
    fence = _more_backticks_than(text, 3)
    return f"{fence}text\n{text}\n{fence}"


def _inert(text: str) -> str:
    # GitHub counts backticks only so far (80 in a span), so a long run cannot be outdone.
    return re.sub("`{20,}", lambda run: "\\x60" * len(run[0]), printable(text))


def _more_backticks_than(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
