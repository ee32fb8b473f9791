import base64
import random
import re
import struct
import zlib

import pytest

from deckcheck.reports import html_cards, html_charts
from deckcheck.reports.html import html_report
from deckcheck.results.audit import Seeding
from deckcheck.results.run import Failure
from reports import made
from reports.made import DECK, STATUSES, cell, column, run
from reports.page_reader import Page


def page_of(results):
    return Page(html_report(results))


def squares(page):
    return [each for each in page.tagged("a") if "mark" in each.classes]


def tone(page):
    (banner,) = page.of_class("verdict")
    (name,) = banner.classes - {"verdict"}
    return name


def test_only_a_pass_is_drawn_as_one_and_each_status_has_its_own_sign():
    cells = [cell(status, status) for status in STATUSES]
    page = page_of(run(column("left", *cells), column("right", not_run="no compiler")))
    drawn = {
        each.attributes["aria-label"]: ("pass" in each.classes, each.text.strip())
        for each in squares(page)
    }

    assert len(squares(page)) == 10
    assert [label for label, (green, _) in drawn.items() if green] == ["left: pass"]
    assert len({sign for _, sign in drawn.values()}) == 5
    assert "no compiler" in page.text


@pytest.mark.parametrize("follows_from", [None, "first", "second", "third", "fine", "nowhere"])
def test_every_cell_leads_somewhere_and_no_failure_is_lost(follows_from):
    cells = [
        cell("fine", fairness=made.fairness()),
        cell("first", "fail"),
        cell("second", "fail", follows_from=follows_from),
        cell("third", "fail", follows_from="second"),
        cell("skipped", "not run", follows_from="first"),
        cell("known", "known failure", proof=made.proof()),
    ]
    page = page_of(run(column("left", *cells), column("right", *cells[:2]), column("left", *cells)))
    anchors = [each.attributes["id"] for each in page.elements if "id" in each.attributes]

    assert len(anchors) == len(set(anchors))
    assert {link.attributes["href"] for link in page.tagged("a")} <= {f"#{at}" for at in anchors}
    for name in ("first", "second", "third"):
        assert f"{name} went wrong" in page.text


@pytest.mark.parametrize(
    ("results", "expected", "words"),
    [
        (run(column()), "pass", "Nothing wrong"),
        (run(column("left", cell(), cell("b", "known failure"))), "pass", "but the known ones"),
        (run(column(), complete=False), "not-run", "incomplete"),
        (run(column(), problems=("A job is missing.",)), "fail", "A job is missing."),
        (run(column(), column("b", not_run="no tool", required=True)), "not-run", "no tool"),
        (run(), "not-run", "Not fully checked"),
        (made.tally_results("great"), "pass", "great"),
        (made.tally_results("failed"), "fail", "failed"),
        (made.tally_results("not judged", counts=(0,) * 6), "not-run", "not judged"),
        (made.tally_results("passed", complete=False), "not-run", "incomplete"),
        (made.proof_results(), "fail", "5/27"),
        (made.proof_results((1,) * 6), "pass", "Exactly fair for 3 cards"),
        (made.audit_results(), "pass", "No bias found"),
        (made.audit_results(fairness=made.fairness("bias")), "fail", "Bias found"),
        (made.audit_results(fairness=made.fairness("not judged")), "not-run", "not judged"),
        (made.audit_results(complete=False), "not-run", "incomplete"),
        (made.audit_results(unreadable_count=2), "not-run", "Not checked: 2 of"),
        (made.audit_saying("words"), "fail", "line 7 (deck 2)"),
        (made.audit_saying("words"), "fail", "1 broken deck, bad seeding and a biased shuffle"),
        (
            made.audit_results(
                seeding=Seeding(at_fault=True, runs=9, repeats=8, p_value=1e-9, text="Same deck.")
            ),
            "fail",
            "Same deck.",
        ),
    ],
)
def test_the_banner_is_green_only_when_all_was_checked_and_well(results, expected, words):
    page = page_of(results)

    assert tone(page) == expected
    assert words in page.text


def test_the_same_failure_in_two_variants_is_shown_once_with_both_commands():
    def failing(variant):
        failure = Failure(kind="crash", message="it crashed", repeat=f"run left@{variant}")
        return column("left", cell(status="fail", failure=failure), variant=variant)

    page = page_of(run(failing("a"), failing("b")))

    assert len(page.tagged("article")) == 1
    assert "run left@a" in page.text
    assert "run left@b" in page.text


def compared(expected, actual, first):
    return html_cards.paired_rows(
        Failure(
            kind="mismatch",
            message="",
            expected_cards=expected,
            actual_cards=actual,
            first_difference=first,
        )
    )


