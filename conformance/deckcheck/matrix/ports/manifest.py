"""The shape of `port.toml`, as spec/manifest.md describes it."""

from typing import Annotated

from msgspec import Meta, Struct, field

from deckcheck.matrix.protocol import CORE_VERBS
from deckcheck.spec.notation import CODES, UNKNOWN, Layout
from deckcheck.support.errors import expected_one_of
from refdeck import RANKS, SUITS
from refdeck.classic import ALGORITHMS, DRAWS, GENERATORS
from refdeck.stock import SHUFFLES

CAPABILITIES = ("standard", "layers", "script", "tally", "unknown-cards", "assert-full")
SEED_RANGES = {
    "uint32": range(2**32),
    "int32": range(-(2**31), 2**31),
    "uint64": range(2**64),
    "int64": range(-(2**63), 2**63),
}
PLATFORMS = ("linux", "macos", "windows", "posix")

Command = Annotated[tuple[str, ...], Meta(min_length=1)]


def _check_choice(key: str, given: str | None, choices: tuple[str, ...]) -> None:
    if given is not None and given not in choices:
        raise ValueError(f"`{key}` has {given!r}: {expected_one_of(given, choices)}")


class _Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Commands(_Table, frozen=True, kw_only=True):
    run: Command = ()
    deal: Command = ()
    build: tuple[Command, ...] = ()
    demo: Command | None = None
    lint: tuple[Command, ...] = ()

    def __post_init__(self) -> None:
        if self.run and self.deal:
            raise ValueError("expected `run` (a driver) or `deal` (a seeded program), not both")
        if not self.run and not self.deal:
            raise ValueError("missing the key `run` (a driver) or `deal` (a seeded program)")


class Demo(_Table, frozen=True, kw_only=True):
    arguments: tuple[str, ...] = ()
    output: str = "text"

    def __post_init__(self) -> None:
        _check_choice("output", self.output, ("text", "html"))


class NotationTable(_Table, frozen=True, kw_only=True):
    """The keys of a notation. With `extends`, those that are left out come from a named one."""

    extends: str | None = None
    format: int | None = None
    about: str | None = None
    pattern: str | None = None
    ranks: tuple[str, ...] | None = None
    suits: tuple[str, ...] | None = None
    cards: tuple[str, ...] | None = None
    unknown: str | None = None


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
    stock: str | None = None
    algorithm: str | None = None
    generator: str | None = None
    draw: str | None = None
    swaps: Annotated[int, Meta(ge=0, le=999_999_999)] | None = None
    seeds: str | None = None
    probe: Command | None = None

    def __post_init__(self) -> None:
        _check_choice("stock", self.stock, tuple(SHUFFLES))
        parts = (self.algorithm, self.generator, self.draw, self.swaps, self.probe)
        if self.stock and any(part is not None for part in parts):
            raise ValueError("expected no key but `seeds` beside `stock`, which is a whole model")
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
    notation: str | NotationTable
    commands: Commands
    capabilities: tuple[str, ...] = ()
    serves: tuple[str, ...] | None = None
    platforms: tuple[str, ...] = ()
    budget: Annotated[float, Meta(gt=0, le=86_400)] = 40
    library: tuple[str, ...] = ()
    watch: tuple[str, ...] = ()
    reference: bool = False
    fresh: Fresh = field(default_factory=Fresh)
    layout: Layouts = field(default_factory=Layouts)
    classic: Classic | None = None
    demo: Demo = field(default_factory=Demo)
    known_failures: tuple[KnownFailure, ...] = ()
    variants: dict[str, Variant] = {}

    def __post_init__(self) -> None:
        for capability in self.capabilities:
            _check_choice("capabilities", capability, CAPABILITIES)
        for platform in self.platforms:
            _check_choice("platforms", platform, PLATFORMS)
        if self.commands.deal:
            self._check_without_driver()
        else:
            self._check_with_driver()

    def _check_without_driver(self) -> None:
        if self.serves is not None or set(self.capabilities) - {"standard"}:
            raise ValueError('`serves` and all `capabilities` but "standard" need `commands.run`')
        if self.capabilities and self.classic:
            raise ValueError('`commands.deal` has one shuffle: expected "standard" or [classic]')

    def _check_with_driver(self) -> None:
        if "standard" not in self.capabilities:
            if self.classic is None:
                raise ValueError(
                    'expected a shuffle: a table [classic], or "standard" in `capabilities`'
                )
            if "layers" in self.capabilities:
                raise ValueError('expected "standard" in `capabilities`, since it has "layers"')
        if self.serves is not None:
            for verb in self.serves:
                _check_choice("serves", verb, CORE_VERBS)
            served = set(self.serves)
            if not served >= {"seed", "shuffle", "show"} or not served & {"load", "new"}:
                raise ValueError("expected seed, shuffle, show, and load or new in `serves`")
