"""Lists that share cards, and may still be meant to come from one deck."""

from collections import Counter
from statistics import median, mode

from deckcheck.audit.formats.rows import BLANK, HEADING, LINE, RUN, Break, CardRow, cards_of
from deckcheck.audit.majority import NEARLY_ALWAYS, nearly_all
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.seats import is_a_numbered_hand
from deckcheck.audit.options import Choice, Excusable, ReadOptions
from deckcheck.audit.reading.hands.trial_cuts import (
    ENOUGH_CHANCE,
    FAR_BELOW_CHANCE,
    Cutting,
    are_numbered_alike,
    doubled_in,
)
from deckcheck.audit.reading.packs.pack import NEARER_ONE_THAN_TWO, Pack
from deckcheck.audit.reading.packs.sizes import NEARLY_WHOLE
from deckcheck.audit.reading.play import OPENING_WITHOUT_REPEATS
from deckcheck.support.text import quoted

_ENOUGH_IN_OPENINGS = 24
_FEWEST_REGULAR = 4
_FEWEST_OF_ANY_SIZE = 12
AS_BY_CHANCE = 0.4
"""The least part of the overlap that chance gives, for lists that have a shuffle each."""
A_SHUFFLE_EACH = Choice("If each list has a shuffle of its own", ReadOptions(overlap="new-shuffle"))
CARD_BY_CARD_OR_ONE_DECK = (
    Choice("If each card has a shuffle of its own", ReadOptions(cards=1)),
    Choice("If they are dealt from one deck", ReadOptions(overlap="fault")),
)


def largest_from_one_deck(
    cuttings: list[Cutting],
    sound: Cutting,
    rounds: Cutting | None,
    pack: Pack,
    options: ReadOptions,
    subject: str,
) -> Cutting:
    """`sound`, unless larger deals are evidently meant."""
    parts = rounds or sound
    for cutting in cuttings:
        signs = _seldom_repeats_early, _is_a_record_of_one_deck
        if cutting.count < parts.count and any(sign(cutting, parts, pack) for sign in signs):
            return cutting
    if rounds and rounds.count < NEARLY_ALWAYS * sound.count and not _are_tables(sound, rounds):
        return rounds
    if rounds and rounds.count + 1 == sound.count and not sound.is_sound:
        return rounds  # The finest is out of step with it.
    most = NEARER_ONE_THAN_TWO * pack.size
    larger = [c for c in cuttings if c.count < sound.count]
    with_any_seats = [c for c in larger if _has_any_number_of_seats(c, sound, pack)]
    larger = [c for c in larger if c.is_by_record or 0 < (c.size or 0) <= most]
    larger = [c for c in larger if median(map(len, c.cards)) <= most]  # Two need not agree.
    for cutting in larger + with_any_seats:
        # With a shuffle for each of the smaller deals, they would share many more cards.
        chance = cutting.overlaps.by_chance - sound.overlaps.by_chance
        if chance >= max(ENOUGH_CHANCE, FAR_BELOW_CHANCE * cutting.overlaps.doubled):
            return cutting
    if median(map(len, sound.deals)) > 1:
        return sound
    for cutting in sorted(larger, key=lambda cutting: cutting.size != pack.size):
        is_another_size = cutting.is_by_record or cutting.size != sound.size
        if is_another_size and _is_one_deal(cutting, sound, pack, options, subject):
            return cutting
    if options.overlap is None and any(cutting.is_card_after_card for cutting in with_any_seats):
        raise Excusable(
            subject,
            f"the card {place_of(sound.deals[1][0])} and those beside it are now and then the same",
            *CARD_BY_CARD_OR_ONE_DECK,
        )
    if not with_any_seats and _parts_hands_from_their_copies(sound, cuttings[0], pack):
        with_any_seats = cuttings[:1]
    if with_any_seats and options.overlap is None:
        raise _one_deck_or_several(subject, sound.deals[1][0], 0)
    return with_any_seats[-1] if with_any_seats else sound


def place_of(row: CardRow) -> str:
    return f"{quoted(row.name)} (line {row.line})" if row.name else f"on line {row.line}"


def _are_tables(records: Cutting, rounds: Cutting) -> bool:
    """Whether each has hands of its own, so that the seat which it names is only the dealer."""
    sizes = (Counter(len(row.cards) for row in lists if row.separator) for lists in records.deals)
    have_hands = nearly_all(max(each.values(), default=0) > 1 for each in sizes)
    are_apart = rounds.overlaps.doubled > AS_BY_CHANCE * rounds.overlaps.by_chance
    return records.is_by_record and have_hands and are_apart


def _has_any_number_of_seats(larger: Cutting, hands: Cutting, pack: Pack) -> bool:
    """Whether it groups a varying number of hands of one size, which one deck could serve.

    A remark that comes when the cards have it would leave some hands alone.
    """
    if larger.is_by_number and larger.count > _FEWEST_OF_ANY_SIZE and larger.size is None:
        return True
    if larger.is_card_after_card:
        return max(map(len, larger.cards)) <= pack.size / 4
    is_printed = larger.mark.kind not in (Break.RUN, Break.WIDTH)
    is_regular = is_printed and larger.count > _FEWEST_OF_ANY_SIZE
    is_one_deck = max(map(len, larger.cards)) <= pack.size and min(map(len, larger.deals)) > 1
    are_hands = mode(map(len, hands.cards)) > 1 and len(set(map(len, hands.cards))) < 3
    return (
        is_regular and is_one_deck and larger.size is None and (are_hands or (hands.size or 0) > 1)
    )


