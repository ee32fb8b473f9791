"""`deckcheck replay`: one scenario on one port, shown request by request."""

from collections.abc import Iterator

from deckcheck.matrix.checks.scenarios import step_by_step
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.model.scenario import Scenario
from deckcheck.matrix.opening import open_target
from deckcheck.matrix.ports.port import Port
from deckcheck.matrix.protocol import Hello, kind_of
from deckcheck.reports.failure_text import failure_lines
from deckcheck.support.errors import CannotCheck, ExitStatus
from deckcheck.support.text import command_line, here_document

Shown = tuple[list[str], ExitStatus]
"""Lines to print, and what they say about the port."""


def replay(scenario: Scenario, port: Port, *, by_hand: bool, timeout: float) -> Iterator[Shown]:
    _forms(scenario, Profile(port))  # Refused before the port is built, where that is known.
    try:
        with open_target(port, None, None, timeout) as target:
            for form in _forms(scenario, target.profile):
                if by_hand:
                    yield _commands(target, form), ExitStatus.NOTHING_WRONG
                else:
                    yield from _exchange(target, form)
    except PortFailed as failed:
        yield [f"FAIL {port.label}", *failure_lines(failed.failure), ""], ExitStatus.AT_FAULT


def _forms(scenario: Scenario, profile: Profile) -> list[Scenario]:
    port, needs = profile.port, sorted(scenario.needs)
    if scenario.shuffle in ("standard", "classic"):
        needs.append(f"the {scenario.shuffle} shuffle")
    kinds = filter(None, map(kind_of, scenario.requests))
    unserved = sorted({kind.verb for kind in kinds if not kind.capability} - port.served)
    if not port.has_driver:
        needs = ["a driver"]
    elif unserved:
        needs = [f"`{verb}`" for verb in unserved]
    elif forms := scenario.forms_for(profile):
        return forms
    raise CannotCheck(f"the scenario does not apply to {port.label}: it needs {', '.join(needs)}")


def _exchange(target: Target, scenario: Scenario) -> Iterator[Shown]:
    shuffle = f", {scenario.shuffle} shuffle" if scenario.shuffle else ""
    yield [f"# {target.name}{shuffle}: {scenario.title}"], ExitStatus.NOTHING_WRONG
    for request, answer, failure in step_by_step(target, scenario):
        yield [f"> {request}", *([str(answer)] if answer else [])], ExitStatus.NOTHING_WRONG
        if failure:
            yield [f"FAIL {target.name}", *failure_lines(failure), ""], ExitStatus.AT_FAULT
            return
    yield [f"pass {target.name}", ""], ExitStatus.NOTHING_WRONG


def _commands(target: Target, scenario: Scenario) -> list[str]:
    """A shell script that builds the port and feeds it the requests."""
    build = target.session.build
    manifest = build.port.manifest
    environment = [f"{name}={value}" for name, value in manifest.env.items()]
    prefix = ["env", *environment] if environment else []
    requests = [str(request) for request in (Hello(), *scenario.requests)]
    return [
        f"# {target.name}: a cached copy of its sources, so edit the originals".replace("\n", " "),
        command_line(["cd", str(build.folder)]),
        *(command_line(prefix + build.expand(command)) for command in manifest.commands.build),
        "# Run the driver, under a debugger if you like, on these requests",
        *here_document(command_line(prefix + build.expand(manifest.commands.run)), requests),
        "",
    ]
