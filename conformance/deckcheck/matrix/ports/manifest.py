"""The shape of `port.toml`, as spec/manifest.md describes it."""

from typing import Annotated

from msgspec import Meta, Struct, field

from deckcheck.spec.notation import CODES, UNKNOWN, Layout, Notation
from deckcheck.support.errors import expected_one_of
from refdeck import RANKS, SUITS
from refdeck.classic import ALGORITHMS, DRAWS, GENERATORS

CAPABILITIES = ("standard", "layers", "script", "tally", "unknown-cards", "assert-full")
SEED_RANGES = {"uint32": range(2**32), "uint64": range(2**64), "int64": range(-(2**63), 2**63)}

Command = Annotated[tuple[str, ...], Meta(min_length=1)]


def _check_choice(key: str, given: str | None, choices: tuple[str, ...]) -> None:
    if given is not None and given not in choices:
        raise ValueError(f"`{key}` has {given!r}: {expected_one_of(given, choices)}")


class _Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Commands(_Table, frozen=True, kw_only=True):
    run: Command
    build: tuple[Command, ...] = ()
    demo: Command | None = None
    lint: tuple[Command, ...] = ()


class Tool(_Table, frozen=True, kw_only=True):
    command: Annotated[str, Meta(min_length=1)]
    version: tuple[str, ...] = ("--version",)
    at_least: Annotated[str, Meta(pattern=r"^[0-9]{1,9}(\.[0-9]{1,9})*$")] | None = None
    env: str | None = None
    home: str | None = None
    install: dict[str, str] = {}


class Fresh(_Table, frozen=True, kw_only=True):
    suits: str = SUITS
    ranks: str = RANKS
    by: str = "suit"
    cards: str | None = None

    def __post_init__(self) -> None:
        _check_choice("by", self.by, ("suit", "rank"))
        for key, given, wanted in (("suits", self.suits, SUITS), ("ranks", self.ranks, RANKS)):
            if sorted(given) != sorted(wanted):
                raise ValueError(f"`{key}` has {given!r}: expected each of {wanted} once")
        if sorted(self.order) != list(range(52)):
            raise ValueError("expected `cards` to hold all 52 cards once, spelt like As and Th")

    @property
    def order(self) -> tuple[int, ...]:
        if self.cards is not None:
            return tuple(CODES.get(name, UNKNOWN) for name in self.cards.split())
        if self.by == "rank":
            return tuple(CODES[rank + suit] for rank in self.ranks for suit in self.suits)
        return tuple(CODES[rank + suit] for suit in self.suits for rank in self.ranks)


class Layouts(_Table, frozen=True, kw_only=True):
    hand: Layout = field(default_factory=Layout)
    deck: Layout | None = None


class Classic(_Table, frozen=True, kw_only=True):
    algorithm: str | None = None
    generator: str | None = None
    draw: str | None = None
    swaps: Annotated[int, Meta(ge=0, le=999_999_999)] | None = None
    seeds: str = "uint32"
    probe: Command | None = None

    def __post_init__(self) -> None:
        _check_choice("algorithm", self.algorithm, tuple(ALGORITHMS))
        _check_choice("generator", self.generator, tuple(GENERATORS))
        _check_choice("draw", self.draw, tuple(DRAWS))
        _check_choice("seeds", self.seeds, tuple(SEED_RANGES))
        if (self.generator or self.draw) and not (self.generator and self.draw and self.algorithm):
            raise ValueError("expected `generator`, `draw` and `algorithm` together")
        if self.algorithm and (self.algorithm == "pair-swaps") != (self.swaps is not None):
            raise ValueError("expected `swaps` with the algorithm pair-swaps, and with no other")


class KnownFailure(_Table, frozen=True, kw_only=True):
    requirement: str
    shuffle: str | None = None
    reason: str

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise ValueError("expected a sentence in `reason`")


class Variant(_Table, frozen=True, kw_only=True):
    description: str = ""
    tools: dict[str, Tool] = {}
    flags: dict[str, tuple[str, ...]] = {}
    env: dict[str, str] = {}


class Manifest(Variant, frozen=True, kw_only=True):
    format: int
    spec: Annotated[int, Meta(ge=1)]
    language: str
    notation: str | Notation
    commands: Commands
    capabilities: tuple[str, ...] = ()
    library: tuple[str, ...] = ()
    watch: tuple[str, ...] = ()
    reference: bool = False
    fresh: Fresh = field(default_factory=Fresh)
    layout: Layouts = field(default_factory=Layouts)
    classic: Classic | None = None
    known_failures: tuple[KnownFailure, ...] = ()
    variants: dict[str, Variant] = {}

    def __post_init__(self) -> None:
        for capability in self.capabilities:
            _check_choice("capabilities", capability, CAPABILITIES)
        if "standard" not in self.capabilities:
            if self.classic is None:
                raise ValueError(
                    'expected a shuffle: a table [classic], or "standard" in `capabilities`'
                )
            if "layers" in self.capabilities:
                raise ValueError('expected "standard" in `capabilities`, since it has "layers"')
