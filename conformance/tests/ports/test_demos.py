"""Every bundled port's demo, run as a user would run it."""

import os
import platform
import re
import subprocess
import tomllib
from functools import cache
from pathlib import Path

import pytest

from deckcheck.matrix.opening import open_build
from deckcheck.matrix.ports.port import find_port
from harness import ROOT, VECTORS, require

pytestmark = pytest.mark.slow

PORTS = ["c", "cpp", "java-array", "java-object", "perl"]
STANDARD_ONLY_PORTS = ["javascript", "rust"]
SEED = ("--seed", "42")

C_SEED_42 = (
    "Qc 7h Kh 6h 0d Jc 8d 9s 4s As 4c 9c Jh 6c Qd 0s 5s 9d Qs Jd 2c 0h Qh 4d 0c Ad "
    "3h 3d 7s 5d 7c Ks 2s 3c 2h 5h 8c 2d 5c Kd 8s 6d Js 8h Ac 3s 9h 6s Ah 7d 4h Kc "
)
JAVA_OBJECT_SEED_42 = [
    "Fresh deck:",
    "Ad 2d 3d 4d 5d 6d 7d 8d 9d 10d Jd Qd Kd ",
    "Ac 2c 3c 4c 5c 6c 7c 8c 9c 10c Jc Qc Kc ",
    "Ah 2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh ",
    "As 2s 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks ",
    "",
    "Shuffled deck:",
    "3d 5h 9h 4h 7h 7d 10c Js Qs 6c 5d 4d 4c ",
    "2h Qc Kd 9d Ah 6s 8c 6h Ad 3c 2d 10d 7c ",
    "Jh 10h Qh Ac 7s 10s Qd 8s Kh Jd Kc 6d As ",
    "3h 9s 2c 8h 8d Jc 5s 5c 4s 3s Ks 2s 9c ",
    "",
    "Poker hand:",
    "3d 5h 9h 4h 7h",
]

needs_glibc = pytest.mark.skipif(
    platform.libc_ver()[0] != "glibc", reason="the known decks are those of glibc's generator"
)


@cache
def demo_command(name: str) -> list[str]:
    """Found once, since starting deckcheck for each case would take longer than the demos do."""
    require(name)
    port = find_port(name)
    with open_build(port) as build:
        return build.expand(port.manifest.commands.demo)


def run_demo(
    port: str, *arguments: str, typed: str = "", cwd: Path | None = None, **environment: str
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [*demo_command(port), *arguments],
        input=typed,
        cwd=cwd,
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
    )


def lines_of(done: subprocess.CompletedProcess[str]) -> list[str]:
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def assert_refused(done: subprocess.CompletedProcess[str], message: str) -> None:
    assert done.returncode == 2
    assert message in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("port", PORTS)
@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--seed", "4294967296"], "from 0 to 4294967295"), (["--colour"], "colour")],
    ids=["seed-too-large", "unknown-option"],
)
def test_bad_arguments_are_refused(port: str, arguments: list[str], message: str) -> None:
    assert_refused(run_demo(port, *arguments), message)


@pytest.mark.parametrize(
    ("port", "arguments", "most_runs"),
    [
        ("c", ["--shuffles", "1"], 3),
        ("cpp", [], 3),
        ("java-array", [], 4),
        ("java-object", [], 3),
        ("javascript", [], 3),
        ("perl", [], 12),
        ("rust", [], 3),
    ],
)
def test_unseeded_runs_differ(port: str, arguments: list[str], most_runs: int) -> None:
    # `most_runs` puts the chance that honest runs all agree below 1e-18.
    def cards() -> list[str]:
        return [line for line in lines_of(run_demo(port, *arguments)) if "seconds" not in line]

    first = cards()
    assert any(cards() != first for _ in range(most_runs - 1))


def test_java_array_prints_the_top_four_cards() -> None:
    assert lines_of(run_demo("java-array", *SEED)) == [
        "Queen of Diamonds",
        "9 of Spades",
        "4 of Hearts",
        "2 of Hearts",
    ]


def test_java_array_names_card_numbers() -> None:
    assert lines_of(run_demo("java-array", "3", "16", "29", "42", "7", "18")) == [
        "4 of Spades",
        "4 of Hearts",
        "4 of Diamonds",
        "4 of Clubs",
        "8 of Spades",
        "6 of Hearts",
    ]


def test_java_array_names_nothing_if_a_number_is_no_card() -> None:
    assert_refused(run_demo("java-array", "3", "52"), "'52' is not a card number")


def test_java_object_prints_both_decks_and_a_hand() -> None:
    assert lines_of(run_demo("java-object", *SEED)) == JAVA_OBJECT_SEED_42


@needs_glibc
def test_c_shuffles_and_searches_a_hand_but_does_not_grade_a_short_run() -> None:
    lines = lines_of(run_demo("c", *SEED, "--shuffles", "1200000"))
    assert lines[0].startswith("Fresh deck: 2s 3s 4s 5s 6s 7s 8s 9s 0s Js Qs Ks As 2h ")
    assert lines[1] == f"Shuffled: {C_SEED_42}"
    assert [line[-1] for line in lines if "contains" in line] == ["1", "0"] * 3
    assert ".." in lines
    assert lines[-1] == "No grade: its bands hold only for 50000000 shuffles"


