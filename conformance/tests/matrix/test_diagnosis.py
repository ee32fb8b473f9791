"""Failures are found, cut down and named."""

import shlex

import pytest

from deckcheck.matrix.diagnosis.shrink import MAX_ATTEMPTS, shrink
from deckcheck.matrix.protocol import CheckDeck, CountCards, DealCards, ShowDeck
from harness import column_of, copy_port, deckcheck, python_port, requests_in, roots, weekly_but

XOSHIRO = "src/cards/Xoshiro.java"
PORTING_BUGS = {
    "signed shift in seeding": ("java-array", XOSHIRO, "z >>> 31", "z >> 31", "A signed shift"),
    "signed shift in the draw": (
        "java-array",
        XOSHIRO,
        "next() >>> ",
        "next() >> ",
        "A signed shift",
    ),
    "signed rotation": (
        "c",
        "xoshiro.h",
        "(x >> (64 - k))",
        "((int64_t)x >> (64 - k))",
        "A signed shift",
    ),
    "seed cut": (
        "c",
        "xoshiro.h",
        "xoshiro_t rng;",
        "xoshiro_t rng; seed = (uint32_t)seed;",
        "cut to 32 bits",
    ),
    "seed cut with its sign": (
        "java-object",
        XOSHIRO,
        "x = seed;",
        "x = (int) seed;",
        "cut to 32 bits",
    ),
    "seed through a double": (
        "c",
        "xoshiro.h",
        "xoshiro_t rng;",
        "xoshiro_t rng; seed = (uint64_t)(double)seed;",
        "through a double",
    ),
    "modulo": (
        "c",
        "xoshiro.h",
        "xoshiro_next(rng) >> spare_bits",
        "xoshiro_next(rng) % n",
        "modulo in place of the redraw",
    ),
    "modulo of the top bits": (
        "perl",
        "lib/Deck/Xoshiro.pm",
        "$output if $output < $bound",
        "$output % $bound",
        "modulo in place of the redraw",
    ),
    "loop ends early": ("c", "shuffle.h", "n > 1; n--", "n > 2; n--", "stops one step early"),
    "loop starts late": (
        "perl",
        "lib/Deck.pm",
        "1 .. $#$cards",
        "1 .. $#$cards - 1",
        "starts one step late",
    ),
    "suit order": (
        "perl",
        "lib/Deck.pm",
        "qw(S H D C)",
        "qw(S H C D)",
        "Suit order: they run spades, hearts, clubs, diamonds",
    ),
    "fresh suit order": ("perl", "lib/Deck.pm", "qw(C H D S)", "qw(C D H S)", "Suit order"),
    "ace high": (
        "perl",
        "lib/Deck.pm",
        "[ 'A', 2 .. 10, qw(J Q K) ]",
        "[ 2 .. 10, qw(J Q K A) ]",
        "The ace is high; expected it low",
    ),
}
QUICK_TO_BUILD = [bug for bug, (port, *_) in PORTING_BUGS.items() if "java" not in port]
NO_INSIDES = ("port.toml", '"layers", "script", ', "")


def first_failure(folder):
    layers = "card", "deck", "generator", "shuffle.scripted", "shuffle.matches"
    return roots(column_of(folder, *layers, seeds=20, shuffle="standard"))[0].failure


@pytest.mark.slow
@pytest.mark.parametrize("bug", weekly_but(QUICK_TO_BUILD, PORTING_BUGS))
def test_a_planted_bug_is_named(bug, tmp_path):
    name, *change, advice = PORTING_BUGS[bug]
    assert advice in first_failure(copy_port(name, tmp_path, change)).diagnosis


@pytest.mark.slow
@pytest.mark.parametrize(
    "bug",
    weekly_but(
        ["seed cut", "modulo"],
        ["signed rotation", "seed cut", "seed through a double", "modulo", "loop ends early"],
    ),
)
def test_decks_alone_are_enough_to_name_it(bug, tmp_path):
    name, *change, advice = PORTING_BUGS[bug]
    assert advice in first_failure(copy_port(name, tmp_path, change, NO_INSIDES)).diagnosis


@pytest.mark.slow
@pytest.mark.parametrize("hidden", [[], [NO_INSIDES]])
def test_a_fault_that_fits_no_bug_gets_no_name(hidden, tmp_path):
    change = ("refdeck/standard.py", "s1 << 17", "s1 << 18")
    assert first_failure(copy_port("python", tmp_path, change, *hidden)).diagnosis is None


@pytest.mark.slow
def test_a_failure_follows_from_another_only_on_evidence(tmp_path):
    wrong_output = ("refdeck/standard.py", "s1 << 17", "s1 << 18")
    wrong_contains = ("refdeck/deck.py", "in self._cards[self._mark :]", "in self._cards")
    folder = copy_port("python", tmp_path, wrong_output, wrong_contains)
    column = column_of(folder, "generator", "deck", "shuffle.matches", explain=False)
    failed = {
        cell.requirement: (cell.follows_from, cell.check_after)
        for cell in column.with_status("fail")
    }
    assert failed["deck.contains"] == failed["generator.outputs"] == (None, None)
    assert failed["shuffle.matches"] == (None, "deck.contains")


