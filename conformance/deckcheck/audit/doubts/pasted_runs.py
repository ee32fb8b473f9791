"""A file may hold several runs of a program, one after another, with nothing to divide them."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from deckcheck.audit.doubts.faults import AS_READ
from deckcheck.audit.options import Ambiguous
from deckcheck.audit.reading.sample import Sample
from deckcheck.audit.source import Block
from deckcheck.support.errors import CannotCheck

_SHORTEST_OPENING, _LONGEST_OPENING = 2, 5
"""In lines."""


def refuse_if_pasted(
    sample: Sample, first_deal: int, is_at_fault: Callable[[Sample], bool]
) -> None:
    """For a file that seems at fault. Asks if it is so only while it is taken for one run.

    `first_deal` is the line on which that begins.
    """

    def fault_in(blocks: list[Block]) -> bool | None:
        try:
            return is_at_fault(replace(sample, blocks=blocks, everything=iter(blocks)))
        except CannotCheck:
            return None

    runs = _cut_at_its_opening(sample, first_deal)
    joined = Block(b"".join(run.data for run in runs))
    if len(runs) > 1 and fault_in(runs) is False and fault_in([joined]):
        raise Ambiguous(
            sample.subject,
            f"it seems at fault, but begins again at line {runs[1].line}, so it may hold several "
            "runs of a program. If so, audit the program itself",
            AS_READ,
        )


def _cut_at_its_opening(sample: Sample, first_deal: int) -> list[Block]:
    """Wherever the lines before the first deal come again, or if there are none, its first few."""
    if sample.blocks[0].run is not None:
        return []
    lines = sample.raw_lines
    first = next((at for at, line in enumerate(lines) if line.strip()), 0)
    opening = (lines[first : first_deal - 1] or lines[first:])[:_LONGEST_OPENING]
    for each in opening, opening[:_SHORTEST_OPENING]:
        starts = [at for at in range(len(lines)) if lines[at : at + len(each)] == each]
        if len(starts) > 1:
            break
    edges = [*starts, len(lines)] if sample.complete else starts
    return [
        Block("".join(f"{line}\n" for line in lines[start:end]).encode(), start + 1, run)
        for run, (start, end) in enumerate(pairwise(edges), 1)
    ]
