import json

import pytest

from harness import copy_port, deckcheck, flat, require


def results_of(tmp_path, command, port, *options):
    require(str(port))
    done = deckcheck(command, "--port", port, *options, "--json", tmp_path / "out.json")
    return done, json.loads((tmp_path / "out.json").read_text())


@pytest.mark.slow
# Counted apart from the project, by taking every sequence of draws once.
@pytest.mark.parametrize(
    ("port", "options", "cards", "sequences", "reached", "fewest", "most"),
    [
        ("java-array", "", 3, 27, 6, 4, 5),
        ("java-array", "", 4, 256, 24, 8, 15),
        ("java-array", "", 5, 3125, 120, 16, 47),
        ("cpp", "", 3, 8, 3, 2, 3),
        ("cpp", "", 4, 81, 12, 3, 11),
        ("cpp", "", 5, 1024, 60, 6, 37),
        ("java-object", "--swaps 3", 3, 729, 6, 108, 135),
        ("c", "", 7, 5040, 5040, 1, 1),
        ("perl", "", 6, 720, 720, 1, 1),
    ],
)
def test_exact_answers(port, options, cards, sequences, reached, fewest, most, tmp_path):
    options = ["--shuffle", "classic", "--cards", cards, *options.split()]
    done, results = results_of(tmp_path, "prove", port, *options)
    (found,) = results["proof"]["distributions"]
    ends = [int(found[end]["sequences"]) for end in ("least_likely", "likeliest")]
    assert (int(found["sequences"]), found["reached"], ends) == (sequences, reached, [fewest, most])
    assert done.returncode == (fewest != most)
    assert results["proof"]["full_deck"]["rules_out_fairness"] == (fewest != most)
    assert "assumes ideal draws" in done.stdout


@pytest.mark.slow
def test_a_thousand_swaps_are_judged_by_their_bounds():
    require("java-object")
    done = deckcheck("prove", "--port", "java-object", "--shuffle", "classic")
    assert done.returncode == 1
    for part in ("52^2000", "cannot be exactly fair", "too small for any sample", "--swaps 3"):
        assert part in flat(done.stdout)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "largest"),
    [("python --cards 8", 7), ("java-object --shuffle classic --swaps 5 --cards 5", 4)],
)
def test_too_large_a_size_is_refused_with_the_largest_that_fits(options, largest):
    require(options.split()[0])
    done = deckcheck("prove", "--port", *options.split())
    assert done.returncode == 2
    assert f"the largest deck that fits has {largest} cards" in done.stderr


def test_bounds_that_depend_on_the_draws_are_weighed(tmp_path):
    # A coin, then one of 2 or one of 3: heads swaps half the time, and tails two times in three.
    lopsided = "j = min(draws.below(2 + draws.below(2)), 1) if i == 1 else draws.below(i + 1)"
    folder = copy_port(
        "python", tmp_path, ("refdeck/standard.py", "j = draws.below(i + 1)", lopsided)
    )
    done, results = results_of(tmp_path, "prove", folder, "--cards", 2)
    assert results["proof"]["distributions"][0]["chances"] == ["7/12", "5/12"]
    assert (done.returncode, results["proof"]["full_deck"]["independent"]) == (1, False)


def test_a_fair_loop_kept_for_scripts_alone_proves_nothing(tmp_path):
    other_loop = "self.deck.shuffle(self.seeded(), lambda cards, draws: cards.reverse())"
    folder = copy_port(
        "python", tmp_path, ("driver.py", "self.deck.shuffle(self.seeded())", other_loop)
    )
    done = deckcheck("prove", "--port", folder)
    assert done.returncode == 1
    assert "does not give the deck of seed 42" in flat(done.stdout)


@pytest.mark.slow
@pytest.mark.parametrize("shuffle", ["standard", "classic"])
def test_the_c_port_is_great(shuffle, tmp_path):
    done, results = results_of(tmp_path, "tally", "c", "--shuffle", shuffle)
    assert (done.returncode, results["tally"]["grade"]) == (0, "great")
    assert sum(results["tally"]["counts"]) == 50_000_000
    assert "will take about" in done.stderr


@pytest.mark.slow
def test_swapping_with_any_card_fails_where_theory_says(tmp_path):
    options = ("--shuffle", "classic", "--shuffles", "5,000,000")
    done, results = results_of(tmp_path, "tally", "java-array", *options)
    tally = results["tally"]
    assert (done.returncode, tally["grade"]) == (1, "failed")
    assert tally["least_common"]["frequency"] == pytest.approx(16 / 3125, rel=0.03)
    assert tally["most_common"]["frequency"] == pytest.approx(47 / 3125, rel=0.03)


@pytest.mark.slow
@pytest.mark.parametrize(("swaps", "status"), [(3, 1), (100, 0)])
def test_the_number_of_swaps_is_an_option(swaps, status, tmp_path):
    options = ("--shuffle", "classic", "--swaps", swaps, "--shuffles", 50_000)
    assert results_of(tmp_path, "tally", "java-object", *options)[0].returncode == status


@pytest.mark.slow
@pytest.mark.parametrize(
    ("honest_up_to", "message"), [(0, "made singly"), (200, "cannot be trusted")]
)
def test_made_up_counts_are_refused(honest_up_to, message, tmp_path):
    line = "    start = STANDARD_ORDER[:size]\n"
    even = "[count // 120 + (n < count % 120) for n in range(120)]"
    cheat = f"    if count > {honest_up_to}: return {even}\n"
    folder = copy_port("python", tmp_path, ("deck.py", line, cheat + line))
    done = deckcheck("tally", "--port", folder, "--shuffles", 20_000)
    assert done.returncode == 1
    assert message in flat(done.stdout)
