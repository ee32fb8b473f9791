"""The formats in which deals are written."""

from deckcheck.audit.formats.acpc import Acpc
from deckcheck.audit.formats.base import DealFormat
from deckcheck.audit.formats.diagrams import BridgeDiagrams
from deckcheck.audit.formats.lin import Lin
from deckcheck.audit.formats.pbn import Pbn
from deckcheck.audit.formats.phh import Phh
from deckcheck.audit.formats.pokerstars import PokerStars
from deckcheck.audit.formats.unsupported import Unsupported

DEAL_FORMATS: tuple[type[DealFormat], ...] = (
    Pbn,
    Lin,
    PokerStars,
    Phh,
    Acpc,
    Unsupported,
    BridgeDiagrams,
)
"""The first that recognises an input reads it. Anything else is text, CSV or JSON."""
