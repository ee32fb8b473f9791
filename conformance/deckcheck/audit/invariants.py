"""What is wrong with a deal that is not valid."""

from collections import Counter

from deckcheck.audit.deals import InvalidDeal
from deckcheck.audit.reading.packs.pack import Pack
from deckcheck.results.reading import BrokenDeck

_MOST_LISTED = 60


def broken_deck(deal: InvalidDeal, number: int, pack: Pack) -> BrokenDeck:
    held, whole = Counter(card for card in deal.cards if card >= 0), Counter(pack.copies)
    extra, names = list((held - whole).elements()), pack.names
    foreign = [names[card] for card in extra if card not in whole]
    missing = (whole - held).elements() if deal.size == pack.size else ()
    return BrokenDeck(
        number=number,
        line=deal.line or None,
        run=deal.run,
        cards=len(deal.cards),
        missing=tuple(names[card] for card in missing),
        doubled=tuple(names[card] for card in extra if card in whole)[:_MOST_LISTED],
        foreign=(*foreign, *(excerpt.text for excerpt in deal.excerpts))[:_MOST_LISTED],
        remark=deal.fault,
        size_is_fixed=deal.size is not None or not deal.cards,
    )
