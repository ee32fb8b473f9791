"""Finding the submissions, and the files in each, as students really hand them in."""

import os
import re
import shutil
import stat
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from deckcheck.grading.problems import SubmissionFailed
from deckcheck.results.grade import Problem
from deckcheck.support.errors import CannotCheck
from deckcheck.support.files import MAX_TEXT_BYTES, read_text

MAX_FILES = 20_000
MAX_BYTES = 200_000_000
_NAMES_LISTED = 4
_LEFT_OUT = ("__MACOSX", "__pycache__")


@dataclass(frozen=True)
class Submission:
    name: str
    path: Path


def find_submissions(
    arguments: Sequence[str], wanted: str | None, without: Path | None
) -> list[Submission]:
    """`wanted` is the file that a kit expects. By it, a lone folder is known for a whole class.

    `without` is a folder of our own output, which a pattern such as `class/*` may take in.
    """
    paths: dict[str, Path] = {}
    for argument in arguments:
        if not argument or not os.path.lexists(argument):
            raise CannotCheck(f"{argument or 'an empty name'}: no such file or folder")
        paths.setdefault(os.path.abspath(argument), Path(argument))  # noqa: PTH100 (keeps links)
    if wanted and len(paths) == 1 and (members := _members_of_class(Path(arguments[0]), wanted)):
        paths = {os.path.abspath(member): member for member in members}  # noqa: PTH100
    if without and len(paths) > 1:
        paths = {key: path for key, path in paths.items() if not _is_earlier_output(path, without)}
    shared = os.path.commonpath([Path(absolute).parent for absolute in paths])
    return [
        Submission(Path(absolute).relative_to(shared).as_posix(), path)
        for absolute, path in paths.items()
    ]


def _is_earlier_output(path: Path, output: Path) -> bool:
    is_output = path.is_dir() and path.resolve() == output.resolve()
    return is_output and all(entry.suffix == ".txt" for entry in path.iterdir())


def _members_of_class(folder: Path, wanted: str) -> list[Path]:
    """The entries of a folder that has no such file itself, if most of its folders have."""
    try:
        entries = sorted(entry for entry in folder.iterdir() if not _is_left_out(entry.name))
    except OSError:
        return []
    if any(entry.name.lower() == wanted.lower() for entry in entries):
        return []
    suffix = Path(wanted).suffix.lower()
    members = [entry for entry in entries if entry.is_dir() or entry.suffix.lower() == suffix]
    holds = [_holds(entry, wanted) for entry in members if entry.is_dir()]
    return members if sum(holds) > max(1, len(holds) / 2) else []


def _holds(folder: Path, wanted: str) -> bool:
    return any(wanted.lower() in map(str.lower, names) for _, _, names in os.walk(folder))


def _is_left_out(name: str) -> bool:
    return name.startswith(".") or name in _LEFT_OUT


def _unusable(text: str, fix: str) -> SubmissionFailed:
    return SubmissionFailed(Problem(kind="files", text=text, fix=fix))


def _files_in(folder: Path) -> Iterator[Path]:
    """Regular files only. A link that leads out of the folder could lead to anyone's work."""
    inside, seen = folder.resolve(), 0
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = sorted(name for name in subfolders if not _is_left_out(name))
        seen += len(subfolders) + len(names)
        if seen > MAX_FILES:
            raise _unusable(f"It holds more than {MAX_FILES:,} files.", "Hand in only the code.")
        for path in (Path(parent, name) for name in sorted(names) if not _is_left_out(name)):
            if path.is_file() and path.resolve().is_relative_to(inside):
                yield path


def _listed(files: Sequence[Path], folder: Path) -> str:
    names = [file.relative_to(folder).as_posix() for file in files[:_NAMES_LISTED]]
    return ", ".join(names) + (", …" if len(files) > _NAMES_LISTED else "")


