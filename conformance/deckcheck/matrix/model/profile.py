"""All that the reference needs to know of a port to predict its answers."""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from deckcheck.matrix.ports.manifest import SEED_RANGES, Classic
from deckcheck.matrix.ports.port import Port
from deckcheck.matrix.protocol import (
    Answer,
    AnswerStatus,
    DealHands,
    LoadDeck,
    NameCard,
    NewDeck,
    Request,
    ShowDeck,
)
from deckcheck.spec.notation import Layout
from refdeck import Draws, Xoshiro256, fisher_yates
from refdeck.classic import Model
from refdeck.stock import SHUFFLES, StockShuffle

# Every language can parse these, and none of them looks like an option.
SEEDS_OF_ANY_PROGRAM = range(2**31)


@dataclass(frozen=True)
class ShuffleProfile:
    """One shuffle of a port. Its algorithm, or just its generator, may be unknown."""

    name: str
    seeds: range
    start: tuple[int, ...]
    """The order from which its deal for a seed begins."""
    algorithm: str | None
    generator: str | None
    draw: str | None = None
    swaps: int | None = None
    stock: StockShuffle | None = None

    @property
    def start_name(self) -> str:
        return "standard" if self.name == "standard" else "fresh"

    def seeded(self, seed: int) -> Draws | None:
        if self.name == "standard":
            return Xoshiro256(seed)
        return (self.stock or self.declared_model()).seeded(seed) if self.generator else None

    def deal(self, seed: int) -> bytes:
        """The card codes of its deal for a seed. It must have a model."""
        cards, draws = bytearray(self.start), self.seeded(seed)
        assert draws is not None
        self.permute(cards, draws)
        return bytes(cards)

    def permute(self, items: MutableSequence[Any], draws: Draws, swaps: int | None = None) -> None:
        if self.name == "standard":
            fisher_yates(items, draws)
        else:
            (self.stock or self.declared_model(swaps)).shuffle(items, draws)

    def declared_model(self, swaps: int | None = None) -> Model:
        assert self.algorithm is not None
        # With scripted draws the generator and the draw play no part, so any will do.
        return Model(
            self.generator or "drand48",
            self.draw or "scaled",
            self.algorithm,
            (self.swaps or 0) if swaps is None else swaps,
        )

    def bounds(self, size: int, swaps: int | None = None) -> list[int]:
        """The bounds that a known algorithm asks for; none of them lets a draw change those."""
        recorder = Script([], endless=True)
        self.permute(list(range(size)), recorder, swaps)
        return recorder.bounds


class ScriptRefused(Exception):
    """Its one argument is the status that refuses the script."""


class Script:
    """Scripted draws, which note the bounds asked for. An endless one goes on with zeros."""

    def __init__(self, draws: Sequence[int], *, endless: bool = False) -> None:
        self._draws = draws
        self._endless = endless
        self.bounds: list[int] = []

    def below(self, bound: int, /) -> int:
        self.bounds.append(bound)
        if len(self.bounds) > len(self._draws):
            if self._endless:
                return 0
            raise ScriptRefused(AnswerStatus.DRAWS_MISSING)
        if (draw := self._draws[len(self.bounds) - 1]) >= bound:
            raise ScriptRefused(AnswerStatus.DRAW_OUT_OF_RANGE)
        return draw


@dataclass(frozen=True)
class Profile:
    port: Port
    generator_is_modelled: bool = True
    """False where the platform's own generator is not the one that the manifest names."""

    @cached_property
    def fresh_order(self) -> tuple[int, ...]:
        return self.port.manifest.fresh.order

    @cached_property
    def shuffles(self) -> dict[str, ShuffleProfile]:
        shuffles = {}
        if self.port.claims("standard"):
            shuffles["standard"] = ShuffleProfile(
                "standard", SEED_RANGES["uint64"], tuple(range(52)), "fisher-yates", "xoshiro256"
            )
        if classic := self.port.manifest.classic:
            shuffles["classic"] = self._classic(classic)
        return shuffles

    def _classic(self, classic: Classic) -> ShuffleProfile:
        seeds = SEED_RANGES[classic.seeds or "uint32"]
        if classic.seeds is None and not self.port.has_driver:
            seeds = SEEDS_OF_ANY_PROGRAM
        if classic.stock is None:
            generator = classic.generator if self.generator_is_modelled else None
            return ShuffleProfile(
                "classic",
                seeds,
                self.fresh_order,
                classic.algorithm,
                generator,
                classic.draw,
                classic.swaps,
            )
        stock = SHUFFLES[classic.stock]
        return ShuffleProfile(
            "classic",
            stock.seeds.within(seeds),
            self.fresh_order,
            stock.model.algorithm,
            f"stock:{stock.name}",
            stock=stock,
        )

    @cached_property
    def traits(self) -> frozenset[str]:
        """What a scenario's `needs` is held against."""
        manifest = self.port.manifest
        traits = set(manifest.capabilities)
        if isinstance(manifest.notation, str):
            traits.add(f"notation={manifest.notation}")
        if manifest.fresh.by == "suit" and manifest.fresh.cards is None:
            traits.add(f"fresh={manifest.fresh.suits}/{manifest.fresh.ranks}")
        if classic := self.shuffles.get("classic"):
            swaps = "none" if classic.swaps is None else classic.swaps
            traits |= {"classic", f"swaps={swaps}", f"algorithm={classic.algorithm}"}
            traits |= {f"seeds={name}" for name, run in SEED_RANGES.items() if run == classic.seeds}
            if classic.algorithm:
                traits.add("algorithm")
            if classic.generator and not classic.stock:
                traits.add(f"classic={classic.generator}/{classic.draw}/{classic.algorithm}")
        return frozenset(traits)

    def cards_of(self, request: NewDeck | LoadDeck) -> tuple[int, ...]:
        if isinstance(request, LoadDeck):
            return request.cards
        order = self.fresh_order if request.order == "fresh" else tuple(range(52))
        return order[: request.size]

    def gaps(self, request: Request, cards: int) -> list[str]:
        """The text before, between and after the cards that this request prints."""
        rows = request.players if isinstance(request, DealHands) else 1
        key = (request.verb, cards, rows)
        if key not in self._gaps:
            self._gaps[key] = self._layout_of(request).gaps(cards // rows, rows)
        return self._gaps[key]

    def read_cards(self, request: Request, answer: Answer, cards: int) -> list[int] | None:
        """None unless the answer is just so many cards, in the port's notation and layout."""
        if not answer.ok:
            return None
        return self.port.notation.read(answer.text, self.gaps(request, cards))

    def _layout_of(self, request: Request) -> Layout:
        layouts = self.port.manifest.layout
        if isinstance(request, NameCard):
            return Layout()
        if isinstance(request, ShowDeck) and layouts.deck:
            return layouts.deck
        return layouts.hand

    @cached_property
    def _gaps(self) -> dict[tuple[str, int, int], list[str]]:
        return {}
