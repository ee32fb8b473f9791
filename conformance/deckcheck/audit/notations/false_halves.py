"""Words that stand where a rank or a suit does, and show that the pack was built wrongly.

Each is `seen` with its partner, the other half of the card.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from deckcheck.audit.notations import vocabulary

Seen = Sequence[tuple[str, str]]
EMPTY = "''"
"""The value of a field that is there, and holds nothing."""


def placeholder_words() -> tuple[str, ...]:
    return *vocabulary.words("holes"), *vocabulary.words("placeholders")


def with_partners(seen: Seen, needed: int) -> list[str]:
    """The words that were seen with so many different partners, in the order of the input."""
    partners = defaultdict(set)
    for word, partner in seen:
        partners[word].add(partner)
    return [word for word, each in partners.items() if len(each) >= needed]


def placeholders(candidates: Iterable[str]) -> set[str]:
    """Such as `null` or `Invalid`, which a program prints for an index that has no name."""
    return {EMPTY, *placeholder_words()}.intersection(candidates)


def fused_names(candidates: Iterable[str], known: Mapping[str, int], seen: Seen) -> set[str]:
    """Such as `10J`, if it stands in for both of its halves. A list that lacks a comma does it."""
    words = Counter(word for word, _ in seen)
    alone = Counter(known[word] for word in words.elements() if word in known)
    return {
        word
        for word in candidates
        if word not in known
        # Either half may also have been matched within the word.
        if (halves := _halves(word, known)) and sum(alone[half] for half in halves) <= words[word]
        if len(alone.keys() - halves) >= len(set(known.values())) / 2
    }


def _halves(word: str, known: Mapping[str, int]) -> set[int]:
    cuts = ({known.get(word[:at], -1), known.get(word[at:], -1)} for at in range(1, len(word)))
    return next((halves for halves in cuts if len(halves) == 2 and -1 not in halves), set())
