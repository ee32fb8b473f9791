"""The audit of a program: its decks, its seeding, and its algorithm with the seeding set aside."""

import dataclasses
import time

from msgspec.structs import replace

from deckcheck.audit.doubts.either_way import unless_at_fault_either_way
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.programs import seeding
from deckcheck.audit.programs.clock import Control, Lever
from deckcheck.audit.programs.examples import varied_examples
from deckcheck.audit.programs.program import Limits, Program, ProgramFailed
from deckcheck.audit.programs.prompts import Prompts
from deckcheck.audit.programs.repeats import RunRepeats
from deckcheck.audit.programs.seed_source import SeedSource, apparent_kind, find_source
from deckcheck.audit.programs.series import (
    IdenticalOutputs,
    Job,
    Series,
    first_deals,
    only_the_first_deal,
    run_series,
)
from deckcheck.audit.programs.standard_error import prints_cards_as_errors
from deckcheck.audit.programs.working_files import WorkingFiles
from deckcheck.audit.reading.sample import NoCards
from deckcheck.results.audit import AuditResults, with_note
from deckcheck.results.fairness import Cause, Fairness
from deckcheck.support.activities import Advance
from deckcheck.support.errors import CannotCheck

# Bias can fail to show twice by luck, so the second try takes so many times the deals. If the time
# runs out, half as many will do.
_MARGIN_TO_CLEAR = 4
_SECONDS_BEFORE_ASKING = 15.0
_GROSS_BIAS = 1e-50
_FEW_DEALS_A_RUN = 10
_NOT_SHUFFLED = Cause(
    name="not shuffled",
    text="the deck is never shuffled: every run dealt the cards in their sorted order.",
    fix="call the shuffle, and check that it works on this deck and not on a copy.",
)
_SHARED_SEEDS = (
    "runs that share a seed say nothing about the algorithm. Fix the seeding first, or print "
    "many decks in one run."
)


def audit_program(
    program: Program,
    limits: Limits | None = None,
    *,
    reading: ReadOptions | None = None,
    rate: float = 1e-6,
    vary_clock: bool = True,
    command: str = "",
    advance: Advance | None = None,
) -> AuditResults:
    """Several threads may call this at once.

    Raises ProgramFailed if a run crashes, hangs or lacks input before any fault is found.
    """
    limits = limits or Limits()
    job = Job(
        program=program,
        limits=limits,
        reading=reading or ReadOptions(),
        rate=rate,
        command=command,
        advance=advance or (lambda _done, _step: None),
        prompts=Prompts(program, limits.timeout),
        files=WorkingFiles(program.folder),
        began=time.monotonic(),
    )
    try:
        return _audit_or_ask(job, vary_clock)
    except (NoCards, ProgramFailed) as error:
        lacks_cards = isinstance(error, NoCards) or error.kind == "needs input"
        if not (lacks_cards and prints_cards_as_errors(job)):
            raise
    program = dataclasses.replace(program, joins_errors=True)
    job = dataclasses.replace(job, program=program, prompts=Prompts(program, limits.timeout))
    return with_note(_audit_or_ask(job, vary_clock), "Its cards were read from its standard error.")


def _audit_or_ask(job: Job, vary_clock: bool) -> AuditResults:
    limits = job.limits

    def audit(options: ReadOptions) -> AuditResults:
        return _audit(dataclasses.replace(job, reading=options), vary_clock)

    def run_again(options: ReadOptions) -> AuditResults:
        brief = dataclasses.replace(limits, seconds=limits.seconds or _SECONDS_BEFORE_ASKING)
        again = dataclasses.replace(job, limits=brief, reading=options, began=time.monotonic())
        return _audit(again, vary_clock)

    return unless_at_fault_either_way(job.reading, audit, run_again)


def _audit(job: Job, vary_clock: bool) -> AuditResults:
    job, plain = _first_series(job, vary_clock and not job.program.arguments_of_run)
    try:
        results = _judge(job, plain, vary_clock)
    except KeyboardInterrupt:
        results = replace(_with_plain_seeding(plain, plain.repeats), complete=False)
    except ProgramFailed as failure:
        if plain.repeats.never_shuffled:
            raise
        results = _with_failure(_with_plain_seeding(plain, plain.repeats), failure)
    results = _with_failure(results, plain.failure)
    if results.seeding is None and results.read.runs == 1 and not results.at_fault:
        results = with_note(results, "One run cannot show a fixed or clock seed; --runs 2 would.")
    return with_note(with_note(results, job.prompts.note), job.files.note)


