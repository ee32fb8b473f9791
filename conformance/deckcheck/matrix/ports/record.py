"""The file in which `deckcheck record` pins a port's deals."""

import re
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from deckcheck.results.run import Shuffle
from deckcheck.spec.notation import CODES, UNKNOWN, canonical
from deckcheck.support.errors import CannotCheck
from deckcheck.support.files import read_toml
from deckcheck.support.text import quoted

RECORD = "recorded-deals.toml"

Record = dict[Shuffle, dict[int, tuple[bytes, ...]]]
"""For each shuffle and seed, the card codes after the first shuffle, the second, and so on."""

_Decks = Annotated[tuple[str, ...], Meta(min_length=1, max_length=2)]
_HEAD = """\
# Written by `deckcheck record`. `deckcheck run` fails when the port deals anything else.
# Each seed has the deck after its first shuffle and, if there is a driver, after its second.
format = 1
"""


class _RecordFile(Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    standard: dict[str, _Decks] = {}
    classic: dict[str, _Decks] = {}


def record_text(record: Record) -> str:
    lines = [_HEAD]
    for shuffle, deals in record.items():
        lines.append(f"[{shuffle}]")
        for seed, decks in deals.items():
            lines += [f"{seed} = [", *(f'  "{canonical(deck)}",' for deck in decks), "]"]
        lines.append("")
    return "\n".join(lines)


def read_record(folder: Path) -> Record:
    path = folder / RECORD
    file = read_toml(path, _RecordFile)
    tables: dict[Shuffle, dict[str, _Decks]] = {"standard": file.standard, "classic": file.classic}
    record = {
        shuffle: dict(_entry(f"{path}: {shuffle}", seed, decks) for seed, decks in table.items())
        for shuffle, table in tables.items()
        if table
    }
    if not record:
        raise CannotCheck(f"{path}: holds no deals; record them again with --replace")
    return record


def _entry(where: str, seed: str, decks: _Decks) -> tuple[int, tuple[bytes, ...]]:
    if not re.fullmatch("-?[0-9]{1,20}", seed):
        raise CannotCheck(f"{where}: {quoted(seed)} is not a seed")
    codes = tuple(bytes(CODES.get(name, UNKNOWN) for name in deck.split()) for deck in decks)
    if any(sorted(deck) != list(range(52)) for deck in codes):
        raise CannotCheck(f"{where}.{seed}: expected all 52 cards once, spelt like As and Th")
    return int(seed), codes
