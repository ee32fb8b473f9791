"""Asking a port for many whole decks, when their order is not known beforehand."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from deckcheck.matrix.checks.blocks import paced_blocks
from deckcheck.matrix.checks.printed_decks import printed_decks
from deckcheck.matrix.checks.scenarios import in_context, judge_steps, run_scenario
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.model.generate import scattered_seeds
from deckcheck.matrix.model.scenario import Scenario
from deckcheck.matrix.protocol import BARE_OK, Answer, LoadDeck, NewDeck, Request, ShowDeck
from refdeck import Xoshiro256

_LARGEST_BLOCK = 2048
_MOST_DECKS_TO_REPEAT = 5000

DeckCodes = bytes
"""Card codes, top first."""
DeckBlocks = Iterator[list[tuple[DeckCodes, str]]]
"""Each deck comes with its text as the port printed it."""


def deals_for_seeds(target: Target, seeds: Sequence[int], shuffles: int = 1) -> DeckBlocks:
    """The deck for each seed, after so many shuffles. A port with no driver shuffles just once."""
    if not target.has_driver:
        return ([deck] for deck in printed_decks(target, seeds))
    start, _, shuffle, reveal = target.deal_requests(0)
    rest = [*[shuffle] * shuffles, reveal]
    return _whole_decks(
        target, len(seeds), lambda n: [start, target.seed_request(seeds[n]), *rest], None
    )


def decks_seeded_once(
    target: Target, count: int, seed: int, start: NewDeck | LoadDeck | None = None
) -> DeckBlocks:
    """Decks from one run of the generator, each shuffled from `start` or the standard order.

    A port with no driver cannot let its generator run on, so it gets scattered seeds instead.
    """
    if not target.has_driver:
        return deals_for_seeds(target, scattered_seeds(target.model.seeds, count, Xoshiro256(seed)))
    seeding = target.seed_request(seed)
    run_scenario(target, Scenario.of_requests("seeding", [seeding], any_order=True))
    reveal = target.reveal_request if start is None else ShowDeck()
    requests = [start or target.new_deck(), target.shuffle_request, reveal]
    return _whole_decks(target, count, lambda _n: requests, seeding)


def all_decks(blocks: DeckBlocks) -> list[DeckCodes]:
    return [deck for block in blocks for deck, _ in block]


def _whole_decks(
    target: Target,
    count: int,
    requests_for: Callable[[int], list[Request]],
    seeding: Request | None,
) -> DeckBlocks:
    """A deck's requests begin with the one that makes it, and end with the one that prints it."""
    if not count:
        return
    start, *_, reveal = requests_for(0)
    assert isinstance(start, NewDeck | LoadDeck)
    pack = sorted(target.profile.cards_of(start))
    notation, gaps = target.profile.port.notation, target.profile.gaps(reveal, len(pack))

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
        all_silent = _silent([answer for step in range(each - 1) for answer in answers[step::each]])
        decks = []
        for index, number in enumerate(numbers):
            *preparing, last = own = answers[index * each : (index + 1) * each]
            cards = notation.read(last.text, gaps) if last.ok else None
            if not (all_silent or _silent(preparing)) or cards is None or sorted(cards) != pack:
                title, own_requests = None, requests_for(number)
                if seeding is not None:
                    title = f"deck {number + 1:,} after seeding once"
                    own_requests = [seeding, *own_requests]
                raise _why_not_whole(target, own_requests, own, title, leading_up_to(number))
            decks.append((bytes(cards), last.text))
        target.comparisons += len(decks)
        target.on_progress(block.stop / count)
        yield decks


def _silent(answers: Sequence[Answer]) -> bool:
    return all(answer.ok and not answer.text for answer in set(answers))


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
