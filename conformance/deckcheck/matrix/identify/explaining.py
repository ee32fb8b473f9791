"""One sentence on how a shuffle that was seen differs from the one that was expected."""

from collections.abc import Iterator, Sequence

from deckcheck.matrix.identify.recipes import Recipe, known_recipe
from deckcheck.matrix.identify.search import Dealing, Match, SeededDeal, identify
from deckcheck.matrix.identify.starts import Cards, StartOrder, outline
from deckcheck.spec.notation import CANONICAL
from refdeck.classic import Model

_TWISTER_SEEDINGS = {
    "python-random": ("Python", "makes a key of the seed, with init_by_array"),
    "mt19937": ("numpy", "takes the seed as one word, with init_genrand, like C++ and PHP"),
    "ruby-random": ("Ruby", "makes a key only of a seed above 32 bits"),
}
_DRAWS = {
    "scaled": "a fraction times n, rounded down",
    "modulo": "a word modulo n",
    "next-int": "Java's nextInt(n)",
    "randbelow": "the top bits of a word, drawn again until they are below n",
    "masked": "the low bits of a word, drawn again until they are below n",
    "scaled-word": "one word as a fraction, times n",
}
_LOOPS = {
    "fisher-yates": "from the last card down",
    "fisher-yates-up": "from the first card up, swapping with a later one",
    "fisher-yates-growing": "from the second card up, swapping with an earlier one",
    "swap-with-any": "from the first card up, swapping with any",
}


def explain_decks(
    expected: str | Model,
    start: Sequence[int],
    seeds: Sequence[int],
    decks: Sequence[Sequence[int]],
) -> str | None:
    """What a port did, if that can be told. Cards are codes, and decks are whole.

    `expected` is "standard", a stock shuffle's name or a model. Each deck is what one shuffle of
    `start` gave for its seed. Three are plenty, if one of them is not the expected deck.
    """
    order, *seen = (tuple(CANONICAL[code] for code in deck) for deck in (start, *decks))
    if any(sorted(cards) != sorted(order) for cards in seen):
        return None
    found = identify([SeededDeal(*deal) for deal in zip(seeds, seen, strict=True)], order)
    return explain([expected_match(expected, order)], found.matches)


def expected_match(shuffle: str | Model, start: Cards) -> Match:
    """A shuffle that is declared, and so needs no evidence."""
    return Match(known_recipe(shuffle), Dealing(), (StartOrder(start),), margin=0)


def explain(expected: Sequence[Match], seen: Sequence[Match]) -> str | None:
    """The shortest account of the difference, given all that fits on each side."""
    accounts = [list(_differences(one, other)) for one in expected for other in seen]
    if not accounts or not all(accounts):
        return None
    shortest = min(accounts, key=_length)
    sentence = "; ".join(clause for clause, _ in shortest)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _length(account: list[tuple[str, int]]) -> int:
    return sum(changes for _, changes in account)


def shuffle_name(recipe: Recipe) -> str:
    if recipe.model is None:
        return "the standard shuffle"
    if recipe.stock:
        return f"stock:{recipe.stock.name}"
    model = recipe.model
    name = f"generator {model.generator}, draw {model.draw}, algorithm {model.algorithm}"
    return f"{name}, {model.swaps} swaps" if model.algorithm == "pair-swaps" else name


def dealing_text(dealing: Dealing) -> str:
    end = "from the end of the list" if dealing.from_end else "from the front of the list"
    return end if dealing.players == 1 else f"{end}, one at a time to {dealing.players} hands"


def start_text(start: StartOrder) -> str:
    return start.description or " ".join(card or "?" for card in start.cards)


def _differences(expected: Match, seen: Match) -> Iterator[tuple[str, int]]:
    """Clauses, each with the number of changes that it stands for."""
    parts = list(_different_parts(expected.recipe.model, seen.recipe.model))
    if (expected.recipe.model is None) != (seen.recipe.model is None) or len(parts) == 3:
        names = shuffle_name(seen.recipe), shuffle_name(expected.recipe)
        yield "the shuffle is {}, not {}".format(*names), 3
    else:
        yield from ((clause, 1) for clause in parts)
        if parts and seen.recipe.stock and not seen.recipe.mistake:
            yield f"so it is {shuffle_name(seen.recipe)}", 0
    if seen.recipe.mistake != expected.recipe.mistake:
        yield seen.recipe.mistake or f"only on the other side, {expected.recipe.mistake}", 1
    if seen.dealing != expected.dealing:
        ways = dealing_text(seen.dealing), dealing_text(expected.dealing)
        yield "cards are dealt {}, not {}".format(*ways), 1
    if not any(_agree(one, other) for one in expected.starts for other in seen.starts):
        starts = start_text(seen.starts[0]), outline(expected.starts[0].cards)
        yield "the start order is {}, not {}".format(*starts), 1


def _agree(one: StartOrder, other: StartOrder) -> bool:
    return len(one.cards) == len(other.cards) and all(
        None in pair or pair[0] == pair[1] for pair in zip(one.cards, other.cards, strict=True)
    )


def _different_parts(expected: Model | None, seen: Model | None) -> Iterator[str]:
    if expected is None or seen is None:
        return
    if seen.generator != expected.generator:
        yield _different_generators(expected.generator, seen.generator)
    if seen.draw != expected.draw:
        draws = (_named(model.draw, _DRAWS) for model in (seen, expected))
        yield "a draw below n is {}, not {}".format(*draws)
    if seen.algorithm != expected.algorithm:
        loops = (_named(model.algorithm, _LOOPS) for model in (seen, expected))
        yield "the loop is {}, not {}".format(*loops)
    elif seen.algorithm == "pair-swaps" and seen.swaps != expected.swaps:
        yield f"it makes {seen.swaps} swaps, not {expected.swaps}"


def _different_generators(expected: str, seen: str) -> str:
    if expected not in _TWISTER_SEEDINGS or seen not in _TWISTER_SEEDINGS:
        return f"the generator is {seen}, not {expected}"
    (wanted, how), (found, _) = _TWISTER_SEEDINGS[expected], _TWISTER_SEEDINGS[seen]
    return f"the Mersenne Twister is seeded as {found} does, not as {wanted} does ({wanted} {how})"


def _named(name: str, descriptions: dict[str, str]) -> str:
    return f"{name} ({descriptions[name]})" if name in descriptions else name
