import codecs

import pytest

from deckcheck import spec
from deckcheck.matrix.ports.port import find_port
from deckcheck.support.errors import CannotCheck
from harness import ROOT, flat

GOOD = """format = 1
spec = 1
language = "x"
notation = "canonical"
capabilities = ["standard"]
commands.run = ["driver"]
"""
KNOWN = '[[known_failures]]\nreason = "Why."\n'


def load(tmp_path, content):
    (tmp_path / "port.toml").write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    return find_port(str(tmp_path))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "", "format: missing; expected the number 1"),
        ("format = 1", "format = 2", "format 2 is newer"),
        ("spec = 1", "spec = 9", "spec: version 9 is newer"),
        ("spec = 1", "spec = ", "not valid TOML: Invalid value (at line 2"),
        ("spec = 1", "spec =\u00a01", r"'spec =\xa01'"),
        ('language = "x"', "", "missing the key `language`"),
        ("language", "langauge", "unknown key `langauge`"),
        ("", "[layout.hand]\nsep = 1", "layout.hand: unknown key `sep`: expected one of between,"),
        ("", '[tools.a]\ncommand = "a"\nhme = 1', "(did you mean home?)"),
        ('["driver"]', '"driver"', "commands.run: expected a list, got a string"),
        ('["driver"]', "[]", "commands.run: expected a list of length >= 1"),
        ('["driver"]', '["{cc}"]', "commands.run: unknown placeholder {cc}"),
        ('["driver"]', '["x{env:A}"]', "commands.run: expected {env:A} as a whole argument"),
        ('"canonical"', '"canonicle"', "(did you mean canonical?)"),
        (
            '"canonical"',
            '{ranks = ["A"], suits = []}',
            "notation: expected 13 spellings in `ranks`, got 1",
        ),
        ('["standard"]', '["standard", "talley"]', "(did you mean tally?)"),
        ('["standard"]', "[]", "expected a shuffle"),
        ('["standard"]', '["standard", "unknown-cards"]', "notation: expected the key `unknown`"),
        ("", '[fresh]\nsuits = "shd"', "fresh: `suits` has 'shd': expected each of shdc once"),
        (
            "",
            '[tools.a]\ncommand = "a"\n[tools.b]\ncommand = 1',
            "tools.b.command: expected a string",
        ),
        ("", "[variants.v.flags]\nf = [1]", "variants.v.flags.f[0]: expected a string"),
        ("", '[classic]\ngenerator = "drand48"', "classic: expected `generator`, `draw` and"),
        ("", '[classic]\nalgorithm = "pair-swaps"', "classic: expected `swaps`"),
        ("", KNOWN + 'requirement = "fair.*"', "known_failures[0].requirement: unknown 'fair.*'"),
        ("", KNOWN + 'requirement = "deck.complete"', "is an invariant"),
        ("", KNOWN + 'requirement = "fair.sample"', "shuffle: expected standard or classic"),
        ("", KNOWN + 'requirement = "deck.assert"', "does not claim the capability assert-full"),
        ("", "x = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_manifest_names_file_key_and_expectation(old, new, message, tmp_path):
    with pytest.raises(CannotCheck) as refusal:
        load(tmp_path, GOOD.replace(old, new, 1) if old else GOOD + new)
    assert str(refusal.value).startswith(f"{tmp_path / 'port.toml'}: ")
    assert message in flat(str(refusal.value))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
    ],
)
def test_a_manifest_reads_the_same_however_it_is_saved(saved, tmp_path):
    assert load(tmp_path, saved(GOOD + 'description = "Cœur"\n')).manifest.description == "Cœur"


def test_a_later_requirement_is_not_held_against_an_older_port(tmp_path):
    later = spec.Requirement(id="deck.cut", since=2, text="", layer="")
    assert load(tmp_path, GOOD).not_claimed(later, None) == "the port is written to spec 1"


def test_the_spec_describes_every_key():
    from deckcheck.matrix.ports import manifest
    from deckcheck.spec import notation

    described = (ROOT / "spec" / "manifest.md").read_text("utf-8")
    tables = [*vars(manifest).values(), notation.Notation, notation.Layout]
    keys = {key for table in tables for key in getattr(table, "__struct_fields__", ())}
    assert len(keys) > 40
    assert [
        key for key in keys if not any(f"{a}{key}{b}" in described for a, b in ("``", "[]", "[."))
    ] == []


def test_a_notation_extends_a_named_one(tmp_path):
    notation = '{ extends = "english", pattern = "{suit}/{rank}", unknown = "?" }'
    (tmp_path / "port.toml").write_text(
        f'format = 1\nspec = 1\nlanguage = "x"\nnotation = {notation}\n'
        'commands.run = ["x"]\n[classic]'
    )
    spellings = find_port(str(tmp_path)).notation.spellings
    assert (spellings[0], spellings[22], spellings[52]) == ("Spades/Ace", "Hearts/10", "?")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('commands.deal = ["x"]', "commands.deal: expected {seed}"),
        ('commands = { deal = ["x", "{seed}"], run = ["x"] }', "not both"),
        ('commands.run = ["x", "{seed}"]\n[classic]', "unknown placeholder {seed}"),
        ('commands.deal = ["x", "{seed}"]\ncapabilities = ["tally"]', "need `commands.run`"),
        ('commands.run = ["x"]\nclassic.stock = "pyton"', "did you mean python"),
        ('commands.run = ["x"]\nclassic = { stock = "go", swaps = 1 }', "whole model"),
        ('commands.run = ["x"]\nserves = ["deal"]\n[classic]', "expected seed, shuffle, show"),
        ('commands.run = ["x"]\nplatforms = ["unix"]\n[classic]', "`platforms` has 'unix'"),
    ],
)
def test_a_lighter_port_says_what_is_wrong_with_it(lines, message, tmp_path):
    (tmp_path / "port.toml").write_text(
        f'format = 1\nspec = 1\nlanguage = "x"\nnotation = "canonical"\n{lines}'
    )
    with pytest.raises(CannotCheck) as refusal:
        find_port(str(tmp_path))
    assert message in str(refusal.value)
