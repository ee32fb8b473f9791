"""What `demo --all` shows of each port."""

from typing import Literal

from msgspec import Struct

from deckcheck.results.run import Cell, Shuffle
from deckcheck.support.errors import ExitStatus


class DemoOutput(Struct, frozen=True, kw_only=True):
    command: str
    """The command that runs this demo alone."""
    text: str
    """What it printed, kept as it came; each report makes it safe in its own way."""
    is_page: bool
    """The text is a web page."""
    seeded: bool
    """The manifest says how to give the demo a seed."""


class PortDemo(Struct, frozen=True, kw_only=True):
    port: str
    language: str
    description: str
    start_order: tuple[str, ...]
    """In canonical notation."""
    spellings: dict[str, str]
    """A few cards, each with the port's spelling of it."""
    shuffle: Shuffle
    algorithm: str | None
    generator: str | None
    swaps: int | None
    exact: Cell | None = None
    """The result of the check for exact fairness."""
    sampled: Cell | None = None
    """The result of the check on a sample of decks."""
    output: DemoOutput | None = None
    not_run: str | None = None
    """Why there is no output, if that is not the port's fault."""
    fault: str | None = None
    """Why the port could not be built, or how its demo failed."""


class DemoResults(Struct, frozen=True, kw_only=True):
    kind: Literal["demo"] = "demo"
    command: str
    seed: str
    ports: tuple[PortDemo, ...]
    all_required: bool
    """The ports were asked for by name, so leaving one out is an error."""

    @property
    def exit_status(self) -> ExitStatus:
        """A biased shuffle is something to show here, not a fault."""
        if any(port.fault for port in self.ports):
            return ExitStatus.AT_FAULT
        ran = [port.output is not None for port in self.ports]
        enough = all(ran) if self.all_required else any(ran)
        return ExitStatus.NOTHING_WRONG if enough else ExitStatus.NOT_CHECKED
