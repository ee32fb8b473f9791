"""The Perl demo's page for each of the 52 cards, as Chromium lays it out."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Page, sync_playwright

from harness import weekly_but

pytestmark = pytest.mark.slow

DEMO = Path(__file__).parents[3] / "ports" / "perl" / "card.pl"
SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
FIGURES = {"J": "♞", "Q": "♛", "K": "♚"}
MIDDLE_ROW = 2.0

# Each rank's pips as (left, top) in em, built up as the patterns of a real deck are.
CENTRE = {(1.55, 2.0)}
ENDS = {(1.55, 0.5), (1.55, 3.5)}
CORNERS = {(0.6, 0.5), (2.5, 0.5), (0.6, 3.5), (2.5, 3.5)}
THREE_A_SIDE = CORNERS | {(0.6, 2.0), (2.5, 2.0)}
FOUR_A_SIDE = CORNERS | {(0.6, 1.5), (2.5, 1.5), (0.6, 2.5), (2.5, 2.5)}
PIPS = {
    "A": CENTRE,
    "2": ENDS,
    "3": ENDS | CENTRE,
    "4": CORNERS,
    "5": CORNERS | CENTRE,
    "6": THREE_A_SIDE,
    "7": THREE_A_SIDE | {(1.55, 1.0)},
    "8": THREE_A_SIDE | {(1.55, 1.0), (1.55, 3.0)},
    "9": FOUR_A_SIDE | CENTRE,
    "10": FOUR_A_SIDE | {(1.55, 1.0), (1.55, 3.0)},
    **{rank: {(0.6, 0.5), (2.5, 3.5)} for rank in FIGURES},
}

MEASURE_MARKS = """selector => {
    const card = document.querySelector(".card");
    const frame = card.getBoundingClientRect();
    const em = parseFloat(getComputedStyle(card).fontSize);
    return [...card.querySelectorAll(selector)].map(mark => {
        const style = getComputedStyle(mark);
        const range = document.createRange();
        range.selectNodeContents(mark);
        const text = range.getBoundingClientRect();
        return {
            text: mark.textContent,
            spot: [mark.offsetLeft / em, mark.offsetTop / em],
            inverted: new DOMMatrix(style.transform).d < 0,
            rgb: style.color.match(/\\d+/g).map(Number),
            inside: text.width > 0 && text.left >= frame.left && text.right <= frame.right
                && text.top >= frame.top && text.bottom <= frame.bottom,
        };
    });
}"""


@pytest.fixture(scope="module")
def page() -> Iterator[Page]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        give_up = pytest.fail if "CI" in os.environ else pytest.skip
        give_up("drawing the cards needs chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium,
            args=["--disable-background-networking", "--disable-component-update"],
        )
        # At this size an em is 160 pixels, so that every spot falls on a whole one.
        yield browser.new_page(viewport={"width": 1000, "height": 1000})
        browser.close()


def measure(page: Page, selector: str) -> list[dict[str, Any]]:
    marks: list[dict[str, Any]] = page.evaluate(MEASURE_MARKS, selector)
    return marks


def colour_name(red: int, green: int, blue: int) -> str:
    if max(green, blue) > 60:
        return "other"
    return "red" if red > 180 else "black" if red <= 60 else "other"


@pytest.mark.parametrize("suit", weekly_but("SH", SYMBOLS))
@pytest.mark.parametrize("rank", PIPS)
def test_card_is_drawn_as_on_a_real_deck(page: Page, rank: str, suit: str) -> None:
    html = subprocess.check_output(["perl", DEMO, "--card", f"{rank}.{suit}"], encoding="utf-8")
    page.set_content(html)
    pips, indices, figures = (measure(page, name) for name in (".pip", ".index", ".figure"))

    assert [pip["text"] for pip in pips] == [SYMBOLS[suit]] * len(PIPS[rank])
    assert {(*(round(length, 2) for length in pip["spot"]), pip["inverted"]) for pip in pips} == {
        (left, top, top > MIDDLE_ROW) for left, top in PIPS[rank]
    }

    upper, lower = indices
    assert upper["text"] == lower["text"] == rank + SYMBOLS[suit]
    assert (upper["inverted"], lower["inverted"]) == (False, True)
    assert max(upper["spot"]) < 0.5
    assert min(lower["spot"]) > 3

    heads = [(FIGURES[rank], False), (FIGURES[rank], True)] if rank in FIGURES else []
    assert [(figure["text"], figure["inverted"]) for figure in figures] == heads

    marks = pips + indices + figures
    assert {colour_name(*mark["rgb"]) for mark in marks} == {"red" if suit in "HD" else "black"}
    assert [mark for mark in marks if not mark["inside"]] == []
    assert page.locator("img, svg, canvas, script, link").count() == 0
    assert "url(" not in html
