"""Counting the orders of a small hand inside the port, and checking that it counts honestly."""

import time
from collections.abc import Iterator, Sequence
from itertools import permutations
from math import factorial

from deckcheck.matrix.checks.scenarios import run_scenario
from deckcheck.matrix.checks.scripted import wrong_answer
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.model.scenario import Scenario, Step
from deckcheck.matrix.protocol import (
    Answer,
    AnswerStatus,
    Request,
    ShowDeck,
    TallyOrders,
    numbers_text,
)

_SMALL_SHUFFLES = 200
_SMALL_SWAPS = 5000
_LARGEST_CHUNK = 500_000
_CHUNK_SECONDS = 0.25
_CHUNKS_AT_ONCE = 8
_GROWTH = 50


def tally_request(target: Target, cards: int, count: int) -> TallyOrders:
    return TallyOrders(target.shuffle, cards, count, target.swaps)


def small_count(target: Target) -> int:
    """As many shuffles as the plain reference does in a moment."""
    return max(2, min(_SMALL_SHUFFLES, _SMALL_SWAPS // (target.swaps_made or 1)))


def check_small_tally(target: Target, cards: int, seed: int) -> str:
    """Hold a tally to the reference's and to the port's own shuffles. Says which it was held to."""
    count, seeding = small_count(target), target.seed_request(seed)
    request = tally_request(target, cards, count)
    one_shuffle = [target.new_deck(size=cards), target.shuffle_request, ShowDeck()]
    title = f"{count} shuffles of {cards} cards"
    singly = Scenario.of_requests(title, [seeding, *one_shuffle * count], any_order=True)
    counts = dict.fromkeys(permutations(range(cards)), 0)
    for shown in run_scenario(target, singly)[3::3]:
        counts[tuple(target.profile.read_cards(ShowDeck(), shown, cards) or ())] += 1
    own = Step(request, AnswerStatus.OK, numbers_text(counts.values()))
    title = f"a tally of {title}"
    run_scenario(target, Scenario(f"{title}, against the same made singly", (Step(seeding), own)))
    if target.model.generator is None:
        return "the port's own shuffles, made one at a time"
    run_scenario(
        target, Scenario.of_requests(f"{title}, against the reference", [seeding, request])
    )
    return "the reference's, and the port's own shuffles made one at a time"


def _counts_of(target: Target, cards: int, chunks: Sequence[int]) -> list[int]:
    requests = [tally_request(target, cards, chunk) for chunk in chunks]
    answers = target.session.exchange(requests, again=(), patience=_CHUNKS_AT_ONCE)
    rows = map(_read_counts, requests, answers, chunks, [factorial(cards)] * len(chunks))
    return list(map(sum, zip(*rows, strict=True)))


def _read_counts(request: Request, answer: Answer, total: int, orders: int) -> list[int]:
    counts = answer.numbers or []
    if not answer.ok or len(counts) != orders or sum(counts) != total or min(counts) < 0:
        raise wrong_answer(request, answer, f"expected {orders} counts that add up to {total:,}")
    return counts


def _cut(total: int, size: int) -> list[int]:
    return [min(size, total - start) for start in range(0, total, size)]


def _seed(target: Target, seed: int) -> None:
    run_scenario(target, Scenario.of_requests("seeding", [target.seed_request(seed)]))


def choose_chunk(target: Target, cards: int, shuffles: int, seed: int) -> tuple[int, float]:
    """How many shuffles to ask for at once, and the seconds that one shuffle takes.

    The size grows from that of the small tally, and at each step a tally must equal the sum of
    those of the size before. Otherwise a port could count small tallies, and make up large ones.
    """
    chunk = min(small_count(target), shuffles)
    _, each = _timed(target, cards, seed, [chunk])
    while True:
        affordable = int(_CHUNK_SECONDS / max(each, 1e-12))
        larger = min(chunk * _GROWTH, _LARGEST_CHUNK, shuffles, affordable)
        if larger < chunk * 2:
            return chunk, each
        in_pieces, _ = _timed(target, cards, seed, _cut(larger, chunk))
        whole, each = _timed(target, cards, seed, [larger])
        if whole != in_pieces:
            raise wrong_answer(
                tally_request(target, cards, larger),
                Answer(numbers_text(whole), AnswerStatus.OK),
                f"after seed {seed}, this tally is not the sum of the same shuffles counted "
                f"{chunk:,} at a time, so its counts cannot be trusted",
            )
        chunk = larger


def _timed(target: Target, cards: int, seed: int, chunks: list[int]) -> tuple[list[int], float]:
    """The counts from a new seeding, and the seconds that one shuffle took."""
    _seed(target, seed)
    began = time.monotonic()
    return _counts_of(target, cards, chunks), (time.monotonic() - began) / sum(chunks)


def running_counts(
    target: Target, cards: int, shuffles: int, seed: int, chunk: int
) -> Iterator[list[int]]:
    """The counts so far, again and again. The generator runs on, so chunks do not change them."""
    _seed(target, seed)
    counts = [0] * factorial(cards)
    for start in range(0, shuffles, chunk * _CHUNKS_AT_ONCE):
        batch = _cut(min(chunk * _CHUNKS_AT_ONCE, shuffles - start), chunk)
        counts = list(map(sum, zip(counts, _counts_of(target, cards, batch), strict=True)))
        target.on_progress(sum(counts) / shuffles)
        yield counts
