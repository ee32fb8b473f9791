"""The `deckcheck` command. Each subcommand is a module of `commands`.

Those modules import the engine inside their functions, which keeps `--help` and `list` quick.
"""

import importlib
import os
import pkgutil
import signal
import sys
from types import FrameType
from typing import NoReturn

import click

from deckcheck.cli import commands
from deckcheck.cli.console import show
from deckcheck.cli.guards import Guarded
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.support.errors import CannotCheck, ExitStatus
from deckcheck.support.remarks import remark
from deckcheck.support.streams import prepare_streams

_COMMANDS_BY_TASK = {
    "Check a program, or a file of deals": ("audit", "normalize"),
    "Compare ports": ("run", "list", "demo"),
    "Add a port": ("new-port", "replay"),
    "Keep the same deals for the same seeds": ("identify", "compare", "record", "deal"),
    "Grade a class": ("grade",),
    "Measure a port's shuffle on a small hand": ("tally", "prove"),
    "Work with saved results": ("diff", "merge"),
}
_LONGEST_SUMMARY = 100


class _Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(commands.__path__)
        return [module.name.replace("_", "-") for module in modules]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        return name, Guarded(command) if command else None, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        commands = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        width = max(map(len, commands))
        listed = {name for names in _COMMANDS_BY_TASK.values() for name in names}
        others = tuple(name for name in commands if name not in listed)
        for task, names in {**_COMMANDS_BY_TASK, "Other commands": others}.items():
            rows = [
                (name.ljust(width), command.get_short_help_str(_LONGEST_SUMMARY))
                for name in names
                if (command := commands.get(name))
            ]
            if rows:
                with formatter.section(task):
                    formatter.write_dl(rows)


def _print_version(ctx: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        from deckcheck import __version__

        click.echo(f"deckcheck {__version__}")
        ctx.exit()


@click.group(cls=_Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version and exit.",
)
def deckcheck() -> None:
    """Check that a card-dealing program is right, and that its shuffle is fair.

    Exit status: 0 nothing wrong was found, 1 the subject is at fault, 2 the check could not be
    made, 130 interrupted.
    """


def _interrupt(_signal: int, _frame: FrameType | None) -> NoReturn:
    raise KeyboardInterrupt


def _status_of(arguments: list[str]) -> int:
    """Run the command line. Click's own `main` would turn a closed pipe into status 1."""
    try:
        with deckcheck.make_context("deckcheck", arguments) as context:
            return int(deckcheck.invoke(context) or ExitStatus.NOTHING_WRONG)
    except click.exceptions.Exit as early:
        return early.exit_code
    except click.ClickException as error:
        error.show()
        return ExitStatus.NOT_CHECKED
    except CannotCheck as error:
        remark(f"deckcheck: {error}")
        return ExitStatus.NOT_CHECKED
    except BrokenPipeError:
        return ExitStatus.NOTHING_WRONG
    except KeyboardInterrupt:
        remark("Interrupted.")
        return ExitStatus.INTERRUPTED
    except PortFailed as failed:
        from deckcheck.reports.failure_text import failure_lines

        show(["FAIL: the port is at fault", *failure_lines(failed.failure)])
        return ExitStatus.AT_FAULT


def main() -> NoReturn:
    prepare_streams()
    # Ports have process groups of their own, so we must survive the signal to stop them.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), _interrupt)
    # No step gains from threaded BLAS, whose idle threads spin on the cores that ports need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.exit(_status_of(sys.argv[1:]))
