"""Naming a porting slip from a port's behaviour, only when all the evidence fits it."""

import re
from collections.abc import Callable

from deckcheck.checks.scripted import bounds_for_zeros
from deckcheck.checks.subject import Subject
from deckcheck.explaining import slips
from deckcheck.explaining.declarations import diagnose_layout, diagnose_names, diagnose_order
from deckcheck.explaining.slips import NO_SLIP, SLIPS, Slip, Stream

# Seeds that 32 bits, a double and a sign each treat in their own way.
_SEEDS = (0, 1, 42, 2**31 + 7, 2**32 + 5, 2**40 + 2**31, 2**53 + 1, 2**62 + 3, 2**63 + 2**40 + 9)


def diagnose(subject: Subject, requirement: str) -> str | None:
    match requirement:
        case "card.names":
            return diagnose_names(subject)
        case "deck.load":
            return diagnose_layout(subject, "show", "deck")
        case "deal.order":
            return diagnose_layout(subject, "deal 3", "hand")
        case "deck.standard-order":
            return diagnose_order(subject, "standard", range(52))
        case "deck.fresh-order":
            return diagnose_order(subject, "fresh", subject.profile.fresh_order)
        case "generator.seeding":
            return _diagnose_numbers(subject, "state", 64, lambda stream: stream.state)
        case "generator.outputs":
            return _diagnose_numbers(subject, "outputs 8", 64, lambda s: _times(8, s.output))
        case "generator.draws":
            return _diagnose_numbers(
                subject, "draws 41 20", 32, lambda s: _times(20, lambda: s.below(41))
            )
        case "shuffle.scripted" if subject.model.algorithm:
            return _diagnose_bounds(subject) or _diagnose_decks(subject)
        case "shuffle.matches" | "shuffle.repeatable":
            return _diagnose_decks(subject)
    return None


def _times(count: int, produce: Callable[[], int]) -> list[int]:
    return [produce() for _ in range(count)]


def _evidence(subject: Subject, requests: list[str]) -> list[str | None]:
    """For each seed, the text of the last answer; None where the seed was refused."""
    seen = (subject.session.exchange([f"seed standard {seed}", *requests]) for seed in _SEEDS)
    return [answers[-1].text if answers[0].status == "ok" else None for answers in seen]


def _fit(texts: list[str | None], fits: Callable[[Stream, str], bool]) -> Slip | None:
    """The first slip, the lack of one included, that explains the answer for every seed."""
    if [text is None for text in texts] == [seed >= 2**63 for seed in _SEEDS]:
        return Slip("Seeds from 2^63 up are refused. A seed is an unsigned 64-bit number.")
    cases = list(zip(_SEEDS, texts, strict=True))
    fitting = (
        slip
        for slip in (NO_SLIP, *SLIPS)
        if all(text is not None and fits(Stream(slip, seed), text) for seed, text in cases)
    )
    return next(fitting, None)


def _diagnose_numbers(
    subject: Subject, request: str, bits: int, predict: Callable[[Stream], list[int]]
) -> str | None:
    """Numbers are compared in their low `bits`, so it is all one how a sign is printed."""

    def fits(stream: Stream, text: str) -> bool:
        words = text.split(" ") if re.fullmatch(r"-?[0-9]{1,20}( -?[0-9]{1,20})*", text) else []
        return [int(word) % 2**bits for word in words] == [n % 2**bits for n in predict(stream)]

    texts = _evidence(subject, [request])
    slip = _fit(texts, fits)
    if slip is NO_SLIP and any("-" in (text or "") for text in texts):
        return "The numbers are right, but are printed as signed. Print them as unsigned."
    return slip.advice or None if slip else None


def _diagnose_decks(subject: Subject) -> str | None:
    if subject.shuffle != "standard":
        return None
    notation, gaps = subject.profile.port.notation, subject.profile.gaps("deal", 52)

    def fits(stream: Stream, text: str) -> bool:
        # A draw too many shows only in the shuffle after.
        stream.shuffled(52)
        return notation.write(stream.shuffled(52), gaps) == text

    slip = _fit(_evidence(subject, ["new standard", "shuffle standard"] * 2 + ["deal 52"]), fits)
    return slip.advice or None if slip else None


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
