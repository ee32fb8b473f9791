from pathlib import Path
from typing import TYPE_CHECKING

import click

from deckcheck.cli import console, options
from deckcheck.support.errors import CannotCheck, ExitStatus
from deckcheck.support.remarks import remark

if TYPE_CHECKING:
    from deckcheck.matrix.checks.target import Target
    from deckcheck.matrix.model.scenario import Scenario
    from deckcheck.matrix.ports.port import Port


@click.command("replay")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.argument("ports", nargs=-1, metavar="[PORT]...")
@click.option(
    "--commands",
    is_flag=True,
    help="Print the build and run commands and the bare requests, to feed a port by hand.",
)
@options.timeout
def command(file: Path, ports: tuple[str, ...], commands: bool, timeout: float) -> ExitStatus:
    """Run a scenario file and show the exchange.

    The default is every bundled port that the scenario applies to.
    """
    from deckcheck.matrix.model.profile import Profile
    from deckcheck.matrix.model.scenario_file import read_scenario
    from deckcheck.matrix.ports.choosing import choose_ports

    scenario = read_scenario(file)
    statuses = []
    for port in choose_ports(ports):
        try:
            if not scenario.forms_for(Profile(port)):
                raise CannotCheck(_does_not_apply(scenario, port))
            statuses.append(_on_port(scenario, port, commands, timeout))
        except CannotCheck as error:
            remark(f"deckcheck: {error}" if ports else f"Left out: {error}")
            statuses += [ExitStatus.NOT_CHECKED] * bool(ports)
    if ExitStatus.AT_FAULT in statuses:
        return ExitStatus.AT_FAULT
    return max(statuses, default=ExitStatus.NOT_CHECKED)


def _does_not_apply(scenario: "Scenario", port: "Port") -> str:
    needs = sorted(scenario.needs)
    needs += [f"the {scenario.shuffle} shuffle"] * (scenario.shuffle in ("standard", "classic"))
    return f"the scenario does not apply to {port.label}: it needs {', '.join(needs)}"


def _on_port(scenario: "Scenario", port: "Port", commands: bool, timeout: float) -> ExitStatus:
    from deckcheck.matrix.exceptions import PortFailed
    from deckcheck.matrix.opening import open_target
    from deckcheck.reports.failure_text import failure_lines

    status = ExitStatus.NOTHING_WRONG
    try:
        with open_target(port, None, None, timeout) as target:
            if not (forms := scenario.forms_for(target.profile)):
                raise CannotCheck(_does_not_apply(scenario, port))
            for form in forms:
                if commands:
                    console.show(_by_hand(target, form))
                elif not _show_exchange(target, form):
                    status = ExitStatus.AT_FAULT
    except PortFailed as failed:
        console.show([f"FAIL {port.label}", *failure_lines(failed.failure), ""])
        return ExitStatus.AT_FAULT
    return status


def _show_exchange(target: "Target", scenario: "Scenario") -> bool:
    from deckcheck.matrix.checks.scenarios import step_by_step
    from deckcheck.reports.failure_text import failure_lines

    shuffle = f", {scenario.shuffle} shuffle" if scenario.shuffle else ""
    console.show([f"# {target.name}{shuffle}: {scenario.title}"])
    for request, answer, failure in step_by_step(target, scenario):
        console.show([f"> {request}", *([str(answer)] if answer else [])])
        if failure:
            console.show([f"FAIL {target.name}", *failure_lines(failure), ""])
            return False
    console.show([f"pass {target.name}", ""])
    return True


def _by_hand(target: "Target", scenario: "Scenario") -> list[str]:
    from deckcheck.support.text import command_line

    build = target.session.build
    manifest = build.port.manifest
    environment = [f"{name}={value}" for name, value in manifest.env.items()]
    prefix = ["env", *environment] if environment else []
    # No request may end the here-document, or the shell would run those after it.
    end = "END"
    requests = list(map(str, scenario.requests))
    while end in requests:
        end += "_"
    return [
        f"# {target.name}: a cached copy of its sources, so edit the originals".replace("\n", " "),
        command_line(["cd", str(build.folder)]),
        *(command_line(prefix + build.expand(command)) for command in manifest.commands.build),
        "# Run the driver, under a debugger if you like, on these requests",
        f"{command_line(prefix + build.expand(manifest.commands.run))} <<'{end}'",
        "hello",
        *requests,
        end,
        "",
    ]
