"""Finding the submissions and their files, and reading a kit."""

import shutil
from pathlib import Path

import pytest

from deckcheck.grading.kit import BUNDLED_KITS, find_kit
from deckcheck.grading.problems import SubmissionFailed
from deckcheck.grading.submissions import copy_program, find_source, find_submissions, source_text
from deckcheck.support.errors import CannotCheck
from grading.solutions import hand_in, linux_only
from harness import deckcheck, edit


def names(*paths, wanted="deck.c", without=None):
    return [each.name for each in find_submissions(list(map(str, paths)), wanted, without)]


def test_names_leave_out_only_what_all_paths_share(tmp_path):
    hand_in(tmp_path, {"ann/deck.c": "", "bo/deck.c": ""})
    ann, bo = tmp_path / "ann", tmp_path / "bo"
    assert names(ann, bo, ann) == ["ann", "bo"]
    assert names(ann / "deck.c", bo / "deck.c") == ["ann/deck.c", "bo/deck.c"]
    assert names(ann) == ["ann"]
    with pytest.raises(CannotCheck, match="cy: no such file or folder"):
        names(ann, tmp_path / "cy")


def test_a_lone_folder_of_solutions_is_a_class(tmp_path):
    files = {"ann/deck.c": "", "bo/hw/deck.c": "", "cy/essay.pdf": "", "di.c": "", "list.csv": ""}
    hand_in(tmp_path, files)
    assert names(tmp_path) == ["ann", "bo", "cy", "di.c"]
    hand_in(tmp_path, {"said/ann.txt": "", "ed/deck.c": ""})
    assert names(tmp_path, without=tmp_path / "said") == ["ann", "bo", "cy", "di.c", "ed"]
    hand_in(tmp_path, {"deck.c": ""})
    assert names(tmp_path) == [tmp_path.name]


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        ({"deck.c": "1", "old/deck.c": "2", "deck2.c": "3"}, "deck.c"),
        ({"a/deck.c": "1\n", "b/deck.c": "1\r\n", "main.c": "2"}, "a/deck.c"),
        ({"Deck.c.txt": "1", "deck_old.c": "2"}, "Deck.c.txt"),
        ({"deck (2).c": "1", "test-deck.c": "2"}, "deck (2).c"),
        ({"ann_hw3.c": "1", "cards.c": "2", ".#deck.c": "3"}, "ann_hw3.c"),
    ],
)
def test_the_students_file_is_found(tmp_path, files, chosen):
    hand_in(tmp_path, files)
    assert find_source(tmp_path, "deck.c", ["cards.c"]) == tmp_path / chosen


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"new/deck.c": "1", "old/deck.c": "2"}, "not clear which file is deck.c: new/deck.c, old"),
        ({"hw.zip": "1"}, "no deck.c, only hw.zip"),
        ({}, "no deck.c, nor any other file"),
        ({"deck.c": b"\x7fELF\0\0\x81"}, "not a text file"),
        ({"deck.c": b" " * 5_000_001}, "larger than 5 MB"),
    ],
)
def test_no_file_is_graded_on_a_guess(tmp_path, files, words):
    hand_in(tmp_path, files)
    with pytest.raises(SubmissionFailed, match=words):
        find_source(tmp_path, "deck.c", [])


@linux_only
def test_a_link_to_someone_elses_work_is_not_followed(tmp_path):
    hand_in(tmp_path, {"ann/deck.c": "hers", "bo/notes.txt": ""})
    (tmp_path / "bo" / "deck.c").symlink_to("../ann/deck.c")
    (tmp_path / "bo" / "more").symlink_to("../ann")
    with pytest.raises(SubmissionFailed, match=r"no deck\.c"):
        find_source(tmp_path / "bo", "deck.c", [])
    assert copy_program(tmp_path / "bo", tmp_path / "copy", "") == [tmp_path / "copy" / "notes.txt"]


@pytest.mark.parametrize(("command", "copy"), [("cc a.c", "a.c"), ("cc ./src/*.c", "src/a.c")])
def test_wrapping_folders_go_unless_a_command_names_them(tmp_path, command, copy):
    hand_in(tmp_path, {"ann/unpacked/src/a.c": ""})
    assert copy_program(tmp_path / "ann", tmp_path / "to", command) == [tmp_path / "to" / copy]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_source_is_read_as_it_was_typed(tmp_path, encoding):
    (file,) = hand_in(tmp_path, {"deck.c": "// é\r\nint n;\r".encode(encoding)})
    assert source_text(file) == "// é\nint n;\n"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('needs = ["keeps cards"]', 'needs = ["fairness"]', "'fairness' is not an earlier check"),
        ('name = "seeding"', 'name = "result"', "already has a column"),
        ("> contains As", "> contains Xs", "check 'deck_contains', case 1, line"),
        ('kind = "seeding"', "", "expected `cases`"),
        ("(\\w+)'", "(\\w+'", "not a usable regular expression"),
        ("c/number.h", "c/nothing.h", "no bundled port has the file c/nothing.h"),
        ("helpers =", "helper =", "did you mean helpers"),
    ],
)
def test_a_mistake_in_a_kit_is_named(tmp_path, old, new, words):
    kit = shutil.copytree(BUNDLED_KITS / "c-deck", tmp_path / "mine")
    edit(kit / "kit.toml", old, new)
    with pytest.raises(CannotCheck, match=words):
        find_kit(str(kit))


def test_a_kit_with_no_list_of_checks_has_those_that_its_manifest_claims(tmp_path):
    kit = shutil.copytree(BUNDLED_KITS.parent / "ports" / "python", tmp_path / "mine")
    with pytest.raises(CannotCheck, match="must not hold"):
        find_kit(str(kit))
    (kit / "deck.py").unlink()
    required = {name for check in find_kit(str(kit)).checks for name in check.requirements}
    assert {"deal.hands", "fair.sample"} <= required
    assert "deck.assert" not in required


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["ann"], "expected either --kit (c-deck, java-deck"),
        (["ann", "--kit", "cdeck"], "did you mean c-deck"),
        (["ann", "--kit", "c-deck", "--build", "make"], "--build goes only with -- COMMAND"),
        (["ann", "--kit", "c-deck", "--csv", "ann/deck.c"], "it would replace"),
        (["ann", "--kit", "c-deck", "--feedback", "ann/said"], "inside the submission"),
        (["ann", "--kit", "c-deck", "--feedback", "."], "not earlier feedback"),
        (["ann", "--", "no-such-program"], "write ./no-such-program"),
    ],
)
def test_a_command_that_cannot_work_is_refused_and_changes_nothing(tmp_path, arguments, words):
    hand_in(tmp_path, {"ann/deck.c": "hers", "ann.txt": "my notes"})
    done = deckcheck("grade", *arguments, cwd=tmp_path)
    assert done.returncode == 2
    assert words in done.stderr
    files = {path.relative_to(tmp_path): path.read_text() for path in tmp_path.rglob("*.*")}
    assert files == {Path("ann/deck.c"): "hers", Path("ann.txt"): "my notes"}
