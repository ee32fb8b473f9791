"""The text of `--pack` as a list of entries, from a line of cards or a deck list in a file."""

import re
from collections.abc import Callable, Sequence
from itertools import product, takewhile

from deckcheck.audit.formats.grid import cells_of
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import quoted

_COUNT_FIRST = re.compile(r"(\d{1,9}) ?[x×]?\s+(\S.*)")
_COUNT_LAST = re.compile(r"""["']?(\S.*?)["']?(?: ?[:=] ?| [x×] ?)(\d{1,9}),?(?: #.*)?""")
_HEADING = re.compile(r"(?i:(?:main ?)?deck(?: ?list)?|main(?:board)?)|.*[:=].*|.* \(\d+\)|\[.*\]")
_SIDEBOARD = re.compile(r"\W*(?:sideboard|maybeboard)\b|SB:", re.IGNORECASE)
_EDITION = re.compile(r"^\[\w+\] |(?: \(\w+\)| \[|\|| #| [A-Z][A-Z\d]{2} \d+$).*")
_WHOLE_NUMBER = re.compile(r"(\d{1,9})(?:\.0*| ?[x×])?")
_NO_ENTRY = ("# ", "//", "```")
_MAIN_DECK_SIZES = (40, 60, 98, 99, 100)
_LARGEST_SIDEBOARD = 15
_COUNT_COLUMNS = ("count", "qty", "quantity", "copies", "amount")
_NAME_COLUMNS = ("name", "card", "card name")


def entries_of(text: str) -> list[str]:
    """A deck list gives entries such as `16 Meadow`, wherever it has its counts."""
    lines = [line.strip() for line in takewhile(_is_before_the_sideboard, text.splitlines())]
    lines = [line for line in lines if line.strip("{}") and not line.startswith(_NO_ENTRY)]
    lines = _from_a_table(lines) or [" ".join(line.split()) for line in lines]
    if len(lines) == 1:
        entries = re.split("[,;]" if re.search("[,;]", lines[0]) else " ", lines[0])
    else:
        entries = _counted(lines) or re.split("[,;]", ",".join(lines))
    return [entry for entry in map(str.strip, entries) if entry]


def main_deck_of(text: str) -> list[str]:
    """The entries before the last blank line, if the counts are those of a deck and a sideboard."""
    *blocks, _ = re.split(r"\n\s*\n", text.strip())
    main, whole = entries_of("\n".join(blocks)), entries_of(text)
    size, total = (sum(with_count(entry)[0] for entry in each) for each in (main, whole))
    return main if size in _MAIN_DECK_SIZES and 0 < total - size <= _LARGEST_SIDEBOARD else []


def with_count(entry: str) -> tuple[int, str]:
    found = _COUNT_FIRST.fullmatch(entry)
    return (int(found[1]), found[2]) if found else (1, entry)


def counts_in(entries: Sequence[str], is_used: Callable[[str], bool]) -> list[tuple[int, str]]:
    """`16 Meadow` is sixteen cards, unless the input itself spells its cards like that."""
    numbered = list(filter(_COUNT_FIRST.fullmatch, entries))

    def is_a_name(entry: str) -> bool:
        """Input that numbers its lines has `16 Meadow` too, and also `17 Meadow`."""
        count, name = with_count(entry)
        following = f"{count + 1} {name}"
        return is_used(entry) and (following in entries or not is_used(following))

    if 2 * sum(map(is_a_name, numbered)) >= len(numbered):
        return [(1, entry) for entry in entries]
    counts = map(with_count, entries)
    return [(count, name if is_used(name) else _EDITION.sub("", name)) for count, name in counts]


def _is_before_the_sideboard(line: str) -> bool:
    return not _SIDEBOARD.match(line)


def _from_a_table(lines: list[str]) -> list[str]:
    """The rows below a header that names a column of counts and one of cards."""
    for at, separator in product(range(len(lines)), ",\t;"):
        header = cells_of(lines[at].lower(), separator)
        columns = [
            next((header.index(name) for name in names if name in header), -1)
            for names in (_COUNT_COLUMNS, _NAME_COLUMNS)
        ]
        if min(columns) >= 0:
            return [_from_a_row(row, separator, columns) for row in lines[at + 1 :]]
    return []


def _from_a_row(row: str, separator: str, columns: list[int]) -> str:
    cells = cells_of(row, separator)
    count, name = ("".join(cells[at : at + 1]) for at in columns)
    if name.lower() == "total" or not re.search(r"\w", row):
        return ""
    if name and (number := _WHOLE_NUMBER.fullmatch(count)):
        return f"{number[1]} {name}"
    raise CannotCheck(f"--pack: expected a count and a card's name in the row {quoted(row)}")


def _counted(lines: list[str]) -> list[str]:
    """Each line is then one entry, since a comma is part of a name. Nothing if few have counts."""
    if _most_match(_COUNT_LAST, lines):
        found = ((_COUNT_LAST.fullmatch(line), line) for line in lines)
        lines = [f"{last[2]} {last[1]}" if last else line for last, line in found]
    lines = [each for each in lines if _COUNT_FIRST.fullmatch(each) or not _HEADING.fullmatch(each)]
    has_lists = any(re.search(r"[,;] ?\d", line) for line in lines)
    return lines if _most_match(_COUNT_FIRST, lines) and not has_lists else []


def _most_match(pattern: re.Pattern[str], lines: list[str]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(line)) for line in lines) > len(lines)
