"""Whether separate runs of a program deal the same cards."""

from array import array
from collections import Counter
from collections.abc import Sequence
from math import exp, lgamma, log

from msgspec.structs import replace

from deckcheck.results.audit import AuditResults, Seeding
from deckcheck.results.fairness import Fairness
from deckcheck.stats.repeats import log_likeliest_row
from deckcheck.stats.shape import Shape
from deckcheck.stats.tails import as_p_value, log_binomial_tail

SEEDING_SHARE = 0.05

_FIX = (
    "Seed once, from the operating system (getrandom, std::random_device, SecureRandom), or let "
    "the library seed itself. To judge the algorithm meanwhile, print many decks in one run."
)


def _key(cards: Sequence[int]) -> bytes:
    return array("H", cards).tobytes()


class RunRepeats:
    """Compares the first deck of each run with those of the runs before it."""

    def __init__(self, shape: Shape) -> None:
        self._log_chance = log_likeliest_row(shape)
        self._unshuffled = {_key(start[: shape.width]) for start in shape.starts.values()}
        self._seen: Counter[bytes] = Counter()
        self._last = b""
        self._like_the_last = 0
        self.runs = 0

    def add(self, cards: Sequence[int]) -> None:
        first_deck = _key(cards)
        self.runs += 1
        self._seen[first_deck] += 1
        self._like_the_last += first_deck == self._last
        self._last = first_deck

    @property
    def repeats(self) -> int:
        return self.runs - len(self._seen)

    @property
    def never_shuffled(self) -> bool:
        """Every run began with a sorted deck, for which no seed is to blame."""
        return self._seen.keys() <= self._unshuffled

    def _log_p(self) -> float:
        """The lesser of two tails, doubled: runs like the last one, and like any earlier one."""
        trials, chance = self.runs - 1, max(exp(self._log_chance), 1e-300)
        tails = [0.0]
        # A biased shuffle of a few cards repeats too, but no more among neighbours than elsewhere.
        alike = sum(count * (count - 1) for count in self._seen.values()) / max(self.runs, 1)
        clustered = len(self._seen) == 1 or self._like_the_last > 1.5 * alike
        if clustered and self._like_the_last > trials * chance and chance < 1:
            tails.append(log_binomial_tail(self._like_the_last, trials, chance))
        log_expected = log(max(self.runs * trials / 2, 1)) + self._log_chance
        if self.repeats and log_expected < log(1e-3):
            tails.append(self.repeats * log_expected - lgamma(self.repeats + 1))
        return min(tails) + log(2)

    def is_beyond_doubt(self) -> bool:
        """So sure that stopping on it takes nothing from the false-alarm rate."""
        return self.runs in (8, 16, 32, 64, 128, 256, 512, 1024) and self._log_p() < log(1e-30)

    def verdict(self, rate: float) -> Seeding:
        p_value = as_p_value(self._log_p())
        at_fault = p_value <= rate
        if not at_fault:
            text = f"The {self.runs:,} runs show no sign of a fixed or clock seed."
        elif len(self._seen) == 1:
            text = (
                f"All {self.runs:,} runs dealt the same cards. The seed is fixed, or comes from "
                "the clock, as with srand(time(0))."
            )
        else:
            text = (
                f"{self.repeats:,} of {self.runs:,} runs dealt the same cards as an earlier run. "
                "The seed comes from the clock, as with srand(time(0)), or has few values."
            )
        return Seeding(
            at_fault=at_fault,
            runs=self.runs,
            repeats=self.repeats,
            p_value=p_value,
            text=text,
            fix=_FIX if at_fault else None,
        )


def with_seeding(results: AuditResults, repeats: RunRepeats, rate: float) -> AuditResults:
    fairness = replace(results.fairness, rate=rate)
    seeding = repeats.verdict(rate * SEEDING_SHARE) if repeats.runs > 1 else None
    if fairness.verdict == "bias" and repeats.never_shuffled:
        seeding = None
    elif seeding and seeding.at_fault:
        reason = "runs that share a seed say nothing about the algorithm. Fix the seeding first."
        fairness = Fairness(verdict="not judged", decks=fairness.decks, rate=rate, reason=reason)
    return replace(results, seeding=seeding, fairness=fairness)
