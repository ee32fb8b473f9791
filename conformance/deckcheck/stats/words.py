"""The words in which findings speak of cards, places and numbers."""

from itertools import accumulate, pairwise

from deckcheck.results.fairness import DEAL_NOUNS
from deckcheck.stats.shape import Shape, is_canonical
from refdeck import RANKS, SUITS

_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
_RANK_NAMES = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings"
RANK_NAMES = dict(zip(RANKS, _RANK_NAMES.split(), strict=True))


def card(shape: Shape, code: int) -> str:
    """Such as "the A♣" or "card 17"."""
    label = shape.labels[code]
    if is_canonical(label):
        return f"the {label[0].replace('T', '10')}{_SYMBOLS[label[1]]}"
    return label if label.startswith("the ") else f"card {label}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this keeps the case of names."""
    return text[:1].upper() + text[1:]


def noun(shape: Shape) -> str:
    """What one row is called."""
    return DEAL_NOUNS[shape.game]


def hand(shape: Shape, number: int) -> str:
    """One of `shape.lists`, such as "South's hand" or "hand 3"."""
    if shape.seats and shape.lists == tuple(shape.groups):
        seat = shape.seats[number]
        if seat and shape.seats.count(seat) == 1:
            return f"{seat}'s hand" if shape.game == "bridge" else f'"{seat}"'
    return f"hand {number + 1}"


def position(shape: Shape, at: int) -> str:
    """One card of a row, such as "the top card" or "card 2 of hand 3"."""
    if len(shape.lists) > 1 or shape.game:
        for number, (top, end) in enumerate(pairwise(accumulate(shape.lists, initial=0))):
            if top <= at < end:
                return f"card {at - top + 1} of {hand(shape, number)}"
    if at == 0:
        return "the top card"
    return "the bottom card" if at == shape.size - 1 else f"the card in position {at + 1}"


def in_place(shape: Shape, place: int) -> str:
    """What a card was when seen in one of `shape.places`: "in South's hand", "the top card"."""
    top, size = sum(shape.places[:place]), shape.places[place]
    if size == 1:
        return position(shape, top).replace("the card in position", "in position")
    spans = list(pairwise(accumulate(shape.lists, initial=0)))
    if (top, top + size) in spans:
        return f"in {hand(shape, spans.index((top, top + size)))}"
    return f"among cards {top + 1} to {top + size}"


def about(expected: float) -> str:
    """A number that a fair shuffle gives, to the precision that a reader needs."""
    if expected < 0.01:
        return "almost none"
    return f"about {expected:,.0f}" if expected >= 20 else f"about {expected:.2g}"


def fair(expected: float) -> str:
    """The end of a sentence that gave a count."""
    return f"a fair shuffle gives {about(expected)}."


def times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"


def how_often(shape: Shape, count: int, decks: int) -> str:
    """Of something that happens at most once a row."""
    where = "on" if shape.game == "bridge" else "in"
    return f"{where} {count:,} of {decks:,} {noun(shape)}s"


def averages(seen: float, expected: float) -> tuple[str, str]:
    """Two averages, with enough decimals to tell them apart."""
    decimals = next((d for d in range(1, 6) if abs(seen - expected) >= 10 ** (1 - d)), 6)
    return f"{seen:,.{decimals}f}", f"{expected:,.{decimals}f}"
