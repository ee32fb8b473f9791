"""Generated scenarios: seeded sequences of all that a port claims, leaning to the edges."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from deckcheck.matrix.model.oracle import Oracle
from deckcheck.matrix.model.profile import Profile, ShuffleProfile
from deckcheck.matrix.model.scenario import Scenario
from deckcheck.matrix.protocol import (
    CORE_VERBS,
    MAX_DECK,
    MAX_SCRIPT,
    AddUnknown,
    CheckDeck,
    ContainsCard,
    CountCards,
    DealCards,
    DealHands,
    FillUnknown,
    LoadDeck,
    NewDeck,
    Request,
    ScriptShuffle,
    SetSeed,
    ShowDeck,
    ShowDraws,
    ShowOutputs,
    ShowState,
    ShuffleDeck,
    TallyOrders,
    kind_of,
    parse_request,
)
from refdeck import Xoshiro256

T = TypeVar("T")

_STEPS = 20
_CHANGES_THE_DECK = (
    NewDeck,
    LoadDeck,
    ShuffleDeck,
    ScriptShuffle,
    DealCards,
    DealHands,
    AddUnknown,
    FillUnknown,
)


def edge_seeds(seeds: range) -> list[int]:
    """Where signs, 32-bit words and doubles give way."""
    near_powers = [2**bits + step for bits in (16, 31, 32, 48, 53, 63, 64) for step in (-1, 0, 1)]
    candidates = [0, 1, *near_powers, *(-seed for seed in (1, *near_powers))]
    return [seed for seed in candidates if seed in seeds]


def scattered_seeds(seeds: range, count: int, source: Xoshiro256) -> list[int]:
    return [seeds.start + source.below(seeds.stop - seeds.start) for _ in range(count)]


def generate(profile: Profile, seed: int) -> Scenario | None:
    """It depends on the seed and the manifest alone, so it is the same on every machine."""
    whole = replace(profile, port=replace(profile.port, served=frozenset(CORE_VERBS)))
    requests = _Writer(whole, seed).requests()
    return Scenario.of_requests(f"generated scenario {seed}", requests).as_served_by(profile)


class _Writer:
    def __init__(self, profile: Profile, seed: int) -> None:
        self._port = profile.port
        self._shuffles = list(profile.shuffles.values())
        # Our own generator, since Python does not promise that `random` stays as it is.
        self._source = Xoshiro256(seed)
        self._deck = Oracle(profile, any_order=True)

    def requests(self) -> list[Request]:
        moves: list[Callable[[], Request]] = [
            *(self._new, self._load, self._seed, self._contains, self._malformed),
            *(self._deal, self._shuffle) * 4,
            *(self._hands, self._contains, self._hands, CheckDeck),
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
            if kind_of(request) in _CHANGES_THE_DECK:
                requests += [CountCards(), ShowDeck()]
        return [*requests, CountCards(), ShowDeck(), CheckDeck()]

    def _pick(self, choices: Sequence[T]) -> T:
        return choices[self._source.below(len(choices))]

    def _below(self, bound: int) -> int:
        return self._source.below(bound)

    @property
    def _left(self) -> int:
        return self._deck.size - self._deck.mark

    def _new(self) -> Request:
        size = self._pick([None, None, None, 0, 1, 2, 5, 51, self._below(53)])
        return NewDeck(self._pick(["standard", "fresh"]), size)

    def _load(self) -> Request:
        cards = list(range(52))
        if self._below(2):
            cards[self._below(52)] = self._below(52)
        else:
            size = self._pick([0, 1, 2, 3, 53, 64, 65, 104, MAX_DECK])
            cards = [self._below(52) for _ in range(size)]
        return LoadDeck(tuple(cards))

    def _seed(self, shuffle: ShuffleProfile | None = None) -> Request:
        shuffle = shuffle or self._pick(self._shuffles)
        (anywhere,) = scattered_seeds(shuffle.seeds, 1, self._source)
        seed = self._pick([self._below(3), self._pick(edge_seeds(shuffle.seeds)), anywhere])
        return SetSeed(shuffle.name, seed)

    def _few_swaps(self, shuffle: ShuffleProfile) -> int | None:
        return None if shuffle.swaps is None else self._pick([0, 1, 2, 3, 7, 60])

    def _shuffle(self) -> Request:
        shuffle = self._pick(self._shuffles)
        swaps = self._few_swaps(shuffle) if self._below(8) else None
        return ShuffleDeck(shuffle.name, swaps)

    def _deal(self) -> Request:
        left = self._left
        counts = [0, 1, 1, 2, left, left, left + 1, max(left - 1, 0), self._below(left + 1)]
        return DealCards(self._pick(counts))

    def _hands(self) -> Request:
        players = self._pick([1, 2, 3, 4, 52, 1 + self._below(52)])
        most = self._left // players
        return DealHands(players, self._pick([0, 1, most, most, most + 1, self._below(most + 1)]))

    def _contains(self) -> Request:
        near_mark = [(self._deck.mark + step) % 52 for step in (-1, 0)]
        return ContainsCard(self._pick([0, 51, *near_mark, self._below(52), self._below(52)]))

    def _malformed(self) -> Request:
        name = self._pick(self._shuffles).name
        lines = [
            "deal",
            "deal -1",
            "hands 0 1",
            "load 0 52",
            "new fresh 53",
            f"seed {name} x",
            "cut",
        ]
        return parse_request(self._pick(lines))

    def _script(self) -> Request:
        shuffle = self._pick(self._shuffles)
        if shuffle.algorithm is None:
            return self._shuffle()
        swaps = self._few_swaps(shuffle)
        bounds = shuffle.bounds(self._deck.size, swaps)[: MAX_SCRIPT - 1]
        draws = [self._pick([0, bound - 1, self._below(bound)]) for bound in bounds]
        mistake = self._below(6)
        if mistake == 0:
            draws.append(0)
        elif mistake == 1 and draws:
            draws.pop()
        elif mistake == 2 and draws:
            place = self._below(len(draws))
            draws[place] = bounds[place]
        return ScriptShuffle(shuffle.name, tuple(draws), swaps)

    def _tally(self) -> Request:
        shuffle = self._pick(self._shuffles)
        size, count = self._pick([2, 3, 4, 5]), self._pick([0, 1, 2, 9])
        return TallyOrders(shuffle.name, size, count, self._few_swaps(shuffle))

    def _layer(self) -> Request:
        bound = self._pick([2, 3, 2 ** (1 + self._below(29)), 2 + self._below(999_999_998)])
        return self._pick(
            [ShowState(), ShowOutputs(self._below(3)), ShowDraws(bound, self._below(4))]
        )

    def _unknown(self) -> Request:
        # Two unknown cards look alike, so after an unmodelled shuffle nobody could tell them apart.
        if self._deck.unknown_cards or self._deck.size >= MAX_DECK:
            return FillUnknown(self._below(52))
        return AddUnknown()
