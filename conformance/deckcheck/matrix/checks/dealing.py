"""Asking a port for many whole decks, when their order is not known beforehand."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from deckcheck.matrix.checks.blocks import paced_blocks
from deckcheck.matrix.checks.scenarios import in_context, judge_steps, run_scenario
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.model.scenario import Scenario
from deckcheck.matrix.protocol import BARE_OK, Answer, AnswerStatus, Request

_LARGEST_BLOCK = 2048
_MOST_DECKS_TO_REPEAT = 5000
_CARDS = bytes(range(52))

Deck = bytes
"""Card codes, top first."""


def deals_for_seeds(target: Target, seeds: Sequence[int]) -> Iterator[list[tuple[Deck, str]]]:
    """Blocks of the deals for these seeds, each with its text as the port printed it."""
    return _whole_decks(target, len(seeds), lambda n: target.deal_requests(seeds[n]), None)


def decks_seeded_once(target: Target, count: int, seed: int) -> Iterator[list[tuple[Deck, str]]]:
    """Blocks of decks from one run of the generator, each shuffled from the standard order."""
    seeding = target.seed_request(seed)
    run_scenario(target, Scenario.of_requests("seeding", [seeding], any_order=True))
    requests = [target.new_deck(), target.shuffle_request, target.reveal_request]
    return _whole_decks(target, count, lambda _n: requests, seeding)


def _whole_decks(
    target: Target,
    count: int,
    requests_for: Callable[[int], list[Request]],
    seeding: Request | None,
) -> Iterator[list[tuple[Deck, str]]]:
    notation, gaps = target.profile.port.notation, target.profile.gaps(target.reveal_request, 52)

    def leading_up_to(number: int) -> list[Request]:
        if seeding is None:
            return requests_for(number)
        return [seeding, *requests_for(0) * (number + 1)] if number < _MOST_DECKS_TO_REPEAT else []

    for block in paced_blocks(count, _LARGEST_BLOCK):
        numbers = range(count)[block]
        requests = [request for number in numbers for request in requests_for(number)]
        again = requests if seeding is None else leading_up_to(numbers[-1])
        try:
            answers = target.session.exchange(requests, again=again)
        except PortFailed as failed:
            raise in_context(failed.failure, None, failed.requests) from None
        each = len(requests) // len(numbers)
        all_quiet = {a[:2] for step in range(each - 1) for a in answers[step::each]} == {
            ("", AnswerStatus.OK)
        }
        decks = []
        for index, number in enumerate(numbers):
            *silent, last = own = answers[index * each : (index + 1) * each]
            cards = notation.read(last.text, gaps) if last.ok else None
            quiet = all_quiet or all(answer[:2] == ("", AnswerStatus.OK) for answer in silent)
            if not quiet or cards is None or _CARDS.translate(None, bytes(cards)):
                title, own_requests = None, requests_for(number)
                if seeding is not None:
                    title = f"deck {number + 1:,} after seeding once"
                    own_requests = [seeding, *own_requests]
                raise _why_not_whole(target, own_requests, own, title, leading_up_to(number))
            decks.append((bytes(cards), last.text))
        target.comparisons += len(decks)
        target.on_progress(block.stop / count)
        yield decks


def _why_not_whole(
    target: Target,
    requests: Sequence[Request],
    answers: list[Answer],
    title: str | None,
    leading_up: list[Request],
) -> PortFailed:
    scenario = Scenario.of_requests("", requests, any_order=True)
    seeded = [BARE_OK] * (len(scenario.steps) - len(answers))
    *_, last = judge_steps(target.profile, scenario, seeded + answers)
    assert last.failure is not None
    failure = replace(last.failure, stderr=target.session.stderr())
    target.session.resynchronise()
    return PortFailed(in_context(failure, title, scenario.requests).failure, leading_up)
