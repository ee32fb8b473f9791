"""What a text would look like where a deck is missing, told from where it is not."""

import re
from collections import Counter
from collections.abc import Sequence

from deckcheck.audit.formats.gaps import Gap, gap_of
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import WORD, Split

TOKENS_LIKE_A_DECK = 20
_LAST_KEY = re.compile(r"""(["']\w{1,40}["']): ?\[\W{0,9}$""")


class EmptyDecks:
    def __init__(self, splits: Sequence[Split]) -> None:
        self._frames = _frames(splits)
        self.headings = _headings(splits)
        """Each speaks of a deck, and stands before cards."""
        keys = "|".join(map(re.escape, sorted(_keys(splits))))
        self._value = re.compile(rf"(?:{keys}): ?(\[\s*\]|null|None)") if keys else None

    def is_one(self, line: Gap) -> bool:
        """Whether it is the usual line of many cards, with none."""
        return bool(self._frames) and _frame(line.style) in self._frames

    def text_around(self, text: str) -> list[str]:
        """The text, divided at each key of a deck whose value is empty or null."""
        parts, closing, at = [], "", 0
        for found in self._value.finditer(text) if self._value else ():
            parts.append(f"{closing}{text[at : found.start(1)]}[")
            closing, at = "]", found.end()
        return [*parts, closing + text[at:]]


def _frame(style: str) -> str:
    return re.sub(r"([,;])\1+", r"\1", re.sub("[\"']", "", style)).replace("],", "]")


def _frames(splits: Sequence[Split]) -> set[str]:
    long = [split.gaps for split in splits if len(split.cards) >= TOKENS_LIKE_A_DECK]
    ends = Counter((gap_of(gaps[0]).style, gap_of(gaps[-1]).style) for gaps in long)
    frames = set()
    for (before, after), count in ends.items():
        if "[" in before and "]" in after and 2 * count >= len(long):
            frames.add(_frame(before[: before.index("[") + 1] + after[after.rindex("]") :]))
        elif 2 * count >= len(long) and WORD.search(before.replace("#", "0")):
            frames.add(_frame(before + after))
    return frames - {"#"}


def _headings(splits: Sequence[Split]) -> set[str]:
    """A seat's score may speak of a round too, and is none."""
    labels, above = set(), ""
    for split in splits:
        label = gap_of(split.gaps[0]).label
        if split.cards:
            labels |= {above, label}
        above = "" if split.cards else label or above
    of_decks = (label for label in labels if vocabulary.mentions(label, "deck_words"))
    return {label for label in of_decks if not vocabulary.mentions(label, "player_words")}


def _keys(splits: Sequence[Split]) -> set[str]:
    """Those of JSON whose lists all have as many cards, and many."""
    lists: list[tuple[str, list[int]]] = []
    for gaps, _, cards in splits:
        for at, gap in enumerate(gaps):
            if ":" in gap and (key := _LAST_KEY.search(gap[-60:])):
                lists.append((key[1], []))
            if lists:
                lists[-1][1].extend(cards[at : at + 1])
    # The sample may cut the last one short.
    sizes = {(key, len(cards)) for key, cards in lists[:-1] if cards}
    kinds = Counter(key for key, _ in sizes)
    return {key for key, size in sizes if kinds[key] == 1 and size >= TOKENS_LIKE_A_DECK}
