"""The figures of a run as Markdown tables, and its record of every mutant."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from deckcheck.support.files import read_text
from mutation.sampling import Trial
from mutation.survivors import Survivor
from mutation.trial import Verdict

PUBLISHED_RECORD = Path(__file__).with_name("published.tsv")
_WAYS: tuple[Verdict, ...] = ("wrong answer", "crash", "hang")


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (heading, *rows)]
    lines.insert(1, "|---" + "|--:" * (len(heading) - 1) + "|")
    return "\n".join(lines)


def _share(part: int, whole: int) -> str:
    # Rounded down, so that 100% means all.
    return f"{1000 * part // whole / 10:g}%" if whole else "-"


def _score(trials: Sequence[Trial], listed: Mapping[str, Survivor]) -> list[object]:
    verdicts = Counter(trial.outcome.verdict for trial in trials)
    ways = [verdicts[way] for way in _WAYS]
    caught, survived = sum(ways), verdicts["survived"]
    excused = sum(t.survived and t.mutant.identity.fingerprint in listed for t in trials)
    built = caught + survived
    return [built, *ways, survived, _share(caught, built), _share(caught, built - excused)]


def score_table(trials: Sequence[Trial], listed: Mapping[str, Survivor]) -> str:
    groups = {
        language: [trial for trial in trials if trial.mutant.language == language]
        for language in sorted({trial.mutant.language for trial in trials})
    }
    return _table(
        ["language", "built", *_WAYS, "survived", "raw score", "without listed survivors"],
        ([name, *_score(group, listed)] for name, group in (groups | {"all": [*trials]}).items()),
    )


def requirement_table(trials: Sequence[Trial]) -> str:
    counts = Counter(trial.outcome.requirement for trial in trials if trial.outcome.requirement)
    rows = ((f"`{requirement}`", count) for requirement, count in counts.most_common())
    return _table(["first requirement to fail", "mutants"], rows)


def record(trials: Sequence[Trial]) -> str:
    """A line for each mutant: fingerprint, place, kind of change, verdict and requirement."""
    return "".join(
        f"{mutant.identity.fingerprint}\t{mutant.identity.port}/{mutant.identity.file}:"
        f"{mutant.line}\t{mutant.kind}\t{outcome.verdict}\t{outcome.requirement or '-'}\n"
        for mutant, outcome in trials
    )


def recorded_verdicts(path: Path = PUBLISHED_RECORD) -> dict[str, str]:
    """By fingerprint."""
    rows = (line.split("\t") for line in read_text(path).splitlines())
    return {fingerprint: verdict for fingerprint, _, _, verdict, _ in rows}
