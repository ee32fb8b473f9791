"""`deckcheck demo`: one port's demo, or all of them side by side."""

import signal
from pathlib import Path

import click
from click.core import ParameterSource

from deckcheck.cli import console, options
from deckcheck.support.errors import ExitStatus
from deckcheck.support.remarks import remark

_OPTIONS_OF_ALL = {"seed": "--seed", "timeout": "--timeout", "html_file": "--html"}


class _DemoCommand(click.Command):
    """What follows PORT belongs to the demo. With `--all`, options may come anywhere."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.allow_interspersed_args = "--all" in args and args[0].startswith("-")
        return super().parse_args(ctx, args)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["(PORT [ARG]... | --all [OPTIONS] [PORT]...)"]


@click.command("demo", cls=_DemoCommand)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@click.option("--all", "side_by_side", is_flag=True, help="Show the ports side by side.")
@click.option("--seed", type=options.SEED, default=42, show_default=True, help="For every demo.")
@options.timeout
@options.html_file
@click.pass_context
def command(
    ctx: click.Context,
    /,
    arguments: tuple[str, ...],
    side_by_side: bool,
    seed: int,
    timeout: float,
    html_file: Path | None,
) -> ExitStatus:
    """Run a port's demo, or show every port's side by side.

    All that follows PORT goes to the demo, which has the terminal to itself. With --all, each
    bundled port, or each one named, is shown with its start order, its spelling, its shuffle and
    whether that is fair.
    """
    if side_by_side:
        return _show_all(arguments, seed, timeout, html_file)
    for name, option in _OPTIONS_OF_ALL.items():
        if ctx.get_parameter_source(name) != ParameterSource.DEFAULT:
            raise click.UsageError(f"{option} goes with --all; a demo's own options follow PORT")
    if not arguments:
        raise click.UsageError("expected a PORT, or --all")
    return _run_one(*arguments)


def _show_all(names: tuple[str, ...], seed: int, timeout: float, html: Path | None) -> ExitStatus:
    from deckcheck.cli.outputs import status_after_writing
    from deckcheck.matrix.demos import run_all
    from deckcheck.matrix.ports.choosing import choose_ports
    from deckcheck.reports.demo_text import demo_lines

    ports = choose_ports(names)
    with console.progress("Checking the shuffles") as advance:
        results = run_all(ports, seed, timeout, named=bool(names), on_progress=advance)
    console.show(demo_lines(results))
    return status_after_writing(results.exit_status, results, html=html)


def _run_one(port: str, *arguments: str) -> ExitStatus:
    from deckcheck.matrix.demos import run_in_terminal
    from deckcheck.matrix.ports.port import find_port
    from deckcheck.support.processes import describe_exit

    status = run_in_terminal(
        find_port(port), arguments[1:] if arguments[:1] == ("--",) else arguments
    )
    if status == 0 or -status == getattr(signal, "SIGPIPE", None):
        return ExitStatus.NOTHING_WRONG
    remark(f"deckcheck: the demo {describe_exit(status)}")
    return ExitStatus.NOT_CHECKED if status == ExitStatus.NOT_CHECKED else ExitStatus.AT_FAULT
