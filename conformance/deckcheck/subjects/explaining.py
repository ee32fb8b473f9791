"""Why two subjects deal differently, as far as their deals can tell."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from deckcheck.matrix.identify.explaining import dealing_text, explain, shuffle_name
from deckcheck.matrix.identify.recipes import Seed
from deckcheck.matrix.identify.search import Dealing, Match, SeededDeal, identify
from deckcheck.matrix.identify.starts import Cards
from deckcheck.subjects.stock import StockSubject
from deckcheck.subjects.subject import Subject
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import command_line

_SEEDS_EXAMINED = 8
_CARDS_LISTED = 6
# So many cards that recur under one renaming are no coincidence.
_RECURRENCES_TO_PROVE_A_RENAMING = 20


def why_different(one: Subject, other: Subject, seed: Seed, seeds: Sequence[Seed]) -> list[str]:
    """`seed` is one of `seeds` for which their first deals differ."""
    if not one.known_shuffle() and (other.known_shuffle() or other.saved_seeds()):
        one, other = other, one  # The expected side comes first.
    chosen = [seed, *islice((each for each in seeds if each != seed), _SEEDS_EXAMINED - 1)]
    ours, theirs = ([dealt.cards for dealt in side.deals(chosen)] for side in (one, other))
    # The top cards of two shuffles differ anyway. Whole decks hold the same cards for every seed.
    one_is_whole = any(len(set(map(frozenset, deals))) == 1 for deals in (ours, theirs))
    if packs := _different_packs((one, ours[0]), (other, theirs[0]), one_is_whole=one_is_whole):
        return [packs]
    if renaming := _renaming(ours, theirs):
        return _only_start_orders_differ(one, other, renaming)
    if all(a == b[::-1] for a, b in zip(ours, theirs, strict=True)):
        return ["One deck is the other reversed: they deal from opposite ends of the list."]
    expected, seen = _matches(one, chosen, ours), _matches(other, chosen, theirs)
    known = [
        f"{side.name} shuffles as {_described(matches[0])}."
        for side, matches in ((one, expected), (other, seen))
        if matches and not side.known_shuffle()
    ]
    if sentence := explain(expected, seen):
        first = known[:1] if not one.known_shuffle() else []
        return [*first, f"In {other.name}, {sentence[0].lower()}{sentence[1:]}"]
    if expected and not seen:
        return [*known, _unexplained(other, expected[0], ours, theirs)]
    return known


def _matches(side: Subject, seeds: list[Seed], deals: list[Cards]) -> Sequence[Match]:
    if known := side.known_shuffle():
        return [known]
    try:
        return identify(list(map(SeededDeal, seeds, deals)), side.start).matches
    except CannotCheck:
        return []


def _described(match: Match) -> str:
    text = shuffle_name(match.recipe)
    if match.dealing != Dealing():
        text += f", dealt {dealing_text(match.dealing)}"
    return f"{text}, except that {match.recipe.mistake}" if match.recipe.mistake else text


def _unexplained(side: Subject, expected: Match, ours: list[Cards], theirs: list[Cards]) -> str:
    if any(a == b for a, b in zip(ours, theirs, strict=True)):
        return f"{side.name} agrees for other seeds, and no known mistake explains this one."
    layers = "spec/stock-vectors.json" if expected.recipe.model else "spec/vectors.json"
    return (
        f"No known shuffle or mistake fits {side.name}. Check its generator's first words, and "
        f"then its draws, against {layers}."
    )


def _different_packs(*sides: tuple[Subject, Cards], one_is_whole: bool) -> str | None:
    (short_side, short), (long_side, long) = sorted(sides, key=lambda side: len(side[1]))
    extra, lacking = Counter(short) - Counter(long), Counter(long) - Counter(short)
    if long[: len(short)] == short:
        shown = f"{len(short)} of the {len(long)} cards"
        return f"{short_side.name} shows only {shown} that {long_side.name} does."
    if not set(short) & set(long) and short[0].isdecimal() != long[0].isdecimal():
        return "One shows numbers and the other cards. Print both in the same way."
    are_close = one_is_whole and len(lacking) <= _CARDS_LISTED < len(long) / 2
    is_whole = long_side.start is not None or are_close
    if extra and is_whole and len(short) == len(long):
        has, other_has = (" ".join([*only.elements()][:_CARDS_LISTED]) for only in (extra, lacking))
        return (
            f"They hold different cards: {short_side.name} has {has} where {long_side.name} "
            f"has {other_has}."
        )
    return None


def _renaming(ours: list[Cards], theirs: list[Cards]) -> dict[str, str] | None:
    """The one renaming of cards that turns each of our deals into theirs, if there is one."""
    pairs = [
        pair
        for one, other in dict.fromkeys(zip(ours, theirs, strict=True))
        for pair in zip(one, other, strict=False)
    ]
    renaming = dict(pairs)
    consistent = len(set(pairs)) == len(renaming) == len(set(renaming.values()))
    proven = len(pairs) - len(renaming) >= _RECURRENCES_TO_PROVE_A_RENAMING
    return renaming if consistent and proven else None


def _only_start_orders_differ(one: Subject, other: Subject, renaming: dict[str, str]) -> list[str]:
    orders = "fresh orders" if one.shuffle and other.shuffle else "start orders"
    lines = [f"Both move the same positions, so only their {orders} differ."]
    if isinstance(one, StockSubject) and all(card in renaming for card in one.start):
        start = " ".join(renaming[card] for card in one.start)
        return [*lines, "If that is meant, add:", f"  {command_line(['--start', start])}"]
    moved = [f"{theirs} for {ours}" for ours, theirs in sorted(renaming.items()) if ours != theirs]
    return [*lines, f"{other.name} has {', '.join(moved[:3])}{', …' if moved[3:] else '.'}"]


def why_different_later(one: Subject, other: Subject, seed: Seed, shuffle: int) -> list[str]:
    """Both gave the same deck for this seed until this shuffle."""
    restarting = [side.name for side in (one, other) if _restarts(side, seed, shuffle)]
    if restarting:
        return [
            f"Their first shuffles agree, but {restarting[0]} moves the same positions again: it "
            "seeds its generator before every shuffle. Seed it once, and let it run on."
        ]
    return [
        "Their first shuffles agree. One may draw a number more or less for each shuffle, or go "
        "back to its start order before it shuffles again."
    ]


def _restarts(side: Subject, seed: Seed, shuffle: int) -> bool:
    assert side.start
    first, before, after = (
        next(side.deals([seed], times)).cards for times in (1, shuffle - 1, shuffle)
    )
    return after in (first, tuple(before[side.start.index(card)] for card in first))
