"""Options that several subcommands share."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


class WholeNumber(click.ParamType):  # type: ignore[type-arg]
    """A number as people type it: 50000, 50,000 or 50_000."""

    name = "N"

    def __init__(self, least: int, most: int = 10**15) -> None:
        self.least, self.most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        text = str(value).strip()
        if not re.fullmatch(r"-?([0-9]{1,30}|[0-9]{1,3}([,_][0-9]{3}){1,9})", text):
            self.fail(f"{text!r} is not a whole number", param, ctx)
        number = int(re.sub("[,_]", "", text))
        if not self.least <= number <= self.most:
            self.fail(f"expected {self.least:,} to {self.most:,}, got {number:,}", param, ctx)
        return number


SEED = WholeNumber(-(2**63), 2**64 - 1)
# Whoever reads the file says what is wrong with it, in better words than click's.
INPUT_FILE = click.Path(path_type=Path, readable=False)


def finite(_ctx: click.Context, _option: click.Parameter, number: float) -> float:
    if not math.isfinite(number):
        raise click.BadParameter(f"{number} is not a finite number")
    return number


class OutputFile(click.Path):
    """A file that the command writes. `guards` keeps it from replacing an input."""

    def __init__(self) -> None:
        super().__init__(path_type=Path, readable=False)


class OutputFolder(click.Path):
    """A folder that the command writes into, which `guards` must not take for an input."""

    def __init__(self) -> None:
        super().__init__(path_type=Path, readable=False, file_okay=False)


def _writable(_ctx: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    if path is not None:
        from deckcheck.support.files import check_writable

        check_writable(path)
    return path


def report_file(kind: str, what: str) -> Callable[[F], F]:
    """`--KIND FILE`, passed as `KIND_file`, and refused at once if it cannot be written."""
    return click.option(
        f"--{kind}",
        f"{kind.replace('-', '_')}_file",
        type=OutputFile(),
        metavar="FILE",
        callback=_writable,
        help=f"Also write {what}.",
    )


json_file = report_file("json", "the results as JSON")
html_file = report_file("html", "a report as one HTML page")
junit_file = report_file("junit", "the results as JUnit XML")
markdown_file = report_file("markdown", "a summary as Markdown")
port = click.option(
    "--port", required=True, metavar="PORT", help="A bundled port's name, or a port's folder."
)
shuffle = click.option(
    "--shuffle",
    type=click.Choice(["standard", "classic"]),
    help="Which shuffle.  [default: standard, where the port has it]",
)
swaps = click.option(
    "--swaps",
    type=WholeNumber(0, 999_999_999),
    help="The number of swaps, for a classic shuffle that takes one.",
)
rate = click.option(
    "--rate",
    type=click.FloatRange(1e-12, 0.5),
    default=1e-6,
    show_default=True,
    callback=finite,
    help="The false-alarm rate: how often a fair shuffle may be called biased.",
)
timeout = click.option(
    "--timeout",
    type=click.FloatRange(0.01, 86400),
    default=10.0,
    show_default=True,
    metavar="SECONDS",
    callback=finite,
    help="How long to wait for one answer.",
)
