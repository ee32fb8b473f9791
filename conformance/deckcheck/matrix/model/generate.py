"""Generated scenarios: seeded sequences of all that a port claims, leaning to the edges."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from deckcheck.matrix.model.oracle import Oracle
from deckcheck.matrix.model.profile import MAX_DECK, MAX_SCRIPT, Profile, ShuffleProfile
from deckcheck.matrix.model.scenario import Scenario
from refdeck import Xoshiro256

T = TypeVar("T")

_STEPS = 20
_LOOK_AFTER = ("new", "load", "shuffle", "script", "deal", "hands", "add-unknown", "fill")


def edge_seeds(seeds: range) -> list[int]:
    """Where signs, 32-bit words and doubles give way."""
    near_powers = [2**bits + step for bits in (16, 31, 32, 48, 53, 63, 64) for step in (-1, 0, 1)]
    candidates = [0, 1, *near_powers, *(-seed for seed in (1, *near_powers))]
    return [seed for seed in candidates if seed in seeds]


def scattered_seeds(seeds: range, count: int, source: Xoshiro256) -> list[int]:
    return [seeds.start + source.below(seeds.stop - seeds.start) for _ in range(count)]


def generate(profile: Profile, seed: int) -> Scenario:
    """It depends on the seed and the manifest alone, so it is the same on every machine."""
    return Scenario.of_requests(f"generated scenario {seed}", _Writer(profile, seed).requests())


class _Writer:
    def __init__(self, profile: Profile, seed: int) -> None:
        self._port = profile.port
        self._shuffles = list(profile.shuffles.values())
        # Our own generator, since Python does not promise that `random` stays as it is.
        self._source = Xoshiro256(seed)
        self._deck = Oracle(profile, any_order=True)

    def requests(self) -> list[str]:
        moves: list[Callable[[], str]] = [
            *(self._new, self._load, self._seed, self._contains, self._malformed),
            *(self._deal, self._shuffle) * 4,
            *(self._hands, self._contains, self._hands, lambda: "check"),
        ]
        optional = {
            "script": self._script,
            "tally": self._tally,
            "layers": self._layer,
            "unknown-cards": self._unknown,
        }
        moves += [move for name, move in optional.items() if self._port.claims(name)]
        requests = [self._new(), *map(self._seed, self._shuffles)]
        for request in requests:
            self._deck.expect(request)
        for _ in range(_STEPS):
            request = self._pick(moves)()
            self._deck.expect(request)
            requests.append(request)
            if request.split(" ")[0] in _LOOK_AFTER:
                requests += ["count", "show"]
        return [*requests, "count", "show", "check"]

    def _pick(self, choices: Sequence[T]) -> T:
        return choices[self._source.below(len(choices))]

    def _below(self, bound: int) -> int:
        return self._source.below(bound)

    @property
    def _left(self) -> int:
        return self._deck.size - self._deck.mark

    def _new(self) -> str:
        size = self._pick(["", "", "", " 0", " 1", " 2", " 5", " 51", f" {self._below(53)}"])
        return f"new {self._pick(['standard', 'fresh'])}{size}"

    def _load(self) -> str:
        cards = list(range(52))
        if self._below(2):
            cards[self._below(52)] = self._below(52)
        else:
            size = self._pick([0, 1, 2, 3, 53, 64, 65, 104, MAX_DECK])
            cards = [self._below(52) for _ in range(size)]
        return " ".join(["load", *map(str, cards)])

    def _seed(self, shuffle: ShuffleProfile | None = None) -> str:
        shuffle = shuffle or self._pick(self._shuffles)
        (anywhere,) = scattered_seeds(shuffle.seeds, 1, self._source)
        seed = self._pick([self._below(3), self._pick(edge_seeds(shuffle.seeds)), anywhere])
        return f"seed {shuffle.name} {seed}"

    def _few_swaps(self, shuffle: ShuffleProfile) -> int | None:
        return None if shuffle.swaps is None else self._pick([0, 1, 2, 3, 7, 60])

    def _shuffle(self) -> str:
        shuffle = self._pick(self._shuffles)
        swaps = self._few_swaps(shuffle) if self._below(8) else None
        return f"shuffle {shuffle.name}{swaps_word(swaps)}"

    def _deal(self) -> str:
        left = self._left
        counts = [0, 1, 1, 2, left, left, left + 1, max(left - 1, 0), self._below(left + 1)]
        return f"deal {self._pick(counts)}"

    def _hands(self) -> str:
        players = self._pick([1, 2, 3, 4, 52, 1 + self._below(52)])
        most = self._left // players
        return f"hands {players} {self._pick([0, 1, most, most, most + 1, self._below(most + 1)])}"

    def _contains(self) -> str:
        near_mark = [(self._deck.mark + step) % 52 for step in (-1, 0)]
        return f"contains {self._pick([0, 51, *near_mark, self._below(52), self._below(52)])}"

    def _malformed(self) -> str:
        name = self._pick(self._shuffles).name
        return self._pick(
            ["deal", "deal -1", "hands 0 1", "load 0 52", "new fresh 53", f"seed {name} x", "cut"]
        )

    def _script(self) -> str:
        shuffle = self._pick(self._shuffles)
        if shuffle.algorithm is None:
            return self._shuffle()
        swaps = self._few_swaps(shuffle)
        bounds = shuffle.bounds(self._deck.size, swaps)[: MAX_SCRIPT - 1]
        draws = [self._pick([0, bound - 1, self._below(bound)]) for bound in bounds]
        slip = self._below(6)
        if slip == 0:
            draws.append(0)
        elif slip == 1 and draws:
            draws.pop()
        elif slip == 2 and draws:
            place = self._below(len(draws))
            draws[place] = bounds[place]
        return script_request(shuffle.name, swaps, draws)

    def _tally(self) -> str:
        shuffle = self._pick(self._shuffles)
        size, count = self._pick([2, 3, 4, 5]), self._pick([0, 1, 2, 9])
        return f"tally {shuffle.name} {size} {count}{swaps_word(self._few_swaps(shuffle))}"

    def _layer(self) -> str:
        bound = self._pick([2, 3, 2 ** (1 + self._below(29)), 2 + self._below(999_999_998)])
        return self._pick(["state", f"outputs {self._below(3)}", f"draws {bound} {self._below(4)}"])

    def _unknown(self) -> str:
        # Two unknown cards look alike, so after an unmodelled shuffle nobody could tell them apart.
        if self._deck.unknown_cards or self._deck.size >= MAX_DECK:
            return f"fill {self._below(52)}"
        return "add-unknown"


def swaps_word(swaps: int | None) -> str:
    return "" if swaps is None else f" swaps={swaps}"


def script_request(shuffle: str, swaps: int | None, draws: Sequence[int]) -> str:
    return " ".join([f"script {shuffle}{swaps_word(swaps)}", *map(str, draws)])
