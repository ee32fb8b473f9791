"""An option that only says what was found out anyway does not change the verdict."""

import re

import pytest

from audit.reading.helpers import audited, status_of
from audit.reading.test_inputs import EXPECTED, text_of

ANSWERED = sorted(
    name
    for name, each in EXPECTED.items()
    if each["expect"]["status"] != 2 and "options" not in each
)
SIZES = {"the numbers 0 to 51": "52", "the numbers 1 to 52": "52", "52 cards of 13 kinds": "4x13"}


def options_that_agree(results):
    pack, notes = results.read.pack, " ".join(results.read.notes)
    size = re.fullmatch(r"(\d+) (?:cards|labels)", pack)
    # Jokers and shoes that were left out are not of the pack that is named.
    if (size or pack in SIZES) and not re.search("[Jj]okers|shoes", notes):
        yield {"pack": size[1] if size else SIZES[pack]}
    # In a shoe, a card in two lists may be a new one.
    if "shown again" in notes and not results.status and "packs of" not in pack:
        yield {"overlap": "shown-again"}


@pytest.mark.weekly
@pytest.mark.parametrize("name", ANSWERED)
def test_the_verdict_stays(name):
    text = text_of(name)
    results = audited(text)
    statuses = [status_of(text, **options) for options in options_that_agree(results)]
    assert {results.status, *statuses} == {EXPECTED[name]["expect"]["status"]}
