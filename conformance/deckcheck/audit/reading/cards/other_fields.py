"""Fields of JSON and columns of CSV that hold no cards, such as an id or a result.

Their text would be taken for labels, typos or empty hands, so it is blanked out. An id that several
hands share becomes a number instead. Every card keeps its line.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from deckcheck.audit.formats.column_lists import list_named
from deckcheck.audit.formats.grid import grid_of, raw_cells
from deckcheck.audit.formats.lone_hands import style_of_lone_hands
from deckcheck.audit.formats.seat_rows import names_seats
from deckcheck.audit.formats.table import find_header
from deckcheck.audit.majority import NEARLY_ALWAYS
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.choice import choose_names
from deckcheck.audit.notations.fields import FieldForm
from deckcheck.audit.notations.names import NameScanner
from deckcheck.audit.notations.scanning import WORD, clean, id_as_a_number, shape_of
from deckcheck.audit.notations.seats import names_the_board
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.reading.cards.numbered_fields import (
    NUMBER,
    VALUES_STUDIED,
    WORDS_FOR_CARDS,
    NumberedFields,
    ends_in,
    is_for_cards,
)
from deckcheck.audit.reading.sample import Sample, deal_format_of, line_by_line
from deckcheck.support.text import quoted

_STRING = r'"(?:[^"\\\n]|\\.){0,500}"'
_KEY = r'"([^"\\\n]{1,60})" {0,9}: {0,9}'
_PAIR = re.compile(rf"{_KEY}({_STRING}|[\w.+-]{{1,40}}|\[[^\[\]{{}}]{{0,4000}}\]),?")
_NESTED = re.compile(_KEY + r"(?=\{|\[[^\[\]{}]{0,4000}[\[{]|\[[^\]]{4000})")
_LAST_ID = re.compile(r'[\w-]{6,64}(?=[ ",]*$)', re.ASCII)
_FLAGS = re.compile(r"\[\s*(?:(?:true|false)[,\s]*)+\]")
_FEWEST_IDS = 8
_FIELDS_NAMED = 8
_STRAY_CARDS = 0.1
"""The most of all cards that a field of other text may seem to hold."""


_Rewrite = Callable[[str], str]


class _Fields(NamedTuple):
    values: dict[str, list[str]]
    rewriter: Callable[[Mapping[str, _Rewrite]], _Rewrite]
    """Takes what is to be done with each of some fields."""
    nested: set[int] | None = None
    """For JSON, the numbers that are in no field of `values`."""


def without_other_fields(sample: Sample, options: ReadOptions) -> Sample:
    fields = None if options.format == "text" else _of_json(sample) or _of_csv(sample)
    if not fields or deal_format_of(sample, options) or style_of_lone_hands(sample.raw_lines):
        return sample
    scanner = choose_names(sample.lines, options.notation, sample.subject)
    names = _beside_names(fields.values, scanner, sample) if scanner else []
    if fields.nested is None and any(map(names_the_board, map(list_named, fields.values))):
        names = [name for name in names if not names_seats(list_named(name))]  # They label hands.
    beside_numbers = {} if names else _beside_numbers(fields)
    names = names or [name for name, rewrite in beside_numbers.items() if rewrite is _spaces]
    ids = [name for name, values in fields.values.items() if scanner and _are_ids(name, values)]
    if not (names or ids or beside_numbers):
        return sample
    rewrites = dict.fromkeys(ids, _as_a_number) | beside_numbers
    blank = fields.rewriter(rewrites | dict.fromkeys(names, _spaces))
    if not names:
        return sample.rewritten(blank)
    listed = ", ".join(map(quoted, names[:_FIELDS_NAMED]))
    more = " and others" if len(names) > _FIELDS_NAMED else ""
    return sample.rewritten(blank, f"Passed over as holding no cards: {listed}{more}.")


def _spaces(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def _as_a_list(text: str) -> str:
    """A key's own number is no card otherwise."""
    return re.sub(r": ?(\d+)", r":[\1]", text)


def _as_a_number(text: str) -> str:
    """For a cell, or a key and its value."""
    return _LAST_ID.sub(lambda found: id_as_a_number(found[0]), text)


def _are_ids(name: str, values: Sequence[str]) -> bool:
    """Whether each of many, such as 5c4d69f0, is shared by a few records in a row."""
    ids = [value.strip(' "') for value, _ in groupby(values[:VALUES_STUDIED])]
    are_shared = _FEWEST_IDS <= len(set(ids)) == len(ids) <= len(values[:VALUES_STUDIED]) / 2
    have_letters = len(set(map(shape_of, ids))) > len(ids) / 2
    return (
        are_shared
        and have_letters
        and not is_for_cards(name)
        and all(_LAST_ID.fullmatch(each) for each in ids)
    )


def _of_json(sample: Sample) -> _Fields | None:
    values, text = defaultdict(list), "".join(block.text() for block in sample.blocks)
    for name, value in _PAIR.findall(text):
        values[name].append(value)
    for name in _NESTED.findall(text):
        values.pop(name, None)  # Where it is empty, it may have lost its cards.

    def rewriter(rewrites: Mapping[str, _Rewrite]) -> _Rewrite:
        def blank(pair: re.Match[str]) -> str:
            return rewrites.get(pair[1], str)(pair[0])

        # A blank line would end a list, so a rule stands there.
        return lambda text: re.sub(r"(?m)^ (?= *$)", "-", _PAIR.sub(blank, text))

    in_lists = re.sub(_STRING, "", _PAIR.sub("", text))
    nested = set(map(int, NUMBER.findall(in_lists)))
    return _Fields(values, rewriter, nested) if values else None


