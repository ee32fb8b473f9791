"""Knowing blackjack, which may be dealt from a shoe, where the text has no known word for it."""

from collections.abc import Sequence

from deckcheck.audit.deals import Deal, Role
from deckcheck.audit.formats.rows import RUN, CardRow, cards_of
from deckcheck.audit.majority import nearly_all
from deckcheck.audit.reading.cutting import cut_at
from deckcheck.audit.reading.sample import Topic

_ROWS_EXAMINED = 50
_OPENING = 2
_LONGEST_ROUND = 16
"""In cards, for a player and the dealer."""


def is_like_blackjack(rows: Sequence[CardRow], deals: Sequence[Deal], topics: set[Topic]) -> bool:
    has_dealer = any("dealer" in row.label for row in rows[:_ROWS_EXAMINED])
    if has_dealer and _count_sizes(deals) > 2:
        return True
    return Topic.POKER not in topics and _are_short_games(rows)


def _count_sizes(deals: Sequence[Deal]) -> int:
    """How many sizes they have: in counted cards, or in all cards if they open with one or two."""
    counted = {len(deal.cards_in(Role.COUNTED)) for deal in deals}
    rounds = (deal for deal in deals if len(deal.groups[0].cards) <= _OPENING)
    return max(len(counted), len({len(set(deal.cards_in(*Role))) for deal in rounds}))


def _are_short_games(rows: Sequence[CardRow]) -> bool:
    """Whether each run opens with a card or two, takes any number more, and shows them again."""
    runs = cut_at(rows, RUN)
    games = list(map(cards_of, runs))
    return (
        len(set(map(len, games))) > 2
        and 2 * sum(len(set(cards)) < len(cards) for cards in games) > len(games)
        and all(len(set(cards)) <= _LONGEST_ROUND for cards in games)
        and nearly_all(len(run[0].cards) <= _OPENING for run in runs)
    )
