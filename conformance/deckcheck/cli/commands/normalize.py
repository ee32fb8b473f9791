"""`deckcheck normalize`."""

import click

from deckcheck.cli.console import write
from deckcheck.cli.reading_options import (
    format_option,
    notation_option,
    offering_commands,
    reading_of,
)
from deckcheck.support.errors import ExitStatus
from deckcheck.support.remarks import remark
from deckcheck.support.text import command_line, counted, printable, quoted

_LINES_AT_ONCE = 500


@click.command("normalize", short_help="Rewrite cards in canonical notation, or another.")
@click.argument("file", default="-")
@click.option(
    "--to",
    default="canonical",
    show_default=True,
    metavar="NOTATION",
    help="The notation to write: a name, or a notation file.",
)
@notation_option
@format_option
def command(file: str, to: str, **given: str | None) -> ExitStatus:
    """Print one line of cards for each line of FILE, or of standard input, that holds cards."""
    from deckcheck.audit.deals import CARD_NAMES, JOKER
    from deckcheck.audit.notations.choice import load_notation
    from deckcheck.audit.reading.lines import LineReader
    from deckcheck.audit.source import name_of, read_file

    spellings = [*map(printable, load_notation(to).spellings[:JOKER]), CARD_NAMES[JOKER]]
    between = ", " if any(" " in spelling for spelling in spellings) else " "
    with offering_commands(command_line(["deckcheck", "normalize", "--to", to, file])):
        reader = LineReader(read_file(file), name_of(file), reading_of(given))
    remark(f"Notation: {reader.notation}.")
    lines: list[str] = []
    try:
        for cards in reader:
            lines.append(between.join(map(spellings.__getitem__, cards)) + "\n")
            if len(lines) == _LINES_AT_ONCE:
                if not write("".join(lines)):
                    return ExitStatus.NOTHING_WRONG
                lines.clear()
    finally:
        write("".join(lines))
    for what in reader.left_out.values():
        remark(f"Left out each {what.noun} {what.reason}; the first is on line {what.line}.")
    if reader.text and (first := reader.text.first_skipped):
        remark(
            f"Skipped {counted(reader.text.skipped, 'line')} with no cards; the first is "
            f"line {first.line}: {quoted(first.text)}"
        )
    return ExitStatus.NOTHING_WRONG
