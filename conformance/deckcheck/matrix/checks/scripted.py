"""Scripted draws: learning the bounds that a shuffle asks for, and checking how it takes them."""

from collections.abc import Sequence

from deckcheck.matrix.checks.scenarios import run_scenario
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import Inconclusive, PortFailed
from deckcheck.matrix.model.scenario import Scenario, Step
from deckcheck.matrix.protocol import (
    MAX_SCRIPT,
    Answer,
    AnswerStatus,
    CountCards,
    DealCards,
    Request,
    ScriptShuffle,
    ShowDeck,
    numbers_text,
)
from deckcheck.results.run import Failure
from deckcheck.support.text import clip
from refdeck import Xoshiro256

_SCRIPT_STATUSES = (
    AnswerStatus.OK,
    AnswerStatus.DRAWS_MISSING,
    AnswerStatus.DRAWS_LEFT_OVER,
    AnswerStatus.DRAW_OUT_OF_RANGE,
)


def script(target: Target, draws: Sequence[int]) -> ScriptShuffle:
    return ScriptShuffle(target.shuffle, tuple(draws), target.swaps)


def wrong_answer(request: Request, answer: Answer, message: str) -> PortFailed:
    return PortFailed(
        Failure(
            kind="unsupported" if answer.status == AnswerStatus.UNSUPPORTED else "mismatch",
            message=message,
            request=clip(str(request), 200),
            output=clip(str(answer), 2000),
        )
    )


def try_script(target: Target, size: int, draws: Sequence[int]) -> tuple[str, list[int]]:
    """The status that a script gets on a deck of this size, and the bounds that were asked."""
    request = script(target, draws)
    _, answer = target.session.exchange([target.new_deck(size=size), request])
    bounds = answer.numbers
    if answer.status not in _SCRIPT_STATUSES or bounds is None or min(bounds, default=1) < 1:
        raise wrong_answer(request, answer, "expected the bounds that the shuffle asked for")
    return answer.status, bounds


def bounds_for_zeros(target: Target, size: int) -> list[int]:
    """The bounds asked for when every draw is 0."""
    for length in (64, MAX_SCRIPT):
        status, bounds = try_script(target, size, [0] * length)
        if status != AnswerStatus.DRAWS_MISSING:
            return bounds
    raise Inconclusive(f"the shuffle takes more than the {MAX_SCRIPT:,} draws that a script holds")


def check_scripts(target: Target) -> None:
    """Script whole shuffles, then scripts that are too short, too long and out of range."""
    model = target.model
    if model.swaps is not None:
        target.swaps = min(model.swaps, MAX_SCRIPT // 4)
    for seed, size in enumerate((2, 3, 5, 52, 52, 52)):
        known = model.algorithm is not None
        bounds = model.bounds(size, target.swaps) if known else bounds_for_zeros(target, size)
        source = model.seeded(seed) or Xoshiro256(seed)
        draws = [source.below(bound) for bound in bounds]
        if not known and try_script(target, size, draws) != (AnswerStatus.OK, bounds):
            draws = [0] * len(bounds)  # its bounds depend on its draws
        scenario = _right_and_wrong_scripts(target, size, draws, bounds)
        run_scenario(target, scenario.as_served_by(target.profile) or scenario)


def _right_and_wrong_scripts(
    target: Target, size: int, draws: list[int], bounds: list[int]
) -> Scenario:
    asked = numbers_text(bounds)
    new, look = Step(target.new_deck(size=size)), [Step(CountCards()), Step(ShowDeck())]
    whole = [new, Step(DealCards(1)), Step(script(target, draws), AnswerStatus.OK, asked), *look]
    refused = [Step(script(target, [*draws, 0]), AnswerStatus.DRAWS_LEFT_OVER, asked)]
    if draws:
        refused += [
            Step(script(target, draws[:-1]), AnswerStatus.DRAWS_MISSING, asked),
            Step(script(target, [*draws[:-1], bounds[-1]]), AnswerStatus.DRAW_OUT_OF_RANGE, asked),
            Step(script(target, bounds[:1]), AnswerStatus.DRAW_OUT_OF_RANGE, str(bounds[0])),
        ]
    steps = [
        *whole,
        Step(DealCards(1)),
        *(step for bad in refused for step in (bad, *look)),
        *whole,
    ]
    return Scenario(f"scripted draws on {size} cards", tuple(steps))


def check_script_is_the_seeded_shuffle(target: Target) -> bool:
    """A proof speaks of the seeded shuffle only if its draws, scripted, give its deck.

    False if that cannot be tried, for want of a model of the generator.
    """
    source = target.model.seeded(42)
    if source is None:
        return False
    request = script(target, [source.below(bound) for bound in bounds_for_zeros(target, 52)])
    deal = target.deal_requests(42)
    requests = [*deal, deal[0], request, deal[-1]]
    answers = target.session.exchange(requests)
    if answers[3].text != answers[-1].text:
        message = (
            "scripting the draws of seed 42 does not give the deck of seed 42, so a proof by "
            "scripted draws would not speak of the seeded shuffle; `deckcheck run` says more"
        )
        raise wrong_answer(request, answers[-1], message)
    return True
