"""The smallest failing case: found on new drivers, and saved as an ordinary scenario file."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from deckcheck.matrix.checks.scenarios import ScenarioFailed, exchange, judge_steps
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.diagnosis.shrink import shrink
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.model.oracle import Oracle
from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.model.scenario import Scenario, Step
from deckcheck.matrix.protocol import (
    MAX_DECK,
    AnswerStatus,
    CountCards,
    Malformed,
    NamesAShuffle,
    NewDeck,
    Request,
    ScriptShuffle,
    kind_of,
)
from deckcheck.results.run import Failure
from deckcheck.spec.notation import canonical
from deckcheck.support.cache import cache_folder
from deckcheck.support.files import write_whole
from deckcheck.support.text import clip, printable

_BREAKDOWNS = ("crash", "flood")
_LONGEST_TAIL = 200


def smallest_case(target: Target, failed: PortFailed, requirement: str) -> str | None:
    """The text of a scenario, or None if the requests do not fail on a new driver."""
    requests: Sequence[Request] | None
    failure = failed.failure
    if failure.kind == "hang":
        # Each attempt at a hang would take the whole time-out.
        requests = _standing_alone(failed.requests)
    else:
        requests, failure = _shrunk(target, failed)
    if requests is not None:
        scenario = Scenario("", tuple(_with_answers(target.profile, requests)))
    elif isinstance(failed, ScenarioFailed) and _try_on_new_driver(target, failed.scenario):
        # The reference cannot judge it, so it stays as it is, with the answers that it states.
        scenario = failed.scenario
    else:
        return None
    return _text_of(scenario, f"A case that {target.name} failed", requirement, failure)


def _shrunk(target: Target, failed: PortFailed) -> tuple[list[Request] | None, Failure]:
    outcomes: dict[tuple[Request, ...], Failure] = {}
    hung = False

    def fails(requests: list[Request]) -> int | None:
        nonlocal hung
        if hung or not _within_limits(target.profile, requests):
            return None
        outcome = _try_on_new_driver(target, Scenario.of_requests("", requests))
        if outcome is None:
            return None
        length, failure = outcome
        hung = failure.kind == "hang"
        # Another fault, met on the way, must not take the place of the one being explained.
        if _sort_of(failure) != _sort_of(failed.failure):
            return None
        outcomes[tuple(requests[:length])] = failure
        return length

    smallest = shrink(failed.requests, fails)
    return smallest, outcomes.get(tuple(smallest or ()), failed.failure)


def _sort_of(failure: Failure) -> str:
    if failure.kind in ("mismatch", "invariant"):
        return "refusal" if "= error" in (failure.expected or "") else "answer"
    return "breakdown" if failure.kind in _BREAKDOWNS else failure.kind


def _standing_alone(requests: Sequence[Request]) -> Sequence[Request]:
    """The shortest tail that owes nothing to the requests before it, as far as the spec says."""
    for start in range(len(requests) - 1, max(len(requests) - _LONGEST_TAIL, 0), -1):
        if not Scenario.of_requests("", requests[start:]).needs_new_driver():
            return requests[start:]
    return requests


def _try_on_new_driver(target: Target, scenario: Scenario) -> tuple[int, Failure] | None:
    trial = replace(target, session=target.session.sibling())
    try:
        answers = exchange(trial, scenario, locate=False)
    except PortFailed as failed:
        return len(scenario.steps), failed.failure
    finally:
        trial.session.close()
    *passed, last = judge_steps(target.profile, scenario, answers)
    return None if last.failure is None else (len(passed) + 1, last.failure)


def _within_limits(profile: Profile, requests: list[Request]) -> bool:
    """Whether a right port could answer them all, and the reference can say how."""
    oracle = Oracle(profile, any_order=True)
    for sent, request in enumerate(requests, 1):
        if (kind := kind_of(request)) and not kind.capability and not profile.port.serves(kind):
            return False
        aborts_early = oracle.expect(request).status == AnswerStatus.ABORT and sent < len(requests)
        shuffle = (
            profile.shuffles.get(request.shuffle) if isinstance(request, ScriptShuffle) else None
        )
        if aborts_early or oracle.size > MAX_DECK or (shuffle and not shuffle.algorithm):
            return False
    return True


def _with_answers(profile: Profile, requests: Sequence[Request]) -> Iterator[Step]:
    """Answers that hold for every port are written out, and the others left to the reference."""
    oracle = Oracle(profile)
    for_every_port = True
    for request in requests:
        expected = oracle.expect(request)
        for_every_port &= not _depends_on_the_port(request)
        if for_every_port and expected.cards is not None:
            yield Step(
                request, AnswerStatus.OK, cards=tuple(c for c in expected.cards if c is not None)
            )
        elif for_every_port or expected.text == "" or request == CountCards():
            yield Step(request, expected.status, expected.text)
        else:
            yield Step(request, None if expected.status == AnswerStatus.OK else expected.status)


def _shuffle_of(request: Request) -> str | None:
    return request.shuffle if isinstance(request, NamesAShuffle | Malformed) else None


def _depends_on_the_port(request: Request) -> bool:
    is_fresh = isinstance(request, NewDeck) and request.order == "fresh"
    return is_fresh or _shuffle_of(request) == "classic"


def _text_of(scenario: Scenario, title: str, requirement: str, failure: Failure) -> str:
    kinds = filter(None, map(kind_of, scenario.requests))
    needs = {kind.capability for kind in kinds if kind.capability}
    needs |= {
        name for name in ("standard", "classic") if name in map(_shuffle_of, scenario.requests)
    }
    lines = ["format: 1", f"title: {_one_line(title)}", f"checks: {requirement}"]
    if needs:
        lines.append(f"needs: {' '.join(sorted(needs))}")
    if scenario.any_order:
        lines.append("order: any")
    lines += ["", *(line for step in scenario.steps for line in _lines_of(step))]
    return "\n".join([*lines, f"# {_one_line(failure.message)}"]) + "\n"


def _lines_of(step: Step) -> Iterator[str]:
    yield f"> {step.request}"
    if step.cards:
        yield canonical(step.cards)
    elif step.text:
        is_plain = not step.request.prints_cards and step.text[0].isalnum()
        yield from (line if is_plain else f'"{line}"' for line in step.text.split("\n"))
    elif step.text is None and step.cards is None and step.status in (None, AnswerStatus.OK):
        yield "..."
    if step.status not in (None, AnswerStatus.OK):
        yield f"= {step.status}"


def _one_line(text: str) -> str:
    return clip(printable(text).replace("\n", " "), 300)


def save(text: str, requirement: str, folder: Path | None) -> Path:
    name = f"{requirement}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.scenario"
    path = (folder or cache_folder("failures")) / name
    write_whole(path, text)
    return path
