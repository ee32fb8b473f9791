"""`deckcheck grade` on a class in which a tenth of the submissions hang."""

import contextlib
import csv
import subprocess
import time
from collections.abc import Iterator

import psutil

from benchmarks._measuring import DECKCHECK, Bench, Row

_SECONDS_EACH, _MEGABYTES = 1.2, 300
# The others are right, which is the slowest case: a fault ends its check early.
_DECK = """\
#include <assert.h>
#include <stdio.h>
#include "deck.h"
void print_hand(deck_t *hand) {
    for (size_t i = 0; i < hand->n_cards; i++) print_card(*hand->cards[i]), putchar(' ');
}
int deck_contains(deck_t *deck, card_t card) {
    int found = 0;
    for (size_t i = 0; i < deck->n_cards; i++)
        found |= deck->cards[i]->suit == card.suit && deck->cards[i]->value == card.value;
    return found;
}
void shuffle(deck_t *deck) {
    for (size_t i = 1; i < deck->n_cards; i += STEP) {
        card_t **other = &deck->cards[random() % (i + 1)], *card = *other;
        *other = deck->cards[i];
        deck->cards[i] = card;
    }
}
void assert_full_deck(deck_t *deck) {
    for (unsigned n = 0; n < 52; n++)
        assert(deck->n_cards == 52 && deck_contains(deck, card_from_num(n)));
}
"""


def _harness_megabytes(command: psutil.Process) -> float:
    """The command and its workers, without the compilers and submissions that those start."""
    with contextlib.suppress(psutil.Error):
        return sum(each.memory_info().rss for each in (command, *command.children())) / 1e6
    return 0


def measure(bench: Bench) -> Iterator[Row]:
    count, table = bench.scaled(100), bench.scratch / "grades.csv"
    files = [bench.scratch / f"student-{number}.c" for number in range(count)]
    hanging = files[::10]
    for file in files:
        file.write_text(_DECK.replace("STEP", "0" if file in hanging else "1"))
    line = [*DECKCHECK, "grade", "--kit", "c-deck", "--jobs", "2", "--csv", str(table)]
    began, peak = time.perf_counter(), 0.0
    quiet = subprocess.DEVNULL
    with subprocess.Popen([*line, *files], stdout=quiet, stderr=quiet) as grading:
        command = psutil.Process(grading.pid)
        while grading.poll() is None:
            peak = max(peak, _harness_megabytes(command))
            time.sleep(0.25)
    seconds, allowed = time.perf_counter() - began, count * _SECONDS_EACH
    with table.open(encoding="utf-8", newline="") as rows:
        failed = [row["submission"] for row in csv.DictReader(rows) if row["result"] == "fail"]
    if failed != [file.name for file in hanging]:
        raise RuntimeError(f"expected only the hanging submissions to fail, got {failed}")
    work = f"`grade` of {count} C submissions, a tenth of which hang, two at once"
    yield Row(work, "", f"{seconds:.0f} s", f"at most {allowed:.0f} s", seconds <= allowed)
    work = "Peak memory of the harness and its workers in that"
    yield Row(work, "", f"{peak:.0f} MB", f"at most {_MEGABYTES} MB", peak <= _MEGABYTES)
