"""Diagnosis of spelling, layout and order, where the manifest may be what is wrong."""

import json
from collections.abc import Sequence

from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.protocol import LoadDeck, NameCard, NewDeck, Request, ShowDeck
from deckcheck.spec.notation import CANONICAL
from deckcheck.support.text import quoted
from refdeck import RANKS, SUITS

_SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))


def diagnose_layout(target: Target, request: Request, layout: str) -> str | None:
    notation = target.profile.port.notation
    _, shown = target.session.exchange([LoadDeck((0, 1, 2)), request])
    if notation.find_all(shown.text) != [0, 1, 2]:
        return None
    gaps, rest = [], shown.text
    for spelling in notation.spellings[:3]:
        gap, _, rest = rest.partition(spelling)
        gaps.append(gap)
    if [*gaps, rest] == target.profile.gaps(request, 3) or gaps[1] != gaps[2]:
        return None
    keys = {"open": gaps[0], "between": gaps[1], "close": rest}
    table = ", ".join(
        f"{key} = {json.dumps(text)}" for key, text in keys.items() if text or key == "between"
    )
    return (
        "The cards are right and the layout is not. If it is meant, put in port.toml: "
        f"layout.{layout} = {{ {table} }}"
    )


def diagnose_names(target: Target) -> str | None:
    notation = target.profile.port.notation
    answers = target.session.exchange([NameCard(code) for code in range(52)])
    if any(not answer.ok for answer in answers):
        return None
    named = [notation.codes.get(answer.text, -1) for answer in answers]
    if sorted(named) == list(range(52)):
        mistake = _order_mistake(named, range(52))
        return mistake and f"The spellings are right, but codes go to the wrong cards. {mistake}"
    wrong = [code for code in range(52) if named[code] != code]
    if not wrong:
        return None
    if len(wrong) > 13:
        return f"{len(wrong)} cards are not spelt as `notation` in port.toml says."
    shown = ", ".join(
        f"{CANONICAL[code]} as {quoted(answers[code].text, 30)}" for code in wrong[:4]
    )
    return f"The other {52 - len(wrong)} cards are spelt rightly. It spells {shown}" + (
        ", and more." if len(wrong) > 4 else "."
    )


def diagnose_order(target: Target, order: str, wanted: Sequence[int]) -> str | None:
    _, shown = target.session.exchange([NewDeck(order), ShowDeck()])
    seen = target.profile.read_cards(ShowDeck(), shown, 52)
    mistake = _order_mistake(seen, wanted) if seen else None
    if mistake and order == "fresh" and (found := _as_sorted(seen or ())):
        table = 'by = "{}", suits = "{}", ranks = "{}"'.format(*found)
        return f"{mistake} If that is meant, put in port.toml: fresh = {{ {table} }}"
    return mistake


def _order_mistake(seen: Sequence[int], wanted: Sequence[int]) -> str | None:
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
