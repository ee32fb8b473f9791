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
    "demo": made.demo_results("x" * 500),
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
CUT_CELLS = """() => [...document.querySelectorAll("td, tbody th")]
  .filter(each => each.getBoundingClientRect().right > innerWidth
    || each.scrollWidth > each.clientWidth + 1)
  .map(each => each.innerText)"""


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

    for width in (1280, 800, 390, 320):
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

    page.locator(".matrix a").first.focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)

    folded.wait_for(state="visible")
    assert "What follower asks." in page.locator(":target").inner_text()


def tab_to(page, selector, most):
    for _ in range(most):
        page.keyboard.press("Tab")
        if page.evaluate("wanted => document.activeElement.matches(wanted)", selector):
            return
    pytest.fail(f"{selector} is more than {most} stops away")


def test_the_keyboard_reaches_a_known_failure_copies_its_command_and_gets_back(show):
    passes = [cell(f"r{number}") for number in range(40)]
    known = cell("fair.exact", "known failure", failure=FAILURE)
    page = show(run(*(column(f"port-{n}", *passes, known) for n in range(8))))

    tab_to(page, ".matrix .known-failure", most=10)
    square = page.evaluate("document.activeElement.id")
    page.keyboard.press("Enter")
    tab_to(page, ".command", most=1)
    page.keyboard.press("ControlOrMeta+A")
    assert page.evaluate("getSelection().toString()") == FAILURE.repeat
    tab_to(page, ".back a", most=1)
    page.keyboard.press("Enter")

    page.wait_for_function("id => document.activeElement.id === id", arg=square)


@pytest.mark.parametrize("columns", [1, 8, 14, 20])
def test_on_a_phone_port_names_stay_in_view_and_no_table_is_cut(show, columns):
    cells = [*(cell(f"shuffle.number-{n}", shuffle="standard") for n in range(60)), *CELLS]
    page = show(run(*(column(f"java-port-{n}", *cells) for n in range(columns))))
    page.set_viewport_size({"width": 390, "height": 800})

    page.locator(".matrix tbody tr").nth(55).evaluate("row => row.scrollIntoView()")

    for head in page.locator(".matrix thead").first.locator("span").all():
        box = head.bounding_box()
        assert min(box["width"], box["height"]) > 10
        assert 0 <= box["y"] < 200
        assert 0 <= box["x"] <= 390 - box["width"]
    assert page.evaluate(CUT_CELLS) == []


def test_a_demo_s_page_is_drawn_but_cannot_run_restyle_or_fetch(browser, tmp_path):
    hostile = (
        "<style>body, h1 { background: rgb(1, 2, 3) }</style><p id=card>A&spades;</p>"
        "<script>card.remove(); parent.document.body.remove()</script>"
        '<img src="picture.png"></iframe>"><h1>outside</h1>'
    )
    path = tmp_path / "demo.html"
    path.write_text(html_report(made.demo_results(hostile, is_page=True)), encoding="utf-8")
    page = browser.new_page()
    fetched = []
    page.on("requestfinished", lambda request: fetched.append(request.url))
    page.goto(path.as_uri())
    frame = page.frame_locator("iframe")
    ground = "element => getComputedStyle(element).backgroundColor"

    assert frame.locator("#card").inner_text() == "A♠"
    assert frame.locator("body").evaluate(ground) == "rgb(1, 2, 3)"
    assert page.locator("body").evaluate(ground) != "rgb(1, 2, 3)"
    assert page.locator("h1").count() == 1
    assert fetched == [path.as_uri()]
    page.close()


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
