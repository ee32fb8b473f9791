"""A comparison of two subjects, for the terminal."""

from deckcheck.reports.failure_text import failure_lines
from deckcheck.results.compare import CompareResults, DealDifference
from deckcheck.support.text import counted, wrapped

_CARDS_SHOWN = 13
_CARDS_BEFORE = 4
_WIDTH = 100


def compare_lines(results: CompareResults) -> list[str]:
    if results.failure:
        return ["FAIL: the port is at fault", *failure_lines(results.failure)]
    if results.seeding_fault:
        return _paragraphs(results.seeding_fault)
    both = " and ".join(subject.title for subject in results.subjects)
    agreed, notes = counted(results.agreed, "seed"), _paragraphs(results.notes)
    if results.verdict == "interrupted":
        return [f"INCOMPLETE: interrupted. {both} dealt the same cards for the first {agreed}."]
    if difference := results.difference:
        where = f"seed {difference.seed}, card {difference.card}"
        if difference.shuffles > 1:
            where += f" of shuffle {difference.shuffles}"
        elif results.agreed:
            where += f", after {agreed} alike"
        return [
            f"{both} differ at {where}:",
            *_side_by_side([subject.name for subject in results.subjects], difference),
            *_paragraphs(difference.explanation),
            *notes,
            *(f"  {deal.command}" for deal in difference.deals),
        ]
    return [f"{both} deal the same cards for all {agreed}.", *notes]


def _paragraphs(texts: tuple[str, ...]) -> list[str]:
    """Indented text is meant to be copied, so it stays on one line."""
    return [
        line
        for text in texts
        for line in ([text] if text.startswith(" ") else wrapped(text, _WIDTH))
    ]


def _side_by_side(names: list[str], difference: DealDifference) -> list[str]:
    place, width = difference.card - 1, max(map(len, names))
    first = max(place - _CARDS_BEFORE, 0)
    lines = []
    for name, deal in zip(names, difference.deals, strict=True):
        shown = " ".join(deal.cards[first:][:_CARDS_SHOWN])
        if place >= len(deal.cards):
            shown += " (no more)"
        elif deal.spelling:
            shown += f"   ({deal.cards[place]} is its {deal.spelling})"
        lines.append(f"  {name:{width}}  {shown}")
    before = sum(len(card) + 1 for card in difference.deals[0].cards[first:place])
    return [*lines, " " * (width + 4 + before) + "^^"]
