"""Verdicts that rest on a guess about the input. Each becomes a refusal or a question."""

from itertools import islice
from statistics import mode

from deckcheck.audit.deals import Role
from deckcheck.audit.options import Ambiguous, Choice, ReadOptions
from deckcheck.audit.reading.cutting import nearly_all
from deckcheck.audit.reading.packs import USUAL_RANKS, is_a_range
from deckcheck.audit.reading.play import follow_a_game, share_a_board
from deckcheck.audit.reading.reader import DealReader
from deckcheck.audit.reading.reading import Reading
from deckcheck.audit.reading.sample import NoCards
from deckcheck.audit.reading.sizes import one_pack_or_a_shoe
from deckcheck.results.audit import AuditResults
from deckcheck.stats.kinds import Kind
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import counted, quoted
from refdeck import RANKS

_NOT_TOLD_APART = "its cards cannot be told from the text around them; list the cards with --pack"
_SPELT_UNEVENLY = (
    "its cards are not all spelt in one way that is known, so they may have been misread; print "
    "the cards alone, or name their spelling with --notation"
)
_ENOUGH_DEALS = 8
_LINES_OF_PROSE = 50
"""For each deal."""
_MOST_PLACES = 0.75
_TRUE_OF_ANY_SHOE = {
    kind.value for kind in (Kind.ONE_CELL, Kind.POSITION_TABLE, Kind.ONE_PLACE, Kind.ONE_CARD)
}


def refuse_unsure_breakage(results: AuditResults, reading: Reading, options: ReadOptions) -> None:
    # A pack of labels is only what the input showed, so it cannot make every deal broken.
    pack = reading.pack
    is_usual = is_a_range(pack.labels) or len(pack.labels) in USUAL_RANKS
    explains_nothing = results.broken_count == results.read.decks and not is_usual
    only_add_labels = not is_a_range(pack.labels) and all(
        deck.foreign and not (deck.missing or deck.doubled) for deck in results.broken
    )
    if reading.labels_are_a_guess and (
        explains_nothing
        or only_add_labels
        or _keep_to_their_places(reading)
        or _has_words_among_numbers(reading)
    ):
        raise CannotCheck(f"{results.subject}: {_NOT_TOLD_APART}")
    is_mostly_prose = results.read.lines_passed_over > _LINES_OF_PROSE * results.read.decks
    if is_mostly_prose and all(deck.line and not deck.cards for deck in results.broken):
        raise CannotCheck(
            f"{results.subject}, line {results.broken[0].line}: this may be a deck with no cards, "
            "or part of the other text that most of the input is; give the deals alone"
        )
    if reading.notation_is_a_guess:
        raise CannotCheck(f"{results.subject}: {_SPELT_UNEVENLY}")
    if options.overlap is None and (card := _constant_card_behind(results, reading)):
        raise Ambiguous(
            results.subject,
            f"every deal shows {card} in the same place, and some show it again. If that is the "
            "deck before it is shuffled, or an example, leave it out",
            Choice("If it is dealt there", ReadOptions(overlap="fault")),
        )
    _confirm_the_pack(results, reading, "broken")
    if results.broken_count == results.read.decks:
        _ask_about_moves(results, reading, options)


def refuse_unsure_bias(results: AuditResults, reading: Reading, options: ReadOptions) -> None:
    """Bias must rest on a sample that is known to be fair."""
    if reading.pack_is_a_guess:
        _confirm_the_pack(results, reading, "biased")
    _ask_about_moves(results, reading, options)
    if reading.notation_is_a_guess:
        reason = _SPELT_UNEVENLY
    elif reading.opens_with_a_play:
        reason = (
            "it shows cards as they are played, and some come first more often than others. The "
            "rules can cause that as well as a shuffle. Print the hands before the play."
        )
    elif reading.labels_are_a_guess and (
        _keep_to_their_places(reading)
        or _holds_other_text(reading)
        or _has_words_among_numbers(reading)
    ):
        reason = _NOT_TOLD_APART
    elif reading.samplings[0].drawn_from:
        reason = (
            "its hands are sorted and differ in size, and some cards are in them more often than "
            "others. A game can cause that as well as a shuffle, if players draw according to "
            "what they hold. Print the cards in the order in which they were dealt."
        )
    else:
        return
    raise CannotCheck(f"{results.subject}: {reason}")


def refuse_unsure_shoe(results: AuditResults, reading: Reading, options: ReadOptions) -> None:
    if options.pack is None and _repeats_each_hand(reading):
        raise Ambiguous(
            results.subject,
            "the copies of each card stand close together. If each hand is printed more than once, "
            "print it once",
            Choice("If it is a shoe", ReadOptions(pack=f"{reading.pack.size // 52}x52")),
        )


def refuse_unsure_pass(
    results: AuditResults, reading: Reading, reader: DealReader, tested: int
) -> None:
    """A pass must rest on most of the input."""
    read, why = results.read, " ".join(reader.notes())
    if not read.decks:
        raise NoCards(f"{results.subject}: holds no deal that can be checked. {why}".strip())
    if read.decks > 1 and read.sorted_hands == (reading.pack.size,):
        reason = (
            "its decks are whole, but are printed in lists whose sizes vary, so their order may "
            "not be the shuffled one. If it is, add --unsorted."
        )
    elif reader.lost > read.decks:
        reason = f"most of it could not be checked. {why}"
    elif read.decks > 1 and not tested:
        reason = (
            f"none of its {counted(read.decks, read.noun)} holds a card twice, but fairness cannot "
            "be judged: which cards they show depends on the play. It takes cards that are shown "
            "every time, such as your own hole cards."
        )
    else:
        return
    raise CannotCheck(f"{results.subject}: {reason}")


