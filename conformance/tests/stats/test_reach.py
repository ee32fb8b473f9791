"""How many deals are enough, stopping early, and what a verdict gives its reports."""

from dataclasses import replace

import numpy as np
import pytest

from deckcheck.reports.fairness_text import fairness_lines
from deckcheck.stats.battery import Battery
from deckcheck.stats.looks import LOOKS, EarlyStopping
from deckcheck.stats.reach import deals_needed
from power import shuffles as s
from stats.packs import BRIDGE, DRIVEN, FILE, judged, numbered, seeded


@pytest.mark.slow
@pytest.mark.parametrize("shape", [FILE, BRIDGE, replace(FILE, shown=5)], ids=["52", "13", "5"])
def test_the_deals_needed_show_swap_with_any_and_a_quarter_do_not(shape):
    needed, start = deals_needed(shape), np.array(list(FILE.starts.values())[70])

    def caught(decks):
        trials = (start[s.swap_with_any()(seeded(n), decks)][:, : shape.width] for n in range(10))
        return sum(judged(shape, rows).verdict == "bias" for rows in trials)

    assert caught(needed) >= 9
    assert caught(needed // 4) <= 2


def test_no_number_of_deals_shows_it_in_two_cards():
    assert deals_needed(numbered(2)) is None


def test_too_few_decks_change_the_headline_but_not_the_verdict():
    needed = deals_needed(DRIVEN)
    few, enough = (judged(DRIVEN, s.unbiased(seeded(1), n)) for n in (needed - 1, needed))
    assert (few.verdict, few.too_few, enough.too_few) == ("no bias found", True, False)
    assert fairness_lines(few)[0].startswith(f"Too few decks to judge: about {needed} are needed")
    assert not judged(DRIVEN, s.cut(seeded(1), 5)).too_few


def test_a_clear_fault_stops_the_looks_with_its_cause():
    judge, decks = EarlyStopping(DRIVEN), s.swap_with_any()(seeded(2), 1000)
    for deck in decks:
        judge.add(deck[None])
        if judge.certain:
            break
    found = judge.verdict()
    assert (found.cause.name, found.rate) == ("swap with any card", 1e-6)
    assert found.decks in LOOKS


def test_all_looks_together_spend_no_more_than_the_rate(monkeypatch):
    spent, verdict = [], Battery.verdict

    def recorded(battery, rate=None):
        found = verdict(battery, rate)
        spent.append(found.rate)
        return found

    monkeypatch.setattr(Battery, "verdict", recorded)
    judge = EarlyStopping(DRIVEN, 1e-3)
    judge.add(s.unbiased(seeded(3), LOOKS[-1] + 1))
    assert (judge.certain, judge.verdict().verdict) == (False, "no bias found")
    assert len(spent) == len(LOOKS) + 1
    assert sum(spent) == pytest.approx(1e-3)


def test_the_plainest_evidence_names_a_card_and_a_place():
    decks = s.unbiased(seeded(4), 20_000)
    on_top = decks[:, 0] == 39
    found = judged(DRIVEN, seeded(4).permutation([*decks[on_top][:212], *decks[~on_top][:4788]]))
    assert (
        found.plainest.text == "The A♣ was the top card 212 times; a fair shuffle gives about 96."
    )


def test_the_picture_is_of_the_view_that_shows_the_bias():
    shuffles = s.fisher_yates(s.short_draw)(seeded(5), 300)
    table = judged(FILE, s.reshuffled(shuffles)).bias_positions
    assert (table.view, table.card_axis) == ("the previous deck", "position in the previous deck")
    assert np.trace(table.counts) == 0
    start = np.array(FILE.starts["suits dchs, ace high"])
    table = judged(FILE, start[shuffles]).bias_positions
    assert (table.cards[0], np.trace(table.counts)) == ("2d", 0)
