"""One test's result, and how the false-alarm rate is divided among tests."""

from collections.abc import Iterable
from math import log
from typing import NamedTuple

from deckcheck.stats.draws import Method
from deckcheck.stats.kinds import Kind
from deckcheck.stats.views import AS_DEALT, View


class Outcome(NamedTuple):
    kind: Kind
    statistic: float
    expected: float
    log_p: float
    """Never below the logarithm of the true chance."""
    share: float
    """This test's share of the false-alarm rate; only a relative weight before `allot`."""
    text: str
    of: str = ""
    """What completes the kind's title, such as the name of a hand."""
    method: Method | None = None
    """For a test of recovered draws, the algorithm that was supposed."""
    view: View = AS_DEALT
    shared: bool = False
    """The test needs no start order, so it holds for every view on the same basis."""

    @property
    def title(self) -> str:
        title = self.kind.value.format(self.of)
        return f"{title} ({self.method.value})" if self.method else title

    @property
    def strength(self) -> float:
        """How far past its threshold the test is, on a log scale. It fails from 0 up."""
        return log(self.share) - self.log_p

    @property
    def failed(self) -> bool:
        return self.strength >= 0


def allot(outcomes: Iterable[Outcome], view: View, budget: float) -> list[Outcome]:
    """Divide `budget` among tests by weight. Which tests exist must not depend on the cards."""
    outcomes = list(outcomes)
    total = sum(outcome.share for outcome in outcomes)
    return [each._replace(share=budget * each.share / total, view=view) for each in outcomes]
