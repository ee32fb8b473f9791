"""How every report ties failures together, and tells its reader how to repeat one."""

import os
import re
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from deckcheck.reports.html import html_report
from deckcheck.reports.run.failures import all_groups
from deckcheck.reports.run.junit import junit_report
from deckcheck.reports.run.markdown import markdown_report
from deckcheck.reports.run.repeating import portable_repeat
from deckcheck.reports.run.terminal import run_report
from deckcheck.results.run import Failure
from harness import copy_port, deckcheck, flat
from reports import made
from reports.made import cell, column, run
from reports.page_reader import Page

REPORTS = {
    "terminal": run_report,
    "verbose": lambda results: run_report(results, verbose=True),
    "markdown": markdown_report,
    "junit": junit_report,
    "html": lambda results: Page(html_report(results)).text,
}
needs_a_shell = pytest.mark.skipif(os.name == "nt", reason="a here-document needs a POSIX shell")


@pytest.mark.parametrize("report", REPORTS.values(), ids=REPORTS)
def test_a_failure_that_may_be_separate_is_not_said_to_follow(report):
    cells = cell("first", "fail"), cell("second", "fail", check_after="first")
    text = flat(report(run(column("left", *cells))))

    assert "second went wrong" in text
    assert re.search("[Cc]heck (them |this )?again after", text)
    assert "follow" not in text.lower()


@pytest.mark.parametrize("earlier", [None, "first", "second", "third", "fourth", "nowhere"])
def test_each_failure_is_in_one_group_whatever_it_names(earlier):
    cells = [
        cell("first", "fail"),
        cell("second", "fail", follows_from="first"),
        cell("third", "fail", check_after=earlier),
        cell("fourth", "fail", follows_from="third"),
        cell("fifth", "fail", check_after="fourth"),
    ]
    groups = all_groups(column("left", *cells))

    assert [each for group in groups for each in (group.cell, *group.followers)] == cells


def test_the_terminal_draws_cards_where_a_failure_has_no_answer_to_show():
    actual = (*made.DECK[:20], *made.DECK[:19:-1])
    failure = Failure(
        kind="mismatch",
        message="",
        expected_cards=made.DECK,
        actual_cards=actual,
        first_difference=20,
    )
    text = flat(run_report(run(column("left", cell(status="fail", failure=failure)))))

    assert "from card 18; the first to differ is card 21 expected 5h 6h 7h 8h 9h" in text
    assert "dealt 5h 6h 7h Kc Qc" in text


@pytest.mark.parametrize("report", REPORTS.values(), ids=REPORTS)
def test_folded_rows_still_say_why_they_were_not_checked(report):
    hidden = (cell(name, "not claimed", reason="the port has no driver") for name in "ab")

    assert "the port has no driver" in report(run(column("left", cell(), *hidden)))


def replaying(smallest, path="/cache/a.scenario", port="./port"):
    repeat = shlex.join(["deckcheck", "replay", path, port])
    return Failure(kind="mismatch", message="", smallest=smallest, repeat=repeat)


@needs_a_shell
def test_the_command_holds_the_scenario_as_text_and_no_path_of_the_cache():
    smallest = "title: $(exit 3) `x` \\\nEND\nEND_\n> deal 1\n"
    command = portable_repeat(replaying(smallest, "/it's my/a.scenario", "./my port's"))
    echo = 'deckcheck() { printf "%s\\n" "$@"; cat; }\n'

    printed = subprocess.check_output(["sh", "-c", echo + command], text=True)

    assert printed == f"replay\n-\n./my port's\n{smallest}"


def test_a_scenario_too_long_for_a_report_is_not_cut():
    assert portable_repeat(replaying("> deal 1\n" * 5000)) == "deckcheck run ./port"


@needs_a_shell
@pytest.mark.slow
def test_the_command_in_each_report_repeats_the_failure_without_the_cache(tmp_path):
    copy_port("python", tmp_path, ("driver.py", "error out-of-cards", "error bad-request"))
    files = ["--html", "r.html", "--markdown", "r.md", "--junit", "r.xml"]
    cache = {"DECKCHECK_CACHE": str(tmp_path / "cache")}
    deckcheck("run", "my python", "--only", "deal.past-end", *files, cwd=tmp_path, env=cache)
    page = Page((tmp_path / "r.html").read_text("utf-8"))
    fences = MarkdownIt().parse((tmp_path / "r.md").read_text("utf-8"))
    commands = {
        next(each.text for each in page.tagged("samp") if "replay" in each.text).strip(),
        next(token.content for token in fences if token.info == "sh").strip(),
        ElementTree.parse(tmp_path / "r.xml").find(".//failure").text.split("again:\n")[1],
    }

    (command,) = commands
    script = f'deckcheck() {{ {shlex.quote(sys.executable)} -m deckcheck "$@"; }}\n{command}'
    done = subprocess.run(["sh", "-c", script], cwd=tmp_path, capture_output=True, text=True)

    assert str(tmp_path) not in command
    assert done.returncode == 1, done.stderr
    assert "out-of-cards" in done.stdout


def test_an_order_that_is_never_reached_is_the_least_likely():
    proof = made.proof((1, 0, 0, 0, 0, 0))
    (exact,) = proof.distributions
    exact = replace(exact, reached=1, never_reached=5, least_likely=exact.likeliest)
    failing = cell("fair.exact", "fail", proof=replace(proof, distributions=(exact,)))
    page = Page(html_report(run(column("left", failing))))
    figures = {each.attributes.get("data-label"): each.text.strip() for each in page.tagged("td")}

    assert (figures["least likely"], figures["likeliest"]) == ("0%", "100%")
    assert "Toolchain versions" in [heading.text.strip() for heading in page.tagged("h2")]
