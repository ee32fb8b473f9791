"""Auditing canonical text, against filling the position table in plain Python."""

import sys
from collections.abc import Iterator

from benchmarks._measuring import BASELINES, DECKCHECK, Bench, Row, at_most, command
from benchmarks._ports import model_blocks
from deckcheck import spec
from deckcheck.matrix.model.printing import BlockPrinter
from deckcheck.spec.notation import Layout


def measure(bench: Bench) -> Iterator[Row]:
    decks, file = bench.scaled(1_000_000), bench.scratch / "decks.txt"
    spellings = [spelling.encode() for spelling in spec.named_notation("canonical").spellings]
    printer = BlockPrinter(spellings, [gap.encode() for gap in (*Layout().gaps(52)[:-1], "\n")])
    with file.open("wb") as output:
        output.writelines(map(printer.print, model_blocks(decks)))
    ours, plain = bench.side_by_side(
        command(*DECKCHECK, "audit", file),
        command(sys.executable, BASELINES / "position_table.py", file),
    )
    yield at_most(
        f"`audit` of {decks:,} decks", ours, "the position table in plain Python", plain, 0.5
    )
