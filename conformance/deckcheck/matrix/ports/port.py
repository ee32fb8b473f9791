"""Finding a port, and checking its manifest against the spec."""

import dataclasses
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import asdict, replace

from deckcheck import spec
from deckcheck.matrix.ports.manifest import Classic, Command, Manifest, NotationTable, Tool
from deckcheck.matrix.ports.record import RECORD
from deckcheck.matrix.protocol import CORE_VERBS, Hello, Request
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
    served: frozenset[str] = frozenset(CORE_VERBS)
    """The requests of the core that its driver serves."""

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
        return self.claims(kind.capability) if kind.capability else kind.verb in self.served

    @property
    def has_driver(self) -> bool:
        return bool(self.manifest.commands.run)

    @property
    def serves_whole_core(self) -> bool:
        return self.served.issuperset(CORE_VERBS)

    @property
    def platform_problem(self) -> str | None:
        """Why the port cannot run on this operating system, whatever is installed."""
        wanted = self.manifest.platforms
        here = {"win32": ["windows"], "darwin": ["macos", "posix"], "linux": ["linux", "posix"]}
        names = here.get(sys.platform, [sys.platform, "posix"])
        if not wanted or set(names) & set(wanted):
            return None
        return f"it is written for {' or '.join(wanted)}, and this is {names[0]}"

    def commands(self) -> Iterator[tuple[str, Command]]:
        """Every command of the manifest, with its key."""
        commands, classic = self.manifest.commands, self.manifest.classic
        yield from (("commands.build", command) for command in commands.build)
        yield ("commands.run", commands.run) if commands.run else ("commands.deal", commands.deal)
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
        port = dataclasses.replace(
            self, variant=name, argument=f"{self.argument}@{name}", manifest=merged
        )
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
        if not self.has_driver and not requirement.without_driver:
            return "the port has no driver"
        if unserved := [verb for verb in requirement.serves if verb not in self.served]:
            return f"the driver does not serve `{unserved[0]}`"
        if requirement.whole_core and not self.serves_whole_core:
            return "the driver serves only part of the core"
        classic = self.manifest.classic
        modelled = classic is not None and bool(classic.generator or classic.stock)
        if requirement.id == "shuffle.matches" and shuffle == "classic" and not modelled:
            return "the manifest gives no model of this shuffle"
        if requirement.id == "port.recorded" and not (self.folder / RECORD).exists():
            return "the port has no recorded deals"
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
        return load_port(folder, argument)
    base, _, variant = argument.rpartition("@")
    if base and (folder := _folder_of(base)):
        return load_port(folder, base).with_variant(variant)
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


def load_port(folder: Path, argument: str) -> Port:
    path = folder / MANIFEST
    manifest = read_toml(path, Manifest)
    if manifest.spec > spec.version():
        raise CannotCheck(
            f"{path}: spec: version {manifest.spec} is newer than this deckcheck's "
            f"({spec.version()}); upgrade deckcheck"
        )
    if manifest.commands.deal and not manifest.capabilities and manifest.classic is None:
        manifest = replace(manifest, classic=Classic())
    try:
        notation = _notation_of(manifest.notation)
    except (CannotCheck, ValueError) as error:
        raise CannotCheck(f"{path}: notation: {error}") from None
    if "unknown-cards" in manifest.capabilities and notation.unknown is None:
        raise CannotCheck(f"{path}: notation: expected the key `unknown`, for unknown-cards")
    folder = folder.resolve()
    served = frozenset([Hello.verb, *(manifest.serves or CORE_VERBS)])
    port = Port(folder.name, None, argument, folder, manifest, notation, served)
    _check_commands(port)
    _check_known_failures(port, path)
    return port


def _notation_of(declared: str | NotationTable) -> Notation:
    if isinstance(declared, str):
        return spec.named_notation(declared)
    keys = {key: value for key, value in asdict(declared).items() if value is not None}
    if (name := keys.pop("extends", None)) is None:
        return Notation(**keys)
    inherited = asdict(spec.named_notation(name))
    if "cards" in keys:
        inherited |= {"ranks": (), "suits": ()}
    return Notation(**inherited | keys)


def _check_commands(port: Port) -> None:
    manifest, path = port.manifest, port.folder / MANIFEST
    for key, command in port.commands():
        known = [*_BUILT_IN_PLACEHOLDERS, *manifest.tools, *manifest.flags]
        if key == "commands.deal":
            known.append("seed")
            if "seed" not in placeholders(command):
                raise CannotCheck(f"{path}: {key}: expected {{seed}} in one of its arguments")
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