@pytest.mark.slow
def test_independent_bugs_are_not_said_to_follow_from_each_other(tmp_path):
    edits = [
        ("refdeck/deck.py", "self._mark += count", "self._mark += count or 1"),
        ("refdeck/deck.py", "if missing or doubled", "if missing"),
    ]
    column = column_of(copy_port("python", tmp_path, *edits), "deal.order", "deck.check")
    assert [(cell.follows_from, cell.check_after) for cell in column.cells] == [
        (None, None),
        (None, "deal.order"),
    ]


def test_what_a_wrong_seeding_deals_follows_from_it(tmp_path):
    folder = copy_port(
        "python", tmp_path, ("refdeck/standard.py", "(seed, step)", "(seed % 2**32, step)")
    )
    column = column_of(folder, "generator.seeding", "shuffle.matches", explain=False)
    assert [cell.follows_from for cell in column.with_status("fail")] == [None, "generator.seeding"]


STALE_MARK = (
    *("refdeck/deck.py", "self._cards, self._mark = cards, 0"),
    "self._cards, self._mark = cards, int(self._mark == len(cards) > 0)",
)


@pytest.mark.slow
@pytest.mark.parametrize("only", [(), ("--only", "search")])
def test_a_fault_after_deal_all_and_shuffle_is_cut_down_and_replays(only, tmp_path):
    folder = copy_port("python", tmp_path, STALE_MARK)
    done = deckcheck("run", folder, *only, "--save-failures", tmp_path / "saved")
    (saved,) = (tmp_path / "saved").iterdir()
    assert len(requests_in(saved.read_text())) <= 5
    assert "new standard 1" in saved.read_text()
    repeat = next(line for line in done.stdout.splitlines() if line.startswith("  repeat"))
    again = deckcheck(*shlex.split(repeat)[2:])
    assert (done.returncode, again.returncode) == (1, 1)
    assert "> shuffle standard\n= ok\n" in again.stdout
    assert deckcheck("replay", saved, "python", "perl").returncode == 0


@pytest.mark.slow
def test_a_fault_that_needs_earlier_scenarios_is_still_repeatable(tmp_path):
    statement = (
        'self.refused = getattr(self, "refused", 0) or request == "deal 999999999"\n'
        'if self.refused and request.startswith("contains"): return "maybe\\n= ok\\n"'
    )
    (cell,) = roots(column_of(python_port(tmp_path, statement), "deal", "deck.contains"))
    assert requests_in(cell.failure.smallest) == ["deal 999999999", "contains 0"]


def test_shrinking_finds_the_fewest_and_smallest():
    def fails(requests):
        deals = [i for i, r in enumerate(requests) if isinstance(r, DealCards) and r.count >= 7]
        return deals[0] + 1 if deals and CheckDeck() in requests[: deals[0]] else None

    requests = [CountCards(), CheckDeck(), ShowDeck(), DealCards(3), DealCards(40)]
    assert shrink(requests, fails) == [CheckDeck(), DealCards(7)]
    assert shrink([CountCards()], fails) is None


def test_shrinking_gives_up_in_time():
    tried = []
    requests = [DealCards(n) for n in range(900)]
    assert (
        shrink(requests, lambda r: tried.append(r) or (900 if r == requests else None)) == requests
    )
    assert len(tried) == MAX_ATTEMPTS


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "advice"),
    [
        (("deck.py", '" ".join(', '", ".join('), 'layout.deck = { between = ", " }'),
        (("deck.py", '"fresh": STANDARD_ORDER', '"fresh": STANDARD_ORDER[::-1]'), 'suits = "cdhs"'),
        (
            (
                "driver.py",
                "self.seeded().state",
                "w - (w >> 63 << 64) for w in self.seeded().state",
            ),
            "printed as signed",
        ),
        (
            ("driver.py", "shuffled = Deck(self.deck.cards)", "shuffled = self.deck"),
            "must have changed nothing",
        ),
    ],
)
def test_a_porters_usual_mistakes_lead_to_their_fix(change, advice, tmp_path):
    assert advice in first_failure(copy_port("python", tmp_path, change)).diagnosis


@pytest.mark.slow
def test_a_case_that_the_reference_cannot_judge_is_saved_as_it_stands(tmp_path):
    folder = copy_port("python", tmp_path)
    (folder / "scenarios").mkdir()
    (folder / "scenarios" / "mine.scenario").write_text(
        'format: 1\n> load\n> deal 1\n"Oh"\n= error out-of-cards'
    )
    (folder / "scenarios" / "mine.scenario~").write_text("an editor's backup")
    failure = column_of(folder, "port.own").cells[0].failure
    assert failure.scenario == "mine (mine.scenario, line 3)"
    assert deckcheck(*shlex.split(failure.repeat)[1:]).returncode == 1
