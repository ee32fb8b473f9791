"""Programs that show their cards on standard error, as a logger does."""

from contextlib import suppress

from deckcheck.audit.programs.one_run import RunningProgram
from deckcheck.audit.programs.series import Job
from deckcheck.audit.reading.cards.finding import by_name
from deckcheck.audit.reading.sample import take_sample
from deckcheck.support.errors import CannotCheck

_MOST_SECONDS = 5.0


def prints_cards_as_errors(job: Job) -> bool:
    run = RunningProgram(job.program, 1, {})
    try:
        if run.status(min(job.limits.timeout, _MOST_SECONDS)) != 0:
            return False  # A card in a traceback is no deal.
        errors = run.errors.text(wait=1).encode(errors="replace")
    finally:
        run.end()
    with suppress(CannotCheck):
        sample = take_sample(job.blocks_of([errors]), job.program.title)
        return by_name(sample, job.reading) is not None
    return False