def test_cards_are_paired_and_the_first_difference_is_marked():
    (row,) = compared(("As", "??", "Th", "2c"), ("As", "Kd", "9h"), 2)

    assert [(pair.expected.name, pair.actual.name, pair.differs, pair.first) for pair in row] == [
        ("ace of spades", "ace of spades", False, False),
        ("unknown card", "king of diamonds", False, False),
        ("10 of hearts", "9 of hearts", True, True),
        ("2 of clubs", "no card", True, False),
    ]


def test_the_first_difference_is_shown_however_far_down_it_is():
    rows = compared(DECK * 20, (DECK * 20)[:700], 700)

    assert len(rows) < 10
    assert [pair.position for row in rows for pair in row if pair.first] == [701]


def test_where_any_order_would_do_the_cards_that_came_are_drawn():
    failure = Failure(
        kind="invariant", message="", expected_cards=("??", "??"), actual_cards=("As", "As")
    )
    page = page_of(run(column("left", cell(status="fail", failure=failure))))

    assert [card.attributes["aria-label"] for card in page.of_class("card")] == [
        "ace of spades"
    ] * 2


def test_a_difference_in_spaces_can_be_seen():
    failure = Failure(
        kind="mismatch",
        message="",
        expected="As \n= ok",
        output="As\n= ok",
        expected_cards=("As",),
        actual_cards=("As",),
        first_difference=0,
    )
    page = page_of(run(column("left", cell(status="fail", failure=failure))))

    assert [mark.text[0] for mark in page.tagged("mark")] == ["·", "↵"]
    assert not page.of_class("pair")


def test_a_title_that_json_must_keep_is_put_plainly():
    fairness = made.fairness(text="known slips in draws (picking from a pile)")
    table = page_of(made.audit_results(fairness=fairness)).tagged("th")
    assert table[-1].text.strip() == "common mistakes in draws (picking from a pile)"


def pixels(data_url):
    """Rows of (red, green, blue, opacity), from a PNG with a palette and no filters."""
    png, chunks = base64.b64decode(data_url.split(",")[1])[8:], {}
    while png:
        (length,) = struct.unpack(">I", png[:4])
        chunks[png[4:8]], png = png[8 : 8 + length], png[12 + length :]
    width, height = struct.unpack(">II", chunks[b"IHDR"][:8])
    lines = zlib.decompress(chunks[b"IDAT"])
    return [
        [
            (*chunks[b"PLTE"][3 * index : 3 * index + 3], chunks[b"tRNS"][index])
            for index in lines[row * (width + 1) + 1 :][:width]
        ]
        for row in range(height)
    ]


def test_the_heat_map_has_cards_down_and_places_across():
    heat = html_charts.heat_map(made.positions([[100, 200, 0], [100, 5, 195], [100, 95, 105]]))
    as_chance, too_many, too_few = pixels(heat.image)[0]

    assert as_chance[3] == 0
    assert (too_many[0] > too_many[2], too_many[3]) == (True, 255)
    assert (too_few[2] > too_few[0], too_few[3]) == (True, 255)
    assert (heat.most, heat.fewest) == (("As", "2", 200, 100), ("As", "3", 0, 100))


def sampled_positions(seed, decks):
    chance, counts = random.Random(seed), [[0] * 52 for _ in DECK]
    for _ in range(decks):
        for place, card in enumerate(chance.sample(range(52), 52)):
            counts[card][place] += 1
    return made.positions(counts)


@pytest.mark.parametrize("decks", [5, 50, 1000])
def test_a_fair_shuffle_never_reaches_full_colour(decks):
    picture = pixels(html_charts.heat_map(sampled_positions(1, decks)).image)

    assert max(pixel[3] for row in picture for pixel in row) < 255


def test_dots_and_bands_are_drawn_on_one_scale():
    tally = made.tally_results(counts=(10, 12, 15, 18, 20, 25)).tally
    chart = html_charts.tally_chart(tally)
    heights = [int(height) / 10 for height in re.findall(r" (\d+)h", chart.dots)]
    levels = {tick.label: tick.at for tick in chart.levels}
    wide, narrow = chart.stripes

    assert heights == sorted(heights, reverse=True)
    assert [heights[0], heights[4]] == pytest.approx([levels["10%"], levels["20%"]], abs=0.1)
    edges = [wide.top + wide.height, narrow.top + narrow.height, narrow.top, wide.top]
    assert edges == pytest.approx(heights[1:5], abs=0.1)


def test_a_full_run_makes_a_small_page():
    def cells(seed):
        sample = made.fairness(positions=sampled_positions(seed, 200))
        return [*(cell(f"requirement.{n}") for n in range(37)), cell("fair", fairness=sample)]

    html = html_report(run(*(column(f"port{n}", *cells(n // 2)) for n in range(14))))

    assert len(Page(html).tagged("image")) == 7
    assert len(html.encode()) < 150_000