@needs_glibc
def test_c_grades_its_own_shuffle_great() -> None:
    lines = lines_of(run_demo("c", *SEED))
    highest, lowest = (float(line.split()[-1].rstrip("%")) for line in lines if "common:" in line)
    assert "." * 100 in lines
    assert 0.823 <= lowest < 100 / 120 < highest <= 0.843
    assert lines[-1] == "Grade: great"


@needs_glibc
def test_cpp_deals_a_fresh_deck_round_the_table_when_input_ends_at_the_prompt() -> None:
    *hands, timing = lines_of(run_demo("cpp", *SEED, "--players", "2", "--cards", "3"))
    assert hands == [
        "Player 1: Four of Spades, Queen of Diamonds, Nine of Clubs",
        "Player 2: Four of Diamonds, King of Diamonds, Eight of Diamonds",
    ]
    assert re.fullmatch(r"Shuffled and dealt in \S+ microseconds", timing)


@pytest.mark.parametrize("at_prompt", [True, False], ids=["prompt", "argument"])
def test_cpp_reads_an_untidy_file_with_a_long_name(tmp_path: Path, at_prompt: bool) -> None:
    name = "a deck with a name far longer than sixteen bytes.txt"
    (tmp_path / name).write_bytes(b"\xef\xbb\xbf14, 0,\r\n\r\n\t10 45")
    arguments = [*SEED, "--players", "1", "--cards", "4", *([] if at_prompt else [name])]
    done = run_demo("cpp", *arguments, typed=f"{name}\r\n" if at_prompt else "", cwd=tmp_path)
    hand = lines_of(done)[0].removeprefix("Player 1: ").split(", ")
    assert sorted(hand) == [
        "Ace of Hearts",
        "Deuce of Diamonds",
        "Jack of Hearts",
        "Seven of Spades",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2\n3 ace\n", "deck.txt:2: 'ace' is not a card value"),
        ("52", "deck.txt:1: '52' is not a card value"),
        ("7\n8\n7\n", "deck.txt:3: '7' is in the deck already"),
        ("1 2 3", "the hands need 20 cards, but deck.txt has 3"),
        (None, "deck.txt: No such file"),
    ],
    ids=["word", "range", "doubled", "short", "missing"],
)
def test_cpp_says_what_is_wrong_with_a_file(tmp_path: Path, text: str | None, message: str) -> None:
    if text is not None:
        (tmp_path / "deck.txt").write_text(text)
    assert_refused(run_demo("cpp", "deck.txt", cwd=tmp_path), message)


def test_perl_draws_the_top_card() -> None:
    lines = lines_of(run_demo("perl", *SEED))
    assert lines[0] == "<!DOCTYPE html>"
    assert "<title>Ace of Diamonds</title>" in lines


def test_perl_writes_a_header_as_cgi() -> None:
    lines = lines_of(run_demo("perl", "--card", "10.H", GATEWAY_INTERFACE="CGI/1.1"))
    assert lines[0] == "Content-Type: text/html; charset=utf-8"
    assert lines[lines.index("") + 1] == "<!DOCTYPE html>"
    assert "<title>10 of Hearts</title>" in lines


def test_perl_refuses_to_draw_what_is_no_card() -> None:
    assert_refused(run_demo("perl", "--card", "1.H"), "not '1.H'")


@pytest.mark.parametrize("port", STANDARD_ONLY_PORTS)
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--seed", str(2**64)], f"from 0 to {2**64 - 1}"),
        (["--seed=-1"], "not '-1'"),
        (["--seed", "0x10"], "not '0x10'"),
        (["--seed"], "--seed"),
        (["--colour"], "colour"),
        (["five"], "five"),
    ],
    ids=["too-large", "negative", "hexadecimal", "missing", "unknown-option", "stray-word"],
)
def test_demos_of_the_standard_shuffle_refuse_bad_arguments(
    port: str, arguments: list[str], message: str
) -> None:
    assert_refused(run_demo(port, *arguments), message)


def spellings(notation: str) -> dict[str, str]:
    """Each card's spelling in a notation of the spec, by its canonical one."""
    table = tomllib.loads((ROOT / "spec" / "notations" / f"{notation}.toml").read_text("utf-8"))
    spelt = table.get("cards") or [r + s for s in table["suits"] for r in table["ranks"]]
    return dict(zip((r + s for s in "shdc" for r in "A23456789TJQK"), spelt, strict=True))


@pytest.mark.parametrize(("port", "notation"), [("javascript", "unicode"), ("rust", "symbols")])
@pytest.mark.parametrize("seed", ["42", str(2**64 - 1)])
def test_four_hands_are_dealt_from_the_known_deck(port: str, notation: str, seed: str) -> None:
    deck = VECTORS["standard"][seed]["deck"]
    spelling = spellings(notation)
    dealt = [spelling[card] for card in deck.split()[:20]]
    assert lines_of(run_demo(port, "--seed", seed)) == [
        f"Player {seat + 1}: {' '.join(dealt[seat::4])}" for seat in range(4)
    ]
