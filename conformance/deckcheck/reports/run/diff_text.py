"""The changes between two runs, as lines for the terminal that are not yet safe to print."""

from collections.abc import Iterator

from deckcheck.reports.run.diff import DiffEntry, RunDiff
from deckcheck.support.text import one_line, wrapped

_WIDTH = 100
_ENTRY_INDENT, _WRAP_INDENT, _DETAIL_INDENT = " " * 2, " " * 4, " " * 6


def diff_lines(diff: RunDiff) -> list[str]:
    lines = []
    for heading, changes, entries in diff.sections:
        lines.append(f"{heading} ({changes:,})")
        lines += [line for entry in entries for line in _entry_lines(entry)]
        lines.append("")
    if diff.notes:
        lines += ["Notes", *(line for note in diff.notes for line in _wrap(note)), ""]
    return [*lines, diff.conclusion]


def _entry_lines(entry: DiffEntry) -> Iterator[str]:
    yield from _wrap(f"{entry.column}: {entry.change}: {entry.what}")
    for sentence in entry.explanation:
        yield from _wrap(sentence, _DETAIL_INDENT, _DETAIL_INDENT)
    yield from (_DETAIL_INDENT + line for line in entry.cards)
    if entry.failure and entry.failure.repeat:
        yield f"{_DETAIL_INDENT}Repeat: {one_line(entry.failure.repeat)}"


def _wrap(text: str, first: str = _ENTRY_INDENT, rest: str = _WRAP_INDENT) -> list[str]:
    # A shuffle stays on the line of its requirement.
    lines = wrapped(text.replace(" (", "\N{NO-BREAK SPACE}("), _WIDTH, first, rest)
    return [line.replace("\N{NO-BREAK SPACE}(", " (") for line in lines]
