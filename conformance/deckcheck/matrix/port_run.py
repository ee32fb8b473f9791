"""One port's column of the matrix, a cell at a time."""

import contextlib
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from deckcheck.matrix.cells import run_cell
from deckcheck.matrix.checks.recorded import present_deals
from deckcheck.matrix.checks.serving import as_it_serves
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.diagnosis.diagnose import diagnose
from deckcheck.matrix.diagnosis.smallest import save, smallest_case
from deckcheck.matrix.exceptions import Inconclusive, PortFailed, Stopped
from deckcheck.matrix.folding import related_to_earlier
from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.ports.build import built, sources_digest
from deckcheck.matrix.ports.port import Port
from deckcheck.matrix.ports.toolchain import Toolchain, toolchain_of
from deckcheck.matrix.rows import Row
from deckcheck.matrix.session import INTERRUPTED, Session
from deckcheck.results.run import Cell, Column, Failure, SampleDeal, Settings, Shuffle, Status
from deckcheck.spec.notation import CODES, canonical
from deckcheck.support.text import clip, command_line

_SAMPLE_SEED = 42
_SAMPLE_CARDS = 3
_MOST_EXPLAINED = 3
# Every run keeps the deals for these seeds, so that `diff` can tell when they change.
_KEPT_SEEDS = (*range(1, 16), _SAMPLE_SEED, 1_000_003, 2**31 - 2)


@dataclass(frozen=True)
class Conditions:
    """How a run is carried out. None of this changes which requests are judged."""

    timeout: float = 10.0
    save_failures: Path | None = None
    explain: bool = True
    interrupted: threading.Event = field(default_factory=threading.Event)


def settings_arguments(settings: Settings) -> list[str]:
    """The options of `deckcheck run` that give these settings."""
    arguments = [word for pattern in settings.only for word in ("--only", pattern)]
    for name in ("shuffle", "seeds", "search", "search_seed", "decks"):
        if (value := getattr(settings, name)) != getattr(Settings(), name):
            arguments += [f"--{name.replace('_', '-')}", str(value)]
    return arguments


