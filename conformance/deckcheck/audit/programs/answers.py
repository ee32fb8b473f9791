"""The answers to a program's prompts, as the user gives them."""

from collections.abc import Sequence
from pathlib import Path

from deckcheck.support.files import names_a_file, read_text


def answers_from(values: Sequence[str]) -> bytes | None:
    """Each value is the name of a file, or else text in which `\\n` ends a line."""
    return b"".join(map(_lines_of, values)) if values else None


def _lines_of(value: str) -> bytes:
    text = read_text(Path(value)) if names_a_file(value) else value.replace("\\n", "\n")
    text = text.removesuffix("\n") + "\n"
    return text.encode(errors="surrogateescape")
