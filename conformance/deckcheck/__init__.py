"""Checks that a card-dealing program is right, and that its shuffle is fair."""

TYPE_CHECKING = False  # Importing typing would slow every start of the command.
if TYPE_CHECKING:
    from deckcheck.audit.api import assert_fair, audit_decks, audit_shuffle
    from deckcheck.results.audit import AuditResults
    from deckcheck.support.errors import CannotCheck

__version__ = "0.1.0"
__all__ = ["AuditResults", "CannotCheck", "assert_fair", "audit_decks", "audit_shuffle"]

_HOMES = {"AuditResults": "results.audit", "CannotCheck": "support.errors"}


def __getattr__(name: str) -> object:
    """The public names are imported on first use, since they bring in numpy."""
    if name not in __all__:
        raise AttributeError(f"module 'deckcheck' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"deckcheck.{_HOMES.get(name, 'audit.api')}"), name)
