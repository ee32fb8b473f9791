"""Results as one HTML page that needs no network and no script."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from typing import Protocol

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from deckcheck.reports import demo_text, html_cards, html_charts
from deckcheck.reports.audit import broken_text, summary
from deckcheck.reports.fairness_text import fairness_lines, limits_lines
from deckcheck.reports.run.diff import RunDiff
from deckcheck.reports.run.page import run_page
from deckcheck.results.fairness import KNOWN_MISTAKES_TITLE
from deckcheck.results.run import RunResults
from deckcheck.support.text import clip, counted, printable

_LONGEST_TEXT = 20_000
_BASE_STYLE_SHEET = "page.css"


class Results(Protocol):
    """Any results record. Its page is the template `KIND.html`."""

    @property
    def kind(self) -> str: ...


def html_report(results: Results, diff: RunDiff | None = None) -> str:
    page = run_page(results, diff) if isinstance(results, RunResults) else None
    return render_page(f"{results.kind}.html", results=results, page=page)


def render_page(template: str, **values: object) -> str:
    """Fill in a template. Every value that it prints is made safe as text."""
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    loader = PackageLoader("deckcheck.reports")
    environment = Environment(
        loader=loader,
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    # Browsers hash a style sheet with its line ends made plain, whatever the checkout has.
    style = "".join(loader.get_source(environment, name)[0] for name in _style_sheets())
    style = style.replace("\r\n", "\n")
    environment.globals.update(
        style=Markup(style),
        style_hash=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
        cards=html_cards,
        demo_text=demo_text,
        charts=html_charts,
        fairness_lines=fairness_lines,
        limits_lines=limits_lines,
        audit_summary=summary,
        broken_text=broken_text,
    )
    environment.filters.update(counted=counted, grouped="{:,}".format, plain_title=_plain_title)
    return environment


def _plain_title(test: str) -> str:
    return test.replace(KNOWN_MISTAKES_TITLE, "common mistakes in draws")


def _style_sheets() -> list[str]:
    """Every style sheet among the templates, the base first so that the others override it."""
    names = {file.name for file in files("deckcheck.reports").joinpath("templates").iterdir()}
    others = sorted(name for name in names - {_BASE_STYLE_SHEET} if name.endswith(".css"))
    return [_BASE_STYLE_SHEET, *others]


def _as_text(value: object) -> object:
    """Applied to all that a template prints, before it is escaped."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return printable(clip(value, _LONGEST_TEXT))
    return value
