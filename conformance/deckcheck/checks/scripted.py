"""Scripted draws: learning the bounds that a shuffle asks for, and checking the seam itself."""

import re
from collections.abc import Sequence

from deckcheck.checks.subject import Inconclusive, Subject
from deckcheck.checks.transcript import run_scenario
from deckcheck.driving.driver import Answer
from deckcheck.failures import PortFailed
from deckcheck.model.generate import script_request
from deckcheck.model.profile import MAX_SCRIPT
from deckcheck.model.scenario import Scenario, Step
from deckcheck.results import Failure
from deckcheck.text import clip
from refdeck import Xoshiro256

_BOUNDS = re.compile(r"([1-9][0-9]{0,18}( [1-9][0-9]{0,18})*)?")
_SCRIPT_STATUSES = ("ok", "error draws-missing", "error draws-left-over", "error draw-out-of-range")


def script(subject: Subject, draws: Sequence[int]) -> str:
    return script_request(subject.shuffle, subject.swaps, draws)


def wrong_answer(request: str, answer: Answer, message: str) -> PortFailed:
    return PortFailed(
        Failure(
            kind="unsupported" if answer.status == "error unsupported" else "mismatch",
            message=message,
            request=clip(request, 200),
            output=clip(str(answer), 2000),
        )
    )


def try_script(subject: Subject, size: int, draws: Sequence[int]) -> tuple[str, list[int]]:
    """The status that a script gets on a deck of this size, and the bounds that were asked."""
    request = script(subject, draws)
    _, answer = subject.session.exchange([f"new standard {size}", request])
    if answer.status not in _SCRIPT_STATUSES or not _BOUNDS.fullmatch(answer.text):
        raise wrong_answer(request, answer, "expected the bounds that the shuffle asked for")
    return answer.status, [int(word) for word in answer.text.split()]


def bounds_for_zeros(subject: Subject, size: int) -> list[int]:
    """The bounds asked for when every draw is 0."""
    for length in (64, MAX_SCRIPT):
        status, bounds = try_script(subject, size, [0] * length)
        if status != "error draws-missing":
            return bounds
    raise Inconclusive(f"the shuffle takes more than the {MAX_SCRIPT:,} draws that a script holds")


def check_seam(subject: Subject) -> None:
    """Script whole shuffles, then scripts that are too short, too long and out of range."""
    model = subject.model
    if model.swaps is not None:
        subject.swaps = min(model.swaps, MAX_SCRIPT // 4)
    for seed, size in enumerate((2, 3, 5, 52, 52, 52)):
        known = model.algorithm is not None
        bounds = model.bounds(size, subject.swaps) if known else bounds_for_zeros(subject, size)
        source = model.seeded(seed) or Xoshiro256(seed)
        draws = [source.below(bound) for bound in bounds]
        if not known and try_script(subject, size, draws) != ("ok", bounds):
            draws = [0] * len(bounds)  # its bounds depend on its draws
        run_scenario(subject, _seam_scenario(subject, size, draws, bounds))


def _seam_scenario(subject: Subject, size: int, draws: list[int], bounds: list[int]) -> Scenario:
    asked = " ".join(map(str, bounds))
    new, look = Step(f"new standard {size}"), [Step("count"), Step("show")]
    whole = [new, Step("deal 1"), Step(script(subject, draws), "ok", asked), *look]
    refused = [Step(script(subject, [*draws, 0]), "error draws-left-over", asked)]
    if draws:
        refused += [
            Step(script(subject, draws[:-1]), "error draws-missing", asked),
            Step(script(subject, [*draws[:-1], bounds[-1]]), "error draw-out-of-range", asked),
            Step(script(subject, bounds[:1]), "error draw-out-of-range", str(bounds[0])),
        ]
    steps = [*whole, Step("deal 1"), *(step for bad in refused for step in (bad, *look)), *whole]
    return Scenario(f"scripted draws on {size} cards", tuple(steps))


def check_script_is_the_seeded_shuffle(subject: Subject) -> bool:
    """A proof speaks of the seeded shuffle only if its draws, scripted, give its deck.

    False if that cannot be tried, for want of a model of the generator.
    """
    source = subject.model.seeded(42)
    if source is None:
        return False
    request = script(subject, [source.below(bound) for bound in bounds_for_zeros(subject, 52)])
    requests = [*subject.deal_requests(42), subject.model.new_deck, request, "deal 52"]
    answers = subject.session.exchange(requests)
    if answers[3].text != answers[-1].text:
        message = (
            "scripting the draws of seed 42 does not give the deck of seed 42, so a proof by "
            "scripted draws would not speak of the seeded shuffle; `deckcheck run` says more"
        )
        raise wrong_answer(request, answers[-1], message)
    return True
