"""Input that shows whole decks: which are shuffles, and what the lists beside them are."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import NamedTuple

from deckcheck.audit.deals import Role
from deckcheck.audit.formats.rows import Boundary, CardRow, Stretch, cards_of
from deckcheck.audit.majority import nearly_all
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.seats import names_a_hand, seat_in
from deckcheck.audit.options import Overlap
from deckcheck.audit.reading.cutting import lists_in
from deckcheck.audit.reading.decks.cutter import DeckCutter
from deckcheck.audit.reading.decks.hands_beside import clash_among, column_doubled_now_and_then
from deckcheck.audit.reading.decks.plan import DeckPlan, Look, Looks
from deckcheck.audit.reading.packs.order import is_sorted, is_sorted_and_dealt
from deckcheck.audit.reading.packs.pack import Pack
from deckcheck.audit.reading.play import shows_a_table

_MOST_SERIES = 4
_MOST_HANDS = 12
_MOST_LABELS = 12
_WORDS_IN_A_NAME = 4
_DEALT_ALIKE = 0.97
"""The share of cards that go where their place in the last deck usually sends them."""
_NEARLY_HALF = 0.45
_USUAL_LOOK = 0.3
"""Of the decks that the commonest look has."""
_BESIDE_MOST_DECKS = 0.8


class _Shown(NamedTuple):
    rows: Stretch
    cards: list[int]
    before: list[int]
    """The whole deck before it, if that has another look."""


def find_start(
    decks: Sequence[list[int]], pack: Pack, runs: Sequence[int | None], labels: Sequence[str]
) -> list[int]:
    """The first deck, if others follow and it is sorted, named so, or opens every run."""
    if len(decks) > 3 and nearly_all(deck == decks[1] != decks[0] for deck in decks[1::2]):
        return decks[1] if is_sorted(decks[1], pack) else []  # It is sorted again after each.
    others = [tuple(deck) for deck in decks if deck != decks[0]]
    opening = dict(zip(runs[::-1], decks[::-1], strict=True))
    opens_all = len(opening) > 2 and nearly_all(deck == decks[0] for deck in opening.values())
    varies = len(set(others)) > max(len(others) / 2, len(decks) / max(len(opening), 1))
    is_unshuffled = is_sorted(decks[0], pack) or is_sorted_and_dealt(decks[0], pack)
    is_a_start = is_unshuffled or (opens_all and varies) or _is_named_so(decks, labels)
    return decks[0] if others and is_a_start else []


def _is_named_so(decks: Sequence[list[int]], labels: Sequence[str]) -> bool:
    """Whether the first deck is called the original or the like, and is the same each time."""
    alike = [tuple(deck) for deck, label in zip(decks, labels, strict=True) if label == labels[0]]
    return len(set(alike)) == 1 < len(alike) and vocabulary.mentions(labels[0], "start_words")


def sorted_and_called_shuffled(decks: Sequence[Stretch], pack: Pack) -> CardRow | None:
    """A longer label may be a sentence about what is still to come."""
    called = (
        deck
        for deck in decks
        if vocabulary.mentions(label := deck[0].label, "shuffled_words")
        if len(label.split()) <= _WORDS_IN_A_NAME and not vocabulary.mentions(label, "start_words")
    )
    first = next(called, None)
    return first[0] if first and is_sorted(cards_of(first), pack) else None


def plan_decks(
    rows: Sequence[CardRow], pack: Pack, cuts: set[Boundary], overlap: Overlap | None
) -> DeckPlan | None:
    """None unless at least half of what stands in a deck's place is a whole deck."""
    cutter = DeckCutter(pack, cuts)
    stretches = [stretch for row in rows for stretch in cutter.add(row)] + cutter.flush()
    is_whole = [pack.is_whole(cards_of(stretch)) for stretch in stretches]
    decks = [stretch for stretch, whole in zip(stretches, is_whole, strict=True) if whole]
    orders = {tuple(cards_of(deck)) for deck in decks}
    only_starts = len(orders) <= _MOST_SERIES and all(is_sorted(deck, pack) for deck in orders)
    if not decks or (only_starts and not nearly_all(is_whole)):
        return None
    runs, labels = [deck[0].run for deck in decks], [deck[0].label for deck in decks]
    start = find_start(list(map(cards_of, decks)), pack, runs, labels)
    plan = DeckPlan(pack, cuts, start, overlap=overlap, usual_words=_usual_words(labels))
    _find_what_runs_share(plan, stretches)
    plan.shows_the_table = shows_a_table(decks, pack)
    by_look = _by_look(decks, plan, in_pairs=True)
    seconds = [deck for look in by_look if look.is_second for deck in by_look[look]]
    plan.shown_twice = (
        1 < len(seconds) <= len(decks) / 2
        and len(seconds) >= _NEARLY_HALF * sum(cards_of(deck) != start for deck in decks)
        and not _has_a_number_of_its_own(seconds[0].rows)
        and _follow_from_the_last(seconds)
        and not _are_shuffled_again(seconds)
    )
    shuffles = _find_series(plan, by_look if plan.shown_twice else _by_look(decks, plan, False))
    if _opens_with_an_example(plan, stretches):
        plan.example = cards_of(stretches[0])
    follows = [False, *is_whole]
    others = [(s, follows[at]) for at, s in enumerate(stretches) if not is_whole[at]]
    _find_side_lists(plan, others, shuffles)
    between = groupby(zip(stretches, is_whole, strict=True), itemgetter(1))
    beside = [[rows for rows, _ in each] for whole, each in between if not whole]
    plan.doubled_column = column_doubled_now_and_then(([*chain(*each)] for each in beside), pack)
    in_runs = (run for each in beside for _, run in groupby(each, lambda rows: rows[0].run))
    plan.clash = clash_among([[*chain(*map(lists_in, run))] for run in in_runs], shuffles, pack)
    divider = plan.divider()
    deals = [deal for row in rows for deal in divider.add(row)] + divider.flush()
    judged = [cards for deal in deals if (cards := deal.cards_in(Role.COUNTED)) not in ([], start)]
    return plan if 2 * sum(map(pack.is_whole, judged)) >= len(judged) else None


