"""One result's evidence as plain text, which the caller makes safe for its format."""

from deckcheck.reports.fairness_text import fairness_lines
from deckcheck.reports.run.repeating import smallest_if_not_repeated
from deckcheck.results.run import Cell, Failure, RunResults
from deckcheck.support.text import clip

_LONGEST_PIECE = 3000
_LABEL_WIDTH = 19


def short_reason(cell: Cell) -> str:
    """Why a cell is not a pass, or nothing if it does not say."""
    if cell.status == "fail" and cell.failure:
        return cell.failure.message
    return cell.reason or (f"follows from {cell.follows_from}" if cell.follows_from else "")


def evidence_text(results: RunResults, cell: Cell) -> str:
    """All but the command that repeats it, which must not be indented or cut."""
    note = results.requirements.get(cell.requirement)
    lines = [clip(short_reason(cell), _LONGEST_PIECE), ""]
    if note:
        lines += _labelled({"Requirement": note.text, "Layer": note.layer})
    lines += _labelled({"Follows from": cell.follows_from, "Check again after": cell.check_after})
    if cell.failure:
        lines += _labelled(_pieces(cell.failure))
    if cell.fairness:
        lines += [clip(line, _LONGEST_PIECE) for line in fairness_lines(cell.fairness)]
    if cell.proof and cell.proof.full_deck:
        lines += _labelled({"Full deck": cell.proof.full_deck.summary})
    return "\n".join(lines).strip("\n")


def _pieces(failure: Failure) -> dict[str, str | None]:
    position = failure.first_difference
    return {
        "Diagnosis": failure.diagnosis,
        "Scenario": failure.scenario,
        "Seed": failure.seed,
        "Request": failure.request,
        "Expected": failure.expected,
        "Printed": failure.output,
        "Expected cards": " ".join(failure.expected_cards),
        "Actual cards": " ".join(failure.actual_cards),
        "First difference": None if position is None else f"card {position + 1}",
        "Standard error": failure.stderr,
        "Smallest case": smallest_if_not_repeated(failure),
    }


def _labelled(pieces: dict[str, str | None]) -> list[str]:
    lines = []
    for label, text in pieces.items():
        if text:
            first, *rest = clip(text, _LONGEST_PIECE).rstrip("\n").split("\n")
            if rest:
                lines += [f"{label}:", *(f"    {line}" for line in (first, *rest))]
            else:
                lines.append(f"{label + ':':<{_LABEL_WIDTH}}{first}")
    return lines
