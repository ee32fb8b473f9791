"""Checks that every command line passes before its command does any work.

They need no help from a command. An option made by `options.report_file` is an output, and every
other value that names a file, a folder or a port is an input.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from deckcheck.cli.options import OutputFile, OutputFolder


class Guarded(click.Command):
    """Stands in for a subcommand while its arguments are parsed."""

    def __init__(self, command: click.Command) -> None:
        super().__init__(command.name)
        self._command = command

    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: Any,
    ) -> click.Context:
        ctx = self._command.make_context(info_name, list(args), parent, **extra)
        _refuse_repeated_options(ctx, args)
        _refuse_overwriting(ctx)
        return ctx


def _refuse_repeated_options(ctx: click.Context, args: list[str]) -> None:
    """Click would keep the last value and drop the others without a word."""
    _, _, as_typed = ctx.command.make_parser(ctx).parse_args(list(args))
    for option, times in Counter(as_typed).items():
        if not isinstance(option, click.Option) or option.multiple or option.is_flag:
            continue
        if times > 1 and not option.count:
            problem = f"{_name(option)} is given {times} times, but takes only one value"
            raise click.UsageError(problem, ctx)


def _refuse_overwriting(ctx: click.Context) -> None:
    files, folders = _paths(ctx, OutputFile), _paths(ctx, OutputFolder)
    if files:
        from deckcheck.subjects.overwriting import refuse_overwriting

        # A command that takes `-- COMMAND` keeps those words in `meta`.
        refuse_overwriting(files, folders, [*_other_values(ctx), *ctx.meta.get("program", ())])


def _paths(ctx: click.Context, kind: type[click.Path]) -> dict[str, Path]:
    return {
        _name(option): path
        for option in ctx.command.params
        if isinstance(option.type, kind) and (path := ctx.params.get(option.name or ""))
    }


def _other_values(ctx: click.Context) -> Iterator[str]:
    for parameter in ctx.command.params:
        if not isinstance(parameter.type, OutputFile | OutputFolder | click.Choice):
            given = ctx.params.get(parameter.name or "")
            values = given if isinstance(given, tuple | list) else [given]
            yield from (str(value) for value in values if isinstance(value, str | Path))


def _name(option: click.Parameter) -> str:
    return max(option.opts, key=len)
