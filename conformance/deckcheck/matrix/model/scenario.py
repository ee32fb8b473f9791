"""A scenario: requests, and what is expected of each."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.protocol import (
    AnswerStatus,
    AssertFull,
    ContainsCard,
    CountCards,
    DealCards,
    DealHands,
    Hello,
    LoadDeck,
    Malformed,
    NameCard,
    NewDeck,
    Request,
    SetSeed,
    ShowDeck,
    ShowDraws,
    ShowOutputs,
    ShowState,
    ShuffleDeck,
    TallyOrders,
    parse_request,
)


@dataclass(frozen=True)
class Step:
    """A request and what is expected of it. What is not stated, the reference says."""

    request: Request
    status: str | None = None
    text: str | None = None
    cards: tuple[int, ...] | None = None
    line: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Scenario:
    title: str
    steps: tuple[Step, ...]
    checks: tuple[str, ...] = ()
    shuffle: str | None = None
    needs: frozenset[str] = frozenset()
    any_order: bool = False
    path: Path | None = None

    @staticmethod
    def of_requests(
        title: str, requests: Iterable[Request], *, any_order: bool = False
    ) -> "Scenario":
        return Scenario(title, tuple(map(Step, requests)), any_order=any_order)

    @property
    def requests(self) -> list[Request]:
        return [step.request for step in self.steps]

    @property
    def may_abort(self) -> bool:
        last = self.steps[-1]
        return last.status == AnswerStatus.ABORT or (
            last.status is None and last.request == AssertFull()
        )

    def forms_for(self, profile: Profile) -> list["Scenario"]:
        """The scenario as this port runs it: not at all, once, or once for each shuffle."""
        if not self.needs <= profile.traits:
            return []
        if self.shuffle is None:
            return [self]
        return [
            replace(self, shuffle=name, steps=tuple(_for_shuffle(s, name) for s in self.steps))
            for name in profile.shuffles
            if self.shuffle in (name, "each")
        ]

    def as_served_by(self, profile: Profile) -> "Scenario | None":
        """What is left for a driver that serves only part of the core, if anything.

        `load` stands in for `new`, and `show` for dealing. Such a driver is not asked to refuse.
        """
        port = profile.port
        if port.serves_whole_core:
            return self
        steps, mark_is_as_written = [], True
        for step in self.steps:
            request = step.request
            if isinstance(request, Malformed) or step.status == AnswerStatus.BAD_REQUEST:
                continue
            if port.serves(type(request)):
                uses_mark = isinstance(request, DealCards | DealHands | CountCards | ContainsCard)
                steps.append(Step(request) if uses_mark and not mark_is_as_written else step)
            elif isinstance(request, NewDeck):
                steps.append(replace(step, request=LoadDeck(profile.cards_of(request))))
            elif isinstance(request, DealCards | DealHands):
                steps.append(Step(ShowDeck(), line=step.line))
                mark_is_as_written = False
            elif not request.only_looks:
                return None
        return replace(self, steps=tuple(steps)) if steps else None

    def needs_new_driver(self) -> bool:
        """Whether it relies on the empty deck or unseeded generators that a driver starts with."""
        has_deck, seeded = False, set()
        for step in self.steps:
            if step.status in (AnswerStatus.BAD_REQUEST, AnswerStatus.UNSUPPORTED):
                continue
            match step.request:
                case NewDeck() | LoadDeck():
                    has_deck = True
                case SetSeed(shuffle):
                    seeded.add(shuffle)
                case ShowState() | ShowOutputs() | ShowDraws() if "standard" not in seeded:
                    return True
                case ShuffleDeck(shuffle) | TallyOrders(shuffle) if shuffle not in seeded:
                    return True
                case (
                    Hello() | NameCard() | TallyOrders() | ShowState() | ShowOutputs() | ShowDraws()
                ):
                    pass
                case _ if not has_deck:
                    return True
        return False


def _for_shuffle(step: Step, name: str) -> Step:
    return replace(step, request=parse_request(str(step.request).replace("{shuffle}", name)))
