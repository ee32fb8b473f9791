"""Cards that are drawn as boxes over several lines, rewritten as one line of cards."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, takewhile
from typing import NamedTuple

from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import WORD, clean
from deckcheck.audit.source import Block

_WALL = re.compile("[|│║┃*]")
_HEIGHTS = range(2, 14)
_TOKEN = re.compile(r"\d+|[^\W\d_]+|\S")
_SUIT_THEN_RANK = re.compile(r"[♠-♧]\w{1,2}")
_FACE_DOWN = re.compile(r"x+|hidden|card|of")


class _Face(NamedTuple):
    """What a box shows. Each is listed once, though it may stand in two corners."""

    ranks: list[str]
    suits: list[str]


def draws_boxes(lines: Sequence[str]) -> bool:
    return any(_cards_in(group) for walled, group in _groups(lines) if walled)


def without_boxes(blocks: Iterable[Block]) -> Iterator[Block]:
    """Every line keeps its number."""
    held = Block(b"")
    for block in blocks:
        if held.data and held.run == block.run:
            block = replace(block, data=held.data + block.data, line=held.line)
        elif held.data:
            yield _rewritten(held, held.lines())
        lines = block.lines()
        # Boxes at the end of a block may go on in the next.
        end = len(lines) - len(list(takewhile(_has_walls, lines[: -_HEIGHTS.stop : -1])))
        yield _rewritten(block, lines[:end])
        held = replace(block, data=b"" if block.stopped else _joined(lines[end:]))
        held = replace(held, line=block.line + end)
    if held.data:
        yield _rewritten(held, held.lines())


def _joined(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _has_walls(line: str) -> bool:
    return len(_WALL.findall(line)) > 1 and "***" not in line


def _groups(lines: Sequence[str]) -> Iterator[tuple[bool, list[str]]]:
    for walled, each in groupby(lines, _has_walls):
        group = list(each)
        for part in _within_a_frame(group) if walled else [group]:
            yield walled, part


def _within_a_frame(lines: list[str]) -> list[list[str]]:
    """The rows of boxes apart from the frame's own lines, which have fewer walls."""
    parts = [list(part) for _, part in groupby(lines, lambda line: len(_WALL.findall(line)))]
    faces = [tuple(cards) for cards in map(_cards_in, parts) if cards] if len(parts) > 1 else []
    # Parts that show the same cards are the top and the bottom of one row.
    return parts if 0 < len(faces) == len(set(faces)) else [lines]


def _rewritten(block: Block, lines: Sequence[str]) -> Block:
    written: list[str] = []
    for walled, group in _groups(lines):
        if walled and (cards := _cards_in(group)):
            beside = [" ".join(WORD.findall(_WALL.split(clean(line))[0])) for line in group]
            first = f"{' '.join(filter(None, beside))} {', '.join(cards)}".strip()
            group = [first, *["-"] * (len(group) - 1)]
        written += group
    return replace(block, data=_joined(written))


def _cards_in(lines: Sequence[str]) -> list[str]:
    """The face of each box that is face up, or nothing if the lines are a table or a frame."""
    if len(lines) not in _HEIGHTS:
        return []
    cells = [_WALL.split(clean(line).lower())[1:-1] for line in lines]
    if len(set(map(len, cells))) > 1:
        return []
    if all(any(map(_is_one_card, map(_face, row))) for row in cells):
        return []
    faces = [_face(" ".join(column)) for column in zip(*cells, strict=True)]
    whole = sum(map(_is_one_card, faces))
    # The text beside the boxes will then have its suits first too.
    are_suits_first = any(_SUIT_THEN_RANK.fullmatch(cell.strip()) for cell in cells[0])
    halves = ((*suits, *ranks) if are_suits_first else (*ranks, *suits) for ranks, suits in faces)
    shown = [" ".join(face).upper() for face in halves if face]
    return shown if 2 * whole > len(shown) else []


def _is_one_card(face: _Face) -> bool:
    return len(face.ranks) == len(face.suits) == 1


@cache
def _suit_signs() -> dict[str, str]:
    """One symbol for all the spellings of a suit."""
    english, symbols = vocabulary.english(), vocabulary.suit_symbols()
    signs = {suit: sign for sign, suit in reversed(symbols.items())}
    letters = {letter: suit for suit, letter in enumerate(english.suit_letters)}
    return {text: signs[suit] for text, suit in (symbols | english.suit_words | letters).items()}


def _face(text: str) -> _Face:
    signs = _suit_signs()
    ranks: dict[str, None] = {}
    suits: dict[str, None] = {}
    for token in _TOKEN.findall(re.sub(r"\b([ajqkt])([shdc])\b", r"\1 \2", text)):
        if token in signs:
            suits[signs[token]] = None
        elif token.isalnum() and not _FACE_DOWN.fullmatch(token):
            ranks[token] = None
    return _Face(list(ranks), list(suits))
