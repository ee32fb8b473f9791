"""Scenario files, as spec/scenarios.md describes them."""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from deckcheck import spec
from deckcheck.matrix.model.scenario import Scenario, Step
from deckcheck.matrix.ports.manifest import CAPABILITIES
from deckcheck.matrix.protocol import (
    MAX_DECK,
    MAX_REQUEST_BYTES,
    VERBS_THAT_TAKE_CARDS,
    AnswerStatus,
    DealHands,
    LoadDeck,
    Malformed,
    Request,
    kind_of,
    parse_request,
)
from deckcheck.spec.notation import CODES, UNKNOWN
from deckcheck.support.errors import CannotCheck, expected_one_of
from deckcheck.support.files import MAX_TEXT_BYTES, check_format, decode_text, read_text
from deckcheck.support.text import quoted

_TRAITS = ("notation", "fresh", "classic", "algorithm", "swaps", "seeds")
_HEADERS = {
    **dict.fromkeys(("format", "title", "checks", "needs"), ()),
    "shuffle": ("standard", "classic", "each"),
    "order": ("model", "any"),
}


@cache
def spec_scenarios() -> tuple[Scenario, ...]:
    return tuple(map(read_scenario, spec.scenario_files()))


class _BadLine(Exception):
    pass


def read_scenario(path: Path) -> Scenario:
    """The path `-` is standard input."""
    if str(path) == "-":
        name = Path("standard input")
        return parse_scenario(decode_text(sys.stdin.buffer.read(MAX_TEXT_BYTES + 1), name), name)
    return parse_scenario(read_text(path), path)


def parse_scenario(content: str, path: Path) -> Scenario:
    """`path` names the text in messages."""
    lines = [
        (number, text)
        for number, line in enumerate(content.split("\n"), 1)
        if (text := line.strip()) and not text.startswith("#")
    ]
    starts = [index for index, (_, text) in enumerate(lines) if text.startswith(">")]
    header = _read_header(lines[: starts[0]] if starts else lines, path)
    if not starts:
        raise CannotCheck(f"{path}: no requests; expected lines such as `> new standard`")
    steps: list[Step] = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        number, request = lines[start]
        try:
            if steps and steps[-1].status == AnswerStatus.ABORT:
                raise _BadLine("nothing can follow `= abort`")
            if "{shuffle}" in request and "shuffle" not in header:
                raise _BadLine("{shuffle} needs the header `shuffle: each`")
            step = Step(_read_request(request[1:]), line=number)
            for number, line in lines[start + 1 : end]:  # noqa: B007 (the error names this line)
                step = _read_expected(line, step)
            asks_reference = any(line in ("...", "…") for _, line in lines[start + 1 : end])
            steps.append(_with_defaults(step, asks_reference))
        except _BadLine as problem:
            raise CannotCheck(f"{path}, line {number}: {problem}") from None
    return Scenario(
        title=header.get("title") or path.stem,
        steps=tuple(steps),
        checks=tuple(_words(header.get("checks", ""))),
        shuffle=header.get("shuffle"),
        needs=frozenset(_words(header.get("needs", ""))),
        any_order=header.get("order") == "any",
        path=path,
    )


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _read_header(lines: Sequence[tuple[int, str]], path: Path) -> dict[str, str]:
    entries = [
        (number, key.strip().lower(), value.strip())
        for number, line in lines
        for key, _, value in [line.partition(":")]
    ]
    version = next((value for _, key, value in entries if key == "format"), None)
    if version is None:
        raise CannotCheck(f"{path}: not a scenario: expected a line `format: 1` at its head")
    check_format(int(version) if re.fullmatch("[0-9]{1,9}", version) else version, 1, path)
    header: dict[str, str] = {}
    for number, key, value in entries:
        try:
            _check_header(key, value, header)
        except _BadLine as problem:
            raise CannotCheck(f"{path}, line {number}: {problem}") from None
        header[key] = value
    return header


