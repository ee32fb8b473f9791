"""What is wrong with a deck that is not whole."""

from collections import Counter
from collections.abc import Sequence

from deckcheck.audit.reading.decks import Flawed
from deckcheck.audit.reading.packs import Pack
from deckcheck.results.reading import BrokenDeck

_MOST_LISTED = 60


def broken_deck(
    deck: Flawed, number: int, pack: Pack, size: int, names: Sequence[str]
) -> BrokenDeck:
    held, whole = Counter(card for card in deck.cards if card >= 0), Counter(pack.copies)
    extra = list((held - whole).elements())
    foreign = [names[card] for card in extra if card not in whole]
    missing = (whole - held).elements() if size == pack.size else ()
    return BrokenDeck(
        number=number,
        line=deck.line or None,
        run=deck.run,
        cards=len(deck.cards),
        missing=tuple(names[card] for card in missing),
        doubled=tuple(names[card] for card in extra if card in whole)[:_MOST_LISTED],
        foreign=(*foreign, *(slip.text for slip in deck.slips))[:_MOST_LISTED],
        remark=deck.remark,
    )
