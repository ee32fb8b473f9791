"""`deckcheck audit`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from deckcheck.cli import options
from deckcheck.cli.console import progress, show
from deckcheck.cli.program_arguments import TakesProgram
from deckcheck.cli.reading_options import (
    READING_OPTIONS,
    explain_option,
    offering_commands,
    reading_of,
    reading_options,
)
from deckcheck.support.errors import ExitStatus
from deckcheck.support.remarks import remark
from deckcheck.support.text import command_line

if TYPE_CHECKING:
    from deckcheck.results.audit import AuditResults

_FILE, _COMMAND, _PORT = "a FILE", "-- COMMAND", "--port"
_SEEDED = "a COMMAND with {seed}"
_READING = (*READING_OPTIONS, "explain")
_OPTIONS_OF = {
    _FILE: (*_READING, "rate"),
    _COMMAND: (*_READING, "rate", "runs", "decks", "budget", "timeout", "input", "no_vary_clock"),
    _SEEDED: (*_READING, "rate", "runs", "decks", "budget", "timeout", "input", "seed"),
    _PORT: ("port", "shuffle", "swaps", "decks", "seed", "rate", "timeout"),
}


class _AuditCommand(TakesProgram):
    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["[OPTIONS]", "(FILE | - | -- COMMAND... | --port PORT)"]


@click.command("audit", cls=_AuditCommand, short_help="Check any program's decks and shuffle.")
@click.argument("files", nargs=-1)
@click.option("--runs", type=options.WholeNumber(1), help="Run the command so many times.")
@click.option("--decks", type=options.WholeNumber(1), help="Decks to take.  [default: 100,000]")
@click.option(
    "--budget",
    type=click.FloatRange(0.01, 10**7),
    metavar="SECONDS",
    help="Time for all runs.  [default: 30, or up to 120 to get enough decks]",
)
@click.option(
    "--input",
    multiple=True,
    metavar="TEXT|FILE",
    help="Answers to the command's prompts, a line each (\\n), or a file of them.",
)
@click.option(
    "--no-vary-clock",
    is_flag=True,
    help="Never set the command's clock or seed to judge its algorithm apart from its seeding.",
)
@reading_options
@explain_option
@click.option("--port", metavar="PORT", help="A port's name or folder, or stock:NAME.")
@options.shuffle
@options.swaps
@click.option(
    "--seed",
    type=options.SEED,
    default=1,
    show_default=True,
    help="A port's seed. With {seed}, it chooses the seeds.",
)
@options.rate
@options.timeout
@options.json_file
@options.html_file
@options.junit_file
@click.pass_context
def command(
    ctx: click.Context,
    /,
    files: tuple[str, ...],
    json_file: Path | None,
    html_file: Path | None,
    junit_file: Path | None,
    **given: Any,
) -> ExitStatus:
    """Check that decks are whole and fairly shuffled.

    They come from a FILE, from standard input (-), from what a COMMAND prints, or from a port.
    A COMMAND with {seed} in it gets a seed for each run, and is also checked for repeatability.
    The notation and the layout are found out from the text.
    """
    from deckcheck.cli.outputs import status_after_writing
    from deckcheck.reports.audit.junit import audit_junit
    from deckcheck.reports.audit.text import audit_lines
    from deckcheck.subjects.commands import seeded_command

    program = ctx.meta.get("program")
    kind = _kind_of_subject(files, program, given["port"])
    stated = [name for name in given if ctx.get_parameter_source(name) != ParameterSource.DEFAULT]
    if seeded := seeded_command(program or given["port"] or files[0]):
        kind, program, files = _SEEDED, seeded, ()
        stated = [name for name in stated if name != "port"]
    for name in stated:
        if name not in _OPTIONS_OF[kind]:
            fitting = " or ".join(kind for kind, names in _OPTIONS_OF.items() if name in names)
            raise click.UsageError(f"{_flag(name)} goes with {fitting}, not with {kind}", ctx)
    if kind == _PORT:
        results = _audit_port(given)
    else:
        words = [word for name in stated for word in _as_typed(name, given[name])]
        again = command_line(["deckcheck", "audit", *words, *(files or ["--", *(program or ())])])
        with offering_commands(again):
            results = _audit_text(kind, files, program, given, again)
    show(audit_lines(results))
    if results.unreadable:
        from deckcheck.audit.reading.lines import cannot_read

        remark(f"deckcheck: {results.subject}, {cannot_read(results.unreadable[0])}")
    junit = (junit_file, lambda: audit_junit(results))
    return status_after_writing(
        results.status, results, json=json_file, html=html_file, others=[junit]
    )


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _as_typed(name: str, value: object) -> list[str]:
    if value is True:
        return [_flag(name)]
    values = value if isinstance(value, tuple) else (value,)
    return [word for each in values for word in (_flag(name), str(each))]


def _kind_of_subject(files: tuple[str, ...], program: list[str] | None, port: str | None) -> str:
    if len(files) > 1:
        raise click.UsageError("expected one FILE; to run a program, put -- before it")
    kinds = [kind for kind, given in ((_FILE, files), (_COMMAND, program), (_PORT, port)) if given]
    if len(kinds) != 1:
        raise click.UsageError("expected one of FILE, - (standard input), -- COMMAND or --port")
    return kinds[0]


def _audit_text(
    kind: str, files: tuple[str, ...], program: list[str] | None, given: dict[str, Any], again: str
) -> "AuditResults":
    from deckcheck.audit.of_input import audit_text
    from deckcheck.audit.programs.answers import answers_from
    from deckcheck.audit.programs.command import audit_program
    from deckcheck.audit.programs.program import DEFAULT_OVERTIME, Limits, Program
    from deckcheck.audit.source import name_of, read_file

    reading = reading_of(given)
    if files == ("-",):
        return audit_text(read_file("-"), name_of("-"), reading, given["rate"], again)
    if not program:
        with progress("Reading") as advance:
            blocks = read_file(files[0], lambda done: advance(done, ""))
            return audit_text(blocks, name_of(files[0]), reading, given["rate"], again)
    limits = Limits(
        runs=given["runs"],
        decks=given["decks"],
        seconds=given["budget"],
        overtime=0 if given["budget"] else DEFAULT_OVERTIME,
        timeout=given["timeout"],
    )
    to_run = Program(arguments=program, input=answers_from(given["input"]))
    with progress("Running") as advance:
        if kind == _SEEDED:
            from deckcheck.subjects.auditing import audit_seeded_program

            return audit_seeded_program(
                to_run,
                limits,
                reading=reading,
                seed=given["seed"],
                rate=given["rate"],
                command=again,
                advance=advance,
            )
        return audit_program(
            to_run,
            limits,
            reading=reading,
            rate=given["rate"],
            vary_clock=not given["no_vary_clock"],
            command=again,
            advance=advance,
        )


def _audit_port(given: dict[str, Any]) -> "AuditResults":
    from deckcheck.subjects.auditing import audit_port
    from deckcheck.subjects.opening import SubjectOptions

    chosen = SubjectOptions(
        shuffle=given["shuffle"], swaps=given["swaps"], timeout=given["timeout"]
    )
    with progress("Shuffling") as advance:
        return audit_port(
            given["port"],
            chosen,
            decks=given["decks"],
            seed=given["seed"],
            rate=given["rate"],
            advance=advance,
        )
