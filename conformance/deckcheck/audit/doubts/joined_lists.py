"""A list with a card twice may be several lists, with nothing printed between them."""

from collections import Counter
from collections.abc import Sequence

from deckcheck.audit.deals import JUDGED, Deal, Role
from deckcheck.audit.majority import nearly_all
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.reading.packs.pack import Pack
from deckcheck.audit.reading.reading import Reading

_DECKS_COMPARED = 8
_FEW_DECKS = 3
_MOST_JOINED = 6


def why_cards_may_come_twice(
    reading: Reading, deals: Sequence[Deal], broken: Sequence[Deal]
) -> str | None:
    pack = reading.pack
    if nearly_all(_shows_a_few_cards_twice(deal, pack) for deal in deals):
        return "each has the same cards twice in a row, so they may only be shown again"
    if nearly_all(map(_is_beside_its_sorted_self, deals)):
        return "each has every card twice, under a heading that speaks of sorting; print it once"
    if reading.start and nearly_all(_is_the_start_and_a_draw(deal, reading) for deal in broken):
        return "each is the sorted deck and then a few cards, which may be drawn from it"
    if _are_decks_between_other_cards(deals, pack):
        return (
            "each is a whole deck, and beside it cards that never change or come from set places "
            "in it. If those are an example or a draw, print a heading before them"
        )
    if nearly_all(_joins_those_before(deal, deals) for deal in broken if deal in deals):
        return "each ends with the hands before it taken together, which may have a shuffle each"
    return None


def _shows_a_few_cards_twice(deal: Deal, pack: Pack) -> bool:
    """Whether one card, or a column of them, comes again at once under no label."""
    cards = deal.cards_in(Role.COUNTED)
    if cards == cards[:1] * 2:
        return not any(group.label for group in deal.groups)
    faulty = [group for group in deal.groups if pack.surplus(group.cards)]
    return len(faulty) == 1 and faulty[0].is_a_column and _has_equal_halves(faulty[0].cards)


def _has_equal_halves(cards: Sequence[int]) -> bool:
    half = len(cards) // 2
    return 1 < half == len(set(cards)) and sorted(cards[:half]) == sorted(cards[half:])


def _is_beside_its_sorted_self(deal: Deal) -> bool:
    are_twice = set(Counter(deal.cards_in(*JUDGED)).values()) == {2}
    return are_twice and vocabulary.mentions(deal.groups[0].label, "start_words")


def _is_the_start_and_a_draw(deal: Deal, reading: Reading) -> bool:
    cards, size = deal.cards_in(*JUDGED), len(reading.start)
    return cards[:size] == reading.start and size < len(cards) <= size + size / 4


def _are_decks_between_other_cards(deals: Sequence[Deal], pack: Pack) -> bool:
    """A card too many would be shuffled in among the others, and not stay at an end."""
    lists = list(dict.fromkeys(tuple(deal.cards_in(*JUDGED)) for deal in deals))[:_DECKS_COMPARED]
    extra = len(lists[0]) - pack.size if len(lists) > _FEW_DECKS else 0
    are_columns = all(group.is_a_column for deal in deals for group in deal.groups)
    are_columns &= all(card in pack.copies for cards in lists for card in cards)
    if not (are_columns and 0 < extra <= pack.size / 4 and len(set(map(len, lists))) == 1):
        return False
    for start in range(extra + 1):
        decks = [cards[start : start + pack.size] for cards in lists]
        others = [*range(start), *range(start + pack.size, len(lists[0]))]
        if all(map(pack.is_whole, decks)) and all(
            len({cards[at] for cards in lists}) == 1
            or len({deck.index(cards[at]) for cards, deck in zip(lists, decks, strict=True)}) == 1
            for at in others
        ):
            return True
    return False


def _joins_those_before(deal: Deal, deals: Sequence[Deal]) -> bool:
    cards, joined = Counter(deal.cards_in(*JUDGED)), Counter[int]()
    hands = [group.cards for group in deal.groups if group.role in JUDGED]
    are_sound = all(len(set(hand)) == len(hand) for hand in hands)
    if Counter(deal.cards_in(Role.REPEATED)) == cards:
        return are_sound and not any(group.label for group in deal.groups)
    for count, earlier in enumerate(reversed(deals[: deals.index(deal)][-_MOST_JOINED:]), 1):
        joined.update(earlier.cards_in(*JUDGED))
        if joined == cards:
            return 1 < count < cards.total()
    return False
