"""The verdict on a program's seeding, in words."""

from deckcheck.audit.programs.repeats import RunRepeats
from deckcheck.audit.programs.seed_source import SeedSource
from deckcheck.results.audit import Seeding, SeedKind
from deckcheck.support.text import counted

_SEED_ONCE = (
    "seed once, from the operating system (getrandom, std::random_device, SecureRandom), or let "
    "the library seed itself."
)
_CAUSES: dict[SeedKind | None, str] = {
    "clock": "Seeded from the clock, so runs in the same second deal alike",
    "fixed": "The seed is fixed, or the shuffle uses no random numbers, so every run deals alike",
    "never seeded": "The generator is never seeded, so every run deals alike",
    "few values": "The seed has few values, or the shuffle can reach only a few orders",
    "ignored": "The seed that the program is given is ignored, so every run deals alike",
    None: "The seed is fixed, or comes from the clock",
}
_FINE_CLOCK = "Seeded from the clock, which gives too few different seeds"
_FIXES: dict[SeedKind | None, str] = {
    "never seeded": "seed it once before the first shuffle, from the operating system (getrandom, "
    "arc4random, std::random_device), and not from the clock.",
    "ignored": "seed the generator with the number on the command line.",
}


def no_fault(repeats: RunRepeats) -> Seeding:
    return _seeding(repeats, f"{counted(repeats.runs, 'run')} show no sign of a bad seed.")


def repeated_runs(repeats: RunRepeats, source: SeedSource) -> Seeding:
    if repeats.all_alike:
        seen = f"All {repeats.runs:,} runs dealt the same cards"
    else:
        seen = f"{repeats.count:,} of {repeats.runs:,} runs dealt the same cards as an earlier run"
    kind = source.kind
    cause = _FINE_CLOCK if source.fine_clock else _CAUSES[kind]
    return _seeding(repeats, f"{cause}. {seen}.", kind, _FIXES.get(kind, _SEED_ONCE))


def reseeded(repeats: RunRepeats, kind: SeedKind) -> Seeding:
    source = "from the clock" if kind == "clock" else "with the same number"
    text = f"Deals within a run are alike or related, as when seeded {source} for each shuffle."
    return _seeding(repeats, text, kind, _SEED_ONCE)


def related_runs(repeats: RunRepeats) -> Seeding:
    text = (
        "Seeded from the clock, so runs close in time get similar seeds and related deals: "
        "they looked biased, and the bias went away when the times were scattered."
    )
    return _seeding(repeats, text, "clock", _SEED_ONCE)


def harmless_clock(repeats: RunRepeats) -> Seeding:
    text = "The seed comes from a fine clock, which is not the cause of the bias."
    return _seeding(repeats, text, "clock")


def _seeding(
    repeats: RunRepeats, text: str, kind: SeedKind | None = None, fix: str | None = None
) -> Seeding:
    return Seeding(
        at_fault=fix is not None,
        runs=repeats.runs,
        repeats=repeats.count,
        p_value=repeats.p_value,
        text=text,
        fix=fix,
        kind=kind,
    )
