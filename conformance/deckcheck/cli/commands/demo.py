import click

from deckcheck.support.errors import CannotCheck, ExitStatus
from deckcheck.support.remarks import remark


@click.command("demo", context_settings={"allow_interspersed_args": False})
@click.argument("port")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[ARG]...")
def command(port: str, arguments: tuple[str, ...]) -> ExitStatus:
    """Build and run a port's demo.

    All that follows PORT goes to the demo, which has the terminal to itself.
    """
    import os
    import signal
    import subprocess

    from deckcheck.matrix.opening import open_build
    from deckcheck.matrix.ports.port import MANIFEST, find_port
    from deckcheck.support.processes import describe_exit

    found = find_port(port)
    if found.manifest.commands.demo is None:
        raise CannotCheck(f"{found.label} has no demo: its {MANIFEST} has no commands.demo")
    with open_build(found) as build:
        passed_on = arguments[1:] if arguments[:1] == ("--",) else arguments
        demo = [*build.expand(found.manifest.commands.demo), *passed_on]
        try:
            status = subprocess.run(demo, env=os.environ | found.manifest.env).returncode
        except OSError as error:
            raise build.cannot_start(demo, error) from None
    if status == 0 or -status == getattr(signal, "SIGPIPE", None):
        return ExitStatus.NOTHING_WRONG
    remark(f"deckcheck: the demo {describe_exit(status)}")
    return ExitStatus.NOT_CHECKED if status == ExitStatus.NOT_CHECKED else ExitStatus.AT_FAULT
