"""A series of runs of a program, audited until there are enough deals or a fault is certain."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from msgspec import structs

from deckcheck.audit.of_input import TextAudit
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.programs.program import (
    DEFAULT_DECKS,
    DEFAULT_RUNS,
    Limits,
    Program,
    ProgramFailed,
    VariablesOfRun,
    no_variables,
)
from deckcheck.audit.programs.prompts import Prompts
from deckcheck.audit.programs.repeats import RunRepeats
from deckcheck.audit.programs.running import Runner, outputs
from deckcheck.audit.programs.working_files import WorkingFiles
from deckcheck.audit.reading.sample import NoCards, take_sample
from deckcheck.audit.source import Block, blocks_of
from deckcheck.results.audit import AuditResults
from deckcheck.stats.reach import deals_needed
from deckcheck.stats.shape import Shape
from deckcheck.support.activities import Advance
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import counted

_SEEDING_SHARE = 0.05
"""The part of the false-alarm rate that goes to repeats among runs. Two series may divide it."""
_DECKS_WORTH_OVERTIME = 500
"""So many show another common mistake, sorting with a random comparator."""
_ENOUGH_BROKEN_DECKS = 100
_ENOUGH_IDENTICAL_OUTPUTS = 6
_FEWEST_BYTES_FOR_A_DEAL, _MOST_BYTES_FOR_A_DEAL = 40_000, 200_000


@dataclass(frozen=True, kw_only=True)
class Job:
    """What all the series of one audit have in common."""

    program: Program
    limits: Limits
    reading: ReadOptions
    rate: float
    command: str
    advance: Advance
    prompts: Prompts
    files: WorkingFiles
    began: float
    examples: Sequence[bytes] = ()
    """Output to base the reading on, where the program's own runs are all alike."""

    def audit_of(self, blocks: Iterator[Block], rate: float, stop_early: bool = False) -> TextAudit:
        examples = self.blocks_of(self.examples) if self.examples else None
        sample = take_sample(blocks, self.program.title, examples)
        return TextAudit(sample, self.reading, rate, stop_early=stop_early)

    def blocks_of(self, printed: Sequence[bytes]) -> Iterator[Block]:
        for run, output in enumerate(printed, 1):
            yield from blocks_of([output], self.program.title, run)

    def repeats_for(self, shape: Shape) -> RunRepeats:
        return RunRepeats(shape, self.rate * _SEEDING_SHARE / 2)

    def limits_left(self, times: int = 1, *, alone: bool = False) -> Limits:
        """The limits on a further series, which gets at least half of the time.

        It may take so many `times` the runs or decks that were asked for.
        """
        runs, decks, total = self.limits.runs, self.limits.decks, self.limits.total_seconds
        return replace(
            self.limits,
            runs=runs and runs * times,
            decks=decks and decks * times,
            seconds=total and max(total - (time.monotonic() - self.began), total / 2),
            at_once=1 if alone or self.files.written else self.limits.at_once,
        )


@dataclass(frozen=True, kw_only=True)
class Series:
    results: AuditResults
    """With no verdict on the seeding."""
    shape: Shape
    repeats: RunRepeats
    failure: ProgramFailed | None
    bytes_a_deal: int


class IdenticalOutputs:
    """Counts the runs that begin with the same text as the run before."""

    def __init__(self) -> None:
        self.count = 0
        self._last = Block(b"")

    def add(self, block: Block) -> None:
        if block.data and block.run != self._last.run:
            self.count += block.data == self._last.data
            self._last = block

    @property
    def are_most(self) -> bool:
        return self.count >= max((self._last.run or 0) / 2, 1)


def run_series(
    job: Job,
    limits: Limits,
    variables: VariablesOfRun = no_variables,
    *,
    first_deals_only: bool = False,
    at_least: int = 0,
    identical: IdenticalOutputs | None = None,
) -> Series:
    """Unless the limits forbid it or a fault is certain sooner, test `at_least` so many deals."""
    for impatient in (limits.runs is None, False):
        with closing(Runner(job.program, limits, job.prompts, variables, job.files)) as runner:
            collector = _Collector(job, limits, runner, impatient, identical or IdenticalOutputs())
            series = collector.collect(first_deals_only, at_least)
        # Deals of very few cards can be identical by chance.
        if series.repeats.too_many or series.results.status or not collector.gave_up:
            break
    return series


