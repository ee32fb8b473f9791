"""The HTML reports as a real browser shows them."""

import os
import shutil

import pytest

from deckcheck.reports.html import html_report
from deckcheck.results.run import Failure
from reports import made
from reports.made import DECK, STATUSES, cell, column, run

pytestmark = pytest.mark.slow

FAILURE = Failure(
    kind="mismatch",
    message="card 21 differs",
    expected=" ".join(DECK),
    output="x" * 500,
    expected_cards=DECK,
    actual_cards=(*DECK[:20], *reversed(DECK[20:])),
    first_difference=20,
    diagnosis="a signed shift",
    repeat="deckcheck replay " + "long/" * 40,
)
CELLS = (
    *(cell(status.replace(" ", "."), status) for status in STATUSES),
    cell("root", "fail", failure=FAILURE),
    cell("follower", "fail", follows_from="root"),
    cell("fair.sample", fairness=made.fairness()),
    cell("fair.exact", "known failure", proof=made.proof()),
)
PAGES = {
    "run": run(*(column(f"port-{n}", *CELLS) for n in range(14)), problems=("A problem.",)),
    "tally": made.tally_results(),
    "prove": made.proof_results(),
    "audit": made.audit_saying("words"),
}
# The lowest ratio, as WCAG reckons it, between any text and the colour behind it.
WORST_CONTRAST = """() => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(part => part / 255)
    .map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
    .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0.05);
  const behind = element => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  return Math.min(...[...document.body.querySelectorAll("*")]
    .filter(each => [...each.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
    .map(each => light(getComputedStyle(each).color) / light(behind(each)))
    .map(ratio => Math.max(ratio, 1 / ratio)));
}"""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no `chromium` on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=chromium,
            args=["--disable-background-networking", "--disable-component-update"],
        )
        yield launched
        launched.close()


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report, and afterwards checks that it fetched nothing and broke no rule."""
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    noise = []
    page.on("console", lambda message: noise.append(message.text))
    page.on("request", lambda request: noise.append(request.url))
    path = tmp_path / "report.html"

    def opened(results):
        path.write_text(html_report(results), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield opened
    page.close()
    assert set(noise) <= {path.as_uri()}


@pytest.mark.parametrize("kind", PAGES)
def test_a_page_fits_a_phone_and_can_be_read_light_or_dark(show, kind):
    page = show(PAGES[kind])

    for width in (1280, 800, 375, 320):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == width
    grounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        grounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert page.evaluate(WORST_CONTRAST) >= 4.5
    assert len(grounds) == 2


def test_the_keyboard_leads_from_a_cell_to_its_folded_evidence(show):
    page = show(run(column("left", *CELLS[5:7])))
    folded = page.get_by_text("follower went wrong")
    assert not folded.is_visible()

    page.locator(".frame").focus()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)

    folded.wait_for(state="visible")
    assert "What follower asks." in page.locator(":target").inner_text()


def test_the_first_difference_is_boxed_with_the_expected_card_above(show):
    pair = show(PAGES["run"]).locator(".pair.first")
    expected, actual = pair.get_by_role("img").all()

    assert expected.get_attribute("aria-label") == "8 of hearts"
    assert actual.get_attribute("aria-label") == "king of clubs"
    assert expected.bounding_box()["y"] < actual.bounding_box()["y"]
    assert pair.evaluate("pair => getComputedStyle(pair).outlineStyle") == "solid"


def test_the_heat_map_is_a_picture_that_the_browser_can_decode(show):
    size = show(PAGES["audit"]).evaluate("""async () => {
      const picture = new Image();
      picture.src = document.querySelector(".heat image").getAttribute("href");
      await picture.decode();
      return [picture.naturalWidth, picture.naturalHeight];
    }""")

    assert size == [3, 3]


def test_markup_from_a_port_is_shown_as_text(show):
    markup = "</pre></title><img src=x><script>document.body.remove()</script>"
    page = show(made.run_saying(markup))

    assert page.locator("script, img[src=x]").count() == 0
    assert markup in page.locator("pre.command").last.inner_text()
