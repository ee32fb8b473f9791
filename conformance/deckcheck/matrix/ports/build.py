"""Building a copy of a port, or finding an earlier build of exactly the same sources."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.ports.build_cache import CacheEntry, build_key, names_outside_files
from deckcheck.matrix.ports.leftovers import (
    REMAKE_EVERYTHING,
    copy_for_build,
    is_compiled,
    was_left_alone,
    without_output_folders,
)
from deckcheck.matrix.ports.manifest import Command
from deckcheck.matrix.ports.port import MANIFEST, PLACEHOLDER, Port, placeholders
from deckcheck.matrix.ports.sources import digest, source_files
from deckcheck.matrix.ports.toolchain import Toolchain, words_of_variable
from deckcheck.results.run import Failure
from deckcheck.support import cache, processes
from deckcheck.support.activities import activity
from deckcheck.support.errors import CannotCheck
from deckcheck.support.file_trace import FileStates, FileTrace
from deckcheck.support.remarks import remark
from deckcheck.support.text import clip, command_line

BUILD_SECONDS = 600
MAX_OUTPUT_BYTES = 10_000_000
_PROBE_SECONDS = 60


class _ExitedWithError(PortFailed):
    """A command failed by itself, and not at one of our limits."""


@dataclass(frozen=True)
class Build:
    port: Port
    toolchain: Toolchain
    folder: Path

    def expand(self, command: Command) -> list[str]:
        """A command of the manifest with its placeholders filled in."""
        tools = self.toolchain.found
        texts = {name: tool.command[0] for name, tool in tools.items()}
        texts |= {"build": str(self.folder), "port": str(self.port.folder)}
        texts["python"] = sys.executable

        def fill(match: re.Match[str]) -> str:
            return texts.get(match[1], match[0]) if match[1] is not None else match[0][0]

        arguments: list[str] = []
        for argument in command:
            whole = PLACEHOLDER.fullmatch(argument)
            name = (whole and whole[1]) or ""
            if name in tools:
                arguments += tools[name].command
            elif name in self.port.manifest.flags:
                arguments += self.port.manifest.flags[name]
            elif name.startswith("env:"):
                arguments += words_of_variable(name.removeprefix("env:"))
            else:
                arguments.append(PLACEHOLDER.sub(fill, argument))
        if not arguments:
            raise CannotCheck(f"{self.port.folder / MANIFEST}: {list(command)} names no program")
        return arguments

    def run(
        self,
        command: Command,
        what: str,
        timeout: float = BUILD_SECONDS,
        *,
        prefix: Sequence[str] = (),
    ) -> str:
        """Run one command in the copy and return its output. If it fails, the port is at fault."""
        arguments = self.expand(command)
        failure_type = PortFailed
        try:
            status, output = processes.run(
                [*prefix, *arguments],
                timeout=timeout,
                cwd=self.folder,
                env=REMAKE_EVERYTHING | self.port.manifest.env,
                limit=MAX_OUTPUT_BYTES,
            )
        except OSError as error:
            raise self.cannot_start(arguments, error) from None
        except processes.Flooded as flood:
            output = flood.output
            ending = f"was stopped after printing more than {MAX_OUTPUT_BYTES // 10**6} MB"
        else:
            if status == 0:
                return output
            if status is None:
                ending = f"was stopped after {timeout:g} s"
            else:
                ending, failure_type = processes.describe_exit(status), _ExitedWithError
        message = f"{what} failed: `{command_line(arguments)}` {ending}"
        raise failure_type(Failure(kind="build", message=message, stderr=output))

    def cannot_start(self, arguments: list[str], error: OSError) -> PortFailed:
        message = (
            f"`{command_line(arguments)}` could not be started: {error.strerror}. "
            f"Check the commands in {MANIFEST}"
        )
        if " " in arguments[0] and not Path(arguments[0]).is_absolute():
            message += ": each argument is a string of its own"
        elif self._is_only_in_the_original(arguments[0]):
            message += ": the build must make it, since the one in the port's folder may be old"
        return PortFailed(Failure(kind="build", message=message))

    def _is_only_in_the_original(self, program: str) -> bool:
        copy = self.folder / program
        return (
            copy.is_relative_to(self.folder)
            and not copy.exists()
            and (self.port.folder / copy.relative_to(self.folder)).exists()
        )

    def generator_is_modelled(self) -> bool:
        """Whether the classic generator on this platform is the one that the manifest names."""
        classic = self.port.manifest.classic
        if classic is None or classic.generator is None:
            return False
        if classic.probe is None:
            return True
        answer = self.run(
            classic.probe, "the probe of the generator", timeout=_PROBE_SECONDS
        ).strip()
        if answer not in (classic.generator, "other"):
            message = f"the probe of the generator must print {classic.generator} or other"
            raise PortFailed(Failure(kind="build", message=message, output=answer))
        return answer == classic.generator


def sources_digest(port: Port, *, exact: bool = False) -> str:
    watched = [port.folder / name for name in port.manifest.watch]
    for path in watched:
        if not path.exists():
            raise CannotCheck(f"{port.folder / MANIFEST}: watch: there is no {path}")
    return digest([port.folder, *watched], without=_whole_cache(), exact=exact)


@contextmanager
def built(port: Port, toolchain: Toolchain) -> Iterator[Build]:
    """The port, built now or earlier. Raises `PortFailed` if the build fails."""
    key = _key(port, toolchain)
    entry = CacheEntry(port.label, key)
    folder, is_kept = entry.folder(), True
    try:
        if folder is None:
            with activity(f"building {port.label}"), entry.locked():
                # Another run may have built it while we waited for the lock.
                if (folder := entry.folder()) is None:
                    folder, is_kept = entry.new_folder(), False
                    outside = _build(Build(port, toolchain, folder))
                    # The sources may have been edited while they were being copied or built.
                    if outside is not None and _key(port, toolchain) == key:
                        entry.keep(folder, outside)
                        is_kept = True
        yield Build(port, toolchain, folder)
    finally:
        if folder and not is_kept:
            shutil.rmtree(folder, ignore_errors=True)


def _key(port: Port, toolchain: Toolchain) -> str:
    sources = sources_digest(port, exact=True)
    if not port.manifest.commands.build:
        return build_key(sources)
    unplaced = Build(port, toolchain, Path("build"))
    commands = [unplaced.expand(command) for command in port.manifest.commands.build]
    tools = {name: toolchain.found[name] for name in port.tools()}
    return build_key(sources, commands, tools, port.manifest.env, environment=os.environ)


def _build(build: Build) -> FileStates | None:
    """Returns the files outside the copy that the build depends on, or None if they are unknown."""
    port = build.port
    files = source_files(port.folder, without=_whole_cache())
    commands = port.manifest.commands.build
    if not commands:
        copy_for_build(files, port.folder, build.folder)
        return {}
    files = without_output_folders(files, port.folder)
    outside = _build_without_leftovers(build, files)
    if any("port" in placeholders(command) for command in commands):
        return outside if port.manifest.watch else None
    if outside is None and not names_outside_files(port, files):
        return {}
    return outside


def _build_without_leftovers(build: Build, files: list[Path]) -> FileStates | None:
    """Compiled files may be left from other sources, so the build gets them only if it must."""
    root = build.port.folder
    compiled = set(filter(is_compiled, files))
    # An old copy of a program that we run must never stand in for one that the build does not make.
    programs = {
        root / f"{command[0].removeprefix('{build}/')}{ending}"
        for key, command in build.port.commands()
        if key != "commands.build"
        for ending in ("", ".exe")
    }
    libraries = sorted(compiled - programs)
    try:
        outside = _copy_and_build(build, files, held_back=compiled)
        taken = [path for path in libraries if not (build.folder / path.relative_to(root)).exists()]
        copy_for_build(taken, root, build.folder)  # The driver may load them.
    except _ExitedWithError:
        if not libraries:
            raise
        outside = _copy_and_build(build, files, held_back=compiled & programs)
        taken = [
            path for path in libraries if was_left_alone(build.folder / path.relative_to(root))
        ]
    if taken:
        names = clip(", ".join(path.relative_to(root).as_posix() for path in taken), 200)
        remark(
            f"{build.port.label}: the build does not make these, so they are used as is: {names}"
        )
    return outside


def _copy_and_build(build: Build, files: list[Path], held_back: set[Path]) -> FileStates | None:
    def run_commands(prefix: Sequence[str]) -> None:
        shutil.rmtree(build.folder, ignore_errors=True)
        copy_for_build(files, build.port.folder, build.folder, held_back)
        for command in build.port.manifest.commands.build:
            build.run(command, "the build", prefix=prefix)

    with FileTrace() as trace:
        try:
            run_commands(trace.prefix)
        except _ExitedWithError as error:
            if not trace.may_have_caused(error.failure.stderr or ""):
                raise
            run_commands(())
            return None
        return trace.states(outside=build.folder)


def _whole_cache() -> Path:
    return cache.cache_root().resolve()