def _first_series(job: Job, may_vary: bool) -> tuple[Job, Series]:
    """If runs deal alike and that one deal looks wrong, varied runs decide how it is read."""
    identical = IdenticalOutputs()

    def examples() -> list[bytes]:
        return varied_examples(job) if may_vary and identical.are_most else []

    try:
        plain = run_series(job, job.limits, identical=identical)
    except CannotCheck as error:
        if isinstance(error, ProgramFailed) or not (varied := examples()):
            raise
    else:
        if not (_flaws(plain) and plain.results.complete and (varied := examples())):
            return job, plain
    job = dataclasses.replace(job, examples=varied)
    return job, run_series(job, job.limits_left())


def _judge(
    job: Job, plain: Series, vary_clock: bool, known: SeedSource | None = None
) -> AuditResults:
    """The source of the seed is `known` when the series was a second one, a run at a time."""
    results = plain.results
    if not results.complete:
        return _with_plain_seeding(plain, plain.repeats)
    repeats = _enough_runs_compared(job, plain, alone=known is not None)
    biased = results.fairness.verdict == "bias"
    if not (biased or repeats.too_many):
        return _with_plain_seeding(plain, repeats)
    if plain.repeats.never_shuffled and not plain.repeats.may_be_sorted_by_chance:
        return _never_shuffled(job, plain)
    source = known or find_source(job, plain, repeats, may_vary=vary_clock)
    if plain.repeats.never_shuffled and not (source.control or source.kind == "clock"):
        return _never_shuffled(job, plain)
    if source.control is None:
        return _without_control(plain, repeats, source)
    if source.fine_clock and repeats.too_many and not (known or plain.failure):
        # Runs side by side can start in the same millisecond, which is our doing and no fault.
        alone = run_series(job, job.limits_left(alone=True))
        return _with_failure(_judge(job, alone, vary_clock, source), alone.failure)
    if plain.repeats.runs == 1 and not biased:
        # The one run gave enough decks and was seeded once, so it has judged the algorithm.
        return replace(results, seeding=seeding.repeated_runs(repeats, source))
    return _under_control(job, plain, repeats, source, source.control)


def _never_shuffled(job: Job, plain: Series) -> AuditResults:
    fairness = plain.results.fairness
    named = fairness.cause and fairness.cause.name == _NOT_SHUFFLED.name
    if not named and fairness.decks > plain.repeats.runs:
        return plain.results  # Only the first deck of each run is known to be sorted.
    # The sorted deck may be all that it showed before it crashed or asked a question.
    if failure := plain.failure or job.prompts.missing_input("it shows a shuffled deck"):
        raise failure
    if named:
        return plain.results
    bias = Fairness(verdict="bias", decks=fairness.decks, rate=fairness.rate, cause=_NOT_SHUFFLED)
    return replace(plain.results, fairness=bias)


def _enough_runs_compared(job: Job, plain: Series, *, alone: bool) -> RunRepeats:
    """A program that gave all its decks in a run or two is run a few more times, briefly."""
    known = plain.repeats
    if job.limits.runs or plain.failure or known.too_many:
        return known
    if not 0 < known.runs < known.runs_needed:
        return known
    repeats = job.repeats_for(plain.shape)
    for deal in first_deals(job, plain, known.runs_needed, alone=alone):
        repeats.add(deal)
    return repeats


def _with_plain_seeding(plain: Series, repeats: RunRepeats) -> AuditResults:
    """The results as far as they go without experiments."""
    if repeats.too_many:
        return _without_control(plain, repeats, SeedSource(apparent_kind(repeats)))
    return replace(plain.results, seeding=seeding.no_fault(repeats) if repeats.runs > 1 else None)


def _without_control(plain: Series, repeats: RunRepeats, source: SeedSource) -> AuditResults:
    results = plain.results
    if repeats.too_many and not _algorithm_explains_repeats(plain):
        verdict = seeding.repeated_runs(repeats, source)
        if plain.repeats.count:
            results = replace(results, fairness=_not_judged(results.fairness, _SHARED_SEEDS))
    elif repeats.runs > 1 and not repeats.too_many:
        verdict = seeding.no_fault(repeats)
    else:
        return results
    return replace(results, seeding=replace(verdict, not_varied_because=source.why_no_control))


