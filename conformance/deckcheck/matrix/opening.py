"""Starting one port for a command that works on it alone."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from deckcheck.matrix.checks.serving import as_it_serves
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import Inconclusive, Stopped
from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.ports.build import Build, built
from deckcheck.matrix.ports.port import MANIFEST, Port, find_port
from deckcheck.matrix.ports.toolchain import toolchain_of
from deckcheck.matrix.session import Session
from deckcheck.results.run import Shuffle
from deckcheck.support.errors import CannotCheck
from deckcheck.support.remarks import remark
from deckcheck.support.text import command_line


def warn_of_a_namesake(port: Port) -> None:
    here = Path(port.name)
    is_bare_name = port.argument == port.label
    if is_bare_name and (here / MANIFEST).exists() and here.resolve() != port.folder:
        remark(f"Taking the bundled port {port.name}. For the folder here, write ./{port.name}")


@contextmanager
def open_build(port: Port, *, for_lint: bool = False) -> Iterator[Build]:
    warn_of_a_namesake(port)
    toolchain = toolchain_of(port, for_lint=for_lint)
    if toolchain.problem:
        raise CannotCheck(f"{port.label} cannot be run: {toolchain.problem}")
    with built(port, toolchain) as build:
        yield build


@contextmanager
def open_target(
    port: str | Port,
    shuffle: Shuffle | None,
    swaps: int | None,
    timeout: float,
    needs: str | None = None,
) -> Iterator[Target]:
    port = find_port(port) if isinstance(port, str) else port
    if needs and shuffle is None and len(port.shuffles) > 1:
        remark("Taking the standard shuffle. For the port's own, add --shuffle classic.")
    shuffle = shuffle or port.shuffles[0]
    if shuffle not in port.shuffles:
        raise CannotCheck(f"{port.label} has no {shuffle} shuffle, only {port.shuffles[0]}")
    if needs and not port.claims(needs):
        raise CannotCheck(
            f"{port.label} does not claim the capability {needs}; `deckcheck audit --port` "
            "judges the fairness of any port"
        )
    if swaps is not None and Profile(port).shuffles[shuffle].swaps is None:
        raise CannotCheck(f"--swaps: the {shuffle} shuffle of {port.label} takes no such number")
    with open_build(port) as build:
        session = Session(build, timeout)
        try:
            profile = Profile(as_it_serves(port, session), build.generator_is_modelled())
            yield Target(session, profile, shuffle, swaps)
        except (Inconclusive, Stopped) as reason:
            raise CannotCheck(f"{port.label}: {reason}") from None
        finally:
            session.close()


def target_command(name: str, target: Target, more: Mapping[str, object]) -> str:
    """The command line that repeats a command on this target."""
    given = {"port": target.profile.port.argument, "shuffle": target.shuffle}
    options = (given | {"swaps": target.swaps} | dict(more)).items()
    words = [
        word for key, value in options if value is not None for word in (f"--{key}", str(value))
    ]
    return command_line(["deckcheck", name, *words])
