"""Helpers for messages, and for keeping text from users and ports harmless."""

import os
import shlex
import subprocess
import unicodedata
from collections.abc import Iterable

# Controls, invisible formatting such as right-to-left overrides, surrogates, line separators.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_INVALID_IN_XML = "\ufffe\uffff"


def printable(text: str) -> str:
    """Spell out each character that a terminal or a parser would act on. Newlines stay."""
    if text.isprintable():
        return text
    return "".join(_spelt_out(char) if _is_unsafe(char) else char for char in text)


def _is_unsafe(char: str) -> bool:
    return char != "\n" and (
        unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _INVALID_IN_XML
    )


def _spelt_out(char: str) -> str:
    return char.encode("unicode_escape").decode("ascii")


def from_bytes(raw: bytes) -> str:
    """Decode a program's output, showing bytes that are not UTF-8 as escapes."""
    return raw.decode("utf-8", "backslashreplace").replace("\r\n", "\n")


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quoted(text: str, limit: int = 60) -> str:
    """A short piece of outside text on one line, in quotes so that its spaces show."""
    return '"' + printable(clip(text, limit)).replace("\n", "\\n") + '"'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def command_line(arguments: Iterable[str]) -> str:
    """The arguments as they would be typed into this platform's shell."""
    return subprocess.list2cmdline(list(arguments)) if os.name == "nt" else shlex.join(arguments)
