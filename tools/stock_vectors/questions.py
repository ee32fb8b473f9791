"""Which questions to put to a runtime, and refdeck's answers to the same questions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from refdeck.classic import GENERATORS, Model
from refdeck.classic.generators.twister import python_seed_as_number
from refdeck.stock import SHUFFLES, Seeds, StockShuffle
from stock_vectors.runtimes import Question, Runtime

MODELS = {
    **SHUFFLES,
    "mulberry32": StockShuffle(
        "mulberry32",
        "the usual hand-written loop of JavaScript",
        Model("mulberry32", "scaled", "fisher-yates"),
        Seeds(-(2**31), 2**32 - 1),
    ),
}
_DRAWS_ASKED = 8
_DRAW_OF_LAYER = {"scaled": "scaled", "intn": "go-intn"}


def questions(
    runtime: Runtime,
    seeds: Iterable[int | str],
    *,
    words: int = 0,
    bounds: Iterable[int] = (),
    sizes: Iterable[int] = (),
) -> Iterator[Question]:
    """Every layer of each of the runtime's shuffles, for those seeds that it takes."""
    for name in runtime.shuffles:
        layers = ["draws"]
        if runtime.has_fractions:
            layers.append("scaled")
        if name == "go":
            layers.append("intn")
        for seed in (seed for seed in seeds if seed in MODELS[name].seeds):
            if words:
                yield Question(name, "words", words, seed)
            yield from (Question(name, layer, n, seed) for layer in layers for n in bounds)
            yield from (Question(name, "decks", n, seed) for n in sizes)


def modelled(question: Question) -> list[int]:
    stock = MODELS[question.name]
    if question.layer == "words":
        seed = stock.adjust_seed(python_seed_as_number(question.seed))
        generator = GENERATORS[stock.model.generator](seed)
        return [generator.next_int() for _ in range(question.n)]
    if question.layer in _DRAW_OF_LAYER:
        stock = replace(stock, model=replace(stock.model, draw=_DRAW_OF_LAYER[question.layer]))
    draws = stock.seeded(question.seed)
    if question.layer != "decks":
        return [draws.below(question.n) for _ in range(_DRAWS_ASKED)]
    cards, both = list(range(question.n)), []
    for _ in range(2):
        stock.shuffle(cards, draws)
        both += cards
    return both
