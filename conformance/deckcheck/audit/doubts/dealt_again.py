"""Records of bridge and poker that have the cards of earlier ones, where no test would tell."""

from collections import Counter
from collections.abc import Iterable

from deckcheck.audit.deals import JUDGED
from deckcheck.audit.options import Ambiguous, Choice, ReadOptions
from deckcheck.audit.reading.reading import Reading

_FEWEST_COPIES = 3
_OPENING = 5
"""Two hole cards and a flop, or a whole board. How many more are shown depends on the play."""
_ON_PURPOSE = Choice("If they were played again on purpose", ReadOptions(trust_reading=True))


def refuse_poker_hands_dealt_again(reading: Reading, subject: str) -> None:
    """Only the hole cards may be tested, and two of those recur by chance."""
    openings = (deal.cards_in(*JUDGED)[:_OPENING] for deal in reading.deals)
    # With the button, the same deck gives the hole cards to other seats, and the board stays.
    boards = (
        [card for group in deal.groups if group.is_optional for card in group.cards]
        for deal in reading.deals
    )
    if (copies := max(_copies_among(openings), _copies_among(boards))) >= _FEWEST_COPIES:
        raise Ambiguous(
            subject,
            f"{copies} of its first {len(reading.deals)} hands have the cards of an earlier one, "
            "under another number. If each is a new deal, the deck was dealt again",
            _ON_PURPOSE,
        )


def _copies_among(lists: Iterable[list[int]]) -> int:
    counts = Counter(tuple(cards) for cards in lists if len(cards) >= _OPENING)
    return counts.total() - len(counts)


def refuse_boards_dealt_again(copies: int, subject: str) -> None:
    if copies >= _FEWEST_COPIES:
        raise Ambiguous(
            subject,
            f"{copies:,} boards have the number and the cards of one with another date. If they "
            "were dealt anew, the seed was used again",
            _ON_PURPOSE,
        )
