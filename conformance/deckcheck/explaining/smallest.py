"""The smallest failing case: found on new drivers, and saved as an ordinary scenario file."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from deckcheck.checks.subject import Subject
from deckcheck.checks.transcript import exchange, judge_steps
from deckcheck.explaining.shrink import shrink
from deckcheck.failures import PortFailed
from deckcheck.files import write_whole
from deckcheck.model.oracle import CAPABILITY_OF, Expected, Oracle
from deckcheck.model.profile import MAX_DECK
from deckcheck.model.scenario import Scenario
from deckcheck.notation import canonical
from deckcheck.ports.cache import cache_folder
from deckcheck.results import Failure
from deckcheck.text import clip, printable

# Each attempt at a hang would take the whole time-out.
_SHRINKABLE = ("crash", "flood", "invariant", "mismatch")


def smallest_case(subject: Subject, failed: PortFailed, requirement: str) -> str | None:
    """The text of a scenario, or None if the requests do not fail on a new driver."""
    if failed.failure.kind not in _SHRINKABLE:
        return _scenario_text(
            subject, _standing_alone(failed.requests), requirement, failed.failure
        )
    outcomes: dict[tuple[str, ...], Failure] = {}
    broke_down = failed.failure.kind in ("crash", "flood")
    hung = False

    def fails(requests: list[str]) -> int | None:
        nonlocal hung
        outcome = None if hung else _try_on_new_driver(subject, requests)
        if outcome is None:
            return None
        length, failure = outcome
        hung = failure.kind == "hang"
        # Another fault, met on the way, must not take the place of the one being explained.
        same = (failure.kind in ("crash", "flood")) == broke_down and failure.kind in _SHRINKABLE
        if not same or _is_refusal(failure) != _is_refusal(failed.failure):
            return None
        outcomes[tuple(requests[:length])] = failure
        return length

    smallest = shrink(failed.requests, fails)
    if smallest is None:
        return None
    return _scenario_text(subject, smallest, requirement, outcomes[tuple(smallest)])


def _standing_alone(requests: Sequence[str]) -> Sequence[str]:
    """The shortest tail that owes nothing to the requests before it, as far as the spec says."""
    for start in range(len(requests) - 1, max(len(requests) - 200, 0), -1):
        if not Scenario.of_requests("", requests[start:]).needs_new_driver():
            return requests[start:]
    return requests


def _is_refusal(failure: Failure) -> bool:
    return "= error" in (failure.expected or "")


def _try_on_new_driver(subject: Subject, requests: list[str]) -> tuple[int, Failure] | None:
    if not _within_limits(subject, requests):
        return None
    scenario = Scenario.of_requests("", requests)
    trial = replace(subject, session=subject.session.sibling())
    try:
        answers = exchange(trial, scenario, locate=False)
    except PortFailed as failed:
        return len(requests), failed.failure
    finally:
        trial.session.close()
    *passed, last = judge_steps(subject.profile, scenario, answers)
    return None if last.failure is None else (len(passed) + 1, last.failure)


def _within_limits(subject: Subject, requests: list[str]) -> bool:
    """Whether a right port could answer them all."""
    oracle = Oracle(subject.profile, any_order=True)
    for sent, request in enumerate(requests, 1):
        aborts = oracle.expect(request).status == "abort"
        words = request.split(" ")
        shuffle = (
            subject.profile.shuffles.get(words[1]) if words[0] == "script" and words[1:] else None
        )
        unpredictable = shuffle is not None and shuffle.algorithm is None
        if oracle.size > MAX_DECK or unpredictable or (aborts and sent < len(requests)):
            return False
    return True


def _scenario_text(
    subject: Subject, requests: Sequence[str], requirement: str, failure: Failure
) -> str:
    verbs = [request.split(" ")[0] for request in requests]
    needs = {CAPABILITY_OF[verb] for verb in verbs if verb in CAPABILITY_OF}
    shuffles = {
        name
        for request in requests
        for name in re.findall(r"^(?:seed|shuffle|script|tally) (standard|classic)", request)
    }
    needs |= shuffles & {"standard"}
    lines = ["format: 1", f"title: A case that {_one_line(subject.name)} failed"]
    lines.append(f"checks: {requirement}")
    lines += ["shuffle: classic"] * ("classic" in shuffles)
    lines += [f"needs: {' '.join(sorted(needs))}"] * bool(needs)
    lines += ["", *_transcript(subject, requests), f"# {_one_line(failure.message)}"]
    return "\n".join(lines) + "\n"


def _one_line(text: str) -> str:
    return clip(printable(text).replace("\n", " "), 300)


def _transcript(subject: Subject, requests: Sequence[str]) -> Iterator[str]:
    """Answers that hold for every port are written out, and the others left to the reference."""
    oracle = Oracle(subject.profile)
    for_every_port = True
    for request in requests:
        expected = oracle.expect(request)
        for_every_port &= not re.search("fresh|classic", request)
        yield f"> {request}"
        if expected == Expected():
            continue
        if not for_every_port and (expected.status == "ok" or "classic" in request):
            yield "..."
            continue
        if expected.cards:
            yield canonical(card for card in expected.cards if card is not None)
        elif expected.text:
            yield expected.text
        if expected.status != "ok":
            yield f"= {expected.status}"


def save(text: str, requirement: str, folder: Path | None) -> Path:
    name = f"{requirement}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.scenario"
    path = (folder or cache_folder("failures")) / name
    write_whole(path, text)
    return path
