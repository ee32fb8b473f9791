"""What several reports say about a run, worked out once."""

from typing import NamedTuple

from msgspec.structs import asdict

from deckcheck.results.run import Cell, Column, RunResults
from deckcheck.support.errors import ExitStatus

INCOMPLETE = "The run is incomplete: it stopped before every check was made."

_HEADLINES = {
    ExitStatus.NOTHING_WRONG: "Nothing wrong was found",
    ExitStatus.AT_FAULT: "Failed",
    ExitStatus.NOT_CHECKED: "Not fully checked",
}


class Root(NamedTuple):
    """A failure that no other explains, and the results that follow from it."""

    cell: Cell
    followers: tuple[Cell, ...]


class Difference(NamedTuple):
    what: str
    first: str
    second: str


def headline(results: RunResults) -> str:
    excused = any(cell.status == "known failure" for _, cell in results.cells())
    if excused and results.exit_status == ExitStatus.NOTHING_WRONG:
        return "No failures but the known ones"
    return _HEADLINES[results.exit_status]


def roots(column: Column) -> list[Root]:
    """Every failing cell is in just one of these, whatever its `follows_from` names."""
    found: dict[str, list[Cell]] = {}
    root_of: dict[str | None, str] = {}
    for cell in column.cells:
        root = root_of.get(cell.follows_from)
        if root is not None and cell.status in ("fail", "not run"):
            found[root].append(cell)
            root_of[cell.name] = root
        elif cell.status == "fail":
            found[cell.name] = [cell]
            root_of[cell.name] = cell.name
    return [Root(first, tuple(rest)) for first, *rest in found.values()]


def narrowing(results: RunResults) -> str | None:
    """A sentence for a run that was asked to check only a part of the spec."""
    settings = results.settings
    limits = [", ".join(settings.only)] if settings.only else []
    limits += [f"the {settings.shuffle} shuffle"] if settings.shuffle else []
    return f"The run was limited to {' and to '.join(limits)}." if limits else None


def settings_of(results: RunResults) -> dict[str, str]:
    return {
        name.replace("_", " "): _in_words(value) or "not set"
        for name, value in asdict(results.settings).items()
    }


def _in_words(setting: object) -> str:
    if isinstance(setting, tuple):
        return ", ".join(sorted(set(setting)))
    return "" if setting is None else str(setting)


def differences(first: RunResults, second: RunResults) -> list[Difference]:
    """In what two runs did not put the same questions."""
    ours, theirs = _conditions(first), _conditions(second)
    return [
        Difference(what, ours[what], theirs[what]) for what in ours if ours[what] != theirs[what]
    ]


def _conditions(results: RunResults) -> dict[str, str]:
    return {
        "deckcheck version": results.deckcheck,
        "spec version": str(results.spec),
        "suite digest": results.suite,
        **{f'"{name}" setting': value for name, value in settings_of(results).items()},
    }
