"""`deckcheck normalize`."""

import click

from deckcheck.cli.console import write
from deckcheck.support.errors import ExitStatus
from deckcheck.support.remarks import remark
from deckcheck.support.text import counted, printable, quoted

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
@click.option("--notation", metavar="NOTATION", help="How to read the cards.  [default: found out]")
def command(file: str, to: str, notation: str | None) -> ExitStatus:
    """Print one line of cards for each line of FILE, or of standard input, that holds cards."""
    from deckcheck.audit.reading.choice import check_notation, load_notation
    from deckcheck.audit.reading.lines import LineReader
    from deckcheck.audit.reading.scanning import CARD_NAMES, JOKER
    from deckcheck.audit.reading.source import name_of, read_file

    spellings = [*map(printable, load_notation(to).spellings[:JOKER]), CARD_NAMES[JOKER]]
    between = ", " if any(" " in spelling for spelling in spellings) else " "
    check_notation(notation)
    reader = LineReader(read_file(file), name_of(file), notation)
    remark(f"Notation: {reader.survey.notation}.")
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
    passed_over = reader.survey.reader.passed_over
    if first := passed_over.first:
        remark(
            f"Passed over {counted(passed_over.count, 'line')} with no cards; the first is "
            f"line {first.line}: {quoted(first.text)}"
        )
    return ExitStatus.NOTHING_WRONG
