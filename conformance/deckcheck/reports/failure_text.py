"""One failure as lines of plain text, for the terminal and for pytest."""

from deckcheck.results.run import Failure
from deckcheck.support.text import clip, printable, wrapped

WIDTH = 80
_LABEL_WIDTH = 12
_MOST_ANSWER_LINES = 12
_MOST_LISTING_LINES = 20
_LONGEST_ANSWER = 1100  # a whole deck in words
_LONGEST_REQUEST = 200
_CARDS_SHOWN = 13
_CARDS_BEFORE_DIFFERENCE = 3
_LONGEST_LOG_LINE = 300


def _prose(label: str, text: str) -> list[str]:
    return wrapped(printable(text), WIDTH, f"  {label:{_LABEL_WIDTH - 2}}", " " * _LABEL_WIDTH)


def _verbatim(
    label: str, text: str, most_lines: int = _MOST_ANSWER_LINES, width: int = _LONGEST_ANSWER
) -> list[str]:
    lines = [clip(line, width) for line in printable(text).rstrip("\n").split("\n")]
    if len(lines) > most_lines:
        half = most_lines // 2
        lines[half:-half] = [f"[{len(lines) - 2 * half} more lines]"]
    return [f"  {label if not n else '':{_LABEL_WIDTH - 2}}{line}" for n, line in enumerate(lines)]


def _card_lines(failure: Failure) -> list[str]:
    """The two rows of cards around their first difference."""
    first = failure.first_difference
    if first is None or not failure.expected_cards:
        return []
    start = max(0, first - _CARDS_BEFORE_DIFFERENCE)
    shown = slice(start, start + _CARDS_SHOWN)
    return [
        *_prose("cards", f"from card {start + 1}; the first to differ is card {first + 1}"),
        *_verbatim("expected", " ".join(failure.expected_cards[shown])),
        *_verbatim("dealt", " ".join(failure.actual_cards[shown]) or "no cards"),
    ]


def failure_lines(failure: Failure) -> list[str]:
    """Indented, and safe to print."""
    lines = _prose("what", failure.message)
    if failure.diagnosis:
        lines += _prose("cause", failure.diagnosis)
    if failure.scenario:
        lines += _prose("scenario", failure.scenario)
    if failure.seed:
        lines += _prose("seed", failure.seed)
    if failure.request:
        lines += _verbatim("sent", failure.request, width=_LONGEST_REQUEST)
    if failure.expected:
        lines += _verbatim("expected", failure.expected)
    if failure.output:
        lines += _verbatim("got", failure.output)
    if not failure.expected:
        lines += _card_lines(failure)
    if failure.stderr.strip():
        label = "output" if failure.kind == "build" else "stderr"
        log = failure.stderr.expandtabs(4)
        lines += _verbatim(label, log, _MOST_LISTING_LINES, _LONGEST_LOG_LINE)
    if failure.smallest:
        lines += _prose("smallest", "case found, with the answers that the spec wants:")
        _header, _, steps = failure.smallest.partition("\n\n")
        lines += _verbatim("", steps, _MOST_LISTING_LINES, _LONGEST_REQUEST)
    if failure.repeat:
        lines += _verbatim("repeat", failure.repeat)
    return lines
