"""Ports with no driver, drivers that serve the shuffle alone, and recorded deals."""

import shutil

import pytest

from deckcheck import spec
from deckcheck.matrix.checks.by_requirement import CHECKS_WITHOUT_DRIVER
from deckcheck.matrix.ports.record import RECORD, read_record
from deckcheck.support.errors import CannotCheck
from harness import ROOT, column_of, copy_port, deckcheck, edit, flat

EXAMPLES = ROOT / "docs" / "examples"
SHUFFLE = "random.Random(int(sys.argv[1])).shuffle(deck)"
NO_MODEL = ("port.toml", 'classic.stock = "python"\n', "")
SWAP_WITH_ANY = (
    "g = random.Random(int(sys.argv[1]))\n"
    "for i in range(52): j = g.randrange(52); deck[i], deck[j] = deck[j], deck[i]"
)


def example(name, parent, *edits):
    folder = shutil.copytree(EXAMPLES / name, parent / "port")
    for file, old, new in edits:
        edit(folder / file, old, new)
    return folder


def program(parent, *edits):
    quick_start = ("port.toml", '"{python}",', '"{python}", "-IS",')
    return example("seeded-program", parent, quick_start, *edits)


def only_cell(folder, requirement, **settings):
    (cell,) = column_of(folder, requirement, shuffle="classic", **settings).cells
    return cell


def passed(column):
    assert {cell.status for cell in column.cells} == {"pass", "not claimed"}
    return {cell.requirement for cell in column.with_status("pass")}


def test_the_guide_shows_the_examples_as_they_are():
    guide = (ROOT / "docs" / "porting.md").read_text("utf-8")
    for name in ("seeded-program", "pydealer-port"):
        for file in (EXAMPLES / name).glob("*.*"):
            assert file.read_text("utf-8") in guide, file


def test_each_requirement_of_a_program_has_a_check():
    claimed = {name for name, each in spec.requirements().items() if each.without_driver}
    assert claimed == set(CHECKS_WITHOUT_DRIVER)


@pytest.mark.slow
def test_a_seeded_program_is_a_column(tmp_path):
    column = column_of(program(tmp_path), seeds=10, decks=100)
    assert passed(column) == set(CHECKS_WITHOUT_DRIVER) - {"port.recorded"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "printing",
    [
        "print(deck)",
        "print('Shuffled for you'); print(*deck, sep='\\n'); print('Time: 3 ms')",
        "for n, card in enumerate(deck, 1): print(f'{n}. {card}')",
        "for n in range(4): print(f'Player {n}:', *deck[n * 13 :][:13], end='\\r\\n')",
    ],
)
def test_an_undeclared_layout_is_free(printing, tmp_path):
    folder = program(tmp_path, ("deal.py", "print(*deck)", printing))
    assert deckcheck("deal", "--port", folder, "--seed", 42).stdout.startswith("Ts Jh Kh 4s 9h Kd")


