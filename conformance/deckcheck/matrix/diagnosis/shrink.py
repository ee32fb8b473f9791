"""Cutting failing requests down to the fewest and smallest that still fail."""

import re
from collections.abc import Callable, Iterator, Sequence

Fails = Callable[[list[str]], int | None]
"""Tries requests on a new driver. Gives how many it took to fail, or None if they did not."""

MAX_ATTEMPTS = 150
_NUMBER = re.compile(r"(?<![\w.+-])-?[0-9]{1,20}(?![\w.])")


class _Shrinker:
    def __init__(self, fails: Fails) -> None:
        self._fails = fails
        self._tried: set[tuple[str, ...]] = set()
        self.best: list[str] = []

    def improves(self, requests: list[str]) -> bool:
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


def shrink(requests: Sequence[str], fails: Fails) -> list[str] | None:
    """None if the requests do not fail again. The number of attempts is bounded."""
    shrinker = _Shrinker(fails)
    # The fault is most often in the latest requests; those before are the driver's history.
    starts = [
        index for index, request in enumerate(requests) if request.startswith(("new", "load"))
    ]
    starts = [starts[-(2**power)] for power in range(len(starts).bit_length())]
    tails = (list(requests[start:]) for start in (len(requests) - 1, *starts, 0))
    if not any(map(shrinker.improves, tails)):
        return None
    shrinker.improves(
        [request for request in shrinker.best[:-1] if request not in _ONLY_LOOK]
        + shrinker.best[-1:]
    )
    before = None
    while before != shrinker.best:
        before = shrinker.best
        shrinker.drop_requests()
        shrinker.simplify()
    return shrinker.best


_ONLY_LOOK = ("count", "show", "check", "state")


def _simpler(requests: list[str]) -> Iterator[list[str]]:
    """Candidates, boldest first. Each is smaller than `requests`, so the search ends."""
    yield from _with_a_smaller_deck(requests)
    for index, request in enumerate(requests):
        for simpler in _simpler_requests(request):
            yield [*requests[:index], simpler, *requests[index + 1 :]]


def _with_a_smaller_deck(requests: list[str]) -> Iterator[list[str]]:
    """A fault at the end of the deck survives only if the deals shrink along with it."""
    for index, request in enumerate(requests):
        match request.split(" "):
            case ["new", order]:
                size = 52
            case ["new", order, number] if number.isdigit():
                size = int(number)
            case ["load", *cards]:
                order, size = "standard", len(cards)
            case _:
                continue
        for smaller in (n for n in (1, 2, 3) if n < size or request.startswith("load")):
            for later in (requests[index + 1 :], _dealing_at_most(smaller, requests[index + 1 :])):
                yield [*requests[:index], f"new {order} {smaller}", *later]
                if len(later) > 2:
                    yield [*requests[:index], f"new {order} {smaller}", *later[1:]]


def _dealing_at_most(size: int, requests: list[str]) -> list[str]:
    return [
        f"deal {size}" if request.startswith(("deal ", "hands ")) else request
        for request in requests
    ]


def _simpler_requests(request: str) -> Iterator[str]:
    words = request.split(" ")
    if words[:2] == ["new", "fresh"]:
        yield request.replace("fresh", "standard")
    if words[0] == "load" and len(words) > 1:
        half = (len(words) + 1) // 2
        yield " ".join(words[:half])
        yield " ".join(["load", *words[half:]][: len(words) - 1])
        if len(words) <= 6:
            yield from (" ".join(words[:i] + words[i + 1 :]) for i in range(1, len(words)))
    if words[0] == "hands" and len(words) == 3 and words[1].isdigit() and words[2].isdigit():
        yield f"deal {min(int(words[1]) * int(words[2]), 999)}"
    if len(words) > 6:
        return
    for number in _NUMBER.finditer(request):
        for smaller in _smaller_numbers(int(number[0])):
            yield f"{request[: number.start()]}{smaller}{request[number.end() :]}"


def _smaller_numbers(number: int) -> list[int]:
    if number > 1000:
        candidates = [0, 1, 2**31, 2**32, 2**53 + 1, 2**63]
    else:
        candidates = [0, 1, 2, number // 2, number - 1]
    return [candidate for candidate in dict.fromkeys(candidates) if 0 <= candidate < abs(number)]
