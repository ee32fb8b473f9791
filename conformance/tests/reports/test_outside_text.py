"""Whatever a port prints stays text, in every format."""

import re
from xml.etree import ElementTree

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from deckcheck.reports.html import html_report
from deckcheck.reports.json_file import encode
from deckcheck.reports.run.diff import diff_runs
from deckcheck.reports.run.junit import junit_report
from deckcheck.reports.run.markdown import markdown_diff, markdown_report
from deckcheck.reports.run.terminal import run_report
from reports import made
from reports.page_reader import Page

PIECES = [
    *("<script>alert(1)</script>", '"><iframe src=x>', "' onclick='", "</pre>", "</details>"),
    *("<!--", "]]>", "&lt;", "&#0;", "{{ 7 * 7 }}", "[a](http://link.invalid)", "![a](b)"),
    *("www.link.invalid", "@someone", "#12", ":smile:", "**", "_", "~~", "$", "# ", "- ", "1. "),
    *("`", "```", "`" * 300, "~~~", "|", "\\|", "\\", "\n", "\n\n", "    ", " ", "\r", "\t"),
    *("\0", "\x1b[31m", "\x85", "\u202e", "\u2028", "\ud800", "\udcff", "\ufffe", "\uffff", "♠🂡"),
]
UNSAFE = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\u202e\u2028\ud800-\udfff\ufffe\uffff]")
OUR_MARKDOWN = {"heading", "paragraph", "strong", "bullet_list", "list_item", "inline", "text"}
OUR_MARKDOWN |= {"table", "thead", "tbody", "tr", "th", "td", "fence", "code_inline", "html_block"}


def for_any_text(test):
    texts = st.lists(st.sampled_from(PIECES) | st.text(st.characters(), max_size=3), max_size=6)
    test = example("".join(PIECES))(test)
    many = settings(derandomize=True, database=None, deadline=None, max_examples=20)
    return many(given(texts.map("".join))(test))


def diff_saying(text):
    after = made.run_saying(text)
    first = after.columns[0]
    passing = tuple(made.cell(cell.requirement, shuffle=cell.shuffle) for cell in first.cells)
    sample = replace(first.sample, cards=("As", text))
    return diff_runs(made.run(replace(first, cells=passing, sample=sample, sources="")), after)


def pages_saying(text):
    with_changes = html_report(made.run_saying(text), diff_saying(text))
    return [with_changes, *map(html_report, every_kind(text))]


def every_kind(text):
    return [
        made.run_saying(text),
        made.audit_saying(text),
        made.tally_results(text=text),
        made.proof_results(text=text),
        made.demo_results(text),
        made.demo_results(text, is_page=True),
    ]


@for_any_text
def test_json_is_strict_utf8_and_keeps_all_but_lone_surrogates(text):
    for results in every_kind(text):
        document = msgspec.json.decode(encode(results).encode("utf-8"))
        assert document["command"] == text.encode("utf-8", "backslashreplace").decode("utf-8")


@for_any_text
def test_xml_stays_valid_and_gains_no_element(text):
    def tags(text):
        xml = junit_report(made.run_saying(text))
        assert not UNSAFE.search(xml)
        root = ElementTree.fromstring(xml.encode("utf-8"))
        return [each.tag for each in root.iter() if each.tag != "property"]

    assert tags(text) == tags("words")


def markup_of(pages):
    return {
        (each.tag, name)
        for page in pages
        for each in page.elements
        for name in ("", *each.attributes)
    }


@pytest.fixture(scope="module")
def our_markup():
    return markup_of(map(Page, pages_saying("`words`") + pages_saying("")))


def test_html_gains_no_element_or_attribute(our_markup):
    @for_any_text
    def check(text):
        pages = pages_saying(text)
        assert not any(map(UNSAFE.search, pages))
        assert markup_of(map(Page, pages)) <= our_markup

    check()


@for_any_text
def test_markdown_gains_no_markup_link_or_mention(text):
    diff = diff_saying(text)
    markdown = f"{markdown_report(made.run_saying(text), diff)}\n{markdown_diff(diff)}"
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    tokens = [*blocks, *(child for block in blocks for child in block.children or ())]

    assert not UNSAFE.search(markdown)
    assert {re.sub("_(open|close)$", "", token.type) for token in tokens} <= OUR_MARKDOWN
    assert [token.content.strip() for token in tokens if token.type == "html_block"] == [
        "<details><summary>1 row not claimed</summary>",
        "</details>",
        "<details><summary>Command, seeds and toolchains</summary>",
        "</details>",
    ]
    assert sum(token.type == "th_open" for token in tokens) == 3
    # GitHub makes links, emoji and formulas of these, after the Markdown is parsed.
    plain = " ".join(token.content for token in tokens if token.type == "text")
    assert not re.search(r"[@#$]|://|www\.\w|:\w+:", plain)


@for_any_text
def test_the_terminal_gets_no_control_character(text):
    for verbose in (False, True):
        assert not UNSAFE.search(
            run_report(made.run_saying(text), diff_saying(text), verbose=verbose)
        )


def test_markup_and_control_characters_are_shown_not_dropped():
    results = made.run_saying("<b>bold</b>\x1b[31m\udcff")
    shown = "<b>bold</b>\\x1b[31m\\udcff"

    assert shown in Page(html_report(results)).text
    assert shown in ElementTree.fromstring(junit_report(results)).find(".//failure").text
    assert shown in markdown_report(results)


def test_a_flood_of_output_makes_no_large_report():
    failure = made.Failure(kind="flood", message="too much", output="x" * 10**6, stderr="y" * 10**6)
    results = made.run(made.column("left", made.cell(status="fail", failure=failure)))

    for report in (html_report, junit_report, markdown_report):
        assert len(report(results)) < 60_000
