"""The battery's verdict as plain paragraphs, which the caller wraps and escapes."""

from deckcheck.results.fairness import AS_DEALT, DEAL_NOUNS, Fairness, Finding, KnownFault
from deckcheck.support.text import counted

_MORE_FINDINGS_SHOWN = 2
_FAULTS_SHOWN = 3
_LARGEST_RATE_AS_ODDS = 0.1


def deal_noun(fairness: Fairness) -> str:
    return DEAL_NOUNS[fairness.game]


def fairness_lines(fairness: Fairness) -> list[str]:
    """The verdict, the likely cause with its fix, and then the evidence, the plainest first."""
    noun = deal_noun(fairness)
    decks = counted(fairness.decks, noun)
    if fairness.verdict == "not judged":
        return [f"Fairness not judged: {fairness.reason}"]
    if fairness.verdict == "no bias found":
        if fairness.too_few and fairness.decks_needed:
            return [
                f"Too few {noun}s to judge: about {fairness.decks_needed:,} are needed. No bias "
                f"found in {decks}, but so few could hide even the commonest mistake, swapping "
                "each card with any card."
            ]
        return [f"No bias found in {decks}."]
    lines = [f"{'Bad seeding' if fairness.seeding else 'Bias'} found in {decks}."]
    if fairness.cause:
        lines += [f"Likely cause: {fairness.cause.text}", f"Fix: {fairness.cause.fix}"]
    else:
        lines.append(
            "The evidence fits no one known mistake. Look for code that rejects or rearranges a "
            "deal, and compare the shuffle with Fisher-Yates: for i from the last position down "
            "to 1, swap card i with a card drawn evenly from 0 to i, i included."
        )
    if findings := _plainest_first(fairness):
        lines += ["Evidence:", *(f"- {finding.text}" for finding in findings)]
    if view := next((each.view for each in findings if each.view != AS_DEALT), None):
        lines.append(f"Each {noun} was compared with {view}.")
    if fairness.seeding:
        lines.append("The shuffling algorithm itself is not judged until the seeding is fixed.")
    lines.append(f"An unbiased shuffle is accused at most {_odds(fairness.rate)}.")
    return lines


def _plainest_first(fairness: Fairness) -> list[Finding]:
    findings = [fairness.plainest, *fairness.findings] if fairness.plainest else fairness.findings
    shown: list[Finding] = []
    for finding in findings:
        # The test of a whole table gives its most extreme cell as an example.
        if not any(each.text[1:] in finding.text for each in shown):
            shown.append(finding)
    return shown[: 1 + _MORE_FINDINGS_SHOWN]


def comparison_lines(fairness: Fairness) -> list[str]:
    """For a game, what the hands held, each figure followed by what a fair shuffle gives."""
    lines = []
    for comparison in fairness.comparisons:
        style = f",.{comparison.decimals}f"
        figures = (
            f"{each.label}: {each.seen:{style}} ({each.expected:{style}})"
            for each in comparison.figures
        )
        lines.append(f"- {comparison.title}. {'; '.join(figures)}")
    return (
        ["What the hands held, with a fair shuffle's average in brackets:", *lines] if lines else []
    )


def limits_lines(fairness: Fairness) -> list[str]:
    """What this many decks would and would not have shown. Empty once bias is found."""
    if fairness.verdict == "bias":
        return []
    by_need = sorted(fairness.known_faults, key=lambda fault: fault.decks_needed or float("inf"))
    shown = [fault for fault in by_need if fault.would_show]
    missed = [fault for fault in by_need if not fault.would_show]
    noun = deal_noun(fairness)
    decks = counted(fairness.decks, noun)
    lines = []
    if shown:
        subtlest = "; ".join(fault.name for fault in shown[-_FAULTS_SHOWN:])
        lines.append(
            f"{decks} would have shown {len(shown)} of {len(by_need)} known faults, "
            f"such as: {subtlest}."
        )
    if missed:
        lines.append(f"{decks} could have missed {len(missed)}, such as:")
        lines += [f"- {fault.name} ({_need(fault, noun)})" for fault in _spread(missed)]
    return [*lines, *fairness.limits]


def _spread(faults: list[KnownFault]) -> list[KnownFault]:
    """The nearest faults, and the last that more decks would reach."""
    within_reach = [fault for fault in faults[_FAULTS_SHOWN:] if fault.decks_needed]
    return faults[:_FAULTS_SHOWN] + within_reach[-1:]


def _need(fault: KnownFault, noun: str) -> str:
    if fault.decks_needed is None:
        return f"not shown by any number of {noun}s tried"
    return f"needs about {counted(fault.decks_needed, noun)}"


def _odds(rate: float) -> str:
    return (
        f"once in {1 / rate:,.0f} audits"
        if rate <= _LARGEST_RATE_AS_ODDS
        else f"{rate:.0%} of the time"
    )
