"""A kit: a port's folder that lacks the student's file, and `kit.toml`, which lists the checks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from deckcheck import spec
from deckcheck.grading.problems import BUILDS
from deckcheck.matrix.model.scenario import Scenario
from deckcheck.matrix.model.scenario_file import parse_scenario
from deckcheck.matrix.ports.manifest import Command
from deckcheck.matrix.ports.port import BUNDLED, MANIFEST, Port, load_port
from deckcheck.matrix.rows import Row, rows
from deckcheck.results.run import Settings
from deckcheck.spec.notation import CANONICAL, canonical
from deckcheck.support.errors import CannotCheck, expected_one_of
from deckcheck.support.files import names_a_file, read_toml

KIT_FILE = "kit.toml"
BUNDLED_KITS = spec.DATA_ROOT / "kits"
_TABLE_COLUMNS = (BUILDS.name, "submission", "result", "likely cause", "message", "grade", "path")


class _KitTable(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Case(_KitTable, frozen=True, kw_only=True):
    wrong: str
    steps: str
    decks: tuple[str, ...] = ()
    each_card: bool = False
    shrink: bool = False
    repeat: Annotated[int, Meta(ge=1, le=1000)] = 1
    needs: tuple[str, ...] = ()

    def scenario(self, deck: str, where: str = "") -> Scenario:
        steps = self.steps.replace("{deck}", deck) + "\n"
        if self.each_card:
            steps = "".join(
                steps.replace("{card}", CANONICAL[card]).replace("{others}", _all_but(card))
                for card in range(52)
            )
        return parse_scenario("format: 1\norder: any\n" + steps * self.repeat, Path(where))


def _all_but(card: int) -> str:
    return canonical(other for other in range(52) if other != card)


class KitCheck(_KitTable, frozen=True, kw_only=True):
    name: Annotated[str, Meta(pattern=r"^\w[^\n]*$")]
    text: str
    kind: Literal["cases", "requirements", "seeding", "fairness"] = "cases"
    fix: str | None = None
    needs: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ()
    wording: dict[str, str] = {}
    cases: tuple[Case, ...] = ()
    requirements: tuple[str, ...] = ()
    any_size: bool = False

    def __post_init__(self) -> None:
        for kind, given in (("cases", self.cases), ("requirements", self.requirements)):
            if (self.kind == kind) != bool(given):
                raise ValueError(f'expected `{kind}` if `kind` is "{kind}", and only then')


def _check_pattern(pattern: str, *replacements: str) -> None:
    try:
        for replacement in ("", *replacements):
            re.sub(pattern, replacement, "")
    except (re.error, IndexError) as error:
        raise ValueError(f"{pattern!r} is not a usable regular expression: {error}") from None


class Hint(_KitTable, frozen=True, kw_only=True):
    pattern: str
    problem: str
    fix: str | None = None

    def __post_init__(self) -> None:
        _check_pattern(self.pattern, self.problem, self.fix or "")


class KitFile(_KitTable, frozen=True, kw_only=True):
    format: int = 1
    checks: tuple[KitCheck, ...] = ()
    seeded: bool = True
    helpers: tuple[Annotated[str, Meta(min_length=1)], ...] = ()
    replaceable: tuple[str, ...] = ()
    borrow: tuple[str, ...] = ()
    prepare: tuple[Command, ...] = ()
    first_message: str = "(?i)error"
    noise: str = ""
    wording: dict[str, str] = {}
    hints: tuple[Hint, ...] = ()

    def __post_init__(self) -> None:
        _check_pattern(self.first_message)
        _check_pattern(self.noise)


@dataclass(frozen=True)
class Kit:
    port: Port
    file: KitFile
    checks: tuple[KitCheck, ...]
    student_files: tuple[str, ...]

    def rows_of(self, check: KitCheck) -> list[Row]:
        return _claimed_rows(self.port, check.requirements)


def bundled_kits() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED_KITS.glob(f"*/{MANIFEST}"))


def find_kit(argument: str) -> Kit:
    """A bundled kit's name, or a kit's folder."""
    folder = BUNDLED_KITS / argument if argument in bundled_kits() else Path(argument)
    if folder.name in (KIT_FILE, MANIFEST):
        folder = folder.parent
    if not argument or not names_a_file(str(folder / MANIFEST)):
        raise CannotCheck(
            f"unknown kit {argument!r}: {expected_one_of(argument, bundled_kits())}, "
            f"or the path of a folder with a {MANIFEST}"
        )
    port = load_port(folder, argument)
    if not port.has_driver:
        raise CannotCheck(f"{folder / MANIFEST}: expected `commands.run`: a kit needs a driver")
    path = folder / KIT_FILE
    file = read_toml(path, KitFile) if path.exists() else KitFile()
    lacking = tuple(name for name in port.manifest.library if not (folder / name).exists())
    if not lacking:
        raise CannotCheck(
            f"{folder / MANIFEST}: library: expected the name of the student's file, "
            "which the kit's folder must not hold"
        )
    kit = Kit(port, file, file.checks or tuple(_checks_by_layer(port)), lacking)
    _check_kit(kit, path)
    return kit


def _claimed_rows(port: Port, patterns: tuple[str, ...]) -> list[Row]:
    chosen = rows(Settings(only=patterns))
    return [row for row in chosen if not port.not_claimed(row.requirement, row.shuffle)]


def _checks_by_layer(port: Port) -> Iterator[KitCheck]:
    """For a kit that lists no checks: all that its manifest claims."""
    layers: dict[str, dict[str, None]] = {}
    for row in _claimed_rows(port, ()):
        layers.setdefault(row.requirement.layer, {})[row.requirement.id] = None
    for layer, names in layers.items():
        text = f"meets {', '.join(names)}"
        yield KitCheck(name=layer, text=text, kind="requirements", requirements=tuple(names))


def _check_kit(kit: Kit, path: Path) -> None:
    for name in kit.file.borrow:
        if not (BUNDLED / name).is_file():
            raise CannotCheck(f"{path}: borrow: no bundled port has the file {name}")
    earlier: list[str] = []
    for check in kit.checks:
        where = f"{path}: check {check.name!r}"
        if check.name in (*earlier, *_TABLE_COLUMNS):
            raise CannotCheck(f"{where}: the table already has a column of that name")
        for need in (*check.needs, *(need for case in check.cases for need in case.needs)):
            if need not in earlier:
                raise CannotCheck(f"{where}: needs: {need!r} is not an earlier check")
        for name in check.requirements:
            if name not in spec.requirements():
                choices = expected_one_of(name, spec.requirements())
                raise CannotCheck(f"{where}: requirements: unknown {name!r}: {choices}")
        if check.requirements and not kit.rows_of(check):
            raise CannotCheck(f"{where}: requirements: {MANIFEST} claims none of them")
        for number, case in enumerate(check.cases, 1):
            for deck in case.decks or ("",):
                case.scenario(deck, f"{where}, case {number}")
        earlier.append(check.name)
