"""Checks that a card-dealing program is right, and that its shuffle is fair."""

__version__ = "0.1.0"
