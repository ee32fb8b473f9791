"""How `deal`, `compare` and `identify` take a subject from the command line."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deckcheck.cli import options
from deckcheck.cli.program_arguments import TakesProgram
from deckcheck.cli.reading_options import offering_commands, reading_of, reading_options
from deckcheck.support.text import command_line

if TYPE_CHECKING:
    from deckcheck.subjects.commands import Argument
    from deckcheck.subjects.opening import SubjectOptions


class TakesSubjects(TakesProgram):
    """If a subject's cards can be read in two ways, it offers the command as typed for each."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["typed"] = command_line(["deckcheck", self.name or "", *args])
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with offering_commands(ctx.meta["typed"]):
            return super().invoke(ctx)


def given_subjects(named: tuple[str | None, ...], count: int, expected: str) -> list["Argument"]:
    """The subjects that were named, and then the command after `--`."""
    ctx = click.get_current_context()
    arguments: list[Argument] = [name for name in named if name is not None]
    words = ctx.meta.get("program", [])
    if words and len(arguments) + len(words) == count and not any("{" in word for word in words):
        arguments += words  # Here `--` only ends the options.
    elif words:
        arguments.append(words)
    if len(arguments) != count:
        hint = "; put a command in quotes, or after --" if len(arguments) > count else ""
        raise click.UsageError(f"expected {expected}{hint}", ctx)
    return arguments


class SeedOrText(click.ParamType):  # type: ignore[type-arg]
    """A whole number of any size, or text in double quotes."""

    name = "SEED"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> int | str:
        from deckcheck.subjects.saved import parse_seed

        text = str(value)
        if len(text) > 1 and text[0] == text[-1] == '"':
            return text[1:-1]
        seed = parse_seed(text)
        return options.SEED.convert(value, param, ctx) if seed is None else seed


seed_file = click.option(
    "--seed-file",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Take the seeds in this file, one a line.",
)
_OF_ANY_SUBJECT = (
    click.option(
        "--start",
        metavar="CARDS",
        help="The order that a stock shuffle begins with.  [default: As 2s ... Kc]",
    ),
    click.option(
        "--input",
        multiple=True,
        metavar="TEXT|FILE",
        help="Answers to a command's prompts, a line each (\\n), or a file of them.",
    ),
    options.timeout,
    reading_options,
)


def subject_options(command: options.F) -> options.F:
    """Adds the options of every kind of subject. `as_given` makes one value of them."""
    for option in reversed(_OF_ANY_SUBJECT):
        command = option(command)
    return command


def as_given(given: dict[str, Any]) -> "SubjectOptions":
    from deckcheck.audit.programs.answers import answers_from
    from deckcheck.subjects.opening import SubjectOptions

    return SubjectOptions(
        shuffle=given.get("shuffle"),
        swaps=given.get("swaps"),
        start=given["start"],
        reading=reading_of(given),
        input=answers_from(given["input"]),
        timeout=given["timeout"],
    )
