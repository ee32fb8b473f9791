"""Cutting failing requests down to the fewest and smallest that still fail."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import asdict, replace

from deckcheck.matrix.protocol import (
    DealCards,
    DealHands,
    LoadDeck,
    NewDeck,
    Request,
    parse_request,
)

Fails = Callable[[list[Request]], int | None]
"""Tries requests on a new driver. Gives how many it took to fail, or None if they did not."""

MAX_ATTEMPTS = 150
# Beyond this, a number is taken for a seed, whose interesting values are the powers of two.
_LARGEST_PLAIN_NUMBER = 1000
_FEW_CARDS = 5


class _Shrinker:
    def __init__(self, fails: Fails) -> None:
        self._fails = fails
        self._tried: set[tuple[Request, ...]] = set()
        self.best: list[Request] = []

    def improves(self, requests: list[Request]) -> bool:
        if not requests or tuple(requests) in self._tried or len(self._tried) >= MAX_ATTEMPTS:
            return False
        self._tried.add(tuple(requests))
        if (length := self._fails(requests)) is None:
            return False
        self.best = requests[:length]
        return True

    def drop_requests(self) -> None:
        size = max(len(self.best) // 2, 1)
        while size:
            start = 0
            while start < len(self.best) - 1:
                stop = min(start + size, len(self.best) - 1)
                if not self.improves(self.best[:start] + self.best[stop:]):
                    start = stop
            size //= 2

    def simplify(self) -> None:
        while any(map(self.improves, _simpler(self.best))):
            pass


def shrink(requests: Sequence[Request], fails: Fails) -> list[Request] | None:
    """None if the requests do not fail again. The number of attempts is bounded."""
    shrinker = _Shrinker(fails)
    # The fault is most often in the latest requests; those before are the driver's history.
    starts = [
        index for index, request in enumerate(requests) if isinstance(request, NewDeck | LoadDeck)
    ]
    starts = [starts[-(2**power)] for power in range(len(starts).bit_length())]
    tails = (list(requests[start:]) for start in (len(requests) - 1, *starts, 0))
    if not any(map(shrinker.improves, tails)):
        return None
    shrinker.improves(
        [request for request in shrinker.best[:-1] if not request.only_looks] + shrinker.best[-1:]
    )
    before = None
    while before != shrinker.best:
        before = shrinker.best
        shrinker.drop_requests()
        shrinker.simplify()
    return shrinker.best


def _simpler(requests: list[Request]) -> Iterator[list[Request]]:
    """Candidates, boldest first. Each is smaller than `requests`, so the search ends."""
    yield from _with_a_smaller_deck(requests)
    for index, request in enumerate(requests):
        for simpler in _simpler_requests(request):
            yield [*requests[:index], simpler, *requests[index + 1 :]]


def _with_a_smaller_deck(requests: list[Request]) -> Iterator[list[Request]]:
    """A fault at the end of the deck survives only if the deals shrink along with it."""
    for index, request in enumerate(requests):
        match request:
            case NewDeck(order, size):
                sizes = range(1, min(52 if size is None else size, 4))
            case LoadDeck():
                order, sizes = "standard", range(1, 4)
            case _:
                continue
        for smaller in sizes:
            for later in (requests[index + 1 :], _dealing_at_most(smaller, requests[index + 1 :])):
                yield [*requests[:index], NewDeck(order, smaller), *later]
                if len(later) > 2:
                    yield [*requests[:index], NewDeck(order, smaller), *later[1:]]


def _dealing_at_most(size: int, requests: list[Request]) -> list[Request]:
    return [DealCards(size) if isinstance(r, DealCards | DealHands) else r for r in requests]


def _simpler_requests(request: Request) -> Iterator[Request]:
    match request:
        case NewDeck("fresh", size):
            yield NewDeck("standard", size)
        case LoadDeck(cards) if cards:
            yield LoadDeck(cards[: len(cards) // 2])
            yield LoadDeck(cards[max(len(cards) // 2, 1) :])
            if len(cards) <= _FEW_CARDS:
                yield from (LoadDeck(cards[:i] + cards[i + 1 :]) for i in range(len(cards)))
        case DealHands(players, each):
            yield DealCards(min(players * each, _LARGEST_PLAIN_NUMBER))
    for name, value in asdict(request).items():
        for smaller in _smaller_values(value):
            # A number may fall out of its range, which only the parser knows.
            yield parse_request(str(replace(request, **{name: smaller})))


def _smaller_values(value: object) -> Iterator[object]:
    if isinstance(value, int):
        yield from _smaller_numbers(value)
    elif isinstance(value, tuple) and len(value) <= _FEW_CARDS:
        for i, number in enumerate(value):
            yield from ((*value[:i], less, *value[i + 1 :]) for less in _smaller_numbers(number))


def _smaller_numbers(number: int) -> list[int]:
    if number > _LARGEST_PLAIN_NUMBER:
        candidates = [0, 1, 2**31, 2**32, 2**53 + 1, 2**63]
    else:
        candidates = [0, 1, 2, number // 2, number - 1]
    return [candidate for candidate in dict.fromkeys(candidates) if 0 <= candidate < abs(number)]