def find_source(submission: Path, wanted: str, supplied: Sequence[str]) -> Path:
    """The file that stands for `wanted`. `supplied` names the kit's files, which never do."""
    if submission.is_file():
        return submission
    files = list(_files_in(submission))
    own = [file for file in files if file.name not in supplied]
    name, stem, suffix = wanted.lower(), Path(wanted).stem.lower(), Path(wanted).suffix.lower()
    # Notepad adds `.txt` unasked.
    sources = [file for file in own if file.name.lower().removesuffix(".txt").endswith(suffix)]
    for candidates in (
        [file for file in own if file == submission / wanted],
        [file for file in own if file.name == wanted],
        [file for file in own if file.name.lower().removesuffix(".txt") == name],
        [file for file in sources if file.name.lower().startswith(stem)],
        sources,
    ):
        if len(set(map(source_text, candidates))) > 1:
            raise _unusable(
                f"It is not clear which file is {wanted}: {_listed(candidates, submission)}.",
                f"Hand in one file named {wanted}. To grade each of these, name each of them.",
            )
        if candidates:
            return candidates[0]
    found = f"only {_listed(files, submission)}" if files else "nor any other file"
    raise _unusable(f"There is no {wanted}, {found}.", f"Hand in {wanted} itself, not an archive.")


def source_text(path: Path) -> str:
    """As the compiler should see it, whatever the editor's encoding and line ends."""
    try:
        if path.stat().st_size > MAX_TEXT_BYTES:
            limit = f"{MAX_TEXT_BYTES // 10**6} MB"
            raise _unusable(f"{path.name} is larger than {limit}.", "Hand in only the code.")
        try:
            return read_text(path)
        except CannotCheck:
            raw = path.read_bytes()
    except OSError as error:
        text = f"{path.name} cannot be read: {error.strerror}."
        raise _unusable(text, "Hand it in again.") from None
    if b"\0" in raw:
        raise _unusable(f"{path.name} is not a text file.", "Hand in the source code as text.")
    # Bytes of other encodings stand in comments and messages, where they do no harm.
    return raw.decode("utf-8", "replace")


def helpers_beside(source: Path, submission: Path, patterns: Sequence[str]) -> list[Path]:
    """A file that is handed in alone has none, since its neighbours may be other people's."""
    if source == submission:
        return []
    beside = (file for file in _files_in(submission) if file.parent == source.parent)
    return [file for file in beside if file != source and any(map(file.match, patterns))]


def _root_of(files: Sequence[Path], submission: Path, commands: str) -> Path:
    """Below the folders that only wrap the files, but above any that the commands name."""
    if submission.is_file():
        return submission.parent
    root = submission
    inner = os.path.commonpath([file.parent.relative_to(submission) for file in files])
    for name in Path(inner).parts:
        if re.search(rf"(?<![\w.-]){re.escape(name)}[/\\]", commands):
            break
        root /= name
    return root


def copy_program(submission: Path, target: Path, commands: str) -> list[Path]:
    """Copy a whole submission for these commands to run in. Returns the copies."""
    files = [submission] if submission.is_file() else list(_files_in(submission))
    if not files:
        raise _unusable("It holds no files.", "Hand in the program's source code.")
    root = _root_of(files, submission, commands)
    try:
        if sum(file.stat().st_size for file in files) > MAX_BYTES:
            limit = f"{MAX_BYTES // 10**6} MB"
            raise _unusable(f"It is larger than {limit}.", "Hand in only the code.")
        copies = [target / file.relative_to(root) for file in files]
        for file, copy in zip(files, copies, strict=True):
            copy.parent.mkdir(parents=True, exist_ok=True)
            # With their times, so that make does not take a stale program for a fresh one.
            shutil.copy2(file, copy)
            copy.chmod(file.stat().st_mode & stat.S_IRWXU | stat.S_IRUSR | stat.S_IWUSR)
    except OSError as error:
        text = f"Its files cannot be copied: {error.strerror}."
        raise _unusable(text, "Hand it in again.") from None
    return copies