def _under_control(
    job: Job, plain: Series, repeats: RunRepeats, source: SeedSource, control: Control
) -> AuditResults:
    assert source.kind
    to_clear = 0 if repeats.too_many else _MARGIN_TO_CLEAR * plain.results.fairness.decks
    try:
        varied, reseeds = _varied_series(job, plain, control, to_clear)
    except CannotCheck as error:
        what = f"the program {error.what}" if isinstance(error, ProgramFailed) else error
        reason = f"with its clock or seed set, {what}"
        return _without_control(plain, repeats, SeedSource(source.kind, why_no_control=reason))
    fairness = varied.results.fairness
    if varied.repeats.too_many and not _algorithm_explains_repeats(varied):
        fairness = _not_judged(
            fairness, "runs deal alike even at scattered times, so the seed has too few values."
        )
    if reseeds and not (repeats.too_many and source.kind != "clock"):
        verdict = seeding.reseeded(repeats, source.kind)
    elif repeats.too_many:
        verdict = seeding.repeated_runs(repeats, source)
    elif fairness.verdict == "bias":
        verdict = seeding.harmless_clock(repeats)
    elif fairness.decks >= to_clear / 2:
        verdict = seeding.related_runs(repeats)
    else:
        return with_note(
            replace(plain.results, complete=varied.results.complete),
            "The seed comes from the clock, which may be the cause of the bias: "
            f"{fairness.decks:,} deals at scattered times showed none, but are too few to be sure. "
            "--budget allows more.",
        )
    # Decks that were broken at the real time count, whatever happens at other times.
    shown = plain if _flaws(plain) and not _flaws(varied) else varied
    results = replace(
        shown.results,
        complete=varied.results.complete,
        seeding=replace(verdict, varied="clock" if control.lever is Lever.CLOCK else "seed"),
        fairness=fairness,
    )
    return _with_failure(results, varied.failure)


def _varied_series(job: Job, plain: Series, control: Control, at_least: int) -> tuple[Series, bool]:
    """Runs with a seed each, and whether the program seeds again for every shuffle."""
    limits = job.limits_left(_MARGIN_TO_CLEAR if at_least else 1)
    series = run_series(job, limits, control.variables, at_least=at_least)
    fairness = series.results.fairness
    suspect = fairness.seeding or any(each.p_value < _GROSS_BIAS for each in fairness.findings)
    # With few deals in a run, such as one deck shuffled twice, a shared seed shows only faintly.
    is_unexplained = fairness.verdict == "bias" and fairness.cause is None
    suspect |= is_unexplained and fairness.decks <= _FEW_DEALS_A_RUN * series.repeats.runs
    if not (suspect and fairness.decks > series.repeats.runs and series.results.complete):
        return series, False
    # The clock stands still within a run, so if the program seeds again for every shuffle, only
    # the first deal has a seed of its own. Any other gross fault shows in first deals too.
    limits = only_the_first_deal(job.limits_left(), plain)
    firsts = run_series(job, limits, control.variables, first_deals_only=True)
    of_firsts = firsts.results.fairness
    cleared = of_firsts.verdict == "no bias found" and not of_firsts.too_few
    if fairness.cause and not (fairness.seeding or cleared or of_firsts.cause):
        return series, False
    return firsts, fairness.seeding or of_firsts.verdict != "bias"


def _algorithm_explains_repeats(series: Series) -> bool:
    """A known mistake, such as only cutting the deck, repeats deals whatever the seed."""
    fairness = series.results.fairness
    named = fairness.cause is not None and not fairness.seeding
    return named and series.repeats.too_many and not series.repeats.clustered


def _flaws(series: Series) -> int:
    return series.results.broken_count + series.results.unreadable_count


def _not_judged(fairness: Fairness, reason: str) -> Fairness:
    return Fairness(verdict="not judged", decks=fairness.decks, rate=fairness.rate, reason=reason)


def _with_failure(results: AuditResults, failure: ProgramFailed | None) -> AuditResults:
    """A fault that was found outranks a crash, which otherwise means that nothing was checked."""
    if failure is None:
        return results
    if not results.at_fault:
        raise failure
    return replace(results, failure=str(failure))
