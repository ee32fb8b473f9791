"""Sampling, the figures and the list of survivors, none of which needs a build."""

from collections import Counter
from pathlib import Path

import pytest

import mutate
from deckcheck.support.errors import CannotCheck
from mutation import report
from mutation.mutants import mutants_of_source
from mutation.sampling import Trial, try_sample
from mutation.survivors import blank_entry, read_survivors
from mutation.trial import Outcome

CAUGHT = Outcome("wrong answer", "deal.order")
UNBUILT = Outcome("does not build")


def mutants(count, language="c"):
    source = "\n".join(f"a{n} = 0;" for n in range(count))
    return list(mutants_of_source(language, "file", language, source))


def listing(tmp_path, mutant):
    entry = blank_entry(mutant.identity).replace('category = ""', 'category = "equivalent"')
    path = tmp_path / "survivors.toml"
    path.write_text("format = 1\n" + entry.replace('reason = ""', 'reason = "Nothing reads it."'))
    return read_survivors(path)


def test_a_sample_is_even_over_languages_and_counts_only_what_builds():
    def sample(jobs):
        pool = mutants(90, "c") + mutants(20, "perl")
        return list(try_sample(pool, odd_lines_build, size=11, seed=3, jobs=jobs))

    def odd_lines_build(mutant):
        return CAUGHT if mutant.line % 2 else UNBUILT

    trials = sample(jobs=1)
    assert Counter(t.mutant.language for t in trials if t.built) == {"c": 6, "perl": 5}
    assert len(trials) > 11
    assert sample(jobs=3) == trials


@pytest.mark.parametrize("size", [None, 100])
def test_all_are_tried_without_a_sample_or_with_too_large_a_one(size):
    trials = try_sample(mutants(7), lambda _mutant: CAUGHT, size=size, seed=0)
    assert sorted(trial.mutant.line for trial in trials) == [1, 2, 3, 4, 5, 6, 7]


def test_only_listed_survivors_leave_the_score_and_an_unlisted_one_fails(tmp_path, capsys):
    outcomes = [CAUGHT, Outcome("hang", "deal.order"), UNBUILT, *[Outcome("survived")] * 2]
    trials = list(map(Trial, mutants(5), outcomes))
    listed = listing(tmp_path, trials[3].mutant)

    assert mutate.conclude(trials, listed) == 1
    printed = capsys.readouterr().out
    assert "| all | 4 | 1 | 0 | 1 | 2 | 50% | 66.6% |" in printed
    assert "| `deal.order` | 2 |" in printed
    assert 'was = "a4 = 0;"' in printed
    assert 'was = "a3 = 0;"' not in printed
    assert mutate.conclude(trials[:4], listed) == 0


def test_a_listed_survivor_that_is_caught_is_pointed_out(tmp_path, capsys):
    [mutant] = mutants(1)
    assert mutate.conclude([Trial(mutant, CAUGHT)], listing(tmp_path, mutant)) == 0
    assert "Listed as a survivor, but caught" in capsys.readouterr().out


def test_a_run_in_which_nothing_builds_is_no_success():
    with pytest.raises(CannotCheck, match="nothing was measured"):
        mutate.conclude([Trial(mutants(1)[0], UNBUILT)], {})


def test_an_entry_without_a_reason_is_refused(tmp_path):
    entry = blank_entry(mutants(1)[0].identity).replace('category = ""', 'category = "equivalent"')
    (tmp_path / "list.toml").write_text(f"format = 1\n{entry}")
    with pytest.raises(CannotCheck, match="reason"):
        read_survivors(tmp_path / "list.toml")


def test_every_listed_survivor_is_a_mutant_of_the_libraries_as_they_stand():
    no_model = str(Path(mutate.__file__).with_name("mutation") / "no-model")
    ports = [*mutate.chosen_ports([]), *mutate.chosen_ports([no_model])]
    current = {mutant.identity.fingerprint for mutant in mutate.chosen_mutants(ports, None)}
    assert [entry for name, entry in read_survivors().items() if name not in current] == []


def test_a_record_is_read_back(tmp_path):
    trials = list(map(Trial, mutants(2), [CAUGHT, UNBUILT]))
    (tmp_path / "record.tsv").write_text(report.record(trials))
    assert report.recorded_verdicts(tmp_path / "record.tsv") == {
        trial.mutant.identity.fingerprint: trial.outcome.verdict for trial in trials
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["no-such-port"], "unknown port"),
        (["c", "c"], "each port once"),
        (["c", "--only", "0000"], "no mutant of these ports"),
    ],
)
def test_bad_arguments_get_a_message(arguments, message, capsys):
    assert mutate.main(arguments) == 2
    assert message in capsys.readouterr().err
