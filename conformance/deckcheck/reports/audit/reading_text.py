"""How the input was read, as plain paragraphs."""

from collections.abc import Iterator

from deckcheck.results.reading import WhatWasRead
from deckcheck.support.text import counted, quoted


def place(line: int, run: int | None) -> str:
    return f"line {line}" if run is None else f"run {run}, line {line}"


def reading_lines(read: WhatWasRead, subject: str) -> Iterator[str]:
    runs = f"{counted(read.runs, 'run')} of " if read.runs else ""
    yield f"Read {counted(read.decks, 'deck')} from {runs}{subject}."
    yield f"Notation: {read.notation}. Layout: {read.layout}. Pack: {read.pack}."
    if read.start_order:
        yield f"The sorted deck ({' '.join(read.start_order[:3])} ...) is taken as the start order."
    if read.sorted_hands:
        sizes = ", ".join(map(str, read.sorted_hands))
        yield f"The hands ({sizes} cards) are sorted, so who holds what is tested, and not order."
    if first := read.first_passed_over:
        yield (
            f"Passed over {counted(read.lines_passed_over, 'line')} with no cards; the first is "
            f"{place(first.line, first.run)}: {quoted(first.text)}"
        )
    yield from read.notes