class _Collector:
    """Feeds a runner's output to an audit, and tells the runner when to stop."""

    def __init__(
        self, job: Job, limits: Limits, runner: Runner, impatient: bool, identical: IdenticalOutputs
    ) -> None:
        self._identical = identical
        self._job, self._limits, self._runner, self._impatient = job, limits, runner, impatient
        self.gave_up = False
        """Runs printed the same text so often that it seemed pointless to go on."""
        self._bytes = self._decks = 0
        self._runs_wanted = limits.runs or limits.decks or DEFAULT_RUNS
        self._decks_wanted = limits.decks or (None if limits.runs else DEFAULT_DECKS)
        self._run_began_at = (0, 0)

    def collect(self, first_deals_only: bool, at_least: int) -> Series:
        try:
            return self._collect(first_deals_only, at_least)
        except CannotCheck as error:
            raise self._why_it_failed(error) from None

    def _collect(self, first_deals_only: bool, at_least: int) -> Series:
        job, runner = self._job, self._runner
        rate = job.rate * (1 - _SEEDING_SHARE)
        stop_early = not (self._limits.runs or self._limits.decks)
        text = job.audit_of(self._blocks(), rate, stop_early)
        audit = text.audit
        repeats = job.repeats_for(audit.shape)
        audit.on_first_deal = lambda _run, cards: repeats.add(cards)
        audit.first_deals_only = first_deals_only
        # At half the rate, to allow for the parts that go to seeding and to early looks.
        needed = max(deals_needed(audit.shape, job.rate / 2) or 0, at_least) if stop_early else 0

        def after_each() -> None:
            self._decks = audit.tested if first_deals_only else audit.decks
            if 0 < audit.tested < needed:
                self._runs_wanted = max(self._runs_wanted, runner.runs + needed - audit.tested)
            if audit.tested and needed:
                runner.allow_time_for(audit.tested / needed, audit.tested / _DECKS_WORTH_OVERTIME)
            self._stop_if_there_are_enough()
            if stop_early and (audit.certain or audit.broken_count >= _ENOUGH_BROKEN_DECKS):
                runner.enough = True
            if repeats.certain and not self._limits.runs:
                runner.enough = True

        text.read(after_each)
        audit.complete &= not runner.interrupted
        if audit.complete and not (runner.cut_short or runner.failure):
            audit.note_runs_before(runner.runs + 1)
        results = text.results(job.command, runs_repeat=repeats.too_many)
        notes = (*results.read.notes, *self._notes(results))
        return Series(
            results=structs.replace(
                results,
                read=structs.replace(results.read, runs=runner.runs, notes=notes),
                fairness=structs.replace(results.fairness, rate=job.rate),
            ),
            shape=audit.shape,
            repeats=repeats,
            failure=runner.failure,
            bytes_a_deal=self._bytes // max(audit.decks, 1),
        )

    def _why_it_failed(self, error: CannotCheck) -> BaseException:
        """Output that cannot be read is often only the sign of what went wrong with the run."""
        runner = self._runner
        runner.close()
        if runner.interrupted:
            return KeyboardInterrupt()
        if runner.failure:
            return runner.failure
        if isinstance(error, NoCards):
            return self._job.prompts.missing_input("it deals") or error
        return error

    def _blocks(self) -> Iterator[Block]:
        runner, identical = self._runner, self._identical
        for block in runner.blocks():
            self._bytes += len(block.data)
            identical.add(block)
            # The reader samples many runs before it reports any deal, and they may be slow.
            is_stuck = identical.are_most and identical.count >= _ENOUGH_IDENTICAL_OUTPUTS
            if self._impatient and is_stuck:
                self.gave_up = runner.enough = True
            self._stop_if_there_are_enough()
            yield block

    def _stop_if_there_are_enough(self) -> None:
        runner, decks = self._runner, self._decks
        if self._run_began_at[0] != runner.runs:
            self._run_began_at = runner.runs, decks
        if self._decks_wanted is None and decks - self._run_began_at[1] >= DEFAULT_DECKS:
            runner.enough_of_run = runner.runs
        by_decks = decks / self._decks_wanted if self._decks_wanted else 0
        runner.enough |= by_decks >= 1
        runner.last_run = self._runs_wanted
        done = max(by_decks, runner.runs / self._runs_wanted, runner.time_spent)
        step = counted(runner.runs, "run") + (f", {counted(decks, 'deck')}" if decks else "")
        self._job.advance(min(done, 1), step)

    def _notes(self, results: AuditResults) -> Iterator[str]:
        runner = self._runner
        if results.at_fault:
            return
        if runner.out_of_time:
            yield "The time ran out; --budget allows more."
        elif runner.cut_short and not self._limits.output_bytes:
            yield "The program was stopped once it had printed enough; --decks asks for more."


def only_the_first_deal(limits: Limits, series: Series) -> Limits:
    """Limits that stop each run soon after its first deal, to judge from an earlier series."""
    enough = min(max(4 * series.bytes_a_deal, _FEWEST_BYTES_FOR_A_DEAL), _MOST_BYTES_FOR_A_DEAL)
    return replace(limits, output_bytes=min(enough, limits.output_bytes or enough))


def first_deals(
    job: Job,
    series: Series,
    runs: int,
    variables: VariablesOfRun = no_variables,
    *,
    alone: bool = False,
) -> list[Sequence[int]]:
    """How each of a few more runs begins: its first deal, or failing that, its output.

    Deals are compared where they can be, since a program may also print the time. Each
    call reads the cards afresh, so only the deals of one call can be compared.
    """
    limits = only_the_first_deal(job.limits_left(alone=alone), series)
    printed = list(outputs(job.program, runs, limits, variables=variables, prompts=job.prompts))
    deals: dict[int, Sequence[int]] = {}
    try:
        text = job.audit_of(job.blocks_of(printed), job.rate)
    except CannotCheck:
        return list(printed)
    text.audit.on_first_deal = deals.__setitem__
    text.audit.first_deals_only = True
    text.read()
    if not text.audit.complete:
        raise KeyboardInterrupt
    return [deals.get(run, output) for run, output in enumerate(printed, 1)]
