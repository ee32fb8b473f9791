"""Naming a porting slip from a port's behaviour, only when all the evidence fits it."""

from collections.abc import Callable, Sequence

from deckcheck.checks.scripted import bounds_for_zeros
from deckcheck.checks.subject import Subject
from deckcheck.explaining import slips
from deckcheck.explaining.slips import NO_SLIP, SLIPS, Stream
from deckcheck.notation import CANONICAL
from deckcheck.text import quoted
from refdeck import RANKS, SUITS

# Seeds that 32 bits, a double and a sign each treat in their own way.
_SEEDS = (0, 1, 42, 2**31 + 7, 2**32 + 5, 2**40 + 2**31, 2**53 + 1, 2**62 + 3, 2**63 + 2**40 + 9)
_SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))


def diagnose(subject: Subject, requirement: str) -> str | None:
    match requirement:
        case "card.names":
            return _diagnose_names(subject)
        case "deck.standard-order":
            return _diagnose_order(subject, "standard", range(52))
        case "deck.fresh-order":
            return _diagnose_order(subject, "fresh", subject.profile.fresh_order)
        case "generator.seeding":
            return _fit(subject, ["state"], lambda stream: _line(stream.state))
        case "generator.outputs":
            return _fit(subject, ["outputs 8"], lambda s: _line([s.output() for _ in range(8)]))
        case "generator.draws":
            return _fit(subject, ["draws 41 20"], lambda s: _line([s.below(41) for _ in range(20)]))
        case "shuffle.scripted" if subject.model.algorithm:
            return _diagnose_bounds(subject) or _diagnose_decks(subject)
        case "shuffle.matches" | "shuffle.repeatable":
            return _diagnose_decks(subject)
    return None


def _line(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers))


def _fit(subject: Subject, requests: list[str], predict: Callable[[Stream], str]) -> str | None:
    """The first slip that predicts the last answer for every seed, where the spec does not."""
    seen = [subject.session.exchange([f"seed standard {seed}", *requests]) for seed in _SEEDS]
    if [answers[0].status == "ok" for answers in seen] == [seed < 2**63 for seed in _SEEDS]:
        return "Seeds from 2^63 up are refused. A seed is an unsigned 64-bit number."
    texts = [answers[-1].text for answers in seen]
    for slip in (NO_SLIP, *SLIPS):
        if all(
            predict(Stream(slip, seed)) == text for seed, text in zip(_SEEDS, texts, strict=True)
        ):
            return slip.advice or None
    return None


def _diagnose_decks(subject: Subject) -> str | None:
    if subject.shuffle != "standard":
        return None
    notation, gaps = subject.profile.port.notation, subject.profile.gaps("deal", 52)

    def second_deal(stream: Stream) -> str:
        # A draw too many shows only in the shuffle after.
        stream.shuffled(52)
        return notation.write(stream.shuffled(52), gaps)

    return _fit(subject, ["new standard", "shuffle standard"] * 2 + ["deal 52"], second_deal)


def _diagnose_bounds(subject: Subject) -> str | None:
    if subject.model.swaps is not None:
        subject.swaps = 4
    sizes = (5, 52)
    asked = [bounds_for_zeros(subject, size) for size in sizes]
    wanted = [subject.model.bounds(size, subject.swaps) for size in sizes]
    step = 1 if subject.model.swaps is None else 2
    pairs = list(zip(asked, wanted, strict=True))
    early = all(theirs == ours[:-step] for theirs, ours in pairs)
    late = all(theirs == ours[step:] for theirs, ours in pairs)
    if early and late:
        return "A loop bound: the loop makes one swap too few."
    if early or late:
        return slips.ENDS_EARLY if early else slips.STARTS_LATE
    if all(theirs[:-step] == ours for theirs, ours in pairs):
        return slips.RUNS_ON
    if all(theirs == [bound - 1 for bound in ours] for theirs, ours in pairs):
        return slips.DRAWS_SHORT
    return None


def _diagnose_names(subject: Subject) -> str | None:
    notation = subject.profile.port.notation
    answers = subject.session.exchange([f"name {code}" for code in range(52)])
    if any(answer.status != "ok" for answer in answers):
        return None
    named = [notation.codes.get(answer.text, -1) for answer in answers]
    if sorted(named) == list(range(52)):
        slip = _order_slip(named, range(52))
        return slip and f"The spellings are right, but codes go to the wrong cards. {slip}"
    wrong = [code for code in range(52) if named[code] != code]
    if not 0 < len(wrong) <= 13:
        return None
    shown = ", ".join(
        f"{CANONICAL[code]} as {quoted(answers[code].text, 30)}" for code in wrong[:4]
    )
    return f"The other {52 - len(wrong)} cards are spelt rightly. It spells {shown}" + (
        ", and more." if len(wrong) > 4 else "."
    )


def _diagnose_order(subject: Subject, order: str, wanted: Sequence[int]) -> str | None:
    _, shown = subject.session.exchange([f"new {order}", "show"])
    seen = subject.profile.port.notation.read(shown.text, subject.profile.gaps("show", 52))
    return _order_slip(seen, wanted) if seen else None


def _order_slip(seen: Sequence[int], wanted: Sequence[int]) -> str | None:
    theirs, ours = _as_sorted(seen), _as_sorted(wanted)
    if theirs is None or ours is None:
        return None
    (their_by, their_suits, their_ranks), (our_by, our_suits, our_ranks) = theirs, ours
    found = []
    if their_by != our_by:
        found.append(f"The cards run {their_by} by {their_by}, not {our_by} by {our_by}.")
    if their_suits != our_suits:
        found.append(f"Suit order: they run {_suits(their_suits)}; expected {_suits(our_suits)}.")
    if their_ranks != our_ranks:
        aces = {RANKS: "low", RANKS[1:] + "A": "high"}
        if their_ranks in aces and our_ranks in aces:
            found.append(f"The ace is {aces[their_ranks]}; expected it {aces[our_ranks]}.")
        else:
            found.append(f"Rank order: they run {their_ranks}; expected {our_ranks}.")
    return " ".join(found) or None


def _suits(letters: str) -> str:
    return ", ".join(_SUIT_NAMES[letter] for letter in letters)


def _as_sorted(cards: Sequence[int]) -> tuple[str, str, str] | None:
    """Whether they go by suit or by rank, the order of suits and the order of ranks."""
    names = [CANONICAL[card] for card in cards]
    ranks, suits = ("".join(dict.fromkeys(name[part] for name in names)) for part in (0, 1))
    if names == [rank + suit for suit in suits for rank in ranks]:
        return "suit", suits, ranks
    if names == [rank + suit for rank in ranks for suit in suits]:
        return "rank", suits, ranks
    return None
