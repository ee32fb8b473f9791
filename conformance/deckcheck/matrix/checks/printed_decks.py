"""Reading the deck that a program with no driver prints, in the notation that it declares."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from deckcheck.matrix.checks.answers import damage_to, explain_unreadable
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.ports.manifest import Layouts
from deckcheck.matrix.program import outputs_for_seeds
from deckcheck.matrix.protocol import DealCards
from deckcheck.results.run import Failure
from deckcheck.spec.notation import CANONICAL, Notation
from deckcheck.support.text import clip, counted, quoted

# A heading that ends in a colon, or a card's number in a list.
_LABEL = re.compile(r".*:|\s*\d+[.)]\s")
_MOST_IN_HANDS = 47
"""Any more, and it is a deck that lost a card or a rank."""
_ONLY_HANDS = (
    "A port prints all 52 cards. If the program deals only hands, print the rest of the deck after "
    "them, or check it with `deckcheck compare` and `deckcheck audit`."
)
_WORD = re.compile(r"[^\s,;|'\"()\[\]{}]+")


def printed_cards(target: Target, seeds: Sequence[int]) -> Iterator[tuple[int, list[int], str]]:
    """Each seed, its cards and their text, for as many seeds as the target's time allows."""
    session = target.session
    outputs = outputs_for_seeds(
        session.build,
        seeds,
        timeout=session.timeout,
        seconds=target.seconds,
        check_still_wanted=session.check_still_wanted,
    )
    try:
        for done, (seed, text) in enumerate(outputs, 1):
            yield seed, _read(target.profile, text.rstrip("\n"), seed), text.rstrip("\n")
            target.comparisons += 1
            target.on_progress(done / len(seeds))
    except PortFailed as failed:
        if failed.failure.kind == "hang":
            session.give_up("the program hung, so it was not run again")
        raise


def printed_decks(target: Target, seeds: Sequence[int]) -> Iterator[tuple[bytes, str]]:
    for seed, cards, text in printed_cards(target, seeds):
        if damage := damage_to(cards, Counter(range(52))):
            raise PortFailed(
                Failure(
                    kind="invariant",
                    message=f"it printed {counted(len(cards), 'card')}, not a whole deck: {damage}",
                    seed=str(seed),
                    output=clip(text, 2000),
                    actual_cards=tuple(CANONICAL[card] for card in cards[:200]),
                    diagnosis=_ONLY_HANDS
                    if len(set(cards)) == len(cards) <= _MOST_IN_HANDS
                    else None,
                )
            )
        yield bytes(cards), text


def _read(profile: Profile, text: str, seed: int) -> list[int]:
    notation = profile.port.notation
    failure = Failure(kind="mismatch", message="", seed=str(seed), output=clip(text, 2000))
    if profile.port.manifest.layout != Layouts():
        found = notation.find_all(text)
        gaps = profile.gaps(DealCards(len(found)), len(found))
        if found and notation.read(text, gaps) is not None:
            return found
        problem = explain_unreadable(
            text, found, [None] * 52, profile.gaps(DealCards(52), 52), profile
        )[1]
    else:
        cards, stray = _cards_in_any_layout(notation, text)
        if cards and stray is None:
            return cards
        problem = "it printed no card in the manifest's notation"
        if stray is not None:
            problem = f"{quoted(stray, 30)} is no card in the manifest's notation"
    raise PortFailed(replace(failure, message=problem))


def _cards_in_any_layout(notation: Notation, text: str) -> tuple[list[int], str | None]:
    """The cards, and the first word that is not one.

    Spaces and punctuation may stand between cards. Other text is allowed before the first card's
    line, and as a label. Anywhere else it could be a misspelt card, so it is not ignored.
    """
    cards: list[int] = []
    for line in text.split("\n"):
        label = _LABEL.match(line)
        # A colon may be part of the notation itself.
        if label and _WORD.search(notation.without_cards(line)):
            line = line[label.end() :]
        found = notation.find_all(line)
        stray = _WORD.search(notation.without_cards(line))
        is_remark = not found and (not cards or label is not None)
        if stray and not is_remark:
            return cards, stray[0]
        cards += found
    return cards, None
