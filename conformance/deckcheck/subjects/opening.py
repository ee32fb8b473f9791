"""Turns what the user wrote into subjects. No other module tells the kinds apart by their looks."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from deckcheck.audit.options import ReadOptions
from deckcheck.audit.programs.program import Program
from deckcheck.matrix.identify.starts import Cards
from deckcheck.matrix.opening import open_target
from deckcheck.matrix.ports.choosing import with_distinct_names
from deckcheck.matrix.ports.port import MANIFEST, Port, bundled_names, find_port
from deckcheck.results.run import Shuffle
from deckcheck.subjects import stock
from deckcheck.subjects.commands import PLACEHOLDER, Argument, seeded_command
from deckcheck.subjects.port import PortSubject
from deckcheck.subjects.printed import read_deals
from deckcheck.subjects.program import ProgramSubject
from deckcheck.subjects.saved import SavedDeals
from deckcheck.subjects.subject import Subject
from deckcheck.support.errors import CannotCheck
from deckcheck.support.files import names_a_file
from deckcheck.support.remarks import remark
from deckcheck.support.text import quoted
from refdeck.stock import SHUFFLES


@dataclass(frozen=True, kw_only=True)
class SubjectOptions:
    shuffle: Shuffle | None = None
    swaps: int | None = None
    start: str | None = None
    """The cards that a stock shuffle begins with."""
    reading: ReadOptions = field(default_factory=ReadOptions)
    input: bytes | None = None
    timeout: float = 10.0


@contextmanager
def open_subjects(
    arguments: Sequence[Argument], options: SubjectOptions
) -> Iterator[list[Subject]]:
    """Ports are built and started, and are stopped at the end."""
    found = [_find(argument, options) for argument in arguments]
    ports = with_distinct_names([each for each in found if isinstance(each, Port)])
    stocks = [each for each in found if isinstance(each, stock.StockSubject)]
    for option, given, fits, what in (
        ("--shuffle", options.shuffle, ports, "a port"),
        ("--swaps", options.swaps, ports, "a port"),
        ("--start", options.start, stocks, "a stock shuffle"),
    ):
        if given is not None and not fits:
            raise CannotCheck(f"{option} goes with {what}, and none is given")
    shuffle = options.shuffle or _usual_shuffle(ports, against_stock=bool(stocks))
    with ExitStack() as stack:
        targets = (open_target(port, shuffle, options.swaps, options.timeout) for port in ports)
        opened = (PortSubject(stack.enter_context(target)) for target in targets)
        yield [next(opened) if isinstance(each, Port) else each for each in found]


def _find(argument: Argument, options: SubjectOptions) -> Subject | Port:
    if words := seeded_command(argument):
        program = Program(arguments=words, input=options.input)
        return ProgramSubject(program, options.reading, options.timeout)
    if not isinstance(argument, str):
        raise CannotCheck(f"{quoted(' '.join(argument))}: write {PLACEHOLDER} where the seed goes")
    if argument.startswith(stock.PREFIX):
        return stock.StockSubject(argument, _start_order(options))
    is_a_port = argument in bundled_names() or Path(argument).name == MANIFEST
    if argument == "-" or (names_a_file(argument) and not is_a_port):
        return SavedDeals(argument, options.reading)
    try:
        return find_port(argument)
    except CannotCheck as error:
        if os.path.exists(argument.rpartition("@")[0] or argument):  # noqa: PTH110
            raise
        raise CannotCheck(_not_found(argument, error)) from None


def _not_found(argument: str, as_port: CannotCheck) -> str:
    if mistyped := re.search(r"\$?\{[^{}]*\}", argument):
        return f"{quoted(argument)}: {quoted(mistyped[0])} is not known; write {PLACEHOLDER}"
    if argument in SHUFFLES:
        return f"unknown port {argument!r}; for that stock shuffle, write {stock.PREFIX}{argument}"
    if " " in argument.strip():
        return f"{quoted(argument)} is no file or port; a command needs {PLACEHOLDER} in it"
    if Path(argument).suffix:
        return f"{argument}: there is no such file or port"
    return str(as_port)


def _start_order(options: SubjectOptions) -> Cards | None:
    if options.start is None:
        return None
    (cards,) = read_deals([options.start.encode(errors="replace")], "--start", ReadOptions())
    if len(cards) < 2:
        raise CannotCheck(f"--start: expected a list of cards, found {quoted(options.start)}")
    return cards


def _usual_shuffle(ports: Sequence[Port], *, against_stock: bool) -> Shuffle | None:
    """With None, each port takes the first that it has."""
    if against_stock and ports:
        return ports[0].shuffles[-1]
    if len(ports) != 2:
        return None
    shared = [name for name in ports[0].shuffles if name in ports[1].shuffles]
    if len(shared) == 2:
        remark("Comparing the standard shuffle. For their own, add --shuffle classic.")
    return next(iter(shared), None)
