"""Comparing a port's deals with the reference's, card for card, over many seeds.

A block's whole output is compared with the bytes that the numpy model prints. Any deal that
differs by a byte goes to the plain reference, which alone decides that it is wrong.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from itertools import chain, islice

from msgspec.structs import replace

from deckcheck.matrix.checks.blocks import paced_blocks
from deckcheck.matrix.checks.scenarios import in_context, judge_steps, run_scenario
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.driver import Breakdown, Driver
from deckcheck.matrix.model import bulk
from deckcheck.matrix.model.printing import BlockPrinter
from deckcheck.matrix.model.scenario import Scenario
from deckcheck.matrix.protocol import template_for_seeds

LARGEST_BLOCK = 16384
_BLOCKS_AHEAD = 4
_MODEL_THREADS = 2
# Larger parts leave the processor's cache; smaller ones have the threads fight for Python's lock.
_BYTES_COMPARED_AT_ONCE = 2_000_000


def compare_deals(target: Target, seeds: Sequence[int]) -> None:
    printer = _printer_from_first_deal(target, seeds[0])
    rest = seeds[1:]
    driver, template = target.session.driver, template_for_seeds(target.deal_requests(0))
    blocks = (rest[block] for block in paced_blocks(len(rest), LARGEST_BLOCK))
    part_size = max(_BYTES_COMPARED_AT_ONCE // printer.deck_size, 1)
    sent: deque[tuple[Sequence[int], Future[bulk.Decks]]] = deque()
    done = 0
    with ThreadPoolExecutor(_MODEL_THREADS) as modelling:
        while True:
            # The first block is sent alone, to learn the port's pace.
            for block in islice(blocks, (_BLOCKS_AHEAD if done else 1) - len(sent)):
                driver.send(template * len(block) % tuple(block))
                sent.append((block, modelling.submit(bulk.deals, target.model, block)))
            if not sent:
                return
            block, decks = sent.popleft()
            for start in range(0, len(block), part_size):
                part = slice(start, start + part_size)
                expected = printer.print(decks.result()[:, part])
                if driver.skip_if_next(expected):
                    target.comparisons += len(block[part])
                else:
                    later = chain(block[part.stop :], *(ahead for ahead, _ in sent))
                    _deal_by_deal(target, driver, block[part], expected, later)
            done += len(block)
            target.on_progress(done / len(rest))
            target.session.check_still_wanted()


def _deal_scenario(target: Target, seed: int) -> Scenario:
    return Scenario.of_requests(f"the deal for seed {seed}", target.deal_requests(seed))


def _printer_from_first_deal(target: Target, seed: int) -> BlockPrinter:
    """A port may choose its line ends and empty lines, so take them from a deal that passed."""
    *silent, last = run_scenario(target, _deal_scenario(target, seed))
    target.comparisons -= len(silent)
    newline = "\r\n" if b"\r\n" in last.raw else "\n"
    gaps = [
        gap.replace("\n", newline).encode()
        for gap in target.profile.gaps(target.reveal_request, 52)
    ]
    gaps[0] = b"".join(answer.raw for answer in silent) + gaps[0]
    status_at = last.raw.rindex(b"= ")
    gaps[-1] += last.raw[len(last.raw[:status_at].rstrip(b"\r\n")) :]
    spellings = (spelling.encode() for spelling in target.profile.port.notation.spellings)
    return _printer(tuple(spellings), tuple(gaps))


_printer = lru_cache(maxsize=2)(BlockPrinter)


def _deal_by_deal(
    target: Target,
    driver: Driver,
    block: Sequence[int],
    expected: bytearray,
    sent_after: Iterable[int],
) -> None:
    size = len(expected) // len(block)
    for index, seed in enumerate(block):
        target.comparisons += 1
        if driver.skip_if_next(expected[index * size : (index + 1) * size]):
            continue
        scenario = _deal_scenario(target, seed)
        try:
            answers = [driver.answer() for _ in scenario.steps]
        except Breakdown as breakdown:
            unanswered = chain(block[index:], sent_after)
            again = [request for other in unanswered for request in target.deal_requests(other)]
            failed = target.session.broke_down(breakdown, target.seed_request(seed), again)
            raise in_context(failed.failure, None, failed.requests) from None
        *passed, last = judge_steps(target.profile, scenario, answers)
        if last.failure is not None:
            failure = replace(last.failure, stderr=driver.stderr(), seed=str(seed))
            # Answers to the requests sent ahead are still to come.
            target.session.close()
            raise in_context(failure, scenario.title, scenario.requests[: len(passed) + 1])
