"""Finding a port, and checking its manifest against the spec."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from deckcheck import spec
from deckcheck.matrix.ports.manifest import Command, Manifest, Tool
from deckcheck.matrix.protocol import Request
from deckcheck.results.run import Shuffle
from deckcheck.spec.notation import Notation
from deckcheck.support.errors import CannotCheck, expected_one_of
from deckcheck.support.files import read_toml

MANIFEST = "port.toml"
BUNDLED = spec.DATA_ROOT / "ports"
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_BUILT_IN_PLACEHOLDERS = ("build", "port", "python")


@dataclass(frozen=True)
class Port:
    name: str
    variant: str | None
    argument: str
    """What to type after `deckcheck run` to get this port again."""
    folder: Path
    manifest: Manifest
    """With the variant's entries in place."""
    notation: Notation

    @property
    def label(self) -> str:
        return f"{self.name}@{self.variant}" if self.variant else self.name

    @cached_property
    def shuffles(self) -> tuple[Shuffle, ...]:
        standard: tuple[Shuffle, ...] = ("standard",) if self.claims("standard") else ()
        return (*standard, "classic") if self.manifest.classic else standard

    def claims(self, capability: str) -> bool:
        return capability in self.manifest.capabilities

    def serves(self, kind: type[Request]) -> bool:
        return kind.capability is None or self.claims(kind.capability)

    def commands(self) -> Iterator[tuple[str, Command]]:
        """Every command of the manifest, with its key."""
        commands, classic = self.manifest.commands, self.manifest.classic
        yield from (("commands.build", command) for command in commands.build)
        yield "commands.run", commands.run
        yield from (("commands.lint", command) for command in commands.lint)
        if commands.demo:
            yield "commands.demo", commands.demo
        if classic and classic.probe:
            yield "classic.probe", classic.probe

    def tools(self, *, for_lint: bool = False) -> dict[str, Tool]:
        lint: set[str] = set()
        others: set[str] = set()
        for key, command in self.commands():
            (lint if key == "commands.lint" else others).update(placeholders(command))
        left_out = set() if for_lint else lint - others
        tools = {name: tool for name, tool in self.manifest.tools.items() if name not in left_out}
        return {"python": Tool(command=sys.executable)} | tools if "python" in others else tools

    def variants(self) -> list["Port"]:
        """The port's other toolchains; none if this is one of them already."""
        names = () if self.variant else self.manifest.variants
        return [self.with_variant(name) for name in names]

    def with_variant(self, name: str) -> "Port":
        manifest = self.manifest
        if name not in manifest.variants:
            choices = (
                expected_one_of(name, manifest.variants) if manifest.variants else "it has none"
            )
            raise CannotCheck(f"{self.name} has no variant {name!r}: {choices}")
        variant = manifest.variants[name]
        merged = replace(
            manifest,
            description=variant.description,
            tools=manifest.tools | variant.tools,
            flags=manifest.flags | variant.flags,
            env=manifest.env | variant.env,
        )
        port = Port(self.name, name, f"{self.argument}@{name}", self.folder, merged, self.notation)
        _check_commands(port)
        return port

    def not_claimed(self, requirement: spec.Requirement, shuffle: str | None) -> str | None:
        """Why the port is not held to this cell of the matrix, or None if it is."""
        if requirement.since > self.manifest.spec:
            return f"the port is written to spec {self.manifest.spec}"
        if shuffle is not None and shuffle not in self.shuffles:
            return f"the port has no {shuffle} shuffle"
        if lacking := [need for need in requirement.needs if not self.claims(need)]:
            return f"the port does not claim the capability {lacking[0]}"
        classic = self.manifest.classic
        unmodelled = shuffle == "classic" and classic is not None and not classic.generator
        if requirement.id == "shuffle.matches" and unmodelled:
            return "the manifest gives no model of this shuffle"
        if requirement.id == "port.own" and not self.scenario_files():
            return "the port has no scenarios of its own"
        return None

    def scenario_files(self) -> list[Path]:
        # Notepad adds `.txt` unasked, which must not turn a check off.
        files = sorted((self.folder / "scenarios").rglob("[!.]*"))
        return [
            path for path in files if path.name.lower().endswith((".scenario", ".scenario.txt"))
        ]


