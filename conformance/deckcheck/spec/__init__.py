"""The one place that loads `spec/`."""

from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from deckcheck.results.run import Shuffle
from deckcheck.spec.notation import Notation
from deckcheck.support.errors import CannotCheck, expected_one_of
from deckcheck.support.files import read_toml

T = TypeVar("T")

_PACKAGED = Path(__file__).parents[1] / "data"
# A wheel carries `spec/` and `ports/` inside the package; a checkout has them at its root.
DATA_ROOT = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).resolve().parents[3]
SPEC_FOLDER = DATA_ROOT / "spec"


class Requirement(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str
    since: int
    text: str
    layer: str
    needs: tuple[str, ...] = ()
    serves: tuple[str, ...] = ()
    whole_core: bool = False
    without_driver: bool = False
    shuffles: tuple[Shuffle, ...] = ()
    invariant: bool = False
    rests_on: tuple[str, ...] = ()
    requests: tuple[str, ...] = ()


class _RequirementsFile(Struct, frozen=True):
    spec: int
    requirements: tuple[Requirement, ...]


@cache
def _requirements_file() -> _RequirementsFile:
    return read_toml(SPEC_FOLDER / "requirements.toml", _RequirementsFile)


def version() -> int:
    return _requirements_file().spec


@cache
def requirements() -> dict[str, Requirement]:
    """By ID, in the order in which a porter meets them."""
    return {requirement.id: requirement for requirement in _requirements_file().requirements}


def scenario_files() -> list[Path]:
    return sorted((SPEC_FOLDER / "scenarios").rglob("*.scenario"))


def tables(folder: str, shape: type[T]) -> dict[str, T]:
    """Each TOML file of a folder of the spec, by name."""
    return {
        path.stem: read_toml(path, shape) for path in sorted((SPEC_FOLDER / folder).glob("*.toml"))
    }


def notation_names() -> list[str]:
    return sorted(path.stem for path in (SPEC_FOLDER / "notations").glob("*.toml"))


@cache
def named_notation(name: str) -> Notation:
    if name not in (names := notation_names()):
        raise CannotCheck(f"unknown notation {name!r}: {expected_one_of(name, names)}")
    return read_toml(SPEC_FOLDER / "notations" / f"{name}.toml", Notation)