def _has_a_number_of_its_own(deck: Stretch) -> bool:
    """That of a seat is none, nor is the index of each card."""
    is_an_index = all(row.label == "#" and len(row.cards) == 1 for row in deck[1:] or deck)
    return "#" in deck[0].label and not (seat_in(deck[0].name) or is_an_index)


def _usual_words(labels: Sequence[str]) -> set[str]:
    least = max(_USUAL_LOOK * max(Counter(labels).values()), len(labels) / _MOST_LABELS)
    counts = Counter(word for label in labels for word in set(label.split()))
    return {word for word, count in counts.items() if count >= least}


def _opens_with_an_example(plan: DeckPlan, stretches: list[Stretch]) -> bool:
    first, *later = stretches
    cards, label = cards_of(first), first[0].label
    is_a_few = len(cards) <= plan.pack.size / 4 and set(cards) <= plan.pack.copies.keys()
    is_prose = label not in ("", *plan.deck_labels) and not names_a_hand(label)
    return is_a_few and is_prose and cards in map(cards_of, later)


def _find_what_runs_share(plan: DeckPlan, stretches: list[Stretch]) -> None:
    by_place: dict[int, list[tuple[int, ...]]] = defaultdict(list)
    in_runs: Counter[tuple[int, ...]] = Counter()
    for _, in_run in groupby(stretches, lambda stretch: stretch[0].run):
        lists = [tuple(cards_of(stretch)) for stretch in in_run]
        in_runs.update(cards for cards, count in Counter(lists).items() if count == 1 and cards)
        for place, deck in enumerate(islice(filter(plan.pack.is_whole, lists), _MOST_HANDS)):
            by_place[place].append(deck)
    sorted_at = {
        place
        for place, decks in by_place.items()
        if len(decks) > 1 and all(is_sorted(deck, plan.pack) for deck in decks)
    }
    plan.sorted_at = sorted_at if len(sorted_at) < len(by_place) else set()
    runs = len(by_place[0])
    if any(len(set(decks)) > max(runs / 2, 2) for decks in by_place.values()):
        plan.fixed = {cards for cards, count in in_runs.items() if count >= runs - 1}


def _by_look(decks: list[Stretch], plan: DeckPlan, in_pairs: bool) -> dict[Look, list[_Shown]]:
    looks, by_look = Looks(plan, in_pairs), defaultdict(list)
    last_look, last, last_run = None, list[int](), None
    for deck in decks:
        cards = cards_of(deck)
        look = looks.of(deck, cards)
        follows = look != last_look and deck[0].run == last_run
        by_look[look].append(_Shown(deck, cards, last if follows else []))
        last_look, last, last_run = look, cards, deck[0].run
    return by_look


