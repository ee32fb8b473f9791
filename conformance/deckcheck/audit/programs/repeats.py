"""Whether separate runs of a program deal the same cards more often than chance allows."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, exp, lgamma, log

from deckcheck.stats.repeats import log_likeliest_row
from deckcheck.stats.shape import Shape, is_start_order
from deckcheck.stats.tails import as_p_value, log_binomial_tail

_LOOKS = frozenset(2**power for power in range(2, 16))
"""The numbers of runs after which the evidence is weighed. They share the rate with the end."""
# A biased shuffle of a few cards repeats too, but no more among neighbours than elsewhere.
_CLUSTERING = 1.5
# Repeats anywhere are evidence only while a fair shuffle would hardly give one.
_RARE = 1e-3
# A seed of 31 bits, as srand takes, is good enough, though two runs will now and then share one.
_LOG_CHANCE_OF_SEED = -31 * log(2)
_FEWEST_RUNS, _MOST_RUNS = 4, 12


class RunRepeats:
    """Compares the first deal of each run with those of the runs before it."""

    def __init__(self, shape: Shape, rate: float) -> None:
        self._shape = shape
        self._log_chance_of_deal = log_likeliest_row(shape)
        self._log_chance = max(self._log_chance_of_deal, _LOG_CHANCE_OF_SEED)
        self._log_threshold = log(rate / (len(_LOOKS) + 1))
        self._seen: Counter[tuple[int, ...]] = Counter()
        self._last: tuple[int, ...] = ()
        self._like_the_last = 0
        self.runs = 0
        self.certain = False

    def add(self, cards: Sequence[int]) -> bool:
        """True if the run shares its seed with an earlier one, as good seeds sometimes do.

        Such a run is no evidence about the algorithm.
        """
        deal = tuple(cards)
        self.runs += 1
        self._seen[deal] += 1
        self._like_the_last += deal == self._last
        self._last = deal
        if self.runs in _LOOKS:
            self.certain = self.too_many
        shares_a_seed = self._seen[deal] > 1 and self._log_chance_of_deal < _LOG_CHANCE_OF_SEED
        return shares_a_seed and not self.too_many

    @property
    def count(self) -> int:
        return self.runs - len(self._seen)

    @property
    def too_many(self) -> bool:
        return self.certain or (self.runs > 1 and self._log_p() <= self._log_threshold)

    @property
    def p_value(self) -> float:
        return as_p_value(self._log_p())

    @property
    def all_alike(self) -> bool:
        return len(self._seen) == 1

    @property
    def never_shuffled(self) -> bool:
        """Every run began with the same sorted deck, for which no seed is to blame."""
        return self.all_alike and is_start_order(self._shape, self._last)

    @property
    def may_be_sorted_by_chance(self) -> bool:
        """One card in four is the top card of some sorted deck."""
        return (
            log(len(self._shape.unshuffled_rows)) + self._log_chance_of_deal > self._log_threshold
        )

    @property
    def clustered(self) -> bool:
        """Whether it is neighbouring runs that deal alike, as with a seed from the clock."""
        by_chance = sum(count * (count - 1) for count in self._seen.values()) / max(self.runs, 1)
        # Runs that start side by side may cross a tick of the clock in either order.
        none_comes_back = self._like_the_last >= max(self.count - 1, _FEWEST_RUNS - 1)
        return self.all_alike or none_comes_back or self._like_the_last > _CLUSTERING * by_chance

    @property
    def runs_needed(self) -> int:
        """How many runs in a row show a clock seed, even if the clock ticks once among them."""
        if self._log_chance >= 0:
            return _FEWEST_RUNS
        needed = 3 + ceil(self._log_threshold / self._log_chance)
        return min(max(needed, _FEWEST_RUNS), _MOST_RUNS)

    def _log_p(self) -> float:
        """The lesser of two tails, doubled: runs like the last one, and like any earlier one."""
        trials, chance = self.runs - 1, exp(self._log_chance)
        tails = [0.0]
        if self.clustered and self._like_the_last > trials * chance and chance < 1:
            tails.append(log_binomial_tail(self._like_the_last, trials, chance))
        log_pairs = log(max(self.runs * trials / 2, 1))
        if self.count and log_pairs + self._log_chance_of_deal < log(_RARE):
            tails.append(self.count * (log_pairs + self._log_chance) - lgamma(self.count + 1))
        return min(tails) + log(2)
