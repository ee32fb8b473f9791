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


def about(expected: float) -> str:
    """A number that chance gives, to the precision that a reader needs."""
    if expected < 0.01:
        return "almost none"
    return f"about {expected:,.0f}" if expected >= 20 else f"about {expected:.2g}"


def times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"


def how_often(count: int, decks: int, once_a_deck: bool = True) -> str:
    if once_a_deck:
        return f"in {count:,} of {decks:,} decks"
    return f"a total of {times(count)} in {decks:,} decks"


def averages(seen: float, expected: float) -> tuple[str, str]:
    """Two averages, with enough decimals to tell them apart."""
    decimals = next((d for d in range(1, 6) if abs(seen - expected) >= 10 ** (1 - d)), 6)
    return f"{seen:,.{decimals}f}", f"{expected:,.{decimals}f}"