def _find_series(plan: DeckPlan, by_look: dict[Look, list[_Shown]]) -> int:
    """Fills in the plan's series, and returns how many decks the first has."""
    most = max(map(len, by_look.values()))
    usual = {look: decks for look, decks in by_look.items() if len(decks) >= _USUAL_LOOK * most}
    live: list[Look] = []
    # Labels that are new for deck after deck, as with the names of players, say nothing of them.
    labels_tell = sum(len(decks) == 1 for decks in usual.values()) <= _MOST_SERIES
    for look, decks in usual.items():
        shuffled = [d for d in decks if d.cards != plan.start and not is_sorted(d.cards, plan.pack)]
        is_labelled_so = _is_a_lone_table(shuffled) or (bool(live) and _is_play(shuffled))
        derived = all(deck.before != plan.start for deck in shuffled[:2]) and (
            _follow_from_the_last(shuffled) or (labels_tell and is_labelled_so)
        )
        if len(shuffled) > len(decks) / 10 and not derived:
            live.append(look)
    if live:
        # Whoever leads may be named in the label, which makes each look a rare one.
        played = (look for look, decks in by_look.items() if labels_tell and _is_play(decks))
        plan.shown_again = {*usual, *played} - set(live)
    # A heading over the whole input labels its first deck only.
    apart = [look for look in live if len(usual[look]) > 1 or all(each.label for each in live)]
    labels = list(dict.fromkeys(look.label for look in apart))
    # Labels that differ only from run to run, such as dates, make no series.
    runs = [{deck.rows[0].run for deck in usual[look]} for look in apart]
    if len(labels) <= _MOST_SERIES and all(2 * len(each & runs[0]) > len(each) for each in runs):
        plan.series = {look: labels.index(look.label) for look in apart}
    plan.deck_labels = {look.label for look in live or by_look}
    return sum(deck.cards != plan.start for deck in usual[live[0]]) if live else most


def _follow_from_the_last(decks: Sequence[_Shown]) -> bool:
    """Whether each is the deck before it: as it was, cut, turned over, or dealt out."""
    if not nearly_all(deck.before for deck in decks):
        return False
    if nearly_all(_is_a_cut_of(deck.cards, deck.before) for deck in decks):
        return True
    if len(decks) == 1:
        return False
    if _pass_a_few_cards(decks):
        return True
    moves: Counter[tuple[int, int]] = Counter()
    for rows, _, before in decks:
        # Of cards with copies, such as two jokers, nothing shows which went where.
        copies = Counter(before)
        place = {card: at for at, card in enumerate(before) if copies[card] == 1}
        lists = [row.cards for row in lists_in(rows)]
        hands = lists if len(lists) > 1 else [[card] for card in lists[0]]
        moves.update((place[c], to) for to, hand in enumerate(hands) for c in hand if c in place)
    usual = {place: count for (place, _), count in reversed(moves.most_common())}
    return sum(usual.values()) >= _DEALT_ALIKE * moves.total() > 0


def _are_shuffled_again(decks: Sequence[_Shown]) -> bool:
    """A shuffle that moves the cards alike each time was given the same seed again."""
    return nearly_all(
        vocabulary.mentions(deck.rows[0].label, "shuffle_words")
        and not _is_a_cut_of(deck.cards, deck.before)
        for deck in decks
    )


def _is_a_lone_table(decks: Sequence[_Shown]) -> bool:
    """One deck cannot show how its hands were dealt from the last, so their label decides."""
    return len(decks) == 1 and bool(decks[0].before) and names_a_hand(decks[0].rows[0].label)


def _pass_a_few_cards(decks: Sequence[_Shown]) -> bool:
    """Whether every hand keeps the same number of its cards, and most of them."""
    kept = set()
    for rows, _, before in filter(lambda deck: deck.before, decks):
        earlier = iter(before)
        for hand in lists_in(rows):
            held = set(islice(earlier, len(hand.cards)))
            kept.add(len(held.intersection(hand.cards)) / max(len(hand.cards), 1))
    return len(kept) == 1 and 1 / 2 < kept.pop() < 1


def _is_a_cut_of(cards: list[int], deck: list[int]) -> bool:
    twice = "".join(map(chr, deck * 2))
    return any("".join(map(chr, order)) in twice for order in (cards, cards[::-1]))


def _is_play(decks: Sequence[_Shown]) -> bool:
    """Whether they are the cards of an earlier deck in the order in which a game used them."""
    return nearly_all(
        deck.before
        and (
            vocabulary.mentions(deck.rows[0].label, "play_words")
            or sum(bool(row.label) for row in lists_in(deck.rows)) > _MOST_HANDS
        )
        for deck in decks
    )


def _find_side_lists(plan: DeckPlan, others: list[tuple[Stretch, bool]], decks: int) -> None:
    counts: Counter[tuple[str, int | None]] = Counter()
    since_the_deck: set[tuple[str, int]] = set()
    for stretch, follows_a_deck in others:
        label, size = stretch[0].label, len(cards_of(stretch))
        if follows_a_deck:
            since_the_deck.clear()
        if label not in plan.deck_labels or not size:
            counts[label, None if size else 0] += 1
        elif size <= plan.pack.size / (2 if follows_a_deck else 4):
            counts[label, size] += (label, size) not in since_the_deck
            since_the_deck.add((label, size))
    plan.side_lists = {
        (label, size)
        for (label, size), count in counts.items()
        if count >= (decks / 2 if size is None else max(_BESIDE_MOST_DECKS * decks, 2))
        # Half of a deck under its own label could be a deck that lost the other half.
        if (size or 0) <= plan.pack.size / 4 or decks > _MOST_HANDS
    }
