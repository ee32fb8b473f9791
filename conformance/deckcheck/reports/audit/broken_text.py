"""Broken and unreadable decks as plain paragraphs. Many are grouped by what is wrong with them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deckcheck.results.audit import AuditResults
from deckcheck.results.reading import BrokenDeck, place
from deckcheck.support.text import counted, quoted

_LISTED_ONE_BY_ONE = 5
_GROUPS_LISTED = 6
_CARDS_LISTED = 13


@dataclass(frozen=True)
class BrokenGroup:
    problem: str
    decks: Sequence[BrokenDeck]
    """The first of them serves as the example."""


def broken_lines(results: AuditResults, noun: str) -> Iterator[str]:
    size = results.read.cards
    yield f"Broken: {results.broken_count:,} of {counted(results.read.decks, noun)}."
    groups = broken_groups(results)
    if not groups:
        yield from (f"- {describe(deck, size, noun)}" for deck in results.broken)
        return
    if results.broken_count > len(results.broken):
        yield f"Of the first {len(results.broken):,}:"
    for group in groups[:_GROUPS_LISTED]:
        example = describe(group.decks[0], size, noun)
        if len(group.decks) == 1:
            yield f"- {example}"
        else:
            decks = counted(len(group.decks), noun)
            yield f"- {decks} with {group.problem}. The first is {example}"
    if rest := sum(len(group.decks) for group in groups[_GROUPS_LISTED:]):
        yield f"- and {rest:,} more, which --json lists"


def broken_groups(results: AuditResults) -> list[BrokenGroup]:
    """Largest first. Empty when there are few enough decks to list."""
    if results.broken_count <= _LISTED_ONE_BY_ONE:
        return []
    by_problem = defaultdict(list)
    for deck in results.broken:
        by_problem[_problem(deck, results.read.cards)].append(deck)
    groups = [BrokenGroup(what + _in_common(decks), decks) for what, decks in by_problem.items()]
    return sorted(groups, key=lambda group: -len(group.decks))


def _problem(deck: BrokenDeck, size: int) -> str:
    if not deck.cards:
        return "no cards"
    if deck.foreign:
        return "something that is not a card of the pack"
    size = size if deck.size_is_fixed else deck.cards
    if deck.doubled and deck.cards <= size:
        return "a card more than once" + (", and others missing" if deck.missing else "")
    if deck.cards != size:
        return "too few cards" if deck.cards < size else "too many cards"
    return "another fault"


def _in_common(decks: Sequence[BrokenDeck]) -> str:
    """A card that is wrong every time points at the code that builds the pack."""
    if len(decks) == 1 or not decks[0].cards:
        return ""
    cards_by_kind = {
        "missing": [deck.missing for deck in decks],
        "doubled": [deck.doubled for deck in decks],
        "there": [deck.foreign for deck in decks],
    }
    always = []
    for kind, lists in cards_by_kind.items():
        times = Counter(card for cards in lists for card in dict.fromkeys(cards))
        if common := [card for card, count in times.items() if count == len(decks)]:
            always.append(f"always {kind}: {_some_of(common)}")
    return f" ({'; '.join(always)})" if always else ""


def describe(deck: BrokenDeck, size: int, noun: str) -> str:
    size = size if deck.size_is_fixed else deck.cards
    faults = [f"{counted(deck.cards, 'card')}, not {size}"] if deck.cards != size else []
    kinds = {"missing": deck.missing, "doubled": deck.doubled, "not of the pack:": deck.foreign}
    faults += [f"{kind} {_some_of(cards)}" for kind, cards in kinds.items() if cards and deck.cards]
    if deck.remark:
        faults.append(deck.remark)
    return f"{where(deck, noun)}: {'; '.join(faults) or 'no cards'}"


def where(deck: BrokenDeck, noun: str) -> str:
    which = f"{noun} {deck.number}"
    if deck.line:
        return f"{place(deck.line, deck.run)} ({which})"
    return f"run {deck.run} ({which})" if deck.run else which


def _some_of(cards: Sequence[str]) -> str:
    listed = ", ".join(cards[:_CARDS_LISTED])
    more = len(cards) - _CARDS_LISTED
    return f"{listed} and {more} more" if more > 0 else listed


def unreadable_lines(results: AuditResults, noun: str) -> Iterator[str]:
    yield f"Not checked: {results.unreadable_count:,} of {counted(results.read.decks, noun)}."
    by_text = defaultdict(list)
    for excerpt in results.unreadable:
        by_text[excerpt.text].append(excerpt)
    for text, (first, *others) in list(by_text.items())[:_GROUPS_LISTED]:
        at = f"{place(first.line, first.run)}, column {first.column}"
        again = f", nor in {len(others):,} more" if others else ""
        yield f"- {at}: cannot read {quoted(text)} as a card{again}"
    if len(by_text) > _GROUPS_LISTED:
        yield "- and others, which --json lists"
