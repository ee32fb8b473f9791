"""The battery's verdict as plain paragraphs, which the caller wraps and escapes."""

from deckcheck.results.fairness import AS_DEALT, Fairness, KnownFault
from deckcheck.support.text import counted

_FINDINGS_SHOWN = 4
_FAULTS_SHOWN = 3


def fairness_lines(fairness: Fairness) -> list[str]:
    """The verdict, the evidence for it, and the likely cause with its fix."""
    decks = counted(fairness.decks, "deck")
    if fairness.verdict == "not judged":
        return [f"Fairness not judged: {fairness.reason}"]
    if fairness.verdict == "no bias found":
        return [f"No bias found in {decks}, by {len(fairness.tests):,} tests."]
    lines = [f"{'Bad seeding' if fairness.seeding else 'Bias'} found in {decks}:"]
    findings = fairness.findings[:_FINDINGS_SHOWN]
    lines += [f"- {finding.text}" for finding in findings]
    if view := next((each.view for each in findings if each.view != AS_DEALT), None):
        lines.append(f"Each deck was compared with {view}.")
    if fairness.cause:
        lines += [f"Likely cause: {fairness.cause.text}", f"Fix: {fairness.cause.fix}"]
    else:
        lines.append(
            "The evidence fits no one known mistake. Compare the code with Fisher-Yates: for i "
            "from the last position down to 1, swap card i with a card drawn evenly from 0 to i, "
            "i included."
        )
    if fairness.seeding:
        lines.append("The shuffling algorithm itself is not judged until the seeding is mended.")
    lines.append(f"An unbiased shuffle is accused at most {_odds(fairness.rate)}.")
    return lines


def limits_lines(fairness: Fairness) -> list[str]:
    """What this many decks would and would not have shown. Empty once bias is found."""
    if fairness.verdict == "bias":
        return []
    by_need = sorted(fairness.known_faults, key=lambda fault: fault.decks_needed or float("inf"))
    shown = [fault for fault in by_need if fault.would_show]
    missed = [fault for fault in by_need if not fault.would_show]
    decks = counted(fairness.decks, "deck")
    lines = []
    if shown:
        subtlest = "; ".join(fault.name for fault in shown[-_FAULTS_SHOWN:])
        lines.append(
            f"{decks} would have shown {len(shown)} of {len(by_need)} known faults, "
            f"such as: {subtlest}."
        )
    if missed:
        lines.append(f"{decks} could have missed {len(missed)}, such as:")
        lines += [f"- {fault.name} ({_need(fault)})" for fault in _spread(missed)]
    return [*lines, *fairness.limits]


def _spread(faults: list[KnownFault]) -> list[KnownFault]:
    """The nearest faults, and the last that more decks would reach."""
    within_reach = [fault for fault in faults[_FAULTS_SHOWN:] if fault.decks_needed]
    return faults[:_FAULTS_SHOWN] + within_reach[-1:]


def _need(fault: KnownFault) -> str:
    if fault.decks_needed is None:
        return "not shown by any number of decks tried"
    return f"needs about {counted(fault.decks_needed, 'deck')}"


def _odds(rate: float) -> str:
    return f"once in {1 / rate:,.0f} audits" if rate <= 0.1 else f"{rate:.0%} of the time"
