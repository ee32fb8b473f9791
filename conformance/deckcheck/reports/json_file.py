"""Results as JSON: written whole, and read back with a clear message for what is wrong."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from math import factorial
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import msgspec

from deckcheck.results.fairness import Distribution, Fairness, PositionTable
from deckcheck.results.run import FORMAT, Cell, RunResults
from deckcheck.support.errors import CannotCheck
from deckcheck.support.files import check_format, read_text
from deckcheck.support.text import clip, quoted

T = TypeVar("T")

_MOST_BYTES = 200_000_000
# These have defaults, but a file must hold them: losing one could turn a failure into a pass.
_REQUIRED_KEYS = ("format", "kind", "problems")
REQUIRED_SETTINGS = ("seeds", "search", "search_seed", "decks", "only", "shuffle")

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
# A string never holds a raw newline, so this matches nothing inside one.
_LIST_OF_COUNTS = re.compile(r"\[\n[0-9,\s]+\]")
_FRACTION = re.compile(r"([0-9]{1,4000})(?:/([1-9][0-9]{0,3999}))?")
_MOST_CARDS_ENUMERATED = 12
_CHARACTERS_QUOTED = 30
_LONGEST_PROBLEM = 200
_EXACT_FLOAT_LIMIT = 2**53


def encode(results: object) -> str:
    """Indented JSON, with each row of counts on one line."""
    text = json.dumps(msgspec.to_builtins(results), ensure_ascii=False, indent=1)
    text = _LIST_OF_COUNTS.sub(lambda row: "".join(row[0].split()), text)
    # Strict parsers refuse a lone surrogate even when escaped, so it is spelt out.
    return _LONE_SURROGATE.sub(lambda found: f"\\\\u{ord(found[0]):04x}", text) + "\n"


def read_run(path: Path) -> RunResults:
    """Read what `run --json` or `merge --json` wrote."""
    wanted = "the results of `deckcheck run --json`"
    document = read_object(path, wanted)
    if "kind" not in document and "columns" not in document:
        what = "a list of ports" if "jobs" in document else "not a results file"
        raise CannotCheck(f"{path}: {what}; expected {wanted}")
    check_format(document.get("format"), FORMAT, path)
    if (kind := document.get("kind", "run")) != "run":
        raise CannotCheck(
            f"{path}: holds results of the kind {quoted(str(kind))}; expected {wanted}"
        )
    results = convert(document, RunResults, path)
    missing = [key for key in _REQUIRED_KEYS if key not in document]
    missing += [f"settings.{key}" for key in REQUIRED_SETTINGS if key not in document["settings"]]
    if missing:
        raise CannotCheck(f"{path}: damaged: missing the key `{missing[0]}`")
    if contradiction := next(_contradictions(results), None):
        raise CannotCheck(f"{path}: damaged: {contradiction}")
    return results


def read_object(path: Path, wanted: str) -> dict[str, Any]:
    """A file's JSON object. `wanted` says what the file should hold, for messages."""
    text = read_text(path, _MOST_BYTES)
    if not text.strip():
        raise CannotCheck(f"{path}: empty; expected {wanted}")
    try:
        document = json.loads(text, object_pairs_hook=_each_key_once, parse_constant=_no_constant)
        # Also spells out lone surrogates, which msgspec cannot take.
        if re.search(r"\\u[dD][89a-fA-F]", text):
            document = json.loads(encode(document))
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        found = quoted(text[error.pos : error.pos + _CHARACTERS_QUOTED].partition("\n")[0])
        problem = f"{error.msg.removesuffix(' at').lower()} at {found}"
        problem = "it ends too soon" if cut_short else problem
        place = f"line {error.lineno}, column {error.colno}"
        raise CannotCheck(f"{path}: {place}: not valid JSON: {problem}") from None
    except (RecursionError, ValueError):
        raise CannotCheck(f"{path}: damaged: a value is nested too deeply or is too long") from None
    except CannotCheck as error:
        raise CannotCheck(f"{path}: damaged: {error}") from None
    if not isinstance(document, dict):
        raise CannotCheck(f"{path}: not a JSON object; expected {wanted}")
    return document


def convert(document: dict[str, Any], shape: type[T], path: Path) -> T:
    try:
        return msgspec.convert(document, shape)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$")
        problem = problem.replace("Object missing required field", "missing the key")
        problem = problem.replace("Invalid enum value", "unknown value")
        problem = problem.replace("Expected", "expected")
        where = f"{place.strip('`.')}: " if place else ""
        raise CannotCheck(f"{path}: damaged: {where}{clip(problem, _LONGEST_PROBLEM)}") from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = dict(pairs)
    if len(entries) < len(pairs):
        repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise CannotCheck(f"the key {quoted(repeated)} is given twice in one object")
    return entries


def _no_constant(name: str) -> NoReturn:
    raise CannotCheck(f"{name} is not a number that JSON has")


def _contradictions(results: RunResults) -> Iterator[str]:
    """What the types allow but no run writes."""
    for column in results.columns:
        if column.not_run and column.with_status("pass"):
            yield f"{column.name} was not run, yet has passes"
        for name, count in Counter(cell.name for cell in column.cells).items():
            if count > 1:
                yield f"{column.name} has {count} results for {name}"
        for cell in column.cells:
            if cell.requirement not in results.requirements:
                yield f"requirements: missing the key `{cell.requirement}`"
            if not _figures_add_up(cell):
                yield f"{column.name}: {cell.name}: the figures on fairness do not add up"


def _figures_add_up(cell: Cell) -> bool:
    distributions = cell.proof.distributions if cell.proof else ()
    return all(map(_distribution_is_valid, distributions)) and (
        not cell.fairness or _fairness_is_valid(cell.fairness)
    )


def _distribution_is_valid(distribution: Distribution) -> bool:
    extremes = (distribution.likeliest, distribution.least_likely)
    chances = {*distribution.chances, distribution.distance, *(each.chance for each in extremes)}
    return (
        0 <= distribution.cards <= _MOST_CARDS_ENUMERATED
        and len(distribution.chances) == distribution.orders == factorial(distribution.cards)
        and all(map(_is_chance, chances))
    )


def _is_chance(text: str) -> bool:
    fraction = _FRACTION.fullmatch(text)
    return fraction is not None and int(fraction[1]) <= int(fraction[2] or 1)


def _fairness_is_valid(fairness: Fairness) -> bool:
    tables = filter(None, (fairness.positions, fairness.bias_positions))
    return 0 < fairness.rate < 1 and all(map(_table_is_valid, tables))


def _table_is_valid(table: PositionTable) -> bool:
    return (
        len(table.counts) == len(table.cards) == len(table.copies)
        and all(len(row) == len(table.places) for row in (*table.counts, table.sizes))
        and all(0 <= count < _EXACT_FLOAT_LIMIT for row in table.counts for count in row)
        and all(0 < count < _EXACT_FLOAT_LIMIT for count in (*table.copies, *table.sizes))
    )
