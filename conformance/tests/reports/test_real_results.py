"""The schemas and the reports, on what the commands really write."""

import json
import random
from pathlib import Path

import msgspec
import pytest
from jsonschema import Draft202012Validator

import write_schemas
from deckcheck.reports.html import html_report
from deckcheck.reports.json_file import encode, read_run
from reports import made
from reports.made import DECK, deckcheck
from reports.page_reader import Page

# Written by release 0.1.0. Never make it again: users keep files like it.
FORMAT_1 = Path(__file__).with_name("format-1.json")


def validator(kind):
    text = (write_schemas.FOLDER / f"{kind}.schema.json").read_text(encoding="utf-8")
    return Draft202012Validator(json.loads(text))


@pytest.mark.parametrize("kind", write_schemas.RECORDS)
def test_the_committed_schema_is_current_and_valid(kind):
    schema = validator(kind).schema

    Draft202012Validator.check_schema(schema)
    if msgspec.__version__.startswith("0.19."):
        pytest.skip("this msgspec writes unions in another form than the one that is committed")
    assert schema == json.loads(write_schemas.schema_text(kind)), "run tools/write_schemas.py"


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("run python --only deal --only fair.exact", 0, "Nothing wrong was found"),
        ("tally --port python --cards 3 --shuffles 600", 0, "600 shuffles of 3 cards"),
        ("prove --port python --cards 3", 0, "6 of 6"),
        ("audit DECKS", 1, "1 broken deck"),
    ],
)
@pytest.mark.slow
def test_a_command_writes_json_that_fits_its_schema_and_a_page(tmp_path, command, status, words):
    chance = random.Random(1)
    decks = [*(chance.sample(DECK, 52) for _ in range(30)), ["2s", *DECK[1:]]]
    (tmp_path / "decks.txt").write_text("".join(" ".join(deck) + "\n" for deck in decks))
    kind, *rest = (tmp_path / "decks.txt" if word == "DECKS" else word for word in command.split())

    done = deckcheck(kind, "--json", tmp_path / "r.json", "--html", tmp_path / "r.html", *rest)

    assert done.returncode == status, done.stderr
    validator(kind).validate(json.loads((tmp_path / "r.json").read_bytes()))
    assert words in Page((tmp_path / "r.html").read_text(encoding="utf-8")).text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"comparisons": 1', '"comparisons": 0'),
        ('"status": "pass"', '"status": "fine"'),
        ('"format": 1', '"format": 2'),
        ('"kind": "run"', '"kind": "tally"'),
        ('"problems"', '"other"'),
        ('"seeds"', '"other"'),
    ],
)
def test_the_schema_refuses_what_the_reader_refuses(old, new):
    text = encode(made.run(made.column()))

    assert validator("run").is_valid(json.loads(text))
    assert not validator("run").is_valid(json.loads(text.replace(old, new)))


@pytest.mark.slow
def test_merge_notices_a_requirement_that_was_cut_out_everywhere(tmp_path):
    path = tmp_path / "r.json"
    deckcheck("run", "python", "--only", "deal", "--json", path)
    assert deckcheck("merge", path).returncode == 0
    document = json.loads(path.read_bytes())
    cut = document["columns"][0]["cells"].pop()["requirement"]
    del document["requirements"][cut]
    path.write_text(json.dumps(document))

    merged = deckcheck("merge", path)

    assert merged.returncode == 1
    assert f"lacks 1 result of python: {cut}" in " ".join(merged.stdout.split())


def holds_all_of(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds_all_of(whole[key], part[key]) for key in part)
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds_all_of, whole, part))
    return whole == part


@pytest.mark.slow
def test_compare_writes_json_that_fits_its_schema(tmp_path):
    deckcheck("compare", "python", "stock:java", "--seeds", 3, "--json", tmp_path / "r.json")

    validator("compare").validate(json.loads((tmp_path / "r.json").read_bytes()))


def test_a_file_of_format_1_opens_whole():
    document, results = json.loads(FORMAT_1.read_bytes()), read_run(FORMAT_1)

    assert holds_all_of(json.loads(encode(results)), document)
    assert {cell.status for _, cell in results.cells()} == set(made.STATUSES)
    assert results.exit_status == 1
    assert "47/3125" in html_report(results)
    validator("run").validate(document)
