"""Measure the decks that the battery needs for each known fault, and its false alarms.

    tox -e tool -- tools/power_study.py [--write] [PART ...]

Prints Markdown tables. With --write, also puts them in docs/power.md and stores the figures
that verdicts quote. Every run is seeded and gives the same tables.
"""

import argparse
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

from deckcheck.stats.reach import STUDY_FILE, StudiedFault
from power import riffle_distance
from power.faults import FAULTS, OTHER_FAULTS, STACKED_FAULTS, UNLISTED_FAULTS, Fault
from power.shuffles import unbiased
from power.trials import Setting, Trials, audit

PAGE = Path(__file__).parent.parent / "docs" / "power.md"
WHOLE_DECKS = (Setting.PLAIN, Setting.KNOWN_START, Setting.FILE, Setting.RESHUFFLED)
DEALT_DECKS = (Setting.ANY_START, Setting.ROUND)
PART_DECKS = (Setting.TOP_FOUR, Setting.ANY_FOUR, Setting.BRIDGE, Setting.ANY_BRIDGE)
MOST_DECKS = {Setting.PLAIN: 1_000_000, **dict.fromkeys(PART_DECKS, 20_000)}
MOST_FOR_BATTERY = 200_000
FALSE_ALARM_SETTINGS = (
    Setting.KNOWN_START,
    Setting.FILE,
    Setting.ROUND,
    Setting.TOP_FOUR,
    Setting.BRIDGE,
    Setting.POKER,
    Setting.HOLE_CARDS,
)
FALSE_ALARM_TRIALS = {20: 150, 1_000: 150, 100_000: 10}
LOOSE_RATES = (0.5, 0.1, 0.01)
NAMING_DECKS = (100, 2_000)
NAMING_TRIALS = 7

Row = Sequence[str]


def trials_at(decks: int) -> int:
    return 20 if decks <= 1_000 else 10


def plain_trials_at(decks: int) -> int:
    """The chi-square alone is quick, so it gets more trials."""
    return 30 if decks <= 1_000 else 20 if decks <= 20_000 else 10


def most_decks(fault: Fault, setting: Setting) -> int:
    return min(MOST_DECKS.get(setting, MOST_FOR_BATTERY), fault.most_decks)


def report_progress(what: str) -> None:
    print(f"{time.process_time():5.0f} s  {what}", file=sys.stderr)


def study(fault: Fault, settings: Iterable[Setting]) -> dict[Setting, int | None]:
    report_progress(fault.name)
    trials = Trials(fault)
    return {
        each: trials.decks_needed(
            each, most_decks(fault, each), plain_trials_at if each is Setting.PLAIN else trials_at
        )
        for each in settings
    }


def cells(fault: Fault, needed: dict[Setting, int | None]) -> list[str]:
    return [
        f"{decks:,}" if decks else f"> {most_decks(fault, setting):,}"
        for setting, decks in needed.items()
    ]


def target(fault: Fault, factor: int = 1) -> str:
    return f"{factor * fault.target:,}" if fault.target else "none"


def store(fault: Fault, needed: dict[Setting, int | None]) -> None:
    """Put these figures among those that verdicts quote."""
    stored = msgspec.json.decode(STUDY_FILE.read_bytes(), type=list[StudiedFault])
    by_name = {each.name: each for each in stored}
    decks = by_name[fault.name].decks if fault.name in by_name else {}
    decks |= {setting.value: count for setting, count in needed.items()}
    by_name[fault.name] = StudiedFault(fault.name, fault.seeding, decks, fault.stacked)
    lines = b",\n".join(map(msgspec.json.encode, by_name.values()))
    STUDY_FILE.write_bytes(b"[\n" + lines + b"\n]\n")


def known_faults(settings: Sequence[Setting], target_factor: int, write: bool) -> Iterator[Row]:
    """With a `target_factor` of 0, these settings have no target."""
    yield ["fault", *(["target"] if target_factor else []), *(each.value for each in settings)]
    for fault in FAULTS:
        needed = study(fault, settings)
        targets = [target(fault, target_factor)] if target_factor else []
        yield [fault.name, *targets, *cells(fault, needed)]
        if write:
            store(fault, needed)


