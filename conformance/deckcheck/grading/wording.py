"""A failure of the matrix in the student's terms: calls and cards, never requests and drivers."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile
from pathlib import Path

from msgspec.structs import replace

from deckcheck.grading import problems
from deckcheck.grading.kit import Kit, KitCheck
from deckcheck.matrix.protocol import AnswerStatus, ContainsCard, LoadDeck, NewDeck, Request
from deckcheck.results.grade import Problem
from deckcheck.results.run import Failure
from deckcheck.support.text import clip, counted, one_line

_SHORTEST_RUN = 6
_CONTEXT = 30
_EXCERPT = 90


def cards_text(kit: Kit, cards: Sequence[int]) -> str:
    """Long runs of the standard order are shortened to their ends."""
    spellings = kit.port.notation.spellings
    words = []
    for _, pairs in groupby(enumerate(cards), lambda pair: pair[1] - pair[0]):
        run = [spellings[card] for _, card in pairs]
        words += run if len(run) < _SHORTEST_RUN else [run[0], run[1], "…", run[-1]]
    return counted(len(cards), "card") + (f" ({' '.join(words)})" if cards else "")


def case_text(kit: Kit, check: KitCheck, requests: Sequence[Request]) -> str | None:
    """What was done since the deck was last made, by the kit's `wording`."""
    starts = [at for at, request in enumerate(requests) if isinstance(request, LoadDeck | NewDeck)]
    steps = []
    for request in requests[max(starts, default=0) :]:
        if template := (kit.file.wording | check.wording).get(request.verb):
            cards = ""
            if isinstance(request, LoadDeck):
                cards = cards_text(kit, request.cards)
            elif isinstance(request, ContainsCard):
                cards = kit.port.notation.spellings[request.card]
            number = re.split(r"[ =]", str(request))[-1]
            steps.append(template.replace("{cards}", cards).replace("{number}", number))
    return problems.sentence(", then ".join(steps)) if steps else None


def problem_of(kit: Kit, failure: Failure, wrong: str, folder: Path, timeout: float) -> Problem:
    """`wrong` says what a wrong answer means. The caller adds the case and any missing fix."""
    if failure.kind == "hang":
        return problems.hang(timeout)
    if failure.kind == "flood":
        return problems.flood()
    if failure.kind == "build":
        return Problem(kind="build", text="It cannot be started.", message=failure.message)
    if failure.kind != "crash":
        expected, actual = _difference(failure)
        return Problem(kind="wrong", text=wrong, expected=expected, actual=actual)
    output = re.sub(kit.file.noise, "", failure.stderr)
    message = problems.first_message(output, kit.file.first_message, folder)
    what = failure.message.removeprefix("the driver ").removesuffix(" without answering")
    plain = problems.breakdown(what, message)
    problem = with_hint(kit, plain, failure.stderr)
    if problem != plain and not re.search(kit.file.first_message, output, re.MULTILINE):
        # It was the driver that saw the fault, and nothing crashed.
        return replace(problem, kind="wrong", message=None)
    return problem


def with_hint(kit: Kit, problem: Problem, output: str) -> Problem:
    """The problem in the words of the kit's first hint that fits the output."""
    for hint in kit.file.hints:
        if found := re.search(hint.pattern, output):
            fix = found.expand(hint.fix) if hint.fix else problem.fix
            return replace(problem, text=found.expand(hint.problem), fix=fix)
    return problem


def _difference(failure: Failure) -> tuple[str | None, str | None]:
    """The part of each text where they differ, for answers that are cards."""
    expected, actual = (
        text.removesuffix(f"\n= {AnswerStatus.OK}")
        for text in (failure.expected or "", failure.output or "")
    )
    if not failure.expected_cards and not failure.actual_cards and failure.first_difference is None:
        return None, None
    if expected.startswith("("):
        # The order could not be known, so there is no text to compare with.
        return None, clip(one_line(actual), 2 * _EXCERPT)
    start = len(list(takewhile(bool, map(str.__eq__, expected, actual)))) - _CONTEXT
    cut = "…" if start > 0 else ""
    first, second = (clip(cut + one_line(t[max(start, 0) :]), _EXCERPT) for t in (expected, actual))
    return first, second or "nothing"
