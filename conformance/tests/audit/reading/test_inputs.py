"""Each file in inputs/ stands beside a TOML file with its expected reading and verdict.

A line of `~~~` divides runs. `needs` names the rules without which the input is misread.
"""

import tomllib
from pathlib import Path

import pytest

from audit.reading.helpers import audited
from deckcheck.audit.options import Ambiguous
from deckcheck.reports.audit.text import audit_lines
from deckcheck.support.errors import CannotCheck

INPUTS = Path(__file__).parent / "inputs"
EXPECTED = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in INPUTS.glob("*.toml")}
NEEDS = [(name, rule) for name in sorted(EXPECTED) for rule in EXPECTED[name].get("needs", [])]


def text_of(name):
    text = (INPUTS / f"{name}.txt").read_text("utf-8")
    return text.split("~~~\n") if "~~~\n" in text else text


def observed(name):
    options = EXPECTED[name].get("options", {})
    options = options | ({"hands": tuple(options["hands"])} if "hands" in options else {})
    try:
        results = audited(text_of(name), **options)
    except Ambiguous as question:
        offers = [" ".join(choice.options.arguments()) for choice in question.choices]
        return {"status": 2, "offers": offers, "says": str(question)}
    except CannotCheck as error:
        return {"status": 2, "says": str(error)}
    read = results.read
    return {
        "status": results.status,
        "deals": read.decks,
        "cards": read.cards,
        "pack": read.pack,
        "sorted": list(read.sorted_hands),
        "start": bool(read.start_order),
        "broken": results.broken_count,
        "says": " ".join(audit_lines(results)),
    }


def differences(name):
    found, expected = observed(name), dict(EXPECTED[name]["expect"])
    if expected.get("says", "\0") in found["says"]:
        del expected["says"]
    return {key: found.get(key) for key in expected if found.get(key) != expected[key]}


@pytest.mark.parametrize("name", sorted(EXPECTED))
def test_the_reading_and_the_verdict(name):
    assert differences(name) == {}


@pytest.mark.weekly
@pytest.mark.parametrize(("name", "rule"), NEEDS)
def test_the_rule_is_needed(name, rule, monkeypatch):
    monkeypatch.setattr(f"deckcheck.audit.{rule}", lambda *_arguments, **_options: frozenset())
    assert differences(name)
