"""Every requirement has a check, and a broken port that fails it."""

import pytest

from deckcheck import spec
from deckcheck.matrix.checks.by_requirement import CHECKS_IN_CODE
from deckcheck.matrix.model.scenario_file import spec_scenarios
from deckcheck.matrix.ports.record import RECORD
from harness import column_of, copy_port
from refdeck import deal_for_seed

DECK, STANDARD = "refdeck/deck.py", "refdeck/standard.py"
ANY_CARD = ("python", STANDARD, "draws.below(i + 1)", "draws.below(len(items))")
BROKEN = {
    "protocol.hello": ("python", "driver.py", '"protocol 1"', '"protocol 2"'),
    "card.names": ("perl", "lib/Deck.pm", "[ 'A', 2 .. 10,", "[ 'A', 2 .. 9, 'T',"),
    "deck.load": ("python", "driver.py", "map(card, codes)", "map(card, dict.fromkeys(codes))"),
    "deck.standard-order": ("python", "deck.py", "[order][:size]", "[order][: size or 52]"),
    "deck.fresh-order": ("perl", "lib/Deck.pm", "qw(C H D S)", "qw(C D H S)"),
    "deal.order": ("python", DECK, "self._mark += count", "self._mark += count or 1"),
    "deal.past-end": ("python", DECK, "count > len(self):", "count > len(self) + 1:"),
    "deal.hands": (
        "python",
        DECK,
        "dealt[seat::players]",
        "dealt[seat * cards_each :][:cards_each]",
    ),
    "deck.contains": ("python", DECK, "in self._cards[self._mark :]", "in self._cards"),
    "deck.check": ("python", DECK, "if missing or doubled", "if missing"),
    "generator.seeding": ("python", STANDARD, "z >> 27", "z >> 28"),
    "generator.outputs": ("python", STANDARD, "s1 << 17", "s1 << 16"),
    "generator.draws": ("python", STANDARD, "(bound - 1).bit_length()", "bound.bit_length()"),
    "deck.complete": ("python", STANDARD, "= items[j], items[i]", "= items[j], items[j]"),
    "shuffle.unseeded": ("python", "driver.py", "| None = None", "| None = Xoshiro256(0)"),
    "shuffle.repeatable": (
        *("python", "driver.py", "self.generator = Xoshiro256("),
        "self.generator = self.generator or Xoshiro256(",
    ),
    "shuffle.whole-array": ("python", DECK, "self._cards.copy()", "sorted(self._cards, key=str)"),
    "shuffle.scripted": ("python", "driver.py", "- 1]) >= bound", "- 1]) > bound + 9"),
    "shuffle.matches": ("python", STANDARD, "(seed, step)", "(seed + (seed == 777), step)"),
    "shuffle.tally": (
        "python",
        "deck.py",
        "hand = Deck(start)",
        "hand = locals().get('hand') or Deck(start)",
    ),
    "protocol.errors": ("python", "driver.py", "word.isdigit()", "word.lstrip('+').isdigit()"),
    "protocol.exit": ("python", "driver.py", "", "sys.exit(3)\n"),
    "card.unknown": (
        *("c", "shuffle.h", "cards[n - 1] = cards[chosen];\n        cards[chosen] = last;"),
        "card_t value = *last; *last = *cards[chosen]; *cards[chosen] = value;",
    ),
    "deck.assert": ("c", "deck.c", "assert(deck_is_full(deck));", "assert(deck->n_cards == 52);"),
    "search.sequences": (
        *("python", DECK, "self._cards, self._mark = cards, 0"),
        "self._cards, self._mark = cards, int(self._mark == 1 and len(cards) > 50)",
    ),
    "port.own": ("java-object", "src/cards/DeckOfCards.java", '"Out of cards error"', '"Empty"'),
    "port.recorded": ("python", STANDARD, "z >> 27", "z >> 28"),
    "fair.exact": ANY_CARD,
    "fair.sample": ANY_CARD,
    "fair.seeds": ("python", STANDARD, "(seed, step)", "(seed // 2, step)"),
}


@pytest.mark.slow
@pytest.mark.parametrize("requirement", spec.requirements())
def test_a_broken_port_fails(requirement, tmp_path):
    name, *change = BROKEN[requirement]
    folder = copy_port(name, tmp_path, change)
    deck = " ".join(map(str, deal_for_seed(1)))
    (folder / RECORD).write_text(f'format = 1\nstandard.1 = ["{deck}"]')
    column = column_of(folder, requirement, explain=False)
    failures = column.with_status("fail")
    assert {cell.requirement for cell in failures} == {requirement}
    assert failures[0].failure.kind != "build"


@pytest.mark.parametrize("requirement", sorted(set(spec.requirements()) - {"port.own"}))
def test_there_is_a_check(requirement):
    scenarios = [scenario for scenario in spec_scenarios() if requirement in scenario.checks]
    assert scenarios or requirement in CHECKS_IN_CODE


def test_every_scenario_reaches_a_cell():
    for scenario in spec_scenarios():
        assert scenario.checks, scenario.path
        for name in scenario.checks:
            shuffles = spec.requirements()[name].shuffles
            assert not shuffles or scenario.shuffle in (*shuffles, "each"), scenario.path


def test_a_requirement_rests_only_on_earlier_ones():
    earlier = set()
    for requirement in spec.requirements().values():
        assert earlier >= set(requirement.rests_on)
        assert requirement.since <= spec.version()
        earlier.add(requirement.id)
