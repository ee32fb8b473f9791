"""The reference as a model of the protocol: given a request, what must a port answer?

Where a shuffle's order cannot be known, the cards are hidden until the port shows them. The
port must then keep every card, never contradict itself, and repeat itself for the same seed.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import permutations

from deckcheck.matrix.model.profile import MAX_COUNT, Profile, Script, ScriptRefused, ShuffleProfile
from deckcheck.spec.notation import CANONICAL, UNKNOWN
from refdeck import Draws, Xoshiro256

_FULL_DECK = Counter(range(52))
_COUNTS = range(MAX_COUNT + 1)
CAPABILITY_OF = {
    **dict.fromkeys(("state", "outputs", "draws"), "layers"),
    **dict.fromkeys(("add-unknown", "fill"), "unknown-cards"),
    **{name: name for name in ("script", "tally", "assert-full")},
}
_CORE = (
    *("hello", "new", "load", "seed", "shuffle", "deal"),
    *("hands", "count", "show", "name", "contains", "check"),
)


@dataclass(frozen=True)
class Expected:
    status: str = "ok"
    text: str | None = ""
    """None when any text will do, or when `cards` says what it is."""
    cards: Sequence[int | None] | None = None
    """None in a place that may hold any card that keeps the invariants."""
    places: Sequence[int] = ()
    """Where in the array those cards lie."""


class _Refusal(Exception):
    pass


@dataclass
class _Generator:
    draws: Draws | None
    history: Hashable
    """The seed and each use since: equal histories must give equal draws."""


@dataclass
class _Array:
    cards: list[int | None]
    """Unknown cards are UNKNOWN, UNKNOWN + 1, ... in the order in which they were added."""
    pack: Counter[int] = field(default_factory=Counter)


def _number(word: str, allowed: range) -> int:
    digits = word.removeprefix("-") if allowed.start < 0 else word
    if not digits.isdigit() or len(digits) > 40 or (number := int(word)) not in allowed:
        raise _Refusal("bad-request")
    return number


def _numbers(words: Sequence[str], *allowed: range) -> list[int]:
    if len(words) != len(allowed):
        raise _Refusal("bad-request")
    return list(map(_number, words, allowed))


def _line(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers))


class Oracle:
    def __init__(self, profile: Profile, *, any_order: bool = False) -> None:
        self._profile = profile
        self._any_order = any_order
        self._array = _Array([])
        self._generators: dict[str, _Generator] = {}
        self._outcomes: dict[Hashable, _Array] = {}
        self._stated_status = "ok"
        self.mark = 0

    @property
    def size(self) -> int:
        return len(self._array.cards)

    @property
    def pack(self) -> Counter[int]:
        """How many of each card the whole array holds."""
        return Counter(min(card, UNKNOWN) for card in self._array.pack.elements())

    @property
    def unknown_cards(self) -> list[int]:
        return sorted(card for card in self._array.pack.elements() if card >= UNKNOWN)

    def expect(self, request: str, stated_status: str = "ok") -> Expected:
        """Carry out a request. `stated_status` is believed only for a script that has no model."""
        verb, *words = request.split(" ")
        if verb not in _CORE and not self._profile.port.claims(CAPABILITY_OF.get(verb, "")):
            return Expected("error unsupported", None)
        self._stated_status = stated_status
        serve: Callable[[list[str]], Expected | None] = getattr(self, "_" + verb.replace("-", "_"))
        try:
            return serve(words) or Expected()
        except _Refusal as refusal:
            return Expected(f"error {refusal}", None)

    def learn(self, places: Sequence[int], seen: Sequence[int]) -> str | None:
        """Note the cards that the port showed in hidden places. Says how they break the deck."""
        cards = self._array.cards
        hidden = [pair for pair in zip(places, seen, strict=True) if cards[pair[0]] is None]
        if not hidden:
            return None
        unseen = self._array.pack - Counter(card for card in cards if card is not None)
        for place, card in hidden:
            if card == UNKNOWN:
                card = min((other for other in +unseen if other >= UNKNOWN), default=UNKNOWN)
            if unseen[card] < 1:
                fault = "is doubled" if card in self._array.pack else "was never in the deck"
                return f"{CANONICAL[min(card, UNKNOWN)]} {fault}"
            unseen[card] -= 1
            cards[place] = card
        return None

    def holds_together(self, places: Sequence[int], seen: Sequence[int]) -> bool:
        """Whether these cards, in some order, could be in the deck at all."""
        return len(seen) == len(places) and not Counter(seen) - self.pack

    def _cards_at(self, places: Sequence[int]) -> Expected:
        cards = [self._array.cards[place] for place in places]
        shown = [card if card is None or card < UNKNOWN else UNKNOWN for card in cards]
        return Expected(text=None, cards=shown, places=places)

    def _reset(self, cards: Sequence[int]) -> None:
        self._array, self.mark = _Array(list(cards), Counter(cards)), 0

    def _hello(self, words: list[str]) -> Expected:
        _numbers(words)
        return Expected(text="protocol 1")

    def _new(self, words: list[str]) -> None:
        orders = {"standard": range(52), "fresh": self._profile.fresh_order}
        if not words or words[0] not in orders:
            raise _Refusal("bad-request")
        (size,) = _numbers(words[1:] or ["52"], range(53))
        self._reset(orders[words[0]][:size])

    def _load(self, words: list[str]) -> None:
        self._reset([_number(word, range(52)) for word in words])

    def _take(self, count: int) -> range:
        if count > self.size - self.mark:
            raise _Refusal("out-of-cards")
        self.mark += count
        return range(self.mark - count, self.mark)

    def _deal(self, words: list[str]) -> Expected:
        return self._cards_at(self._take(*_numbers(words, _COUNTS)))

    def _hands(self, words: list[str]) -> Expected:
        players, each = _numbers(words, range(1, 53), _COUNTS)
        dealt = self._take(players * each)
        return self._cards_at([place for seat in range(players) for place in dealt[seat::players]])

    def _count(self, words: list[str]) -> Expected:
        _numbers(words)
        return Expected(text=str(self.size - self.mark))

    def _show(self, words: list[str]) -> Expected:
        _numbers(words)
        return self._cards_at(range(self.size))

    def _name(self, words: list[str]) -> Expected:
        return Expected(text=None, cards=_numbers(words, range(52)))

    def _contains(self, words: list[str]) -> Expected:
        (card,) = _numbers(words, range(52))
        dealt = self._array.cards[: self.mark]
        if None in dealt:
            return Expected(text=None)
        return Expected(text="yes" if self._array.pack[card] > dealt.count(card) else "no")

    def _check(self, words: list[str]) -> None:
        _numbers(words)
        if self._array.pack != _FULL_DECK:
            raise _Refusal("not-full-deck")

    def _assert_full(self, words: list[str]) -> Expected:
        _numbers(words)
        return Expected() if self._array.pack == _FULL_DECK else Expected("abort", None)

    def _add_unknown(self, words: list[str]) -> None:
        _numbers(words)
        card = max(self.unknown_cards, default=UNKNOWN - 1) + 1
        self._array = _Array([*self._array.cards, card], self._array.pack + Counter([card]))

    def _fill(self, words: list[str]) -> None:
        (card,) = _numbers(words, range(52))
        if not self.unknown_cards:
            raise _Refusal("bad-request")
        oldest = self.unknown_cards[0]
        cards = [card if other == oldest else other for other in self._array.cards]
        self._array = _Array(cards, self._array.pack - Counter([oldest]) + Counter([card]))

    def _shuffle_named(self, words: list[str]) -> ShuffleProfile:
        if not words:
            raise _Refusal("bad-request")
        if words[0] not in self._profile.shuffles:
            raise _Refusal("unsupported")
        return self._profile.shuffles[words.pop(0)]

    def _swaps_at(self, index: int, words: list[str], shuffle: ShuffleProfile) -> int | None:
        if shuffle.swaps is None or len(words) <= index or not words[index].startswith("swaps="):
            return shuffle.swaps
        return _number(words.pop(index).removeprefix("swaps="), _COUNTS)

    def _generator_of(self, name: str) -> _Generator:
        if name not in self._generators:
            raise _Refusal("not-seeded")
        return self._generators[name]

    def _seed(self, words: list[str]) -> None:
        shuffle = self._shuffle_named(words)
        (seed,) = _numbers(words, shuffle.seeds)
        draws = None if self._any_order else shuffle.seeded(seed)
        self._generators[shuffle.name] = _Generator(draws, (shuffle.name, seed))

    def _shuffle(self, words: list[str]) -> None:
        shuffle = self._shuffle_named(words)
        swaps = self._swaps_at(0, words, shuffle)
        _numbers(words)
        generator = self._generator_of(shuffle.name)
        if generator.draws is not None:
            self._permute(shuffle, generator.draws, swaps)
        elif self.size >= 2:
            generator.history = (generator.history, self.size, swaps)
            self._hide(generator.history)
        self.mark = 0

    def _permute(self, shuffle: ShuffleProfile, draws: Draws, swaps: int | None) -> None:
        cards = self._array.cards.copy()
        shuffle.permute(cards, draws, swaps)
        self._array = _Array(cards, self._array.pack)

    def _hide(self, draws: Hashable) -> None:
        """Stand for an unknown order by hidden cards, shared with any earlier equal shuffle."""
        outcome = _Array([None] * self.size, self._array.pack)
        if None not in self._array.cards:
            outcome = self._outcomes.setdefault((draws, tuple(self._array.cards)), outcome)
        self._array = outcome

    def _script(self, words: list[str]) -> Expected:
        shuffle = self._shuffle_named(words)
        swaps = self._swaps_at(0, words, shuffle)
        draws = [_number(word, _COUNTS) for word in words]
        if shuffle.algorithm is None:
            if self._stated_status == "ok":
                self._hide((shuffle.name, swaps, *draws))
                self.mark = 0
            return Expected(self._stated_status, None)
        script, before = Script(draws), self._array
        try:
            self._permute(shuffle, script, swaps)
            if len(script.bounds) < len(draws):
                raise ScriptRefused("draws-left-over")
        except ScriptRefused as refusal:
            self._array = before
            return Expected(f"error {refusal}", _line(script.bounds))
        self.mark = 0
        return Expected(text=_line(script.bounds))

    def _tally(self, words: list[str]) -> Expected:
        shuffle = self._shuffle_named(words)
        swaps = self._swaps_at(2, words, shuffle)
        size, count = _numbers(words, range(2, 8), _COUNTS)
        generator = self._generator_of(shuffle.name)
        if generator.draws is None:
            generator.history = (generator.history, size, swaps, count)
            return Expected(text=None)
        counts = dict.fromkeys(permutations(range(size)), 0)
        for _ in range(count):
            hand = list(range(size))
            shuffle.permute(hand, generator.draws, swaps)
            counts[tuple(hand)] += 1
        return Expected(text=_line(list(counts.values())))

    def _layer(self, show: Callable[[Xoshiro256], Sequence[int]], use: Hashable) -> Expected:
        generator = self._generator_of("standard")
        if isinstance(generator.draws, Xoshiro256):
            return Expected(text=_line(show(generator.draws)))
        generator.history = (generator.history, use)
        return Expected(text=None)

    def _state(self, words: list[str]) -> Expected:
        _numbers(words)
        return self._layer(lambda generator: generator.state, "state")

    def _outputs(self, words: list[str]) -> Expected:
        (count,) = _numbers(words, _COUNTS)
        return self._layer(lambda source: [source.next_output() for _ in range(count)], count)

    def _draws(self, words: list[str]) -> Expected:
        bound, count = _numbers(words, _COUNTS[2:], _COUNTS)
        return self._layer(lambda g: [g.below(bound) for _ in range(count)], (bound, count))
