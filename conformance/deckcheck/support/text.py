"""Helpers for messages, and for keeping text from users and ports harmless."""

import os
import shlex
import subprocess
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence

# Controls, invisible formatting such as right-to-left overrides, surrogates, line separators.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_INVALID_IN_XML = "\ufffe\uffff"


def printable(text: str) -> str:
    """Escape each character that a terminal or a parser would act on. Newlines stay."""
    if text.isprintable():
        return text
    return "".join(_escaped(char) if _is_unsafe(char) else char for char in text)


def _is_unsafe(char: str) -> bool:
    return char != "\n" and (
        unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _INVALID_IN_XML
    )


def _escaped(char: str) -> str:
    return char.encode("unicode_escape").decode("ascii")


def from_bytes(raw: bytes) -> str:
    """Decode a program's output, showing bytes that are not UTF-8 as escapes."""
    return raw.decode("utf-8", "backslashreplace").replace("\r\n", "\n")


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def one_line(text: str) -> str:
    """Like `printable`, with newlines escaped too."""
    return printable(text).replace("\n", "\\n")


def wrapped(text: str, width: int, first: str = "", rest: str = "") -> list[str]:
    """Lines broken only at spaces, so that paths and options stay whole, with these indents."""
    return textwrap.wrap(
        text,
        width,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def quoted(text: str, limit: int = 60) -> str:
    """A short piece of outside text on one line, in quotes so that its spaces show."""
    return '"' + one_line(clip(text, limit)) + '"'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def command_line(arguments: Iterable[str]) -> str:
    """The arguments as they would be typed into this platform's shell."""
    return subprocess.list2cmdline(list(arguments)) if os.name == "nt" else shlex.join(arguments)


def here_document(command: str, lines: Sequence[str]) -> list[str]:
    """The lines of a POSIX shell command that is given these lines as its input."""
    # No line may end it early, or the shell would run those after it.
    end = "END"
    while end in lines:
        end += "_"
    return [f"{command} <<'{end}'", *lines, end]


def first_difference(one: Sequence[str], other: Sequence[str]) -> int:
    """The first position at which they differ, or at which one has ended."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(one), len(other)))
