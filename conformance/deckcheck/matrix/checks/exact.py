"""Exact fairness: every sequence of draws through the port's own shuffle."""

from collections import Counter
from math import prod
from typing import NamedTuple

from deckcheck.matrix.checks.scenarios import run_scenario
from deckcheck.matrix.checks.scripted import bounds_for_zeros, script, try_script, wrong_answer
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import Inconclusive, PortFailed
from deckcheck.matrix.model.scenario import Scenario, Step
from deckcheck.matrix.protocol import (
    Answer,
    AnswerStatus,
    Request,
    ScriptShuffle,
    ShowDeck,
    numbers_text,
)
from deckcheck.results.fairness import Distribution
from deckcheck.results.run import BoundsArgument, Failure
from deckcheck.stats.exact import can_be_fair, exact_distribution
from deckcheck.support.text import clip
from refdeck import Xoshiro256

MAX_CARDS = 7
MAX_SEQUENCES = 2_000_000
_BATCH = 1000
_SCRIPTS_FOR_INDEPENDENCE = 8


class _Node(NamedTuple):
    request: ScriptShuffle
    bounds: list[int]
    """Those of the draws made so far."""
    denominator: int


def count_sequences(target: Target, size: int) -> int:
    """Exact if the bounds do not depend on the draws, and otherwise an estimate."""
    return prod(bounds_for_zeros(target, size))


def sizes_that_fit(target: Target, most_cards: int, most_sequences: int) -> list[int]:
    sizes = range(2, most_cards + 1)
    return [size for size in sizes if count_sequences(target, size) <= most_sequences]


def enumerate_orders(target: Target, size: int) -> Distribution:
    """Walk the tree of draws. The port tells each node's next bound by refusing its script."""
    estimate = count_sequences(target, size)
    most_nodes = min(100 * estimate + 1000, 3 * MAX_SEQUENCES)
    new, show = target.new_deck(size=size), ShowDeck()
    leaves: Counter[tuple[str, int]] = Counter()
    examples: dict[str, Request] = {}
    stack, visited = [_Node(script(target, []), [], 1)], 0
    while stack:
        batch, stack = stack[-_BATCH:], stack[:-_BATCH]
        answers = target.session.exchange([r for n in batch for r in (new, n.request, show)])
        for node, answer, shown in zip(batch, answers[1::3], answers[2::3], strict=True):
            if answer.ok and answer.numbers == node.bounds:
                leaves[shown.text, node.denominator] += 1
                examples.setdefault(shown.text, node.request)
            else:
                stack += _children(node, answer, most_nodes)
        visited += len(batch)
        if visited + len(stack) > most_nodes:
            raise Inconclusive(
                "the shuffle's bounds depend on its draws, and their sequences are too many to try"
            )
        target.on_progress(min(leaves.total() / estimate, 1))
    orders = {text: _read_order(target, size, text, example) for text, example in examples.items()}
    target.comparisons += leaves.total()
    return exact_distribution(size, ((orders[text], d, n) for (text, d), n in leaves.items()))


def _children(node: _Node, answer: Answer, most: int) -> list[_Node]:
    bounds = answer.numbers or [0]
    *earlier, bound = bounds
    if answer.status != AnswerStatus.DRAWS_MISSING or earlier != node.bounds or bound < 1:
        message = (
            f"expected the bounds {numbers_text(node.bounds) or '(none)'} as before, and then "
            "= ok, or one bound more and = error draws-missing"
        )
        raise wrong_answer(node.request, answer, message)
    shuffle, draws, swaps = node.request.shuffle, node.request.draws, node.request.swaps
    return [
        _Node(ScriptShuffle(shuffle, (*draws, draw), swaps), bounds, node.denominator * bound)
        for draw in range(min(bound, most + 1))
    ]


def _read_order(target: Target, size: int, text: str, request: Request) -> bytes:
    cards = target.profile.port.notation.read(text, target.profile.gaps(ShowDeck(), size))
    if cards is not None and sorted(cards) == list(range(size)):
        return bytes(cards)
    steps = (Step(target.new_deck(size=size)), Step(request), Step(ShowDeck()))
    run_scenario(target, Scenario(f"scripted draws on {size} cards", steps))
    message = f"a scripted shuffle of {size} cards did not keep them"
    raise PortFailed(
        Failure(kind="invariant", message=message, request=str(request), output=clip(text, 2000))
    )


def argue_from_bounds(target: Target, cards: int = 52) -> BoundsArgument:
    bounds = bounds_for_zeros(target, cards)
    source = Xoshiro256(0)
    scripts = [[bound - 1 for bound in bounds]]
    scripts += [list(map(source.below, bounds)) for _ in range(_SCRIPTS_FOR_INDEPENDENCE - 2)]
    independent = all(
        try_script(target, cards, draws) == (AnswerStatus.OK, bounds) for draws in scripts
    )
    ruled_out = independent and not can_be_fair(cards, bounds)
    product = _product_in_short(bounds)
    if not independent:
        summary = "the bounds depend on the draws, so they say nothing of fairness"
    elif ruled_out:
        summary = (
            f"its {product} equally likely sequences of draws cannot be shared equally among "
            f"{cards}! orders, so it cannot be exactly fair"
        )
    else:
        summary = (
            f"{cards}! divides its number of draw sequences, {product}, so the bounds allow exact "
            "fairness, though they do not prove it"
        )
    target.comparisons += _SCRIPTS_FOR_INDEPENDENCE
    return BoundsArgument(
        cards=cards,
        draws=len(bounds),
        scripts_tried=_SCRIPTS_FOR_INDEPENDENCE,
        independent=independent,
        rules_out_fairness=ruled_out,
        summary=f"At {cards} cards, {summary}.",
    )


def _product_in_short(bounds: list[int]) -> str:
    factors = Counter(bound for bound in bounds if bound > 1)
    if len(factors) > 2 and sorted(factors.elements()) == list(range(2, max(factors) + 1)):
        return f"{max(factors)}!"
    powers = [f"{bound}^{times}" if times > 1 else str(bound) for bound, times in factors.items()]
    if len(powers) > 4:
        powers[2:-1] = ["..."]
    return " x ".join(powers) or "1"
