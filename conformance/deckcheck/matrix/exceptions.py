"""The exceptions by which a check ends early."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deckcheck.matrix.protocol import Request
    from deckcheck.results.run import Failure


class PortFailed(Exception):
    """The port is at fault. `requests`, sent to a new driver, should show it again."""

    def __init__(self, failure: "Failure", requests: Sequence["Request"] = ()) -> None:
        super().__init__(failure.message)
        self.failure = failure
        self.requests = requests


class Stopped(Exception):
    """No more is asked of this port. The message says why."""


class Inconclusive(Exception):
    """The check does not apply to this port as it turns out to be. The message says why."""