def placeholders(command: Command) -> list[str]:
    return [name for argument in command for name in PLACEHOLDER.findall(argument) if name]


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob(f"*/{MANIFEST}"))


def bundled_ports() -> list[Port]:
    return [find_port(name) for name in bundled_names()]


def find_port(argument: str) -> Port:
    """A bundled port's name or a port's folder, either with `@VARIANT` after it."""
    if folder := _folder_of(argument):
        return _load(folder, argument)
    base, _, variant = argument.rpartition("@")
    if base and (folder := _folder_of(base)):
        return _load(folder, base).with_variant(variant)
    if argument and Path(argument).is_dir():
        raise CannotCheck(f"{argument} is not a port: it has no {MANIFEST}")
    raise CannotCheck(
        f"unknown port {argument!r}: {expected_one_of(argument, bundled_names())}, "
        f"or the path of a folder with a {MANIFEST}"
    )


def _folder_of(argument: str) -> Path | None:
    if argument in bundled_names():
        return BUNDLED / argument
    path = Path(argument)
    folder = path.parent if path.name == MANIFEST else path
    try:
        return folder if argument and (folder / MANIFEST).exists() else None
    except OSError as error:
        raise CannotCheck(f"{argument}: cannot be read: {error.strerror}") from None


def _load(folder: Path, argument: str) -> Port:
    path = folder / MANIFEST
    manifest = read_toml(path, Manifest)
    if manifest.spec > spec.version():
        raise CannotCheck(
            f"{path}: spec: version {manifest.spec} is newer than this deckcheck's "
            f"({spec.version()}); upgrade deckcheck"
        )
    notation = manifest.notation
    if isinstance(notation, str):
        try:
            notation = spec.named_notation(notation)
        except CannotCheck as error:
            raise CannotCheck(f"{path}: notation: {error}") from None
    if "unknown-cards" in manifest.capabilities and notation.unknown is None:
        raise CannotCheck(f"{path}: notation: expected the key `unknown`, for unknown-cards")
    folder = folder.resolve()
    port = Port(folder.name, None, argument, folder, manifest, notation)
    _check_commands(port)
    _check_known_failures(port, path)
    return port


def _check_commands(port: Port) -> None:
    manifest, path = port.manifest, port.folder / MANIFEST
    known = [*_BUILT_IN_PLACEHOLDERS, *manifest.tools, *manifest.flags]
    for key, command in port.commands():
        for argument in command:
            if "\0" in argument:
                raise CannotCheck(f"{path}: {key}: expected no NUL character")
            for name in placeholders((argument,)):
                is_list = name in manifest.flags or name.startswith("env:")
                if is_list and argument != f"{{{name}}}":
                    raise CannotCheck(f"{path}: {key}: expected {{{name}}} as a whole argument")
                if not is_list and name not in known:
                    raise CannotCheck(
                        f"{path}: {key}: unknown placeholder {{{name}}}: "
                        f"{expected_one_of(name, known)}; write {{{{ and }}}} for plain braces"
                    )
    for name, value in manifest.env.items():
        if not name or "=" in name or "\0" in name + value:
            raise CannotCheck(f"{path}: env: {name!r} cannot be set as an environment variable")


def _check_known_failures(port: Port, path: Path) -> None:
    requirements = spec.requirements()
    for index, known in enumerate(port.manifest.known_failures):
        where = f"{path}: known_failures[{index}]"
        requirement = requirements.get(known.requirement)
        if requirement is None:
            choices = expected_one_of(known.requirement, requirements)
            raise CannotCheck(f"{where}.requirement: unknown {known.requirement!r}: {choices}")
        if requirement.invariant:
            raise CannotCheck(
                f"{where}.requirement: {requirement.id} is an invariant, which cannot be excused"
            )
        if known.shuffle not in (requirement.shuffles or (None,)):
            wanted = " or ".join(requirement.shuffles) or "none"
            raise CannotCheck(f"{where}.shuffle: expected {wanted} for {requirement.id}")
        if reason := port.not_claimed(requirement, known.shuffle):
            raise CannotCheck(f"{where}: expected a requirement that is claimed, but {reason}")
