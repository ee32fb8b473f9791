"""Input that shows parts of decks: where each deal ends."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median, mode

from deckcheck.audit.deals import Role
from deckcheck.audit.formats.text import (
    BLANK,
    HEADING,
    LINE,
    RECORDS,
    RUN,
    SHUFFLE,
    Boundary,
    Break,
    CardRow,
)
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.options import Ambiguous, Choice, Excusable, ReadOptions
from deckcheck.audit.reading.cutting import (
    NEARLY_ALWAYS,
    cards_of,
    cut_at,
    nearly_all,
    seat_in,
)
from deckcheck.audit.reading.dealt_on import follow_one_deck
from deckcheck.audit.reading.hands import HandPlan
from deckcheck.audit.reading.overlap import OPENING_OF_A_LOG, Overlaps
from deckcheck.audit.reading.packs import NEARER_ONE_THAN_TWO, Pack
from deckcheck.audit.reading.play import OPENING_WITHOUT_REPEATS, is_redrawn
from deckcheck.audit.reading.records import ignore_the_records
from deckcheck.audit.reading.rounds import find_rounds, is_shown_again
from deckcheck.audit.reading.sizes import NEARLY_WHOLE
from deckcheck.audit.reading.trial_cuts import (
    ENOUGH_CHANCE,
    FAR_BELOW_CHANCE,
    Cutting,
    doubled_in,
)
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import quoted

_MARKS_TRIED = 24
_NOT_PRINTED = Break.NEW_CARDS, Break.SHUFFLE, Break.RECORD
_ENOUGH_IN_OPENINGS = 24
_STATED_ENDS = {"line": LINE, "blank-line": BLANK, "heading": HEADING, "run": RUN}
_NEARLY_AS_MANY = 0.85
_NEARLY_TWICE = 1.8
_AS_BY_CHANCE = 0.4
"""The least part of the overlap that chance gives, for lists that have a shuffle each."""


def _named(row: CardRow) -> str:
    return f"{quoted(row.name)} (line {row.line})" if row.name else f"on line {row.line}"


def plan_hands(
    rows: Sequence[CardRow], pack: Pack, options: ReadOptions, subject: str, is_complete: bool
) -> HandPlan:
    if pack.named and not options.cards:
        pack = pack.without_jokers()  # Two jokers are no reason to allow any other card twice.
    counts = Counter(mark for row in rows for mark in row.marks)
    printed = (mark for mark in counts if mark.kind not in _NOT_PRINTED)
    marks = sorted(printed, key=lambda mark: (-counts[mark], mark))[:_MARKS_TRIED]
    marks = [RUN, BLANK, HEADING, LINE, *sorted(marks, key=lambda mark: mark.kind == Break.WIDTH)]
    marks += filter(counts.__contains__, RECORDS)
    if is_shown_again(rows, first_hand := Boundary(Break.NEW_CARDS, rows[0].name)):
        marks.insert(marks.index(LINE) + 1, first_hand)
    by_places: dict[tuple[int, ...], Cutting] = {}
    for mark in [_STATED_ENDS[options.deal_ends]] if options.deal_ends else marks:
        stretches = cut_at(rows, mark)
        if not options.deal_ends and ignore_the_records(stretches, mark):
            continue
        if (places := tuple(map(len, stretches))) not in by_places:
            stretches = stretches if is_complete or len(stretches) == 1 else stretches[:-1]
            by_places[places] = Cutting(stretches, mark, pack, options.overlap == "shown-again")
    coarsest_first = sorted(by_places.values(), key=lambda cutting: cutting.count)
    if options.cards:
        return _by_stated_size(coarsest_first, rows, pack, options, subject)
    chosen = _choose(coarsest_first, pack, options, subject)
    if not (chosen.is_sound or options.deal_ends) and options.overlap in (None, "new-shuffle"):
        chosen = _at_announced_shuffles(chosen, rows, pack, options, subject)
    plan = _plan_of(chosen, pack, options, subject)
    if not options.deal_ends and not pack.has_copies:
        follow_one_deck(plan, chosen, subject)
    is_settled = options.deal_ends or options.overlap or plan.count
    if not is_settled and _seldom_play_on(chosen, first_hand):
        plan.next_round = first_hand
    return plan


def _at_announced_shuffles(
    chosen: Cutting, rows: Sequence[CardRow], pack: Pack, options: ReadOptions, subject: str
) -> Cutting:
    """The deals between one shuffle and the next, if cards recur only across a shuffle."""
    announced = Cutting(cut_at(rows, SHUFFLE), SHUFFLE, pack, excuse=False)
    if announced.count < _NEARLY_TWICE * chosen.count or not announced.is_sound:
        return chosen
    row = next(deal[0] for deal in announced.stretches if RUN not in deal[0].marks)
    is_reset = any(vocabulary.mentions(mark.text, "reset_words") for mark in row.marks)
    if is_reset or options.overlap:
        return announced
    raise Ambiguous(
        subject,
        f"cards from before the shuffle on or above line {row.line} come again after it",
        Choice("If it puts them back in the deck", ReadOptions(overlap="new-shuffle")),
        Choice("If it shuffles only what is left", ReadOptions(overlap="fault")),
    )


def _seldom_play_on(cutting: Cutting, first_hand: Boundary) -> bool:
    """Whether each run is a deal, and the seat that opens it hardly ever gets new cards."""
    is_a_deal_a_run = cutting.mark == RUN and cutting.count > 1 and bool(seat_in(first_hand.text))
    later = (run[1:] for run in cutting.stretches)
    return is_a_deal_a_run and nearly_all(
        all(first_hand not in r.marks for r in run) for run in later
    )


def _plan_of(cutting: Cutting, pack: Pack, options: ReadOptions, subject: str) -> HandPlan:
    overlaps = cutting.overlaps
    is_faulty_anyway = any(doubled_in(row.cards, pack) for lists in cutting.deals for row in lists)
    if overlaps.in_doubt and (options.overlap == "fault" or is_faulty_anyway):
        overlaps.roles |= dict.fromkeys(overlaps.in_doubt, Role.COUNTED)
    elif overlaps.in_doubt:
        row = next(iter(overlaps.in_doubt.values()))
        raise Ambiguous(
            subject,
            f"the list {_named(row)} often holds cards of earlier lists",
            Choice("If it shows those cards again", ReadOptions(overlap="shown-again")),
            Choice("If no card should be there twice", ReadOptions(overlap="fault")),
        )
    return HandPlan(pack, cutting.mark, overlaps=overlaps)


def _choose(cuttings: list[Cutting], pack: Pack, options: ReadOptions, subject: str) -> Cutting:
    """The largest deals in which no card is doubled, unless larger ones are evidently meant."""
    rounds = find_rounds(cuttings, pack)
    if options.overlap == "shown-again":
        return rounds or next((c for c in cuttings if c.count > 1 and c.is_deliberate), cuttings[0])
    cuttings = [c for c in cuttings if c.is_deliberate or c in (rounds, cuttings[-1])]
    cuttings = [c for c in cuttings if not any(_are_deal_after_deal(c, p, pack) for p in cuttings)]
    sound = next((cutting for cutting in cuttings if cutting.is_sound), cuttings[-1])
    finest = cuttings[-1]
    if not sound.is_sound:
        lines = (c for c in cuttings if c.mark == LINE and c.count + 1 >= finest.count)
        sound = next(lines, sound)  # The finest may only be out of step with the lines.
    is_out_of_step = finest.count == sound.count + 1 and finest.mark != LINE
    is_nearly_finest = sound.count > _NEARLY_AS_MANY * finest.count and not _show_again(sound)
    if is_nearly_finest and finest.is_sound and not is_out_of_step:
        sound = finest  # Two lines that happen to share no card are still two deals.
    if pack.has_copies and median(map(len, sound.cards)) <= pack.size / 2:
        # Cards may recur within a deal, so only the layout shows where it ends.
        labels = Counter(row.label for stretch in finest.stretches for row in stretch)
        if cuttings[0].count > 1 and max(labels.values()) < NEARLY_ALWAYS * labels.total():
            return rounds or cuttings[0]  # Lists of several kinds make one game a run.
        several = (c for c in reversed(cuttings) if median(map(len, c.cards)) > 1)
        return rounds or next(several, cuttings[-1])
    if options.overlap == "new-shuffle":
        return sound
    is_one_hand = len({seat_in(lists[0].name) for lists in sound.deals} - {None}) < 2
    if options.overlap is None and is_one_hand and is_redrawn(sound.stretches):
        return Cutting(cuttings[0].stretches, RUN, pack, excuse=True)
    parts = rounds or sound
    for cutting in cuttings:
        signs = _seldom_repeats_early, _is_a_record_of_one_deck
        if cutting.count < parts.count and any(sign(cutting, parts, pack) for sign in signs):
            return cutting
    if rounds and rounds.count < NEARLY_ALWAYS * sound.count:
        return rounds
    if rounds and rounds.count + 1 == sound.count and not sound.is_sound:
        return rounds  # The finest is out of step with it.
    most = NEARER_ONE_THAN_TWO * pack.size
    larger = [c for c in cuttings if c.is_by_record or 0 < (c.size or 0) <= most]
    larger = [c for c in larger if c.count < sound.count]
    larger = [c for c in larger if median(map(len, c.cards)) <= most]  # Two need not agree.
    for cutting in larger:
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
    return sound


def _show_again(cutting: Cutting) -> bool:
    """Whether some runs print their one hand a second time, as after a blackjack."""
    lists = zip(cutting.cards, cutting.deals, strict=True)
    return cutting.mark == RUN and any(len(cards) < len(cards_of(each)) for cards, each in lists)


def _are_deal_after_deal(log: Cutting, parts: Cutting, pack: Pack) -> bool:
    """Whether what looks like long games is deals so large that no card recurs early anyway."""
    if not (parts.count > log.count and log.overlaps.is_a_log):
        return False
    if parts.overlaps.doubled > _AS_BY_CHANCE * parts.overlaps.by_chance:
        return False
    size = parts.size or 0
    shared = [len(set(one) & set(other)) for one, other in pairwise(parts.cards) if one != other]
    are_new = median(shared or [size]) < size * (1 + size / pack.size) / 2
    return size >= OPENING_OF_A_LOG * pack.size and are_new and not parts.overlaps.is_a_log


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
    if not larger.is_by_record or max(map(len, larger.cards)) > pack.size:
        return False
    whole, apart = larger.overlaps, parts.overlaps
    return whole.doubled - whole.copied - apart.doubled <= (whole.by_chance - apart.by_chance) / 3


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
    if vocabulary.mentions(second.label, "deck_words") and (lists.size, size) != (1, pack.size):
        return False
    if lists.size == 1 and larger.count == 1 and second.run is None and "#" not in second.label:
        first = lists.deals[0][0]
        has_a_name = first.label != second.label and (second.label or _names_a_list(first))
        return bool(has_a_name) or abs(size - pack.size) <= NEARLY_WHOLE
    if lists.size == 1 or (size == pack.size and larger.count > 1):
        return True
    is_regular = larger.count > (1 if larger.mark in _STATED_ENDS.values() else 4)
    if not is_regular or size > pack.size or larger.mark.kind == Break.WIDTH:
        return False
    is_by_chance = (
        _AS_BY_CHANCE * overlaps.by_chance < overlaps.doubled < 2 * overlaps.by_chance + 2
    )
    if not is_by_chance or has_doubles or _counts_the_cards_left(larger):
        return True
    is_set_apart = not (larger.is_by_record or second.marks.isdisjoint((BLANK, HEADING)))
    if is_set_apart and not second.label.endswith("hand #"):
        return False
    raise _one_deck_or_several(subject, second, size)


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
        f"the list {_named(row)} and those beside it share cards now and then",
        Choice("If each list has a shuffle of its own", ReadOptions(overlap="new-shuffle")),
        Choice(f"If {cards} are dealt from one deck", ReadOptions(overlap="fault")),
    )


def _by_stated_size(
    cuttings: list[Cutting],
    rows: Sequence[CardRow],
    pack: Pack,
    options: ReadOptions,
    subject: str,
) -> HandPlan:
    size = options.cards or 0
    fitting = [cutting for cutting in cuttings if cutting.size == size]
    if size == pack.size:
        fitting += [c for c in cuttings if size / 2 < (c.size or 0) <= NEARER_ONE_THAN_TWO * size]
    if fitting:
        best = min(fitting, key=lambda cutting: (cutting.size != size, not cutting.is_sound))
        return _plan_of(best, pack, options, subject)
    width = mode(len(row.cards) for row in rows if row.cards)
    if size <= pack.size and size % width and width % size:
        if size == pack.size:
            return HandPlan(pack, LINE)
        raise CannotCheck(f"--cards {size}: {subject} has its cards in rows of {width}")
    return HandPlan(pack, RUN, size, Overlaps(are_faults=True))