def _check_header(key: str, value: str, earlier: dict[str, str]) -> None:
    if key not in _HEADERS:
        raise _BadLine(
            f"unknown header {quoted(key)}: {expected_one_of(key, _HEADERS)}; "
            "a request starts with >"
        )
    if key in earlier:
        raise _BadLine(f"`{key}` is given twice")
    choices: Sequence[str] = _HEADERS[key]
    given = [value] if choices else []
    if key == "checks":
        choices, given = list(spec.requirements()), _words(value)
    elif key == "needs":
        choices = [*CAPABILITIES, "classic", "algorithm", *(f"{trait}=" for trait in _TRAITS)]
        given = [re.sub("=.*", "=", word) for word in _words(value)]
    for word in given:
        if word not in choices:
            raise _BadLine(f"`{key}` has {quoted(word)}: {expected_one_of(word, choices)}")


def _read_request(text: str) -> Request:
    words = text.split()
    if words and words[0] in VERBS_THAT_TAKE_CARDS:
        codes = ([*map(str, _cards_in(word))] or [word] for word in words[1:])
        words[1:] = [code for run in codes for code in run]
    request = " ".join(words)
    if not request or not request.isascii() or not request.isprintable():
        raise _BadLine(f"expected a request in printable ASCII, got {quoted(request)}")
    if len(request) > MAX_REQUEST_BYTES:
        raise _BadLine(f"a request is at most {MAX_REQUEST_BYTES:,} bytes long")
    if words[0] == LoadDeck.verb and len(words) > MAX_DECK + 1:
        raise _BadLine(f"a deck holds at most {MAX_DECK} cards")
    return parse_request(request)


def _cards_in(word: str) -> list[int]:
    """One card, a run such as `As..Ks`, or nothing."""
    first, is_run, last = word.partition("..")
    if not is_run:
        return [CODES[word]] if word in CODES else []
    if CODES.get(first, UNKNOWN) < UNKNOWN and CODES.get(last, UNKNOWN) < UNKNOWN:
        return list(range(CODES[first], CODES[last] + 1))
    return []


def _read_expected(line: str, step: Step) -> Step:
    if step.status is not None:
        raise _BadLine(f"expected a request after the status line, got {quoted(line)}")
    if line.startswith("="):
        status = " ".join(line[1:].split())
        if status not in list(AnswerStatus):
            raise _BadLine(
                f"unknown status {quoted(status)}: {expected_one_of(status, list(AnswerStatus))}"
            )
        return replace(step, status=status)
    if line in ("...", "…"):
        return step
    is_quoted = len(line) > 1 and line[0] in '"“' and line[-1] in '"”'
    if is_quoted or not _is_about_cards(step.request):
        text = line[1:-1] if is_quoted else " ".join(line.split())
        return replace(step, text=text if step.text is None else f"{step.text}\n{text}")
    cards = list(step.cards or ())
    for word in _words(line):
        if not (run := _cards_in(word)):
            raise _BadLine(
                f"{quoted(word)} is not a card: expected canonical notation such as As or Th, "
                "or the port's own text in double quotes"
            )
        cards += run
    return replace(step, cards=tuple(cards))


def _with_defaults(step: Step, asks_reference: bool) -> Step:
    if sum((asks_reference, step.text is not None, step.cards is not None)) > 1:
        raise _BadLine("expected just one of cards, text in quotes and `...`")
    expects_ok = step.status in (None, AnswerStatus.OK)
    if isinstance(step.request, Malformed) and expects_ok and not asks_reference:
        _check_cards_named(step.request)
    if asks_reference:
        return step
    step = replace(step, status=step.status or AnswerStatus.OK)
    if not expects_ok and step.cards is not None:
        raise _BadLine("a refused request prints no cards")
    if not expects_ok or step.text is not None:
        return step
    if not _is_about_cards(step.request):
        return replace(step, text="")
    cards = step.cards or ()
    if kind_of(step.request) is DealHands and not _shares_out(step.request, len(cards)):
        raise _BadLine(f"`{step.request}` does not deal {len(cards)} cards; write them, or `...`")
    return replace(step, cards=cards)


def _is_about_cards(request: Request) -> bool:
    """Whether the lines expected of it are read as cards."""
    kind = kind_of(request)
    return kind is not None and kind.prints_cards


def _check_cards_named(request: Malformed) -> None:
    word = re.search(r" (?!\d+( |$))(\S+)", request.line)
    if word and request.meant and request.meant.verb in VERBS_THAT_TAKE_CARDS:
        raise _BadLine(f"{quoted(word[2])} is not a card: expected a code, or such as As or Th")


def _shares_out(request: Request, cards: int) -> bool:
    return isinstance(request, DealHands) and cards == request.players * request.each
