"""The formats in which deals are written."""

from deckcheck.audit.formats.base import DealFormat

DEAL_FORMATS: tuple[type[DealFormat], ...] = ()
"""The first that recognises an input reads it. Anything else is text, CSV or JSON."""
