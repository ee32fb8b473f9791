"""The settings of a run, in words."""

from typing import NamedTuple

from msgspec.structs import asdict

from deckcheck.results.run import RunResults

NOT_SET = "not set"


class SettingDifference(NamedTuple):
    what: str
    first: str
    second: str


def limits_of(results: RunResults) -> str | None:
    """A sentence for a run that was asked to check only a part of the spec."""
    settings = results.settings
    limits = [", ".join(settings.only)] if settings.only else []
    if settings.shuffle:
        limits.append(f"the {settings.shuffle} shuffle")
    return f"The run was limited to {' and to '.join(limits)}." if limits else None


def settings_of(results: RunResults) -> dict[str, str]:
    return {
        name.replace("_", " "): _in_words(value) or NOT_SET
        for name, value in asdict(results.settings).items()
    }


def _in_words(setting: object) -> str:
    if isinstance(setting, tuple):
        return ", ".join(sorted(set(setting)))
    return "" if setting is None else str(setting)


def differences(first: RunResults, second: RunResults) -> list[SettingDifference]:
    """The versions and settings in which two runs differ."""
    one, other = _versions_and_settings(first), _versions_and_settings(second)
    return [
        SettingDifference(what, one[what], other[what]) for what in one if one[what] != other[what]
    ]


def _versions_and_settings(results: RunResults) -> dict[str, str]:
    return {
        "deckcheck version": results.deckcheck,
        "spec version": str(results.spec),
        "suite digest": results.suite,
        **{f'"{name}" setting': value for name, value in settings_of(results).items()},
    }
