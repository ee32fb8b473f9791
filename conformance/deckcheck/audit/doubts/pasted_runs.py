"""A file may hold several runs of a program, one after another, with nothing to divide them."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from deckcheck.audit.doubts.verdicts import AS_READ
from deckcheck.audit.options import Ambiguous
from deckcheck.audit.reading.sample import Sample
from deckcheck.audit.reading.source import Block
from deckcheck.support.errors import CannotCheck

_LONGEST_OPENING = 5
"""In lines."""


def refuse_if_pasted(sample: Sample, is_at_fault: Callable[[Sample], bool]) -> None:
    """For a file that seems at fault. Asks if it is so only while it is taken for one run."""

    def is_surely_at_fault(blocks: list[Block]) -> bool:
        try:
            return is_at_fault(replace(sample, blocks=blocks, everything=iter(blocks)))
        except CannotCheck:
            return False

    runs = _cut_at_its_opening(sample)
    joined = Block(b"".join(run.data for run in runs))
    if len(runs) > 1 and not is_surely_at_fault(runs) and is_surely_at_fault([joined]):
        raise Ambiguous(
            sample.subject,
            f"it seems at fault, but begins again at line {runs[1].line}, so it may hold several "
            "runs of a program. If so, audit the program itself",
            AS_READ,
        )


def _cut_at_its_opening(sample: Sample) -> list[Block]:
    """At each return of its first lines, as many of them as ever come again."""
    if sample.blocks[0].run is not None:
        return []
    lines = sample.raw_lines
    starts = [at for at, line in enumerate(lines) if line.strip()]
    first = starts[0] if starts else 0
    for offset, line in enumerate(lines[first : first + _LONGEST_OPENING]):
        alike = [at for at in starts if lines[at + offset : at + offset + 1] == [line]]
        if len(alike) < 2 and offset:
            break
        starts = alike
    edges = [*starts, len(lines)] if sample.complete else starts
    return [
        Block("".join(f"{line}\n" for line in lines[start:end]).encode(), start + 1, run)
        for run, (start, end) in enumerate(pairwise(edges), 1)
    ]
