"""The folder in which one submission is built and run, and the terms on which that is done."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from deckcheck.grading.limits import limited
from deckcheck.grading.problems import SubmissionFailed, first_message
from deckcheck.grading.sandbox import Sandbox
from deckcheck.results.grade import Problem
from deckcheck.support import processes

_BUILD_SECONDS = 120
_BUILD_MEGABYTES = 2048
_BUILD_OUTPUT_BYTES = 5_000_000


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What is the same for every submission."""

    timeout: float
    megabytes: int
    rate: float
    sandbox: Sandbox | None = None


@dataclass(frozen=True)
class Workspace:
    folder: Path
    terms: Terms

    def prefix(self, environment: Mapping[str, str]) -> list[str]:
        sandbox = self.terms.sandbox
        return sandbox.prefix(self.folder, environment) if sandbox else []

    def limited(self, seconds: float) -> AbstractContextManager[None]:
        return limited(seconds, self.terms.megabytes)

    def build(self, command: Sequence[str], environment: Mapping[str, str], errors: str) -> None:
        """Run one command of a build. `errors` is a pattern that finds the first message."""
        # A compiler that is killed leaves its temporary files, so they go with the workspace.
        environment = {"TMPDIR": str(self.folder), **environment}
        megabytes = max(_BUILD_MEGABYTES, self.terms.megabytes)
        status: int | None = None
        with limited(_BUILD_SECONDS, megabytes, daemons=True):
            try:
                status, output = processes.run(
                    [*self.prefix(environment), *command],
                    timeout=2 * _BUILD_SECONDS,
                    cwd=self.folder,
                    env=environment,
                    limit=_BUILD_OUTPUT_BYTES,
                    keep=_BUILD_OUTPUT_BYTES // 50,
                )
            except processes.Flooded as flooded:
                output = flooded.output
            except OSError as error:
                output = f"{command[0]}: {error.strerror}"
        if status != 0:
            problem = Problem(
                kind="build",
                text="It does not build.",
                message=first_message(output, errors, self.folder),
                fix="Fix the first error, since the later ones often follow from it.",
            )
            raise SubmissionFailed(problem)
