"""The options that say how cards are read, for every command that reads them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from deckcheck.cli import options

if TYPE_CHECKING:
    from deckcheck.audit.options import ReadOptions


class _Sizes(click.ParamType):  # type: ignore[type-arg]
    name = "N,N,..."

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if not re.fullmatch(r"[1-9][0-9]{0,3}( ?, ?[1-9][0-9]{0,3})*", text := str(value).strip()):
            self.fail(f"expected sizes such as 10,10,10,2, got {text!r}", param, ctx)
        return text.replace(" ", "")


format_option = click.option(
    "--format", metavar="NAME", help="text, csv, json, pbn, lin, ...  [default: found out]"
)
notation_option = click.option(
    "--notation", metavar="NOTATION", help="How cards are spelt.  [default: found out]"
)
_OPTIONS = {
    "format": format_option,
    "notation": notation_option,
    "pack": click.option(
        "--pack", metavar="PACK", help="A size (32, 52+2, 6x52), a list of cards, or a file."
    ),
    "cards": click.option(
        "--cards", type=options.WholeNumber(1), help="Cards shown from each shuffle."
    ),
    "deal_ends": click.option(
        "--deal-ends",
        type=click.Choice(["line", "blank-line", "heading", "run"]),
        help="What ends a deal.",
    ),
    "hands": click.option("--hands", type=_Sizes(), help="The size of each hand in a deal."),
    "sorted": click.option("--sorted", is_flag=True, help="Hands were sorted after the deal."),
    "unsorted": click.option("--unsorted", is_flag=True, help="Cards are in the order dealt."),
    "overlap": click.option(
        "--overlap",
        type=click.Choice(["fault", "shown-again", "new-shuffle"]),
        help="What a card in two lists means.",
    ),
    "trust_reading": click.option(
        "--trust-reading", is_flag=True, help="Give the verdict even if it rests on a guess."
    ),
}
READING_OPTIONS = tuple(_OPTIONS)
explain_option = click.option(
    "--explain", is_flag=True, help="Show how each card of the first deals was read."
)


def reading_options(command: options.F) -> options.F:
    """Adds them all. `reading_of` makes one value of them."""
    for option in reversed(_OPTIONS.values()):
        command = option(command)
    return command


def reading_of(given: Mapping[str, Any]) -> "ReadOptions":
    """Refuses a bad option before any program is run. Any of the options may be absent."""
    from deckcheck.audit.options import ReadOptions
    from deckcheck.audit.reading.reading import check_options

    if given.get("sorted") and given.get("unsorted"):
        raise click.UsageError("--sorted and --unsorted cannot both be given")
    plain = ("format", "notation", "pack", "cards", "deal_ends", "overlap")
    reading = ReadOptions(
        **{name: given.get(name) for name in plain},
        hands=tuple(map(int, given["hands"].split(","))) if given.get("hands") else None,
        sorted=False if given.get("unsorted") else given.get("sorted") or None,
        trust_reading=given.get("trust_reading") or None,
        explain=given.get("explain") or None,
    )
    check_options(reading)
    return reading


@contextmanager
def offering_commands(command: str) -> Iterator[None]:
    """If the reading is ambiguous, ask with this command completed in each way."""
    from deckcheck.audit.options import Ambiguous

    try:
        yield
    except Ambiguous as question:
        raise question.with_commands(command) from None