def _ask_about_moves(results: AuditResults, reading: Reading, options: ReadOptions) -> None:
    if options.overlap is None and (follow_a_game(reading.deals) or share_a_board(reading.deals)):
        raise Ambiguous(
            results.subject,
            "each deal is much like the one before",
            Choice(
                "If they are the moves or the seats of one game",
                ReadOptions(deal_ends="run", overlap="shown-again"),
            ),
            Choice("If each has a shuffle of its own", ReadOptions(overlap="new-shuffle")),
        )


def _confirm_the_pack(results: AuditResults, reading: Reading, fault: str) -> None:
    pack = reading.pack
    tests = {finding.test for finding in results.fairness.findings}
    # Hands of bare ranks do not show how many packs there are, and a shoe gives more pairs.
    is_plain = not (reading.cards_are_a_guess or tests.isdisjoint(_TRUE_OF_ANY_SHOE))
    if pack.has_bare_ranks and reading.pack_is_a_guess and not is_plain:
        seen = f"its cards have no suits, and its deals look {fault} if they come from one pack"
        raise one_pack_or_a_shoe(results.subject, seen, len(RANKS))
    if reading.cards_are_a_guess:
        raise Ambiguous(
            results.subject,
            f"its deals look {fault} if the cards are names such as {quoted(pack.labels[0])}, but "
            "that is a guess. If they are not, list the cards with --pack",
            Choice(f"If so, and the pack has {pack.size}", ReadOptions(pack=str(pack.size))),
        )


def _constant_card_behind(results: AuditResults, reading: Reading) -> str | None:
    """A card that never changes in hands that do, if no other is ever there twice."""
    hands = {tuple(deal.cards_in(Role.COUNTED)) for deal in reading.deals} - {()}
    if len(hands) < _ENOUGH_DEALS or any(
        deck.foreign or deck.size_is_fixed for deck in results.broken
    ):
        return None
    places = zip(*hands, strict=False)
    constant = {reading.pack.names[place[0]] for place in places if len(set(place)) == 1}
    doubled = {card for deck in results.broken for card in deck.doubled}
    return min(doubled) if doubled and doubled <= constant else None


def _holds_other_text(reading: Reading) -> bool:
    """Whether labels that were taken for cards are likely to include remarks or scores."""
    pack = reading.pack
    if 5 * sum(label.endswith((".", "?", "!")) for label in pack.labels) > len(pack.labels):
        return True
    if is_a_range(pack.labels) or not reading.pack_is_a_guess:
        return False
    hands = {frozenset(deal.cards_in(Role.COUNTED)) for deal in reading.deals} - {frozenset()}
    one_is_always_there = len(hands) > 1 and bool(frozenset.intersection(*hands))
    has_numbers = any(map(str.isdecimal, pack.labels))
    return one_is_always_there or (has_numbers and any(" " in name for name in pack.labels))


def _repeats_each_hand(reading: Reading) -> bool:
    """Whether what was taken for a shoe is one shuffled deck, printed a hand at a time."""
    pack = reading.pack
    if not (pack.named and pack.has_copies and pack.size == 52 * max(pack.copies.values())):
        return False
    shoes = {tuple(deal.cards_in(Role.COUNTED)) for deal in reading.deals}
    shoes = set(filter(pack.is_whole, shoes))
    return len(shoes) > 1 and nearly_all(
        max(at for at, each in enumerate(shoe) if each == card) - shoe.index(card) < pack.size / 4
        for shoe in islice(shoes, _ENOUGH_DEALS)
        for card in set(shoe)
    )


def _has_words_among_numbers(reading: Reading) -> bool:
    numbers = list(filter(str.isdecimal, reading.pack.labels))
    words = [name for name in reading.pack.labels if name.isalpha() and "joker" not in name.lower()]
    return bool(words) and len(numbers) > len(RANKS) and is_a_range(numbers)


def _keep_to_their_places(reading: Reading) -> bool:
    """Whether each label stands only in some places, as ranks beside suits or words in a sentence.

    A whole pack with no copies is plainly one, however badly it is shuffled.
    """
    pack = reading.pack
    deals = {tuple(deal.cards_in(Role.COUNTED)) for deal in reading.deals} - {tuple(reading.start)}
    if not pack.has_copies and (is_a_range(pack.labels) or any(map(pack.is_whole, deals))):
        return False
    size = mode(map(len, deals)) if len(deals) >= _ENOUGH_DEALS else 0
    places = [set(place) for place in zip(*(d for d in deals if len(d) == size), strict=True)]
    alphabets: list[tuple[set[int], int]] = []
    for labels in places:
        joined = [each for each in alphabets if not labels.isdisjoint(each[0])]
        alphabets = [each for each in alphabets if labels.isdisjoint(each[0])]
        merged = labels.union(*(each for each, _ in joined))
        alphabets.append((merged, 1 + sum(count for _, count in joined)))
    return bool(places) and max(count for _, count in alphabets) < _MOST_PLACES * len(places)
