"""Files of seeds, and files of seeds with their cards, which serve as a subject.

    seeds:  42              saved decks:  42: As 7h 2c …
            "table one"                   "table one": Kd 3s …

Both take comments after #, and what a spreadsheet adds: a heading, quotes and separators.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from deckcheck.audit.options import ReadOptions
from deckcheck.audit.source import name_of, read_file
from deckcheck.matrix.identify.recipes import Seed
from deckcheck.subjects.printed import read_deals
from deckcheck.subjects.subject import Dealt, Subject, seed_text
from deckcheck.support.errors import CannotCheck
from deckcheck.support.files import MAX_TEXT_BYTES, read_text
from deckcheck.support.remarks import remark
from deckcheck.support.text import from_bytes, quoted
from refdeck.stock import Seeds

_MOST_DIGITS = 1000
_NUMBER = rf"[-+−]?[0-9]{{1,{_MOST_DIGITS}}}"
# Spreadsheets put numbers in quotes too, so quotes make text only of what is not like a number.
_TEXT = r""" "(?![-+−(]?[0-9][-+0-9.,'\s)Ee]*") (?P<text>[^"]*)" """
_SEED = rf"""(?P<quote>["']?) (?P<number>{_NUMBER}) (?:[Ln]|\.0)? (?P=quote) | {_TEXT}"""
_LONE_SEED = re.compile(_SEED, re.VERBOSE)
_SAVED_DEAL = re.compile(
    rf"""(?:(?:seed|deal|game)[\s#=:]*)? (?:{_SEED}) \s* [:：,;|=\t] (?P<cards>.*)""",
    re.VERBOSE | re.IGNORECASE,
)
# A spreadsheet's #N/A or #REF! is a lost seed, and no comment.
_COMMENT = re.compile(r"""("[^"]*")|\s#(?:\s.*|$)|^\s*#(?!N/A|[A-Z/0]+[!?]).*""")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_SEPARATORS = " \t\u00a0,;"
_SEED_HELP = "a whole number in full and with no separators, or text in double quotes"
_MOST_WORDS_OF_A_HEADING = 15
_LIKE_CARDS = re.compile(r"(?<!\S)(\S{1,3}\s+){2}\S{1,3}(?!\S)")


def parse_seed(text: str) -> Seed | None:
    found = _LONE_SEED.fullmatch(text.strip())
    return _seed_in(found) if found else None


def _seed_in(found: re.Match[str]) -> Seed:
    return int(found["number"].replace("−", "-")) if found["number"] else found["text"]


def _numbered_lines(whole: str) -> Iterator[tuple[int, str]]:
    """The lines that hold something, without their comments."""
    for number, line in enumerate(_COLOUR.sub("", whole).split("\n"), 1):
        text = _COMMENT.sub(lambda found: found[1] or "", line).strip().strip(_SEPARATORS)
        if text.strip('"' + _SEPARATORS):
            yield number, text


def read_seeds(path: Path) -> list[Seed]:
    seeds: list[Seed] = []
    for number, line in _numbered_lines(read_text(path)):
        if not seeds and re.fullmatch(r"""["']?seeds?["':]?""", line, re.IGNORECASE):
            continue
        seed = parse_seed(line if line.startswith('"') else line.partition("#")[0])
        if seed is None:
            raise CannotCheck(
                f"{path}, line {number}: {quoted(line)} is not a seed; expected one a line: "
                f"{_SEED_HELP}. Comments go after #"
            )
        seeds.append(seed)
    if not seeds:
        raise CannotCheck(f"{path}: holds no seeds")
    return seeds


class SavedDeals(Subject):
    seeds = Seeds(text=True)

    def __init__(self, file: str, reading: ReadOptions) -> None:
        """`-` is standard input."""
        self._file, self._reading, self.name = file, reading, name_of(file)
        lines = list(_saved_lines(_text_of(file), self.name))
        if not lines:
            raise CannotCheck(f"{self.name}: holds no deals; expected lines such as 42: As 7h 2c")
        deals = read_deals([text.encode() for _, _, text in lines], self.name, reading)
        self._deals: dict[Seed, Dealt] = {}
        self._line_of: dict[Seed, int] = {}
        for (number, seed, text), cards in zip(lines, deals, strict=True):
            if not cards:
                raise CannotCheck(f"{self.name}, line {number}: found no cards in {quoted(text)}")
            if self._deals.setdefault(seed, Dealt(cards, text)).cards != cards:
                raise CannotCheck(
                    f"{self.name}, line {number}: seed {seed_text(seed)} has other cards on line "
                    f"{self._line_of[seed]}; expected one deal for each seed"
                )
            self._line_of.setdefault(seed, number)

    def deals(self, seeds: Sequence[Seed], shuffles: int = 1) -> Iterator[Dealt]:
        return (self._deals[seed] for seed in seeds)

    def saved_seeds(self) -> list[Seed]:
        return list(self._deals)

    def check_seeds(self, seeds: Sequence[Seed]) -> None:
        for seed in seeds:
            if seed not in self._deals:
                raise CannotCheck(f"{self.name} has no deal for seed {seed_text(seed)}")

    def as_options(self) -> list[str]:
        return ["--port", self._file, *self._reading.arguments()]


def _text_of(file: str) -> str:
    if file != "-":
        return read_text(Path(file))
    data = bytearray()
    for block in read_file(file):
        data += block.data
        if len(data) > MAX_TEXT_BYTES:
            raise CannotCheck(f"standard input: over the limit of {MAX_TEXT_BYTES // 10**6} MB")
    return from_bytes(bytes(data))


def _saved_lines(text: str, name: str) -> Iterator[tuple[int, Seed, str]]:
    begun = False
    for number, line in _numbered_lines(text):
        found = _SAVED_DEAL.fullmatch(line)
        if not begun and _is_heading(line, found):
            remark(f"{name}, line {number}: taken as a heading: {quoted(line)}")
            continue
        # In "1,000: As 7h" the comma is no end of the seed.
        if not found or re.match(r"[0-9,]+\s*:|[0-9]{3}[,;\t].*[^\W\d]", found["cards"]):
            raise CannotCheck(
                f"{name}, line {number}: expected SEED: cards, found {quoted(line)}. "
                f"A seed is {_SEED_HELP}"
            )
        begun = True
        yield number, _seed_in(found), found["cards"].strip()


def _is_heading(line: str, as_deal: re.Match[str] | None) -> bool:
    """A title, the names of columns or a rule: nothing that could be a deal with a bad seed."""
    if as_deal:
        return str(as_deal["text"]).lower() == "seed"
    is_short = len(line.split()) <= _MOST_WORDS_OF_A_HEADING
    return is_short and not re.match(rf"\W?{_NUMBER}", line) and not _LIKE_CARDS.search(line)
