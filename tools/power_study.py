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
from pathlib import Path

import msgspec
import numpy as np

from deckcheck.stats.reach import STUDY_FILE, StudiedFault
from power import riffle_distance
from power.faults import FAULTS, OTHER_FAULTS, Fault
from power.shuffles import unbiased
from power.trials import Setting, Trials, audit

PAGE = Path(__file__).parent.parent / "docs" / "power.md"
WHOLE_DECKS = (Setting.PLAIN, Setting.KNOWN_START, Setting.FILE, Setting.RESHUFFLED)
PART_DECKS = (Setting.TOP_FOUR, Setting.BRIDGE)
MOST_DECKS = {Setting.PLAIN: 1_000_000, Setting.TOP_FOUR: 20_000, Setting.BRIDGE: 20_000}
MOST_FOR_BATTERY = 200_000
FALSE_ALARM_TRIALS = {10: 500, 50: 500, 1_000: 400, 100_000: 60}
LOOSE_RATES = (0.5, 0.1, 0.01)

Row = Sequence[str]


def trials_at(decks: int) -> int:
    return 30 if decks <= 1_000 else 20 if decks <= 20_000 else 10


def most_decks(fault: Fault, setting: Setting) -> int:
    return min(MOST_DECKS.get(setting, MOST_FOR_BATTERY), fault.most_decks)


def study(fault: Fault, settings: Iterable[Setting]) -> dict[Setting, int | None]:
    print(f"{time.process_time():5.0f} s  {fault.name}", file=sys.stderr)
    trials = Trials(fault)
    return {
        each: trials.decks_needed(each, most_decks(fault, each), trials_at) for each in settings
    }


def cells(fault: Fault, needed: dict[Setting, int | None]) -> list[str]:
    return [
        f"{decks:,}" if decks else f"> {most_decks(fault, setting):,}"
        for setting, decks in needed.items()
    ]


def known_faults(write: bool) -> Iterator[Row]:
    settings = WHOLE_DECKS + PART_DECKS
    yield ["fault", "target", *(setting.value for setting in settings)]
    studied = []
    for fault in FAULTS:
        needed = study(fault, settings)
        yield [fault.name, f"{fault.target:,}" if fault.target else "none", *cells(fault, needed)]
        decks = {setting.value: count for setting, count in needed.items()}
        studied.append(StudiedFault(fault.name, fault.seeding, decks))
    if write:
        lines = b",\n".join(map(msgspec.json.encode, studied))
        STUDY_FILE.write_bytes(b"[\n" + lines + b"\n]\n")


def other_faults(_write: bool) -> Iterator[Row]:
    settings = (Setting.PLAIN, Setting.KNOWN_START, Setting.FILE)
    yield ["fault", *(setting.value for setting in settings)]
    for fault in OTHER_FAULTS:
        yield [fault.name, *cells(fault, study(fault, settings))]


def lowest_alarming_rate(setting: Setting, decks: int, trial: int) -> float:
    """Shares are in proportion to the rate, so one audit answers for every rate."""
    found = audit(setting, unbiased(np.random.default_rng([decks, trial]), decks), trial)
    return min((test.p_value / test.share * found.rate for test in found.tests), default=1.0)


def false_alarms(_write: bool) -> Iterator[Row]:
    yield ["setting", "decks", "trials", *(f"alarms at {rate}" for rate in LOOSE_RATES)]
    for setting in (Setting.KNOWN_START, Setting.FILE, *PART_DECKS):
        for decks, trials in FALSE_ALARM_TRIALS.items():
            print(f"{time.process_time():5.0f} s  {setting.value}, {decks:,}", file=sys.stderr)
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
    "known-faults": known_faults,
    "other-faults": other_faults,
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
