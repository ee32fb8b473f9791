"""The kit c-deck: a broken submission for each check, and right ones as students hand them in."""

import pytest

from deckcheck.grading.kit import BUNDLED_KITS
from grading.solutions import DECK_C, QUICKLY, changed, graded, problems, require_kit, with_status

pytestmark = pytest.mark.slow

SHUFFLING, HELPERS = "/* shuffling */", "/* helpers */"
SWAP = "card_t *held = d->cards[i - 1]; d->cards[i - 1] = d->cards[j]; d->cards[j] = held;"
COPY = "card_t held = *d->cards[i - 1]; *d->cards[i - 1] = *d->cards[j]; *d->cards[j] = held;"
DRAW = "random() % i"
SIZE = "assert(d->n_cards == 52);"

# Each breaks several functions at once, which also shows that no fault hides another.
# The values are the edits, and words of what each failing check must say.
BROKEN = {
    "plain": (
        [
            ("/* printed */", 'puts("");'),
            (" && d->cards[k]->suit == c.suit", ""),
            (SIZE, ""),
            (DRAW, "random() % d->n_cards"),
            ("i > 1;", "i > 0;"),
        ],
        {
            "print_hand": r'"As \n"',
            "deck_contains": "deck of 1 card (Ah), then call deck_contains for As",
            "assert_full_deck": "53 cards",
            "fairness": "drawn from the whole deck",
        },
    ),
    "subtle": (
        [
            ('printf(" ");', 'if (at + 1 < hand->n_cards) printf(" ");'),
            ("return 1;", "return 2;"),
            ("n < 52", "n < 51"),
            (SWAP, COPY),
            (DRAW, "random() % (i - 1)"),
        ],
        {
            "print_hand": '"As"',
            "deck_contains": "returns 2",
            "moves pointers": "2 cards (As 2s)",
            "assert_full_deck": "there twice",
            "fairness": "2s As came up 100.00%",
        },
    ),
    "crashes": (
        [
            ("at < hand", "at <= hand"),
            ("/* searching */", "d = NULL;"),
            (SIZE, "assert(0);"),
            (SHUFFLING, "(void)(random() % d->n_cards + *(volatile size_t *)d->cards);"),
            (DRAW, "random() % (i - 1)"),
        ],
        {
            "print_hand": "heap-buffer-overflow",
            "deck_contains": "in deck_contains, deck.c:15",
            "any size": "deck of 0 cards",
            "assert_full_deck": "Assertion `0' failed",
            "fairness": "biased",
        },
    ),
    "loses": (
        [
            (SWAP, "d->cards[i - 1] = d->cards[j];"),
            (SIZE, "if (d->n_cards != 52) exit(1);"),
            ("int deck_contains", "int deckContains"),
            ("/* printing */", "undeclared(hand);"),
        ],
        {
            "print_hand": "uses undeclared",
            "deck_contains": "does not define deck_contains",
            "keeps cards": "loses a card",
            "assert_full_deck": "exited with status 1",
        },
    ),
    "clock": (
        [(SHUFFLING, "srandom(time(NULL));"), (SIZE, "assert(d->n_cards = 52);")],
        {"assert_full_deck": "missing", "seeding": "seed"},
    ),
    "seeds once": (
        [(SHUFFLING, "static int done; if (!done++) srandom(7);")],
        {"seeding": "a seed of its own"},
    ),
    "first 52": (
        [("i = d->n_cards;", "i = d->n_cards > 52 ? 52 : d->n_cards;")],
        {"fairness": "53 cards"},
    ),
    "five only": (
        [(SHUFFLING, "if (d->n_cards == 5 && random() % 100 == 0) return;")],
        {"fairness": "As 2s 3s 4s 5s came up 1."},
    ),
    "idle": ([(SHUFFLING, "return;")], {"fairness": "order"}),
    "typo": (
        [(HELPERS, "#warning one\n" * 300), ("return 0;", "return 0")],
        {"builds": "error: expected"},
    ),
}

ODD_HABITS = changed(
    DECK_C,
    (
        HELPERS,
        """
        #include "mine.h"
        int main(void) { srand(time(NULL)); return 3; }
        int answers, fault, serve_load;
        static int never_used;
        inline size_t index_below(size_t n) { return rand() % n; }
        size_t read_request(size_t n) { return index_below(n); }
        size_t select_place(size_t n) { return read_request(n); }
        size_t kill(size_t n) { return select_place(n); }
        void free_deck(deck_t *d) { defined_in_another_file(d); }
        // Mélange aléatoire
        """,
    ),
    (DRAW, "MY_DRAW(i)"),
    (SHUFFLING, 'printf("= ok\\nshuffling %d", d->n_cards); fputs("!", stderr); getchar();'),
    ("/* searching */", "deck_t *d2 = calloc(1, sizeof *d2); add_card_to(d2, c);"),
)
RIGHT = {
    "odd habits/hw 3/src/Deck (1).C": ODD_HABITS.replace("\n", "\r\n").encode("utf-16"),
    "odd habits/hw 3/src/mine.h": "#define MY_DRAW kill // à moi".encode("cp1252"),
    "odd habits/hw 3/src/deck.h": "#error a stale copy",
    "odd habits/hw 3/src/cards.c": "#error a stale copy",
    "odd habits/__MACOSX/hw 3/src/._deck.c": b"\0\5",
    "own header/deck.c": changed(DECK_C, ("size_t j", "place_t j")),
    "own header/deck.h": (BUNDLED_KITS / "c-deck" / "deck.h").read_text() + "typedef int place_t;",
    "own header/cards.h": "../cards/cards.h",
    "-o right.c": DECK_C.encode() + "// 混ぜる、".encode("shift_jis"),
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    require_kit("c-deck")
    files = {f"{name}/deck.c": changed(DECK_C, *edits) for name, (edits, _) in BROKEN.items()}
    options = ("--kit", "c-deck", *QUICKLY, "--shuffles", 50_000)
    return graded(tmp_path_factory.mktemp("c"), files | RIGHT, *options)


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_submission_fails_just_the_checks_that_it_breaks(rows, name):
    found, expected = problems(rows[name]), BROKEN[name][1]
    assert rows[name]["result"] == "fail"
    assert list(found) == list(expected)
    for check, words in expected.items():
        assert words in " ".join(filter(None, found[check].values()))
        assert found[check]["fix"]


def test_a_check_that_rests_on_a_failed_one_is_not_run(rows):
    shuffling = ["any size", "moves pointers", "seeding", "fairness"]
    assert with_status(rows["loses"], "not run") == shuffling
    assert with_status(rows["clock"], "not run") == ["fairness"]


@pytest.mark.parametrize("name", ["odd habits", "own header", "-o right.c"])
def test_a_right_submission_passes_however_it_is_handed_in(rows, name):
    assert problems(rows[name]) == {}
    assert rows[name]["result"] == "pass"


def test_the_student_is_told_which_files_were_used(rows):
    assert rows["odd habits"]["notes"] == [
        "hw 3/src/Deck (1).C was graded as deck.c.",
        "deck.h was left out, since the kit has its own.",
    ]
