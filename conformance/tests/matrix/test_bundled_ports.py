"""The real ports, and copies of them with one thing changed."""

import pytest

from deckcheck.matrix.ports.port import find_port
from harness import column_of, copy_port, deckcheck, flat, require, roots, weekly_but

USUAL = {"standard", "layers", "script", "tally"}
BIASED = {("fair.exact", "classic"), ("fair.sample", "classic")}
# Written here and not read from the manifests, which could otherwise certify themselves.
# A port that is added later need not be listed.
PINNED = {
    "c": (USUAL | {"unknown-cards", "assert-full"}, "glibc-random/modulo/fisher-yates", set()),
    "cpp": (USUAL, "glibc-random/modulo/swap-with-other", BIASED),
    "java-array": (USUAL, "java-random/scaled/swap-with-any", BIASED),
    "java-object": (USUAL, "java-random/scaled/pair-swaps", {("fair.exact", "classic")}),
    "javascript": (USUAL, None, set()),
    "perl": (USUAL, "drand48/scaled/pick-from-pile", set()),
    "python": (USUAL, None, set()),
    "rust": (USUAL, None, set()),
}


@pytest.mark.parametrize("name", PINNED)
def test_claims_and_known_failures_are_pinned(name):
    capabilities, model, known = PINNED[name]
    manifest = find_port(name).manifest
    classic = manifest.classic
    assert set(manifest.capabilities) == capabilities
    assert (classic and f"{classic.generator}/{classic.draw}/{classic.algorithm}") == model
    assert {(entry.requirement, entry.shuffle) for entry in manifest.known_failures} == known
    assert manifest.reference == (name == "python")


GAMMA = ("0x9E3779B97F4A7C15", "0x9E3779B97F4A7C17")
CHANGES = {
    "c": [
        ("card.h", "234567890JQKA", "234567890JDKA"),
        ("xoshiro.h", *GAMMA),
        ("shuffle.h", "n > 1; n--", "n > 2; n--"),
    ],
    "cpp": [
        ("card.hpp", '"Queen"', '"Quean"'),
        ("xoshiro.hpp", *GAMMA),
        ("deck.hpp", "i = 0; i < cards_.size()", "i = 1; i < cards_.size()"),
    ],
    "java-array": [
        ("src/cards/Cards.java", '"Queen"', '"queen"'),
        ("src/cards/Xoshiro.java", *GAMMA),
        ("src/cards/Deck.java", "i > 0; i--", "i > 1; i--"),
    ],
    "java-object": [
        ("src/cards/Card.java", '"10"', '"T"'),
        ("src/cards/Xoshiro.java", *GAMMA),
        ("src/cards/DeckOfCards.java", "done < exchanges", "done <= exchanges"),
    ],
    "perl": [
        ("lib/Deck.pm", "qw(J Q K) ]", "qw(J D K) ]"),
        ("lib/Deck/Xoshiro.pm", *GAMMA),
        ("lib/Deck.pm", "reverse 1 ..", "reverse 2 .."),
    ],
}
LAYERS = ("card.names", "generator.seeding", "shuffle.scripted")


@pytest.mark.slow
@pytest.mark.parametrize("name", weekly_but(["c"], CHANGES))
def test_a_copy_passes_and_nothing_is_written_to_it(name, tmp_path):
    folder = copy_port(name, tmp_path)
    before = sorted(folder.rglob("*"))
    column = column_of(folder, *LAYERS)
    assert {cell.status for cell in column.cells} == {"pass"}
    assert sorted(folder.rglob("*")) == before


@pytest.mark.slow
@pytest.mark.parametrize("index", range(3), ids=["spelling", "constant", "loop bound"])
@pytest.mark.parametrize("name", weekly_but(["c", "perl"], CHANGES))
def test_one_change_to_the_library_fails_at_its_layer(name, index, tmp_path):
    folder = copy_port(name, tmp_path, CHANGES[name][index])
    column = column_of(folder, explain=False, search=3, decks=200)
    assert {cell.requirement for cell in roots(column)} == {LAYERS[index]}


def test_a_constructor_that_leaves_the_deck_empty(tmp_path):
    change = ("deck.py", '"fresh": STANDARD_ORDER', '"fresh": ()')
    (cell,) = roots(column_of(copy_port("python", tmp_path, change), "deck"))
    assert (cell.requirement, cell.failure.message) == (
        "deck.fresh-order",
        "expected 52 cards, got 0",
    )


@pytest.mark.slow
def test_a_failure_shows_all_that_is_needed_to_repeat_it(tmp_path):
    change = ("refdeck/standard.py", "(seed, step)", "(seed if seed != 777 else 42, step)")
    done = deckcheck("run", copy_port("python", tmp_path, change), "--only", "shuffle.matches")
    assert done.returncode == 1
    for part in ("shuffle.matches (standard)", "seed 777", "card 1 is Td", "got Td 9h 3h 7h"):
        assert part in flat(done.stdout)
    assert "repeat deckcheck replay " in flat(done.stdout)


@pytest.mark.weekly
@pytest.mark.parametrize("name", ["c@clang", "c@sanitize", "cpp@clang", "cpp@sanitize"])
def test_other_toolchains(name):
    require(name)
    column = column_of(name, "shuffle", "protocol", seeds=100)
    assert {cell.status for cell in column.cells} == {"pass"}


@pytest.mark.weekly
def test_under_musl_the_classic_shuffle_is_checked_by_scripted_draws():
    require("c@musl")
    cells = {cell.name: cell for cell in column_of("c@musl", "shuffle").cells}
    unmodelled = cells.pop("shuffle.matches (classic)")
    assert unmodelled.status == "not run"
    assert "C library is not modelled" in unmodelled.reason
    assert {cell.status for cell in cells.values()} == {"pass"}


@pytest.mark.weekly
def test_the_sanitizer_sees_what_the_plain_build_hides(tmp_path):
    require("c@sanitize")
    leak = (
        "deck.c",
        "    char text[",
        "    void *volatile lost = malloc(9); lost = 0; (void)lost;\n    char text[",
    )
    folder = copy_port("c", tmp_path, leak)
    assert not roots(column_of(folder, "deal", "protocol.exit"))
    (cell,) = roots(column_of(f"{folder}@sanitize", "deal", "protocol.exit"))
    assert "LeakSanitizer" in cell.failure.stderr


@pytest.mark.slow
def test_a_mismatch_is_never_taken_for_another_platform(tmp_path):
    folder = copy_port(
        "c", tmp_path, ("shuffle.h", "(size_t)random() % n", "(size_t)random() / 2 % n")
    )
    assert [cell.name for cell in roots(column_of(folder, "shuffle.matches", explain=False))] == [
        "shuffle.matches (classic)"
    ]
