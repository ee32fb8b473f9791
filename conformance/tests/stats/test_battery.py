"""How the battery takes decks, and what its verdicts say."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from deckcheck.reports.fairness_text import fairness_lines, limits_lines
from deckcheck.stats import tables
from deckcheck.stats.battery import Battery
from deckcheck.stats.shape import Shape, usual_starts
from power import shuffles as s
from stats.packs import DRIVEN, FILE, LABELS, dealt, failed, judged, numbered, seeded


def pack(suits, ranks="A23456789TJQK"):
    return np.array([LABELS.index(rank + suit) for suit in suits for rank in ranks])


@pytest.mark.slow
@pytest.mark.parametrize("shape", [FILE, replace(FILE, hands=[13] * 4)], ids=["decks", "hands"])
def test_result_does_not_depend_on_the_blocks(shape):
    decks, battery = s.riffles(9)(seeded(1), 20_000), Battery(shape)
    for block in np.split(decks.astype(np.int64), [0, 1, 2, 1024, 1030, 16_383, 16_384, 17_000]):
        battery.add(block)
        if len(block) == 6:
            battery.verdict()
    assert battery.verdict() == judged(shape, decks)


@pytest.mark.slow
def test_batteries_in_two_threads_share_nothing():
    runs = [s.pair_swaps(120)(seeded(seed), 1100) for seed in range(4)]
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda decks: judged(DRIVEN, decks), runs))
    assert together == [judged(DRIVEN, decks) for decks in runs]


def test_position_table_is_by_card_then_place():
    table = judged(numbered(3), [[1, 2, 0]] * 30).positions
    assert table.counts == ((0, 0, 30), (30, 0, 0), (0, 30, 0))
    assert table.expected(0, 2) == 10


def test_decks_across_a_gap_are_not_compared():
    battery = Battery(numbered(52))
    for first in s.unbiased(seeded(2), 6):
        battery.add(np.array([first, first[s.fisher_yates(s.short_draw)(seeded(*first), 1)[0]]]))
        battery.gap()
    assert battery.verdict().cause.name == "Sattolo"


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("suits shdc, ace low", pack("shdc")),
        ("suits dchs, ace low", pack("dchs")),
        ("suits hdcs, ace low", pack("hdcs")),
        ("suits shdc, ace high", pack("shdc", "23456789TJQKA")),
        ("suits chds, ace high", pack("chds", "23456789TJQKA")),
        ("suits cshd, ace high", pack("cshd", "23456789TJQKA")),
        ("rank by rank, ace low, cdhs", pack("cdhs").reshape(4, 13).T.ravel()),
    ],
)
def test_usual_start_is_recognised(name, start):
    found = judged(FILE, start[s.fisher_yates(s.short_draw)(seeded(3), 7)])
    assert found.findings[0].view == f"the start order ({name})"


@pytest.mark.slow
def test_a_subtle_fault_under_a_rare_start_survives_the_narrowing():
    start = pack("schd")
    found = judged(FILE, start[s.fisher_yates_upward(s.modulo_draw(10))(seeded(4), 20_000)])
    assert found.cause.text.startswith("Fisher-Yates from the top, drawing by 10-bit")


@pytest.mark.slow
def test_a_fault_that_begins_late_is_found():
    rng = seeded(5)
    decks = np.vstack([s.unbiased(rng, 70_000), s.swap_with_other(rng, 4000)])
    assert "parity" in failed(judged(FILE, decks))


def test_fixed_seed_is_not_blamed_on_the_algorithm():
    found = judged(FILE, np.repeat(s.unbiased(seeded(6), 1), 40, axis=0))
    assert (found.seeding, found.cause.name) == (True, "fixed seed")
    assert [finding.test for finding in found.findings] == ["repeated decks"]
    assert "not judged" in " ".join(fairness_lines(found))


@pytest.mark.parametrize(
    "decks",
    [
        np.repeat(s.unbiased(seeded(7), 30), 20, axis=0),
        np.tile(s.unbiased(seeded(7), 300), (5, 1)),
        s.reshuffled(np.repeat(s.unbiased(seeded(7), 1), 20, axis=0)),
    ],
    ids=["clock", "short period", "one seed for every reshuffle"],
)
def test_other_faults_of_seeding(decks):
    assert judged(FILE, decks).seeding


def test_repeats_from_a_weak_shuffle_are_not_blamed_on_the_seed():
    for decks in (s.cut(seeded(8), 300), s.reshuffled(s.cut(seeded(8), 300))):
        found = judged(FILE, decks)
        assert (found.seeding, found.cause.name) == (False, "cuts only")


def test_unshuffled_decks_are_called_that():
    found = judged(FILE, np.tile(pack("hdcs"), (5, 1)))
    assert (found.seeding, found.cause.name) == (False, "not shuffled")


def test_repeats_can_be_left_to_the_caller():
    decks = s.unbiased(seeded(9), 100)
    decks[70] = decks[3]
    assert judged(DRIVEN, decks).verdict == "bias"
    assert judged(replace(DRIVEN, judge_repeats=False), decks).verdict == "no bias found"


@pytest.mark.slow
def test_search_for_repeats_stops_at_its_window(monkeypatch):
    monkeypatch.setattr(tables, "REPEAT_WINDOW", 16_384)
    decks = s.unbiased(seeded(9), 16_400)
    decks[16_390] = decks[3]
    assert judged(DRIVEN, decks).verdict == "no bias found"


@pytest.mark.parametrize(
    ("shape", "decks"),
    [(FILE, 1), (numbered(1), 50), (numbered(2), 10), (numbered(5, hands=[5]), 50)],
)
def test_too_little_to_go_on_is_not_a_pass(shape, decks):
    found = judged(shape, dealt(shape, decks, seeded(1)))
    assert found.verdict == "not judged"
    assert fairness_lines(found) == [f"Fairness not judged: {found.reason}"]


def test_bias_is_told_with_what_was_seen_its_cause_and_the_fix():
    found = judged(FILE, s.fisher_yates(s.short_draw)(seeded(1), 500))
    text = "\n".join(fairness_lines(found))
    assert "No card ever stayed in its place; about 500 should have." in text
    assert "Likely cause: a Fisher-Yates whose draw leaves out position i" in text
    assert "Fix: let card i swap with itself" in text
    assert limits_lines(found) == []


def test_a_pass_says_what_it_could_have_missed():
    found = judged(FILE, s.unbiased(seeded(1), 300), rate=9e-7)
    shown = {fault.name: fault.would_show for fault in found.known_faults}
    assert shown["swapping each card with any card"]
    assert not shown["12 riffles"]
    assert not shown["1,000 swaps of random pairs"]
    text = "\n".join(fairness_lines(found) + limits_lines(found))
    assert text.startswith("No bias found in 300 decks")
    assert "could have missed" in text
    assert "fair" not in text.lower()


@pytest.mark.parametrize(
    "shape", [numbered(32), replace(FILE, shown=10), replace(FILE, shown=20, hands=[5] * 4)]
)
def test_figures_of_the_study_are_not_quoted_for_other_shapes(shape):
    found = judged(shape, dealt(shape, 50, seeded(1)))
    assert found.known_faults == ()
    assert "not measured" in limits_lines(found)[0]


def test_usual_starts_of_other_packs():
    skat = [rank + suit for suit in "shdc" for rank in "A789TJQK"] + ["joker"]
    start = usual_starts(skat)["suits chds, ace high"]
    assert [skat[card] for card in (*start[:2], *start[-2:])] == ["7c", "8c", "As", "joker"]
    assert usual_starts(["a", "b"], [2, 1])["ascending order"] == (0, 1, 0)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"labels": []}, "must hold"),
        ({"copies": [600, 600]}, "must hold"),
        ({"copies": [2]}, "copies"),
        ({"suits": [0]}, "suits"),
        ({"shown": 3}, "cannot show"),
        ({"hands": [2, 1]}, "do not fit"),
        ({"groups": [2, 1]}, "do not fit"),
        ({"groups": [1, 1], "seats": ["Ann"]}, "a name for each"),
        ({"starts": {"short": [0, 0]}}, "not the whole pack"),
    ],
)
def test_impossible_shape_is_refused(options, complaint):
    with pytest.raises(ValueError, match=complaint):
        Shape(**{"labels": ["a", "b"], **options})


def test_wrong_rate_and_wrong_rows_are_refused():
    with pytest.raises(ValueError, match="rate"):
        Battery(FILE, rate=0)
    with pytest.raises(ValueError, match="rows of 52"):
        Battery(FILE).add(np.zeros((3, 1), np.uint8))