def _of_csv(sample: Sample) -> _Fields | None:
    """With a header, and a deal or a hand a row."""
    if len(lines := [*filter(None, sample.lines[:VALUES_STUDIED])]) < 2 or find_header(lines):
        return None
    separator, first_line, header, all_rows = grid_of(lines)
    rows = [row for row in all_rows if len(row) == len(header)]
    names = {*header} - {""}
    is_a_header = (
        len(header) > 1
        and 0 < len(names) == len(header) - header.count("")
        and names.isdisjoint(chain(*rows))
    )
    is_a_header &= 2 * sum(map(str.isdecimal, names)) < len(names)
    if not is_a_header or len(rows) < NEARLY_ALWAYS * len(all_rows) - 1 or not rows:
        return None

    def rewriter(rewrites: Mapping[str, _Rewrite]) -> _Rewrite:
        by_column = {header.index(name): rewrite for name, rewrite in rewrites.items()}

        def rewrite_row(line: str) -> str:
            cells = raw_cells(line, separator)
            if line == first_line or len(cells) != len(header):
                return line  # The report may quote the header.
            for at, rewrite in by_column.items():
                cells[at] = rewrite(cells[at])
            return separator.join(cells)

        return line_by_line(rewrite_row)

    return _Fields(dict(zip(header, map(list, zip(*rows, strict=True)), strict=True)), rewriter)


def _beside_names(values: dict[str, list[str]], scanner: NameScanner, sample: Sample) -> list[str]:
    def count_in(text: str) -> int:
        return sum(card >= 0 for card in scanner.scan(clean(text)).cards)

    if isinstance(form := scanner.form, FieldForm):
        cards = len(values.get(form.keys[0], ()))
        values = {name: each for name, each in values.items() if name not in form.keys}
        of_each_card = {name for name, each in values.items() if len(each) >= NEARLY_ALWAYS * cards}
        counts = {name: list[int]() for name in values}
    else:
        values = {name: each[:VALUES_STUDIED] for name, each in values.items()}
        counts = {
            name: [count_in(value) for value in each if WORD.search(value) and value != "null"]
            for name, each in values.items()
        }
        cards, of_each_card = sum(map(sum, counts.values())), set()
        if cards < NEARLY_ALWAYS * sum(map(count_in, sample.lines[1:VALUES_STUDIED])) / 2:
            return []  # The cards are elsewhere, as when each takes two columns.
    lookalikes = [
        name
        for name, each in values.items()
        if _are_starting_hands(each) or _are_auctions(name, each)
    ]
    return lookalikes + [
        name
        for name, each in values.items()
        if name not in lookalikes
        if cards and not _holds_cards(name, counts[name], cards) and not _divides_deals(each)
        if name in of_each_card or _may_mislead(each)
    ]


def _beside_numbers(fields: _Fields) -> dict[str, _Rewrite]:
    """What to do with each field, so that only cards are left as bare numbers."""
    numbered = NumberedFields(fields.values, fields.nested or set())
    if not numbered.have_cards:
        return {}
    dealt, figures = numbered.divided()
    is_json = fields.nested is not None
    dividers = [n for n, each in fields.values.items() if n not in dealt and _divides_deals(each)]
    others = [name for name in figures if name not in dividers]
    # Large files are quicker to read whole. A key's own number does no harm, nor does an index
    # beside rows of one width.
    are_even = not any(map(numbered.varies_in_size, dealt))
    are_even &= max(map(len, fields.values.values())) > _FEWEST_IDS
    mislead = any(
        name in numbered.lists or not (is_json or (are_even and numbered.counts_up(name)))
        for name in others
    )
    flags = [name for name, each in fields.values.items() if all(map(_FLAGS.fullmatch, each))]
    rewrites: dict[str, _Rewrite] = dict.fromkeys((others if mislead else []) + flags, _spaces)
    if is_json:
        return rewrites | {name: _as_a_list for name in dealt if name not in numbered.lists}
    return rewrites | {name: partial(_with_its_name, name) for name in dividers}


def _with_its_name(name: str, cell: str) -> str:
    """As in `game=7`, which is a label and no card."""
    return "{}={} ".format(re.sub(r"\W", "", name) or "n", cell.strip(' "'))


def _are_starting_hands(values: Sequence[str]) -> bool:
    """Such as J9o, 97s and TT, beside the cards themselves."""
    hands = [value.strip('"') for value in values]
    are_alike = all(re.fullmatch(r"[2-9TJQKA]{2}[so]?", hand) for hand in hands)
    return are_alike and any(hand.endswith("o") for hand in hands)


def _are_auctions(name: str, values: Sequence[str]) -> bool:
    """Bids such as 2h are spelt as cards are."""
    return vocabulary.is_one_of(name, "bid_words") and all(each[:1] == "[" for each in values)


def _holds_cards(name: str, counts: Sequence[int], total: int) -> bool:
    """`counts` are of its values that are not empty."""
    if ends_in(name, *WORDS_FOR_CARDS):
        return True
    return 2 * sum(map(bool, counts)) >= max(len(counts), 1) or sum(counts) > _STRAY_CARDS * total


def _divides_deals(values: Sequence[str]) -> bool:
    """As the number of a deal does that has several records, and seats that take turns."""
    counts, stretches = Counter(values), len([*groupby(values)])
    steps = Counter(pairwise(values)).most_common(len(counts))
    take_turns = sum(count for _, count in steps) >= NEARLY_ALWAYS * (len(values) - 1)
    return 1 < len(counts) <= len(values) / 2 and (stretches == len(counts) or take_turns)


def _may_mislead(values: Sequence[str]) -> bool:
    """Numbers, times and constant text are harmless, and leave large files quick to read."""
    shapes = {shape_of(value).removeprefix("-") for value in values}
    return len(shapes) > 1 or any(value.startswith("[") for value in values)
