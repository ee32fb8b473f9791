"""A joker's emoji as an ornament of titles and labels, where no other card ever stands."""

import re
from collections.abc import Iterator, Sequence

from deckcheck.audit.deals import JOKER
from deckcheck.audit.notations.scanning import WORD, Split, shape_of, single_spaced

_SEPARATOR = re.compile(r"""\s*[,;|'"]""")

_Place = tuple[str, str]
"""The text before a card, and after it."""


class Icons:
    def __init__(self, splits: Sequence[Split]) -> None:
        self._places = {_place(split, at) for split in splits for at in _outside_lists(split)}
        for split in splits if self._places else ():
            cards = (at for at in range(len(split.cards)) if not _is_an_emoji(split, at))
            self._places -= {_place(split, at) for at in cards}

    def drop_from(self, split: Split) -> None:
        if not self._places:
            return
        icons = [at for at in _outside_lists(split) if _place(split, at) in self._places]
        for at in reversed(icons):
            split.demote(at)


def _is_an_emoji(split: Split, at: int) -> bool:
    return split.cards[at] == JOKER and not WORD.search(split.texts[at])


def _place(split: Split, at: int) -> _Place:
    before, after = (single_spaced(shape_of(gap)) for gap in split.gaps[at : at + 2])
    return before, after


def _outside_lists(split: Split) -> Iterator[int]:
    """A joker that the shuffle never moves from the end of the deck is still a card."""
    in_a_list = False
    for at in range(len(split.cards) if JOKER in split.cards else 0):
        goes_on = in_a_list and not WORD.search(split.gaps[at])
        goes_on |= _SEPARATOR.match(split.gaps[at + 1]) is not None
        in_a_list = goes_on or not _is_an_emoji(split, at)
        if not in_a_list:
            yield at
