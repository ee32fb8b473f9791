"""Verdicts on files and Python functions."""

import json
import random
import shutil
import subprocess
import sys

import pytest

import deckcheck
from deckcheck.audit.of_input import audit_text
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.source import Block, blocks_of
from deckcheck.reports.audit.text import audit_lines
from deckcheck.spec.notation import CANONICAL, canonical

SORTED = canonical(range(52))


def deals(count, cards=52, seed=1):
    rng = random.Random(seed)
    return [canonical(rng.sample(range(52), cards)) for _ in range(count)]


def swap_with_any(cards, rng):
    for i in range(len(cards)):
        j = rng.randrange(len(cards))
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def of_lines(lines, **options):
    blocks = blocks_of(["\n".join(lines).encode()], "in")
    return audit_text(blocks, "in", ReadOptions(**options), 1e-6, "")


def of_runs(outputs):
    blocks = (Block(f"{text}\n".encode(), run=run) for run, text in enumerate(outputs, 1))
    return audit_text(blocks, "in", ReadOptions(), 1e-6, "")


def cli(*arguments, text=""):
    command = [sys.executable, "-m", "deckcheck", *map(str, arguments)]
    return subprocess.run(command, input=text, capture_output=True, text=True)


def test_one_deck_passes_unjudged():
    results = of_lines([SORTED])
    assert (results.status, results.fairness.verdict) == (0, "not judged")


def test_a_broken_deck_is_named_with_its_line_and_cards():
    lines = ["Decks:", *deals(5)]
    lines[3] = lines[3].replace("Kd", "7h")
    results = of_lines(lines)
    assert results.status == 1
    assert "- line 4 (deck 3): missing Kd; doubled 7h" in audit_lines(results)


@pytest.mark.parametrize(("text", "status"), [("undefined", 1), ("Kx", 2)])
def test_a_null_is_a_fault_and_a_misprint_is_unreadable(text, status):
    assert of_lines([line.replace("Kd", text) for line in deals(5)]).status == status


def test_a_fault_outranks_unreadable_text():
    lines = deals(5)
    assert of_lines([lines[0].replace("Kd", "Kx"), lines[1][3:], *lines[2:]]).status == 1


def test_the_sorted_deck_is_a_start_only_where_it_is_shown_as_one():
    lines = deals(60)
    alternating = of_lines([line for deal in lines for line in (SORTED, deal)])
    assert (alternating.status, alternating.read.decks) == (0, 60)
    assert alternating.read.start_order == CANONICAL[:52]
    assert of_lines([SORTED, *lines]).status == 0
    assert of_lines([line for deal in lines for line in (SORTED, deal, deal[:14])]).status == 0
    assert of_lines([SORTED, *lines[:25], SORTED, *lines[25:]]).status == 1
    assert of_lines([SORTED] * 4).status == 1
    assert of_runs([SORTED] * 9).fairness.verdict == "bias"


def test_many_short_decks_are_not_taken_for_hands():
    assert of_lines(deals(9) + deals(9, 10, seed=2)).broken_count == 9


def test_a_run_that_deals_nothing_is_broken():
    assert [deck.run for deck in of_runs([*deals(2), "", *deals(2, seed=2)]).broken] == [3]


def test_a_null_among_objects_is_a_fault():
    suits = dict(zip("shdc", ["spades", "hearts", "diamonds", "clubs"], strict=True))
    cards = [{"rank": rank, "suit": suits[suit]} for rank, suit in deals(1)[0].split()]
    assert of_lines([json.dumps(cards)]).status == 0
    assert of_lines([json.dumps([*cards[:9], None, *cards[9:]])]).broken[0].foreign == ("null",)


def test_prose_around_the_decks_is_skipped():
    log = [f"step {number} went well" for number in range(2000)]
    results = of_lines([*log, "As dealt by the 3D shuffler (v2.1s)", *deals(2), *log])
    assert (results.status, results.read.decks, results.read.lines_passed_over) == (0, 2, 4001)


def test_an_unusual_pack_is_a_fault_until_it_is_named():
    rng = random.Random(1)
    lines = [canonical(rng.sample(range(39), 39)) for _ in range(20)]
    assert of_lines(lines).broken_count == 20
    assert of_lines(lines, pack="39").status == 0


