"""An audit's results as plain text, which the caller escapes."""

from deckcheck.reports.audit import summary
from deckcheck.reports.fairness_text import comparison_lines
from deckcheck.results.audit import AuditResults
from deckcheck.support.text import wrapped

_WIDTH = 100


def audit_lines(results: AuditResults) -> list[str]:
    """The verdict with its cause and fix, then what was read and what could have been missed."""
    parts = summary.parts(results)
    # Parts that only say that all is well share a paragraph.
    brief = [part for part in parts[1:] if part.outcome == "pass" and part.topic != "fairness"]
    faults = summary.faults(results)
    needs_a_headline = len(faults) > 1 or summary.NOT_SHUFFLED in faults
    sections = [
        [] if results.complete else ["Interrupted: these results are incomplete."],
        [f"{summary.headline(results)}."] if needs_a_headline else [],
        *(part.lines for part in parts if part not in brief),
        [" ".join(line for part in brief for line in part.lines)] if brief else [],
        comparison_lines(results.fairness),
        summary.reading(results),
        summary.limits(results),
    ]
    lines = []
    for section in filter(None, sections):
        lines += [line for paragraph in section for line in _wrapped(paragraph)] + [""]
    return lines[:-1]


def _wrapped(paragraph: str) -> list[str]:
    """What follows a line break is a program's own text, and keeps its lines."""
    first, *rest = paragraph.split("\n")
    return [*wrapped(first, _WIDTH, rest="  " if first.startswith("- ") else ""), *rest]