FAULTS = {
    "ten misspelt": (
        "card.names",
        '"10',
        ("deal.py", "print(*deck)", "print(*(c.replace('T', '10') for c in deck))"),
    ),
    "a stray word": (
        "card.names",
        '"None"',
        ("deal.py", "print(*deck)", "print(*deck, None, sep='\\n')"),
    ),
    "not its layout": ("card.names", "layout", ("port.toml", "", 'layout.hand.between = ", "\n')),
    "a card lost": ("deck.complete", "51 cards", ("deal.py", "*deck", "*deck[1:]")),
    "a card doubled": ("deck.complete", "doubled", ("deal.py", "*deck", "*deck[1:], deck[5]")),
    "crash": ("deck.complete", "exited with status 3", ("deal.py", "", "sys.exit(3)")),
    "flood": (
        "deck.complete",
        "more than 100,000 bytes",
        ("deal.py", "", "while True: print(deck)"),
    ),
    "seed ignored": ("shuffle.repeatable", "second process", ("deal.py", "int(sys.argv[1])", "")),
    "seed fixed": (
        "shuffle.repeatable",
        "give the same deck",
        ("deal.py", "int(sys.argv[1])", "7"),
    ),
    "another shuffle": (
        "shuffle.matches",
        "declared shuffle",
        ("port.toml", 'stock = "python"', 'stock = "java"'),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_program_fails(fault, tmp_path):
    requirement, words, change = FAULTS[fault]
    folder = program(tmp_path, change, ("port.toml", "spec = 1", "spec = 1\nbudget = 0.01"))
    cell = only_cell(folder, requirement)
    assert cell.status == "fail"
    assert words in cell.failure.message
    if fault == "another shuffle":
        assert "python" in cell.failure.diagnosis.lower()


@pytest.mark.slow
def test_bias_is_found_from_an_undeclared_start_and_too_few_decks_are_no_pass(tmp_path):
    edits = (NO_MODEL, ("deal.py", SHUFFLE, SWAP_WITH_ANY), ("deal.py", "shdc", "cdhs"))
    folder = program(tmp_path, *edits, ("port.toml", "", "budget = 9999\n"))
    assert only_cell(folder, "fair.sample", decks=250).failure.kind == "bias"
    edit(folder / "port.toml", "9999", "0.001")
    hurried = only_cell(folder, "fair.sample")
    assert (hurried.status, hurried.failure) == ("not run", None)


@pytest.mark.slow
@pytest.mark.parametrize("declared", ["", 'serves = ["load", "seed", "shuffle", "show"]\n'])
def test_a_driver_of_the_shuffle_alone_passes_only_what_it_serves(declared, tmp_path):
    model = '[classic]\nstock = "python"' if declared else "[classic]"
    folder = example("pydealer-port", tmp_path, ("port.toml", "[classic]", declared + model))
    assert passed(column_of(folder, seeds=50, decks=200, search=5)) - {"shuffle.matches"} == {
        *("protocol.hello", "protocol.exit", "deck.load", "deck.complete", "search.sequences"),
        *("shuffle.repeatable", "shuffle.whole-array", "fair.sample"),
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("requirement", "old", "new"),
    [
        ("deck.complete", "stack.shuffle()", "stack.shuffle(); stack.size > 60 and stack.deal(1)"),
        ("fair.sample", "stack.shuffle()", "stack.size > 5 and stack.shuffle()"),
        (
            "deal.order",
            'case ["show"]:',
            'case ["count"]:\n            print(0)\n        case ["show"]:',
        ),
    ],
)
def test_a_faulty_or_unfinished_shuffle_driver_fails(requirement, old, new, tmp_path):
    folder = example("pydealer-port", tmp_path, ("driver.py", old, new))
    assert only_cell(folder, requirement, decks=100, explain=False).status == "fail"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "file", "old"),
    [
        ("seeded-program", "deal.py", "print(*deck"),
        ("pydealer-port", "driver.py", "print(*stack.cards"),
    ],
)
def test_recorded_deals_hold_until_they_are_replaced(name, file, old, tmp_path):
    folder = example(name, tmp_path)
    assert only_cell(folder, "port.recorded").status == "not claimed"
    assert deckcheck("record", folder, "--seeds", 3).returncode == 0
    first = (folder / RECORD).read_text()
    # random.Random(1).shuffle of the standard order, in CPython.
    assert '1 = [\n  "Jc Ts Qd Th ' in first
    assert only_cell(folder, "port.recorded").status == "pass"

    edit(folder / file, old, old.replace("*", "*list(") + ")[::-1]")
    assert "seed 1 is not as in" in only_cell(folder, "port.recorded").failure.message
    refused = deckcheck("record", folder)
    assert (refused.returncode, (folder / RECORD).read_text()) == (2, first)
    assert deckcheck("record", folder, "--seeds", 3, "--replace").returncode == 0
    assert only_cell(folder, "port.recorded").status == "pass"


@pytest.mark.slow
def test_deals_that_do_not_repeat_are_not_recorded(tmp_path):
    folder = program(tmp_path, ("deal.py", "int(sys.argv[1])", ""))
    done = deckcheck("record", folder, "--seeds", 2)
    assert (done.returncode, (folder / RECORD).exists()) == (1, False)
    assert "another deck in a second process" in flat(done.stdout)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no deals"),
        ('[classic]\none = ["As"]', '"one" is not a seed'),
        ('[classic]\n1 = ["As"]', "classic.1: expected all 52 cards"),
        ("[clasic]", "did you mean classic"),
    ],
)
def test_a_damaged_record_is_refused(text, message, tmp_path):
    (tmp_path / RECORD).write_text(f"format = 1\n{text}")
    with pytest.raises(CannotCheck, match=message):
        read_record(tmp_path)


def test_a_port_for_another_platform_is_not_run(tmp_path):
    folder = copy_port(
        "python", tmp_path, ("port.toml", "spec = 1", 'spec = 1\nplatforms = ["windows"]')
    )
    assert "written for windows" in column_of(folder, "protocol.hello").not_run


@pytest.mark.slow
@pytest.mark.parametrize(
    ("requirement", "old", "new", "cause"),
    [
        ("card.names", "            continue\n", "", "a second status line"),
        ("shuffle.repeatable", "stack.shuffle()", "pass", "No card ever moves"),
        ("shuffle.repeatable", "random.seed(int(seed))", "pass", "the port's own first one"),
    ],
)
def test_the_usual_mistakes_in_a_small_driver_are_named(requirement, old, new, cause, tmp_path):
    column = column_of(example("pydealer-port", tmp_path, ("driver.py", old, new)), requirement)
    assert cause in column.with_status("fail")[0].failure.diagnosis


def test_a_program_that_prints_only_hands_is_told_what_to_do(tmp_path):
    folder = program(tmp_path, ("deal.py", "*deck", "*deck[:20]"))
    assert "deals only hands" in only_cell(folder, "deck.complete").failure.diagnosis


def test_a_long_log_on_standard_error_is_no_flood(tmp_path):
    folder = program(tmp_path, ("deal.py", "", "sys.stderr.write('debug' * 50_000)"))
    assert deckcheck("deal", "--port", folder, "--seed", 42).stdout.startswith("Ts Jh Kh 4s")
