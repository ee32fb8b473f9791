"""Refuses, before any work is done, an output file that would replace an input or an output."""

import contextlib
import os
import shlex
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from deckcheck.reports.signatures import is_report
from deckcheck.support.errors import CannotCheck

_STANDARD_INPUT = 0
_STANDARD_OUTPUTS = {1: "standard output", 2: "standard error"}
_BUNDLED_FOLDERS = ("spec", "ports", "kits")


def refuse_overwriting(
    files: Mapping[str, Path], folders: Mapping[str, Path], arguments: Sequence[str]
) -> None:
    """`files` and `folders` are the outputs, by option. `arguments` are all the other values."""
    earlier = dict(folders)
    for option, path in files.items():
        if path.exists() and not path.is_file():
            continue  # a device or a pipe, which is written to and never replaced
        problem = _clash_with_outputs(path, earlier)
        if problem is None and path.exists():
            problem = _clash_with_inputs(path, arguments)
        if problem:
            raise CannotCheck(f"{option} {path}: {problem}; give {option} a file of its own")
        earlier[option] = path


def _clash_with_outputs(path: Path, outputs: Mapping[str, Path]) -> str | None:
    for option, other in outputs.items():
        if same_file(path, other):
            return f"it is also named for {option}"
    if not names_a_descriptor(path):
        for descriptor, name in _STANDARD_OUTPUTS.items():
            if _is_open_as(path, descriptor):
                return f"{name} is redirected to it"
    return None


def names_a_descriptor(path: Path) -> bool:
    """Such a path means "add to that stream", even when the stream is redirected to a file."""
    return path.parent == Path("/dev/fd") or path in (Path("/dev/stdout"), Path("/dev/stderr"))


def _clash_with_inputs(path: Path, arguments: Sequence[str]) -> str | None:
    if _is_open_as(path, _STANDARD_INPUT):
        return "it would replace the file that standard input comes from"
    inputs = list(dict.fromkeys(_inputs(arguments)))
    for named in inputs:
        if same_file(path, named):
            return f"it would replace the input {named}"
    # People keep reports in the folder that they check, and write them again on every run.
    if path.stat().st_size == 0 or is_report(path):
        return None
    for folder in inputs:
        if folder.is_dir() and _holds(folder, path):
            return f"it would replace a file of {folder} that is not an earlier report"
    return None


def _inputs(arguments: Iterable[str]) -> Iterator[Path]:
    """Every file and folder that the arguments could stand for."""
    from deckcheck.spec import DATA_ROOT

    for argument in arguments:
        yield from _named_by(argument)
        yield from _parts_of_port(argument)
    yield from (DATA_ROOT / name for name in _BUNDLED_FOLDERS)


def _named_by(argument: str) -> Iterator[Path]:
    """An argument may be a path, a program on PATH, `--name=path`, or a whole quoted command."""
    words = [argument]
    with contextlib.suppress(ValueError):
        lexer = shlex.shlex(argument, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        words += lexer
    for word in words:
        with contextlib.suppress(ValueError, OSError):
            names = (word, word.partition("=")[2], shutil.which(word))
            yield from (Path(name) for name in names if name and Path(name).exists())


def _parts_of_port(argument: str) -> Iterator[Path]:
    from deckcheck.matrix.ports.port import find_port

    try:
        port = find_port(argument)
    except (CannotCheck, ValueError):
        return
    yield port.folder
    yield from (port.folder / name for name in port.manifest.watch)
    for _, command in port.commands():
        for word in command:
            if "{port}" in word:
                yield from _named_by(word.replace("{port}", str(port.folder)))


def _holds(folder: Path, path: Path) -> bool:
    """Whether the file is in the folder, or a link in the folder leads to it."""
    from deckcheck.matrix.ports.sources import source_files

    if path.resolve().is_relative_to(folder.resolve()):
        return True
    try:
        return any(same_file(path, file) for file in source_files(folder))
    except (CannotCheck, OSError):
        return False  # too large to search for links


def same_file(one: Path, other: Path) -> bool:
    """Through links of either kind, and whether or not the file exists yet."""
    try:
        return one.samefile(other)
    except OSError:
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _is_open_as(path: Path, descriptor: int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    except OSError:
        return False
