"""Real mutants, built and taken through a default run."""

import shutil
import sys

import pytest

import mutate
from deckcheck.matrix.ports.port import find_port
from deckcheck.matrix.ports.toolchain import find_tools
from harness import weekly_but
from mutation.mutants import Identity, Mutant, in_seeded_order, mutants_of
from mutation.report import recorded_verdicts
from mutation.trial import Bench, Outcome

pytestmark = pytest.mark.slow

MUTANTS_PER_PORT = 3


def usable_port(name):
    port = find_port(name)
    if problem := find_tools(port.tools()).problem:
        pytest.skip(problem)
    return port


@pytest.fixture(scope="module", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKCHECK_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.mark.parametrize("name", weekly_but(["perl"], ["c", "cpp", "java-array", "perl"]))
def test_a_seeded_sample_of_the_published_catches_is_still_caught(name, tmp_path):
    """Drawn from the published run, so that an edit cannot bring in an unexamined survivor."""
    published = recorded_verdicts()
    ranked = (m.identity.fingerprint for m in in_seeded_order(mutants_of(usable_port(name)), 1))
    sample = [each for each in ranked if published.get(each) == "wrong answer"][:MUTANTS_PER_PORT]
    assert len(sample) == MUTANTS_PER_PORT, "the library has changed throughout: publish a new run"

    record = tmp_path / "record.tsv"
    assert mutate.main([name, "--record", str(record), *(f"--only={each}" for each in sample)]) == 0
    verdicts = recorded_verdicts(record)
    assert set(verdicts) == set(sample)
    assert set(verdicts.values()) <= {"wrong answer", "crash", "hang"}


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return Bench(usable_port("c"), tmp_path_factory.mktemp("bench"))


def with_body(bench, body):
    """The C port with other code in `deck_contains`."""
    source = (bench.port.folder / "deck.c").read_text()
    source = source.replace("int deck_contains(", "int original(")
    source += f"int deck_contains(const deck_t *deck, card_t card) {{ {body} }}\n"
    return Mutant(Identity(port="c", file="deck.c", was="", now=body), "c", "planted", 1, source)


@pytest.mark.weekly
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return original(deck, card);", Outcome("survived")),
        ("return original(deck, card)", Outcome("does not build")),
        ("return 1;", Outcome("wrong answer", "deck.contains")),
        ("abort();", Outcome("crash", "deck.contains")),
        ("for (;;) {}", Outcome("hang", "deck.contains")),
    ],
)
def test_each_way_to_end_is_told_apart(bench, body, expected):
    assert bench.judge(with_body(bench, body)) == expected


@pytest.mark.weekly
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is known to apply the limit")
def test_memory_is_limited(bench):
    body = "void *volatile p = malloc(3ul << 30); if (!p) abort(); free(p);"
    outcome = bench.judge(with_body(bench, f"{body} return original(deck, card);"))
    assert outcome == Outcome("crash", "deck.contains")


def test_a_port_that_fails_unmutated_is_not_measured(tmp_path, capsys):
    folder = shutil.copytree(usable_port("perl").folder, tmp_path / "broken")
    manifest = folder / "port.toml"
    manifest.write_text(manifest.read_text().replace('"dotted"', '"canonical"'))
    assert mutate.main([str(folder), "--sample", "1"]) == 2
    assert "broken, unmutated, fails card.names" in capsys.readouterr().err