def test_a_board_played_twice_counts_once_and_any_other_repeat_is_evidence():
    def record(board, seed):
        deck = random.Random(seed).sample(CANONICAL[:52], 52)
        hands = [deck[at : at + 13] for at in range(0, 52, 13)]
        deal = " ".join(
            ".".join("".join(rank for rank, of in hand if of == suit) for suit in "shdc")
            for hand in hands
        )
        return f'[Board "{board}"]\n[Deal "N:{deal}"]\n'

    boards = [record(board, board) for board in range(30)]
    twice = of_lines(boards * 2)
    assert (twice.status, twice.read.decks) == (0, 30)
    assert of_lines([*boards, record(99, 3)]).status == 1


@pytest.mark.slow
def test_the_command_line(tmp_path):
    done = cli("audit", "-", "--json", tmp_path / "out.json", text="\n".join(deals(3)) + " As")
    assert done.returncode == 1
    assert json.loads((tmp_path / "out.json").read_text())["broken"][0]["doubled"] == ["As"]
    assert cli("audit", "-", "--runs", 3).returncode == 2
    assert cli("normalize", "--to", "german", text="As 10h").stdout == "Pik Ass, Herz 10\n"


def test_a_port():
    done = cli("audit", "--port", "python", "--decks", 200)
    assert (done.returncode, "No bias found in 200 decks" in done.stdout) == (0, True)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("javac"), reason="needs Java")
@pytest.mark.parametrize(("port", "cards"), [("java-array", 4), ("java-object", 52)])
def test_the_java_demos(port, cards):
    # Four cards could be one card from each of four shuffles, were runs not told apart.
    results = of_runs([cli("demo", port, "--seed", seed).stdout for seed in (11, 987654321)])
    assert (results.status, results.read.decks, results.read.cards) == (0, 2, cards)


def treys_deck():
    import treys

    return treys.Deck(random.getrandbits(64))


def pydealer_deck():
    import pydealer

    deck = pydealer.Deck()
    deck.shuffle()
    return deck


def pokerkit_deck():
    import pokerkit

    return pokerkit.shuffled(pokerkit.Deck.STANDARD)


def eval7_deck():
    deck = pytest.importorskip("eval7").Deck()
    deck.shuffle()
    return deck


@pytest.mark.slow
@pytest.mark.parametrize("show", [str, repr, lambda deck: " ".join(map(str, deck))])
@pytest.mark.parametrize("deal", [pydealer_deck, pokerkit_deck, eval7_deck])
def test_real_libraries(deal, show):
    random.seed(1)
    results = of_lines([show(deal()) for _ in range(60)])
    assert (results.status, results.read.decks) == (0, 60)
    assert results.fairness.verdict == "no bias found"


@pytest.mark.slow
def test_treys():
    random.seed(1)
    results = of_lines([str(treys_deck()) for _ in range(60)])
    assert (results.read.decks, results.fairness.verdict) == (60, "no bias found")


def test_a_shuffle_function_may_work_in_place_or_return_the_cards():
    rng = random.Random(1)
    for shuffle in (rng.shuffle, lambda cards: rng.sample(cards, len(cards))):
        assert deckcheck.audit_shuffle(shuffle, decks=300).fairness.verdict == "no bias found"
    assert deckcheck.audit_shuffle(lambda cards: cards[1:], decks=3).broken[0].missing == ("0",)


def test_decks_of_any_objects():
    class Tile:
        def __init__(self, number):
            self.number = number

    rng = random.Random(1)
    for pack in (range(52), CANONICAL[:52], [Tile(number) for number in range(20)]):
        results = deckcheck.audit_decks(rng.sample(pack, len(pack)) for _ in range(50))
        assert (results.read.decks, results.fairness.verdict) == (50, "no bias found")


def test_the_assertion_reads_like_the_report_and_never_passes_unjudged():
    rng = random.Random(1)
    deckcheck.assert_fair(deals(50))
    with pytest.raises(AssertionError, match=r"(?s)Bias found.*Fix:"):
        deckcheck.assert_fair(lambda cards: swap_with_any(cards, rng))
    with pytest.raises(AssertionError, match="not judged"):
        deckcheck.assert_fair(deals(1))
