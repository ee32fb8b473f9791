"""Short deals in a row that come from one deck, though nothing printed joins them."""

from itertools import chain, pairwise
from math import sqrt
from statistics import mode

from deckcheck.audit.deals import Role
from deckcheck.audit.formats.rows import LINE, RUN, goes_by
from deckcheck.audit.majority import nearly_all
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.options import Ambiguous, Choice, ReadOptions
from deckcheck.audit.reading.hands.overlap import Overlaps
from deckcheck.audit.reading.hands.plan import HandPlan
from deckcheck.audit.reading.hands.trial_cuts import (
    ENOUGH_CHANCE,
    FAR_BELOW_CHANCE,
    Cutting,
    doubled_in,
)

_BELOW_CHANCE = 0.7


def follow_one_deck(plan: HandPlan, cutting: Cutting, subject: str) -> None:
    """Find whether deals that nothing joins still come from one deck, for they share no cards."""
    pack, size, deals = plan.pack, cutting.size, cutting.cards
    opens_run = [RUN in stretch[0].marks for stretch in cutting.stretches]
    if sum(opens_run) >= len(deals) / 2:
        return
    is_plain = Role.REPEATED not in plan.overlaps.roles.values()
    for count in range(pack.size // size, 1, -1) if size and is_plain else ():
        assert size is not None
        spans = [deals[at : at + count] for at in range(0, len(deals) - count + 1, count)]
        chance = len(spans) * pack.repeats_by_chance(count, size)
        doubled = sum(doubled_in(chain.from_iterable(span), pack) for span in spans)
        # Only a span that uses up the deck is sure enough for a card twice in it to be a fault.
        allowed = chance / FAR_BELOW_CHANCE if count == pack.size // size else 0
        if chance >= ENOUGH_CHANCE and doubled <= allowed:
            plan.cut, plan.count, plan.overlaps = RUN, count * size, Overlaps(are_faults=True)
            plan.notes.append(
                f"No card recurs within each {count * size} cards, so they were taken to come "
                "from one shuffle; --cards says otherwise."
            )
            return
    is_a_list = cutting.mark == LINE or not _open_alike(cutting)
    is_unmarked = size == 1 and is_plain and is_a_list
    if is_unmarked and not vocabulary.mentions(
        cutting.deals[-1][0].label, "hand_words", "deck_words"
    ):
        are_short_runs = sum(opens_run) > len(deals) / (pack.size / 2) + 1
        raise Ambiguous(
            subject,
            "it has a card a line, and nothing shows where one deal ends",
            Choice("If each card has a shuffle of its own", ReadOptions(cards=1)),
            Choice("If each run deals from one deck", ReadOptions(deal_ends="run"))
            if are_short_runs or len(deals) < pack.size
            else Choice("If these are whole decks", ReadOptions(cards=pack.size)),
        )
    pairs = [pair for pair, opens in zip(pairwise(deals), opens_run[1:], strict=True) if not opens]
    chance = sum(len(a) * len(b) for a, b in pairs) / pack.size
    shared = sum(len(set(a) & set(b)) for a, b in pairs)
    if shared < min(_BELOW_CHANCE * chance, chance - 3 * sqrt(chance)):
        plan.spacing = pack.size
        plan.notes.append(
            "Deals in a row share too few cards to have a shuffle each, so fairness is judged on "
            f"one deal in every {pack.size} cards. --deal-ends says otherwise."
        )


def _open_alike(cutting: Cutting) -> bool:
    label = mode(lists[0].label for lists in cutting.deals)
    return nearly_all(goes_by(lists[0].label, label) for lists in cutting.deals)
