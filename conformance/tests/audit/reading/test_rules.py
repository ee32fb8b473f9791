"""Every yes-or-no rule of the reader has an input that is misread without it."""

import importlib
import inspect
import pkgutil
from collections import defaultdict

import pytest

from audit.reading.test_inputs import EXPECTED, differences
from deckcheck import audit

FORMATS = (
    *("text", "surroundings", "separators", "columns", "boxes"),
    *("table", "deal_rows", "seat_rows", "aligned", "cell_breaks"),
)
PACKAGES = (".reading.", ".notations.", ".doubts", *(f".formats.{name}" for name in FORMATS))
# This only decides which text need not be looked at again.
FOR_SPEED = {"_touches_prose"}


def rules():
    for found in pkgutil.walk_packages(audit.__path__, "deckcheck.audit."):
        if any(part in found.name for part in PACKAGES):
            module = importlib.import_module(found.name)
            for owner in module, *filter(inspect.isclass, vars(module).values()):
                for name, rule in vars(owner).items():
                    is_ours = inspect.isfunction(rule) and rule.__module__ == found.name
                    if is_ours and name[0] == "_" and rule.__annotations__.get("return") is bool:
                        yield owner, rule


@pytest.mark.weekly
def test_each_rule_is_needed(monkeypatch):
    applies_to, switched_off, reading = defaultdict(set), None, None

    def watched(rule):
        def call(*arguments, **options):
            if rule is not switched_off and rule(*arguments, **options):
                applies_to[rule].add(reading)
                return True
            return False

        return call

    found = list(rules())
    assert len(found) > 40
    for owner, rule in found:
        monkeypatch.setattr(owner, rule.__name__, watched(rule))
    for reading in EXPECTED:
        assert not differences(reading)
    unneeded = set()
    for _, switched_off in found:
        if not any(map(differences, sorted(applies_to[switched_off]))):
            unneeded.add(switched_off.__qualname__)
    assert unneeded == FOR_SPEED
