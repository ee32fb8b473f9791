"""`demo --all`: the ports side by side."""

import pytest
from msgspec.structs import replace

from deckcheck.reports import demo_text
from harness import copy_port, deckcheck, flat, require
from refdeck.classic import ALGORITHMS
from reports import made
from reports.made import DECK, cell
from reports.page_reader import Page

(DEMO,) = made.demo_results().ports


@pytest.mark.slow
def test_real_demos_with_their_own_shuffles(tmp_path):
    for name in ("perl", "cpp"):
        require(name)

    done = deckcheck(
        "demo", "--all", "perl", "cpp", "python", "--seed", 7, "--html", tmp_path / "d"
    )

    assert done.returncode == 0, done.stderr
    for line in deckcheck("demo", "python", "--seed", 7).stdout.splitlines():
        assert f"  | {line}\n" in done.stdout
    assert "perl 2c 10.H pick-from-pile fair" in flat(done.stdout)
    assert "cpp Ah Ten of Hearts swap-with-other biased" in flat(done.stdout)
    (frame,) = Page((tmp_path / "d").read_text("utf-8")).tagged("iframe")
    assert frame.attributes["sandbox"] == ""
    assert frame.attributes["srcdoc"] == deckcheck("demo", "perl", "--seed", 7).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("raise SystemExit('no \\x1b[2J cards')", "exited with status 1 | no \\x1b[2J cards"),
        ("while True: print('x' * 9999)", "printed more than 10 MB"),
        ("import time; time.sleep(600)", "ran past 1 s"),
    ],
)
def test_a_demo_that_fails_is_the_port_s_fault(tmp_path, code, words):
    port = copy_port("python", tmp_path)
    (port / "demo.py").write_text(code)

    done = deckcheck("demo", "--all", port, "--timeout", 1 if "sleep" in code else 60)

    assert done.returncode == 1
    assert words in flat(done.stdout)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--all python --seed -1", "takes seeds from 0 to"),
        ("--seed 1 python", "--seed goes with --all"),
        ("", "expected a PORT, or --all"),
    ],
)
def test_bad_arguments_are_refused(arguments, words):
    done = deckcheck("demo", *arguments.split())

    assert done.returncode == 2
    assert words in done.stderr


@pytest.mark.parametrize(
    ("proof", "sample", "verdict"),
    [
        (made.proof((1,) * 6), "no bias found", "fair"),
        (made.proof((1,) * 6), "bias", "biased"),
        (made.proof(), "no bias found", "not exactly fair"),
        (None, "no bias found", "no bias found"),
        (made.proof((1,) * 6), None, "not judged"),
    ],
)
def test_a_shuffle_is_called_fair_only_when_both_checks_pass(proof, sample, verdict):
    exact = proof and cell(status="known failure" if proof.unfair else "pass", proof=proof)
    sampled = sample and cell(
        status="fail" if sample == "bias" else "pass", fairness=made.fairness(sample)
    )

    assert demo_text.fairness(replace(DEMO, exact=exact, sampled=sampled)).short == verdict


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        (DECK, "spades, hearts, diamonds, clubs; each from A to K"),
        ([r + s for r in "23456789TJQKA" for s in "cdhs"], "from 2 to A; each in clubs, diamonds"),
        (DECK[::-1], "clubs, diamonds, hearts, spades; each K Q J"),
        ((*DECK[1:], DECK[0]), "2s 3s 4s"),
    ],
)
def test_a_start_order_in_words(cards, words):
    assert demo_text.start_order(replace(DEMO, start_order=tuple(cards))).startswith(words)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_has_a_sentence(algorithm):
    assert algorithm not in demo_text.shuffle_sentence(replace(DEMO, algorithm=algorithm))
