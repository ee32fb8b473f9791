"""What an audit has to say, part by part. The terminal, the page and JUnit all show these."""

from dataclasses import dataclass
from typing import Literal

from deckcheck.reports.audit.broken_text import broken_lines, unreadable_lines
from deckcheck.reports.audit.reading_text import reading_lines
from deckcheck.reports.fairness_text import deal_noun, fairness_lines, limits_lines
from deckcheck.results.audit import AuditResults, Seeding
from deckcheck.support.text import counted

Outcome = Literal["pass", "failure", "error", "skipped"]
Topic = Literal["whole decks", "readable decks", "seeding", "fairness", "runs"]

NOT_SHUFFLED = "not shuffled"
_WORST_FIRST: tuple[Outcome, ...] = ("failure", "error", "skipped", "pass")


@dataclass(frozen=True)
class Part:
    topic: Topic
    outcome: Outcome
    lines: list[str]
    """Plain paragraphs, the verdict first."""


def faults(results: AuditResults) -> list[str]:
    fairness = results.fairness
    biased = fairness.verdict == "bias"
    found = []
    if results.broken_count:
        found.append(counted(results.broken_count, f"broken {results.read.noun}"))
    if (results.seeding and results.seeding.at_fault) or (biased and fairness.seeding):
        found.append("bad seeding")
    if biased and not fairness.seeding:
        never_shuffled = fairness.cause and fairness.cause.name == NOT_SHUFFLED
        bias = "a biased shuffle" if found else "bias found"
        found.append(NOT_SHUFFLED if never_shuffled else bias)
    return found


def headline(results: AuditResults) -> str:
    """The verdict in a few words."""
    fairness = results.fairness
    if results.at_fault:
        *others, last = faults(results)
        return (f"{', '.join(others)} and {last}" if others else last).capitalize()
    if not results.complete:
        return "Incomplete"
    if results.unreadable_count:
        return "Not all could be read"
    if fairness.verdict == "not judged":
        return "Fairness not judged"
    if fairness.too_few and fairness.decks_needed:
        return (
            f"Too few {deal_noun(fairness)}s to judge: about {fairness.decks_needed:,} are needed"
        )
    return "No bias found"


def parts(results: AuditResults) -> list[Part]:
    """What is wrong comes first, and otherwise the verdict on fairness."""
    seeding = results.seeding
    found = [*_decks(results)]
    if seeding and seeding.at_fault:
        found.append(Part("seeding", "failure", [f"Bad seeding: {seeding.text}", *_fix(seeding)]))
    found.append(_fairness(results))
    if seeding and not seeding.at_fault and not results.fairness.seeding:
        found.append(Part("seeding", "pass", [seeding.text]))
    if results.failure:
        found.append(Part("runs", "error", [f"The audit ended early. {results.failure}"]))
    if not (results.broken_count or results.unreadable_count) and results.read.decks:
        found.append(Part("whole decks", "pass", [f"No {results.read.noun} is broken."]))
    return sorted(found, key=lambda part: _WORST_FIRST.index(part.outcome))


def _decks(results: AuditResults) -> list[Part]:
    found = []
    if results.broken_count:
        found.append(Part("whole decks", "failure", list(broken_lines(results, results.read.noun))))
    if results.unreadable_count:
        lines = list(unreadable_lines(results, results.read.noun))
        found.append(Part("readable decks", "error", lines))
    return found


def _fix(seeding: Seeding) -> list[str]:
    return [f"Fix: {seeding.fix}"] if seeding.fix else []


def _fairness(results: AuditResults) -> Part:
    fairness, seeding = results.fairness, results.seeding
    lines = fairness_lines(fairness)
    judged = fairness.verdict != "not judged"
    if seeding and seeding.at_fault and judged:
        lines[0] = f"With the seeding set aside: {lines[0]}"
    if seeding and seeding.varied:
        lines.append(
            f"The {seeding.varied} was varied: the unchanged program was given a different "
            f"{'time of day' if seeding.varied == 'clock' else 'seed'} in each run. "
            "--no-vary-clock turns that off."
        )
    elif seeding and seeding.not_varied_because:
        lines.append(_why_not_varied(seeding, judged))
    if (results.broken_count or results.unreadable_count) and judged:
        which = "broken" if results.broken_count else "unreadable"
        lines.append(f"The {which} {results.read.noun}s were left out of these tests.")
    if fairness.verdict == "bias":
        return Part("fairness", "failure", lines)
    return Part("fairness", "pass" if judged and not fairness.too_few else "skipped", lines)


def _why_not_varied(seeding: Seeding, judged: bool) -> str:
    if judged and not seeding.at_fault:
        return (
            "A seed from a fine clock can also look like bias. The clock was not varied to rule "
            f"that out: {seeding.not_varied_because}."
        )
    return (
        "The clock and the seed were not varied to judge the algorithm apart from the seeding: "
        f"{seeding.not_varied_because}."
    )


def limits(results: AuditResults) -> list[str]:
    """What the deals could have missed, which is idle when nothing was judged."""
    return limits_lines(results.fairness) if results.fairness.verdict == "no bias found" else []


def reading(results: AuditResults) -> list[str]:
    return list(reading_lines(results.read, results.subject))
