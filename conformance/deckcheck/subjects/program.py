"""A program that takes a seed as a subject: a command with `{seed}` in it."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from deckcheck.audit.options import ReadOptions
from deckcheck.audit.programs.program import Limits, Program, ProgramFailed
from deckcheck.audit.programs.running import outputs
from deckcheck.matrix.identify.recipes import Seed
from deckcheck.matrix.identify.starts import Cards
from deckcheck.matrix.model.profile import SEEDS_OF_ANY_PROGRAM
from deckcheck.subjects.commands import PLACEHOLDER
from deckcheck.subjects.printed import read_deals
from deckcheck.subjects.subject import Dealt, SeedingFault, Subject, seed_text
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import clip, command_line, first_difference, from_bytes, quoted
from refdeck.stock import Seeds

_MOST_OUTPUT_BYTES = 100_000
# Batches grow, so that an early difference is found early.
_FIRST_BATCH, _LARGEST_BATCH = 4, 64
_SEEDS_TO_REPEAT = 4
# Even a program that shows one card of two deals alike for so many seeds only once in 10**7.
_SEEDS_TO_PROVE_IGNORED = 25
_SECONDS_FOR_THE_CLOCK_TO_MOVE = 1.05
_CARDS_SHOWN = 6
_LONGEST_NAME = 80


def with_seeds(program: Program, seed_of_run: Callable[[int], Seed]) -> Program:
    """The program with each run's seed filled in. Runs count from 1."""

    def arguments_of_run(run: int) -> list[str]:
        return [word.replace(PLACEHOLDER, str(seed_of_run(run))) for word in program.arguments]

    return replace(program, name=_name_of(program), arguments_of_run=arguments_of_run)


def _name_of(program: Program) -> str:
    """Its command line, without the quotes that the braces alone would call for."""
    words = [word.replace(PLACEHOLDER, "%seed%") for word in program.arguments]
    return clip(command_line(words).replace("%seed%", PLACEHOLDER), _LONGEST_NAME)


class ProgramSubject(Subject):
    seeds = Seeds(text=True)

    def __init__(self, program: Program, reading: ReadOptions, timeout: float) -> None:
        self.name, self._program, self._reading = _name_of(program), program, reading
        self._limits = Limits(timeout=timeout, output_bytes=_MOST_OUTPUT_BYTES)
        self._first_outputs: list[bytes] = []
        self._first_ended_at = 0.0
        self._dealt: dict[Seed, Dealt] = {}

    def deals(self, seeds: Sequence[Seed], shuffles: int = 1) -> Iterator[Dealt]:
        done, size = 0, _FIRST_BATCH
        while batch := seeds[done : done + size]:
            if new := [seed for seed in dict.fromkeys(batch) if seed not in self._dealt]:
                self._dealt.update(zip(new, self._run(new), strict=True))
            yield from (self._dealt[seed] for seed in batch)
            done, size = done + size, min(2 * size, _LARGEST_BATCH)

    def _run(self, seeds: Sequence[Seed]) -> list[Dealt]:
        program = with_seeds(self._program, lambda run: seeds[run - 1])
        try:
            printed = list(outputs(program, len(seeds), self._limits))
        except ProgramFailed as failed:
            errors = f"\nIts standard error:\n{failed.errors}" if failed.errors else ""
            where = f"{self.name}, seed {seed_text(seeds[failed.run - 1])}"
            raise CannotCheck(f"{where}: the program {failed.what}.{errors}") from None
        # Earlier output goes along, so that a short batch is read as the first one was.
        deals = read_deals([*printed, *self._first_outputs], self.name, self._reading)
        if not self._first_outputs:
            self._first_outputs, self._first_ended_at = printed, time.monotonic()
        texts = [from_bytes(output).rstrip("\n") for output in printed]
        for seed, cards, text in zip(seeds, deals, texts, strict=False):
            if not cards:
                raise CannotCheck(
                    f"{self.name}, seed {seed_text(seed)}: found no cards in {quoted(text)}"
                )
        return list(map(Dealt, deals, texts))

    def check_seeding(self, seeds: Sequence[Seed], *, wait: bool = False) -> None:
        repeated = seeds[:_SEEDS_TO_REPEAT]
        earlier = [dealt.cards for dealt in self.deals(repeated)]
        if len(set(earlier)) == 1:
            self._check_that_seeds_differ(earlier[0])
        if wait:
            moved_at = self._first_ended_at + _SECONDS_FOR_THE_CLOCK_TO_MOVE
            time.sleep(max(moved_at - time.monotonic(), 0))
        for seed, before, (after, _) in zip(repeated, earlier, self._run(repeated), strict=True):
            if before != after:
                raise SeedingFault(
                    self.name,
                    f"is not repeatable: for seed {seed_text(seed)} it dealt "
                    f"{_both_deals(before, after)}.",
                    "seed the generator that shuffles with the argument and nothing else, and "
                    "build the deck in a fixed order.",
                    ignored=False,
                )

    def _check_that_seeds_differ(self, cards: Cards) -> None:
        seeds = range(1, _SEEDS_TO_PROVE_IGNORED + 1)
        if all(dealt.cards == cards for dealt in self.deals(seeds)):
            raise SeedingFault(
                self.name,
                f"ignores its seed: {len(seeds)} different seeds all gave the same deal, "
                f"beginning {' '.join(cards[:_CARDS_SHOWN])}.",
                "pass the argument to the generator that shuffles, and check that the shuffled "
                "deck is the one that is printed.",
                ignored=True,
            )

    def usual_seeds(self) -> range:
        return SEEDS_OF_ANY_PROGRAM

    def as_options(self) -> list[str]:
        answers = ["--input", from_bytes(self._program.input)] if self._program.input else []
        return [*self._reading.arguments(), *answers, "--", *self._program.arguments]


def _both_deals(before: Cards, after: Cards) -> str:
    place = first_difference(before, after)
    one, other = (clip(" ".join(cards[place:][:_CARDS_SHOWN]), 60) for cards in (before, after))
    where = f", from card {place + 1}" if place else ""
    return f"{one or 'no more'} … once and {other or 'no more'} … the next time{where}"
