"""Remarks to the user, on standard error."""

import os
import sys

from deckcheck.support.text import printable


def remark(text: str) -> None:
    try:
        print(printable(text), file=sys.stderr, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
