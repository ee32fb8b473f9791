"""The answers to a program's prompts, as the user gives them."""

import os
from collections.abc import Sequence
from pathlib import Path

from deckcheck.support.files import read_text


def answers_from(values: Sequence[str]) -> bytes | None:
    """Each value is the name of a file, or else text in which `\\n` ends a line."""
    return b"".join(map(_lines_of, values)) if values else None


def _lines_of(value: str) -> bytes:
    # Unlike Path's, this test takes any text, however long.
    if os.path.exists(value) and not os.path.isdir(value):  # noqa: PTH110, PTH112
        text = read_text(Path(value))
    else:
        text = value.replace("\\n", "\n")
    text = text.removesuffix("\n") + "\n"
    return text.encode(errors="surrogateescape")
