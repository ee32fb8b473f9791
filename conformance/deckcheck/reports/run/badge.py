"""A run as an SVG badge. It holds only counts and our own words, and is green only for status 0."""

from collections import Counter

from deckcheck.results.run import RunResults
from deckcheck.support.errors import ExitStatus

_LABEL = "deckcheck"
_COLOURS = {
    ExitStatus.NOTHING_WRONG: "#1a7f37",
    ExitStatus.AT_FAULT: "#cf222e",
    ExitStatus.NOT_CHECKED: "#9a6700",
}
# In pixels. `textLength` fits the text to this width, whichever font the viewer has.
_CHARACTER_WIDTH = 6.4
_PADDING = 6


def badge_svg(results: RunResults) -> str:
    message = _message(results)
    left, right = _width(_LABEL), _width(message)
    title = f"{_LABEL}: {message}"
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" width="{left + right}" height="20" role="img" \
aria-label="{title}">
<title>{title}</title>
<clipPath id="corners"><rect width="{left + right}" height="20" rx="3"/></clipPath>
<g clip-path="url(#corners)">
<rect width="{left}" height="20" fill="#555"/>
<rect x="{left}" width="{right}" height="20" fill="{_COLOURS[results.exit_status]}"/>
</g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
{_text(_LABEL, 0)}
{_text(message, left)}
</g>
</svg>
"""


def _message(results: RunResults) -> str:
    counts = Counter(cell.status for _, cell in results.cells())
    if results.exit_status == ExitStatus.NOT_CHECKED:
        return "not fully checked"
    if results.exit_status == ExitStatus.AT_FAULT:
        return f"{counts['fail']:,} failed" if counts["fail"] else "failed"
    parts = [f"{counts['pass']:,} passed"]
    if known := counts["known failure"]:
        parts.append(f"{known:,} known to fail")
    if not_run := counts["not run"]:
        parts.append(f"{not_run:,} not run")
    return ", ".join(parts)


def _width(text: str) -> int:
    return round(len(text) * _CHARACTER_WIDTH) + 2 * _PADDING


def _text(text: str, left: int) -> str:
    length = _width(text) - 2 * _PADDING
    return f'<text x="{left + _PADDING}" y="14" textLength="{length}">{text}</text>'
