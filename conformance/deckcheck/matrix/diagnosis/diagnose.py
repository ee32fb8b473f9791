"""Naming a porting bug from a port's behaviour, only when all the evidence fits it."""

from collections.abc import Callable

from deckcheck.matrix.checks.dealing import all_decks, deals_for_seeds
from deckcheck.matrix.checks.scripted import bounds_for_zeros
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.diagnosis import porting_bugs
from deckcheck.matrix.diagnosis.declarations import diagnose_layout, diagnose_names, diagnose_order
from deckcheck.matrix.diagnosis.porting_bugs import NO_BUG, PORTING_BUGS, PortingBug, Stream
from deckcheck.matrix.protocol import (
    GREETING,
    Answer,
    DealCards,
    Hello,
    Request,
    SetSeed,
    ShowDeck,
    ShowDraws,
    ShowOutputs,
    ShowState,
    parse_request,
)
from deckcheck.results.run import Failure
from deckcheck.support.text import quoted

# Seeds that 32 bits, a double and a sign each treat in their own way.
_SEEDS = (0, 1, 42, 2**31 + 7, 2**32 + 5, 2**40 + 2**31, 2**53 + 1, 2**62 + 3, 2**63 + 2**40 + 9)
_PLAIN_SEEDS = (1, 42, 12345)


def diagnose(target: Target, requirement: str, failure: Failure) -> str | None:
    if failure.kind == "unsupported":
        return _answers_twice(target, failure)
    known = _diagnose_layer(target, requirement) if target.has_driver else None
    if known is None and requirement == "shuffle.matches":
        return _what_it_does_instead(target, failure)
    return known


def _answers_twice(target: Target, failure: Failure) -> str | None:
    request = parse_request(failure.request or "hello")
    _, after = target.session.exchange([request, Hello()], again=())
    if after.text == GREETING:
        return None
    return (
        f"The driver prints a second status line, {quoted(str(after))}, after `= error unsupported`"
        ", so its later answers are out of step. Each request gets exactly one."
    )


def _diagnose_repeats(target: Target) -> str | None:
    first, again = all_decks(deals_for_seeds(target, [_PLAIN_SEEDS[0]] * 2))
    if first == again:
        return None
    return (
        "The same seed gives another deck the second time, so the expected deck is the port's "
        "own first one. Check that the shuffle draws from the generator that `seed` sets."
    )


def _what_it_does_instead(target: Target, failure: Failure) -> str | None:
    # Every model is loaded for this, which a run that passes should not pay for.
    from deckcheck.matrix.identify.explaining import explain_decks

    seeds = list(dict.fromkeys([*_PLAIN_SEEDS, int(failure.seed or _PLAIN_SEEDS[0])]))
    model = target.model
    expected = model.stock.name if model.stock else model.name
    return explain_decks(
        model.declared_model() if expected == "classic" else expected,
        model.start,
        seeds,
        all_decks(deals_for_seeds(target, seeds)),
    )


def _diagnose_layer(target: Target, requirement: str) -> str | None:
    match requirement:
        case "card.names":
            return diagnose_names(target)
        case "deck.load":
            return diagnose_layout(target, ShowDeck(), "deck")
        case "deal.order":
            return diagnose_layout(target, DealCards(3), "hand")
        case "deck.standard-order":
            return diagnose_order(target, "standard", range(52))
        case "deck.fresh-order":
            return diagnose_order(target, "fresh", target.profile.fresh_order)
        case "generator.seeding":
            return _diagnose_numbers(target, ShowState(), 64, lambda stream: stream.state)
        case "generator.outputs":
            return _diagnose_numbers(target, ShowOutputs(8), 64, lambda s: _times(8, s.output))
        case "generator.draws":
            return _diagnose_numbers(
                target, ShowDraws(41, 20), 32, lambda s: _times(20, lambda: s.below(41))
            )
        case "shuffle.scripted" if target.model.algorithm:
            return _diagnose_bounds(target) or _diagnose_decks(target)
        case "shuffle.matches":
            return _diagnose_decks(target)
        case "shuffle.repeatable":
            return _diagnose_decks(target) or _diagnose_repeats(target)
    return None


def _times(count: int, produce: Callable[[], int]) -> list[int]:
    return [produce() for _ in range(count)]


def _evidence(target: Target, requests: list[Request]) -> list[Answer | None]:
    """For each seed, the last answer; None where the seed was refused."""
    seen = (target.session.exchange([SetSeed("standard", seed), *requests]) for seed in _SEEDS)
    return [answers[-1] if answers[0].ok else None for answers in seen]


def _fit(answers: list[Answer | None], fits: Callable[[Stream, Answer], bool]) -> PortingBug | None:
    """The first bug, the lack of one included, that explains the answer for every seed."""
    if [answer is None for answer in answers] == [seed >= 2**63 for seed in _SEEDS]:
        return PortingBug("Seeds from 2^63 up are refused. A seed is an unsigned 64-bit number.")
    cases = list(zip(_SEEDS, answers, strict=True))
    fitting = (
        bug
        for bug in (NO_BUG, *PORTING_BUGS)
        if all(answer is not None and fits(Stream(bug, seed), answer) for seed, answer in cases)
    )
    return next(fitting, None)


def _diagnose_numbers(
    target: Target, request: Request, bits: int, predict: Callable[[Stream], list[int]]
) -> str | None:
    """Numbers are compared in their low `bits`, so it is all one how a sign is printed."""

    def fits(stream: Stream, answer: Answer) -> bool:
        return [n % 2**bits for n in answer.numbers or ()] == [n % 2**bits for n in predict(stream)]

    answers = _evidence(target, [request])
    bug = _fit(answers, fits)
    if bug is NO_BUG and any(answer and "-" in answer.text for answer in answers):
        return "The numbers are right, but are printed as signed. Print them as unsigned."
    return bug.advice or None if bug else None


def _diagnose_decks(target: Target) -> str | None:
    if target.shuffle != "standard":
        return None
    notation, gaps = target.profile.port.notation, target.profile.gaps(target.reveal_request, 52)

    def fits(stream: Stream, answer: Answer) -> bool:
        # A draw too many shows only in the shuffle after.
        stream.shuffled(52)
        return notation.write(stream.shuffled(52), gaps) == answer.text

    shuffling = [target.new_deck(), target.shuffle_request]
    bug = _fit(_evidence(target, [*shuffling, *shuffling, target.reveal_request]), fits)
    return bug.advice or None if bug else None


def _diagnose_bounds(target: Target) -> str | None:
    if target.model.swaps is not None:
        target.swaps = 4
    sizes = (5, 52)
    asked = [bounds_for_zeros(target, size) for size in sizes]
    wanted = [target.model.bounds(size, target.swaps) for size in sizes]
    step = 1 if target.model.swaps is None else 2
    pairs = list(zip(asked, wanted, strict=True))
    early = all(theirs == ours[:-step] for theirs, ours in pairs)
    late = all(theirs == ours[step:] for theirs, ours in pairs)
    if early and late:
        return "A loop bound: the loop makes one swap too few."
    if early or late:
        return porting_bugs.ENDS_EARLY if early else porting_bugs.STARTS_LATE
    if all(theirs[:-step] == ours for theirs, ours in pairs):
        return porting_bugs.RUNS_ON
    if all(theirs == [bound - 1 for bound in ours] for theirs, ours in pairs):
        return porting_bugs.DRAWS_SHORT
    return None
