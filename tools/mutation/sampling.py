"""Trying mutants until each language has its share of those that build."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

from mutation.mutants import Mutant, in_seeded_order
from mutation.trial import Outcome


class Trial(NamedTuple):
    mutant: Mutant
    outcome: Outcome

    @property
    def built(self) -> bool:
        return self.outcome.verdict != "does not build"

    @property
    def survived(self) -> bool:
        return self.outcome.verdict == "survived"


def try_sample(
    mutants: Sequence[Mutant],
    judge: Callable[[Mutant], Outcome],
    *,
    size: int | None,
    seed: int,
    jobs: int = 1,
) -> Iterator[Trial]:
    """All the mutants if `size` is None. Which are tried does not depend on `jobs`."""
    languages = sorted({mutant.language for mutant in mutants})
    pool = ThreadPoolExecutor(jobs)
    try:
        for place, language in enumerate(languages):
            waiting = iter(in_seeded_order((m for m in mutants if m.language == language), seed))
            wanted = len(mutants) if size is None else len(range(place, size, len(languages)))
            while batch := list(islice(waiting, wanted)):
                for trial in map(Trial, batch, pool.map(judge, batch)):
                    wanted -= trial.built
                    yield trial
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
