"""How `deal`, `compare` and `identify` take a subject from the command line."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deckcheck.cli import options

if TYPE_CHECKING:
    from deckcheck.subjects.commands import Argument
    from deckcheck.subjects.opening import SubjectOptions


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
        "--notation",
        metavar="NOTATION",
        help="How a command or a file spells its cards.  [default: found out]",
    ),
    click.option(
        "--input",
        multiple=True,
        metavar="TEXT|FILE",
        help="Answers to a command's prompts, a line each (\\n), or a file of them.",
    ),
    options.timeout,
)


def subject_options(command: options.F) -> options.F:
    """Adds the options of every kind of subject. `as_given` makes one value of them."""
    for option in reversed(_OF_ANY_SUBJECT):
        command = option(command)
    return command


def as_given(given: dict[str, Any]) -> "SubjectOptions":
    from deckcheck.audit.notations.choice import check_notation
    from deckcheck.audit.options import ReadOptions
    from deckcheck.audit.programs.answers import answers_from
    from deckcheck.subjects.opening import SubjectOptions

    check_notation(given["notation"])
    return SubjectOptions(
        shuffle=given.get("shuffle"),
        swaps=given.get("swaps"),
        start=given["start"],
        reading=ReadOptions(notation=given["notation"]),
        input=answers_from(given["input"]),
        timeout=given["timeout"],
    )
