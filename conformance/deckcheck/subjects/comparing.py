"""Two subjects against each other, seed by seed, with no reference between them."""

from collections.abc import Callable, Sequence
from typing import Any

from deckcheck import __version__
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.identify.recipes import Seed
from deckcheck.matrix.identify.starts import Cards, is_complete_pack, usual_starts
from deckcheck.matrix.model.generate import edge_seeds, scattered_seeds
from deckcheck.results.compare import (
    ComparedSubject,
    CompareResults,
    DealDifference,
    DifferingDeal,
)
from deckcheck.subjects.explaining import why_different, why_different_later
from deckcheck.subjects.port import PortSubject
from deckcheck.subjects.program import ProgramSubject
from deckcheck.subjects.stock import StockSubject
from deckcheck.subjects.subject import SeedingFault, Subject, seed_text
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import counted, first_difference
from refdeck import Xoshiro256

USUAL_SHUFFLES = 3
_USUAL_SEEDS = 1000
_USUAL_RUNS, _SCATTERED_RUNS = 50, 20
_SEEDS_SHUFFLED_AGAIN = 1000
# A program that shows all but so few cards of the other's deck has lost them.
_MOST_CARDS_LOST = 4


def seeds_to_compare(
    subjects: Sequence[Subject], count: int | None, listed: Sequence[Seed] | None
) -> Sequence[Seed]:
    """Those that were asked for, or those that are saved, or the usual ones."""
    saved = list(filter(None, (subject.saved_seeds() for subject in subjects)))
    seeds = listed or (range(count) if count else max(saved, key=len, default=None))
    if seeds is None:
        ranges = [subject.usual_seeds() for subject in subjects]
        shared = range(max(r.start for r in ranges), min(r.stop for r in ranges))
        if all(subject.runs_on for subject in subjects):
            usual = [*range(_USUAL_SEEDS)]
        else:
            usual = [*range(_USUAL_RUNS), *scattered_seeds(shared, _SCATTERED_RUNS, Xoshiro256(0))]
        seeds = list(dict.fromkeys([*usual, *edge_seeds(shared)]))
    for subject in subjects:
        subject.check_seeds(seeds)
    return seeds


def compare(
    one: Subject,
    other: Subject,
    seeds: Sequence[Seed],
    shuffles: int | None = None,
    advance: Callable[[float], None] = lambda _done: None,
) -> CompareResults:
    """`shuffles` is how many to compare for each seed: by default several, where both can."""
    shuffles = shuffles or (USUAL_SHUFFLES if one.runs_on and other.runs_on else 1)
    for subject in (one, other):
        subject.check_shuffles(shuffles)
    comparison = _Comparison(one, other, seeds, advance)
    try:
        return comparison.run(shuffles)
    except KeyboardInterrupt:
        return comparison.results(verdict="interrupted")
    except SeedingFault as fault:
        return comparison.results(verdict="fault", seeding_fault=tuple(fault.lines()))
    except PortFailed as failed:
        return comparison.results(verdict="fault", failure=failed.failure)


