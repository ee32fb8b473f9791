"""The exit statuses, and the error that means a check could not be made."""

from collections.abc import Iterable
from difflib import get_close_matches
from enum import IntEnum


class ExitStatus(IntEnum):
    NOTHING_WRONG = 0
    AT_FAULT = 1
    NOT_CHECKED = 2
    INTERRUPTED = 130


class CannotCheck(Exception):
    """The check could not be made. The message names the cause and the place."""


def expected_one_of(given: str, choices: Iterable[str]) -> str:
    """The end of a message about a name that is not among the choices."""
    names = list(choices)
    closest = get_close_matches(given, names, n=1)
    hint = f" (did you mean {closest[0]}?)" if closest else ""
    return f"expected one of {', '.join(names)}{hint}"
