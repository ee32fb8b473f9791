"""One check of one submission: its driver, kept within the limits, and the cases put to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from deckcheck.grading.kit import Case, Kit, KitCheck
from deckcheck.grading.problems import SubmissionFailed, sentence
from deckcheck.grading.wording import case_text, problem_of
from deckcheck.grading.workspace import Workspace
from deckcheck.matrix.cells import run_cell
from deckcheck.matrix.checks.scenarios import judge_steps
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.model.scenario import Scenario, Step
from deckcheck.matrix.ports.build import Build
from deckcheck.matrix.ports.manifest import Command
from deckcheck.matrix.protocol import Answer, AnswerStatus, Request
from deckcheck.matrix.session import Session
from deckcheck.results.grade import Problem
from deckcheck.results.run import Failure, Settings

# A runtime may take long to start on a busy machine, which is not the student's doing.
_SECONDS_TO_START = 15.0
_MOST_PATIENCE = 2.0
_TIMEOUTS_FOR_A_CHECK = 30
_SMALL_DECKS = ("As", "As 2s", "As..3s", "As..5s")


@dataclass(frozen=True)
class _WrappedBuild(Build):
    prefix: Sequence[str]
    arguments: Sequence[str]

    def expand(self, command: Command) -> list[str]:
        return [*self.prefix, *super().expand(command), *self.arguments]


class _BriefSession(Session):
    """Waits longer for a start than for an answer, and never waits out a hang twice."""

    def __init__(self, build: Build, timeout: float) -> None:
        super().__init__(build, max(timeout, _SECONDS_TO_START))
        self._share = timeout / self.timeout

    def exchange(
        self,
        requests: Sequence[Request],
        *,
        ends_in_abort: bool = False,
        patience: float = 1.0,
        again: Sequence[Request] | None = None,
    ) -> list[Answer]:
        patience = min(patience, _MOST_PATIENCE) * self._share
        return super().exchange(requests, ends_in_abort=ends_in_abort, patience=patience, again=())


@dataclass(frozen=True)
class Trial:
    kit: Kit
    check: KitCheck
    build: Build
    workspace: Workspace
    timeout: float

    @contextmanager
    def target(self, more_seconds: float = 0) -> Iterator[Target]:
        """A new driver. A broken limit raises `SubmissionFailed`."""
        port = self.kit.port
        prefix = self.workspace.prefix(port.manifest.env)
        build = _WrappedBuild(
            port, self.build.toolchain, self.build.folder, prefix, self.check.arguments
        )
        session = _BriefSession(build, self.timeout)
        seconds = _TIMEOUTS_FOR_A_CHECK * max(self.workspace.terms.timeout, 1) + more_seconds
        with self.workspace.limited(seconds):
            try:
                yield Target(session, Profile(port, generator_is_modelled=False), port.shuffles[-1])
            finally:
                session.close()

    def problem(self, failure: Failure, wrong: str, requests: Sequence[Request] = ()) -> Problem:
        problem = problem_of(self.kit, failure, wrong, self.workspace.folder, self.timeout)
        return replace(problem, case=case_text(self.kit, self.check, requests))


def check_cases(trial: Trial, cases: Sequence[Case]) -> None:
    with trial.target() as target:
        for case in cases:
            for deck in case.decks or ("",):
                if problem := _try_case(trial, target, case, deck):
                    raise SubmissionFailed(_smallest(trial, target, case, problem))


def _try_case(trial: Trial, target: Target, case: Case, deck: str) -> Problem | None:
    scenario = case.scenario(deck)
    steps = (Step(target.seed_request(1)), *scenario.steps)
    scenario = Scenario(case.wrong, steps, any_order=True)
    requests = scenario.requests
    try:
        answers = target.session.exchange(requests, ends_in_abort=scenario.may_abort)
    except PortFailed as failed:
        # Answers that were not yet flushed are lost, so only the first deck is sure to have run.
        once = len(steps[1:]) // case.repeat // (52 if case.each_card else 1)
        problem = trial.problem(failed.failure, case.wrong, requests[: 1 + once])
        if steps[-1].status == AnswerStatus.ABORT and problem.kind == "crash":
            return replace(problem, text=f"{case.wrong} {problem.text}")
        return problem
    for done, judged in enumerate(judge_steps(target.profile, scenario, answers), 1):
        if judged.failure:
            return trial.problem(judged.failure, case.wrong, requests[:done])
    return None


def _smallest(trial: Trial, target: Target, case: Case, problem: Problem) -> Problem:
    """The same problem with fewer cards, if the case allows any deck and it shows there too."""
    if not case.shrink or problem.kind not in ("wrong", "crash"):
        return problem
    for deck in _SMALL_DECKS:
        target.session.close()
        target.session = _BriefSession(target.session.build, trial.timeout)
        try:
            smaller = _try_case(trial, target, case, deck)
        finally:
            target.session.close()
        if smaller and smaller.text == problem.text:
            return smaller
        if smaller and smaller.kind == "hang":
            break
    return problem


def check_requirements(trial: Trial) -> None:
    """The matrix's own cells, for a kit whose student writes all that they ask about."""
    for row in trial.kit.rows_of(trial.check):
        with trial.target() as target:
            target.shuffle = row.shuffle or trial.kit.port.shuffles[0]
            target.profile = Profile(trial.kit.port)
            cell, _ = run_cell(target, row, Settings())
        if cell.status == "not run":
            text = f"{row.name} could not be checked: {cell.reason}."
            raise SubmissionFailed(Problem(kind="unchecked", text=text))
        if cell.status == "fail" and (failure := cell.failure):
            problem = trial.problem(failure, sentence(f"it fails {row.name}: {failure.message}"))
            fix = problem.fix or failure.diagnosis or row.requirement.text
            raise SubmissionFailed(replace(problem, case=failure.scenario, fix=fix))