def stacked_decks(write: bool) -> Iterator[Row]:
    yield ["fault", "setting", "target", "deals"]
    for setting, faults in STACKED_FAULTS.items():
        for fault in faults:
            needed = study(fault, [Setting(setting)])
            yield [fault.name, setting, target(fault), *cells(fault, needed)]
            if write:
                store(fault, needed)


def other_faults(_write: bool) -> Iterator[Row]:
    settings = (Setting.PLAIN, Setting.FILE)
    yield ["fault", *(setting.value for setting in settings)]
    for fault in OTHER_FAULTS:
        yield [fault.name, *cells(fault, study(fault, settings))]


def unlisted_faults(_write: bool) -> Iterator[Row]:
    audits = len(NAMING_DECKS) * NAMING_TRIALS
    yield ["fault", Setting.FILE.value, f"given a cause, in {audits} audits"]
    for fault in UNLISTED_FAULTS:
        trials = Trials(fault)
        named = sum(
            audit(Setting.FILE, trials.decks(trial, decks), trial).cause is not None
            for decks in NAMING_DECKS
            for trial in range(NAMING_TRIALS)
        )
        yield [fault.name, *cells(fault, study(fault, [Setting.FILE])), str(named)]


def lowest_alarming_rate(setting: Setting, decks: int, trial: int) -> float:
    """Shares are in proportion to the rate, so one audit answers for every rate."""
    found = audit(setting, unbiased(np.random.default_rng([decks, trial]), decks), trial)
    return min((test.p_value / test.share * found.rate for test in found.tests), default=1.0)


def false_alarms(_write: bool) -> Iterator[Row]:
    yield ["setting", "decks", "trials", *(f"alarms at {rate}" for rate in LOOSE_RATES)]
    for setting in FALSE_ALARM_SETTINGS:
        for decks, trials in FALSE_ALARM_TRIALS.items():
            report_progress(f"{setting.value}, {decks:,}")
            rates = np.array([lowest_alarming_rate(setting, decks, each) for each in range(trials)])
            alarms = [int((rates <= rate).sum()) for rate in LOOSE_RATES]
            shown = [f"{count} ({count / trials:.1%})" for count in alarms]
            yield [setting.value, f"{decks:,}", f"{trials:,}", *shown]


def riffles(_write: bool) -> Iterator[Row]:
    published = riffle_distance.PUBLISHED
    yield ["riffles", *map(str, published)]
    yield ["published", *(f"{distance:.3f}" for distance in published.values())]
    measured = (riffle_distance.measured_distance(times, 500_000) for times in published)
    yield ["simulated, 500,000 decks", *(f"{distance:.3f}" for distance in measured)]


PARTS: dict[str, Callable[[bool], Iterator[Row]]] = {
    "known-faults": partial(known_faults, WHOLE_DECKS, 1),
    "starts-and-dealing": partial(known_faults, DEALT_DECKS, 2),
    "parts-of-decks": partial(known_faults, PART_DECKS, 0),
    "stacked-decks": stacked_decks,
    "other-faults": other_faults,
    "unlisted-faults": unlisted_faults,
    "false-alarms": false_alarms,
    "riffles": riffles,
}


def markdown(rows: Iterable[Row]) -> str:
    head, *body = rows
    rule = ["---", *["--:"] * (len(head) - 1)]
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, rule, *body))


def with_table(page: str, part: str, table: str) -> str:
    marked = re.compile(f"(?<=<!-- {part} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    if not marked.search(page):
        raise ValueError(f"the page has no place marked for the table {part}")
    return marked.sub(lambda _: table, page, count=1)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}")
    parser.add_argument("--write", action="store_true", help="update the manual and the figures")
    options = parser.parse_args(arguments)
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for part in options.parts or PARTS:
        table = markdown(PARTS[part](options.write))
        print(f"{part}\n\n{table}", flush=True)
        if options.write:
            PAGE.write_text(with_table(PAGE.read_text("utf-8"), part, table), "utf-8")


if __name__ == "__main__":
    main()
