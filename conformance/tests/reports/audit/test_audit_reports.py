"""What an audit says first, how it groups broken decks, and what its picture shows."""

import random
from xml.etree.ElementTree import fromstring

import pytest
from msgspec.structs import replace

from deckcheck.reports import html_charts
from deckcheck.reports.audit.junit import audit_junit
from deckcheck.reports.audit.text import audit_lines
from deckcheck.reports.html import html_report
from deckcheck.results.audit import Seeding
from deckcheck.results.fairness import PREVIOUS, Comparison, Figure
from deckcheck.results.reading import BrokenDeck, Excerpt
from harness import flat
from reports import made
from reports.page_reader import Page

CLOCK = Seeding(at_fault=True, runs=9, repeats=8, p_value=1e-9, text="Clock.", fix="seed once.")
UNREADABLE = {"unreadable_count": 1, "unreadable": (Excerpt(line=3, text="Kx"),)}


def text_of(results):
    return flat("\n".join(audit_lines(results)))


def page_of(results):
    return Page(html_report(results))


def with_broken(decks):
    broken = [BrokenDeck(number=n, line=n, **fields) for n, fields in enumerate(decks, 1)]
    return made.audit_results(broken_count=len(broken), broken=tuple(broken))


@pytest.mark.parametrize(
    ("changes", "first_words"),
    [
        ({}, "No bias found"),
        ({"fairness": made.fairness("bias")}, "Bias found"),
        ({"fairness": made.fairness("not judged")}, "Fairness not judged"),
        ({"seeding": CLOCK}, "Bad seeding: Clock. Fix: seed once. With the seeding set aside"),
        ({"seeding": CLOCK, "fairness": made.fairness("bias")}, "Bad seeding and a biased shuffle"),
        (UNREADABLE, "Not checked: 1 of 90"),
    ],
)
def test_the_verdict_comes_first(changes, first_words):
    assert text_of(made.audit_results(**changes)).startswith(first_words)


def test_too_few_deals_is_the_headline_and_the_page_is_not_green():
    results = made.audit_results(fairness=made.fairness(too_few=True, decks_needed=200))
    page = page_of(results)
    assert results.status == 0
    for headline in (audit_lines(results)[0], page.tagged("h1")[0].text):
        assert "too few" in headline.lower()
        assert "200" in headline
    assert "not-run" in page.of_class("verdict")[0].classes


def test_bridge_is_told_in_boards_with_its_tables():
    points = Comparison(
        title="Points by seat",
        figures=(Figure(label="South", seen=14.26, expected=10),),
        decimals=1,
    )
    fairness = made.fairness(game="bridge", comparisons=(points,))
    results = made.audit_results(fairness=fairness)
    results = replace(results, read=replace(results.read, noun="board"))
    for said in (text_of(results), flat(page_of(results).text)):
        assert all(words in said for words in ("No board is broken", "South", "14.3", "10.0"))


def test_what_could_have_been_missed_is_left_out_when_nothing_was_judged():
    for verdict, said in (("no bias found", True), ("not judged", False)):
        results = made.audit_results(fairness=made.fairness(verdict, limits=("A limit.",)))
        assert ("A limit." in text_of(results)) == ("A limit." in page_of(results).text) == said


def test_many_broken_decks_are_grouped_by_what_is_wrong():
    short = [{"cards": 2, "missing": ("As",)}] * 60
    doubled = [{"cards": 3, "missing": (card,), "doubled": (card,)} for card in ("2c", "3c", "4c")]
    results = with_broken(doubled + short)
    assert len(audit_lines(results)) < 25
    for said in (text_of(results), flat(page_of(results).text)):
        assert "60 decks with too few cards (always missing: As)." in said
        assert "3 decks with a card more than once, and others missing." in said
        assert "line 4 (deck 4)" in said


def test_the_picture_is_of_the_view_in_which_the_bias_was_found():
    even = made.positions([[30] * 3] * 3)
    moves = replace(
        made.positions([[90, 0, 0], [0, 45, 45], [0, 45, 45]]),
        view=PREVIOUS,
        card_axis="position before",
        place_axis="position after",
    )
    fairness = made.fairness("bias", positions=even, bias_positions=moves)
    page = page_of(made.audit_results(fairness=fairness))
    titles = [title.text.strip() for title in page.of_class("title")]
    assert titles == ["position before", "position after"]
    assert PREVIOUS in page.text
    assert "does not show" not in page.text
    page = page_of(made.audit_results(fairness=replace(fairness, bias_positions=None)))
    assert "does not show in this picture" in page.text


def test_squares_are_pooled_only_to_show_a_thin_bias():
    rng = random.Random(1)
    counts = [[0] * 52 for _ in range(52)]
    for _ in range(200):
        drifted = sorted(range(52), key=lambda card: card / 400 + rng.random())
        for place, card in enumerate(drifted):
            counts[card][place] += 1
    table = made.positions(counts, [f"c{card}" for card in range(52)])
    biased = html_charts.heat_map(table, biased=True)
    assert (biased.pooled, biased.telling) == (True, True)
    assert not html_charts.heat_map(table).pooled


@pytest.mark.parametrize(
    ("results", "failures", "errors"),
    [
        (made.audit_results(), [], []),
        (made.audit_results(fairness=made.fairness("not judged")), [], []),
        (made.audit_results(fairness=made.fairness("bias")), ["fairness"], []),
        (made.audit_results(seeding=CLOCK, failure="It crashed."), ["seeding"], ["runs"]),
        (with_broken([{"cards": 2}]), ["whole decks"], []),
        (made.audit_results(**UNREADABLE), [], ["readable decks"]),
        (made.audit_results(complete=False), [], ["complete"]),
    ],
)
def test_junit_agrees_with_the_status(results, failures, errors):
    root = fromstring(audit_junit(results))
    assert [case.get("name") for case in root.findall(".//testcase[failure]")] == failures
    assert [case.get("name") for case in root.findall(".//testcase[error]")] == errors
    assert bool(failures or errors) == bool(results.status)
