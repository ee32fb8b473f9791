"""Programs that a port's commands start without declaring them under `[tools]`."""

import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from deckcheck.matrix.ports.port import Port, placeholders

_LONGEST_FIRST_LINE = 256


def missing_programs(port: Port, *, for_lint: bool = False) -> Iterator[str]:
    """A sentence for each that this machine lacks, which is no fault of the port's."""
    unneeded = {"commands.demo"} if for_lint else {"commands.demo", "commands.lint"}
    for key, command in port.commands():
        if key not in unneeded:
            first = port.manifest.flags.get(command[0].strip("{}")) if "{" in command[0] else None
            yield from _missing([*(first or command[:1]), *command[1:]], port)


def _missing(command: Sequence[str], port: Port) -> Iterator[str]:
    program = command[0].removeprefix("{build}/").removeprefix("{port}/")
    if placeholders((program,)):
        return
    is_in_port = program != command[0] or (_has_folder(program) and not Path(program).is_absolute())
    if is_in_port:
        # A file that the build should make is the port's concern, but its interpreter is not.
        for problem in _not_installed(_interpreter_of(port.folder / program), port):
            yield f"{problem}, and the first line of {program} names it"
        return
    for problem in _not_installed(command, port):
        if (port.folder / program).is_file() or _is_named_by_the_build(program, port):
            yield f"{problem}; for the port's own program, write ./{program}"
        elif " " in program and not _has_folder(program):
            yield f"{problem}; in a command, each argument is a string of its own"
        else:
            yield problem


def _not_installed(command: Sequence[str], port: Port) -> Iterator[str]:
    if command and Path(command[0]).name == "env" and _is_installed(command[0], port):
        words = [word for word in command[1:] if word != "-S"]
        # Options and assignments may change where `env` looks, so only the plain form is followed.
        if (
            words
            and not _has_folder(words[0])
            and not set(words[0]) & set("={")
            and words[0][:1] != "-"
        ):
            command = words
    if command and not _is_installed(command[0], port):
        yield f"{command[0]} is not installed" + (
            "" if _has_folder(command[0]) else " (not on PATH)"
        )


def _is_installed(program: str, port: Port) -> bool:
    if _has_folder(program):
        return Path(program).exists() or shutil.which(program) is not None
    path = port.manifest.env.get("PATH")
    if path and not all(Path(folder).is_absolute() for folder in path.split(os.pathsep)):
        return True  # The build may yet put it there.
    return shutil.which(program, path=path) is not None


def _interpreter_of(script: Path) -> list[str]:
    try:
        with script.open("rb") as file:
            line = file.readline(_LONGEST_FIRST_LINE)
    except OSError:
        return []
    return os.fsdecode(line[2:]).split() if line.startswith(b"#!") and b"\0" not in line else []


def _is_named_by_the_build(program: str, port: Port) -> bool:
    return any(program in command[1:] for command in port.manifest.commands.build)


def _has_folder(program: str) -> bool:
    return "/" in program or os.sep in program
