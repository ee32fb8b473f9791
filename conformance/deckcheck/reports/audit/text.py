"""An audit's results as plain text, which the caller escapes."""

from collections.abc import Iterator

from deckcheck.reports.audit.reading_text import place, reading_lines
from deckcheck.reports.fairness_text import fairness_lines, limits_lines
from deckcheck.results.audit import AuditResults
from deckcheck.results.reading import BrokenDeck
from deckcheck.support.text import counted, quoted, wrapped

_WIDTH = 100
_DECKS_LISTED = 20
_CARDS_LISTED = 13


def audit_lines(results: AuditResults) -> list[str]:
    """What was read, the invariants, fairness, and what could not have been shown."""
    sections = [
        [] if results.complete else ["Interrupted: these results are incomplete."],
        list(reading_lines(results.read, results.subject)),
        list(_invariants(results)),
        [*_seeding(results), *fairness_lines(results.fairness)],
        limits_lines(results.fairness),
    ]
    lines = []
    for section in filter(None, sections):
        lines += [line for paragraph in section for line in _wrapped(paragraph)] + [""]
    return lines[:-1]


def _wrapped(paragraph: str) -> list[str]:
    indent = "  " if paragraph.startswith("- ") else ""
    return wrapped(paragraph, _WIDTH, rest=indent)


def _invariants(results: AuditResults) -> Iterator[str]:
    decks = results.read.decks
    if results.broken_count:
        yield f"Broken: {results.broken_count:,} of {counted(decks, 'deck')}."
        yield from (_broken(deck, results.read.cards) for deck in results.broken[:_DECKS_LISTED])
        if results.broken_count > _DECKS_LISTED:
            more = results.broken_count - _DECKS_LISTED
            yield f"- and {more:,} more; --json lists {len(results.broken):,}"
    if results.unreadable_count:
        yield f"Not checked: {results.unreadable_count:,} of {counted(decks, 'deck')}."
        for slip in results.unreadable[:_DECKS_LISTED]:
            where = f"{place(slip.line, slip.run)}, column {slip.column}"
            yield f"- {where}: cannot read {quoted(slip.text)} as a card"
    if results.broken_count or results.unreadable_count:
        if results.fairness.decks:
            yield "Fairness is judged without them."
    elif decks:
        yield "No deck is broken."


def _broken(deck: BrokenDeck, size: int) -> str:
    faults = [f"{counted(deck.cards, 'card')}, not {size}"] if deck.cards != size else []
    kinds = {"missing": deck.missing, "doubled": deck.doubled, "not of the pack:": deck.foreign}
    for kind, cards in kinds.items():
        if cards and deck.cards:
            more = f" and {len(cards) - _CARDS_LISTED} more" * (len(cards) > _CARDS_LISTED)
            faults.append(f"{kind} {', '.join(cards[:_CARDS_LISTED])}{more}")
    where = place(deck.line, deck.run) if deck.line else deck.run and f"run {deck.run}"
    faults += [deck.remark] if deck.remark else []
    which = f"{where} (deck {deck.number})" if where else f"deck {deck.number}"
    return f"- {which}: {'; '.join(faults)}"


def _seeding(results: AuditResults) -> list[str]:
    seeding = results.seeding
    if seeding and seeding.at_fault:
        return [f"Bad seeding: {seeding.text}", f"Fix: {seeding.fix}"]
    return [seeding.text] if seeding and not results.fairness.seeding else []
