"""Holding one answer against what was expected, and saying how they differ."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from deckcheck.matrix.model.oracle import Expected, Oracle
from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.protocol import Answer, AnswerStatus, DealCards, NameCard, Request
from deckcheck.results.run import Failure, FailureKind
from deckcheck.spec.notation import CANONICAL, UNKNOWN, canonical
from deckcheck.support.text import clip, counted, quoted

_KEPT_CHARACTERS = 4000


def judge(
    request: Request, answer: Answer, expected: Expected, profile: Profile, oracle: Oracle
) -> Failure | None:
    failure = _difference(request, answer, expected, profile, oracle)
    if failure is None:
        return None
    return replace(
        failure,
        request=clip(str(request), _KEPT_CHARACTERS),
        expected=clip(expected_answer(request, expected, profile), _KEPT_CHARACTERS),
        output=clip(str(answer), _KEPT_CHARACTERS),
    )


def expected_answer(request: Request, expected: Expected, profile: Profile) -> str:
    text = expected.text or ""
    if expected.cards is not None:
        known = [card for card in expected.cards if card is not None]
        if len(known) < len(expected.cards):
            text = f"({counted(len(expected.cards), 'card')} of the deck, none of them twice)"
        elif max(known, default=0) < len(profile.port.notation.spellings):
            text = profile.port.notation.write(known, profile.gaps(request, len(known)))
    return str(Answer(text, expected.status))


def _difference(
    request: Request, answer: Answer, expected: Expected, profile: Profile, oracle: Oracle
) -> Failure | None:
    if answer.status == AnswerStatus.UNSUPPORTED != expected.status:
        return Failure(kind="unsupported", message="the driver does not serve this request")
    if answer.status != expected.status:
        wanted = (
            "the process to abort"
            if expected.status == AnswerStatus.ABORT
            else f"= {expected.status}"
        )
        if answer.status == AnswerStatus.ABORT:
            return Failure(kind="crash", message=f"the driver aborted; expected {wanted}")
        return Failure(kind="mismatch", message=f"expected {wanted}, got = {answer.status}")
    if expected.cards is not None:
        return _card_difference(request, answer.text, expected, profile, oracle)
    if expected.text is not None and answer.text != expected.text:
        return Failure(kind="mismatch", message=_text_difference(expected.text, answer.text))
    if expected.status == AnswerStatus.OUT_OF_CARDS and _is_cards(answer.text, profile):
        return Failure(kind="mismatch", message="the request was refused, yet it printed cards")
    return None


def _is_cards(text: str, profile: Profile) -> bool:
    notation = profile.port.notation
    count = len(notation.find_all(text))
    return count > 0 and notation.read(text, profile.gaps(DealCards(count), count)) is not None


def _text_difference(wanted: str, got: str) -> str:
    wanted_words, got_words = wanted.split(" "), got.split(" ")
    if len(wanted) > 50 and got:
        for place, (ours, theirs) in enumerate(zip(wanted_words, got_words, strict=False), 1):
            if ours != theirs:
                return f"word {place} is {quoted(theirs)}, expected {quoted(ours)}"
        return f"expected {counted(len(wanted_words), 'word')}, got {len(got_words):,}"
    return (
        f"expected {quoted(wanted) if wanted else 'no text'}, got {quoted(got) if got else 'none'}"
    )


def _card_difference(
    request: Request, text: str, expected: Expected, profile: Profile, oracle: Oracle
) -> Failure | None:
    notation, wanted = profile.port.notation, expected.cards or ()
    gaps = profile.gaps(request, len(wanted))
    seen = notation.read(text, gaps)
    if seen == wanted:
        place, message = None, None
    elif seen is None:
        seen = notation.find_all(text)
        place, message = explain_unreadable(text, seen, wanted, gaps, profile)
    else:
        place, message = _first_difference(seen, wanted)
    if message is None and len(expected.places) == len(seen):
        message = oracle.learn(expected.places, seen)
    if message is None:
        return None
    kind: FailureKind = "mismatch"
    if not isinstance(request, NameCard) and not oracle.holds_together(expected.places, seen):
        kind = "invariant"
        if len(seen) == len(wanted) == oracle.size and (damage := damage_to(seen, oracle.pack)):
            message += f"; {damage}"
    return Failure(
        kind=kind,
        message=message,
        expected_cards=tuple(CANONICAL[UNKNOWN if card is None else card] for card in wanted),
        actual_cards=tuple(CANONICAL[card] for card in seen[:200]),
        first_difference=place,
    )


def _first_difference(
    seen: Sequence[int], wanted: Sequence[int | None]
) -> tuple[int | None, str | None]:
    for place, (theirs, ours) in enumerate(zip(seen, wanted, strict=False)):
        if ours is not None and theirs != ours:
            return place, f"card {place + 1} is {CANONICAL[theirs]}, expected {CANONICAL[ours]}"
    return None, None


def explain_unreadable(
    text: str,
    found: Sequence[int],
    wanted: Sequence[int | None],
    gaps: Sequence[str],
    profile: Profile,
) -> tuple[int, str]:
    notation = profile.port.notation
    good, _ = notation.read_as_far_as_possible(text, gaps)
    place, message = _first_difference(good, wanted)
    if place is not None and message is not None:
        return place, message
    place = len(good)
    well_formed = notation.read(text, profile.gaps(DealCards(len(found)), len(found))) is not None
    if len(found) != len(wanted) and (well_formed or not text or len(found) > len(wanted)):
        place = min(len(found), len(wanted))
        return place, f"expected {counted(len(wanted), 'card')}, got {len(found)}"
    if not wanted:
        return 0, f"the layout prints no cards as {quoted(gaps[0])}, but got {quoted(text, 30)}"
    if not text.startswith(gaps[0]):
        return 0, f"the layout starts with {quoted(gaps[0])}, but got {quoted(text, 30)}"
    rest = text[len(notation.write(good, gaps[: place + 1])) :]
    if place == len(wanted):
        return place, f"{quoted(rest, 30)} follows the last card"
    card = wanted[place]
    if list(found) == list(wanted) and not rest.startswith(notation.spellings[found[place]]):
        return place, f"the layout has no {quoted(rest, 12)} at card {place + 1}"
    spelt = [spelling for spelling in notation.spellings if rest.startswith(spelling)]
    if spelt:
        after, gap = rest[max(map(len, spelt)) :], gaps[place + 1]
        return place, (
            f"the layout has {quoted(gap) if gap else 'nothing'} after card {place + 1}, "
            f"but got {quoted(after, 12) if after else 'nothing'}"
        )
    got = quoted(rest.split(gaps[place + 1])[0] if gaps[place + 1] else rest, 30)
    if card is None or card >= len(notation.spellings):
        return place, f"card {place + 1}, {got}, is no card in the manifest's notation"
    spelling = quoted(notation.spellings[card])
    return place, f"card {place + 1} is spelt {got}, expected {spelling} ({CANONICAL[card]})"


def deck_difference(
    what: str, wanted: Sequence[int], seen: Sequence[int], seed: int, advice: str | None = None
) -> Failure:
    """The failure for two whole decks that should be equal."""
    place, difference = _first_difference(seen, wanted)
    return Failure(
        kind="mismatch",
        message=f"{what}: {difference}",
        seed=str(seed),
        expected_cards=tuple(CANONICAL[card] for card in wanted),
        actual_cards=tuple(CANONICAL[card] for card in seen),
        first_difference=place,
        diagnosis=advice,
    )


def damage_to(seen: Sequence[int], pack: Counter[int]) -> str:
    """What is missing and what is doubled, or nothing."""
    counts = Counter(seen)
    faults = {"missing": pack - counts, "doubled": counts - pack}
    return ", ".join(
        f"{fault} {clip(canonical(sorted(cards)), 60)}" for fault, cards in faults.items() if cards
    )
