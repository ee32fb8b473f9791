"""Auditing decks in other layouts, against plain Python that parses them and fills the table."""

import json
import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks._measuring import BASELINES, DECKCHECK, Bench, Row, at_most, command, peak_megabytes
from refdeck import RANKS

_SUITS = "shdc"
_PACK = [rank + suit for suit in _SUITS for rank in RANKS]
_HAND_SIZE = 13
_MOST_TIMES_PLAIN = 1.5
_MOST_TIMES_CANONICAL = 15
_MOST_MEMORY_GROWTH = 1.25

Writer = Callable[[int, list[str]], str]
"""The text of the deck with this number."""


def _canonical(_number: int, deck: list[str]) -> str:
    return " ".join(deck) + "\n"


def _json_element(number: int, deck: list[str]) -> str:
    return ("[" if number == 1 else ", ") + json.dumps(deck)


def _a_card_a_line(_number: int, deck: list[str]) -> str:
    return "\n".join(deck) + "\n\n"


def _a_card_a_row(number: int, deck: list[str]) -> str:
    rows = "".join(f"{number},{position},{card}\n" for position, card in enumerate(deck, 1))
    return "deck,position,card\n" + rows if number == 1 else rows


def _pbn(number: int, deck: list[str]) -> str:
    hands = (set(deck[at : at + _HAND_SIZE]) for at in range(0, len(deck), _HAND_SIZE))
    high_first = RANKS[0] + RANKS[:0:-1]
    written = (
        ".".join("".join(rank for rank in high_first if rank + suit in hand) for suit in _SUITS)
        for hand in hands
    )
    tags = {"Board": number, "Dealer": "N", "Vulnerable": "None", "Deal": "N:" + " ".join(written)}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + "\n"


def _write(file: Path, decks: int, writer: Writer, end: str = "") -> Path:
    generator = random.Random(1)
    with file.open("w") as output:
        for number in range(1, decks + 1):
            output.write(writer(number, generator.sample(_PACK, len(_PACK))))
        output.write(end)
    return file


def measure(bench: Bench) -> Iterator[Row]:
    decks = bench.scaled(150_000)
    layouts = (
        ("a JSON array", "json", _json_element, "]\n"),
        ("a card a line", "txt", _a_card_a_line, ""),
        ("a CSV with a card a row", "csv", _a_card_a_row, ""),
    )
    for layout, suffix, writer, end in layouts:
        file = _write(bench.scratch / f"layout.{suffix}", decks, writer, end)
        ours, plain = bench.side_by_side(
            command(*DECKCHECK, "audit", file),
            command(sys.executable, BASELINES / "parse_layout.py", file),
        )
        work = f"`audit` of {decks:,} decks, {layout}"
        yield at_most(work, ours, "parsing it in plain Python", plain, _MOST_TIMES_PLAIN)
        third = _write(bench.scratch / f"third.{suffix}", decks // 3, writer, end)
        yield _memory(work, file, third)
    pbn, canonical = bench.side_by_side(
        command(*DECKCHECK, "audit", _write(bench.scratch / "boards.pbn", decks, _pbn)),
        command(*DECKCHECK, "audit", _write(bench.scratch / "canonical.txt", decks, _canonical)),
    )
    work = f"`audit` of {decks:,} boards in PBN"
    yield at_most(work, pbn, "as many decks in canonical text", canonical, _MOST_TIMES_CANONICAL)


def _memory(work: str, file: Path, third: Path) -> Row:
    whole, part = peak_megabytes("audit", file), peak_megabytes("audit", third)
    return Row(
        f"{work}: {whole:.0f} MB",
        f"a third as many: {part:.0f} MB",
        f"{whole / part:.2f} times the memory",
        f"at most {_MOST_MEMORY_GROWTH:g}",
        whole / part <= _MOST_MEMORY_GROWTH,
    )