def _parts_hands_from_their_copies(lists: Cutting, runs: Cutting, pack: Pack) -> bool:
    """Whether each run is one game that shows its cards again, and only a few double one."""
    games = zip(runs.cards, runs.deals, strict=True)
    show_again = nearly_all(len(dealt) < len(cards_of(game)) for dealt, game in games)
    are_mostly_sound = 2 * sum(bool(pack.surplus(cards)) for cards in runs.cards) < len(runs.cards)
    return 1 < runs.count < lists.count and show_again and are_mostly_sound


def _seldom_repeats_early(larger: Cutting, parts: Cutting, pack: Pack) -> bool:
    """Whether a few deals hold a card twice, far fewer than with a shuffle for each part.

    Only their openings count, since a deck that runs low may be shuffled again.
    """
    openings = [cards[: int(OPENING_WITHOUT_REPEATS * pack.size)] for cards in larger.cards]
    size = max(map(len, parts.cards), default=0) or 1
    chance = sum(pack.repeats_by_chance(len(cards) // size, size) for cards in openings)
    doubled = sum(doubled_in(cards, pack) for cards in openings)
    is_one_deck = max(map(len, larger.cards), default=0) <= pack.size
    return is_one_deck and chance >= _ENOUGH_IN_OPENINGS and 0 < doubled <= chance / 3


def _is_a_record_of_one_deck(larger: Cutting, parts: Cutting, pack: Pack) -> bool:
    """Whether the lists in a record share far fewer cards than with a shuffle each."""
    if not (larger.is_by_record or larger.is_by_number) or max(map(len, larger.cards)) > pack.size:
        return False
    whole, apart = larger.overlaps, parts.overlaps
    copied = whole.copied if larger.is_by_record else 0  # Rows under a number may be actions.
    return whole.doubled - copied - apart.doubled <= (whole.by_chance - apart.by_chance) / 3


def _is_one_deal(
    larger: Cutting, lists: Cutting, pack: Pack, options: ReadOptions, subject: str
) -> bool:
    """Whether lists that share cards were still meant to come from one shuffle."""
    size, overlaps, second = larger.size or 0, larger.overlaps, lists.deals[1][0]
    has_doubles = any(doubled_in(cards, pack) for cards in lists.cards)
    if options.overlap == "fault" or _use_up_the_pack(larger, pack):
        return True
    if size >= pack.size - NEARLY_WHOLE and 4 * (lists.size or 0) >= size:
        # A lone deck in rows may have some cards twice. With very many, it may be no deck.
        is_lone = larger.count == 1 and overlaps.doubled > overlaps.by_chance / 2
        if is_lone and not (second.label or has_doubles):
            raise _one_deck_or_several(subject, second, size)
        return True
    if _is_called_a_deal(second, lists.deals[0][0]) and (lists.size, size) != (1, pack.size):
        return False
    if lists.size == 1 and larger.count == 1 and second.run is None and "#" not in second.label:
        first = lists.deals[0][0]
        has_a_name = first.label != second.label and (second.label or _names_a_list(first))
        return bool(has_a_name) or abs(size - pack.size) <= NEARLY_WHOLE
    if lists.size == 1 or (size == pack.size and larger.count > 1):
        return True
    is_regular = larger.count > (
        1 if larger.mark in (LINE, BLANK, HEADING, RUN) else _FEWEST_REGULAR
    )
    if not is_regular or size > pack.size or larger.mark.kind == Break.WIDTH:
        return False
    is_by_chance = AS_BY_CHANCE * overlaps.by_chance < overlaps.doubled < 2 * overlaps.by_chance + 2
    if not is_by_chance or has_doubles or _counts_the_cards_left(larger):
        return True
    is_set_apart = not (larger.is_by_record or second.marks.isdisjoint((BLANK, HEADING)))
    if is_set_apart and not is_a_numbered_hand(second.label):
        return False
    raise _one_deck_or_several(subject, second, size)


def _is_called_a_deal(row: CardRow, before: CardRow) -> bool:
    """As "Game 2" is after "Game 1", and "Game 1, Bo" is not after "Game 1, Ann"."""
    return vocabulary.mentions(row.label, "deck_words") and not are_numbered_alike(row, before)


def _use_up_the_pack(cutting: Cutting, pack: Pack) -> bool:
    """Lists with a shuffle each would leave some cards out."""
    return cutting.count > 1 and nearly_all(len(set(cards)) == pack.size for cards in cutting.cards)


def _counts_the_cards_left(cutting: Cutting) -> bool:
    """Whether that number changes within a deal. With a shuffle for each list, it would not."""
    marks = (mark for row in cutting.stretches[0][2:] for mark in row.marks)
    texts = (mark.text for mark in marks if mark.kind is Break.NUMBER)
    return any(vocabulary.mentions(text, "rest_words") and "card" in text for text in texts)


def _names_a_list(row: CardRow) -> bool:
    return vocabulary.mentions(row.label, "hand_words", "player_words", "deck_words")


def _one_deck_or_several(subject: str, row: CardRow, size: int) -> Excusable:
    cards = f"{size} cards" if size else "they"
    return Excusable(
        subject,
        f"the list {place_of(row)} and those beside it share cards now and then",
        A_SHUFFLE_EACH,
        Choice(f"If {cards} are dealt from one deck", ReadOptions(overlap="fault")),
    )
