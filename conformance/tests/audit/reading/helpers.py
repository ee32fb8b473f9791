"""Auditing text in process."""

from deckcheck.audit.of_input import audit_text
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.source import blocks_of
from deckcheck.support.errors import CannotCheck

PACK = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]


def blocks_in(text):
    """`text` is a file's, or a list of what each run printed."""
    runs = [(None, text)] if isinstance(text, str) else enumerate(text, 1)
    return (block for run, each in runs for block in blocks_of([each.encode()], "in", run))


def audited(text, **options):
    return audit_text(blocks_in(text), "in", ReadOptions(**options), 1e-6, "")


def status_of(text, **options):
    try:
        return audited(text, **options).status
    except CannotCheck:
        return 2
