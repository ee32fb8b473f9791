"""The command that repeats a failure, for a reader who has only the report."""

import re

from deckcheck.results.run import Failure
from deckcheck.support.text import here_document

# Reports cut long text, and a command must never be cut.
_LONGEST_SCENARIO = 15_000
_ARGUMENT = r"""(?:'[^']*'|"[^"]*"|[^\s'"])+"""
_REPLAY = re.compile(rf"deckcheck replay {_ARGUMENT} (?P<port>{_ARGUMENT})")


def portable_repeat(failure: Failure) -> str | None:
    """`Failure.repeat` names a file where the run was made. This holds the file's text instead."""
    replay = _REPLAY.fullmatch(failure.repeat or "")
    if replay is None or not failure.smallest:
        return failure.repeat
    if len(failure.smallest) > _LONGEST_SCENARIO:
        return f"deckcheck run {replay['port']}"
    lines = failure.smallest.rstrip("\n").split("\n")
    return "\n".join(here_document(f"deckcheck replay - {replay['port']}", lines))


def smallest_if_not_repeated(failure: Failure) -> str | None:
    """The smallest failing case, unless the command already shows it."""
    smallest = (failure.smallest or "").rstrip("\n")
    return None if smallest in (portable_repeat(failure) or "") else smallest
