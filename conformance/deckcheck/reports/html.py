"""Results as one HTML page that needs no network and no script."""

import base64
import hashlib
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from deckcheck.reports import html_cards, html_charts
from deckcheck.reports.fairness_text import fairness_lines, limits_lines
from deckcheck.reports.run.page import run_page
from deckcheck.results.audit import AuditResults
from deckcheck.results.run import ProofResults, RunResults, TallyResults
from deckcheck.support.text import clip, counted, printable

AnyResults = RunResults | TallyResults | ProofResults | AuditResults

_LONGEST_TEXT = 20_000
_STYLE_SHEETS = ("page.css", "matrix.css", "figures.css")


def html_report(results: AnyResults) -> str:
    page = run_page(results) if isinstance(results, RunResults) else None
    template = _environment().get_template(f"{results.kind}.html")
    return template.render(results=results, page=page)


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
    style = "".join(loader.get_source(environment, name)[0] for name in _STYLE_SHEETS)
    style = style.replace("\r\n", "\n")
    environment.globals.update(
        style=Markup(style),
        style_hash=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
        cards=html_cards,
        charts=html_charts,
        fairness_lines=fairness_lines,
        limits_lines=limits_lines,
    )
    environment.filters.update(counted=counted, grouped="{:,}".format)
    return environment


def _as_text(value: object) -> object:
    """Applied to all that a template prints, before it is escaped."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return printable(clip(value, _LONGEST_TEXT))
    return value