class _Comparison:
    def __init__(
        self, one: Subject, other: Subject, seeds: Sequence[Seed], advance: Callable[[float], None]
    ) -> None:
        self._sides, self._seeds, self._advance = (one, other), seeds, advance
        self._agreed = 0
        self._notes: list[str] = []
        self._cut_to: set[int] = set()

    def run(self, shuffles: int) -> CompareResults:
        one, other = self._sides
        self._fit_stock_to(one, other)
        self._fit_stock_to(other, one)
        for shuffle in range(1, shuffles + 1):
            if difference := self._first_difference(shuffle):
                return self.results(verdict="different", shuffles=shuffle, difference=difference)
        for side in self._sides:
            side.check_seeding(self._seeds, wait=True)
        if shuffles > 1:
            some = (
                f" for {_SEEDS_SHUFFLED_AGAIN:,} of them"
                if self._agreed > len(self._again())
                else ""
            )
            self._notes.append(f"They also agree through {shuffles} shuffles in a row{some}.")
        if self._cut_to:
            first = counted(min(self._cut_to), "card")
            self._notes.append(
                f"Not every deal is whole: as few as the first {first} were compared."
            )
        numbers = [seed for seed in self._again() if isinstance(seed, int)]
        if numbers and any(isinstance(side, ProgramSubject) for side in self._sides):
            self._notes.append(
                f"The seeds ran from {min(numbers)} to {max(numbers)}; --seed-file tries others."
            )
        cards = min(self._cut_to, default=None)
        return self.results(verdict="same", shuffles=shuffles, cards=cards)

    def results(self, **found: Any) -> CompareResults:
        one, other = (ComparedSubject(name=side.name, shuffle=side.shuffle) for side in self._sides)
        return CompareResults(
            deckcheck=__version__,
            subjects=(one, other),
            seeds=len(self._seeds),
            agreed=self._agreed,
            notes=tuple(self._notes),
            **found,
        )

    def _fit_stock_to(self, stock: Subject, other: Subject) -> None:
        """A stock shuffle takes any list, so it is given the other side's."""
        if not isinstance(stock, StockSubject) or not stock.takes_any_start:
            return
        if isinstance(other, PortSubject):
            start, whose = other.start, f"the fresh order of {other.name}"
        elif other.start is None:
            deals = [dealt.cards for dealt in other.deals(self._seeds[:3])]
            try:
                usual = usual_starts(deals)[0]
            except CannotCheck:
                return
            start, whose = tuple(map(str, usual.cards)), usual.description
            if usual.sorted_by or not is_complete_pack(start):
                return
        else:
            return
        if start and start != stock.start:
            stock.start = start
            self._notes.append(
                f"{stock.name} started from {whose}; --start gives it another order."
            )

    def _again(self) -> Sequence[Seed]:
        """Each later shuffle repeats the earlier ones, so a long comparison takes only some."""
        half = _SEEDS_SHUFFLED_AGAIN // 2
        many = len(self._seeds) > 2 * _SEEDS_SHUFFLED_AGAIN
        return [*self._seeds[:half], *self._seeds[-half:]] if many else self._seeds

    def _first_difference(self, shuffle: int) -> DealDifference | None:
        seeds = self._seeds if shuffle == 1 else self._again()
        one, other = (side.deals(seeds, shuffle) for side in self._sides)
        for seed, (ours, _), (theirs, _) in zip(seeds, one, other, strict=True):
            if ours != theirs and not self._one_shows_less(ours, theirs):
                return self._difference(seed, shuffle, (ours, theirs))
            if shuffle == 1:
                self._agreed += 1
                self._advance(self._agreed / len(seeds))
        return None

    def _one_shows_less(self, ours: Cards, theirs: Cards) -> bool:
        """Whether one deal is the top of the other, and is meant to be."""
        (short, brief), (long, full) = sorted(
            zip((ours, theirs), self._sides, strict=True), key=lambda pair: len(pair[0])
        )
        if long[: len(short)] != short:
            return False
        if brief.saved_seeds() is None:
            # A program may deal a hand where the other side always gives its whole deck.
            always_so_many = self._cut_to <= {len(short)} and bool(self._cut_to or not self._agreed)
            lost_some = len(long) - len(short) <= _MOST_CARDS_LOST
            if full.start is None or lost_some or not always_so_many:
                return False
        self._cut_to.add(len(short))
        return True

    def _difference(self, seed: Seed, shuffle: int, deals: tuple[Cards, Cards]) -> DealDifference:
        place = first_difference(*deals)
        one, other = (
            DifferingDeal(
                cards=cards,
                spelling=_own_spelling(side, cards[place : place + 1]),
                command=side.deal_command(seed, shuffle),
            )
            for side, cards in zip(self._sides, deals, strict=True)
        )
        if shuffle == 1:
            explanation = why_different(*self._sides, seed, self._seeds)
        else:
            explanation = why_different_later(*self._sides, seed, shuffle)
        for side in self._sides:
            side.check_seeding([seed, *self._seeds[:3]], wait=True)
        return DealDifference(
            seed=seed_text(seed),
            shuffles=shuffle,
            card=place + 1,
            deals=(one, other),
            explanation=tuple(explanation),
        )


def _own_spelling(subject: Subject, cards: Cards) -> str | None:
    return next((subject.spelling(card) for card in cards if subject.spelling(card) != card), None)
