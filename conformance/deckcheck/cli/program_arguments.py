"""Commands that take `-- COMMAND...`."""

import click


class TakesProgram(click.Command):
    """Keeps the words after `--` in `ctx.meta["program"]`, since click forgets where it stood."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if "--" in args:
            at = args.index("--")
            args, ctx.meta["program"] = args[:at], args[at + 1 :]
        return super().parse_args(ctx, args)
