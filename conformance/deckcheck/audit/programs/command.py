"""The audit of what a command prints."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from msgspec.structs import replace

from deckcheck.audit.audit import TextAudit
from deckcheck.audit.programs.running import Limits, Runner
from deckcheck.audit.programs.seeding import SEEDING_SHARE, RunRepeats, with_seeding
from deckcheck.audit.reading.sample import NoCards
from deckcheck.audit.reading.source import Block
from deckcheck.audit.reading.survey import ReadOptions
from deckcheck.results.audit import AuditResults
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import counted

Advance = Callable[[float, str], None]

DEFAULT_RUNS = 2000
DEFAULT_DECKS = 100_000
DEFAULT_SECONDS = 30.0


def audit_command(
    arguments: Sequence[str],
    options: ReadOptions,
    *,
    rate: float,
    command: str,
    advance: Advance,
    timeout: float,
    runs: int | None = None,
    decks: int | None = None,
    budget: float | None = None,
) -> AuditResults:
    """A number of runs or decks that is asked for lifts the default limits on the others."""
    limits = Limits(
        runs=runs or decks or DEFAULT_RUNS,
        seconds=budget or (None if runs or decks else DEFAULT_SECONDS),
        seconds_a_run=budget or (float("inf") if decks else DEFAULT_SECONDS),
        timeout=timeout,
    )
    wanted = decks or (None if runs else DEFAULT_DECKS)
    with closing(Runner(arguments, limits)) as runner:
        text = _audit_of(runner, options, rate * (1 - SEEDING_SHARE), advance)
        audit = text.audit
        repeats = RunRepeats(audit.shape)
        audit.on_first_deal = lambda _run, cards: repeats.add(cards)
        run_began_at = {0: 0}

        def check() -> None:
            if runner.runs not in run_began_at:
                run_began_at.clear()
                run_began_at[runner.runs] = audit.decks
            if wanted is None and audit.decks - run_began_at[runner.runs] >= DEFAULT_DECKS:
                runner.enough_of_run = runner.runs
            settled = runs is None and repeats.is_beyond_doubt()
            runner.enough |= settled or (wanted is not None and audit.decks >= wanted)
            done = max(runner.done, audit.decks / wanted if wanted else 0)
            advance(min(done, 1), f"{counted(runner.runs, 'run')}, {counted(audit.decks, 'deck')}")

        text.read(check)
    audit.complete &= not runner.interrupted
    if audit.complete and not runner.cut_short:
        audit.note_runs_before(runner.runs + 1)
    results = text.results(command)
    read = results.read
    read = replace(read, runs=runner.runs, notes=(*read.notes, *_notes_on(runner)))
    return with_seeding(replace(results, read=read), repeats, rate)


def _audit_of(runner: Runner, options: ReadOptions, rate: float, advance: Advance) -> TextAudit:
    def with_progress() -> Iterator[Block]:
        for block in runner.blocks():
            advance(runner.done, counted(runner.runs, "run"))
            yield block

    try:
        return TextAudit(with_progress(), runner.name, options, rate)
    except CannotCheck as error:
        if runner.interrupted:
            raise KeyboardInterrupt from None
        if isinstance(error, NoCards):
            raise CannotCheck(f"{error}.{runner.about_input()}") from None
        raise


def _notes_on(runner: Runner) -> Iterator[str]:
    if runner.out_of_time:
        yield "The time ran out; --budget allows more."
    elif runner.cut_short:
        yield "The program was stopped once it had printed enough; --decks asks for more."
    if runner.runs == 1:
        yield "One run cannot show a fixed or clock seed; --runs 2 would."
