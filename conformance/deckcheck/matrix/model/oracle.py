"""The reference as a model of the protocol: given a request, what must a port answer?

Where a shuffle's order cannot be known, the cards are hidden until the port shows them. The
port must then keep every card, never contradict itself, and repeat itself for the same seed.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import permutations

from deckcheck.matrix.model.profile import Profile, Script, ScriptRefused, ShuffleProfile
from deckcheck.matrix.protocol import (
    GREETING,
    AddUnknown,
    AnswerStatus,
    AssertFull,
    CheckDeck,
    ContainsCard,
    CountCards,
    DealCards,
    DealHands,
    FillUnknown,
    Hello,
    LoadDeck,
    Malformed,
    NameCard,
    NamesAShuffle,
    NewDeck,
    Request,
    ScriptShuffle,
    SetSeed,
    ShowDeck,
    ShowDraws,
    ShowOutputs,
    ShowsALayer,
    ShowState,
    ShuffleDeck,
    TallyOrders,
    kind_of,
    numbers_text,
)
from deckcheck.spec.notation import CANONICAL, UNKNOWN
from refdeck import Draws, Xoshiro256

_FULL_DECK = Counter(range(52))


@dataclass(frozen=True)
class Expected:
    status: str = AnswerStatus.OK
    text: str | None = ""
    """None when any text will do, or when `cards` says what it is."""
    cards: Sequence[int | None] | None = None
    """None in a place that may hold any card that keeps the invariants."""
    places: Sequence[int] = ()
    """Where in the array those cards lie."""


class _Refusal(Exception):
    """Its one argument is the status that refuses the request."""


@dataclass
class _GeneratorState:
    draws: Draws | None
    history: Hashable
    """The seed and each use since: equal histories must give equal draws."""


@dataclass
class _Array:
    cards: list[int | None]
    """Unknown cards are UNKNOWN, UNKNOWN + 1, ... in the order in which they were added."""
    pack: Counter[int] = field(default_factory=Counter)


class Oracle:
    def __init__(self, profile: Profile, *, any_order: bool = False) -> None:
        self._profile = profile
        self._any_order = any_order
        self._array = _Array([])
        self._generators: dict[str, _GeneratorState] = {}
        self._outcomes: dict[Hashable, _Array] = {}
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

    def expect(self, request: Request, stated_status: str = AnswerStatus.OK) -> Expected:
        """Carry out a request. `stated_status` is believed only for a script that has no model."""
        try:
            self._check_allowed(request)
            return self._serve(request, stated_status) or Expected()
        except _Refusal as refusal:
            return Expected(refusal.args[0], None)

    def _check_allowed(self, request: Request) -> None:
        """Raise the errors that do not depend on the deck, in the protocol's order."""
        kind = kind_of(request)
        if kind is None or not self._profile.port.serves(kind):
            raise _Refusal(AnswerStatus.UNSUPPORTED)
        name = request.shuffle if isinstance(request, NamesAShuffle | Malformed) else None
        if name is not None and name not in self._profile.shuffles:
            raise _Refusal(AnswerStatus.UNSUPPORTED)
        match request:
            case Malformed():
                well_formed = False
            case SetSeed(name, seed):
                well_formed = seed in self._profile.shuffles[name].seeds
            case ShuffleDeck() | ScriptShuffle() | TallyOrders() if request.swaps is not None:
                well_formed = self._profile.shuffles[request.shuffle].swaps is not None
            case _:
                well_formed = True
        if not well_formed:
            raise _Refusal(AnswerStatus.BAD_REQUEST)

    def _serve(self, request: Request, stated_status: str) -> Expected | None:
        match request:
            case Hello():
                return Expected(text=GREETING)
            case NewDeck() | LoadDeck():
                self._reset(self._profile.cards_of(request))
            case SetSeed(name, seed):
                draws = None if self._any_order else self._profile.shuffles[name].seeded(seed)
                self._generators[name] = _GeneratorState(draws, (name, seed))
            case ShuffleDeck():
                self._shuffle(request)
            case DealCards(count):
                return self._cards_at(self._take(count))
            case DealHands(players, each):
                dealt = self._take(players * each)
                return self._cards_at(
                    [at for seat in range(players) for at in dealt[seat::players]]
                )
            case CountCards():
                return Expected(text=str(self.size - self.mark))
            case ShowDeck():
                return self._cards_at(range(self.size))
            case NameCard(card):
                return Expected(text=None, cards=[card])
            case ContainsCard(card):
                return self._contains(card)
            case CheckDeck() if self._array.pack != _FULL_DECK:
                raise _Refusal(AnswerStatus.NOT_FULL_DECK)
            case AssertFull() if self._array.pack != _FULL_DECK:
                return Expected(AnswerStatus.ABORT, None)
            case AddUnknown():
                self._add_unknown()
            case FillUnknown(card):
                self._fill(card)
            case ScriptShuffle():
                return self._script(request, stated_status)
            case TallyOrders():
                return self._tally(request)
            case ShowState() | ShowOutputs() | ShowDraws():
                return self._layer(request)
        return None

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

    def _take(self, count: int) -> range:
        if count > self.size - self.mark:
            raise _Refusal(AnswerStatus.OUT_OF_CARDS)
        self.mark += count
        return range(self.mark - count, self.mark)

    def _contains(self, card: int) -> Expected:
        dealt = self._array.cards[: self.mark]
        if None in dealt:
            return Expected(text=None)
        return Expected(text="yes" if self._array.pack[card] > dealt.count(card) else "no")

    def _add_unknown(self) -> None:
        card = max(self.unknown_cards, default=UNKNOWN - 1) + 1
        self._array = _Array([*self._array.cards, card], self._array.pack + Counter([card]))

    def _fill(self, card: int) -> None:
        if not self.unknown_cards:
            raise _Refusal(AnswerStatus.BAD_REQUEST)
        oldest = self.unknown_cards[0]
        cards = [card if other == oldest else other for other in self._array.cards]
        self._array = _Array(cards, self._array.pack - Counter([oldest]) + Counter([card]))

    def _shuffle_and_swaps(
        self, request: ShuffleDeck | ScriptShuffle | TallyOrders
    ) -> tuple[ShuffleProfile, int | None]:
        shuffle = self._profile.shuffles[request.shuffle]
        return shuffle, shuffle.swaps if request.swaps is None else request.swaps

    def _generator_of(self, name: str) -> _GeneratorState:
        if name not in self._generators:
            raise _Refusal(AnswerStatus.NOT_SEEDED)
        return self._generators[name]

    def _shuffle(self, request: ShuffleDeck) -> None:
        shuffle, swaps = self._shuffle_and_swaps(request)
        generator = self._generator_of(shuffle.name)
        if generator.draws is not None:
            self._permute(shuffle, generator.draws, swaps)
        else:
            # Even one card may cost a draw, as when sorting by random keys.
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

    def _script(self, request: ScriptShuffle, stated_status: str) -> Expected:
        shuffle, swaps = self._shuffle_and_swaps(request)
        if shuffle.algorithm is None:
            if stated_status == AnswerStatus.OK:
                self._hide((shuffle.name, swaps, *request.draws))
                self.mark = 0
            return Expected(stated_status, None)
        script, before = Script(request.draws), self._array
        try:
            self._permute(shuffle, script, swaps)
            if len(script.bounds) < len(request.draws):
                raise ScriptRefused(AnswerStatus.DRAWS_LEFT_OVER)
        except ScriptRefused as refusal:
            self._array = before
            return Expected(refusal.args[0], numbers_text(script.bounds))
        self.mark = 0
        return Expected(text=numbers_text(script.bounds))

    def _tally(self, request: TallyOrders) -> Expected:
        shuffle, swaps = self._shuffle_and_swaps(request)
        generator = self._generator_of(shuffle.name)
        if generator.draws is None:
            generator.history = (generator.history, request.size, swaps, request.count)
            return Expected(text=None)
        counts = dict.fromkeys(permutations(range(request.size)), 0)
        for _ in range(request.count):
            hand = list(range(request.size))
            shuffle.permute(hand, generator.draws, swaps)
            counts[tuple(hand)] += 1
        return Expected(text=numbers_text(counts.values()))

    def _layer(self, request: ShowsALayer) -> Expected:
        generator = self._generator_of("standard")
        source = generator.draws
        if not isinstance(source, Xoshiro256):
            generator.history = (generator.history, request)
            return Expected(text=None)
        match request:
            case ShowState():
                numbers = list(source.state)
            case ShowOutputs(count):
                numbers = [source.next_output() for _ in range(count)]
            case ShowDraws(bound, count):
                numbers = [source.below(bound) for _ in range(count)]
        return Expected(text=numbers_text(numbers))
