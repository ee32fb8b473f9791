"""Grading whole programs, and a teacher's own kit."""

import shutil
import sys

import pytest

from grading.solutions import graded, problems, with_status
from harness import ROOT

pytestmark = pytest.mark.slow

DEALER = """\
import random
deck = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
{seed}
for _ in range(int(input("How many? "))):
    cards = deck[:]
    for i in range(52):
        j = random.randrange({first}, 52)
        cards[i], cards[j] = cards[j], cards[{kept}]
    print(*cards)
"""


def dealer(seed="", first="i", kept="i"):
    return DEALER.format(seed=seed, first=first, kept=kept)


def test_each_check_of_a_whole_program_catches_its_fault(tmp_path):
    programs = {
        "right": dealer(),
        "typo": "print(",
        "crashes": "deck = []\ndeck[0]",
        "silent": "print('Hello')",
        "doubles": dealer(kept="j"),
        "fixed": dealer(seed="random.seed(5)"),
        "biased": dealer(first="0"),
    }
    files = {f"{name}/unpacked/deal.py": source for name, source in programs.items()}
    options = ["--build", f'"{sys.executable}" -S -m py_compile deal.py', "--input", 400]
    options += ["--runs", 2, "--timeout", 60]
    rows = graded(tmp_path, files, *options, program=(sys.executable, "-S", "deal.py"))
    found = {name: problems(row) for name, row in rows.items()}
    assert {name: list(failed) for name, failed in found.items()} == {
        "right": [],
        "typo": ["builds"],
        "crashes": ["runs"],
        "silent": ["runs"],
        "doubles": ["whole decks"],
        "fixed": ["seeding"],
        "biased": ["fairness"],
    }
    assert [name for name, row in rows.items() if row["result"] == "pass"] == ["right"]
    assert "SyntaxError" in found["typo"]["builds"]["message"]
    assert "IndexError" in found["crashes"]["runs"]["message"]
    assert len(list((tmp_path / "class").rglob("*.*"))) == len(files)


def test_too_few_decks_are_no_pass(tmp_path):
    options = ("--input", 1, "--runs", 3, "--timeout", 60)
    program = (sys.executable, "-S", "{file}")
    (row,) = graded(tmp_path, {"a.py": dealer(first="0")}, *options, program=program).values()
    assert problems(row)["fairness"]["kind"] == "unchecked"
    assert with_status(row, "not claimed") == ["builds"]


def test_a_port_without_its_library_is_a_kit(tmp_path):
    kit = shutil.copytree(ROOT / "ports" / "python", tmp_path / "kit")
    library = (kit / "deck.py").read_text("utf-8")
    (kit / "deck.py").unlink()
    (kit / "kit.toml").write_text(
        "format = 1\n"
        '[[checks]]\nname = "dealing"\ntext = "deals from the top"\n'
        'kind = "requirements"\nrequirements = ["deal.order", "card.names"]\n'
    )
    files = {"right.py": library, "empty.py": ""}
    rows = graded(tmp_path, files, "--kit", kit, "--timeout", 60)
    assert with_status(rows["right.py"], "pass") == ["builds", "dealing"]
    assert list(problems(rows["empty.py"])) == ["dealing"]
