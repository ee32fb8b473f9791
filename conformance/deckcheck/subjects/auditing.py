"""The audit of a subject that takes a seed: a port, a stock shuffle, or a command with `{seed}`."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from deckcheck.audit.audit import Audit, shape_of_pack
from deckcheck.audit.deals import ValidDecks
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.programs.command import audit_program
from deckcheck.audit.programs.program import Limits, Program
from deckcheck.audit.reading.packs.pack import named_pack
from deckcheck.matrix.checks.sampling import as_array, sample_decks
from deckcheck.matrix.opening import target_command
from deckcheck.results.audit import AuditResults, Seeding
from deckcheck.results.reading import WhatWasRead
from deckcheck.subjects.opening import SubjectOptions, open_subjects
from deckcheck.subjects.port import PortSubject
from deckcheck.subjects.program import ProgramSubject, with_seeds
from deckcheck.subjects.stock import StockSubject
from deckcheck.subjects.subject import SeedingFault
from deckcheck.support.activities import Advance
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import command_line

_USUAL_DECKS = 100_000
# Without a driver, each deck costs a process.
_USUAL_RUNS = 2000
_DECKS_AT_ONCE = 1000
_MASK_31 = 2**31 - 1
_SEEDED_ONCE = "{} was seeded once, with {}, and began each deck from the standard order."
_SCATTERED = "Each run had a seed of its own, scattered over {} to {}."


def audit_port(
    argument: str,
    options: SubjectOptions,
    *,
    decks: int | None,
    seed: int,
    rate: float,
    advance: Advance,
) -> AuditResults:
    """The audit of a port's shuffle, or of a stock shuffle."""
    with open_subjects([argument], options) as (subject,):
        wanted = decks or (_USUAL_DECKS if subject.runs_on else _USUAL_RUNS)
        settings = {"decks": wanted, "seed": seed, "rate": rate}
        start: tuple[int, ...] = tuple(range(52))
        if isinstance(subject, PortSubject):
            target = subject.target
            blocks = sample_decks(target, wanted, seed=seed)
            again = target_command("audit", target, settings)
            notation, layout = "the port's own", "the protocol"
            note = _SEEDED_ONCE.format(f"The {target.shuffle} shuffle", seed)
            if not target.has_driver:
                start, layout = target.model.start, "a deck from each run"
                note = _SCATTERED.format(subject.seeds.lowest, subject.seeds.highest)
        elif isinstance(subject, StockSubject):
            subject.check_seeds([seed])
            blocks = _stock_decks(subject, wanted, seed)
            words = chain.from_iterable((f"--{key}", str(value)) for key, value in settings.items())
            again = command_line(["deckcheck", "audit", "--port", argument, *words])
            notation, layout = "canonical", f"deckcheck's model of {subject.stock.call}"
            note = _SEEDED_ONCE.format("The generator", seed)
        else:
            raise CannotCheck(f"{argument} is a file: audit it without --port")
        pack = named_pack(52, 0)
        shape = shape_of_pack(pack, start=start, same_start=True)
        audit = Audit(shape, pack, rate)
        audit.take(
            (ValidDecks(block) for block in blocks), lambda: advance(audit.decks / wanted, "")
        )
    read = WhatWasRead(
        decks=audit.decks,
        cards=pack.size,
        pack=pack.description,
        notation=notation,
        layout=layout,
        notes=(note,),
    )
    results = audit.results(read, subject.name, again)
    return replace(results, shuffle=subject.shuffle, seed=str(seed))


def _stock_decks(subject: StockSubject, count: int, seed: int) -> Iterator[NDArray[np.uint8]]:
    draws = subject.stock.seeded(seed)
    for done in range(0, count, _DECKS_AT_ONCE):
        decks = [bytearray(range(52)) for _ in range(min(_DECKS_AT_ONCE, count - done))]
        for deck in decks:
            subject.stock.shuffle(deck, draws)
        yield as_array(b"".join(decks))


def audit_seeded_program(
    program: Program,
    limits: Limits,
    *,
    reading: ReadOptions,
    seed: int,
    rate: float,
    command: str,
    advance: Advance,
) -> AuditResults:
    """Fairness on scattered seeds, which `seed` chooses, and then repeatability."""
    seed_of_run = partial(_scattered_seed, seed)
    seeded = with_seeds(program, seed_of_run)
    results = audit_program(
        seeded, limits, reading=reading, rate=rate, command=command, advance=advance
    )
    notes = (*results.read.notes, _SCATTERED.format(0, _MASK_31))
    results = replace(results, seed=str(seed), read=replace(results.read, notes=notes))
    seeding = results.seeding or Seeding(at_fault=False, runs=1, repeats=0, p_value=1, text="")
    if not results.complete or results.failure or (seeding.at_fault and seeding.kind == "ignored"):
        return results
    try:
        subject = ProgramSubject(program, reading, limits.timeout)
        subject.check_seeding([seed_of_run(run) for run in range(1, 5)], wait=True)
    except SeedingFault as fault:
        text, kind = f"The program {fault.problem}", "ignored" if fault.ignored else None
        return replace(
            results, seeding=replace(seeding, at_fault=True, text=text, fix=fault.fix, kind=kind)
        )
    except KeyboardInterrupt:
        return replace(results, complete=False)
    except CannotCheck:
        if results.at_fault:  # A fault that was found outranks a check that cannot be made.
            return results
        raise
    if seeding.at_fault:
        return replace(results, seeding=replace(seeding, fix="use the whole of the given seed."))
    text = f"The same seed gives the same deal. {seeding.text}".strip()
    return replace(results, seeding=replace(seeding, text=text))


def _scattered_seed(choice: int, run: int) -> int:
    """Neighbouring seeds give related deals in many good generators, so runs get distant ones.

    Every step can be undone, so no two runs share a seed.
    """
    seed = run + choice * 0x2545F491 & _MASK_31
    for multiplier in (0x7FEB352D, 0x046CA68B):
        seed = (seed ^ seed >> 15) * multiplier & _MASK_31
    return seed ^ seed >> 16
