"""A manifest cannot certify itself."""

import pytest

from harness import column_of, copy_port, deckcheck, python_port


def excuse(requirement, shuffle=None):
    entry = f'\n[[known_failures]]\nrequirement = "{requirement}"\nreason = "We know."\n'
    return "port.toml", "", entry + (f'shuffle = "{shuffle}"\n' if shuffle else "")


WRONG_CONTAINS = ("refdeck/deck.py", "in self._cards[self._mark :]", "in self._cards")
WRONG_SEED = ("refdeck/standard.py", "(seed, step)", "(seed + 1, step)")


@pytest.mark.slow
def test_a_known_failure_excuses_the_run(tmp_path):
    folder = copy_port("python", tmp_path, WRONG_CONTAINS, excuse("deck.contains"))
    done = deckcheck("run", folder, "--only", "deck.contains")
    assert done.returncode == 0
    assert "We know." in done.stdout
    assert "0 passed, 1 known failure" in done.stdout


def test_one_that_starts_to_pass_fails(tmp_path):
    (cell,) = column_of(
        copy_port("python", tmp_path, excuse("deck.contains")), "deck.contains"
    ).cells
    assert (cell.status, cell.failure.kind) == ("fail", "stale")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("misdeed", "kind"),
    [("os._exit(1)", "crash"), ('return "As " * 51 + "As\\n= ok\\n"', "invariant")],
)
def test_it_hides_nothing_worse_behind_it(misdeed, kind, tmp_path):
    statement = (
        'if request.startswith("seed"): self.last = request\n'
        f'if request == "deal 52" and getattr(self, "last", "") == "seed standard 1500": {misdeed}'
    )
    folder = python_port(tmp_path, statement, WRONG_SEED, excuse("shuffle.matches", "standard"))
    column = column_of(folder, "deck.complete", "shuffle.matches", seeds=2000, explain=False)
    assert [cell.failure.kind for cell in column.with_status("fail")] == [kind]


def test_it_does_not_cover_a_crash_in_its_own_cell(tmp_path):
    folder = python_port(tmp_path, 'if "contains" in request: os._exit(1)', excuse("deck.contains"))
    assert column_of(folder, "deck.contains", explain=False).cells[0].status == "fail"


def test_it_does_not_cover_a_failed_build(tmp_path):
    folder = copy_port("perl", tmp_path, ("lib/Deck.pm", "", "}"), excuse("deck.contains"))
    assert column_of(folder, "deck.contains").cells[0].status == "fail"
