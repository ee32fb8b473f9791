"""Taking a port through a scenario."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from deckcheck.matrix.checks.answers import judge
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.model.oracle import Expected, Oracle
from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.model.scenario import Scenario, Step
from deckcheck.matrix.protocol import (
    Answer,
    AnswerStatus,
    CountCards,
    Hello,
    LoadDeck,
    NewDeck,
    Request,
    SetSeed,
    ShowDeck,
    ShowDraws,
    ShowOutputs,
    ShowState,
    ShuffleDeck,
    TallyOrders,
    parse_request,
)
from deckcheck.results.run import Failure
from deckcheck.support.text import clip


class ScenarioFailed(PortFailed):
    """Carries the steps up to the failure, whose expected answers the reference may not know."""

    def __init__(self, failed: PortFailed, scenario: Scenario) -> None:
        super().__init__(failed.failure, failed.requests)
        self.scenario = scenario


class Judged(NamedTuple):
    request: Request
    answer: Answer | None
    """None if the driver broke down."""
    failure: Failure | None


def judge_steps(
    profile: Profile, scenario: Scenario, answers: Iterable[Answer]
) -> Iterator[Judged]:
    """Each step with its verdict, up to the first that fails."""
    # Where every answer is written out, the reference is needed for the invariants alone.
    all_stated = all(step.text is not None or step.cards is not None for step in scenario.steps)
    oracle = Oracle(profile, any_order=scenario.any_order or all_stated)
    for step, answer in zip(scenario.steps, answers, strict=False):
        predicted = oracle.expect(step.request, step.status or AnswerStatus.OK)
        failure = judge(step.request, answer, _expectation(step, predicted), profile, oracle)
        yield Judged(step.request, answer, failure)
        if failure is not None:
            return


def _expectation(step: Step, predicted: Expected) -> Expected:
    status = step.status or predicted.status
    if step.cards is not None:
        return Expected(status, None, list(step.cards), predicted.places)
    if step.text is not None:
        return Expected(status, step.text.rstrip("\n"))
    return predicted if status == predicted.status else Expected(status, None)


def exchange(target: Target, scenario: Scenario, *, locate: bool = True) -> list[Answer]:
    if scenario.needs_new_driver():
        target.session.close()
    return target.session.exchange(
        scenario.requests, ends_in_abort=scenario.may_abort, again=None if locate else ()
    )


def step_by_step(target: Target, scenario: Scenario) -> Iterator[Judged]:
    """Run a scenario on a new driver, one request at a time, up to its first failure."""
    session = target.session
    session.close()

    def answers() -> Iterator[Answer]:
        for sent, request in enumerate(scenario.requests, 1):
            may_abort = scenario.may_abort and sent == len(scenario.steps)
            yield from session.exchange([request], ends_in_abort=may_abort, again=())

    try:
        for judged in judge_steps(target.profile, scenario, answers()):
            failure = judged.failure and replace(judged.failure, stderr=session.stderr())
            yield judged._replace(failure=failure)
    except PortFailed as failed:
        yield Judged(parse_request(failed.failure.request or Hello.verb), None, failed.failure)


def run_scenario(target: Target, scenario: Scenario) -> list[Answer]:
    try:
        answers = exchange(target, scenario)
    except PortFailed as failed:
        raise in_context(failed.failure, scenario.title, failed.requests) from None
    for done, judged in enumerate(judge_steps(target.profile, scenario, answers), 1):
        target.comparisons += 1
        if judged.failure is not None:
            # A fault may need what earlier scenarios left in the driver.
            earlier = list(target.session.log)[: -len(scenario.steps)]
            failure = replace(judged.failure, stderr=target.session.stderr())
            target.session.resynchronise()
            requests = scenario.requests[:done]
            if (refused := _refused_just_before(requests, answers)) is not None:
                advice = f"`{clip(str(refused), 40)}` was refused, and must have changed nothing."
                failure = replace(failure, diagnosis=advice)
            title = scenario.title
            if scenario.path:
                title += f" ({scenario.path.name}, line {scenario.steps[done - 1].line})"
            so_far = dataclasses.replace(scenario, steps=scenario.steps[:done])
            raise ScenarioFailed(in_context(failure, title, requests, earlier), so_far)
    return answers


def _refused_just_before(requests: list[Request], answers: list[Answer]) -> Request | None:
    """The refused request, if the last ones only looked at the deck after it."""
    for request, answer in reversed(list(zip(requests, answers, strict=False))):
        if request not in (CountCards(), ShowDeck()):
            return request if request is not requests[-1] and not answer.ok else None
    return None


def in_context(
    failure: Failure,
    title: str | None,
    requests: Sequence[Request],
    earlier: Sequence[Request] = (),
) -> PortFailed:
    located = replace(failure, scenario=title, seed=_seed_in_force(requests))
    return PortFailed(located, [*earlier, *requests])


def _seed_in_force(requests: Sequence[Request]) -> str | None:
    """The seed of the generator that was last used."""
    seeds: dict[str, str] = {}
    used = None
    for request in requests:
        match request:
            case SetSeed(shuffle, seed):
                seeds[shuffle] = str(seed)
                if request is requests[-1]:
                    used = str(seed)
            case ShuffleDeck(shuffle) | TallyOrders(shuffle):
                used = seeds.get(shuffle)
            case ShowState() | ShowOutputs() | ShowDraws():
                used = seeds.get("standard")
            case NewDeck() | LoadDeck():
                used = None
    return used
