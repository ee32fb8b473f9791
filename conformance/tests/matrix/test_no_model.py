"""A shuffle with no model is held to what its users can see, and to nothing else."""

import shutil

import pytest

from harness import ROOT, column_of, edit

SHUFFLING = "        shuffler.shuffle(self.cards)\n"
SEEDING = "self.generator.seed(seed)"
DRAWING = "self.below(len(cards) - i)"
LOADING = 'case ["load", *codes]:\n'


def changed(tmp_path, *edits):
    folder = shutil.copytree(ROOT / "tools" / "mutation" / "no-model", tmp_path / "port")
    for old, new in edits:
        edit(
            folder / ("deck.py" if old in (folder / "deck.py").read_text() else "driver.py"),
            old,
            new,
        )
    return folder


def shuffling(*lines):
    return SHUFFLING, "".join(f"        {line}\n" for line in lines)


def restarting_on(case):
    restart = "                self.shuffler = self.shuffler and Shuffler(self.shuffler.seed)\n"
    return (case, case + restart), (SEEDING, f"{SEEDING}; self.seed = seed")


FAULTS = {
    "small decks left alone": (
        "fair.sample",
        "shuffles of 2 cards, no card moved",
        shuffling("if len(self.cards) >= 52: shuffler.shuffle(self.cards)"),
    ),
    "one size left alone": (
        "fair.sample",
        "shuffles of 37 cards",
        shuffling("if len(self.cards) != 37: shuffler.shuffle(self.cards)"),
    ),
    "part of a long deck": (
        "fair.sample",
        "of 81 cards",
        shuffling("top = self.cards[:80]; shuffler.shuffle(top); self.cards[:80] = top"),
    ),
    "each pack apart": (
        "fair.sample",
        "cards",
        shuffling(
            "half = len(self.cards) if len(self.cards) < 100 else 52",
            "a, b = self.cards[:half], self.cards[half:]",
            "shuffler.shuffle(a); shuffler.shuffle(b); self.cards = a + b",
        ),
    ),
    "draws capped at 52": (
        "fair.sample",
        "bias in",
        (DRAWING, "self.below(min(len(cards) - i, 52))"),
    ),
    "biased only in small hands": (
        "fair.sample",
        "decks of 3 cards",
        (f"i + {DRAWING}", f"self.below(len(cards)) if len(cards) < 6 else i + {DRAWING}"),
    ),
    "restarts on load": ("shuffle.repeatable", "after `load`", *restarting_on(LOADING)),
    "restarts on count": (
        "shuffle.repeatable",
        "after `count`",
        *restarting_on('case ["count"]:\n'),
    ),
    "seed modulo 10007": (
        "shuffle.repeatable",
        "give the same deck",
        (SEEDING, "self.generator.seed(seed % 10007)"),
    ),
    "seed modulo 999983": (
        "shuffle.repeatable",
        "give the same deck",
        (SEEDING, "self.generator.seed(seed % 999983)"),
    ),
    "seed of 24 bits": (
        "shuffle.repeatable",
        "give the same deck",
        (SEEDING, "self.generator.seed(seed % 2**24)"),
    ),
    "seed mixed with the clock": (
        "shuffle.repeatable",
        "",
        (SEEDING, "self.generator.seed(f'{seed} {int(__import__(\"time\").time())}')"),
    ),
    "seed ignored": ("shuffle.repeatable", "", (SEEDING, "pass")),
    "seed fixed": ("shuffle.repeatable", "the same deck", (SEEDING, "self.generator.seed(0)")),
    "seed mixed with the process": (
        "shuffle.repeatable",
        "second process",
        (SEEDING, "self.generator.seed(seed + __import__('os').getpid())"),
    ),
    "only a cut": (
        "fair.sample",
        "bias in",
        shuffling("at = shuffler.below(52); self.cards = self.cards[at:] + self.cards[:at]"),
    ),
    "cards chosen with replacement": (
        "deck.complete",
        "doubled",
        shuffling("self.cards = shuffler.generator.choices(self.cards, k=len(self.cards))"),
    ),
    "long decks left alone": (
        "shuffle.whole-array",
        "never moved",
        shuffling("if len(self.cards) <= 52: shuffler.shuffle(self.cards)"),
    ),
    "sorts first": (
        "shuffle.whole-array",
        "",
        shuffling("self.cards.sort(); shuffler.shuffle(self.cards)"),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_caught(fault, tmp_path):
    requirement, words, *edits = FAULTS[fault]
    (cell,) = column_of(
        changed(tmp_path, *edits), requirement, shuffle="classic", explain=False
    ).cells
    assert cell.status == "fail"
    assert cell.failure.kind in ("mismatch", "invariant", "bias")
    assert words in cell.failure.message


@pytest.mark.slow
def test_a_sort_by_random_keys_passes_though_it_draws_for_one_card(tmp_path):
    by_keys = shuffling("self.cards.sort(key=lambda _: shuffler.generator.random())")
    statuses = {cell.status for cell in column_of(changed(tmp_path, by_keys), decks=400).cells}
    assert statuses == {"pass", "not claimed"}


def test_a_change_of_deals_shows_in_the_results(tmp_path):
    before = column_of(changed(tmp_path / "a"), "protocol.hello").deals["classic"]
    reversing = shuffling("shuffler.shuffle(self.cards); self.cards.reverse()")
    after = column_of(changed(tmp_path / "b", reversing), "protocol.hello").deals["classic"]
    assert after["42"][0].split() == before["42"][0].split()[::-1]
