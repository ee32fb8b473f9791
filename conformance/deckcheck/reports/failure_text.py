"""One failure as lines of plain text, for the terminal and for pytest."""

from deckcheck.results.run import Failure
from deckcheck.support.text import clip, printable, wrapped

WIDTH = 80
_LABEL = 12
_MOST_LINES = 12


def _prose(label: str, text: str) -> list[str]:
    return wrapped(printable(text), WIDTH, f"  {label:{_LABEL - 2}}", " " * _LABEL)


def _verbatim(label: str, text: str, most_lines: int = _MOST_LINES, width: int = 1100) -> list[str]:
    lines = [clip(line, width) for line in printable(text).rstrip("\n").split("\n")]
    if len(lines) > most_lines:
        half = most_lines // 2
        lines[half:-half] = [f"[{len(lines) - 2 * half} more lines]"]
    return [f"  {label if not n else '':{_LABEL - 2}}{line}" for n, line in enumerate(lines)]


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
        lines += _verbatim("sent", failure.request, width=200)
    if failure.expected:
        lines += _verbatim("expected", failure.expected)
    if failure.output:
        lines += _verbatim("got", failure.output)
    if failure.stderr.strip():
        lines += _verbatim(
            "output" if failure.kind == "build" else "stderr", failure.stderr.expandtabs(4), 20, 300
        )
    if failure.smallest:
        lines += _prose("smallest", "case found, with the answers that the spec wants:")
        lines += _verbatim("", failure.smallest.partition("\n\n")[2], 20, 200)
    if failure.repeat:
        lines += _verbatim("repeat", failure.repeat)
    return lines
