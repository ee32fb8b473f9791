"""Right solutions to the exercises, ways to break them, and grading a class made of them."""

import json
import os
import sys

import psutil
import pytest

from deckcheck.grading.kit import find_kit
from deckcheck.matrix.ports.toolchain import toolchain_of
from harness import deckcheck

DECK_C = """\
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include "deck.h"
/* helpers */
void print_hand(deck_t *hand) {
    /* printing */
    for (size_t at = 0; at < hand->n_cards; at++) { print_card(*hand->cards[at]); printf(" "); }
    /* printed */
}
int deck_contains(deck_t *d, card_t c) {
    /* searching */
    for (size_t k = 0; k < d->n_cards; k++)
        if (d->cards[k]->value == c.value && d->cards[k]->suit == c.suit) return 1;
    return 0;
}
void shuffle(deck_t *d) {
    /* shuffling */
    for (size_t i = d->n_cards; i > 1; i--) {
        size_t j = random() % i;
        card_t *held = d->cards[i - 1]; d->cards[i - 1] = d->cards[j]; d->cards[j] = held;
    }
}
void assert_full_deck(deck_t *d) {
    assert(d->n_cards == 52);
    for (unsigned n = 0; n < 52; n++) {
        int found = 0;
        card_t c = card_from_num(n);
        for (size_t k = 0; k < d->n_cards; k++) found += !memcmp(d->cards[k], &c, sizeof c);
        assert(found > 0);
    }
}
"""

DECK_JAVA = """\
public class DeckOfCards {
    private final Card[] cards = new Card[52];
    private int next;
    public DeckOfCards() {
        int at = 0;
        for (int suit = Card.DIAMOND; suit <= Card.SPADE; suit++)
            for (int rank = 1; rank <= 13; rank++) cards[at++] = new Card(suit, rank);
    }
    public Card deal() {
        if (next < 52) return cards[next++];
        System.out.println("Out of cards error");
        return null;
    }
    public void shuffle(int exchanges) {
        /* shuffling */
        for (int done = 0; done < exchanges; done++) {
            int i = (int) (52 * Math.random());
            int j = (int) (52 * Math.random());
            Card held = cards[i]; cards[i] = cards[j]; cards[j] = held;
        }
        next = 0;
    }
    public String toString() {
        String text = "";
        for (int at = 1; at <= 52; at++) text += cards[at - 1] + (at % 13 == 0 ? " \\n" : " ");
        return text;
    }
}
"""

# Enough for the plain mistakes of these tests, and a long wait for a busy machine.
QUICKLY = ("--decks", 1000, "--timeout", 60)


def changed(source, *edits):
    """The source with each `(old, new)` applied."""
    for old, new in edits:
        assert old in source, old
        source = source.replace(old, new)
    return source


def require_kit(name):
    port = find_kit(name).port
    if port.platform_problem:
        pytest.skip(port.platform_problem)
    if problem := toolchain_of(port, remembered=True).problem:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(problem)


def hand_in(folder, files):
    """Write files by their relative paths. Returns the entries of the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return sorted(folder.iterdir())


def graded(folder, files, *options, program=()):
    """Each row of the JSON results, by submission."""
    submissions = hand_in(folder / "class", files)
    command = ("--", *program) if program else ()
    done = deckcheck("grade", *submissions, *options, "--json", folder / "out.json", *command)
    assert done.returncode in (0, 1), done.stderr
    rows = json.loads((folder / "out.json").read_text("utf-8"))["rows"]
    assert done.returncode == any(row["result"] == "fail" for row in rows)
    return {row["submission"]: row for row in rows}


def problems(row):
    return {mark["check"]: mark["problem"] for mark in row["marks"] if mark["status"] == "fail"}


def with_status(row, status):
    return [mark["check"] for mark in row["marks"] if mark["status"] == status]


def still_running(marker):
    """The processes whose environment holds the marker, as all do that a test's command starts."""
    everyone = psutil.process_iter(["environ", "status"])
    return [
        process
        for process in everyone
        if marker in (process.info["environ"] or {}).values()
        and process.info["status"] != psutil.STATUS_ZOMBIE
        and process.pid != os.getpid()
    ]


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
