"""Which cells a run has. Imports little, since pytest collects with it."""

from fnmatch import fnmatchcase
from typing import NamedTuple

from deckcheck import spec
from deckcheck.results.run import Settings, Shuffle, cell_name
from deckcheck.support.errors import CannotCheck, expected_one_of


class Row(NamedTuple):
    requirement: spec.Requirement
    shuffle: Shuffle | None

    @property
    def name(self) -> str:
        return cell_name(self.requirement.id, self.shuffle)


def _matches(requirement: str, pattern: str) -> bool:
    return fnmatchcase(requirement, pattern) or requirement.startswith(f"{pattern}.")


def rows(settings: Settings) -> list[Row]:
    requirements = spec.requirements()
    for pattern in settings.only:
        if not any(_matches(name, pattern) for name in requirements):
            choices = expected_one_of(pattern, requirements)
            raise CannotCheck(f"--only {pattern!r} matches no requirement: {choices}")
    chosen = [
        Row(requirement, shuffle)
        for requirement in requirements.values()
        if not settings.only or any(_matches(requirement.id, p) for p in settings.only)
        for shuffle in requirement.shuffles or (None,)
        if shuffle is None or settings.shuffle in (None, shuffle)
    ]
    if not chosen:
        raise CannotCheck(f"--only and --shuffle {settings.shuffle} together match no requirement")
    return chosen
