"""Commands with `{seed}` in them, as users write them. This imports nothing heavy."""

import os
import re
import shlex
from collections.abc import Sequence

from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import command_line, quoted

PLACEHOLDER = "{seed}"
_SHELL_OPERATORS = frozenset("|&;<>")

Argument = str | Sequence[str]
"""One argument where a PORT goes, or the words after `--`."""


def seeded_command(argument: Argument) -> list[str] | None:
    """The words of the command that the argument stands for, if it is one that takes a seed."""
    if not isinstance(argument, str):
        if len(argument) == 1:  # A command in quotes is at home after `--` too.
            return seeded_command(argument[0])
        return list(argument) if any(PLACEHOLDER in word for word in argument) else None
    if PLACEHOLDER in argument and not os.path.exists(argument):  # noqa: PTH110
        return _split(argument)
    return None


def _split(text: str) -> list[str]:
    """The words of a command that was given as one argument."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.name == "nt":
        lexer.escape = ""
    try:
        words = list(lexer)
    except ValueError as error:
        raise CannotCheck(f"{quoted(text)}: {str(error).lower()}") from None
    unquoted = re.sub(r"""'[^']*'|"(\\.|[^"\\])*"|\\.""", "_", text).split()
    operators = [word for word in unquoted if _SHELL_OPERATORS & set(word)]
    if operators or re.match(r"\w+=", words[0]):
        raise CannotCheck(
            f"{quoted(text)}: {quoted((operators or words)[0])} needs a shell, and commands are "
            f"run without one. Write: {command_line([command_line(['sh', '-c', text])])}"
        )
    return words
