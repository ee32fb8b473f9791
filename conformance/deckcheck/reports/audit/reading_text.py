"""How the input was read, as plain paragraphs."""

from collections.abc import Iterator

from deckcheck.results.reading import ExplainedDeal, WhatWasRead, place
from deckcheck.support.text import counted, quoted

_KEY = (
    "Counted cards are tested for fairness. Checked ones must only not be there twice. Repeated "
    "ones were shown before, and those left out are new in a list that otherwise repeats."
)


def reading_lines(read: WhatWasRead, subject: str) -> Iterator[str]:
    runs = f"{counted(read.runs, 'run')} of " if read.runs else ""
    yield f"Read {counted(read.decks, read.noun)} from {runs}{subject}."
    yield f"Notation: {read.notation}. Layout: {read.layout}. Pack: {read.pack}."
    if read.start_order:
        yield f"The sorted deck ({' '.join(read.start_order[:3])} ...) is taken as the start order."
    if read.sorted_hands:
        sizes = ", ".join(map(str, read.sorted_hands))
        yield f"The hands ({sizes} cards) are sorted, so who holds what is tested, and not order."
    if first := read.first_passed_over:
        yield (
            f"Skipped {counted(read.lines_passed_over, 'line')} with no cards; the first is "
            f"{place(first.line, first.run)}: {quoted(first.text)}"
        )
    yield from read.notes
    if read.explained:
        yield f"How the first deals were read. {_KEY}"
        for number, deal in enumerate(read.explained, 1):
            yield from _explained(deal, number)


def _explained(deal: ExplainedDeal, number: int) -> Iterator[str]:
    yield f"From {place(deal.line, deal.run)}:" if deal.line else f"Deal {number}:"
    for cards in deal.lists:
        between = ", " if any(" " in card for card in cards.cards) else " "
        label = f" ({cards.label})" if cards.label else ""
        yield f"- {cards.mark}{label}: {between.join(cards.cards)}"
