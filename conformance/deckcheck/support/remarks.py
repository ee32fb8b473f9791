"""Remarks to the user, on standard error."""

import sys

from deckcheck.support.text import printable


def remark(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)
