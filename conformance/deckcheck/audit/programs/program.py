"""A program to audit, and the limits on running it."""

import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Literal

from deckcheck.support import processes
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import clip, command_line

DEFAULT_RUNS = 2000
DEFAULT_DECKS = 100_000
DEFAULT_SECONDS = 30.0
DEFAULT_OVERTIME = 120.0

Variables = Mapping[str, str]
VariablesOfRun = Callable[[int], Variables]
"""Gives the environment variables to add for a run. Runs count from 1."""

_LONGEST_NAME = 80


@dataclass(frozen=True, kw_only=True)
class Program:
    arguments: Sequence[str]
    arguments_of_run: Callable[[int], Sequence[str]] | None = None
    """For a program that is given its seed: each run's command. Runs count from 1."""
    name: str = ""
    """For messages. The command line by default."""
    folder: Path | None = None
    prefix: Sequence[str] = ()
    """A command that runs the program within limits, or in a sandbox."""
    environment: Variables = field(default_factory=dict)
    input: bytes | None = None
    """The answers to its prompts, given to every run."""
    joins_errors: bool = False
    """Its standard error is read as part of its output."""

    @property
    def title(self) -> str:
        return self.name or clip(command_line(self.arguments), _LONGEST_NAME)

    def start(
        self, run: int, stdin: int | IO[Any], variables: Variables, wrapper: Sequence[str] = ()
    ) -> processes.Process:
        """The `variables` and the `wrapper` apply inside the prefix."""
        arguments = self.arguments_of_run(run) if self.arguments_of_run else self.arguments
        command = [*wrapper, *arguments]
        if self.prefix and variables:
            command = ["env", *(f"{name}={value}" for name, value in variables.items()), *command]
            variables = {}
        command = [*self.prefix, *command]
        try:
            return processes.start(
                command,
                cwd=self.folder,
                env={**self.environment, **variables},
                stdin=stdin,
                stderr=subprocess.STDOUT if self.joins_errors else subprocess.PIPE,
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise CannotCheck(f"{command[0]}: cannot be run: {reason}") from None


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Asking for a number of runs or of decks lifts the default limits on the others."""

    runs: int | None = None
    decks: int | None = None
    seconds: float | None = None
    """For all runs together."""
    overtime: float = 0
    """A series may take this long instead, if that turns too few decks into enough."""
    timeout: float = 10.0
    """How long a run may be silent."""
    output_bytes: int | None = None
    """A run is stopped once it has printed so much."""
    flood_bytes: int | None = None
    """A run that prints more than this has failed."""
    at_once: int | None = None
    """How many runs go side by side. By default, one for each core."""

    @property
    def total_seconds(self) -> float | None:
        return self.seconds or (None if self.runs or self.decks else DEFAULT_SECONDS)

    @property
    def seconds_a_run(self) -> float:
        return self.seconds or (float("inf") if self.decks else DEFAULT_SECONDS)


def no_variables(_run: int) -> Variables:
    return {}


class ProgramFailed(CannotCheck):
    """A run crashed, hung, printed too much, or asked for input that it was not given."""

    def __init__(
        self,
        kind: Literal["crash", "hang", "flood", "needs input"],
        name: str,
        run: int,
        what: str,
        errors: str = "",
    ) -> None:
        self.kind, self.name, self.run, self.what, self.errors = kind, name, run, what, errors
        super().__init__(
            f"{name}, run {run}: the program {what}."
            + (f"\nIts standard error:\n{errors}" if errors else "")
        )
