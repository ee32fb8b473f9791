"""Building a copy of a port in the cache, keyed by its sources, commands and tools."""

import hashlib
import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.ports.manifest import Command
from deckcheck.matrix.ports.port import MANIFEST, PLACEHOLDER, Port, placeholders
from deckcheck.matrix.ports.sources import copy_files, digest, source_files
from deckcheck.matrix.ports.toolchain import Toolchain, words_of_variable
from deckcheck.results.run import Failure
from deckcheck.support import cache, processes
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import command_line

BUILD_SECONDS = 600
_KEPT_UNUSED_SECONDS = 30 * 86400
_FINISHED = ".deckcheck-built"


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

    def run(self, command: Command, what: str, timeout: float = BUILD_SECONDS) -> str:
        """Run one command in the copy and give its output. If it fails, the port is at fault."""
        arguments = self.expand(command)
        try:
            status, output = processes.run(
                arguments, timeout=timeout, cwd=self.folder, env=self.port.manifest.env
            )
        except OSError as error:
            raise self.cannot_start(arguments, error) from None
        if status == 0:
            return output
        ending = f"ran past {timeout:g} s" if status is None else processes.describe_exit(status)
        message = f"{what} failed: `{command_line(arguments)}` {ending}"
        raise PortFailed(Failure(kind="build", message=message, stderr=output))

    def cannot_start(self, arguments: list[str], error: OSError) -> PortFailed:
        message = (
            f"`{command_line(arguments)}` could not be started: {error.strerror}. "
            f"Check the commands in {MANIFEST}"
        )
        if " " in arguments[0] and not Path(arguments[0]).is_absolute():
            message += ": each argument is a string of its own"
        return PortFailed(Failure(kind="build", message=message))

    def generator_is_modelled(self) -> bool:
        """Whether the classic generator on this platform is the one that the manifest names."""
        classic = self.port.manifest.classic
        if classic is None or classic.generator is None:
            return False
        if classic.probe is None:
            return True
        answer = self.run(classic.probe, "the probe of the generator", timeout=60).strip()
        if answer not in (classic.generator, "other"):
            message = f"the probe of the generator must print {classic.generator} or other"
            raise PortFailed(Failure(kind="build", message=message, output=answer))
        return answer == classic.generator


def sources_digest(port: Port) -> str:
    watched = [port.folder / name for name in port.manifest.watch]
    for path in watched:
        if not path.exists():
            raise CannotCheck(f"{port.folder / MANIFEST}: watch: there is no {path}")
    return digest([port.folder, *watched], without=cache.cache_folder("").resolve())


@contextmanager
def built(port: Port, toolchain: Toolchain) -> Iterator[Build]:
    """The port, built now or earlier. Raises `PortFailed` if the build fails."""
    commands = port.manifest.commands.build
    # What such a build reads is not known, so an old one could pass for sources that changed.
    single_use = not port.manifest.watch and any("port" in placeholders(c) for c in commands)
    key = os.urandom(10).hex() if single_use else _key(port, toolchain)
    name = re.sub(r"[^\w-]", "_", port.label, flags=re.ASCII)[:40]
    build = Build(port, toolchain, cache.cache_folder("builds") / f"{name}-{key}")
    try:
        if (build.folder / _FINISHED).exists():
            with suppress(OSError):
                os.utime(build.folder)
        else:
            _remove_unused_builds(build.folder.parent)
            _build_under_lock(build)
        yield build
    finally:
        if single_use:
            shutil.rmtree(build.folder, ignore_errors=True)


def _key(port: Port, toolchain: Toolchain) -> str:
    unplaced = Build(port, toolchain, Path("build"))
    commands = [unplaced.expand(command) for command in port.manifest.commands.build]
    versions = [toolchain.versions[name] for name in port.tools()]
    identity = repr((sources_digest(port), commands, versions, port.manifest.env))
    return hashlib.sha256(identity.encode()).hexdigest()[:20]


def _remove_unused_builds(builds: Path) -> None:
    for folder in builds.glob("*/"):
        with suppress(OSError):
            if folder.is_dir() and time.time() - folder.stat().st_mtime > _KEPT_UNUSED_SECONDS:
                (folder / _FINISHED).unlink(missing_ok=True)
                shutil.rmtree(folder)
                Path(f"{folder}.lock").unlink()


def _build_under_lock(build: Build) -> None:
    from filelock import FileLock

    try:
        with FileLock(f"{build.folder}.lock"):
            if (build.folder / _FINISHED).exists():
                return
            shutil.rmtree(build.folder, ignore_errors=True)
            files = source_files(build.port.folder, without=cache.cache_folder("").resolve())
            copy_files((f for f in files if f.name != _FINISHED), build.port.folder, build.folder)
            for command in build.port.manifest.commands.build:
                build.run(command, "the build")
            (build.folder / _FINISHED).touch()
    except OSError as error:
        raise cache.unusable(build.folder.parent, error) from None
