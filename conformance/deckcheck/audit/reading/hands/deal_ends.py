"""Input that shows parts of decks: where each deal ends."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median, mode

from deckcheck.audit.deals import Role
from deckcheck.audit.formats.rows import (
    BLANK,
    HEADING,
    INFERRED,
    LINE,
    RUN,
    SHUFFLE,
    Boundary,
    Break,
    CardRow,
    cards_of,
)
from deckcheck.audit.majority import NEARLY_ALWAYS, nearly_all
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.holders import are_two_holders
from deckcheck.audit.notations.seats import seat_in
from deckcheck.audit.options import NO_CARD_TWICE, Ambiguous, Choice, ReadOptions
from deckcheck.audit.reading.cutting import cut_at
from deckcheck.audit.reading.hands.dealt_on import follow_one_deck
from deckcheck.audit.reading.hands.further_rounds import (
    names_that_open_rounds,
    without_further_rounds,
)
from deckcheck.audit.reading.hands.one_deck import AS_BY_CHANCE, largest_from_one_deck, place_of
from deckcheck.audit.reading.hands.overlap import OPENING_OF_A_LOG, Overlaps
from deckcheck.audit.reading.hands.pairs import in_pairs
from deckcheck.audit.reading.hands.plan import HandPlan
from deckcheck.audit.reading.hands.printed_deals import as_printed
from deckcheck.audit.reading.hands.records import ignore_the_records
from deckcheck.audit.reading.hands.rounds import (
    deals_that_open_alike,
    find_rounds,
    holds_each_showing,
    is_shown_again,
)
from deckcheck.audit.reading.hands.trial_cuts import Cutting, doubled_in
from deckcheck.audit.reading.packs.pack import NEARER_ONE_THAN_TWO, Pack
from deckcheck.audit.reading.play import is_redrawn
from deckcheck.support.errors import CannotCheck

_MARKS_TRIED = 24
_STATED_ENDS = {"line": LINE, "blank-line": BLANK, "heading": HEADING, "run": RUN}
_NEARLY_AS_MANY = 0.85
_NEARLY_TWICE = 1.8
_MOST_OF_THE_ROWS = 0.75


def plan_hands(
    rows: Sequence[CardRow],
    pack: Pack,
    options: ReadOptions,
    subject: str,
    *,
    is_complete: bool,
    speaks_of_a_shoe: bool,
) -> HandPlan:
    if pack.named and not options.cards:
        pack = pack.without_jokers()  # Two jokers are no reason to allow any other card twice.
    openers = frozenset() if options.states_the_layout else names_that_open_rounds(rows)
    rows = without_further_rounds(rows, openers)
    first_hand = Boundary(Break.NEW_CARDS, rows[0].name)
    cuttings = _trial_cuts(rows, pack, options, first_hand, is_complete)
    if options.cards:
        return _by_stated_size(cuttings, rows, pack, options, subject)
    if not options.states_the_layout and (paired := in_pairs(cuttings, pack)):
        return paired
    chosen = None
    if options.overlap == "shown-again" and not options.deal_ends:
        # With all overlap excused, any cutting is sound, even one that parts a hand from its copy.
        unstated = replace(options, overlap=None)
        unexcused = _trial_cuts(rows, pack, unstated, first_hand, is_complete)
        chosen = _if_it_explains_all(unexcused, pack, unstated, subject)
    chosen = chosen or _choose(cuttings, pack, options, subject)
    if not (chosen.is_sound or options.deal_ends) and options.overlap in (None, "new-shuffle"):
        chosen = _at_announced_shuffles(chosen, rows, pack, options, subject)
    # The lists of one deal from a shoe may share a card, so there is nothing to ask about that.
    is_a_shoe = speaks_of_a_shoe and not options.overlap
    printed_with = replace(options, overlap="fault") if is_a_shoe else options
    chosen = as_printed(chosen, cuttings, pack, printed_with, subject)
    plan = _plan_of(chosen, pack, options, subject)
    if not options.deal_ends and not pack.has_copies:
        follow_one_deck(plan, chosen, subject)
    plan.may_open_alike = plan.cut == first_hand and nearly_all(
        len(deals_that_open_alike(rows)) == 1 for rows in chosen.stretches
    )
    plan.only_checks_plays = not options.hands
    if chosen.mark == RUN and not plan.count:
        plan.round_openers = openers
    return plan


def _trial_cuts(
    rows: Sequence[CardRow],
    pack: Pack,
    options: ReadOptions,
    first_hand: Boundary,
    is_complete: bool,
) -> list[Cutting]:
    """The coarsest first."""
    counts = Counter(mark for row in rows for mark in row.marks)
    printed = (mark for mark in counts if mark.kind not in INFERRED)
    marks = sorted(printed, key=lambda mark: (-counts[mark], mark))[:_MARKS_TRIED]
    marks.sort(key=lambda mark: mark.kind == Break.WIDTH)
    numbers, records = (
        sorted(mark for mark in counts if mark.kind is kind)
        for kind in (Break.DEAL_NUMBER, Break.RECORD)
    )
    marks = [RUN, BLANK, HEADING, LINE, *numbers, *marks, *records]
    if is_shown_again(rows, first_hand) and not any(
        holds_each_showing(rows, mark, first_hand) for mark in marks if mark != RUN
    ):
        marks.insert(marks.index(LINE) + 1, first_hand)
    by_places: dict[tuple[int, ...], Cutting] = {}
    for mark in [_STATED_ENDS[options.deal_ends]] if options.deal_ends else marks:
        stretches = cut_at(rows, mark)
        is_new = (places := tuple(map(len, stretches))) not in by_places
        # The last is dropped if it is cut off, and a mark that never comes again would drop all.
        is_lopsided = (
            mark != RUN and not is_complete and len(stretches[-1]) > _MOST_OF_THE_ROWS * len(rows)
        )
        if is_new and (
            options.deal_ends or not (is_lopsided or ignore_the_records(stretches, mark))
        ):
            stretches = stretches if is_complete or len(stretches) == 1 else stretches[:-1]
            by_places[places] = Cutting(stretches, mark, pack, options.overlap == "shown-again")
    return sorted(by_places.values(), key=lambda cutting: cutting.count)


def _if_it_explains_all(
    cuttings: list[Cutting], pack: Pack, options: ReadOptions, subject: str
) -> Cutting | None:
    """The choice among them, if it finds lists that are shown again, and no card doubled."""
    try:
        chosen = _choose(cuttings, pack, options, subject)
    except Ambiguous:
        return None
    roles = (chosen.overlaps.roles_of(lists, pack) for lists in chosen.deals)
    return chosen if chosen.is_sound and any(Role.REPEATED in each for each in roles) else None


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


def _plan_of(cutting: Cutting, pack: Pack, options: ReadOptions, subject: str) -> HandPlan:
    overlaps = cutting.overlaps
    if options.overlap == "shown-again":
        overlaps = replace(overlaps, are_repeats=True, in_doubt={}, growing=set(), fresh_places={})
    is_faulty_anyway = any(doubled_in(row.cards, pack) for lists in cutting.deals for row in lists)
    if overlaps.in_doubt and (options.overlap == "fault" or is_faulty_anyway):
        overlaps.roles |= dict.fromkeys(overlaps.in_doubt, Role.COUNTED)
    elif overlaps.in_doubt:
        row = next(iter(overlaps.in_doubt.values()))
        raise Ambiguous(
            subject,
            f"the list {place_of(row)} often holds cards of earlier lists",
            Choice("If it shows those cards again", ReadOptions(overlap="shown-again")),
            NO_CARD_TWICE,
        )
    return HandPlan(pack, cutting.mark, overlaps=overlaps)


def _choose(cuttings: list[Cutting], pack: Pack, options: ReadOptions, subject: str) -> Cutting:
    """The largest deals in which no card is doubled, unless larger ones are evidently meant."""
    cuttings = [c for c in cuttings if c in (cuttings[0], cuttings[-1]) or not _are_chained(c)]
    rounds = find_rounds(cuttings, pack)
    if rounds and _are_half_games(rounds):
        whole = (c for c in cuttings if c.count == rounds.count // 2 and c.is_deliberate)
        rounds = next((cutting for cutting in whole if cutting.is_sound), rounds)
    if rounds and not rounds.is_sound:
        # The players change, or some lists are not always shown, so their names mark no rounds.
        marked = (c for c in cuttings if c.is_by_number or _open_with_a_prompt(c))
        rounds = next((c for c in marked if c.is_sound and c.count > rounds.count), rounds)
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
    firsts = [lists[0].name for lists in sound.deals[:2]]
    is_one_hand &= not (len(firsts) == 2 and are_two_holders(*firsts))
    if options.overlap is None and is_one_hand and is_redrawn(sound.stretches):
        return Cutting(cuttings[0].stretches, RUN, pack, excuse=True)
    return largest_from_one_deck(cuttings, sound, rounds, pack, options, subject)


def _are_chained(cutting: Cutting) -> bool:
    """Whether each deal opens with the last card of the one before, as in higher or lower."""
    pairs = (pair for pair in pairwise(cutting.stretches) if RUN not in pair[1][0].marks)
    return median(map(len, cutting.stretches)) > 1 and nearly_all(
        len(rows[0].cards) == 1 and last[-1].cards == rows[0].cards for last, rows in pairs
    )


def _open_with_a_prompt(cutting: Cutting) -> bool:
    """For a new game. One that stands before the very first card is no bet within a game."""
    is_first = cutting.mark in cutting.stretches[0][0].marks
    return is_first and vocabulary.mentions(cutting.mark.text, "again_words")


def _are_half_games(cutting: Cutting) -> bool:
    """Whether every second deal is the one before with more cards, as after a game of blackjack."""
    deals = [Counter(cards) for cards in cutting.cards]
    pairs = list(zip(deals[::2], deals[1::2], strict=False))
    have_grown = sum(opening < end for opening, end in pairs) > max(len(pairs) / 2, 2)
    return have_grown and nearly_all(opening <= end for opening, end in pairs)


def _show_again(cutting: Cutting) -> bool:
    """Whether some runs print their one hand a second time, as after a blackjack."""
    lists = zip(cutting.cards, cutting.deals, strict=True)
    return cutting.mark == RUN and any(len(cards) < len(cards_of(each)) for cards, each in lists)


def _are_deal_after_deal(log: Cutting, parts: Cutting, pack: Pack) -> bool:
    """Whether what looks like long games is deals so large that no card recurs early anyway."""
    if not (parts.count > log.count and log.overlaps.is_a_log):
        return False
    if parts.overlaps.doubled > AS_BY_CHANCE * parts.overlaps.by_chance:
        return False
    size = parts.size or 0
    shared = [len(set(one) & set(other)) for one, other in pairwise(parts.cards) if one != other]
    are_new = median(shared or [size]) < size * (1 + size / pack.size) / 2
    return size >= OPENING_OF_A_LOG * pack.size and are_new and not parts.overlaps.is_a_log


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