class PortRun(ExitStack):
    """Builds and starts the port when a cell first needs it, and stops it on leaving."""

    def __init__(self, port: Port, settings: Settings, conditions: Conditions) -> None:
        super().__init__()
        self.port = port
        self._settings = settings
        self._conditions = conditions
        self._cells: list[Cell] = []
        self._explained = 0

    @cached_property
    def toolchain(self) -> Toolchain:
        return toolchain_of(self.port)

    @cached_property
    def _started(self) -> tuple[Session, Profile] | Failure:
        try:
            build = self.enter_context(built(self.port, self.toolchain))
            modelled = build.generator_is_modelled()
        except PortFailed as failed:
            return failed.failure
        session = Session(build, self._conditions.timeout, self._conditions.interrupted)
        self.callback(session.close)
        with contextlib.suppress(Stopped):
            self.port = as_it_serves(self.port, session)
        return session, Profile(self.port, modelled)

    def cell(self, row: Row, on_progress: Callable[[float], None] = lambda _done: None) -> Cell:
        cell = self._cell(row, on_progress)
        self._cells.append(cell)
        return cell

    def _cell(self, row: Row, on_progress: Callable[[float], None]) -> Cell:
        def empty(status: Status, reason: str | None) -> Cell:
            identity = row.requirement.id
            return Cell(
                requirement=identity,
                shuffle=row.shuffle,
                status=status,
                comparisons=0,
                reason=reason,
            )

        if reason := self.port.not_claimed(row.requirement, row.shuffle):
            return empty("not claimed", reason)
        if self._conditions.interrupted.is_set():
            return empty("not run", INTERRUPTED)
        if self.toolchain.problem:
            return empty("not run", self.toolchain.problem)
        if isinstance(self._started, Failure):
            if self._conditions.interrupted.is_set():
                return empty("not run", INTERRUPTED)
            if any(cell.failure for cell in self._cells):
                return empty("not run", "the port does not build")
            failure = replace(self._started, repeat=self._command_for(None))
            return replace(empty("fail", None), failure=failure)
        # Starting the driver may have shown that it serves the shuffle alone.
        if reason := self.port.not_claimed(row.requirement, row.shuffle):
            return empty("not claimed", reason)
        target = self._target(row.shuffle)
        target.on_progress = on_progress
        cell, failed = run_cell(target, row, self._settings)
        if cell.failure is None:
            return cell
        failure = replace(cell.failure, repeat=self._command_for(row))
        if cell.status == "fail":
            cell = related_to_earlier(cell, self._cells)
        is_first = cell.status == "fail" and not (cell.follows_from or cell.check_after)
        if is_first and failed and self._conditions.explain and self._explained < _MOST_EXPLAINED:
            self._explained += 1
            failure = self._explain(row, failure, failed)
        return replace(cell, failure=failure)

    def _target(self, shuffle: Shuffle | None, *, apart: bool = False) -> Target:
        assert not isinstance(self._started, Failure)
        session, profile = self._started
        if apart:
            session = session.sibling()
            self.callback(session.close)
        return Target(session, profile, shuffle or self.port.shuffles[0])

    def _command_for(self, row: Row | None) -> str:
        settings = self._settings
        if row is not None:
            settings = replace(settings, only=(row.requirement.id,), shuffle=row.shuffle)
        return command_line(["deckcheck", "run", self.port.argument, *settings_arguments(settings)])

    def _explain(self, row: Row, failure: Failure, failed: PortFailed) -> Failure:
        requirement = row.requirement.id
        target = self._target(row.shuffle, apart=True)
        if failure.kind in ("mismatch", "invariant", "crash", "unsupported"):
            with contextlib.suppress(PortFailed, Stopped, Inconclusive):
                diagnosis = diagnose(target, requirement, failure) or failure.diagnosis
                failure = replace(failure, diagnosis=diagnosis)
            target.session.close()
        if not failed.requests or failure.kind == "unsupported":
            return failure
        try:
            smallest = smallest_case(target, failed, requirement)
        except Stopped:
            return failure
        if smallest is None:
            # It may need all that went before it, so only the same run is sure to repeat it.
            return replace(failure, repeat=self._command_for(None))
        path = save(smallest, requirement, self._conditions.save_failures)
        repeat = command_line(["deckcheck", "replay", str(path), self.port.argument])
        return replace(failure, smallest=smallest, repeat=repeat)

    def column(self, *, required: bool) -> Column:
        """The cells run so far."""
        can_deal = any(cell.status == "pass" for cell in self._cells) and not any(
            cell.failure and cell.failure.kind in ("crash", "hang", "flood") for cell in self._cells
        )
        shuffles = [name for name in self.port.shuffles if self._settings.shuffle in (None, name)]
        wanted = shuffles or self.port.shuffles
        deals = {name: kept for name in wanted if can_deal and (kept := self._kept_deals(name))}
        return Column(
            port=self.port.name,
            variant=self.port.variant,
            language=self.port.manifest.language,
            reference=self.port.manifest.reference,
            sources=sources_digest(self.port),
            toolchain=self.toolchain.versions,
            not_run=self.toolchain.problem,
            required=required,
            cells=tuple(self._cells),
            sample=next(map(self._sample, deals, deals.values()), None),
            deals=deals,
        )

    def _kept_deals(self, shuffle: Shuffle) -> dict[str, tuple[str, ...]]:
        """Empty if the port does not deal whole decks."""
        try:
            deals = present_deals(self._target(shuffle), _KEPT_SEEDS)
        except (PortFailed, Stopped):
            return {}
        return {str(seed): tuple(map(canonical, decks)) for seed, decks in deals.items()}

    def _sample(self, shuffle: Shuffle, deals: dict[str, tuple[str, ...]]) -> SampleDeal:
        cards = deals[str(_SAMPLE_SEED)][0].split()[:_SAMPLE_CARDS]
        gaps = self.port.manifest.layout.hand.gaps(len(cards))
        native = self.port.notation.write([CODES[card] for card in cards], gaps)
        return SampleDeal(
            shuffle=shuffle, seed=str(_SAMPLE_SEED), native=clip(native, 200), cards=tuple(cards)
        )
