"""The shuffles that `identify` tries, in tiers from the most usual to the least."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import product, tee
from types import SimpleNamespace
from typing import cast

from deckcheck.matrix.diagnosis.porting_bugs import NO_BUG, PORTING_BUGS, PortingBug, Stream
from deckcheck.matrix.identify.mistakes import MISTAKES, SORT_BY_KEY, Mistake
from refdeck import Draws
from refdeck.classic import ALGORITHMS, DRAWS, GENERATORS, Model
from refdeck.classic.generators.base import Generator
from refdeck.classic.generators.twister import python_seed_as_number
from refdeck.stock import SHUFFLES, StockShuffle

Seed = int | str

_USUAL_SWAPS = (100, 200, 500, 1000)
_USUAL_LOOPS = ("fisher-yates", "fisher-yates-up", "swap-with-any")
_NO_MISTAKE = Mistake("")


@dataclass(frozen=True)
class Recipe:
    """One way to shuffle. With no model, it is the standard shuffle."""

    positions: Callable[[Seed, int], list[int]] = field(compare=False)
    """For a seed and a size, the position in the start order that each card comes from."""
    model: Model | None = None
    stock: StockShuffle | None = None
    mistake: str = ""
    seed_in_python: str = ""
    """Where the mistake lies in the seed alone, an expression for the seed that is used."""


def known_recipe(shuffle: str | Model) -> Recipe:
    """The recipe of "standard", of a stock shuffle's name, or of a model."""
    if isinstance(shuffle, Model):
        return _recipe(shuffle)
    if shuffle == "standard":
        return _standard(NO_BUG)
    return _recipe(SHUFFLES[shuffle].model, SHUFFLES[shuffle])


def tiers(seeds: Sequence[Seed], size: int) -> tuple[list[Recipe], list[Recipe], list[Recipe]]:
    """The named shuffles, all combinations of parts, and mistakes, that can take these seeds."""
    numbers = [seed for seed in seeds if isinstance(seed, int)]
    has_text = len(numbers) < len(seeds)
    generators = ["python-random"] if has_text else list(GENERATORS)
    stocks = {
        stock.model: stock
        for stock in SHUFFLES.values()
        if all(seed in stock.seeds for seed in seeds)
    }
    named = [_recipe(model, stock) for model, stock in stocks.items()]
    loops = [name for name in ALGORITHMS if name != "pair-swaps"]
    models = [Model(*parts) for parts in product(generators, DRAWS, loops)]
    models += [
        Model(generator, draw, "pair-swaps", swaps)
        for generator in generators
        for draw in _usual_draws(generator)
        for swaps in dict.fromkeys((size, *_USUAL_SWAPS))
    ]
    mistaken = [
        _recipe(model, stocks.get(model), mistake)
        for mistake in MISTAKES
        if mistake.seed is None or any(mistake.seed(seed) != seed for seed in numbers)
        for generator in generators
        if mistake.only_for in (None, generator)
        for model in _models_open_to(mistake, generator)
    ]
    if not has_text and all(0 <= seed < 2**64 for seed in numbers):
        named.append(_standard(NO_BUG))
        mistaken += map(_standard, PORTING_BUGS)
    return named, [_recipe(model) for model in models if model not in stocks], mistaken


def _stock_models(generator: str) -> list[Model]:
    return [stock.model for stock in SHUFFLES.values() if stock.model.generator == generator]


def _usual_draws(generator: str) -> list[str]:
    """Those of its runtime, and the two that people write by hand."""
    own = [model.draw for model in _stock_models(generator)]
    return list(dict.fromkeys([*own, "scaled", "modulo"]))


def _models_open_to(mistake: Mistake, generator: str) -> Iterator[Model]:
    draws = _usual_draws(generator)
    if mistake is SORT_BY_KEY:
        yield from (Model(generator, draw, "fisher-yates") for draw in ("scaled", "scaled-word"))
    elif mistake.loop:
        yield from (Model(generator, draw, "fisher-yates") for draw in draws)
    else:
        usual = product([generator], draws[:1] if mistake.draw else draws, _USUAL_LOOPS)
        yield from dict.fromkeys([*_stock_models(generator), *(Model(*parts) for parts in usual)])


def _standard(bug: PortingBug) -> Recipe:
    advice = bug.advice[:1].lower() + bug.advice[1:].removesuffix(".")
    return Recipe(lambda seed, size: Stream(bug, int(seed)).shuffled(size), mistake=advice)


def _recipe(
    model: Model, stock: StockShuffle | None = None, mistake: Mistake = _NO_MISTAKE
) -> Recipe:
    make_generator = mistake.generator or GENERATORS[model.generator]
    draw, loop = mistake.draw or DRAWS[model.draw], mistake.loop or model.shuffle

    def positions(seed: Seed, size: int) -> list[int]:
        number = python_seed_as_number(seed)
        if mistake.seed and isinstance(seed, int):
            number = mistake.seed(number)
        generator = _recording(make_generator, stock.adjust_seed(number) if stock else number)()
        order = list(range(size))
        loop(order, cast(Draws, SimpleNamespace(below=partial(draw, generator))))
        return order

    return Recipe(positions, model, stock, mistake.what, mistake.seed_in_python)


@lru_cache(maxsize=512)
def _recording(make_generator: Callable[[int], Generator], seed: int) -> Callable[[], Generator]:
    """Seeding and stepping cost far more than a loop, so all recipes replay one recording."""
    generator = make_generator(seed)
    words, _ = tee(iter(generator.next_int, None))
    fractions, _ = tee(_fractions(make_generator, seed))

    def replay() -> Generator:
        played = SimpleNamespace(
            outputs=generator.outputs,
            next_int=tee(words)[1].__next__,
            next_double=tee(fractions)[1].__next__,
        )
        return cast(Generator, played)

    return replay


def _fractions(make_generator: Callable[[int], Generator], seed: int) -> Iterator[float]:
    yield from iter(make_generator(seed).next_double, None)
