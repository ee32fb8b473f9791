import contextlib
import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckcheck.matrix.model.generate import generate
from deckcheck.matrix.model.oracle import Oracle
from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.model.scenario import Step
from deckcheck.matrix.model.scenario_file import read_scenario, spec_scenarios
from deckcheck.matrix.ports.port import bundled_ports, find_port
from deckcheck.matrix.protocol import CountCards, DealCards, LoadDeck
from deckcheck.support.errors import CannotCheck

GOOD = """format: 1
title: Cœur

> load As 12
= ok
> deal 2
As Ks
> count
0
> deal 1
= error out-of-cards
"""


def read(tmp_path, content):
    path = tmp_path / "case.scenario"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_scenario(path)


@pytest.mark.parametrize(
    "saved",
    [
        GOOD,
        GOOD.replace("\n", "\r\n").encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.encode("cp1252"),
        GOOD.replace("\n", "  \n\n\t").replace("> deal ", ">deal\u00a0 "),
    ],
)
def test_a_scenario_reads_the_same_however_it_is_saved(saved, tmp_path):
    scenario = read(tmp_path, saved)
    assert scenario.title == "Cœur"
    assert scenario.steps == (
        Step(LoadDeck((0, 12)), "ok", ""),
        Step(DealCards(2), "ok", cards=(0, 12)),
        Step(CountCards(), "ok", "0"),
        Step(DealCards(1), "error out-of-cards"),
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "", "expected a line `format: 1`"),
        ("format: 1", "format: 2", "format 2 is newer"),
        ("title", "titel", "line 2: unknown header"),
        ("title: Cœur", "checks: deal.pastend", "(did you mean deal.past-end?)"),
        ("title: Cœur", "needs: wings", 'line 2: `needs` has "wings"'),
        ("As Ks", "As 10s", 'line 7: "10s" is not a card'),
        ("load As", "load 10h", '"10h" is not a card'),
        ("out-of-cards", "empty", "line 11: unknown status"),
        ("= ok", "= abort", "line 6: nothing can follow"),
        ("= ok", "= ok\nAs", "line 6: expected a request after the status"),
        ("> count", "> shuffle {shuffle}", "line 8: {shuffle} needs the header"),
        ("> count", "> count \x1b[2J", r'got "count \x1b[2J"'),
        ("> deal 2", "> hands 2 2", "`hands 2 2` does not deal 2 cards"),
        ("load As 12", "load" + " As..Kc" * 3, "at most 128 cards"),
    ],
)
def test_a_bad_scenario_names_its_line(old, new, message, tmp_path):
    with pytest.raises(CannotCheck) as refusal:
        read(tmp_path, GOOD.replace(old, new, 1))
    assert message in str(refusal.value)


VOCABULARY = '> = ok error abort ... As..Ks ?? " deal hands load 1 52 -1 \n \n \n> é'
WORDS = st.sampled_from(VOCABULARY.split(" "))


@given(st.one_of(st.binary(), st.lists(WORDS).map(lambda words: "format: 1\n> " + " ".join(words))))
def test_any_bytes_give_a_scenario_or_a_clear_error(tmp_path_factory, content):
    with contextlib.suppress(CannotCheck):
        assert read(tmp_path_factory.getbasetemp(), content).steps


def test_the_reference_agrees_with_every_answer_written_in_the_spec():
    used = set()
    for profile in (
        Profile(port) for port in bundled_ports() if port.serves_whole_core and port.has_driver
    ):
        for scenario in (form for each in spec_scenarios() for form in each.forms_for(profile)):
            used.add(scenario.path)
            oracle = Oracle(profile)
            for step in scenario.steps:
                expected = oracle.expect(step.request)
                assert step.status in (None, expected.status), scenario.path
                assert step.cards is None or list(step.cards) == expected.cards, scenario.path
                assert None in (step.text, expected.text) or step.text == expected.text, (
                    scenario.path
                )
    assert used == {scenario.path for scenario in spec_scenarios()}


def test_a_seed_gives_the_same_scenario_everywhere():
    port = find_port("c")
    requests = generate(Profile(port), 7).requests
    assert requests == generate(Profile(port, generator_is_modelled=False), 7).requests
    assert requests != generate(Profile(port), 8).requests
    # A change here makes the seeds in people's reports mean other scenarios.
    assert hashlib.sha256("\n".join(map(str, requests)).encode()).hexdigest()[:12] == "7b9c92f3cb1a"


def test_generated_scenarios_use_what_a_port_claims_and_no_more():
    def verbs(name):
        scenarios = (generate(Profile(find_port(name)), seed) for seed in range(40))
        return {str(request).split()[0] for scenario in scenarios for request in scenario.requests}

    assert verbs("c") - verbs("python") == {"add-unknown", "fill"}
    assert verbs("python") >= {"new", "load", "hands", "contains", "script", "tally", "draws"}
